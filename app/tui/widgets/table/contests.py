"""The tables for two: a duel's, and a match's."""

from app.session.play.duel import DuelPlay
from app.session.play.match import MatchPlay
from app.tui.draft import TypedRow
from app.tui.widgets.board.sheet import open_rows
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.table.rivalry import DuelRace, Scoreboard
from app.tui.widgets.table.tables import WideTable
from core import Notes
from core.phrases import counted


class DuelTable(WideTable):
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

    def _show_boards(self, row: TypedRow | None) -> None:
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


class MatchTable(WideTable):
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

    def _show_boards(self, row: TypedRow | None) -> None:
        if not self.play.making:
            return super()._show_boards(row)
        sheet = self._sheet(self.play.duel.rival, row, Notes())
        return self.boards[0].show(sheet if row is None else sheet._replace(tries=1, counts=False))
