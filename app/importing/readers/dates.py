"""Reading dates as people write them, and turning them into the numbers of those days' puzzles.

A date such as 03/04/24 is another day in each order of day, month and year. So a date is read in
every order, and the whole column then decides which of them is meant.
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
_MOST_SLIPS = 0.1
"""The share of a column's dates that may be slips, and not the sign of a second order."""


class DateCell(NamedTuple):
    """The date that one line of a table has, as it is written."""

    line: int
    text: str


class _ReadDate(NamedTuple):
    """A date in a table, with its puzzle in each order that gives one which has come out."""

    cell: DateCell
    puzzles: dict[str, int]

    def fits_only(self, order: str, *, rather_than: str) -> bool:
        """Whether it can be read in the one order, and not in the other."""
        return order in self.puzzles and rather_than not in self.puzzles

    def differs_between(self, order: str, other: str) -> bool:
        """Whether it can be read in both orders, and is another day in each."""
        if order not in self.puzzles or other not in self.puzzles:
            return False
        return self.puzzles[order] != self.puzzles[other]


def looks_like_a_date(text: str) -> bool:
    """Whether a text has the shape of a date, even if it is incomplete or impossible."""
    if len(text) > _LONGEST_DATE:
        return False
    return bool(
        _NUMERIC_DATE.search(text) or _has_month_and_figures(text) or puzzles_by_order(text)
    )


def _has_month_and_figures(text: str) -> bool:
    return bool(re.search(r"\d", text) and month_in(text))


@lru_cache(maxsize=4096)
def puzzles_by_order(text: str) -> dict[str, int]:
    """Return the puzzle of the date in a text, for each order in which that is a real date."""
    text = text[:_LONGEST_DATE]
    if numeric := _NUMERIC_DATE.search(text):
        return _puzzles_of_numeric_date(numeric)
    try:
        day = _read_unambiguous_date(text)
    except (ValueError, OverflowError):
        return {}
    if day is None:
        return {}
    return dict.fromkeys(ORDERS, number_of(day))


def _puzzles_of_numeric_date(numeric: re.Match[str]) -> dict[str, int]:
    """Return the puzzle of a date such as 03/04/24, for each order in which it is a real date."""
    first, second, third = numeric.group("first", "second", "third")
    if len(first) == _FULL_YEAR_DIGITS:
        year_month_day = dict.fromkeys(ORDERS, (first, second, third))
    else:
        year_month_day = {"dmy": (third, second, first), "mdy": (third, first, second)}
        if numeric["separator"] == "-":
            year_month_day["ymd"] = (first, second, third)
    puzzles = {}
    for order, (year, month, day) in year_month_day.items():
        with suppress(ValueError):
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
    if _has_month_and_figures(text):
        return _read_date_with_month_name(text)
    return None


def _read_date_with_month_name(text: str) -> date | None:
    """Return the date in a text with a month's name, a day and a year. Other words are ignored."""
    month = month_in(text)
    without_zone = _TIME_ZONE.sub(" ", text)
    without_time = _TIME.sub(" ", without_zone)
    figures = re.findall(r"\d+", without_time)
    if month is None or len(figures) < 2:
        return None
    day, year, *other_figures = figures
    if len(day) == _FULL_YEAR_DIGITS:
        day, year = year, day
    # Among further figures, two digits may as well be an hour as a year.
    is_short_year = len(year) == _SHORT_YEAR_DIGITS and not other_figures
    if len(year) == _FULL_YEAR_DIGITS or is_short_year:
        return date(_full_year(year), month, int(day))
    return None


def _full_year(digits: str) -> int:
    """Return the year that these digits stand for, such as 2024 for `24`."""
    if len(digits) <= _SHORT_YEAR_DIGITS:
        return _CENTURY + int(digits)
    return int(digits)


def order_of(cells: Sequence[DateCell], today: date) -> str:
    """Return the order that fits most of a column's dates.

    Raise `AmbiguousDates` if another order fits about as well, and would give other days.
    """
    dates = [_ReadDate(cell, _published_puzzles(cell.text, today)) for cell in cells]

    def count_fitting(order: str) -> int:
        return sum(1 for read_date in dates if order in read_date.puzzles)

    best = max(ORDERS, key=count_fitting)
    for rival in ORDERS:
        _require_rival_ruled_out(dates, best, rival)
    return best


def _require_rival_ruled_out(dates: list[_ReadDate], best: str, rival: str) -> None:
    """Raise `AmbiguousDates` if the rival order may be the right one, and would change a day."""
    doubtful = [read.cell for read in dates if read.differs_between(best, rival)]
    if not doubtful:
        return
    for_best = [read for read in dates if read.fits_only(best, rather_than=rival)]
    for_rival = [read for read in dates if read.fits_only(rival, rather_than=best)]
    if len(for_rival) < _MOST_SLIPS * len(for_best):
        return
    # Wherever dates are written with full stops, the day comes first.
    if not for_rival and all(_has_full_stops(cell.text) for cell in doubtful):
        return
    line, text = doubtful[0]
    raise AmbiguousDates(f"line {line}: the date {quoted(text)} could be read two ways")


def _has_full_stops(text: str) -> bool:
    """Whether the date in a text is written like 31.12.2024."""
    numeric = _NUMERIC_DATE.search(text)
    return numeric is not None and numeric["separator"] == "."


def _published_puzzles(text: str, today: date) -> dict[str, int]:
    """Return a date's puzzle by order, without those before the first or still to come."""
    latest = latest_puzzle(today)
    puzzles = puzzles_by_order(text)
    return {order: puzzle for order, puzzle in puzzles.items() if 0 <= puzzle <= latest}


def latest_puzzle(today: date) -> int:
    """Return the last puzzle that anybody can have played: tomorrow's, in a time zone ahead."""
    return number_of(today) + 1
