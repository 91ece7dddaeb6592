"""The review of a finished round, which fills in as the solver works through it."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container

from app.session.review import Review
from app.text.figures import percent
from app.text.rounds import round_name
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets import turns
from app.tui.widgets.caption import TitleBar
from app.tui.widgets.drawing import Sketch
from app.tui.widgets.games import Look, look_for
from app.tui.widgets.lines import Line, Span, paragraph, table

if TYPE_CHECKING:
    from core.solver import Turn


class ReviewScreen(Page):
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

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review, self.game = review, review.record.setup.game
        self._look = look_for(self.game, review.round.rules)
        self._selected, self._maths = 0, False
        self._title = TitleBar()
        parts = Sketch(self._draw_verdict), Sketch(self._draw_split, id="split")
        self._detail = Container(*parts, id="detail", classes="panel")

    def content(self) -> ComposeResult:
        yours = Sketch(self._draw_yours, id="yours", classes="panel")
        solvers = Sketch(self._draw_solvers, id="solvers", classes="panel")
        yours.border_title, solvers.border_title = "Your game", "The solver's"
        yield self._title
        yield Container(yours, solvers, self._detail, id="review")

    def on_mount(self) -> None:
        self.think("review", self._review.run, lambda _: self._show())
        self._show()

    def _show(self) -> None:
        record, scores = self._review.record, self._review.scores
        detail = filter(None, [f"{self.game.title()} {record.score}", round_name(record)])
        status = "skill {} · luck {}".format(*scores) if scores else ""
        self._title.show("Review", ", ".join(detail), status)
        if record.guesses:
            guess = self._look.capital(record.guesses[self._selected])
            self._detail.border_title = f"Guess {self._selected + 1}: {guess}"
        for sketch in self.query(Sketch):
            sketch.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "swap" or self.has_class("-compact")

    def action_swap(self) -> None:
        self.toggle_class("-swapped")

    def action_move(self, rows: int) -> None:
        self._select(self._selected + rows)

    def _select(self, row: int) -> None:
        self._selected = max(0, min(row, len(self._review.record.guesses) - 1))
        self._show()

    def action_maths(self) -> None:
        self._maths = not self._maths
        self._show()

    async def action_retry(self) -> None:
        await self.host.play(self.dealer.practice(self._review.record, self._selected))

    @property
    def _turn(self) -> "Turn | None":
        return next(iter(self._review.turns[self._selected :]), None)

    def _draw_yours(self, width: int, height: int) -> list[Line]:
        shown = self._review.round, list(self._review.turns), self._selected, self._select
        return turns.your_game(*shown, self._look, self.inks, (width, height))

    def _draw_solvers(self, width: int, height: int) -> list[Line]:
        size = width, height
        return turns.solvers_game(self._review.rematch, self._selected, self._look, self.inks, size)

    def _draw_verdict(self, width: int, height: int) -> list[Line]:
        round, turn = self._review.round, self._turn
        if turn is None:
            return paragraph("Thinking…" if round.guesses else "No guess was made.", width, "faint")
        if self._maths:
            return _mathematics(turn, self._look, width)
        return paragraph(self._review.verdict(turn), width, most=height)

    def _draw_split(self, width: int, height: int) -> list[Line]:
        return turns.split_chart(turn, width, height) if (turn := self._turn) else []


def _mathematics(turn: "Turn", look: Look, width: int) -> list[Line]:
    rows = [[[], *([Span(name, "faint")] for name in ("mean", "bits", "worst", "loses"))]]
    for s in dict.fromkeys([turn.played, turn.best]):
        figures = (
            f"{s.expected:.3f}",
            f"{s.information:.2f}",
            f"{s.largest_group:,}",
            percent(s.risk),
        )
        rows.append([look.spelled(s.guess), *([Span(figure)] for figure in figures)])
    note = "Mean is the guesses still to make, this one included."
    return [*table(rows, width), *paragraph(note, width, "muted")]
