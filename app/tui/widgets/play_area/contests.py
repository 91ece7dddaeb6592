"""The play areas for two sides: a duel's, and a match's."""

from app.text.rounds import side_names
from app.tui.draft import TypedRow
from app.tui.widgets.board.sheet import rows_without_limit
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.play_area.areas import WideArea
from app.tui.widgets.play_area.rivalry import DuelRace, Scoreboard
from core import Notes
from core.phrases import counted


class DuelArea(WideArea):
    """The play area for a duel, with a board for each side.

    A side types its own secret on its board first, and then its guesses at the other's.
    """

    STATUS = DuelRace

    @property
    def _own_name(self) -> str:
        """The name of the side that is using the keyboard now."""
        return side_names(self.view.record)[self.view.own_index]

    @property
    def _other_name(self) -> str:
        """The name of the opponent of the side that is using the keyboard now."""
        other_index = 1 - self.view.own_index  # the two sides are numbered 0 and 1
        return side_names(self.view.record)[other_index]

    @property
    def board_in_use(self) -> BoardView:
        """The board of the side that has the keyboard."""
        return self.boards[self.view.own_index]

    @property
    def progress(self) -> str:
        """The title bar's status, which says whose turn it is, or else the guess's number."""
        view = self.view
        if view.choosing:
            return "choose a secret"
        if view.at_one_keyboard:
            return f"{self._own_name}'s turn"
        if view.awaits_computer:
            return "thinking…"
        if view.waiting:
            return f"{self._other_name}'s turn"
        return super().progress

    @property
    def result(self) -> str:
        """The title bar's status at the end. Two friends at one keyboard get a neutral word."""
        return "finished" if self.view.at_one_keyboard else super().result

    @property
    def request(self) -> str:
        """A message that says who is to choose a secret, pass the turn or guess."""
        view = self.view
        if self.paused_until_enter:
            return f"Space makes marks. Enter passes the turn to {self._other_name}"
        if view.choosing and view.at_one_keyboard:
            return f"{self._own_name}, type your secret word. {self._other_name}, look away"
        if view.choosing:
            return "Type your secret word, or press Tab to draw one"
        if view.under_way:
            return self._request_during_play()
        if view.waiting:
            return f"{self._other_name} is choosing a secret…"
        return ""

    def _request_during_play(self) -> str:
        """Return the message to show while the two sides are guessing, or "" if none is needed.

        If one side has found the word and play goes on, the other has one last turn in which to
        equalize, and the message says so. Otherwise, against a named rival, it says whose turn it
        is.
        """
        view = self.view
        if any(round.won for round in view.rounds):
            finder = self._own_name if view.round.won else self._other_name
            return f"{finder} found the word. One last reply, to draw"
        rival = view.record.rival
        if not rival or not rival.name:  # only a friend at another keyboard has a name
            return ""
        return f"{self._other_name} is thinking…" if view.waiting else "Your turn"

    @property
    def blocks_typing(self) -> bool:
        """Whether typing is disabled until the turn is passed or the rival chooses a secret."""
        # A wait for the rival before the guessing has begun can only be for their secret.
        rival_is_choosing = self.view.waiting and not self.view.under_way
        return self.paused_until_enter or rival_is_choosing

    @property
    def give_up_warning(self) -> str:
        """The warning to show before giving up. Between two friends, it names who would win."""
        if self.view.at_one_keyboard:
            return f"{self._own_name} resigns, and {self._other_name} wins"
        return super().give_up_warning

    def _show_boards(self, row: TypedRow | None) -> None:
        """Show both sides' boards, with the player's own secret under the rival's guesses."""
        view = self.view
        for side_index in range(len(view.rounds)):
            self._show_side(side_index, row)
        subtitle = ""
        if view.own_secret and not view.at_one_keyboard:
            subtitle = f"yours: {view.rules.capital(view.own_secret)}"
        self.boards[1].border_subtitle = subtitle

    def _show_side(self, side_index: int, row: TypedRow | None) -> None:
        """Update the board of the side at `side_index`, with `row` on it if that side is typing.

        The board shows that side's guesses, or a single row while it is choosing its secret.
        """
        view = self.view
        board = self.boards[side_index]
        is_in_use = side_index == view.own_index and not view.over
        is_choosing = is_in_use and view.choosing

        sheet = self._make_sheet(
            view.rounds[side_index], row if is_in_use else None, self._notes_of(side_index)
        )
        row_count = 1 if is_choosing else self._shared_row_count()
        board.show(sheet._replace(max_rows=row_count, shows_counts=False))

        whose = self._possessive(side_index)
        board.border_title = f"{whose} secret" if is_choosing else f"{whose} guesses"
        board.update_classes({"panel": True, "-in-use": is_in_use}, animate=False)

    def _shared_row_count(self) -> int:
        """Return the number of rows for both boards, which is the same so that turns line up."""
        fewer, more = sorted(len(round.guesses) for round in self.view.rounds)
        if self.view.over:
            return max(more, 1)
        # `rows_without_limit(n)` is always more than n. The side that is behind needs that spare
        # row to type in. The side that is ahead needs only `more` rows, hence the 1 less.
        rows_for_side_behind = rows_without_limit(fewer)
        rows_for_side_ahead = rows_without_limit(more - 1)
        return max(rows_for_side_behind, rows_for_side_ahead)

    def _notes_of(self, side_index: int) -> Notes:
        """Return a side's letter notes, which are empty if it doesn't play at this keyboard."""
        seats_here = self.seat.seats_at_keyboard
        plays_here = side_index < len(seats_here)  # the sides at this keyboard come first
        if plays_here:
            return seats_here[side_index].view.record.notes
        return Notes()

    def _possessive(self, side_index: int) -> str:
        """Return the word that says whose a board is, such as "Your" or "Player 2's"."""
        if side_index == 0 and not self.view.at_one_keyboard:
            return "Your"
        return f"{side_names(self.view.record)[side_index]}'s"


class MatchArea(WideArea):
    """The play area for a match, in which each side breaks a code that the other has made.

    There is a single board, which shows first the rival's guesses and then the player's.
    """

    STATUS = Scoreboard

    @property
    def _shows_own_code(self) -> bool:
        """Whether the board shows the player making a code, or the rival guessing that code."""
        # In a match, typing is blocked only while the rival's turn is on screen.
        is_watching_rival = self.blocks_typing
        return self.view.choosing or is_watching_rival

    @property
    def _game_label(self) -> str:
        """The words for how far the match has got, such as "game 2 of 4"."""
        place_in_match = self.view.record.place
        number = 1 if place_in_match is None else place_in_match.number  # counted from 1
        return f"game {number} of {self.view.setup.games}"

    @property
    def progress(self) -> str:
        """The title bar's status, such as "game 2 of 4 · your code".

        It says "your code" while the player makes a secret code, or the rival guesses at it.
        """
        stage = "your code" if self._shows_own_code else super().progress
        return f"{self._game_label} · {stage}"

    @property
    def result(self) -> str:
        """The title bar's status once a game of the match is over, such as "game 2 of 4"."""
        return self._game_label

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
            return f"{self._own_outcome_prefix()}{rival} is breaking your {view.own_secret}…"
        if not self.paused_until_enter:  # the player is guessing, which needs no message
            return ""
        # The rival has finished, and their board stays on screen until Enter is pressed.
        _, rivals_round = view.rounds
        if rivals_round.won:
            guesses = counted(len(rivals_round.guesses), "guess")
            return f"{rival} took {guesses}. Enter for your turn"
        return f"{rival} is out of tries. Enter for your turn"

    def _own_outcome_prefix(self) -> str:
        """Return a sentence on how the player did, with a space after it, or "" if not finished."""
        round = self.view.round
        if round.won:
            return f"You took {counted(len(round.guesses), 'guess')}. "
        if round.over:
            return "You are out of tries. "
        return ""

    @property
    def blocks_typing(self) -> bool:
        """Whether typing is disabled, as the rival is playing or Enter must dismiss its board."""
        return self.view.waiting or self.paused_until_enter

    @property
    def give_up_warning(self) -> str:
        """The warning to show before giving up, which says how many guesses that would cost."""
        # A match counts guesses as points. Until the player finds the code, their points are the
        # charge for failing to: one more than the limit on tries.
        guesses_charged = self.view.record.points.player
        cost = f"This code will cost you {guesses_charged} guesses"
        return f"{cost}, and the match goes on" if self.view.has_next_game else cost

    def _show_keyboard(self) -> None:
        """Update the keyboard, which shows no clues while the board is for the player's code."""
        if self._shows_own_code:
            unplayed_round = self.view.round.rewound(guesses=0)
            blank_sheet = self._make_sheet(unplayed_round, None, Notes())
            self.keyboard.show(blank_sheet)
        else:
            super()._show_keyboard()

    def _show_boards(self, row: TypedRow | None) -> None:
        """Show the player's guesses, the rival's guesses, or one row in which to make a code."""
        if not self._shows_own_code:
            super()._show_boards(row)
            return
        _, rivals_round = self.view.rounds
        sheet = self._make_sheet(rivals_round, row, Notes())
        is_typing_code = row is not None  # there is no typed row while the rival guesses
        if is_typing_code:
            sheet = sheet._replace(max_rows=1, shows_counts=False)
        self.boards[0].show(sheet)
