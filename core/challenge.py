"""Challenge codes: a set-up and a secret in a few characters, unreadable at a glance.

A code is one number in Crockford's base 32: the scrambled fields, then a checksum of them.
The secret is spelled out rather than indexed, so a code outlives changes to the word lists.
"""

import hashlib
from string import ascii_lowercase
from textwrap import wrap
from typing import Any, NamedTuple, Self

from core.errors import GameError
from core.lexicon import Difficulty
from core.setup import Game, Setup, Words
from core.wordle import Mode

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", "-–—_")
_CHECK_DIGITS = 5
_LONGEST = 64
_VERSION = 0
# Each field's bits and values, lowest first. Values are only ever appended to these lists.
_FIELDS: dict[str, tuple[int, list[Any]]] = {
    "version": (2, [_VERSION]),
    "game": (3, list(Game)),
    "mode": (2, list(Mode)),
    "difficulty": (2, list(Difficulty)),
    "words": (2, list(Words)),
    "tries": (5, list(range(32))),
}


class BadCode(GameError):
    """A challenge code that was mistyped, or made by a later release."""


class Challenge(NamedTuple):
    setup: Setup
    secret: str

    @property
    def code(self) -> str:
        number = 0
        for letter in self.secret.lower():
            number = number * 27 + ascii_lowercase.index(letter) + 1
        for name, (bits, values) in reversed(_FIELDS.items()):
            number = number << bits | values.index(getattr(self.setup, name, _VERSION))
        size = -(-number.bit_length() // 5)
        check = _digest(f"check {number} {size}", _CHECK_DIGITS)
        scrambled = number ^ _digest(f"mask {check}", size)
        return "-".join(wrap(_spell(scrambled, size) + _spell(check, _CHECK_DIGITS), 5))

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Case, spaces and hyphens don't matter, and O, I and L are read as digits."""
        number = _unscramble("".join(code.upper().translate(_LOOKALIKES).split()))
        options = {}
        for name, (bits, values) in _FIELDS.items():
            number, index = divmod(number, 1 << bits)
            if index >= len(values):
                raise BadCode("That code is from a newer wordgames-tui: upgrade to play it")
            options[name] = values[index]
        del options["version"]
        secret = ""
        while number:
            number, index = divmod(number, 27)
            secret = ascii_lowercase[index - 1] + secret
        setup = Setup.from_dict(options)
        return cls(setup, secret.upper() if setup.game is Game.MASTERMIND else secret)


def _unscramble(digits: str) -> int:
    for digit in digits:
        if digit not in _DIGITS:
            raise BadCode(f"A challenge code has no {digit!r} in it")
    if not _CHECK_DIGITS < len(digits) <= _LONGEST:
        raise BadCode("A challenge code is three groups of letters and digits")
    size = len(digits) - _CHECK_DIGITS
    whole = sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(digits)))
    scrambled, check = divmod(whole, 1 << 5 * _CHECK_DIGITS)
    number = scrambled ^ _digest(f"mask {check}", size)
    if check != _digest(f"check {number} {size}", _CHECK_DIGITS):
        raise BadCode("That code has a mistake in it: check each character")
    return number


def _digest(text: str, size: int) -> int:
    return int.from_bytes(hashlib.shake_128(text.encode()).digest(size)) & ((1 << 5 * size) - 1)


def _spell(number: int, size: int) -> str:
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(size)))
