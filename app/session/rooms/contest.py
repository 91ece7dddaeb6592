"""What a race, a duel and a match in a room have in common: players, their rounds, and saving."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from datetime import datetime
from typing import NamedTuple

from app.session.play.scoresheet import Scoresheet
from app.session.play.seat import Seat
from app.session.play.sitting import RoomLock, Sitting
from app.session.player import Player
from app.session.rooms.racer import Racer
from app.session.rooms.room_view import Walkover
from app.session.rooms.watched import Watched
from app.storage.rooms import StoredContest, StoredPlace
from core import Absence, Record, Round, Setup


class SideOfSitting(NamedTuple):
    """Where one person plays: the `Sitting` that runs their game, and their side, 0 or 1."""

    sitting: Sitting
    side: int


class Contest(ABC):
    """One race, duel or match between people in a room: a `RaceContest` or a `PairContest`.

    A `member` is the id of a player's account. The caller must hold the room's lock.

    No round is saved to a history until the game is over for everybody, so that no history, share
    text or export can reveal a secret that somebody is still looking for.
    """

    def __init__(
        self, stored: StoredContest, player_of: Callable[[int], Player], room_lock: RoomLock
    ) -> None:
        """Begin or resume a contest. `player_of` returns the player who has an account id."""
        self._player_of = player_of
        self._room_lock = room_lock
        self.names = {place.member: place.name for place in stored.places}
        """The name of everybody who has taken part, by account id, including those who left."""
        self.scored = stored.scored
        """Whether the room has added the winner's point to its score."""
        self.forgotten: set[int] = set()
        """Players who have deleted their data. Their games are still shown, but never stored."""
        self._finishers = stored.finished
        """The players whose rounds are over, in the order that they finished."""
        self._leavers = stored.gone
        """The players who have left or been removed, in that order."""
        self._rounds_are_saved = stored.saved or stored.scored
        """Whether the latest game is in the players' histories, as it is if it has been scored."""

        self._places: dict[int, SideOfSitting] = {}
        """Each player's game in progress, and which side of it is theirs."""
        self._seat_players(stored.places)
        for member in self._leavers:
            self._stop_play_after_leaving(member)

    @abstractmethod
    def _seat_players(self, stored_places: list[StoredPlace]) -> None:
        """Give each player a side of a `Sitting`, which is the object that runs their round."""

    def _scoresheet(self, member: int, record: Record) -> Scoresheet:
        """Return a scoresheet that tracks a player's round without saving it to their history."""
        return Scoresheet(self._player_of(member), record, in_live_room=True)

    def to_stored(self) -> StoredContest | None:
        """Return the contest in the form that the room's file stores, or None if it can't be.

        Players who have deleted their data are left out. The result is None if that leaves nobody.
        """
        members = self.storable_members
        if not members:
            return None
        places = [
            StoredPlace.of(member, self.names[member], self.record(member)) for member in members
        ]
        return StoredContest(
            places=places,
            finished=[member for member in self.finishers() if member in members],
            gone=[member for member in self._leavers if member in members],
            scored=self.scored,
            saved=self._rounds_are_saved,
        )

    @property
    def setup(self) -> Setup:
        return self._first_record.setup

    @property
    def started(self) -> datetime:
        """When the latest game began. A latecomer's own round began later."""
        return min(self.record(member).started for member in self.names)

    @property
    def _first_record(self) -> Record:
        """The first player's record, for reading what all the records share, such as the set-up."""
        first_member = next(iter(self.names))
        return self.record(first_member)

    # The players

    def __contains__(self, member: int) -> bool:
        """Whether a person is taking part in the contest, and hasn't left it."""
        return member in self.names and member not in self._leavers

    @property
    def storable_members(self) -> list[int]:
        """The ids of all who have taken part, except those who have since deleted their data."""
        return [member for member in self.names if member not in self.forgotten]

    def has_seat_for(self, member: int) -> bool:
        return member in self

    def seat(self, member: int) -> Seat | None:
        """Return the seat through which a person plays, or None if they have none here."""
        if not self.has_seat_for(member):
            return None
        sitting, side = self._places[member]
        return Seat(sitting, side)

    def record(self, member: int) -> Record:
        """Return a person's own record, with its secret."""
        sitting, side = self._places[member]
        return sitting.record(side)

    def round(self, member: int) -> Round:
        sitting, side = self._places[member]
        return sitting.rounds[side]

    def awaits_move_from(self, member: int) -> bool:
        """Whether the contest is waiting for a move from this person."""
        is_taking_part = member in self
        if not is_taking_part or self.over:
            return False
        sitting, side = self._places[member]
        return sitting.is_due(side)

    def finishers(self) -> list[int]:
        """Return the ids of the players whose rounds are over, in the order that they finished.

        The order is that in which this method first saw each round over. The room calls it after
        every move, when it saves the contest, so no two finishers are seen out of turn.
        """
        for member in self.names:
            if member not in self._finishers and self.record(member).over:
                self._finishers.append(member)
        return self._finishers

    def withdraw(self, member: int, absence: Absence | None) -> None:
        """Take a player out. `absence` is why they were removed, or None if they chose to leave."""
        self._leavers.append(member)
        self._stop_play_after_leaving(member)

    def _stop_play_after_leaving(self, member: int) -> None:
        """Block further moves in the game of a player who has left."""
        self._places[member].sitting.adjourned = True

    def abandon(self, absence: Absence) -> None:
        """Withdraw every player whose move is awaited, and record `absence` as the reason."""
        for member in self.names:
            if self.awaits_move_from(member):
                self.withdraw(member, absence)

    # Progress and outcome

    @property
    def over(self) -> bool:
        """Whether all the remaining players have finished, and no further game is to come."""
        remaining_players = [member for member in self.names if member not in self._leavers]
        all_finished = all(self.record(member).over for member in remaining_players)
        return all_finished and not self.between_games

    @property
    def is_playing(self) -> bool:
        """Whether a game is under way."""
        return not (self.over or self.between_games)

    @property
    @abstractmethod
    def winner(self) -> int | None:
        """The id of the winner of a contest that is over, or None if nobody won."""

    def watched_by(self, viewer: int) -> Watched | None:
        """Return what somebody who isn't playing may see, or None if `viewer` is a player."""
        return None if viewer in self else self._as_watched_by(viewer)

    @abstractmethod
    def _as_watched_by(self, watcher: int) -> Watched:
        """Return the game without anything that would help a player who was told it."""

    # Saving its rounds

    @property
    def needs_saving(self) -> bool:
        """Whether the latest game is over for everybody, but not yet in the players' histories."""
        return not self._rounds_are_saved and not self.is_playing

    def save_rounds(self) -> None:
        """Save each player's round of a finished game to their history. It is safe to repeat."""
        for member in self.storable_members:
            if not self.has_round_to_save(member):
                continue
            player = self._player_of(member)
            record = player.save(self.record(member))
            if record.over:  # a racer who left early has an unfinished round
                player.count_in_session(record)
        self._rounds_are_saved = True

    def has_round_to_save(self, member: int) -> bool:
        """Whether a player has a round here that will go into their history, but hasn't yet."""
        if self._rounds_are_saved or member not in self.names:
            return False
        return self._is_worth_saving(self.record(member))

    def _is_worth_saving(self, record: Record) -> bool:
        return record.over

    def has_unsaved_game_of(self, member: int) -> bool:
        """Whether a person has begun a game here that isn't in their history yet."""
        return self.has_round_to_save(member)

    @property
    @abstractmethod
    def delays_saving_a_round(self) -> bool:
        """Whether somebody has no move left to make, but their round can't be saved yet."""

    # What only a duel or a match has. These are the answers for a race.

    @property
    def between_games(self) -> bool:
        """Whether the contest is a match whose latest game is over, with another to follow."""
        return False

    def next_game(self) -> None:
        """Begin the next game of a contest that is `between_games`."""
        raise NotImplementedError

    def would_forfeit(self, member: int) -> bool:
        """Whether a person would lose the contest by leaving now."""
        return False

    def walkover_seen_by(self, viewer: int) -> Walkover | None:
        """Return who left the viewer's duel or match unfinished and why, or None if nobody did."""
        return None

    # What only a race has. These are the answers for a duel or a match.

    def admit_latecomer(self, member: int, name: str) -> None:
        """Add a new player to a contest that has started, if they may join."""
        return

    def could_spoil_race(self, member: int) -> bool:
        """Whether somebody has finished or solved a board in a race that is still on.

        It holds even if they have left since. A duellist or a code-maker knows a secret too, but
        only they would lose by telling it.
        """
        return False

    def shows_letters_to(self, viewer: int) -> bool:
        """Whether somebody may see what the racers have guessed."""
        return False

    def racers_seen_by(self, viewer: int, connected: Container[int]) -> list[Racer]:
        """Return the racers as `viewer` may see them, with the finishers first.

        `connected` has the ids of the people who are online.
        """
        return []

    def rounds_to_review(self) -> list[Record]:
        """Return the finished rounds of a race that the coach has yet to review."""
        return []

    def add_review(self, reviewed: Record) -> None:
        """Give a round's verdicts to each racer who made the same guesses."""
        return
