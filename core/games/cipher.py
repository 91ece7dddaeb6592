"""One number as a code that is unreadable at a glance, and that survives being retyped.

The code is in Crockford's base 32: the scrambled number, and then a checksum of it. Choices and
texts are first packed into that number, as its digits in mixed bases.
"""

import hashlib
import re
from math import ceil

from core.errors import GameError

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_BITS_PER_DIGIT = 5
_CHECK_DIGITS = 5
_GROUP_LENGTH = 5  # digits between hyphens
_MOST_DIGITS = 600  # a longer text is refused unread
_LOOKALIKES = str.maketrans("OIL", "011", "-–—_‐‑‒−")
_END_OF_TEXT = 0  # the digit that parts a packed text from what was packed before it

CODE_IN_TEXT = re.compile(r"(?<!\w)\w{5}(?:[-–—‐‑‒−]\w{1,5})+(?!\w)")
"""What a code looks like in a text: groups of five, joined by any kind of dash."""
DAMAGED = "That code is damaged or cut short: check it for a mistake, or copy it again"


class BadCode(GameError):
    """A code that was mistyped, or made by a later release."""


def encipher(number: int, salt: str) -> str:
    """Return a number's code. Each kind of code has its own salt, so none passes for another."""
    length = ceil(number.bit_length() / _BITS_PER_DIGIT)
    checksum = _checksum(number, length, salt)
    scrambled = number ^ _mask(checksum, length)
    digits = _to_digits(scrambled, length) + _to_digits(checksum, _CHECK_DIGITS)
    starts = range(0, len(digits), _GROUP_LENGTH)
    return "-".join(digits[start : start + _GROUP_LENGTH] for start in starts)


def decipher(code: str, salt: str) -> int:
    """Return the number in a code, or raise `BadCode`.

    Case, spaces and hyphens don't matter, and O, I and L are read as digits.
    """
    digits = "".join(code.upper().translate(_LOOKALIKES).split())
    for digit in digits:
        if digit not in _DIGITS:
            raise BadCode(f"A challenge code has no {digit!r} in it")
    if not _CHECK_DIGITS < len(digits) <= _MOST_DIGITS:
        raise BadCode("A challenge code is three or more groups of letters and digits")
    length = len(digits) - _CHECK_DIGITS
    scrambled = _from_digits(digits[:length])
    checksum = _from_digits(digits[length:])
    number = scrambled ^ _mask(checksum, length)
    if checksum != _checksum(number, length, salt):
        raise BadCode(DAMAGED)
    return number


def append_choice(number: int, choice: int, choices: int) -> int:
    """Pack one of so many choices onto a number. `divmod(number, choices)` takes it off again."""
    return number * choices + choice


def append_text(number: int, text: str, symbols: str) -> int:
    """Pack a text onto a number. The text must be written in these symbols alone."""
    base = len(symbols) + 1
    number = append_choice(number, _END_OF_TEXT, base)
    for symbol in text:
        number = append_choice(number, symbols.index(symbol) + 1, base)
    return number


def pop_text(number: int, symbols: str) -> tuple[int, str]:
    """Undo `append_text`, and return the number and the text that it was given."""
    text = ""
    while True:
        number, digit = divmod(number, len(symbols) + 1)
        if digit == _END_OF_TEXT:
            return number, text
        text = symbols[digit - 1] + text


def to_punycode(text: str) -> str:
    """Return text in Punycode, which spells any alphabet in ASCII letters, digits and hyphens."""
    return text.encode("punycode").decode()


def from_punycode(text: str) -> str:
    """Return the text that some Punycode spells, or raise `ValueError`."""
    return text.encode().decode("punycode")


def _checksum(number: int, length: int, salt: str) -> int:
    return _hash(f"{salt} {number} {length}", _CHECK_DIGITS)


def _mask(checksum: int, length: int) -> int:
    """Return the bits that scramble a number. They depend on it, so codes look unalike."""
    return _hash(f"mask {checksum}", length)


def _hash(text: str, length: int) -> int:
    """Return a hash of a text that fits into so many digits."""
    digest = hashlib.shake_128(text.encode()).digest(length)
    return int.from_bytes(digest) % (1 << (_BITS_PER_DIGIT * length))


def _to_digits(number: int, length: int) -> str:
    """Write a number in base 32, with zeros in front to make it so many digits long."""
    digits = ""
    for _ in range(length):
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return digits


def _from_digits(digits: str) -> int:
    """Read a number that is written in base 32."""
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number
