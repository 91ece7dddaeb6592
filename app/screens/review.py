"""The review of a finished round, which fills in as the solver works through it."""

from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container

from app import coaching, commentary
from app.screens.page import Page, key
from app.styles import stylesheet
from app.widgets import turns
from app.widgets.caption import TitleBar
from app.widgets.drawing import Sketch
from app.widgets.lines import Line, Span, beside, padded, paragraph, table
from app.widgets.looks import LOOKS
from app.wording import percent, round_name
from core import Record, Round, capital

if TYPE_CHECKING:
    from core.solver import Turn


class Review(Page):
    DEFAULT_CSS = stylesheet("review")
    BINDINGS = [
        key("enter", "retry", "Retry from here"),
        key("up", "move(-1)"),
        key("down", "move(1)", "Guess", key_display="↑↓"),
        key("percent_sign", "maths", "Maths"),
        key("tab", "swap", "Solver"),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape,r", "app.pop_screen", "Back"),
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record, self.game, self._look = record, record.setup.game, LOOKS[record.setup.game]
        self._round = record.replay(self.games.dealer.library.rules_of(record))
        self._rematch = self._round.rewound(0)
        self._turns: list[Turn] = []
        self._selected, self._maths = 0, False
        self._title = TitleBar()
        self._detail = Sketch(self._draw_detail, id="detail", classes="panel")

    def content(self) -> ComposeResult:
        yours = Sketch(self._draw_yours, id="yours", classes="panel")
        solvers = Sketch(self._draw_solvers, id="solvers", classes="panel")
        yours.border_title, solvers.border_title = "Your game", "The solver's"
        yield self._title
        yield Container(yours, solvers, self._detail, id="review")

    def on_mount(self) -> None:
        self.think("review", lambda stop: coaching.reviewed(self._round, stop), self._arrived)
        self._show()

    def _arrived(self, news: "Turn | Round") -> None:
        if isinstance(news, Round):
            self._rematch = news
        else:
            self._turns.append(news)
            history, skill = self.games.dealer.history, self._mean("skill")
            if len(self._turns) == len(self._round.guesses) and history.get(self.record.id):
                history.update(self.record, lambda latest: replace(latest, skill=skill))
        self._show()

    def _mean(self, score: str) -> int:
        return round(fmean(getattr(turn, score) for turn in self._turns))

    def _show(self) -> None:
        record, done = self.record, self._turns and len(self._turns) == len(self._round.guesses)
        status = f"skill {self._mean('skill')} · luck {self._mean('luck')}" if done else ""
        detail = ", ".join(
            filter(None, [f"{self.game.title()} {record.score}", round_name(record)])
        )
        self._title.show("Review", detail, status)
        for guess in self._round.guesses[self._selected :][:1]:
            self._detail.border_title = f"Guess {self._selected + 1}: {capital(guess)}"
        for sketch in self.query(Sketch):
            sketch.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "swap" or self.has_class("-compact")

    def action_swap(self) -> None:
        self.toggle_class("-swapped")

    def action_move(self, rows: int) -> None:
        self._select(self._selected + rows)

    def _select(self, row: int) -> None:
        self._selected = max(0, min(row, len(self._round.guesses) - 1))
        self._show()

    def action_maths(self) -> None:
        self._maths = not self._maths
        self._show()

    async def action_retry(self) -> None:
        await self.games.open(self.games.dealer.practice(self.record, self._selected))

    def _draw_yours(self, width: int, height: int) -> list[Line]:
        shown = self._round, self._turns, self._selected, self._select
        return turns.your_game(*shown, self._look, self.games.inks, (width, height))

    def _draw_solvers(self, width: int, height: int) -> list[Line]:
        size = width, height
        return turns.solvers_game(self._rematch, self._selected, self._look, self.games.inks, size)

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if self._selected >= len(self._turns):
            return paragraph(
                "Thinking…" if self._round.guesses else "No guess was made.", width, "faint"
            )
        turn, room = self._turns[self._selected], width // 2 if width >= 60 else width
        if self._maths:
            words = _mathematics(turn, room)
        else:
            words = paragraph(
                commentary.verdict(turn, self._round.rules.secret_name), room, most=height
            )
        if room == width:
            return words
        chart = turns.split_chart(turn, width - room - 4, height)
        return beside([[padded(line, room) for line in words], chart], 4)


def _mathematics(turn: "Turn", width: int) -> list[Line]:
    rows = [[[], *([Span(name, "faint")] for name in ("mean", "bits", "worst", "loses"))]]
    for s in dict.fromkeys([turn.played, turn.best]):
        figures = (
            f"{s.expected:.3f}",
            f"{s.information:.2f}",
            f"{s.largest_group:,}",
            percent(s.risk),
        )
        rows.append([[Span(capital(s.guess))], *([Span(figure)] for figure in figures)])
    note = "Mean is the guesses still to make, this one included."
    return [*table(rows, width), *paragraph(note, width, "muted")]
