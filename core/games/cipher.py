"""One number as a code that is unreadable at a glance, and that survives being retyped.

It is in Crockford's base 32: the scrambled number, and then a checksum of it.
"""

import hashlib
import re

from core.errors import GameError

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", "-–—_‐‑‒−")
_CHECK_DIGITS = 5
_LONGEST = 600
GROUPS = re.compile(r"(?<!\w)\w{5}(?:[-–—‐‑‒−]\w{1,5})+(?!\w)")
"""What a code looks like in a text."""
DAMAGED = "That code is damaged or cut short: check it for a mistake, or copy it again"


class BadCode(GameError):
    """A code that was mistyped, or made by a later release."""


def enciphered(number: int, salt: str) -> str:
    """Each kind of code has a `salt` of its own, so that none can be taken for another."""
    size = -(-number.bit_length() // 5)
    check = _digest(f"{salt} {number} {size}", _CHECK_DIGITS)
    digits = _spell(number ^ _digest(f"mask {check}", size), size) + _spell(check, _CHECK_DIGITS)
    return "-".join(digits[start : start + 5] for start in range(0, len(digits), 5))


def deciphered(code: str, salt: str) -> int:
    """Case, spaces and hyphens don't matter, and O, I and L are read as digits."""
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
    if check != _digest(f"{salt} {number} {size}", _CHECK_DIGITS):
        raise BadCode(DAMAGED)
    return number


def with_text(number: int, text: str, symbols: str) -> int:
    """A number that ends in this text, which has only these symbols. A zero goes before it."""
    for digit in (0, *(symbols.index(symbol) + 1 for symbol in text)):
        number = number * (len(symbols) + 1) + digit
    return number


def without_text(number: int, symbols: str) -> tuple[int, str]:
    """The inverse of `with_text`."""
    text = ""
    while True:
        number, digit = divmod(number, len(symbols) + 1)
        if not digit:
            return number, text
        text = symbols[digit - 1] + text


def _digest(text: str, size: int) -> int:
    return int.from_bytes(hashlib.shake_128(text.encode()).digest(size)) & ((1 << 5 * size) - 1)


def _spell(number: int, size: int) -> str:
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(size)))
