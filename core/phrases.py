"""Small pieces of English."""

from collections.abc import Iterable

_ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IRREGULAR_PLURALS = {"guess": "guesses", "try": "tries"}
_ROUNDS_TO_TEN_PERCENT = 0.0995  # smaller shares are written with a decimal


def ordinal(place: int) -> str:
    """Return "first" for place 0, "second" for place 1, and so on."""
    return _ORDINALS[place]


def number(count: int) -> str:
    """Return a count in words up to ten, with "no" for zero, and in digits above that."""
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Join one or more items as in a sentence: "a, b and c". `joint` comes before the last."""
    *earlier, last = map(str, items)
    if not earlier:
        return last
    return f"{', '.join(earlier)} {joint} {last}"


def counted(count: int, noun: str) -> str:
    """Return a count in digits with its noun: "1 guess" or "2 guesses"."""
    return f"{count:,} {_singular_or_plural(count, noun)}"


def spelled_out(count: int, noun: str) -> str:
    """Return a count with its noun, in words up to ten: "one guess" or "two guesses"."""
    return f"{number(count)} {_singular_or_plural(count, noun)}"


def _singular_or_plural(count: int, noun: str) -> str:
    if count == 1:
        return noun
    return _IRREGULAR_PLURALS.get(noun, f"{noun}s")


def a_chance(share: float) -> str:
    """Return a probability from 0 to 1 as a phrase with its article, such as "an 8.0% chance"."""
    if _is_nearly_none(share):
        return "less than a 0.1% chance"
    if _is_nearly_all(share):
        return "more than a 99% chance"
    percentage = percent(share)
    is_spoken_with_vowel_first = percentage.startswith(("8", "11%", "18%"))
    article = "an" if is_spoken_with_vowel_first else "a"
    return f"{article} {percentage} chance"


def percent(share: float) -> str:
    """Format a fraction from 0 to 1 as a percentage, with one decimal if it is below 10%.

    Only exactly 0 and 1 give "0%" and "100%". Values very near to them give "<0.1%" and ">99%".
    """
    if _is_nearly_none(share):
        return "<0.1%"
    if _is_nearly_all(share):
        return ">99%"
    if 0 < share < _ROUNDS_TO_TEN_PERCENT:
        return f"{share:.1%}"
    return f"{share:.0%}"


def _is_nearly_none(share: float) -> bool:
    return 0 < share < 0.001


def _is_nearly_all(share: float) -> bool:
    return 0.99 < share < 1
