"""Challenge codes: a set-up and a secret in a few characters, unreadable at a glance.

A code is one number in Crockford's base 32: the scrambled fields, then a checksum of them.
The secret is spelled out rather than indexed, so a code outlives changes to the word lists.
"""

import hashlib
import re
from contextlib import suppress
from string import ascii_lowercase
from typing import Any, NamedTuple, Self

from core.errors import GameError
from core.games.setup import OPTIONS, Game, Setup
from core.words.letters import visible

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", "-–—_‐‑‒−")
_CHECK_DIGITS = 5
_LONGEST = 128
# A code holds a version, a game, each option as its place among the game's choices, and a text.
# So any change to `OPTIONS` needs a new version, with the old choices kept to read old codes.
_VERSIONS, _GAMES = 4, 8
_FIRST_OPTIONS = {
    Game.WORDLE: OPTIONS[Game.WORDLE] | {"boards": (1, 2, 4)},
    Game.MASTERMIND: {
        name: OPTIONS[Game.MASTERMIND][name]
        for name in ("pegs", "colors", "repeats", "adversary", "tries")
    },
    Game.JOTTO: {
        name: choices for name, choices in OPTIONS[Game.JOTTO].items() if name != "last_reply"
    },
}
# Each version's options, and the symbols of its text. The first's is the secrets. The second's
# is a language, a space and the secrets, in Punycode, which spells any alphabet in these symbols.
_LAYOUTS = (_FIRST_OPTIONS, ascii_lowercase), (OPTIONS, f"{ascii_lowercase}0123456789- ")


class BadCode(GameError):
    """A challenge code that was mistyped, or made by a later release."""


class Challenge(NamedTuple):
    setup: Setup
    secrets: tuple[str, ...]

    @property
    def code(self) -> str:
        """Raises `GameError` for a game on the player's own words."""
        if self.setup.own_words:
            raise GameError("A code can't carry a list of your own words")
        setup, text = self.setup, "".join(self.secrets).lower()
        version = 0 if _fits_first_version(setup) else 1
        if version:
            text = f"{setup.language} {text}".encode("punycode").decode()
        options, symbols = _LAYOUTS[version]
        number = 0
        for symbol in text:
            number = number * (len(symbols) + 1) + symbols.index(symbol) + 1
        for name, choices in reversed(options[setup.game].items()):
            number = number * len(choices) + choices.index(getattr(setup, name))
        number = (number * _GAMES + list(Game).index(setup.game)) * _VERSIONS + version
        size = -(-number.bit_length() // 5)
        check = _digest(f"check {number} {size}", _CHECK_DIGITS)
        digits = _spell(number ^ _digest(f"mask {check}", size), size) + _spell(
            check, _CHECK_DIGITS
        )
        return "-".join(digits[start : start + 5] for start in range(0, len(digits), 5))

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Case, spaces and hyphens don't matter, and O, I and L are read as digits.

        The code may stand in a longer text, such as a share text.
        """
        number = _unscramble(find_code(code))
        number, version = divmod(number, _VERSIONS)
        number, game = divmod(number, _GAMES)
        if version >= len(_LAYOUTS) or game >= len(Game):
            raise BadCode("That code is from a newer wordgames-tui: upgrade to play it")
        offered, symbols = _LAYOUTS[version]
        options: dict[str, Any] = {"game": list(Game)[game]}
        for name, choices in offered[options["game"]].items():
            number, index = divmod(number, len(choices))
            options[name] = choices[index]
        letters = ""
        while number:
            number, index = divmod(number, len(symbols) + 1)
            letters = symbols[index - 1] + letters
        if version:
            try:
                options["language"], letters = letters.encode().decode("punycode").split(" ")
            except ValueError:
                raise BadCode("That code has no secret in it") from None
        setup = Setup.from_dict(options)
        letters = letters if setup.has_words else letters.upper()
        size = len(letters) // setup.boards
        return cls(setup, tuple(letters[n * size : (n + 1) * size] for n in range(setup.boards)))


def _fits_first_version(setup: Setup) -> bool:
    """A game that had a code keeps it, since a challenge counts once by its code."""
    options = _FIRST_OPTIONS.get(setup.game, {})
    kept = {name: value for name in options if (value := getattr(setup, name)) in options[name]}
    return bool(options) and Setup(setup.game, **kept) == setup


def find_code(text: str) -> str:
    """The first thing in a text that is a code; or else the likeliest attempt at one."""
    text = visible(text)
    grouped = re.findall(r"(?<!\w)\w{5}(?:[-–—‐‑‒−]\w{1,5})+(?!\w)", text)
    for code in [*grouped, text, *text.split()]:
        with suppress(BadCode):
            _unscramble(code)
            return code
    return max(grouped, key=len, default=text) if text.split()[1:] else text


def _unscramble(code: str) -> int:
    digits = "".join(code.upper().translate(_LOOKALIKES).split())
    for digit in digits:
        if digit not in _DIGITS:
            raise BadCode(f"A challenge code has no {digit!r} in it")
    if not _CHECK_DIGITS < len(digits) <= _LONGEST:
        raise BadCode("A challenge code is three or more groups of letters and digits")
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
