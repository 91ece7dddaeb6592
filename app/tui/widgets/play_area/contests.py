"""The tables for two: a duel's, and a match's."""

from app.text.rounds import side_names
from app.tui.draft import TypedRow
from app.tui.widgets.board.sheet import open_rows
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.play_area.areas import WideArea
from app.tui.widgets.play_area.rivalry import DuelRace, Scoreboard
from core import Notes
from core.phrases import counted


class DuelArea(WideArea):
    """Two sheets side by side. Each side's has its guesses, and is where it types its secret."""

    STATUS = DuelRace

    @property
    def _names(self) -> tuple[str, str]:
        """Of whoever has the keyboard, and of the other."""
        first, second = side_names(self.view.record)
        return (second, first) if self.view.place else (first, second)

    @property
    def board_in_use(self) -> BoardView:
        return self.boards[self.view.place]

    @property
    def progress(self) -> str:
        if self.view.choosing:
            return "choose a secret"
        if self.view.between_friends:
            return f"{self._names[0]}'s turn"
        if self.view.waiting:
            return "thinking…" if self.view.awaits_computer else f"{self._names[1]}'s turn"
        return super().progress

    @property
    def result(self) -> str:
        return "finished" if self.view.between_friends else super().result

    @property
    def request(self) -> str:
        view, (name, other) = self.view, self._names
        if self.lingering:
            return f"Space makes marks. Enter passes the turn to {other}"
        if view.choosing and view.between_friends:
            return f"{name}, type your secret word. {other}, look away"
        if view.choosing:
            return "Type your secret word, or press Tab to draw one"
        if view.waiting and not view.under_way:
            return f"{other} is choosing a secret…"
        if view.under_way and any(round.won for round in view.rounds):
            return f"{name if view.round.won else other} found the word. One last reply, to draw"
        if view.under_way and view.record.rival and view.record.rival.name:
            return f"{other} is thinking…" if view.waiting else "Your turn"
        return ""

    @property
    def waiting(self) -> bool:
        return self.lingering or (self.view.waiting and not self.view.under_way)

    @property
    def forfeit(self) -> str:
        if not self.view.between_friends:
            return super().forfeit
        return "{} resigns, and {} wins".format(*self._names)

    def _show_boards(self, row: TypedRow | None) -> None:
        view = self.view
        # The same rows on both sheets, so that each turn reads across.
        played = [len(round.guesses) for round in view.rounds]
        rows = max(*played, 1) if view.over else open_rows(max(min(played), max(played) - 1))
        marks = [*(seat.view.record.notes for seat in self.seat.bench), Notes()]
        sides = zip(self.boards, side_names(view.record), view.rounds, marks, strict=False)
        for board, name, round, notes in sides:
            in_use = board is self.board_in_use and not view.over
            choosing = in_use and view.choosing
            sheet = self._sheet(round, row if in_use else None, notes)
            board.show(sheet._replace(tries=1 if choosing else rows, counts=False))
            whose = f"{name}'s" if view.between_friends or board is not self.boards[0] else "Your"
            board.border_title = f"{whose} {'secret' if choosing else 'guesses'}"
            board.update_classes({"panel": True, "-in-use": in_use}, animate=False)
        own = "" if view.between_friends else view.rules.capital(view.own_secret)
        self.boards[1].border_subtitle = own and f"yours: {own}"


class MatchArea(WideArea):
    """One board, as in the box: first the computer's guesses are on it, and then the player's."""

    STATUS = Scoreboard

    @property
    def _making(self) -> bool:
        """Whether it is the player's own code that is on the table."""
        return self.view.choosing or self.waiting

    @property
    def progress(self) -> str:
        return f"{self.result} · {'your code' if self._making else super().progress}"

    @property
    def result(self) -> str:
        place = self.view.record.place
        return f"game {place.number if place else 1} of {self.view.setup.games}"

    @property
    def request(self) -> str:
        view, rival, breaking = self.view, side_names(self.view.record)[1], self.view.rounds[1]
        if view.choosing:
            return f"Make a code for {rival} to break, or press Tab to draw one"
        if view.waiting and not view.under_way:
            return f"{rival} is making a code…"
        if view.waiting:
            own = f"You took {counted(len(view.round.guesses), 'guess')}. " * view.round.won
            own = own or "You are out of tries. " * view.round.over
            return f"{own}{rival} is breaking your {view.own_secret}…"
        if self.lingering:
            took = f"took {counted(len(breaking.guesses), 'guess')}"
            return f"{rival} {took if breaking.won else 'is out of tries'}. Enter for your turn"
        return ""

    @property
    def waiting(self) -> bool:
        return self.view.waiting or self.lingering

    @property
    def forfeit(self) -> str:
        more = ", and the match goes on" if self.view.leads_on else ""
        return f"This code will cost you {self.view.record.points[0]} guesses{more}"

    def _show_keys(self) -> None:
        if self._making:  # what they have learnt is of another code
            self.keyboard.show(self._sheet(self.view.round.rewound(0), None, Notes()))
        else:
            super()._show_keys()

    def _show_boards(self, row: TypedRow | None) -> None:
        if not self._making:
            return super()._show_boards(row)
        sheet = self._sheet(self.view.rounds[1], row, Notes())
        return self.boards[0].show(sheet if row is None else sheet._replace(tries=1, counts=False))
