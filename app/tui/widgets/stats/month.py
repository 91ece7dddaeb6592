"""A month of daily puzzles."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial

from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, gap
from core import Record, daily_number, on_time

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MOST_WEEKS = 6
_WIDE = 35  # seven squares of four columns, with a gap after each


def month_grid(
    *,
    today: date,
    dailies: Mapping[int, Record],
    on_click: Callable[[date], object],
    inks: Inks,
    size: tuple[int, int],
    cursor: date | None = None,
) -> list[Line]:
    """Draw the month of the cursor, or of today, with how each day's puzzle went."""
    width, height = size
    is_wide = width >= _WIDE
    has_room_between_weeks = is_wide and height >= 2 * _MOST_WEEKS
    month = _Month(
        today=today,
        cursor=cursor,
        dailies=dailies,
        on_click=on_click,
        is_wide=is_wide,
        has_tiles=has_room_between_weeks,
        has_ticks=inks.marks,
    )
    return month.lines()


@dataclass(frozen=True)
class _Month:
    """A month's days, and the way in which their squares are to be drawn."""

    today: date
    cursor: date | None
    dailies: Mapping[int, Record]
    on_click: Callable[[date], object]
    is_wide: bool
    has_tiles: bool
    """Whether days that were won are filled in, which takes a blank line between weeks."""
    has_ticks: bool
    """Whether a win is shown by a sign as well as by its colour."""

    @property
    def _square_width(self) -> int:
        return 4 if self.is_wide else 3

    @property
    def _spacing(self) -> Span:
        return gap(1 if self.is_wide else 0)

    def lines(self) -> list[Line]:
        shown = self.cursor or self.today
        lines = [self._weekday_names()]
        for number, week in enumerate(Calendar().monthdatescalendar(shown.year, shown.month)):
            if self.has_tiles and number > 0:
                lines.append([])
            lines.append(self._week_line(week, shown.month))
        return lines

    def _weekday_names(self) -> Line:
        names = [f"{name} ".rjust(self._square_width) for name in _WEEKDAYS]
        return [Span(name + self._spacing.text, "faint") for name in names]

    def _week_line(self, week: list[date], month: int) -> Line:
        line = []
        for day in week:
            line.append(self._square(day) if day.month == month else gap(self._square_width))
            line.append(self._spacing)
        return line

    def _square(self, day: date) -> Span:
        has_puzzle = day <= self.today and daily_number(day) >= 1
        if not has_puzzle:
            return Span(f"{day.day} ".rjust(self._square_width), "faint")
        ink, sign = self._ink_and_sign(day)
        pointer = ""
        if day == self.cursor:
            ink = "selected"
            pointer = "▸" if self.is_wide else ""
        text = f"{pointer}{day.day:>2}{sign}"
        return Span(text.rjust(self._square_width), ink, partial(self.on_click, day))

    def _ink_and_sign(self, day: date) -> tuple[str, str]:
        """Return the ink for how a day's puzzle went, and a sign that says the same."""
        record = self.dailies.get(daily_number(day))
        if record is None:
            return "accent" if day == self.today else "muted", " "
        if not record.over:
            return "strong", "…"
        if not record.won:
            return "alert", "×"
        if not on_time(record):
            return "latest", "+"
        ink = "won" if self.has_tiles else "good"
        sign = "✓" if self.has_ticks else " "
        return ink, sign
