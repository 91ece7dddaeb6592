"""The play areas for two sides: a duel's, and a match's."""

from app.text.rounds import side_names
from app.tui.draft import TypedRow
from app.tui.widgets.board.sheet import open_rows
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.play_area.areas import WideArea
from app.tui.widgets.play_area.rivalry import DuelRace, Scoreboard
from core import Notes
from core.phrases import counted


class DuelArea(WideArea):
    """Two boards side by side. Each has one side's guesses, and is where it types its secret."""

    STATUS = DuelRace

    @property
    def _own_name(self) -> str:
        """The name of the side that has the keyboard."""
        return side_names(self.view.record)[self.view.place]

    @property
    def _other_name(self) -> str:
        """The name of the side that doesn't have the keyboard."""
        return side_names(self.view.record)[1 - self.view.place]

    @property
    def board_in_use(self) -> BoardView:
        """The board of the side that has the keyboard."""
        return self.boards[self.view.place]

    @property
    def progress(self) -> str:
        """The title bar's status, which says whose turn it is, or else the guess's number."""
        view = self.view
        if view.choosing:
            return "choose a secret"
        if view.between_friends:
            return f"{self._own_name}'s turn"
        if view.awaits_computer:
            return "thinking…"
        if view.waiting:
            return f"{self._other_name}'s turn"
        return super().progress

    @property
    def result(self) -> str:
        """The title bar's status at the end, which takes neither side between two friends."""
        return "finished" if self.view.between_friends else super().result

    @property
    def request(self) -> str:
        """A message that says who is to choose a secret, pass the turn or guess."""
        view = self.view
        if self.lingering:
            return f"Space makes marks. Enter passes the turn to {self._other_name}"
        if view.choosing and view.between_friends:
            return f"{self._own_name}, type your secret word. {self._other_name}, look away"
        if view.choosing:
            return "Type your secret word, or press Tab to draw one"
        if view.under_way:
            return self._request_during_play()
        if view.waiting:
            return f"{self._other_name} is choosing a secret…"
        return ""

    def _request_during_play(self) -> str:
        """Return a message about a last reply, or about whose turn it is against a named rival."""
        view = self.view
        if any(round.won for round in view.rounds):
            finder = self._own_name if view.round.won else self._other_name
            return f"{finder} found the word. One last reply, to draw"
        rival = view.record.rival
        if not rival or not rival.name:
            return ""
        return f"{self._other_name} is thinking…" if view.waiting else "Your turn"

    @property
    def waiting(self) -> bool:
        """Whether typing is put off until the turn is passed, or the rival has chosen a secret."""
        rival_is_choosing = self.view.waiting and not self.view.under_way
        return self.lingering or rival_is_choosing

    @property
    def forfeit(self) -> str:
        """A sentence that says what giving up would mean, naming the sides between friends."""
        if self.view.between_friends:
            return f"{self._own_name} resigns, and {self._other_name} wins"
        return super().forfeit

    def _show_boards(self, row: TypedRow | None) -> None:
        """Show both sides' boards, with the player's own secret under the rival's guesses."""
        view = self.view
        for place in range(len(view.rounds)):
            self._show_side(place, row)
        subtitle = ""
        if view.own_secret and not view.between_friends:
            subtitle = f"yours: {view.rules.capital(view.own_secret)}"
        self.boards[1].border_subtitle = subtitle

    def _show_side(self, place: int, row: TypedRow | None) -> None:
        """Show one side's guesses on its board, or a single row while it chooses its secret."""
        view = self.view
        board = self.boards[place]
        in_use = place == view.place and not view.over
        choosing = in_use and view.choosing

        sheet = self._sheet(view.rounds[place], row if in_use else None, self._notes_of(place))
        rows = 1 if choosing else self._rows_for_both()
        board.show(sheet._replace(tries=rows, counts=False))

        whose = self._possessive(place)
        board.border_title = f"{whose} secret" if choosing else f"{whose} guesses"
        board.update_classes({"panel": True, "-in-use": in_use}, animate=False)

    def _rows_for_both(self) -> int:
        """Return the number of rows that both boards show, so that each turn reads across."""
        fewer, more = sorted(len(round.guesses) for round in self.view.rounds)
        if self.view.over:
            return max(more, 1)
        return open_rows(max(fewer, more - 1))

    def _notes_of(self, place: int) -> Notes:
        """Return the marks that a side has made, or none if it isn't played at this keyboard."""
        seats_here = self.seat.seats_at_keyboard
        if place < len(seats_here):
            return seats_here[place].view.record.notes
        return Notes()

    def _possessive(self, place: int) -> str:
        """Return the word that says whose a board is, such as "Your" or "Player 2's"."""
        if place == 0 and not self.view.between_friends:
            return "Your"
        return f"{side_names(self.view.record)[place]}'s"


class MatchArea(WideArea):
    """One board, as in the box: first the rival's guesses are on it, and then the player's."""

    STATUS = Scoreboard

    @property
    def _shows_own_code(self) -> bool:
        """Whether the board is for the player's own code, as it is made or being broken."""
        return self.view.choosing or self.waiting

    @property
    def _game_number(self) -> str:
        """The words for how far the match has got, such as "game 2 of 4"."""
        place = self.view.record.place
        number = place.number if place else 1
        return f"game {number} of {self.view.setup.games}"

    @property
    def progress(self) -> str:
        """The title bar's status, which has the game's number and then the stage of the game."""
        stage = "your code" if self._shows_own_code else super().progress
        return f"{self._game_number} · {stage}"

    @property
    def result(self) -> str:
        """The title bar's status at the end of a game, which is only the game's number."""
        return self._game_number

    @property
    def request(self) -> str:
        """A message that says who is to make or break a code, or how the rival did."""
        view = self.view
        _, rival = side_names(view.record)
        if view.choosing:
            return f"Make a code for {rival} to break, or press Tab to draw one"
        if view.waiting and not view.under_way:
            return f"{rival} is making a code…"
        if view.waiting:
            return f"{self._own_outcome()}{rival} is breaking your {view.own_secret}…"
        if not self.lingering:
            return ""
        _, rivals_round = view.rounds
        if rivals_round.won:
            guesses = counted(len(rivals_round.guesses), "guess")
            return f"{rival} took {guesses}. Enter for your turn"
        return f"{rival} is out of tries. Enter for your turn"

    def _own_outcome(self) -> str:
        """Return a sentence and a space on how the player did, or nothing if they aren't done."""
        round = self.view.round
        if round.won:
            return f"You took {counted(len(round.guesses), 'guess')}. "
        if round.over:
            return "You are out of tries. "
        return ""

    @property
    def waiting(self) -> bool:
        """Whether typing is put off while the rival plays, or its guesses are still on show."""
        return self.view.waiting or self.lingering

    @property
    def forfeit(self) -> str:
        """A sentence that says how many guesses giving up this code would cost."""
        own_points, _ = self.view.record.points
        cost = f"This code will cost you {own_points} guesses"
        return f"{cost}, and the match goes on" if self.view.leads_on else cost

    def _show_keyboard(self) -> None:
        """Show the keys, unmarked while the board is for the player's own code."""
        if self._shows_own_code:
            unplayed_round = self.view.round.rewound(0)
            self.keyboard.show(self._sheet(unplayed_round, None, Notes()))
        else:
            super()._show_keyboard()

    def _show_boards(self, row: TypedRow | None) -> None:
        """Show the player's guesses, the rival's guesses, or one row in which to make a code."""
        if not self._shows_own_code:
            super()._show_boards(row)
            return
        _, rivals_round = self.view.rounds
        sheet = self._sheet(rivals_round, row, Notes())
        if row is not None:
            sheet = sheet._replace(tries=1, counts=False)
        self.boards[0].show(sheet)
