"""The calendar of dailies, from which any past day can be played."""

from calendar import monthrange
from datetime import date, timedelta

from textual.app import ComposeResult

from app.text.rounds import traits
from app.tui.screens.dialog import Dialog
from app.tui.screens.page import key
from app.tui.widgets.canvas.caption import tab_line
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, blank_if, centred, paragraph
from app.tui.widgets.stats.month import month_grid
from core import Series, daily_date, daily_number, daily_streak, on_time
from core.phrases import counted

_HEIGHT_FOR_BLANK_LINES = 14  # the least height at which blank lines separate the parts
_LINES_OF_STATUS = 2


class Calendar(Dialog):
    """A dialog with a month of daily puzzles, and a cursor for choosing a day to play.

    It has a tab for each series, which is the dailies of one game on one number of boards.
    """

    BINDINGS = [
        key("enter", "play", "Play"),
        key("left", "move(-1)"),
        key("right", "move(1)", "Day", key_display="←→↑↓"),
        key("up", "move(-7)"),
        key("down", "move(7)"),
        key("pageup,left_square_bracket", "month(-1)"),
        key("right_square_bracket,pagedown", "month(1)", "Month", key_display="[ ]"),
        key("tab", "change_series(1)", "Game"),
        key("shift+tab", "change_series(-1)"),
    ]
    heading = "Daily puzzles"

    def __init__(self, series: Series, day: date | None = None) -> None:
        """Open on the tab of this series of daily puzzles, with the cursor on `day` or on today."""
        super().__init__()
        self._all_series = self.dealer.every_series()
        if series not in self._all_series:
            self._all_series.append(series)
        self._series = series
        self.game = series.game
        self._today = self.player.today
        self._day = day or self._today
        self._dailies = self.player.dailies()
        """The player's rounds of daily puzzles, by series and then by the puzzle's number."""
        self._picture = Sketch(self._draw)

    def body(self) -> ComposeResult:
        yield self._picture

    def action_move(self, days: int) -> None:
        self._select(self._day + timedelta(days))

    def action_month(self, months: int) -> None:
        """Move the cursor to the same day of a later month, or an earlier one if negative."""
        self._select(_months_later(self._day, months))

    def action_change_series(self, tabs: int) -> None:
        """Switch to the series that is `tabs` to the right, wrapping around at the ends."""
        index = self._all_series.index(self._series) + tabs
        self._series = self._all_series[index % len(self._all_series)]
        self.game = self._series.game
        self._picture.redraw()

    async def action_play(self) -> None:
        """Play the daily puzzle of the selected day."""
        await self.navigator.play(self.dealer.daily_of(self._series, self._day))

    def _select(self, day: date) -> None:
        """Put the cursor on this day, clamped between the first daily puzzle's day and today."""
        first_day = daily_date(1)
        self._day = min(max(day, first_day), self._today)
        self._picture.redraw()

    async def _on_day_clicked(self, day: date) -> None:
        """Select a clicked day, or play it if it was already selected."""
        if day == self._day:
            await self.action_play()
        else:
            self._select(day)

    def _draw(self, width: int, height: int) -> list[Line]:
        """Draw the tabs, the streak, the month's grid and the selected day's status, centred."""
        separator = blank_if(height >= _HEIGHT_FOR_BLANK_LINES)
        month_name = [Span(f"{self._day:%B %Y}", "strong")]
        above = [self._tabs(width), self._streak_line(), *separator, month_name]
        status = f"#{daily_number(self._day)}: {self._describe_day()}"
        below = [*separator, *paragraph(status, width, most_lines=_LINES_OF_STATUS)]

        height_below = len(separator) + _LINES_OF_STATUS  # even if the status is shorter
        grid_height = height - len(above) - height_below
        grid = month_grid(
            today=self._today,
            dailies=self._dailies[self._series],
            on_click=self._on_day_clicked,
            inks=self.inks,
            size=(width, grid_height),
            cursor=self._day,
        )
        # The status stays where it is, however many weeks the month has.
        padding: list[Line] = [[] for _ in range(grid_height - len(grid))]
        return [centred(line, width) for line in above + grid + padding + below]

    def _tabs(self, width: int) -> Line:
        """Draw a clickable tab for each series of daily puzzles, and mark the selected one."""
        names = [_tab_name(series) for series in self._all_series]
        return tab_line(
            names, self._all_series.index(self._series), self.action_change_series, width
        )

    def _streak_line(self) -> Line:
        """Return a line with the series' options, and its current and best streaks."""
        streak = daily_streak(self._dailies[self._series].values(), self._today)
        streak_text = f"streak {counted(streak.current, 'day')}, best {streak.best}"
        return [Span(" · ".join([*traits(self._series.setup), streak_text]), "muted")]

    def _describe_day(self) -> str:
        """Return the result of the selected day's puzzle, or say that it is still to be played."""
        record = self._dailies[self._series].get(daily_number(self._day))
        if record and record.over:
            result = f"won in {record.turns}" if record.won else "lost"
            if not on_time(record):
                result += ", on a later day"
            return f"{result}. Enter shows it."
        state = "in progress." if record else "not played."
        if self._day < self._today:
            return f"{state} A past day won't change your streak."
        return state


def _tab_name(series: Series) -> str:
    """Return a tab's label: the game's name or, for several boards, their number."""
    return series.game.title() if series.boards == 1 else f"×{series.boards}"


def _months_later(day: date, months: int) -> date:
    """Return the same day of another month, or that month's last day if it is shorter."""
    years, month_index = divmod(day.month - 1 + months, 12)
    year = day.year + years
    month = month_index + 1
    _, last_day = monthrange(year, month)
    return date(year, month, min(day.day, last_day))
