"""The training page, which sets puzzles, judges each answer and shows the solution."""

from datetime import timedelta
from functools import partial
from typing import Literal

from textual.app import ComposeResult

from app.session.coach.puzzle import Puzzle
from app.session.coach.training import KINDS, MISSES, Trainer, TrainingKind
from app.text.figures import minutes_and_seconds
from app.text.puzzles import kind_name
from app.text.rounds import game_name
from app.tui.draft import Draft, TypedRow
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import cycled, key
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
from app.tui.widgets.review import puzzles
from core import Board, Game, GameError, Mode, Notes
from core.board import with_notes
from core.coach.drills import Boards, rows_played

_FEWEST_ROWS = 4  # on the board, however few clues a puzzle has
_MOST_EMPTY_ROWS = 3  # on the board, however many tries a puzzle has left
_MOST_BOARDS_BESIDE_PANEL = 2  # more go across the top


class TrainingScreen(TurningPage):
    """A page that takes the player through a set of training puzzles, one at a time."""

    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("space,semicolon,enter,escape", "stop_marking", "Done"),
        key("enter", "next", "Next"),
        key("enter", "answer"),
        key("backspace,delete", "erase"),
        key("up", "step_through_answer(-1)"),
        key("down", "step_through_answer(1)", "Line", key_display="↑↓"),
        key("full_stop", "hint", "Hint"),
        key("space,semicolon", "mark", "Mark"),
        key("exclamation_mark", "give_up", "Give up"),
        *TURNING_KEYS,
        key("tab", "change_kind(1)", "Kind"),
        key("shift+tab", "change_kind(-1)"),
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
        """Make the page on which the player answers the trainer's set of puzzles, one at a time."""
        super().__init__("-table")  # the CSS class of pages with a board and a side panel
        self.trainer = trainer
        self.game = trainer.game
        self.puzzle: Puzzle | None = None
        self._text_without_puzzle = ""
        """The text shown when there is no puzzle: the set's summary, or why none was dealt."""
        self._answer_step = 0
        """The index of the guess being shown, in the coach's solution to the puzzle."""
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
        if self._is_rush:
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
    def _is_rush(self) -> bool:
        """Whether this set is a rush, in which puzzles are solved against the clock."""
        return self.trainer.time_left is not None

    @property
    def _is_hard_mode(self) -> bool:
        return self.trainer.setup.mode is not Mode.NORMAL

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
        """Whether starting another set would lose a partial answer or a partly played set."""
        if self._has_typed:
            return True
        # Some puzzles ask the player to name several words, which are entered one at a time.
        if self._open_puzzle and self._open_puzzle.named:
            return True
        has_begun_set = len(self.trainer.scores) > 0  # there is a score for each puzzle attempted
        return has_begun_set and not self.trainer.over

    # From puzzle to puzzle

    def action_next(self) -> None:
        """Go on to the next puzzle or, after the last one of a set, to the set's summary."""
        # If the summary is on show there is no puzzle, and dealing one begins another set.
        is_showing_last_puzzle = self.puzzle is not None and self.trainer.over
        if is_showing_last_puzzle:
            self._show_summary()
        else:
            self._deal_puzzle()

    def _deal_puzzle(self) -> None:
        """Clear the page, and have the next puzzle made in the background."""
        self.puzzle = None
        self._text_without_puzzle = ""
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
        """Show how the set went, with the graph of the player's rating unless it was a rush."""
        self.puzzle = None
        self._text_without_puzzle = self.trainer.summary
        self._shows_graph = not self._is_rush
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
            self._text_without_puzzle = f"{error}. Tab has other kinds."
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
                shows_summary_or_error = bool(self._text_without_puzzle)
                return answered is not None or shows_summary_or_error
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
        self._draft.clear()
        if puzzle.solved and self._is_rush:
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
        """Show a later or an earlier guess of the coach's solution to the answered puzzle."""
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

    # Other sets of puzzles

    async def action_change_kind(self, steps: int) -> None:
        """Start a set of the next kind of puzzle, or of the previous kind if `steps` is -1.

        Training a single habit isn't in the list of kinds, so from there it goes to the first kind.
        """
        is_listed_kind = self.trainer.kind in KINDS
        kind = cycled(KINDS, self.trainer.kind, steps) if is_listed_kind else KINDS[0]
        language = self.trainer.setup.language
        # If this set offered no choice of mode, the next is in the player's usual one.
        hard = self._is_hard_mode if self.trainer.has_hard_mode else None
        trainer = Trainer(self.player, self.game, kind, language=language, hard=hard)
        await self._switch_trainer(trainer)

    async def action_change_game(self, steps: int) -> None:
        """Start a set of the same kind in the next game, or the previous one if `steps` is -1."""
        game = cycled(list(Game), self.game, steps)
        await self._switch_trainer(Trainer(self.player, game, self._kind_for_new_set))

    async def action_toggle_hard_mode(self) -> None:
        """Start a set like this one, with hard mode turned on or off."""
        trainer = Trainer(
            self.player,
            self.game,
            kind=self._kind_for_new_set,
            language=self.trainer.setup.language,
            hard=not self._is_hard_mode,
            habit=self.trainer.habit,
        )
        await self._switch_trainer(trainer)

    @property
    def _kind_for_new_set(self) -> TrainingKind:
        """The kind to pass to a new `Trainer`: the current one, or mixed if training a habit.

        `Trainer` doesn't accept `TrainingKind.HABIT` as an argument.
        """
        return TrainingKind.MIXED if self.trainer.habit else self.trainer.kind

    async def _switch_trainer(self, trainer: Trainer) -> None:
        """Start another trainer's set of puzzles, asking first if progress would be lost."""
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
        self._turning.follow(self._boards_before_guess())
        contents = self._board_contents()
        self.set_class(contents.has_several_boards, "-several")
        self.set_class(len(contents.boards) > _MOST_BOARDS_BESIDE_PANEL, "-across")
        self._board.show(contents)
        contents_without_typing = contents._replace(draft=TypedRow())
        self._keyboard.show(contents_without_typing)
        # While there is nothing to type, this CSS class gives the keyboard's room to the panel.
        self.set_class(self._shows_graph or not is_open, "-reading")
        self._panel.border_title = self._panel_title()
        self._panel.redraw()
        if self._is_marking:
            self._message.show(contents.look.marking_prompt, "accent")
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
        return Sheet(
            boards=boards,
            look=look_for(self.game, boards[0].rules),
            max_rows=max(self._rows_needed(), _FEWEST_ROWS),
            draft=self._draft.row if self._open_puzzle else None,
            marks=with_notes(boards, notes),
            shows_counts=False,
            highlighted_rows=puzzle.response.rows if puzzle else frozenset(),
            turned_to=self._turning.board,
        )

    def _boards_before_guess(self) -> Boards:
        """Return the boards before the player's guess, or the selected guess of the solution."""
        puzzle = self._answered_puzzle
        if puzzle and puzzle.solution_steps:
            return puzzle.solution_steps[self._answer_step].before
        return self._shown_boards()

    def _shown_boards(self) -> Boards:
        """Return the boards to draw, or an empty one if there is no puzzle.

        Once the puzzle is answered, they are the boards after the selected guess of the solution.
        """
        puzzle = self.puzzle
        if not puzzle:
            return (self._empty_board,)
        if puzzle.over and puzzle.solution_steps:
            return puzzle.solution_steps[self._answer_step].after
        return puzzle.boards

    def _rows_needed(self) -> int:
        """Return how many rows the board needs for the current puzzle, or 0 if there is none.

        An answered puzzle needs room for its whole solution. An open one needs its clues and a few
        empty rows for the tries left, or a single empty row if it asks the player to name words, or
        if its boards go across the top, where rows are scarce.
        """
        puzzle = self.puzzle
        if not puzzle:
            return 0
        if puzzle.over and puzzle.solution_steps:
            return rows_played(puzzle.solution_steps[-1].after)
        empty_rows = 1
        goes_across = len(puzzle.boards) > _MOST_BOARDS_BESIDE_PANEL
        shows_tries = not puzzle.asks_for_candidates and not goes_across
        if shows_tries and puzzle.tries:  # `tries` is None if there is no limit
            empty_rows = min(puzzle.tries, _MOST_EMPTY_ROWS)
        return rows_played(puzzle.boards) + empty_rows

    def _show_title(self) -> None:
        """Show the game, the kind of training and the set's progress in the title bar."""
        trainer = self.trainer
        detail = f"{game_name(trainer.setup)}, {kind_name(trainer.kind, trainer.habit)}"
        time_left = trainer.time_left
        status = self._progress_status() if time_left is None else self._rush_status(time_left)
        self._title.show("Training", detail, status)

    def _rush_status(self, time_left: timedelta) -> str:
        """Return a rush's status: the number solved, the misses, and the time left.

        There is a cross for each puzzle missed, and a dot for each miss left until the rush ends.
        """
        miss_count = self.trainer.scores.count(0)  # a missed puzzle scores 0
        solved_count = len(self.trainer.scores) - miss_count
        crosses = ("×" * miss_count).ljust(MISSES, "·")
        return f"{solved_count} solved  {crosses}  {minutes_and_seconds(time_left)}"

    def _progress_status(self) -> str:
        """Return the puzzle's number in the set, and the rating with its latest change."""
        trainer = self.trainer
        puzzle = self.puzzle
        number = len(trainer.scores)
        if puzzle is None or puzzle.score is None:  # it isn't among the scores yet
            number += 1
        number = min(number, trainer.length)  # no puzzle follows the last of the set
        status = f"{number} of {trainer.length} · rating {trainer.rating:.0f}"
        if puzzle and puzzle.rating_change:
            status += f" ({puzzle.rating_change:+})"
        return status

    def _panel_title(self) -> str:
        if self._shows_graph:
            return "Your rating"
        return self.puzzle.title if self.puzzle else ""

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        """Draw the side panel, which has the rating's graph, the puzzle's text or a message."""
        size = (width, height)
        if self._shows_graph:
            return puzzles.progress_panel(self.trainer, self._text_without_puzzle, size)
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
        if self._text_without_puzzle:
            return paragraph(self._text_without_puzzle, width, "strong")
        return paragraph("Thinking…", width, "muted")
