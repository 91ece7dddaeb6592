"""The middle of the play screen: the boards, the keyboard and a side panel."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Container

from app.session.play.seat import Seat
from app.session.play.view import View
from app.tui.draft import TypedRow
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView, TileAt
from app.tui.widgets.play_area.candidates import CandidateCount
from app.tui.widgets.play_area.side import SidePanel
from app.tui.widgets.play_area.status import Status
from core import Notes, Round
from core.board import with_notes

_LONGEST_BESIDE = 11  # rows, with room between them, in a terminal of 24


class PlayArea(Container):
    DEFAULT_CSS = stylesheet("play-area")
    SCOPED_CSS = False


class SoloArea(PlayArea):
    """The board has the keyboard beside it or, if it needs the width, goes `-across` the top."""

    DEFAULT_CSS = stylesheet("play")
    SCOPED_CSS = False
    STATUS: type[Status] = CandidateCount

    def __init__(
        self, seat: Seat, use: Callable[[str], None], pick: Callable[[TileAt], None]
    ) -> None:
        """`use` puts a hinted guess in the row, and `pick` takes a click on a tile."""
        super().__init__(id="table")
        self.view = view = seat.view
        self.lingering = False
        """Whether the side that has just played still has the screen."""
        setup, self._look = view.setup, look_for(view.setup.game, view.rules)
        self._across = goes_across(view)
        if self._across:
            self.add_class("-across", f"-{setup.game}", f"-boards-{setup.boards}")
        elif max(map(len, self._look.key_rows(view.rules))) > 10:
            self.add_class("-many-keys")
        sheet = self._sheet(view.round, TypedRow(), view.record.notes)
        self.boards = [BoardView(sheet, pick, id="board")]
        if setup.is_duel:
            self.boards.append(BoardView(sheet, pick))
        self.side, self.keyboard = SidePanel(self.STATUS, self._look, use), Keyboard(sheet)

    def compose(self) -> ComposeResult:
        yield from self.boards
        yield from (self.keyboard, self.side) if self._across else (self.side, self.keyboard)

    def open(self, seat: Seat) -> None:
        self.seat, self.view, self.lingering = seat.due, seat.due.view, False
        self.side.open(self.seat)

    @property
    def board_in_use(self) -> BoardView:
        """The one that typing goes to."""
        return self.boards[0]

    @property
    def progress(self) -> str:
        record = self.view.record
        limit = f" of {record.setup.tries}" if record.setup.tries else ""
        return f"guess {len(record.guesses) + 1}{limit}"

    @property
    def result(self) -> str:
        return self.view.record.result

    @property
    def request(self) -> str:
        """What the round is waiting for, other than a guess."""
        return ""

    @property
    def waiting(self) -> bool:
        """Whether Enter is to move things on, before anything more is typed."""
        return False

    @property
    def forfeit(self) -> str:
        """What giving up would mean."""
        return "This round will count as a loss"

    @property
    def page_classes(self) -> dict[str, bool]:
        return {"-over": self.view.over, "-asked": self.side.asked, "-empty": self.side.empty}

    def show(self, row: TypedRow) -> None:
        self.seat = self.seat if self.lingering else self.seat.due
        self.view = view = self.seat.view
        self._show_boards(None if view.over or self.waiting else row)
        self._show_keys()
        self.side.show(self.seat, status=self._has_status)

    @property
    def _has_status(self) -> bool:
        return self.view.rival is not None or self._counts_in_panel

    @property
    def _counts_in_panel(self) -> bool:
        setup = self.view.setup
        return self.view.counting == "panel" and setup.boards == 1 and not setup.opponent

    def _sheet(self, round: Round, row: TypedRow | None, notes: Notes) -> Sheet:
        counts = self.view.counting != "off" and not self._counts_in_panel
        marks = with_notes(round.boards, notes)
        # At the end, the result takes the room of the rows that were never needed.
        rows = max(len(round.guesses), 1) if self._across and round.over else round.tries
        secrets = round.secrets if round.over else ()
        return Sheet(round.boards, self._look, rows, row, marks, counts, secrets=secrets)

    def _show_keys(self) -> None:
        self.keyboard.show(self._sheet(self.view.round, None, self.view.record.notes))

    def _show_boards(self, row: TypedRow | None) -> None:
        self.boards[0].show(self._sheet(self.view.round, row, self.view.record.notes))


class WideArea(SoloArea):
    """A class of its own, so that the standard games start without parsing its styles."""

    DEFAULT_CSS = stylesheet("across")
    SCOPED_CSS = False


def goes_across(view: View) -> bool:
    setup = view.setup
    long = (setup.tries or 0) > _LONGEST_BESIDE or setup.is_duel
    return long or setup.boards > 1 or view.rules.length > 6
