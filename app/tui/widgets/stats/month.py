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
_WIDE_MIN_WIDTH = 35  # seven squares of four columns, with a gap after each


def month_grid(
    *,
    today: date,
    dailies: Mapping[int, Record],
    on_click: Callable[[date], object],
    inks: Inks,
    size: tuple[int, int],
    cursor: date | None = None,
) -> list[Line]:
    """Draw a month's calendar, with each day coloured by the result of its daily puzzle.

    It is the month of the selected day, `cursor`, or else of today. `dailies` has the player's
    records by puzzle number. A click on a day that has a puzzle calls `on_click` with its date.
    """
    width, height = size
    is_wide = width >= _WIDE_MIN_WIDTH
    # A roomy calendar takes two lines for each week, since a blank line separates them.
    has_room_between_weeks = is_wide and height >= 2 * _MOST_WEEKS
    month = _Month(
        today=today,
        cursor=cursor,
        dailies=dailies,
        on_click=on_click,
        is_wide=is_wide,
        is_roomy=has_room_between_weeks,
        marks_wins_with_ticks=inks.shows_signs,
    )
    return month.lines()


@dataclass(frozen=True)
class _Month:
    """A month's daily results, with the options for drawing them as a calendar."""

    today: date
    cursor: date | None
    dailies: Mapping[int, Record]
    on_click: Callable[[date], object]
    is_wide: bool
    is_roomy: bool
    """Whether days that were won get a filled background, and weeks a blank line between them."""
    marks_wins_with_ticks: bool
    """Whether a win is shown by a sign as well as by its colour."""

    @property
    def _square_width(self) -> int:
        return 4 if self.is_wide else 3

    @property
    def _spacing(self) -> Span:
        return gap(1 if self.is_wide else 0)

    def lines(self) -> list[Line]:
        """Draw the weekdays' names, and then each week of the cursor's month or of today's."""
        day_in_month = self.cursor or self.today
        lines = [self._draw_weekday_names()]
        weeks = Calendar().monthdatescalendar(day_in_month.year, day_in_month.month)
        for week_index, week in enumerate(weeks):
            if self.is_roomy and week_index > 0:
                lines.append([])
            lines.append(self._draw_week(week, day_in_month.month))
        return lines

    def _draw_weekday_names(self) -> Line:
        names = [f"{name} ".rjust(self._square_width) for name in _WEEKDAYS]
        return [Span(name + self._spacing.text, "faint") for name in names]

    def _draw_week(self, week: list[date], month: int) -> Line:
        """Draw a week's days, leaving blank any that aren't in the given month."""
        line = []
        for day in week:
            line.append(self._draw_day(day) if day.month == month else gap(self._square_width))
            line.append(self._spacing)
        return line

    def _draw_day(self, day: date) -> Span:
        """Draw a day's number and result. It is faint and can't be clicked if it has no puzzle."""
        day_of_month = day.day
        has_puzzle = day <= self.today and daily_number(day) >= 1
        if not has_puzzle:
            return Span(f"{day_of_month} ".rjust(self._square_width), "faint")
        ink, sign = self._ink_and_sign(day)
        pointer = ""
        if day == self.cursor:
            ink = "selected"
            pointer = "▸" if self.is_wide else ""
        text = f"{pointer}{day_of_month:>2}{sign}"
        return Span(text.rjust(self._square_width), ink, partial(self.on_click, day))

    def _ink_and_sign(self, day: date) -> tuple[str, str]:
        """Return the style name and the one-character sign for the result of a day's puzzle.

        The sign is an ellipsis if it is unfinished, a cross if it was lost, and a plus if it was
        won late. A win on time has a tick or a space, and an unplayed day has a space.
        """
        record = self.dailies.get(daily_number(day))
        if record is None:
            ink = "accent" if day == self.today else "muted"
            return ink, " "
        if not record.over:
            return "strong", "…"
        if not record.won:
            return "alert", "×"
        if not on_time(record):
            return "latest", "+"
        # "won" fills the background, which needs blank lines between the weeks.
        ink = "won" if self.is_roomy else "good"
        sign = "✓" if self.marks_wins_with_ticks else " "
        return ink, sign
