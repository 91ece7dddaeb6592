"""The training page, which sets puzzles, judges each answer and shows the solution."""

from datetime import timedelta
from functools import partial
from typing import Literal

from textual.app import ComposeResult

from app.session.coach.puzzle import Puzzle
from app.session.coach.training import Trainer
from app.session.coach.training_record import TrainingKind
from app.text.rounds import game_name
from app.text.training import kind_name
from app.tui.draft import Draft, TypedRow
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import cycled, key
from app.tui.screens.training_kinds import KindList
from app.tui.screens.turning import TURNING_KEYS, Turning, TurningPage
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, paragraph
from app.tui.widgets.play_area.areas import PlayArea
from app.tui.widgets.review import puzzle_boards, puzzles, sitting
from core import Board, Game, GameError, Notes
from core.board import with_notes
from core.coach.drills import Boards, Task, rows_played

_FEWEST_ROWS = 4  # on the board, however few clues a puzzle has


class TrainingScreen(TurningPage):
    """A page that takes the player through a sitting of training puzzles, one at a time."""

    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("space,semicolon,enter,escape", "stop_marking", "Done"),
        key("enter", "next", "Next"),
        key("r,R", "revisit", "Revisit misses", key_display="r"),
        key("enter", "answer"),
        key("backspace,delete", "erase"),
        key("up", "step_through_answer(-1)"),
        key("down", "step_through_answer(1)", "Line", key_display="↑↓"),
        key("up", "select_miss(-1)"),
        key("down", "select_miss(1)"),
        key("full_stop", "hint", "Hint"),
        key("space,semicolon", "mark", "Mark"),
        key("exclamation_mark", "give_up", "Give up"),
        *TURNING_KEYS,
        key("tab,shift+tab", "list_kinds", "Kind", key_display="tab"),
        key("left", "move(-1)"),
        key("right", "move(1)"),
        key("home", "go_to_edge('home')"),
        key("end", "go_to_edge('end')"),
        key("left", "change_game(-1)"),
        key("right", "change_game(1)", "Game", key_display="←→"),
        key("asterisk", "toggle_hard_mode", "Mode"),
        key("number_sign", "toggle_graph", "Rating"),
        key("question_mark", "app.help('training')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, trainer: Trainer) -> None:
        """Make the page on which the player answers the trainer's puzzles, one at a time."""
        super().__init__("-table")  # the CSS class of pages with a board and a side panel
        self.trainer = trainer
        self.game = trainer.game
        self.puzzle: Puzzle | None = None
        self._why_no_puzzle = ""
        self._shows_summary = False
        self._selected_miss = 0
        """The index of the miss whose position is shown beside the summary."""
        self._answer_step = 0
        """The index of the guess being shown, in the puzzle's solution."""
        self._is_marking = False
        """Whether letter keys mark letters as in or out of the secret, instead of typing them."""
        self._shows_graph = False
        """Whether the side panel has the graph of the player's rating."""
        self._turning = Turning()
        self._empty_board = Board(self.player.library.rules(trainer.setup))
        self._draft = Draft(self._empty_board.rules, self._redraw)

        self._title = TitleBar()
        self._board = BoardView(self._board_contents(), id="board")
        self._panel = Sketch(self._draw_panel, classes="panel side")
        self._keyboard = Keyboard(self._board_contents())
        self._message = MessageLine()

    def content(self) -> ComposeResult:
        yield self._title
        yield PlayArea(self._board, self._panel, self._keyboard, id="table")
        yield self._message

    def on_mount(self) -> None:
        self._deal_puzzle()
        if self.trainer.is_rush:
            self.set_interval(1, self._tick_clock)

    # How things stand

    @property
    def _open_puzzle(self) -> Puzzle | None:
        """The puzzle on show, if it is still to be answered."""
        if self.puzzle and not self.puzzle.over:
            return self.puzzle
        return None

    @property
    def _answered_puzzle(self) -> Puzzle | None:
        """The puzzle on show, if it has been answered or given up."""
        if self.puzzle and self.puzzle.over:
            return self.puzzle
        return None

    @property
    def _shows_misses(self) -> bool:
        """Whether the page has the summary of a sitting in which puzzles were missed."""
        return self._shows_summary and self.trainer.can_revisit

    @property
    def _has_typed(self) -> bool:
        """Whether the player has begun to type an answer."""
        return self._open_puzzle is not None and bool(self._draft.guess)

    @property
    def _can_mark(self) -> bool:
        """Whether the player may mark keys by hand as in or out of the secret.

        That needs an unanswered puzzle, in a game whose feedback is only a count, such as Jotto.
        """
        return self._open_puzzle is not None and self.trainer.has_notes

    @property
    def _has_progress_to_lose(self) -> bool:
        """Whether the player is partway through an answer, or through the sitting."""
        if self._has_typed:
            return True
        # Some puzzles ask the player to name several words, which are entered one at a time.
        if self._open_puzzle and self._open_puzzle.named:
            return True
        has_begun_sitting = len(self.trainer.scores) > 0
        return has_begun_sitting and not self.trainer.over

    # From puzzle to puzzle

    def action_next(self) -> None:
        """Go on to the next puzzle or, after the last one, to the sitting's summary."""
        # If the summary is on show there is no puzzle, and dealing one begins another sitting.
        is_showing_last_puzzle = self.puzzle is not None and self.trainer.over
        if is_showing_last_puzzle:
            self._show_summary()
        else:
            self._deal_puzzle()

    def action_revisit(self) -> None:
        self.trainer.revisit()
        self._deal_puzzle()

    def action_select_miss(self, steps: int) -> None:
        self._selected_miss = (self._selected_miss + steps) % len(self.trainer.misses)
        self._redraw()

    def _deal_puzzle(self) -> None:
        """Clear the page, and have the next puzzle made in the background."""
        self.puzzle = None
        self._why_no_puzzle = ""
        self._shows_summary = False
        self._shows_graph = False
        self._turning.turn_to_all()
        self.start_work("puzzle", self.trainer.deal, self._show_puzzle)
        self._redraw()

    def _show_puzzle(self, puzzle: Puzzle) -> None:
        """Show a new puzzle, with an empty row."""
        self.puzzle = puzzle
        self._answer_step = 0
        self._draft = Draft(puzzle.rules, self._redraw)
        self._redraw()

    def _show_summary(self) -> None:
        """Show how the sitting went, with its misses."""
        self.puzzle = None
        self._shows_summary = True
        self._selected_miss = 0
        self._shows_graph = False
        self._turning.turn_to_all()
        self._redraw()

    def _tick_clock(self) -> None:
        """Update a rush's clock, and end the rush if its time is up."""
        time_is_up = self.trainer.time_left == timedelta(0)
        is_showing_puzzle = self.puzzle is not None  # the summary clears it, so is shown only once
        if time_is_up and is_showing_puzzle:
            self._show_summary()
        self._show_title()

    def refuse(self, error: GameError) -> None:
        """Show why an answer was rejected, or why no puzzle could be dealt."""
        if self.puzzle:
            self._message.show(str(error), "alert")
        else:
            self._why_no_puzzle = f"{error}. Tab has other kinds."
            self._redraw()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is available now. Textual disables and hides its key if it isn't."""
        answered = self._answered_puzzle
        match action:
            case "answer" | "hint" | "give_up" | "erase":
                return self._open_puzzle is not None
            case "move" | "go_to_edge":
                return self._has_typed
            case "change_game":
                return not self._has_typed
            case "next":
                return answered is not None or self._shows_summary or bool(self._why_no_puzzle)
            case "revisit" | "select_miss":
                return self._shows_misses
            case "step_through_answer":
                return answered is not None and len(answered.solution_steps) > 1
            case "mark":
                return self._can_mark
            case "stop_marking":
                return self._is_marking
            case "toggle_hard_mode":
                return self.trainer.has_hard_mode
            case "turn_board":
                return self._turning.is_possible
            case "turn_to_all":
                return self._turning.board is not None
        return True

    @property
    def typing(self) -> Draft | None:
        return self._draft if self._open_puzzle else None

    def take_character(self, character: str) -> bool:
        """Type a character or, in marking mode, mark its key. Return whether it was used.

        A board's number turns to that board.
        """
        if self._is_marking and character.isalnum():
            self._mark(character)
            return True
        if self._turning.take(character):
            self._redraw()
            return True
        return super().take_character(character)

    def action_erase(self) -> None:
        self._draft.erase()

    def action_move(self, places: int) -> None:
        self._draft.move(places)

    def action_go_to_edge(self, edge: Literal["home", "end"]) -> None:
        """Put the cursor on the row's first place or its last."""
        last_place = self._draft.rules.length - 1
        self._draft.go_to(0 if edge == "home" else last_place)

    def action_answer(self) -> None:
        """Submit the typed guess as the answer. In a rush, a right one deals the next puzzle."""
        puzzle = self._open_puzzle
        if puzzle is None:  # none has been dealt, or it is already answered
            return
        puzzle.answer(self._draft.guess)
        if puzzle.solved and puzzle.drill.task is Task.FINISH:  # keep all their rows on the board
            self._answer_step = len(puzzle.solution_steps) - 1
        self._draft.clear()
        if puzzle.solved and self.trainer.is_rush:
            self.action_next()

    def action_hint(self) -> None:
        if self._open_puzzle:
            self._open_puzzle.hint()
            self._redraw()

    def action_give_up(self) -> None:
        if self._open_puzzle:
            self._open_puzzle.give_up()
            self._draft.clear()

    def action_step_through_answer(self, steps: int) -> None:
        """Show a later or an earlier guess of the answered puzzle's solution."""
        if self.puzzle:
            last_step = len(self.puzzle.solution_steps) - 1
            self._answer_step = max(0, min(self._answer_step + steps, last_step))
            self._redraw()

    def action_toggle_graph(self) -> None:
        """Show or hide the graph of the player's rating."""
        self._shows_graph = not self._shows_graph
        self._redraw()

    # Turning to one of several boards

    def _show_turning(self) -> None:
        self._redraw()

    # Marking letters on the keyboard

    def action_mark(self) -> None:
        """Turn marking mode on or off. In it, a letter key marks its letter instead of typing."""
        self._is_marking = not self._is_marking
        self._redraw()

    # Bindings are enabled by action name, and leaving the mode has its own keys and label.
    action_stop_marking = action_mark

    def on_keyboard_right_clicked(self, event: Keyboard.RightClicked) -> None:
        if self._can_mark:
            self._mark(event.symbol)

    def _mark(self, symbol: str) -> None:
        """Advance the player's mark on a symbol by one step of the cycle out, in, unmarked."""
        if self._open_puzzle:
            self._open_puzzle.mark(symbol)
            self._redraw()

    # Other sittings

    async def action_list_kinds(self) -> None:
        await self.app.push_screen(KindList(self.trainer, self._change_kind))

    async def _change_kind(self, kind: TrainingKind) -> None:
        """Start a sitting of this kind, unless one is on the screen already."""
        if kind is self.trainer.kind and self.puzzle and not self.trainer.is_revisit:
            return
        await self._switch_trainer(self.trainer.of_kind(kind))

    async def action_change_game(self, steps: int) -> None:
        """Start a sitting of this kind in the next game, or the previous one if `steps` is -1."""
        game = cycled(list(Game), self.game, steps)
        await self._switch_trainer(self.trainer.in_game(game))

    async def action_toggle_hard_mode(self) -> None:
        await self._switch_trainer(self.trainer.in_other_mode())

    async def _switch_trainer(self, trainer: Trainer) -> None:
        """Start another trainer's puzzles, asking first if progress would be lost."""
        begin = partial(self.navigator.train, trainer)
        if self._has_progress_to_lose:
            consequence = "This one will end here. Your rating is kept."
            await self.app.push_screen(Confirm("Begin another sitting", consequence, begin))
        else:
            await begin()

    # Drawing

    def _redraw(self) -> None:
        """Bring the whole page up to date with the puzzle."""
        is_open = self._open_puzzle is not None
        if not is_open:  # keys can be marked as in or out only while there is a puzzle to answer
            self._is_marking = False
        if self.puzzle:
            self._turning.follow(puzzle_boards.boards_before_guess(self.puzzle, self._answer_step))
        else:
            self._turning.follow(self._shown_boards())
        contents = self._board_contents()
        self.set_class(contents.has_several_boards, "-several")
        self.set_class(puzzle_boards.go_across_the_top(self._shown_boards()), "-across")
        self._board.show(contents)
        contents_without_typing = contents._replace(draft=TypedRow())
        self._keyboard.show(contents_without_typing)
        # While there is nothing to type, this CSS class gives the keyboard's room to the panel.
        self.set_class(self._shows_graph or not is_open, "-reading")
        self._panel.border_title = self._panel_title()
        self._panel.redraw()
        if self._is_marking:
            self._message.show(contents.look.marking_prompt, "accent")
        elif self._shows_misses:
            self._message.show("R sets your misses again, and Enter begins a new sitting")
        else:
            self._message.show(puzzles.instruction(self.puzzle))
        self._show_title()
        self.refresh_bindings()
        self.show_notice()

    def _board_contents(self) -> Sheet:
        """Return what the board and the keyboard are to show."""
        puzzle = self.puzzle
        boards = self._shown_boards()
        notes = puzzle.notes if puzzle else Notes()
        row_count = puzzle_boards.rows_needed(puzzle) if puzzle else rows_played(boards)
        return Sheet(
            boards=boards,
            look=look_for(self.game, boards[0].rules),
            max_rows=max(row_count, _FEWEST_ROWS),
            draft=self._draft.row if self._open_puzzle else None,
            marks=with_notes(boards, notes),
            shows_counts=False,
            highlighted_rows=puzzle.response.rows if puzzle else frozenset(),
            turned_to=self._turning.board,
        )

    def _shown_boards(self) -> Boards:
        """Return the boards of the puzzle, or of the summary's selected miss, or an empty one."""
        if self.puzzle:
            return puzzle_boards.shown_boards(self.puzzle, self._answer_step)
        if self._shows_misses:
            return self.trainer.misses[self._selected_miss].drill.boards
        return (self._empty_board,)

    def _show_title(self) -> None:
        """Show the game, the kind of training and the sitting's progress in the title bar."""
        trainer = self.trainer
        subject = "misses again" if trainer.is_revisit else kind_name(trainer.kind, trainer.habit)
        detail = f"{game_name(trainer.setup)}, {subject}"
        self._title.show("Training", detail, sitting.status(trainer, self.puzzle))

    def _panel_title(self) -> str:
        if self._shows_graph:
            return "Your rating"
        if self._shows_summary:
            return "This sitting"
        return self.puzzle.title if self.puzzle else ""

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        """Draw the side panel: the rating's graph, the puzzle's text, a summary or a message."""
        size = (width, height)
        if self._shows_graph:
            return sitting.rating_graph(self.trainer, size)
        if self._shows_summary:
            return sitting.summary_panel(self.trainer, self._selected_miss, size)
        if self.puzzle:
            look = self._board_contents().look
            return puzzles.panel(
                self.puzzle,
                look,
                self.inks,
                size,
                step=self._answer_step,
                turned_to=self._turning.board,
            )
        if self._why_no_puzzle:
            return paragraph(self._why_no_puzzle, width, "strong")
        return paragraph("Thinking…", width, "muted")
