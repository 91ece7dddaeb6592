"""The middle of the play screen: the boards, the keyboard and a side panel."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Container

from app.session.duel import DuelPlay
from app.session.match import MatchPlay
from app.session.play import Play
from app.tui.draft import Row
from app.tui.styles import stylesheet
from app.tui.widgets.board import BoardView, Place
from app.tui.widgets.candidates import CandidateCount
from app.tui.widgets.games import look_for
from app.tui.widgets.keyboard import Keyboard
from app.tui.widgets.rivalry import DuelRace, Scoreboard
from app.tui.widgets.sheet import Sheet, open_rows
from app.tui.widgets.side import SidePanel, Status
from core import Notes, Round
from core.board import with_notes
from core.phrases import counted

_LONGEST_BESIDE = 11  # rows, with room between them, in a terminal of 24


class Table(Container):
    DEFAULT_CSS = stylesheet("table")
    SCOPED_CSS = False


class SoloTable(Table):
    """The board has the keyboard beside it or, if it needs the width, goes `-across` the top."""

    DEFAULT_CSS = stylesheet("play")
    SCOPED_CSS = False
    STATUS: type[Status] = CandidateCount

    def __init__(
        self, play: Play, use: Callable[[str], None], pick: Callable[[Place], None]
    ) -> None:
        """`use` puts a hinted guess in the row, and `pick` takes a click on a tile."""
        super().__init__(id="table")
        self.play, self._look = play, look_for(play.record.setup.game, play.rules)
        setup = play.record.setup
        long = (setup.tries or 0) > _LONGEST_BESIDE or setup.is_duel
        self._across = long or setup.boards > 1 or play.rules.length > 6
        if self._across:
            self.add_class("-across", f"-{setup.game}", f"-boards-{setup.boards}")
        elif max(map(len, self._look.key_rows(play.rules))) > 10:
            self.add_class("-many-keys")
        sheet = self._sheet(play.round, Row(), play.notes)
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

    def show(self, row: Row) -> None:
        play = self.play
        self._show_boards(None if play.record.over or self.waiting else row)
        self.keyboard.show(self._sheet(play.guessing, None, play.notes))
        self.side.show(status=play.record.rival is not None or self._counts_in_panel)

    @property
    def _counts_in_panel(self) -> bool:
        setup = self.play.record.setup
        return self.play.count == "panel" and setup.boards == 1 and not setup.opponent

    def _sheet(self, round: Round, row: Row | None, notes: Notes) -> Sheet:
        counts = self.play.count != "off" and not self._counts_in_panel
        marks = with_notes(round.boards, notes)
        # At the end, the result takes the room of the rows that were never needed.
        rows = max(len(round.guesses), 1) if self._across and round.over else round.tries
        secrets = round.secrets if round.over else ()
        return Sheet(round.boards, self._look, rows, row, marks, counts, secrets=secrets)

    def _show_boards(self, row: Row | None) -> None:
        self.boards[0].show(self._sheet(self.play.round, row, self.play.notes))


class DuelTable(SoloTable):
    """Two sheets side by side. Each side's has its guesses, and is where it types its secret."""

    STATUS = DuelRace
    play: DuelPlay

    @property
    def board_in_use(self) -> BoardView:
        return self.boards[self.play.choosing == 1 or self.play.friend_to_play]

    @property
    def progress(self) -> str:
        play = self.play
        if play.choosing is not None:
            return "choose a secret"
        if play.between_friends:
            return f"{play.names[play.friend_to_play]}'s turn"
        return "thinking…" if play.computer_to_play else super().progress

    @property
    def result(self) -> str:
        return "finished" if self.play.between_friends else super().result

    @property
    def request(self) -> str:
        play, side, names = self.play, self.play.choosing, self.play.names
        if play.lingering:
            other = names[not play.friend_to_play]
            return f"Space makes marks. Enter passes the turn to {other}"
        if side is not None and play.between_friends:
            return f"{names[side]}, type your secret word. {names[1 - side]}, look away"
        if side is not None:
            return "Type your secret word, or press Tab to draw one"
        if play.under_way and (play.round.won or play.duel.rival.won):
            return f"{names[not play.round.won]} found the word. One last reply, to draw"
        return ""

    @property
    def waiting(self) -> bool:
        return self.play.lingering

    @property
    def forfeit(self) -> str:
        play, names = self.play, self.play.names
        if not play.between_friends:
            return super().forfeit
        return f"{names[play.friend_to_play]} resigns, and {names[not play.friend_to_play]} wins"

    def _show_boards(self, row: Row | None) -> None:
        play, duel = self.play, self.play.duel
        # The same rows on both sheets, so that each turn reads across.
        played = [len(duel.player.guesses), len(duel.rival.guesses)]
        rows = max(*played, 1) if play.record.over else open_rows(max(min(played), max(played) - 1))
        sides = (duel.player, play.record.notes), (duel.rival, play.rival.notes)
        for view, name, (round, notes) in zip(self.boards, play.names, sides, strict=True):
            in_use = view is self.board_in_use and not play.record.over
            choosing = in_use and play.choosing is not None
            sheet = self._sheet(round, row if in_use else None, notes)
            view.show(sheet._replace(tries=1 if choosing else rows, counts=False))
            whose = "Your" if name == "You" else f"{name}'s"
            view.border_title = f"{whose} {'secret' if choosing else 'guesses'}"
            view.update_classes({"panel": True, "-in-use": in_use}, animate=False)
        shown = play.rival.secret and not play.between_friends
        self.boards[1].border_subtitle = (
            f"yours: {play.rules.capital(play.rival.secret)}" if shown else ""
        )


class MatchTable(SoloTable):
    """One board, as in the box: first the computer's guesses are on it, and then the player's."""

    STATUS = Scoreboard
    play: MatchPlay

    @property
    def progress(self) -> str:
        return f"{self.result} · {'your code' if self.play.making else super().progress}"

    @property
    def result(self) -> str:
        return f"game {self.play.number} of {self.play.record.setup.games}"

    @property
    def request(self) -> str:
        play, rival = self.play, self.play.names[1]
        if play.choosing is not None:
            return f"Make a code for {rival} to break, or press Tab to draw one"
        if play.computer_to_play:
            return f"{rival} is breaking your {play.rival.secret}…"
        if play.lingering:
            took = f"took {counted(len(play.rival.guesses), 'guess')}"
            return (
                f"{rival} {took if play.duel.rival.won else 'is out of tries'}. Enter for your turn"
            )
        return ""

    @property
    def waiting(self) -> bool:
        return self.play.making and self.play.choosing is None

    @property
    def forfeit(self) -> str:
        more = ", and the match goes on" if self.play.leads_on else ""
        return f"This code will cost you {self.play.record.points[0]} guesses{more}"

    def _show_boards(self, row: Row | None) -> None:
        if not self.play.making:
            return super()._show_boards(row)
        sheet = self._sheet(self.play.duel.rival, row, Notes())
        return self.boards[0].show(sheet if row is None else sheet._replace(tries=1, counts=False))


def table_for(play: Play) -> type[SoloTable]:
    if isinstance(play, MatchPlay):
        return MatchTable
    return DuelTable if isinstance(play, DuelPlay) else SoloTable
