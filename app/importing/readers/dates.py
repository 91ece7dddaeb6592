"""Dates as people write them, as the numbers of those days' puzzles."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from app.importing.readers.calendar import month_in
from app.importing.readers.findings import quoted
from app.importing.readers.questions import AmbiguousDates
from core.history.newspaper import number_of

ORDERS = "dmy", "mdy", "ymd"

_NUMERIC = re.compile(r"(?<!\d)(\d{1,4})([-/.年]) ?(\d\d?)(?:\2|月) ?(\d{1,4})(?!\d)")
_PACKED = re.compile(r"(20\d\d)(\d\d)(\d\d)")
_SERIAL = re.compile(r"(4[4-9]\d{3})(?:[.,]\d+)?")  # a spreadsheet's count of days
_SERIAL_ZERO = date(1899, 12, 30)
_TIME = re.compile(
    r"\d\d?(?::| ?h ?)\d\d(?::\d\d)?(?:\.\d+)?|\d\d?(?:\.\d\d)? ?(?:[ap]\.?m|uhr)\b", re.I
)
_ZONE = re.compile(r"(?:\b(?:GMT|UTC)| )[+-]\d\d?(?::?\d\d)?\b")
_LONGEST = 80
_STRAYS = 0.1  # the share of a column's dates that may be slips, and not a second order


def looks_like_a_date(text: str) -> bool:
    return len(text) <= _LONGEST and bool(
        _NUMERIC.search(text) or _is_spelled(text) or readings(text)
    )


def _is_spelled(text: str) -> bool:
    return bool(re.search(r"\d", text) and month_in(text))


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[str, int]:
    """The puzzle of the date in this text, for each order in which it can be read as a date."""
    text, day = text[:_LONGEST], None
    if match := _NUMERIC.search(text):
        return _numeric(*match.groups())
    with suppress(ValueError, OverflowError):
        if match := _PACKED.fullmatch(text):
            day = date(*map(int, match.groups()))
        elif match := _SERIAL.fullmatch(text):
            day = _SERIAL_ZERO + timedelta(int(match[1]))
        elif _is_spelled(text):
            day = _spelled(text)
    return dict.fromkeys(ORDERS, number_of(day)) if day else {}


def _numeric(first: str, separator: str, second: str, third: str) -> dict[str, int]:
    parts = {"dmy": (third, second, first), "mdy": (third, first, second)}
    if len(first) == 4:
        parts = dict.fromkeys(ORDERS, (first, second, third))
    elif separator == "-":
        parts["ymd"] = first, second, third
    found = {}
    for order, (year, month, day) in parts.items():
        with suppress(ValueError):
            found[order] = number_of(date(int(year) + 2000 * (len(year) < 3), int(month), int(day)))
    return found


def _spelled(text: str) -> date | None:
    """A month's name with a day and a year. Other words, such as the weekday, are no matter."""
    month = month_in(text)
    figures = re.findall(r"\d+", _TIME.sub(" ", _ZONE.sub(" ", text)))
    if month is None or len(figures) < 2:
        return None
    day, year, *time = figures
    if len(day) == 4:
        day, year = year, day
    if len(year) not in (2, 4) or (time and len(year) == 2):
        return None
    century = 2000 if len(year) == 2 else 0
    return date(century + int(year), month, int(day))


def order_of(cells: Sequence[tuple[int, str]], today: date) -> str:
    """Of a column's dates, each with its line. Raises `AmbiguousDates`."""
    read = [(line, text, _played(readings(text), today)) for line, text in cells]
    votes = Counter(order for *_, puzzles in read for order in puzzles)
    best = max(ORDERS, key=votes.__getitem__)
    for rival in ORDERS:
        against = sum(rival in puzzles and best not in puzzles for *_, puzzles in read)
        support = sum(best in puzzles and rival not in puzzles for *_, puzzles in read)
        doubts = [(n, t) for n, t, p in read if best in p and p.get(rival, p[best]) != p[best]]
        # With full stops, the day comes first wherever they are used.
        settled = against < _STRAYS * support or (
            not against and all(_has_full_stops(text) for _, text in doubts)
        )
        if doubts and not settled:
            line, text = doubts[0]
            raise AmbiguousDates(f"line {line}: the date {quoted(text)} could be read two ways")
    return best


def _has_full_stops(text: str) -> bool:
    numeric = _NUMERIC.search(text)
    return numeric is not None and numeric[2] == "."


def _played(puzzles: dict[str, int], today: date) -> dict[str, int]:
    return {order: n for order, n in puzzles.items() if 0 <= n <= number_of(today) + 1}
