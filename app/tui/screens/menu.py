"""The menu: three games, and two short rows of everything else."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.timer import Timer

from app.text.rounds import traits
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, beside, centred, joined
from app.tui.widgets.cards import GameCard, Logo
from core import Game, Record, Series, daily_number, daily_streak
from core.history.daily import DAILY_BOARDS
from core.phrases import counted

_GAMES = list(Game)
# Label: (key, action).
_EXTRAS = {
    "Review a game": ("r", "app.review"),
    "Train": ("t", "app.train"),
    "Insights": ("i", "app.insights"),
    "Assistant": ("a", "app.coach"),
    "Calendar": ("c", "app.calendar"),
    "Challenge": ("x", "app.challenge"),
    "Statistics": ("s", "app.stats"),
    "Settings": ("o", "app.settings"),
}


class Menu(Page):
    DEFAULT_CSS = stylesheet("menu")
    BINDINGS = [
        key("enter,space", "open", "Play"),
        key("d", "daily", "Daily"),
        key("slash", "set_up", "Set-up"),
        key("question_mark", "app.help", "Help"),
        key("q", "app.quit", "Quit"),
        key("left,up,shift+tab", "move(-1)"),
        key("right,down,tab", "move(1)"),
        key("number_sign", "app.stats"),
        *(key(str(boards), f"app.daily('wordle', {boards})") for boards in DAILY_BOARDS[1:]),
        *(key(f"{n},{game[0]}", f"app.play({game.value!r})") for n, game in enumerate(Game, 1)),
        *(key(*extra) for extra in _EXTRAS.values()),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._selected = _GAMES.index(game)
        self._cards = [GameCard(game, number) for number, game in enumerate(Game, 1)]
        self._extras = Sketch(self._draw_extras, id="extras")
        self._midnight: Timer | None = None

    def content(self) -> ComposeResult:
        self._cards[self._selected].add_class("-selected")
        cards = Container(*self._cards, id="cards")
        yield Container(Logo(), cards, self._extras, *self.footnotes(), id="menu")

    def footnotes(self) -> ComposeResult:
        return ()

    def on_mount(self) -> None:
        self.call_after_refresh(self._show_status)  # a long history must not slow the first frame

    def on_screen_resume(self) -> None:
        if self._midnight:  # the language may have been changed, or a round deleted
            self._show_status()

    def _show_status(self) -> None:
        player = self.player
        dailies, number = player.dailies(), daily_number(player.today)
        for card in self._cards:
            series, *larger = (s for s in self.dealer.every_series() if s.game is card.game)
            streak = daily_streak(dailies[series].values(), player.today).current
            lines = [[self._daily(series, dailies[series].get(number))]]
            if self.dealer.in_progress(card.game):
                lines.append([Span("round in progress", "muted")])
            elif streak:
                lines.append([Span(f"streak {counted(streak, 'day')}", "muted")])
            elif names := traits(series.setup):
                lines.append([Span(f"in {names[0]}", "muted")])
            if larger:
                each = ([self._daily(other, dailies[other].get(number))] for other in larger)
                counts = joined(each, Span(" or ", "muted"))
                lines.append([*counts, Span(": more boards", "muted")])
            card.show(lines)
        self.show_notice()
        if self._midnight:
            self._midnight.stop()
        wait = player.until_next_daily().total_seconds() + 1
        self._midnight = self.set_timer(wait, self._show_status)

    def _daily(self, series: Series, record: Record | None) -> Span:
        text, ink = "started" if record else "ready", "accent"
        if record and record.over:
            text, ink = record.score, "good" if record.won else "alert"
        text = f"daily {text}" if series.boards == 1 else str(series.boards)
        return Span(text, ink, partial(self.host.action_daily, series.game, series.boards))

    def _draw_extras(self, width: int, height: int) -> list[Line]:
        entries = []
        for index, (label, (letter, _)) in enumerate(_EXTRAS.items(), len(_GAMES)):
            inks = ("selected", "selected") if index == self._selected else ("accent", "")
            entries.append(
                [Span(f" {letter} ", inks[0], letter), Span(f"{label} ", inks[1], letter)]
            )
        halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
        columns = [list(column) for column in zip(*halves, strict=True)]
        rows = beside(columns, 3)
        return [centred(row, width) for row in (rows if height < 4 else beside(halves, 2))]

    def action_move(self, steps: int) -> None:
        self._selected = index = (self._selected + steps) % (len(_GAMES) + len(_EXTRAS))
        if index < len(_GAMES):
            self.game = _GAMES[index]
        for place, card in enumerate(self._cards):
            card.set_class(place == index, "-selected")
        self._extras.redraw()

    async def action_open(self) -> None:
        if self._selected < len(_GAMES):
            await self.run_action(f"app.play({self.game.value!r})")
        else:
            _, action = list(_EXTRAS.values())[self._selected - len(_GAMES)]
            await self.run_action(action)

    async def action_daily(self) -> None:
        await self.host.action_daily(self.game)

    async def action_set_up(self) -> None:
        await self.host.set_up(self.player.settings.setup(self.game))
