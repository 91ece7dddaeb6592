"""The middle of the play screen: the boards, the keyboard and a side panel."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Container

from app.session.play.any_seat import AnySeat
from app.session.play.view import View
from app.session.settings import CountDisplay
from app.tui.draft import TypedRow
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.look import USUAL_KEYS_PER_ROW
from app.tui.widgets.board.rows import TileAt
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.play_area.candidates import CandidateCount
from app.tui.widgets.play_area.side import SidePanel
from app.tui.widgets.play_area.status import Status
from core import Notes, Round
from core.board import with_notes

# The largest board that stands beside the keyboard, with room between its rows, at 80x24.
_MOST_ROWS_BESIDE = 11
_LONGEST_WORD_BESIDE = 6
_BOARDS_THAT_LEAVE_ROOM = 2  # their few rows leave two lines for each row of keys, at 80x24


class PlayArea(Container):
    """A grid for a board, a side panel and a keyboard, which several screens use."""

    DEFAULT_CSS = stylesheet("play-area")
    SCOPED_CSS = False


class SoloArea(PlayArea):
    """The play area for one player's round. Duels, matches and races have subclasses of it.

    The board has the keyboard beside it or, if it needs the width, goes across the top.
    """

    DEFAULT_CSS = stylesheet("play")
    SCOPED_CSS = False
    STATUS: type[Status] = CandidateCount
    """The class of the panel that is shown beside the board when no hint, aid or list is open."""

    def __init__(
        self, seat: AnySeat, use: Callable[[str], None], pick: Callable[[TileAt], None]
    ) -> None:
        """Make the play area for the round at a seat.

        `use` is called with a guess that the player picks from a hint, and `pick` with the position
        of a tile that is clicked.
        """
        super().__init__(id="table")
        view = seat.view
        self.view = view
        """The round as it was last shown."""
        self.paused_until_enter = False
        """Whether the turn that was just played stays on screen until the player presses Enter."""
        self.turned_to: int | None = None
        """The index of the one board of several whose letters the keyboard shows."""
        self._look = look_for(view.setup.game, view.rules)
        self._boards_fill_width = needs_full_width(view)
        self.add_class(*self._layout_classes())

        sheet = self._make_sheet(view.round, TypedRow(), view.record.notes)
        self.boards = [BoardView(sheet, pick, id="board")]
        if view.setup.is_duel:  # add a board for the rival, which gets its own data when shown
            self.boards.append(BoardView(sheet, pick))
        self.side = SidePanel(self.STATUS, self._look, use)
        self.keyboard = Keyboard(sheet)

    def _layout_classes(self) -> list[str]:
        """Return the CSS classes that select the layout for this round's boards and keyboard."""
        if not self._boards_fill_width:
            # The keyboard is beside the board, so extra keys need a wider column.
            longest_key_row = max(map(len, self._look.key_rows(self.view.rules)))
            return ["-many-keys"] if longest_key_row > USUAL_KEYS_PER_ROW else []
        classes = ["-across"]  # the boards go across the top, above the keyboard
        if self.view.has_aids:
            classes.append("-has-aids")
        if self.view.setup.boards > 1:
            classes.append("-several-boards")
        if self.view.setup.boards == _BOARDS_THAT_LEAVE_ROOM:
            classes.append("-tall-keys")
        return classes

    def compose(self) -> ComposeResult:
        yield from self.boards
        if self._boards_fill_width:
            yield self.keyboard
            yield self.side
        else:
            yield self.side
            yield self.keyboard

    def open(self, seat: AnySeat) -> None:
        """Start displaying a new round. Of two players at one keyboard, show the one to move."""
        self.seat = seat.seat_to_move
        self.view = self.seat.view
        self.paused_until_enter = False  # no earlier turn is being kept on screen
        self.side.open(self.seat)

    # What the play screen asks

    @property
    def board_in_use(self) -> BoardView:
        """The board that typing goes to."""
        return self.boards[0]

    @property
    def progress(self) -> str:
        """The title bar's status while the round goes on, such as "guess 2 of 6"."""
        record = self.view.record
        guess_number = len(record.guesses) + 1
        if record.setup.tries:
            return f"guess {guess_number} of {record.setup.tries}"
        return f"guess {guess_number}"

    @property
    def result(self) -> str:
        """The title bar's status once the round is over."""
        return self.view.record.result

    @property
    def request(self) -> str:
        """A message that says what the round is waiting for, or "" if it is just a guess.

        A solo round only ever waits for a guess. The areas for more players override this.
        """
        return ""

    @property
    def blocks_typing(self) -> bool:
        """Whether typing is disabled until the player presses Enter or the other side moves.

        It never is in a solo round. The areas for more players override this.
        """
        return False

    @property
    def give_up_warning(self) -> str:
        """The warning to show before the player gives up, which says what that would cost."""
        return "This round will count as a loss"

    @property
    def page_classes(self) -> dict[str, bool]:
        """The screen's CSS classes that describe the side panel, each with whether it applies."""
        return {
            "-over": self.view.over,  # the panel has the round's result
            "-asked": self.side.shows_requested_panel,  # such as a hint that the player asked for
            "-empty": self.side.shows_nothing,
        }

    # Showing the round

    def show(self, row: TypedRow) -> None:
        """Update the boards, keyboard and side panel. `row` is the row being typed."""
        # With two players at one keyboard, switch to the one whose turn it is. That is put off
        # while the last turn stays on screen for its player to read.
        if not self.paused_until_enter:
            self.seat = self.seat.seat_to_move
        self.view = self.seat.view
        takes_typing = not self.view.over and not self.blocks_typing
        self._show_boards(row if takes_typing else None)
        self._show_keyboard()
        self.side.show(self.seat, with_status=self._has_status)

    def _show_boards(self, row: TypedRow | None) -> None:
        self.boards[0].show(self._make_sheet(self.view.round, row, self.view.record.notes))

    def _show_keyboard(self) -> None:
        self.keyboard.show(self._make_sheet(self.view.round, None, self.view.record.notes))

    @property
    def _has_status(self) -> bool:
        """Whether the status panel is needed, for an opponent or for the candidate count."""
        has_opponent = self.view.rival is not None
        return has_opponent or self._counts_in_panel

    @property
    def _counts_in_panel(self) -> bool:
        """Whether the count of candidates goes in the side panel, rather than by the rows."""
        setup = self.view.setup
        # The panel holds only one board's count, and in a duel it is needed for the opponent.
        panel_can_show_it = setup.boards == 1 and not setup.opponent
        return self.view.counting is CountDisplay.PANEL and panel_can_show_it

    def _make_sheet(self, round: Round, row: TypedRow | None, notes: Notes) -> Sheet:
        """Return a `Sheet`, the data that the board and keyboard widgets display, for a round.

        `row` is the row being typed, or None. `notes` has the letters that the player has marked as
        in or out of the secret.
        """
        row_limit = round.tries
        if round.over and self._boards_fill_width:
            # Drop the unused rows, to make room for the result under the boards.
            row_limit = max(len(round.guesses), 1)
        return Sheet(
            boards=round.boards,
            look=self._look,
            max_rows=row_limit,
            draft=row,
            marks=with_notes(round.boards, notes),
            shows_counts=self.view.counting is not CountDisplay.OFF and not self._counts_in_panel,
            secrets=round.secrets if round.over else (),
            turned_to=self.turned_to,
        )


class WideArea(SoloArea):
    """The play area for a round whose boards go across the top.

    It is a class of its own so that the standard games start without parsing its styles.
    """

    DEFAULT_CSS = stylesheet("across")
    SCOPED_CSS = False


def needs_full_width(view: View) -> bool:
    """Whether a round's boards need the screen's whole width, with the keyboard under them."""
    setup = view.setup
    if setup.is_duel or setup.boards > 1:
        return True
    has_many_rows = setup.tries is not None and setup.tries > _MOST_ROWS_BESIDE
    return has_many_rows or view.rules.length > _LONGEST_WORD_BESIDE
