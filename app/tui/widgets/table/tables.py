"""The middle of the play screen: the boards, the keyboard and a side panel."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container

from app.session.play.sitting import Play
from app.tui.draft import TypedRow
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView, TileAt
from app.tui.widgets.table.candidates import CandidateCount
from app.tui.widgets.table.side import SidePanel
from core import Notes, Round
from core.board import with_notes

if TYPE_CHECKING:
    from app.tui.widgets.table.side import Status

_LONGEST_BESIDE = 11  # rows, with room between them, in a terminal of 24


class Tabletop(Container):
    DEFAULT_CSS = stylesheet("table")
    SCOPED_CSS = False


class SoloTable(Tabletop):
    """The board has the keyboard beside it or, if it needs the width, goes `-across` the top."""

    DEFAULT_CSS = stylesheet("play")
    SCOPED_CSS = False
    STATUS: "type[Status]" = CandidateCount

    def __init__(
        self, play: Play, use: Callable[[str], None], pick: Callable[[TileAt], None]
    ) -> None:
        """`use` puts a hinted guess in the row, and `pick` takes a click on a tile."""
        super().__init__(id="table")
        self.play, self._look = play, look_for(play.record.setup.game, play.rules)
        setup = play.record.setup
        self._across = goes_across(play)
        if self._across:
            self.add_class("-across", f"-{setup.game}", f"-boards-{setup.boards}")
        elif max(map(len, self._look.key_rows(play.rules))) > 10:
            self.add_class("-many-keys")
        sheet = self._sheet(play.round, TypedRow(), play.notes)
        self.boards = [BoardView(sheet, pick, id="board")]
        if setup.is_duel:
            self.boards.append(BoardView(sheet, pick))
        self.side, self.keyboard = SidePanel(self.STATUS, self._look, use), Keyboard(sheet)

    def compose(self) -> ComposeResult:
        yield from self.boards
        yield from (self.keyboard, self.side) if self._across else (self.side, self.keyboard)

    def open(self, play: Play) -> None:
        self.play = play
        self.side.open(play)

    @property
    def board_in_use(self) -> BoardView:
        """The one that typing goes to."""
        return self.boards[0]

    @property
    def progress(self) -> str:
        record = self.play.record
        limit = f" of {record.setup.tries}" if record.setup.tries else ""
        return f"guess {len(record.guesses) + 1}{limit}"

    @property
    def result(self) -> str:
        return self.play.record.result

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

    def show(self, row: TypedRow) -> None:
        play = self.play
        self._show_boards(None if play.record.over or self.waiting else row)
        self.keyboard.show(self._sheet(play.guessing, None, play.notes))
        self.side.show(status=play.record.rival is not None or self._counts_in_panel)

    @property
    def _counts_in_panel(self) -> bool:
        setup = self.play.record.setup
        return self.play.count == "panel" and setup.boards == 1 and not setup.opponent

    def _sheet(self, round: Round, row: TypedRow | None, notes: Notes) -> Sheet:
        counts = self.play.count != "off" and not self._counts_in_panel
        marks = with_notes(round.boards, notes)
        # At the end, the result takes the room of the rows that were never needed.
        rows = max(len(round.guesses), 1) if self._across and round.over else round.tries
        secrets = round.secrets if round.over else ()
        return Sheet(round.boards, self._look, rows, row, marks, counts, secrets=secrets)

    def _show_boards(self, row: TypedRow | None) -> None:
        self.boards[0].show(self._sheet(self.play.round, row, self.play.notes))


class WideTable(SoloTable):
    """A class of its own, so that the standard games start without parsing its styles."""

    DEFAULT_CSS = stylesheet("across")
    SCOPED_CSS = False


def goes_across(play: Play) -> bool:
    setup = play.record.setup
    long = (setup.tries or 0) > _LONGEST_BESIDE or setup.is_duel
    return long or setup.boards > 1 or play.rules.length > 6
