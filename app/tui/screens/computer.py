"""Challenging the computer: each Enter shows its next guess, and its reason."""

from enum import Enum, auto

from textual.app import ComposeResult

from app.session.play.computer import ComputerGuesser, ComputerTurn
from app.session.settings import Settings
from app.text.rounds import game_name, some_candidates
from app.tui.draft import Draft
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, centred_block, paragraph, stacked
from app.tui.widgets.play_area.areas import PlayArea
from app.tui.widgets.play_area.candidates import narrowing_bars
from core import Board, GameError, Setup
from core.phrases import counted

_MOST_CANDIDATES_NAMED = 120
_FEWEST_BARS = 2  # since one bar alone has nothing to be compared with


class _Stage(Enum):
    """How far the challenge has got."""

    TYPING_SECRET = auto()
    WATCHING = auto()
    ENDED = auto()


class ComputerScreen(Page):
    """A page on which the player types a secret, and then steps through the computer's game."""

    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter", "start_again", "Another secret"),
        key("enter,space", "next_guess", "Next guess"),
        key("enter", "start", "Start"),
        key("backspace,delete", "erase"),
        key("left", "move(-1)"),
        key("right", "move(1)"),
        key("tab", "draw_secret", "Draw one"),
        key("semicolon", "next_strategy", "Strategy"),
        key("slash", "set_up", "Set-up"),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, setup: Setup) -> None:
        """Make the page on which the player types a secret, and watches the computer find it."""
        super().__init__(classes="-table")  # the layout of pages with a board and a side panel
        self.game = setup.game
        self._computer = ComputerGuesser(self.player, setup)
        self._look = look_for(self.game, self._computer.rules)
        self.help_look = self._look
        self._draft = Draft(self._computer.rules, self._redraw)
        self._turns: list[ComputerTurn] = []
        """The guesses that the solver has worked out so far, whether or not they are on show."""
        self._turns_asked_for = 0
        """How many guesses the player has asked to see. The solver works ahead of them."""

        self._title = TitleBar()
        self._board = BoardView(self._board_contents(), id="board")
        self._panel = Sketch(self._draw_panel, id="side", classes="panel side")
        self._message = MessageLine()

    def content(self) -> ComposeResult:
        yield self._title
        yield PlayArea(self._board, self._panel, id="table")
        yield self._message

    def on_mount(self) -> None:
        self._redraw()

    @property
    def _shown_turn(self) -> ComputerTurn | None:
        """The latest turn that has been both asked for and worked out, if there is one."""
        shown = self._turns[: self._turns_asked_for]
        return shown[-1] if shown else None

    @property
    def _stage(self) -> _Stage:
        """Whether the player is typing a secret, watching the computer guess, or at the end."""
        if self._turns_asked_for == 0:  # entering the secret asks for the first turn
            return _Stage.TYPING_SECRET
        turn = self._shown_turn
        if turn and turn.round.over:
            return _Stage.ENDED
        return _Stage.WATCHING

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action belongs to the present stage of the challenge."""
        match action:
            case "erase" | "move" | "draw_secret" | "start":
                return self._stage is _Stage.TYPING_SECRET
            case "next_guess":
                return self._stage is _Stage.WATCHING
            case "start_again":
                return self._stage is _Stage.ENDED
        return True

    @property
    def typing(self) -> Draft | None:
        return self._draft if self._stage is _Stage.TYPING_SECRET else None

    def refuse(self, error: GameError) -> None:
        self._message.show(str(error), "alert")

    def action_erase(self) -> None:
        self._draft.erase()

    def action_move(self, places: int) -> None:
        self._draft.move(places)

    def action_draw_secret(self) -> None:
        """Fill the row with a random secret."""
        self._draft.replace(self._computer.draw())

    def action_start(self) -> None:
        """Have the computer solve the typed secret in the background, and show its first guess."""
        self.start_work("solve", self._computer.solve(self._draft.guess), self._add_turn)
        self._turns = []
        self._turns_asked_for = 1
        self._redraw()

    def _add_turn(self, turn: ComputerTurn) -> None:
        """Store a turn that the solver has just worked out, and redraw.

        The redrawn page includes the turn only if the player has already asked to see it.
        """
        self._turns.append(turn)
        self._redraw()

    def action_next_guess(self) -> None:
        """Ask to see one more guess. Asking again before it is ready doesn't skip ahead."""
        turns_shown = min(self._turns_asked_for, len(self._turns))
        self._turns_asked_for = turns_shown + 1
        self._redraw()

    def action_start_again(self) -> None:
        """Clear the board for another secret."""
        self._turns = []
        self._turns_asked_for = 0
        self._draft.clear()

    def action_next_strategy(self) -> None:
        """Switch to the solver's next strategy, and replay any current secret with it."""
        self.player.settings.step(Settings.strategy)  # to the setting's next choice
        if self._stage is not _Stage.TYPING_SECRET:
            self.action_start()
        self._redraw()

    async def action_set_up(self) -> None:
        await self.navigator.set_up_computer(self._computer.setup)

    # Drawing

    def _redraw(self) -> None:
        """Bring the whole page up to date with the turn that is on show."""
        self._show_board()
        strategy = f"strategy: {self.player.settings.strategy}"
        self._title.show("The computer plays", game_name(self._computer.setup), strategy)
        turn = self._shown_turn
        self._panel.border_title = f"Guess {len(turn.round.guesses)}" if turn else "Your secret"
        self._panel.redraw()
        self._show_message()
        self.refresh_bindings()

    def _board_contents(self) -> Sheet:
        """Return what the board is to show: the secret being typed, or the guesses so far."""
        turn = self._shown_turn
        boards = turn.round.boards if turn else (Board(self._computer.rules),)
        typed_row = self._draft.row if self._stage is _Stage.TYPING_SECRET else None
        return Sheet(boards, self._look, max_rows=self._computer.setup.tries, draft=typed_row)

    def _show_board(self) -> None:
        """Redraw the board, and animate the tiles of a newly shown guess."""
        rows_before = self._board.sheet.guess_count
        self._board.show(self._board_contents())
        if self._board.sheet.guess_count > rows_before and self.navigator.animated:
            self._board.reveal()

    def _show_message(self) -> None:
        """Show a prompt for the secret, the game's ending, "Thinking…" or the secret itself."""
        turn = self._shown_turn
        if self._stage is _Stage.TYPING_SECRET:
            noun = self._computer.rules.secret_name
            self._message.show(f"Type a secret {noun} for it to find", "accent")
        elif turn and turn.round.over:
            self._message.show(turn.ending, "good")
        elif len(self._turns) < self._turns_asked_for:
            self._message.show("Thinking…")
        else:
            self._message.show(f"Your secret: {self._look.capital(self._draft.guess)}")

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        """Draw the reason for the latest guess, a chart of candidate counts, and those left."""
        turn = self._shown_turn
        if not turn:
            reassurance = "The computer sees only the feedback, as you would."
            return centred_block(paragraph(reassurance, width, "muted"), width, height)
        [board] = turn.round.boards
        reason = paragraph(turn.reason, width)
        candidates = _draw_candidates(board, width, height)
        blank_lines = 2  # between the three blocks
        rows_for_bars = height - len(reason) - len(candidates) - blank_lines
        bars = self._draw_bars(board, width, rows_for_bars)
        return stacked([reason, bars, candidates], height)

    def _draw_bars(self, board: Board, width: int, height: int) -> list[Line]:
        """Draw a bar chart of the number of candidates at the start and after each guess.

        Each bar takes a line. If they don't all fit, the latest ones are kept.
        """
        if height < _FEWEST_BARS:
            return []
        labels = ["start", *(self._look.capital(guess) for guess in board.guesses)]
        steps = list(zip(labels, board.counts, strict=True))
        count_at_start = board.counts[0]
        return narrowing_bars(steps, count_at_start, width)[-height:]


def _draw_candidates(board: Board, width: int, height: int) -> list[Line]:
    """Draw the count of candidates left, and as many of them as fit in a third of the height."""
    if board.solved:
        return []
    count = counted(len(board.candidates), board.rules.secret_name)
    names = some_candidates(board, _MOST_CANDIDATES_NAMED)
    named = paragraph(names, width, "muted", most_lines=max(height // 3, 1))
    return [[Span(f"{count} left", "accent")], *named]
