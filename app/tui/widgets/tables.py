"""The middle of the play screen: the boards, a side panel and the keyboard, in three layouts."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Container

from app.session.duel import DuelPlay
from app.session.play import Play
from app.tui.styles import stylesheet
from app.tui.widgets.board import BoardView, Sheet, open_rows
from app.tui.widgets.candidates import CandidateCount, DuelRace
from app.tui.widgets.games import look_for
from app.tui.widgets.keyboard import Keyboard
from app.tui.widgets.side import SidePanel


class Table(Container):
    DEFAULT_CSS = stylesheet("table")
    SCOPED_CSS = False


class SoloTable(Table):
    STATUS: type[CandidateCount | DuelRace] = CandidateCount
    """What the side panel shows when nothing else is asked for."""

    def __init__(self, play: Play, use: Callable[[str], None]) -> None:
        """`use` puts a hinted guess in the row."""
        super().__init__(id="table")
        self.play, self._look = play, look_for(play.record.setup.game, play.rules)
        self.boards = [BoardView(self._sheet(""), id="board")]
        self.side = SidePanel(self.STATUS(), self._look, use)
        self.keyboard = Keyboard(self._sheet(""))

    def compose(self) -> ComposeResult:
        yield from (*self.boards, self.side, self.keyboard)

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
    def request(self) -> str:
        """What the round is waiting for, other than a guess."""
        return ""

    def show(self, row: str) -> None:
        self._show_boards(self._sheet(None if self.play.record.over else row))
        self.keyboard.show(self._sheet(None)._replace(boards=self.play.guessing.boards))
        self.side.show()

    def _sheet(self, row: str | None) -> Sheet:
        round = self.play.round
        return Sheet(round.boards, self._look, round.tries, row, self.play.marks)

    def _show_boards(self, sheet: Sheet) -> None:
        self.boards[0].show(sheet)


class WideTable(SoloTable):
    """For several boards, or words too long to leave room for a panel beside them."""

    DEFAULT_CSS = stylesheet("wide")
    SCOPED_CSS = False


class DuelTable(SoloTable):
    DEFAULT_CSS = stylesheet("duel")
    SCOPED_CSS = False
    STATUS = DuelRace
    play: DuelPlay

    def compose(self) -> ComposeResult:
        self.boards.append(BoardView(self._sheet(None), classes="panel"))
        self.boards[0].add_class("panel")
        yield from (*self.boards, self.keyboard, self.side)

    @property
    def board_in_use(self) -> BoardView:
        """A secret is typed on the sheet of the side that will guess it."""
        return self.boards[self.play.choosing == 0 or self.play.friend_to_play]

    @property
    def progress(self) -> str:
        play = self.play
        if play.choosing is not None:
            return "choose a secret"
        if play.between_friends:
            return f"{play.names[play.friend_to_play]} to guess"
        return "thinking…" if play.computer_to_play else super().progress

    @property
    def request(self) -> str:
        side, names = self.play.choosing, self.play.names
        if side is None:
            return ""
        if self.play.between_friends:
            return f"{names[side]}, type your secret word. {names[1 - side]}, look away"
        return "Type your secret word, or press Tab to draw one"

    def _show_boards(self, sheet: Sheet) -> None:
        play, duel = self.play, self.play.duel
        # The same rows on both sheets, so that each turn reads across.
        played = max(len(duel.player.guesses), len(duel.rival.guesses))
        rows = max(played, 1) if play.record.over else open_rows(played)
        sides = (duel.player, play.record.notes), (duel.rival, play.rival.notes)
        for view, name, (round, notes) in zip(self.boards, play.names, sides, strict=True):
            draft = sheet.draft if view is self.board_in_use else None
            view.show(Sheet(round.boards, self._look, rows, draft, notes.marks()))
            view.border_title = name
        shown = play.rival.secret and not play.between_friends
        self.boards[1].border_subtitle = (
            f"yours: {play.rules.capital(play.rival.secret)}" if shown else ""
        )


def table_for(play: Play, use: Callable[[str], None]) -> SoloTable:
    if isinstance(play, DuelPlay):
        return DuelTable(play, use)
    wide = play.record.setup.boards > 1 or play.rules.length > 6
    return (WideTable if wide else SoloTable)(play, use)
