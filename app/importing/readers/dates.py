"""Parsing dates as people write them, and converting them to Wordle's puzzle numbers.

A date such as 03/04/24 means different days depending on the order of its day, month and year. So
each date is parsed in every order, and the column as a whole decides which order is meant.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from app.importing.readers.calendar_names import month_in
from app.importing.readers.findings import quoted
from app.importing.readers.questions import AmbiguousDates
from core.history.newspaper import number_of

ORDERS = "dmy", "mdy", "ymd"
"""The date orders: day-month-year, month-day-year and year-month-day."""

_NUMERIC_DATE = re.compile(
    r"""
    (?<! \d )
    (?P<first> \d{1,4} )  (?P<separator> [-/.年] )    [ ]?
    (?P<second> \d\d? )   (?: (?P=separator) | 月 )   [ ]?
    (?P<third> \d{1,4} )
    (?! \d )
    """,
    re.VERBOSE,
)
_UNSEPARATED_DATE = re.compile(r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)")
# A spreadsheet keeps a date as a count of days, which is from 44,000 to 49,999 in Wordle's time.
_SPREADSHEET_DATE = re.compile(r"(?P<days>4[4-9]\d{3})(?:[.,]\d+)?")
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_TIME = re.compile(
    r"""
      \d\d? (?: : | [ ]?h[ ]? ) \d\d (?: :\d\d )? (?: \.\d+ )?  # 21:05:30.25, or 21 h 05
    | \d\d? (?: \.\d\d )? [ ]? (?: [ap]\.?m | uhr ) \b          # 9 pm, or 21.05 Uhr
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TIME_ZONE = re.compile(
    r"""
    (?: \b (?: GMT | UTC ) | [ ] )
    [+-] \d\d? (?: :? \d\d )? \b        # +1, +0100 or +01:00
    """,
    re.VERBOSE,
)
_LONGEST_DATE = 80
_FULL_YEAR_DIGITS = 4
_SHORT_YEAR_DIGITS = 2
_CENTURY = 2000
_MAX_TYPO_FRACTION = 0.1
"""Below this ratio to the dates that support an order, those that contradict it are typos."""


class DateCell(NamedTuple):
    """The text of a date in a table, with the number of the line that it is on."""

    line: int
    text: str


class _ParsedDate(NamedTuple):
    """A date from a table, with the puzzle number that it gives in each possible date order."""

    cell: DateCell
    puzzles: dict[str, int]
    """The puzzle number by date order, such as `dmy`, for the orders that give a published one."""

    def is_valid_in(self, order: str, *, but_not_in: str) -> bool:
        """Whether the date is valid in one date order, such as `dmy`, and invalid in another."""
        return order in self.puzzles and but_not_in not in self.puzzles

    def differs_between(self, order: str, other: str) -> bool:
        """Whether the date is valid in both of these date orders, but is another day in each."""
        if order not in self.puzzles or other not in self.puzzles:
            return False
        return self.puzzles[order] != self.puzzles[other]


def looks_like_a_date(text: str) -> bool:
    """Whether a text has the shape of a date, even if it is incomplete or impossible."""
    if len(text) > _LONGEST_DATE:
        return False
    if _NUMERIC_DATE.search(text) or _has_month_name_and_digits(text):
        return True
    # A plain number, such as `20241231`, looks like a date only if it can be read as one.
    return bool(puzzles_by_order(text))


def _has_month_name_and_digits(text: str) -> bool:
    return bool(re.search(r"\d", text) and month_in(text))


@lru_cache(maxsize=4096)
def puzzles_by_order(text: str) -> dict[str, int]:
    """Parse the date in a text, and return that day's Wordle puzzle number for each date order.

    The keys are `dmy`, `mdy` and `ymd`. An order is left out if it gives an impossible date, so the
    result is empty if the text has no date. An unambiguous date, such as `31 Dec 2024`, has the
    same number under all three keys.
    """
    text = text[:_LONGEST_DATE]
    if numeric := _NUMERIC_DATE.search(text):
        return _puzzles_of_numeric_date(*numeric.group("first", "second", "third", "separator"))
    try:
        day = _read_unambiguous_date(text)
    except (ValueError, OverflowError):
        return {}
    if day is None:
        return {}
    return dict.fromkeys(ORDERS, number_of(day))


@lru_cache(maxsize=4096)  # a form has many times of one day
def _puzzles_of_numeric_date(first: str, second: str, third: str, separator: str) -> dict[str, int]:
    """Return the puzzle number of a date such as 03/04/24, for each date order that is valid.

    A date that begins with four digits can only be year-month-day, so it has the same number under
    every order. A two-digit year is accepted in first place only if the separator is a hyphen.
    """
    if len(first) == _FULL_YEAR_DIGITS:
        readings = dict.fromkeys(ORDERS, (first, second, third))
    else:
        # Each order's reading of the three numbers is given as (year, month, day).
        readings = {"dmy": (third, second, first), "mdy": (third, first, second)}
        if separator == "-":
            readings["ymd"] = (first, second, third)
    puzzles = {}
    for order, (year, month, day) in readings.items():
        with suppress(ValueError):  # there is no such date, so the order is left out
            puzzles[order] = number_of(date(_full_year(year), int(month), int(day)))
    return puzzles


def _read_unambiguous_date(text: str) -> date | None:
    """Return the date in a text such as `20241231`, `45657` or `31 Dec 2024`, or None.

    Raise `ValueError` or `OverflowError` if the calendar has no such day.
    """
    if parts := _UNSEPARATED_DATE.fullmatch(text):
        return date(int(parts["year"]), int(parts["month"]), int(parts["day"]))
    if count := _SPREADSHEET_DATE.fullmatch(text):
        return _SPREADSHEET_DAY_ZERO + timedelta(days=int(count["days"]))
    if _has_month_name_and_digits(text):
        return _read_date_with_month_name(text)
    return None


def _read_date_with_month_name(text: str) -> date | None:
    """Parse a date whose month is a name, such as `31 Dec 2024` or `Dec 31, 24`, or return None.

    Any time, time zone or other words are ignored. Raise `ValueError` or `OverflowError` if the
    calendar has no such day.
    """
    month = month_in(text)
    without_zone = _TIME_ZONE.sub(" ", text)
    without_time = _TIME.sub(" ", without_zone)
    numbers = re.findall(r"\d+", without_time)
    if month is None or len(numbers) < 2:
        return None
    day, year, *other_numbers = numbers
    if len(day) == _FULL_YEAR_DIGITS:  # the year came first, as in `2024 Dec 31`
        day, year = year, day
    # If more numbers follow, a two-digit number could be an hour, so it isn't trusted as a year.
    is_short_year = len(year) == _SHORT_YEAR_DIGITS and not other_numbers
    if len(year) == _FULL_YEAR_DIGITS or is_short_year:
        return date(_full_year(year), month, int(day))
    return None


def _full_year(digits: str) -> int:
    """Return the year that these digits stand for, such as 2024 for `24`."""
    if len(digits) <= _SHORT_YEAR_DIGITS:
        return _CENTURY + int(digits)
    return int(digits)


def detect_order(cells: Sequence[DateCell], today: date) -> str:
    """Return the date order (`dmy`, `mdy` or `ymd`) in which most of a column's dates are valid.

    A date is valid if it exists and its Wordle has been published by `today`. Raise
    `AmbiguousDates` if another order is also plausible, and would give different days.
    """
    dates = [_ParsedDate(cell, _published_puzzles(cell.text, today)) for cell in cells]

    def count_valid_dates(order: str) -> int:
        return sum(1 for parsed in dates if order in parsed.puzzles)

    best = max(ORDERS, key=count_valid_dates)
    for other in ORDERS:
        _require_other_order_ruled_out(dates, best, other)
    return best


def _require_other_order_ruled_out(dates: list[_ParsedDate], best: str, other: str) -> None:
    """Raise `AmbiguousDates` if a column's dates could be in the `other` order, not the `best`.

    Both are date orders, such as `dmy`. For example, a column with only 03/04/24 is ambiguous.
    Adding 25/04/24 settles it, since there is no 25th month.
    """
    ambiguous_cells = [parsed.cell for parsed in dates if parsed.differs_between(best, other)]
    if not ambiguous_cells:  # no date means a different day in the other order
        return
    only_valid_in_best = [parsed for parsed in dates if parsed.is_valid_in(best, but_not_in=other)]
    only_valid_in_other = [parsed for parsed in dates if parsed.is_valid_in(other, but_not_in=best)]
    # A few dates that need the other order are put down to typing errors.
    best_is_clear = len(only_valid_in_other) < _MAX_TYPO_FRACTION * len(only_valid_in_best)
    if best_is_clear:
        return
    # Wherever dates are written with full stops, the day comes first.
    if not only_valid_in_other and all(_has_full_stops(cell.text) for cell in ambiguous_cells):
        return
    line, text = ambiguous_cells[0]
    raise AmbiguousDates(f"line {line}: the date {quoted(text)} could be read two ways")


def _has_full_stops(text: str) -> bool:
    """Whether the date in a text is written like 31.12.2024."""
    numeric = _NUMERIC_DATE.search(text)
    return numeric is not None and numeric["separator"] == "."


def _published_puzzles(text: str, today: date) -> dict[str, int]:
    """Return a date's puzzle number for each date order in which that puzzle has been published."""
    latest = latest_puzzle(today)
    puzzles = puzzles_by_order(text)
    return {order: puzzle for order, puzzle in puzzles.items() if 0 <= puzzle <= latest}


def latest_puzzle(today: date) -> int:
    """Return the highest puzzle number that anybody can have played.

    That is tomorrow's, because it is already tomorrow in time zones further east.
    """
    return number_of(today) + 1
