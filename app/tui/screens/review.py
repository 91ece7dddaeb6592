"""The review of a finished round: a lesson from each guess, and any other guess to try."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from app.session.coach.review import ExplainedTurn, ReplyGroup, Review
from app.session.history import elsewhere
from app.text.rounds import round_name
from app.text.story import ledger_figures, scores_text
from app.tui.draft import Draft
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.canvas.caption import TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, paragraph
from app.tui.widgets.review import turns
from core import Record, Round
from core.coach.lessons import Judgement
from core.phrases import counted

_Split = tuple[str, str, list[ReplyGroup]]
"""Whose guess, the guess, and what it leaves."""


class ReviewScreen(Page):
    DEFAULT_CSS = stylesheet("review")
    BINDINGS = [
        key("enter", "judge", "Judge it"),
        key("enter", "retry", "Retry from here"),
        key("backspace", "erase"),
        key("up", "move(-1)"),
        key("down", "move(1)", "Guess", key_display="↑↓"),
        key("left", "board(-1)"),
        key("right", "board(1)", "Board", key_display="←→"),
        key("plus", "log", "Log it"),
        key("percent_sign", "maths", "Maths"),
        key("tab", "swap", "Solver"),
        key("question_mark", "app.help('review')", "Help"),
        key("escape", "app.pop_screen", "Back"),
    ]

    def __init__(self, review: Review | Record, row: int | None = None) -> None:
        """Without a `row`, it moves to the one that mattered most, unless the player has moved."""
        super().__init__()
        review = Review(self.player, review) if isinstance(review, Record) else review
        self._review, self.game = review, review.record.setup.game
        self._look = look_for(self.game, review.round.rules)
        self._row, self._chosen, self._maths = row or 0, row is not None, False
        self._turned_to: int | None = None
        self._draft = Draft(review.round.rules, self._edited)
        self._unlogged = elsewhere.awaits_logging(self.player, review.record)
        self._tried: ExplainedTurn | None = None
        self._splits: list[_Split] = []
        self._split_for: object = None
        self._title, self._summary = TitleBar(), Static(markup=False, id="summary")
        self._summary.set_class(not review.record.won, "-lost")
        self._lesson = Sketch(self._draw_lesson, id="detail", classes="panel")
        self._groups = [
            Sketch(partial(self._draw_groups, side), classes="panel groups") for side in (0, 1)
        ]

    def content(self) -> ComposeResult:
        yours = Sketch(self._draw_yours, id="yours", classes="panel")
        solvers = Sketch(self._draw_solvers, id="solvers", classes="panel")
        yours.border_title, solvers.border_title = "Your game", "The solver's"
        splits = Container(*self._groups, id="splits")
        yield self._title
        yield self._summary
        yield Container(yours, solvers, self._lesson, splits, id="review")

    def on_mount(self) -> None:
        self.think("review", self._review.run, self._arrived)
        self._show()

    def _arrived(self, found: object) -> None:
        if isinstance(found, Round):  # the solver's game has grown, and nothing else has changed
            self.query_one("#solvers", Sketch).redraw()
            return
        if not self._chosen and (story := self._review.story):
            self._row, self._chosen = story.row, True
        self._show()

    # Keys

    @property
    def typing(self) -> Draft | None:
        return self._draft if self._review.record.guesses else None

    def _edited(self) -> None:
        self._chosen = True
        self._show()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "swap": self.has_class("-compact"),
            "judge": bool(self._draft.guess),
            "board": len(self._review.round.boards) > 1,
            "log": self._unlogged,
        }.get(action, True)

    def action_erase(self) -> None:
        self._draft.erase()

    def action_judge(self) -> None:
        self.think("try", self._review.attempt(self._row, self._draft.guess), self._judged)
        self._draft.put("")

    def _judged(self, tried: ExplainedTurn) -> None:
        self._tried, self._turned_to = tried, None
        self._show()

    def action_swap(self) -> None:
        self.toggle_class("-swapped")

    def action_move(self, rows: int) -> None:
        self._select(self._row + rows)

    def _select(self, row: int) -> None:
        self.stop_thinking("try")
        self._row, self._tried = max(0, min(row, len(self._review.record.guesses) - 1)), None
        self._turned_to = None
        self._edited()

    def action_board(self, steps: int) -> None:
        self._turned_to = (self._board + steps) % len(self._review.round.boards)
        self._show()

    def action_maths(self) -> None:
        self._maths = not self._maths
        self._show()

    def action_log(self) -> None:
        self.notify(elsewhere.log(self.player, self._review.record), markup=False)
        self._unlogged = False
        self.refresh_bindings()

    async def action_retry(self) -> None:
        await self.host.play(self.dealer.practice(self._review.record, self._row))

    # Drawing

    @property
    def _explained(self) -> ExplainedTurn | None:
        return self._tried or next(iter(self._review.lessons[self._row :]), None)

    @property
    def _judgement(self) -> Judgement | None:
        return self._explained.judgement if self._explained else None

    @property
    def _board(self) -> int:
        """The one that the lesson is about, unless the player has turned to another."""
        if self._turned_to is not None or not (judgement := self._judgement):
            return self._turned_to or 0
        return judgement.boards.index(judgement.board)

    def _show(self) -> None:
        review, record, capital = self._review, self._review.record, self._look.capital
        detail = [f"{self.game.title()} {record.result}", round_name(record)]
        self._title.show(
            "Review", ", ".join(filter(None, detail)), scores_text(review.scores, " · ")
        )
        if ledger := review.ledger:
            self._summary.update(review.summary)
            figures = " · ".join(map(" ".join, ledger_figures(ledger).items()))
            self.query_one("#yours").border_subtitle = figures
        if record.guesses:
            tried = self._tried and self._tried.judgement
            guess = tried.played.guess if tried else record.guesses[self._row]
            cost = f" in its place, cost {tried.cost:.2f}" if tried else ""
            self._lesson.border_title = f"Guess {self._row + 1}: {capital(guess)}{cost}"
            typed = capital(self._draft.guess).ljust(review.round.rules.length, "_")
            self._lesson.border_subtitle = (
                f"Try {typed}" if self._draft.guess else "type any guess to try it here"
            )
        if len(review.round.boards) > 1:
            self.query_one("#yours").border_title = f"Your game, board {self._board + 1}"
        if self._split_for != (wanted := (self._row, self._board, self._judgement)):
            self._split_for, self._splits = wanted, []
            self.think("split", partial(self._split, *wanted), self._show_splits)
        for sketch in self.query(Sketch):
            sketch.redraw()

    def _split(
        self, row: int, board: int, judgement: Judgement | None, _: object
    ) -> Iterator[list[_Split]]:
        """The guess beside the better one or, if it was only tried, beside the one played."""
        round, sides = self._review.round, {}
        if judgement and len(round.boards[board].clues) > row:
            sides[round.guesses[row]] = "Your"
            sides.setdefault(judgement.played.guess, "Trying")
            sides.setdefault(judgement.best.guess, "The solver's")
        pairs = list(sides.items())[:2]
        yield [(whose, guess, self._review.groups(row, guess, board)) for guess, whose in pairs]

    def _show_splits(self, splits: list[_Split]) -> None:
        self._splits = splits
        self._groups[1].display = len(splits) > 1
        for side, panel in enumerate(self._groups):
            panel.border_title = ""
            for whose, guess, groups in splits[side : side + 1]:
                count = counted(len(groups), "group")
                panel.border_title = f"{whose} {self._look.capital(guess)}: {count}"
            panel.redraw()

    def _draw_yours(self, width: int, height: int) -> list[Line]:
        shown = self._review.round, self._board, list(self._review.turns), self._row, self._select
        return turns.your_game(*shown, self._look, self.inks, (width, height))

    def _draw_solvers(self, width: int, height: int) -> list[Line]:
        shown = self._review.rematch, self._board, self._row
        return turns.solvers_game(*shown, self._look, self.inks, (width, height))

    def _draw_lesson(self, width: int, height: int) -> list[Line]:
        if (explained := self._explained) is None:
            waiting = "Thinking…" if self._review.round.guesses else "No guess was made."
            return paragraph(waiting, width, "faint")
        if self._maths:
            return turns.mathematics(explained.judgement, self._look, width)
        return paragraph(explained.text, width, most=max(height, 1))

    def _draw_groups(self, side: int, width: int, height: int) -> list[Line]:
        groups = self._splits[side][2] if side < len(self._splits) else []
        return turns.group_list(groups, self._look, self.inks, (width, height))
