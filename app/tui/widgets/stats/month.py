"""A month of daily puzzles."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any

from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, blank_if, gap
from core import Record, daily_number, on_time

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_WEEKS = 6


def _standing(record: Record | None, *, tiles: bool) -> tuple[str, str]:
    """A day's ink, and the sign that says the same without colour."""
    if record is None:
        return "muted", " "
    if not record.over:
        return "strong", "…"
    if not record.won:
        return "alert", "×"
    return ("won" if tiles else "good", "✓") if on_time(record) else ("latest", "+")


def month_grid(
    today: date,
    dailies: Mapping[int, Record],
    choose: Callable[[date], Any],
    inks: Inks,
    size: tuple[int, int],
    cursor: date | None = None,
) -> list[Line]:
    """The month of the cursor, or of today. With room between them, days won are tiles."""
    width, height = size
    tiles = width >= 35 and height >= 2 * _WEEKS
    cell, spacing = (4, 1) if width >= 35 else (3, 0)

    def square(day: date) -> Span:
        number = daily_number(day)
        if day > today or number < 1:
            return Span(f"{day.day} ".rjust(cell), "faint")
        ink, sign = _standing(dailies.get(number), tiles=tiles)
        if sign == "✓" and not inks.marks:
            sign = " "
        if day == cursor:
            ink = "selected"
        elif day == today and ink == "muted":
            ink = "accent"
        pointer = "▸" if day == cursor and cell > 3 else ""
        return Span(f"{pointer}{day.day:>2}{sign}".rjust(cell), ink, partial(choose, day))

    shown = cursor or today
    lines = [[Span(f"{name} ".rjust(cell) + " " * spacing, "faint") for name in _WEEKDAYS]]
    for week in Calendar().monthdatescalendar(shown.year, shown.month):
        squares = (square(day) if day.month == shown.month else gap(cell) for day in week)
        lines += [[span for each in squares for span in (each, gap(spacing))], *blank_if(tiles)]
    return lines[: len(lines) - tiles]
