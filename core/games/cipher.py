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
    """Encode an integer as a scrambled base-32 code with a checksum, in groups of five digits.

    The salt goes into the checksum. Each kind of code has its own salt, so that a code of one kind
    is never accepted as another.
    """
    digit_count = ceil(number.bit_length() / _BITS_PER_DIGIT)
    checksum = _checksum(number, digit_count, salt)
    scrambled = number ^ _scrambling_mask(checksum, digit_count)
    digits = _to_digits(scrambled, digit_count) + _to_digits(checksum, _CHECK_DIGITS)
    starts = range(0, len(digits), _GROUP_LENGTH)
    return "-".join(digits[start : start + _GROUP_LENGTH] for start in starts)


def decipher(code: str, salt: str) -> int:
    """Decode a code that `encipher` made with the same salt, or raise `BadCode`.

    Case, spaces and hyphens don't matter, and O, I and L are read as the digits 0, 1 and 1.
    """
    corrected = code.upper().translate(_LOOKALIKES)
    digits = "".join(corrected.split())
    for digit in digits:
        if digit not in _DIGITS:
            raise BadCode(f"A challenge code has no {digit!r} in it")
    if not _CHECK_DIGITS < len(digits) <= _MOST_DIGITS:
        raise BadCode("A challenge code is three or more groups of letters and digits")
    digit_count = len(digits) - _CHECK_DIGITS
    scrambled = _from_digits(digits[:digit_count])
    checksum = _from_digits(digits[digit_count:])
    number = scrambled ^ _scrambling_mask(checksum, digit_count)
    if checksum != _checksum(number, digit_count, salt):
        raise BadCode(DAMAGED)
    return number


def append_choice(number: int, choice: int, choice_count: int) -> int:
    """Return `number` with `choice` appended as a last digit in base `choice_count`.

    `choice` must be in `range(choice_count)`. `divmod(result, choice_count)` recovers both values.
    """
    return number * choice_count + choice


def append_text(number: int, text: str, symbols: str) -> int:
    """Return `number` with a text appended as further digits, which `pop_text` takes off again.

    Each character must be in `symbols`, and becomes its position there, counted from one. A zero
    digit goes in first, to separate the text from the original number.
    """
    base = len(symbols) + 1
    number = append_choice(number, _END_OF_TEXT, base)
    for symbol in text:
        number = append_choice(number, symbols.index(symbol) + 1, base)
    return number


def pop_text(number: int, symbols: str) -> tuple[int, str]:
    """Undo `append_text`: return the original number, and the text that was appended to it.

    The characters come off from last to first, until the separating zero digit is reached.
    """
    text = ""
    while True:
        number, digit = divmod(number, len(symbols) + 1)
        if digit == _END_OF_TEXT:
            return number, text
        text = symbols[digit - 1] + text


def to_punycode(text: str) -> str:
    """Encode text as Punycode, which writes any alphabet in ASCII."""
    return text.encode("punycode").decode()


def from_punycode(text: str) -> str:
    """Decode Punycode, or raise `ValueError` if it is malformed."""
    return text.encode().decode("punycode")


def _checksum(number: int, digit_count: int, salt: str) -> int:
    """Return the checksum of a number that is written in `digit_count` digits."""
    return _hash(f"{salt} {number} {digit_count}", _CHECK_DIGITS)


def _scrambling_mask(checksum: int, digit_count: int) -> int:
    """Return the pseudo-random bits with which a number is XORed to scramble it.

    They are derived from the number's checksum, so similar numbers get quite different codes.
    """
    return _hash(f"mask {checksum}", digit_count)


def _hash(text: str, digit_count: int) -> int:
    """Hash a text to an integer that fits in `digit_count` base-32 digits."""
    digest = hashlib.shake_128(text.encode()).digest(digit_count)
    return int.from_bytes(digest) % (1 << (_BITS_PER_DIGIT * digit_count))


def _to_digits(number: int, digit_count: int) -> str:
    """Write a number in base 32, padded with leading zeros to `digit_count` digits."""
    digits = ""
    for _ in range(digit_count):
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return digits


def _from_digits(digits: str) -> int:
    """Read a number that is written in base 32."""
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number
