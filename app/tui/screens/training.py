"""Training: a position, a guess, the verdict and why, the answer's line, and the next."""

from textual.app import ComposeResult

from app.session.coach.puzzle import Puzzle
from app.session.coach.training import KINDS, MISSES, Trainer
from app.text.figures import clock
from app.text.puzzles import kind_name
from app.text.rounds import game_name
from app.tui.draft import Draft, TypedRow
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, paragraph
from app.tui.widgets.play_area.areas import PlayArea
from app.tui.widgets.review import puzzles
from core import Board, Game, GameError, Mode, Notes
from core.board import with_notes

_FEWEST_ROWS = 4


class TrainingScreen(Page):
    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("space,semicolon,enter,escape", "stop_marking", "Done"),
        key("enter", "next", "Next"),
        key("enter", "answer"),
        key("backspace,delete", "erase"),
        key("up", "step(-1)"),
        key("down", "step(1)", "Line", key_display="↑↓"),
        key("full_stop", "hint", "Hint"),
        key("space,semicolon", "mark", "Mark"),
        key("exclamation_mark", "give_up", "Give up"),
        key("tab", "kind(1)", "Kind"),
        key("shift+tab", "kind(-1)"),
        key("left", "move(-1)"),
        key("right", "move(1)"),
        key("home", "go_to(0)"),
        key("end", "go_to(-1)"),
        key("left", "game(-1)"),
        key("right", "game(1)", "Game", key_display="←→"),
        key("asterisk", "mode", "Mode"),
        key("number_sign", "graph", "Rating"),
        key("question_mark", "app.help('training')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, trainer: Trainer | Game) -> None:
        super().__init__("-table")
        self.trainer = trainer if isinstance(trainer, Trainer) else Trainer(self.player, trainer)
        self.game = self.trainer.game
        self.puzzle: Puzzle | None = None
        self._news, self._step = "", 0
        """What stands in a puzzle's place; and the guess of the answer's line that is on show."""
        self._marking = self._graphing = False
        self._empty = Board(self.player.library.rules(self.trainer.setup))
        self._draft = Draft(self._empty.rules, self._show)
        self._title, self._message = TitleBar(), MessageLine()
        self._board, self._keyboard = BoardView(self._sheet, id="board"), Keyboard(self._sheet)
        self._panel = Sketch(self._draw_panel, classes="panel side")

    def content(self) -> ComposeResult:
        table = PlayArea(self._board, self._panel, self._keyboard, id="table")
        yield from (self._title, table, self._message)

    def on_mount(self) -> None:
        self._deal()
        if self.trainer.time_left is not None:
            self.set_interval(1, self._tick)

    # From puzzle to puzzle

    def action_next(self) -> None:
        if self.puzzle and self.trainer.over:
            self._sum_up()
        else:
            self._deal()

    def _deal(self) -> None:
        self.puzzle, self._news, self._graphing = None, "", False
        self.think("puzzle", self.trainer.deal, self._dealt)
        self._show()

    def _dealt(self, puzzle: Puzzle) -> None:
        self.puzzle, self._step = puzzle, 0
        self._draft = Draft(puzzle.board.rules, self._show)
        self._show()

    def _sum_up(self) -> None:
        self.puzzle, self._news = None, self.trainer.summary
        self._graphing = self.trainer.time_left is None
        self._show()

    def _tick(self) -> None:
        if self.puzzle and not self.trainer.time_left:
            self._sum_up()
        self._show_title()

    def refuse(self, error: GameError) -> None:
        if self.puzzle:
            self._message.show(str(error), "alert")
        else:
            self._news = f"{error}. Tab has other kinds."
            self._show()

    # Keys

    @property
    def _open(self) -> Puzzle | None:
        return self.puzzle if self.puzzle and not self.puzzle.over else None

    @property
    def typing(self) -> Draft | None:
        return self._draft if self._open else None

    @property
    def _is_typing(self) -> bool:
        return bool(self._open and self._draft.guess)

    @property
    def _under_way(self) -> bool:
        """Whether the sitting has anything that beginning another would lose."""
        if self._is_typing or (self._open and self._open.named):
            return True
        return bool(self.trainer.scores) and not self.trainer.over

    def type(self, character: str) -> bool:
        if not (self._marking and self._open and character.isalnum()):
            return super().type(character)
        self._open.mark(character)
        self._show()
        return True

    def on_keyboard_right_clicked(self, event: Keyboard.RightClicked) -> None:
        if self._open and self.game is not Game.WORDLE:
            self._open.mark(event.symbol)
            self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_open, answered = bool(self._open), bool(self.puzzle and self.puzzle.over)
        return {
            **dict.fromkeys(("answer", "hint", "give_up", "erase"), is_open),
            **dict.fromkeys(("move", "go_to"), self._is_typing),
            "game": not self._is_typing,
            "next": answered or bool(self._news),
            "step": answered and bool(self.puzzle and self.puzzle.line[1:]),
            "mark": is_open and self.game is not Game.WORDLE,
            "stop_marking": self._marking,
            "mode": self.game is Game.WORDLE,
        }.get(action, True)

    def action_erase(self) -> None:
        self._draft.erase()

    def action_move(self, places: int) -> None:
        self._draft.move(places)

    def action_go_to(self, place: int) -> None:
        self._draft.go_to(place % self._draft.rules.length)

    def action_answer(self) -> None:
        if puzzle := self._open:
            puzzle.answer(self._draft.guess)
            self._draft.put("")
            if (
                puzzle.solved and self.trainer.time_left is not None
            ):  # a rush doesn't stop to admire
                self.action_next()

    def action_hint(self) -> None:
        if self._open:
            self._open.hint()
            self._show()

    def action_give_up(self) -> None:
        if self._open:
            self._open.give_up()
            self._draft.put("")

    def action_mark(self) -> None:
        self._marking = not self._marking
        self._show()

    action_stop_marking = action_mark

    def action_step(self, steps: int) -> None:
        if self.puzzle:
            self._step = max(0, min(self._step + steps, len(self.puzzle.line) - 1))
            self._show()

    def action_graph(self) -> None:
        self._graphing = not self._graphing
        self._show()

    async def action_kind(self, steps: int) -> None:
        place = KINDS.index(self.trainer.kind) + steps if self.trainer.kind in KINDS else 0
        await self._train(self.game, KINDS[place % len(KINDS)], self._hard)

    async def action_game(self, steps: int) -> None:
        game = list(Game)[(list(Game).index(self.game) + steps) % len(Game)]
        await self._train(game, "mixed" if self.trainer.habit else self.trainer.kind)

    async def action_mode(self) -> None:
        habit = self.trainer.habit
        await self._train(self.game, "mixed" if habit else self.trainer.kind, not self._hard, habit)

    @property
    def _hard(self) -> bool:
        return self.trainer.setup.mode is not Mode.NORMAL

    async def _train(
        self, game: Game, kind: str, hard: bool | None = None, habit: str = ""
    ) -> None:
        language = self.trainer.setup.language if game is self.game else None
        trainer = Trainer(self.player, game, kind, language, hard, habit)

        async def begin() -> None:
            await self.host.replace_all(TrainingScreen(trainer))

        if self._under_way:
            consequence = "This one will end here. Your rating is kept."
            await self.app.push_screen(Confirm("Begin another sitting", consequence, begin))
        else:
            await begin()

    # Drawing

    @property
    def _sheet(self) -> Sheet:
        puzzle = self.puzzle
        board, row, rows = self._empty, None, 0
        if puzzle and puzzle.over and puzzle.line:
            board, rows = puzzle.line[self._step].after, len(puzzle.line[-1].after.clues)
        elif puzzle:
            board, row = puzzle.board, None if puzzle.over else self._draft.row
            rows = len(board.clues) + (min(puzzle.tries or 1, 3) if not puzzle.is_naming else 1)
        marks = with_notes([board], puzzle.notes if puzzle else Notes())
        look, lit = look_for(self.game, board.rules), puzzle.said.rows if puzzle else frozenset()
        return Sheet((board,), look, max(rows, _FEWEST_ROWS), row, marks, counts=False, lit=lit)

    def _show(self) -> None:
        puzzle, sheet = self.puzzle, self._sheet
        self._marking = self._marking and bool(self._open)
        self._board.show(sheet)
        self._keyboard.show(sheet._replace(draft=TypedRow()))
        self.set_class(self._graphing or not self._open, "-reading")
        self._panel.border_title = (
            "Your rating" if self._graphing else puzzle.title if puzzle else ""
        )
        self._panel.redraw()
        if self._marking:
            self._message.show(sheet.look.noting, "accent")
        else:
            self._message.show(puzzles.instruction(puzzle))
        self._show_title()
        self.refresh_bindings()
        self.show_notice()

    def _show_title(self) -> None:
        trainer, puzzle = self.trainer, self.puzzle
        scores, left = trainer.scores, trainer.time_left
        if left is not None:
            misses = "×" * scores.count(0) + "·" * (MISSES - scores.count(0))
            status = f"{sum(map(bool, scores))} solved  {misses}  {clock(left)}"
        else:
            change = f" ({puzzle.change:+})" if puzzle and puzzle.change else ""
            number = min(len(scores) + (not puzzle or puzzle.score is None), trainer.length)
            status = f"{number} of {trainer.length} · rating {trainer.rating:.0f}{change}"
        detail = f"{game_name(trainer.setup)}, {kind_name(trainer.kind, trainer.habit)}"
        self._title.show("Training", detail, status)

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        if self._graphing:
            return puzzles.progress(self.trainer, self._news, (width, height))
        if not self.puzzle:
            return paragraph(self._news or "Thinking…", width, "strong" if self._news else "muted")
        return puzzles.panel(self.puzzle, self._step, self._sheet.look, self.inks, (width, height))
