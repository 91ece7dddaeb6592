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


class Calendar(Dialog):
    BINDINGS = [
        key("enter", "play", "Play"),
        key("left", "move(-1)"),
        key("right", "move(1)", "Day", key_display="←→↑↓"),
        key("up", "move(-7)"),
        key("down", "move(7)"),
        key("pageup,left_square_bracket", "month(-1)"),
        key("right_square_bracket,pagedown", "month(1)", "Month", key_display="[ ]"),
        key("tab", "turn(1)", "Game"),
        key("shift+tab", "turn(-1)"),
    ]
    heading = "Daily puzzles"

    def __init__(self, series: Series, day: date | None = None) -> None:
        super().__init__()
        self._all = list(dict.fromkeys([*self.dealer.every_series(), series]))
        self._series, self.game = series, series.game
        self._today = self.player.today
        self._day = day or self._today
        self._dailies = self.player.dailies()
        self._sheet = Sketch(self._draw)

    def body(self) -> ComposeResult:
        yield self._sheet

    def action_move(self, days: int) -> None:
        self._select(self._day + timedelta(days))

    def action_month(self, months: int) -> None:
        year, month = divmod(12 * self._day.year + self._day.month - 1 + months, 12)
        self._select(date(year, month + 1, min(self._day.day, monthrange(year, month + 1)[1])))

    def action_turn(self, pages: int) -> None:
        self._series = self._all[(self._all.index(self._series) + pages) % len(self._all)]
        self.game = self._series.game
        self._sheet.redraw()

    async def action_play(self) -> None:
        await self.host.play(self.dealer.daily_of(self._series, self._day))

    def _select(self, day: date) -> None:
        self._day = min(max(day, daily_date(1)), self._today)
        self._sheet.redraw()

    async def _click(self, day: date) -> None:
        if day == self._day:
            await self.action_play()
        else:
            self._select(day)

    def _draw(self, width: int, height: int) -> list[Line]:
        dailies, day = self._dailies[self._series], self._day
        space = blank_if(height > 13)
        streak = daily_streak(dailies.values(), self._today)
        about = "".join(f"{trait} · " for trait in traits(self._series.setup))
        room = height - 5 - 2 * len(space)
        grid = month_grid(self._today, dailies, self._click, self.inks, (width, room), day)
        lines = [
            tab_line(
                [
                    each.game.title() if each.boards == 1 else f"×{each.boards}"
                    for each in self._all
                ],
                self._all.index(self._series),
                self.action_turn,
                width,
            ),
            [Span(f"{about}streak {counted(streak.current, 'day')}, best {streak.best}", "muted")],
            *space,
            [Span(f"{day:%B %Y}", "strong")],
            *grid,
            *[[]] * (room - len(grid)),
            *space,
            *paragraph(f"#{daily_number(day)}: {self._describe()}", width, most=2),
        ]
        return [centred(line, width) for line in lines]

    def _describe(self) -> str:
        record = self._dailies[self._series].get(daily_number(self._day))
        if record and record.over:
            result = f"won in {len(record.guesses)}" if record.won else "lost"
            return f"{result}{'' if on_time(record) else ', on a later day'}. Enter shows it."
        state = "in progress" if record else "not played"
        past = " A past day won't change your streak." if self._day < self._today else ""
        return f"{state}.{past}"
