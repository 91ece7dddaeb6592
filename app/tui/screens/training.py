"""Training: a position, a guess, the verdict and why, and the next."""

from textual.app import ComposeResult

from app.session.coach.training import KINDS, Attempt, Puzzle, Trainer
from app.text.rounds import game_name
from app.tui.draft import Draft, TypedRow
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, paragraph, stacked
from app.tui.widgets.table.tables import Tabletop
from core import Board, Game, GameError

_NAMES = dict(zip(KINDS, ("mixed", "traps", "splits", "the only one", "my mistakes"), strict=True))


class TrainingScreen(Page):
    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter", "next", "Next"),
        key("enter", "guess"),
        key("backspace,delete", "erase"),
        key("tab", "kind", "Kind of puzzle"),
        key("left", "game(-1)"),
        key("right", "game(1)", "Game", key_display="←→"),
        key("exclamation_mark", "skip", "Skip"),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, trainer: Trainer | Game) -> None:
        super().__init__("-table")
        trainer = trainer if isinstance(trainer, Trainer) else Trainer(self.player, trainer)
        self.trainer, self.game = trainer, trainer.game
        self.puzzle: Puzzle | None = None
        self.result: Attempt | None = None
        self._trouble = ""
        self._lay(Board(self.player.library.rules(trainer.setup)))
        self._title, self._message = TitleBar(), MessageLine()
        self._board, self._keyboard = BoardView(self._sheet, id="board"), Keyboard(self._sheet)
        self._panel = Sketch(self._draw_panel, classes="panel side")

    def _lay(self, board: Board, tries: int | None = None) -> None:
        self._draft = Draft(board.rules, self._show)
        rows = len(board.clues) + min(tries or 1, 3)
        self._sheet = Sheet(
            (board,), look_for(self.game, board.rules), max(rows, 4), TypedRow(), board.marks
        )

    def content(self) -> ComposeResult:
        table = Tabletop(self._board, self._panel, self._keyboard, id="table")
        yield from (self._title, table, self._message)

    def on_mount(self) -> None:
        self.action_next()

    @property
    def typing(self) -> Draft | None:
        return self._draft if self.puzzle else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        judged = self.result is not None and not self._draft.guess
        return {"next": judged, "skip": not judged}.get(action, True)

    def refuse(self, error: GameError) -> None:
        if self.puzzle:
            self._message.show(str(error), "alert")
        else:
            self._trouble = f"{error}. Tab has the drills."
            self._show()

    def action_next(self) -> None:
        self.puzzle, self.result, self._trouble = None, None, ""
        self.think("puzzle", self.trainer.deal, self._dealt)
        self._show()

    action_skip = action_next

    def _dealt(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._lay(puzzle.board, puzzle.situation.tries)
        self._show()

    def action_erase(self) -> None:
        self._draft.erase()

    def action_guess(self) -> None:
        if self.puzzle:
            self.think("puzzle", self.trainer.attempt(self.puzzle, self._draft.guess), self._judged)
            self._draft.put("")

    def _judged(self, result: Attempt) -> None:
        self.result = result
        self._show()

    def action_kind(self) -> None:
        self.trainer.next_kind()
        self.action_next()

    async def action_game(self, steps: int) -> None:
        game = list(Game)[(list(Game).index(self.game) + steps) % len(Game)]
        await self.host.replace_all(TrainingScreen(Trainer(self.player, game, self.trainer.kind)))

    def _show(self) -> None:
        trainer, result, row = self.trainer, self.result, self._draft.row
        change = f" ({result.change:+})" if result and result.change else ""
        rating = f"rating {trainer.rating.points:.0f}{change}"
        self._title.show("Training", f"{game_name(trainer.setup)}, {_NAMES[trainer.kind]}", rating)
        if result and not self._draft.guess:
            row = TypedRow(result.judgement.played.guess, -1)
        lit = frozenset(result.judgement.broken_rows if result else ())
        self._board.show(self._sheet._replace(draft=row if self.puzzle else None, lit=lit))
        self._keyboard.show(self._sheet)
        self._panel.border_title = self.puzzle.title if self.puzzle else ""
        self._panel.redraw()
        again = "Enter for the next, or type another guess to see it judged"
        self._message.show(again if result else "Your guess is judged, not your luck")
        self.refresh_bindings()
        self.show_notice()

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        if not (puzzle := self.puzzle):
            return paragraph(self._trouble or "Thinking…", width, "muted")
        words = self._sheet.look.capital("  ".join(puzzle.board.printable_candidates[:30]))
        blocks = [paragraph(words, width, "strong") if puzzle.shows_candidates else []]
        if result := self.result:
            verdict = [Span(result.word, "good" if result.solved else "alert")]
            return stacked([[verdict, *paragraph(result.text, width)], *blocks], height)
        return stacked([paragraph(puzzle.task, width), *blocks], height)
