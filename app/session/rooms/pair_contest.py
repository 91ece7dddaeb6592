"""A duel or a match in a room, in which each of two players sets a secret for the other."""

from collections.abc import Callable
from dataclasses import replace

from app.session.play.sitting import UNCHOSEN, Phase, RoomLock, Sitting
from app.session.player import Player
from app.session.rooms.contest import Contest, SideOfSitting
from app.session.rooms.room_view import Walkover
from app.session.rooms.watched import WatchedPair, WatchedSide
from app.storage.rooms import StoredContest, StoredPlace
from core import Absence
from core.history.match import Match, has_next_game


class PairContest(Contest):
    """A duel, or a match of several games. Its two players share one `Sitting`."""

    def __init__(
        self, stored: StoredContest, player_of: Callable[[int], Player], room_lock: RoomLock
    ) -> None:
        super().__init__(stored, player_of, room_lock)
        self._absences: dict[int, Absence] = {}
        """Why each player was removed, for those who didn't leave by choice."""
        self._earlier_lead = stored.lead
        """How many fewer guesses the first side needed in a match's earlier games."""

    def _seat_players(self, stored_places: list[StoredPlace]) -> None:
        scoresheets = [self._scoresheet(place.member, place.record) for place in stored_places]
        self._sitting = Sitting(*scoresheets, room_lock=self._room_lock)
        for side, place in enumerate(stored_places):
            self._places[place.member] = SideOfSitting(self._sitting, side)

    def to_stored(self) -> StoredContest | None:
        """Return the contest's stored form, or None if either player has deleted their data."""
        if self.forgotten:
            return None  # each side's record has the other's secret and guesses
        stored = super().to_stored()
        if stored:
            stored.lead = self._earlier_lead
        return stored

    # The players

    def has_seat_for(self, member: int) -> bool:
        """Whether a person is still in the contest, and no opponent has left it unfinished."""
        return member in self and self._deserter is None

    def would_forfeit(self, member: int) -> bool:
        """Whether a person would lose a duel or a match by leaving now.

        They wouldn't if they have found the word, and only the opponent's last turn remains.
        """
        if member not in self or self.over:
            return False
        return self._is_under_way and not self._awaits_equalizing_turn(member)

    def _awaits_equalizing_turn(self, member: int) -> bool:
        """Whether a player has found the word in a duel, but the opponent has one turn left.

        That last turn lets the player who went second make an equal number of guesses.
        """
        record = self.record(member)
        return record.setup.is_duel and record.solved and not record.over

    # Progress and outcome

    @property
    def over(self) -> bool:
        """Whether the contest has been played to the end, or cut short by a player's leaving."""
        return self._was_cut_short or super().over

    @property
    def between_games(self) -> bool:
        """Whether the contest is a match whose latest game is over, with another to follow."""
        if self._leavers:
            return False  # a match can't go on without one of its players
        latest_game = self._first_record
        return latest_game.over and has_next_game(latest_game)

    @property
    def _has_play_left(self) -> bool:
        """Whether a duel or match has an unfinished game, or another game still to come."""
        record = self._first_record
        return not record.over or has_next_game(record)

    @property
    def _was_cut_short(self) -> bool:
        """Whether play was stopped because one of the two players left."""
        return self._sitting.adjourned

    @property
    def _deserter(self) -> int | None:
        """The id of the player who left a duel or match before its end, or None if nobody did."""
        if self._was_cut_short and self._has_play_left:
            return self._leavers[0]  # if both have left, it was the first who broke off play
        return None

    @property
    def _is_under_way(self) -> bool:
        """Whether the contest has begun, but hasn't been played to the end.

        It begins once both players have chosen their first secrets. From then on, a player who
        leaves forfeits it.
        """
        # A secret is blank until it is chosen, and is blank again as each later game begins.
        both_have_chosen = all(self.record(member).secrets[0] != UNCHOSEN for member in self.names)
        place_in_match = self._first_record.place
        is_later_game = place_in_match is not None and place_in_match.number > 1
        return (both_have_chosen or is_later_game) and self._has_play_left

    @property
    def _lead(self) -> int:
        """How many fewer guesses the first side has needed in a match's finished games."""
        return self._earlier_lead + Match([self._first_record]).lead

    @property
    def winner(self) -> int | None:
        """The id of the winner of a duel or a match, or None if nobody won.

        A player wins if the opponent forfeited by leaving. Otherwise a match goes to the player who
        needed fewer guesses over all its games, and a duel to the one whose record is a win.
        """
        first, second = self.names
        was_forfeited = self._was_cut_short and self._is_under_way
        if was_forfeited:
            return second if first in self._leavers else first
        record = self.record(first)
        is_match_game = record.place is not None
        if is_match_game and record.over:
            if self._lead == 0:
                return None
            return first if self._lead > 0 else second
        for member in first, second:
            if self.record(member).won:
                return member
        return None

    # Changes

    def next_game(self) -> None:
        self._earlier_lead = self._lead
        self._finishers = []
        self._rounds_are_saved = False
        self._sitting.next_game()

    def withdraw(self, member: int, absence: Absence | None) -> None:
        """Take a player out of the contest, forfeiting any duel or match that is in progress.

        `absence` is why they were removed, or None if they chose to leave. A forfeited duel is
        recorded as given up. A match's game is just left unfinished, so no history will get it.
        """
        if self.record(member).setup.is_duel and self.would_forfeit(member):
            self._resign_duel(member, absence)
        if absence:
            self._absences[member] = absence
        super().withdraw(member, absence)

    def _resign_duel(self, member: int, absence: Absence | None) -> None:
        """Give up a duel on a player's behalf, and store the reason on both players' records."""
        sitting, side = self._places[member]
        sitting.give_up(side)
        for scoresheet in sitting.sheet(0), sitting.sheet(1):
            scoresheet.change(lambda record: replace(record, absence=absence))

    def _stop_play_after_leaving(self, member: int) -> None:
        """Block further moves in the game of a player who has left.

        The exception is a duel in which the leaver went first and has found the word. The opponent
        may still take one last turn, so that both have had as many guesses.
        """
        if not self._awaits_equalizing_turn(member):
            super()._stop_play_after_leaving(member)

    def abandon(self, absence: Absence) -> None:
        """Withdraw a duellist who has only the equalizing last turn left to play.

        Any other duel or match is left as it is, so that nobody loses it.
        """
        if any(self._awaits_equalizing_turn(member) for member in self.names):
            super().abandon(absence)

    # Saving its rounds

    def has_unsaved_game_of(self, member: int) -> bool:
        """Whether a person has begun a game here that isn't in their history yet."""
        if self.has_round_to_save(member):
            return True
        # An unfinished duel or match game has no round to save yet, but will have when it ends.
        # Between two games of a match, the match is under way but no game is being played.
        is_mid_game = self._is_under_way and self.is_playing
        has_taken_part = member in self.names  # even if they have left since
        return has_taken_part and is_mid_game

    @property
    def delays_saving_a_round(self) -> bool:
        """Whether a duellist who has found the word is waiting for the opponent's last turn."""
        return any(self._awaits_equalizing_turn(member) for member in self.storable_members)

    # What each person may see

    def walkover_seen_by(self, viewer: int) -> Walkover | None:
        """Return who left the viewer's duel or match unfinished and why, or None if nobody did."""
        deserter = self._deserter
        if deserter is None or viewer not in self:
            return None
        return Walkover(
            deserter=self.names[deserter],
            won=self.winner == viewer,
            absence=self._absences.get(deserter),
        )

    def _as_watched_by(self, watcher: int) -> WatchedPair:
        record = self._first_record
        winner = self.winner if self.over else None
        deserter = self._deserter
        return WatchedPair(
            rules=self._sitting.rounds[0].rules,
            sides=[self._watched_side(member) for member in self.names],
            game_number=record.place.number if record.place else None,
            lead=self._lead if record.place else 0,
            is_over=self.over,
            winner=None if winner is None else self.names[winner],
            deserter=None if deserter is None else self.names[deserter],
        )

    def _watched_side(self, member: int) -> WatchedSide:
        """Return a player's guesses and replies, which their opponent sees too."""
        round = self.round(member)
        phase = self._sitting.phase(self._places[member].side)
        # A game that was broken off keeps its secrets, since a player may set the same one again.
        secret = round.secrets[0] if phase is Phase.OVER else ""
        is_awaited = self.awaits_move_from(member)
        return WatchedSide(
            name=self.names[member],
            clues=round.boards[0].clues,
            secret=secret,
            is_choosing=is_awaited and phase is Phase.CHOOSING,
            is_guessing=is_awaited and phase is Phase.GUESSING,
        )
