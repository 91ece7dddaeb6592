"""One race, duel or match in a room: its players, their rounds, and its outcome."""

from collections.abc import Callable, Container
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from app.session.play.scoresheet import Scoresheet
from app.session.play.seat import Seat
from app.session.play.sitting import RoomLock, Sitting
from app.session.player import Player
from app.session.rooms.race_review import RACE_VOCABULARY
from app.session.rooms.racer import Racer
from app.session.rooms.room_view import Walkover
from app.storage.rooms import StoredContest, StoredPlace
from app.text.friends import YOU, final_score
from core import Absence, Clue, Record, Round, Setup
from core.history.match import Match, has_next_game
from core.history.rivalry import NamedGame, winners

MOST_RACERS = 8

_HIDDEN_LETTER = " "


class _Place(NamedTuple):
    """Where one person plays: the `Sitting` that runs their game, and their side, 0 or 1."""

    sitting: Sitting
    side: int


class Contest:
    """One race, duel or match between people in a room.

    In a race, everybody looks for the same secret, each in a `Sitting` of their own. In a duel, or
    a match of several games, a pair of players shares one sitting. A `member` is the id of a
    player's account. The caller must hold the room's lock.

    No round is saved to a history until the game is over for everybody, so that no history, share
    text or export can reveal a secret that somebody is still looking for.
    """

    def __init__(
        self, stored: StoredContest, player_of: Callable[[int], Player], room_lock: RoomLock
    ) -> None:
        """Begin or resume a race, duel or match between the people in a room.

        `stored` has its players and their rounds so far. `player_of` returns the player who has an
        account id.
        """
        self._player_of = player_of
        self._room_lock = room_lock
        self.names = {place.member: place.name for place in stored.places}
        """The name of everybody who has taken part, by account id, including those who left."""
        self.is_race = stored.places[0].record.rival is None
        """Whether it is a race, as opposed to a duel or a match between two players."""
        self.scored = stored.scored
        """Whether the room has added the winner's point to its score."""
        self.forgotten: set[int] = set()
        """Players who have deleted their data. Their games are still shown, but never stored."""
        self._reviewed_records: dict[int, Record] = {}
        """Each racer's round with the coach's verdicts, once it has been reviewed."""
        self._finishers = stored.finished
        """The players whose rounds are over, in the order that they finished."""
        self._leavers = stored.gone
        """The players who have left or been removed, in that order."""
        self._absences: dict[int, Absence] = {}
        """Why each player was removed, for those who didn't leave by choice."""
        self._earlier_lead = stored.lead
        """How many fewer guesses the first side needed in a match's earlier games."""
        self._rounds_are_saved = stored.saved or stored.scored
        """Whether the latest game is in the players' histories, as it is if it has been scored."""

        self._places: dict[int, _Place] = {}
        """Each player's game in progress, and which side of it is theirs."""
        if self.is_race:
            for place in stored.places:
                self._seat_racer(place.member, place.record)
        else:
            self._seat_pair(stored.places)
        for member in self._leavers:
            self._stop_play_after_leaving(member)

    def _seat_racer(self, member: int, record: Record) -> None:
        """Give a racer a `Sitting` of their own, which is the object that runs their round."""
        sitting = Sitting(self._scoresheet(member, record), room_lock=self._room_lock)
        # A finished round is held open while the race is on, which is until its rounds are saved.
        sitting.race_is_on = not self._rounds_are_saved
        self._places[member] = _Place(sitting, side=0)

    def _seat_pair(self, stored_places: list[StoredPlace]) -> None:
        """Give the two players of a duel or match a side each of the `Sitting` that runs it."""
        scoresheets = [self._scoresheet(place.member, place.record) for place in stored_places]
        sitting = Sitting(*scoresheets, room_lock=self._room_lock)
        for side, place in enumerate(stored_places):
            self._places[place.member] = _Place(sitting, side)

    def _scoresheet(self, member: int, record: Record) -> Scoresheet:
        """Return a scoresheet that tracks a player's round without saving it to their history."""
        return Scoresheet(self._player_of(member), record, in_live_room=True)

    def to_stored(self) -> StoredContest | None:
        """Return the contest in the form that the room's file stores, or None if it can't be.

        Players who have deleted their data are left out. The result is None if that leaves nobody,
        or if it leaves only one player of a duel or match.
        """
        members = self.storable_members
        if not members:
            return None
        somebody_deleted_their_data = bool(self.forgotten)
        if somebody_deleted_their_data and not self.is_race:
            return None  # each side's record has the other's secret and guesses
        places = [
            StoredPlace.of(member, self.names[member], self.record(member)) for member in members
        ]
        return StoredContest(
            places=places,
            finished=[member for member in self.finishers() if member in members],
            gone=[member for member in self._leavers if member in members],
            lead=self._earlier_lead,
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

    # The players

    def __contains__(self, member: int) -> bool:
        """Whether a person is taking part in the contest, and hasn't left it."""
        return member in self.names and member not in self._leavers

    @property
    def storable_members(self) -> list[int]:
        """The ids of all who have taken part, except those who have since deleted their data."""
        return [member for member in self.names if member not in self.forgotten]

    def has_seat_for(self, member: int) -> bool:
        """Whether a person is still in the contest, and no opponent has left it unfinished."""
        return member in self and self._deserter is None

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

    def would_forfeit(self, member: int) -> bool:
        """Whether a person would lose a duel or a match by leaving now.

        They wouldn't if they have found the word, and only the opponent's last turn remains.
        """
        if member not in self or self.over:
            return False
        return self._is_duel_or_match_under_way and not self._awaits_equalizing_turn(member)

    def _awaits_equalizing_turn(self, member: int) -> bool:
        """Whether a player has found the word in a duel, but the opponent has one turn left.

        That last turn lets the player who went second make an equal number of guesses.
        """
        record = self.record(member)
        return record.setup.is_duel and record.solved and not record.over

    # Progress and outcome

    @property
    def over(self) -> bool:
        """Whether the whole contest has ended.

        It has if a player's leaving cut a duel or match short, or if all the remaining players have
        finished and no further game of a match is to come.
        """
        if self._was_cut_short:
            return True
        remaining_players = [member for member in self.names if member not in self._leavers]
        all_finished = all(self.record(member).over for member in remaining_players)
        return all_finished and not self.between_games

    @property
    def between_games(self) -> bool:
        """Whether the contest is a match whose latest game is over, with another to follow."""
        if self._leavers:
            return False  # a match can't go on without one of its players
        latest_game = self._first_record
        return latest_game.over and has_next_game(latest_game)

    @property
    def is_playing(self) -> bool:
        """Whether a game is under way."""
        return not (self.over or self.between_games)

    @property
    def _first_record(self) -> Record:
        """The first player's record, for reading what all the records share, such as the set-up."""
        first_member = next(iter(self.names))
        return self.record(first_member)

    @property
    def _has_play_left(self) -> bool:
        """Whether a duel or match has an unfinished game, or another game still to come."""
        record = self._first_record
        return not record.over or has_next_game(record)

    @property
    def _was_cut_short(self) -> bool:
        """Whether play in a duel or match was stopped because one of its two players left."""
        if self.is_race:
            return False
        return any(place.sitting.adjourned for place in self._places.values())

    @property
    def _deserter(self) -> int | None:
        """The id of the player who left a duel or match before its end, or None if nobody did."""
        if self._was_cut_short and self._has_play_left:
            return self._leavers[0]  # if both have left, it was the first who broke off play
        return None

    @property
    def _is_duel_or_match_under_way(self) -> bool:
        """Whether this is a duel or a match that has begun, but hasn't been played to the end.

        It begins once both players have chosen their first secrets. From then on, a player who
        leaves forfeits it.
        """
        if self.is_race:
            return False
        # A secret is blank until it is chosen, and is blank again as each later game begins.
        both_have_chosen = all(self.record(member).secrets[0] != "" for member in self.names)
        place_in_match = self._first_record.place
        is_later_game = place_in_match is not None and place_in_match.number > 1
        return (both_have_chosen or is_later_game) and self._has_play_left

    @property
    def winner(self) -> int | None:
        """The id of the winner of a contest that is over, or None if nobody won."""
        return self._winner_of_race() if self.is_race else self._winner_of_pair()

    def _winner_of_race(self) -> int | None:
        """Return the id of the racer with the best result, or None if nobody won.

        A tie goes to the racer who finished first.
        """
        # `winners` compares named games, but the names play no part in the comparison.
        games = {member: NamedGame("", self.record(member)) for member in self.finishers()}
        best_games = winners(list(games.values()))
        for member, game in games.items():
            if game in best_games:
                return member
        return None

    def _winner_of_pair(self) -> int | None:
        """Return the id of the winner of a duel or a match, or None if nobody won.

        A player wins if the opponent forfeited by leaving. Otherwise a match goes to the player who
        needed fewer guesses over all its games, and a duel to the one whose record is a win.
        """
        first, second = self.names
        was_forfeited = self._was_cut_short and self._is_duel_or_match_under_way
        if was_forfeited:
            return second if first in self._leavers else first
        record = self.record(first)
        is_match_game = record.place is not None
        if is_match_game and record.over:
            guesses_saved_in_this_game = Match([record]).lead
            first_players_lead = self._earlier_lead + guesses_saved_in_this_game
            if first_players_lead == 0:
                return None
            return first if first_players_lead > 0 else second
        for member in first, second:
            if self.record(member).won:
                return member
        return None

    # Changes

    def admit_latecomer(self, member: int, name: str) -> None:
        """Add a new player to a race that has started, with the same secret, if they may join."""
        if not self.is_race:
            return
        is_too_late = bool(self.finishers()) or self.over
        has_taken_part = member in self.names
        is_full = len(self.names) >= MOST_RACERS
        if is_too_late or has_taken_part or is_full:
            return
        first_record = self._first_record
        started = self._player_of(member).clock()
        record = Record(first_record.id, first_record.setup, first_record.secrets, started)
        self._seat_racer(member, record)
        self.names[member] = name

    def next_game(self) -> None:
        """Add the finished game to a match's running lead, and begin the match's next game."""
        guesses_saved_by_first_player = Match([self._first_record]).lead
        self._earlier_lead += guesses_saved_by_first_player
        self._finishers = []
        self._rounds_are_saved = False
        # The two players of a match share one sitting, so either player's place leads to it.
        either_place = next(iter(self._places.values()))
        either_place.sitting.next_game()

    def withdraw(self, member: int, absence: Absence | None) -> None:
        """Take a player out of the contest, forfeiting any duel or match that is in progress.

        `absence` is why they were removed, or None if they chose to leave. A forfeited duel is
        recorded as given up. A match's game is just left unfinished, so no history will get it.
        """
        if self.record(member).setup.is_duel and self.would_forfeit(member):
            self._resign_duel(member, absence)
        if absence:
            self._absences[member] = absence
        self._leavers.append(member)
        self._stop_play_after_leaving(member)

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
            self._places[member].sitting.adjourned = True

    def abandon(self, absence: Absence) -> None:
        """Withdraw every player whose move is awaited, and record `absence` as the reason.

        This applies to a race, and to a duel with only its equalizing last turn left. Any other
        duel or match is left as it is, so that nobody loses it.
        """
        only_last_turn_is_left = any(self._awaits_equalizing_turn(member) for member in self.names)
        if not (self.is_race or only_last_turn_is_left):
            return
        for member in self.names:
            if self.awaits_move_from(member):
                self.withdraw(member, absence)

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
        # Each racer's game was held open while others were playing, and can now end.
        for place in self._places.values():
            place.sitting.race_is_on = False
        self._rounds_are_saved = True
        for racer in self._reviewed_records:
            self._save_review(racer)

    def has_round_to_save(self, member: int) -> bool:
        """Whether a player has a round here that will be saved to their history, but isn't yet.

        That is a finished round, or a racer's unfinished one with at least one guess. A racer who
        left can then finish it alone, so that a lost connection doesn't break a streak.
        """
        if self._rounds_are_saved or member not in self.names:
            return False
        record = self.record(member)
        return record.over or (self.is_race and bool(record.guesses))

    def has_unsaved_game_of(self, member: int) -> bool:
        """Whether a person has begun a game here that isn't in their history yet."""
        if self.has_round_to_save(member):
            return True
        # An unfinished duel or match game has no round to save yet, but will have when it ends.
        # Between two games of a match, the match is under way but no game is being played.
        is_mid_game = self._is_duel_or_match_under_way and self.is_playing
        has_taken_part = member in self.names  # even if they have left since
        return has_taken_part and is_mid_game

    @property
    def delays_saving_a_round(self) -> bool:
        """Whether somebody has no move left to make, but their round can't be saved yet.

        No round is saved until everybody has finished. So a finished racer waits for the others. A
        duellist who has found the word waits for the opponent's last turn.
        """
        idle_players = [
            member for member in self.storable_members if not self.awaits_move_from(member)
        ]
        return any(
            self.has_round_to_save(member) or self._awaits_equalizing_turn(member)
            for member in idle_players
        )

    # What each person may see

    def could_spoil_race(self, member: int) -> bool:
        """Whether somebody has finished or solved a board in a race that is still on.

        It holds even if they have left since. A duellist or a code-maker knows a secret too, but
        only they would lose by telling it.
        """
        if not self.is_race or member not in self.names or self.over:
            return False
        has_solved_a_board = any(board.solved for board in self.round(member).boards)
        return has_solved_a_board or self.record(member).over

    def shows_letters_to(self, viewer: int) -> bool:
        """Whether a racer may see the letters of the others' guesses.

        The letters could reveal the secret, so they are hidden until the viewer has found it or the
        race is over.
        """
        return viewer in self and (self.over or self.record(viewer).solved)

    def racers_seen_by(self, viewer: int, connected: Container[int]) -> list[Racer]:
        """Return the racers as `viewer` may see them, finishers first, or [] if it isn't a race.

        `connected` has the ids of the people who are online.
        """
        if not self.is_race:
            return []
        finishers = self.finishers()
        unfinished = [member for member in self.names if member not in finishers]
        return [
            self._racer_seen_by(viewer, member, is_connected=member in connected)
            for member in finishers + unfinished
        ]

    def _racer_seen_by(self, viewer: int, member: int, *, is_connected: bool) -> Racer:
        """Return the progress of the racer `member`, hiding letters that `viewer` may not see."""
        is_viewer = member == viewer
        sees_all_letters = self.shows_letters_to(viewer)
        record = self.record(member)
        clues = self.round(member).boards[0].clues
        if not (is_viewer or sees_all_letters):
            clues = tuple(_without_letters(clue) for clue in clues)
        visible_record = None
        if sees_all_letters and record.over:
            visible_record = self._reviewed_records.get(member, record)
        return Racer(
            name=YOU if is_viewer else self.names[member],
            you=is_viewer,
            present=is_connected,
            gone=member in self._leavers,
            clues=clues,
            score=final_score(record) if record.over else "",
            record=visible_record,
        )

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

    # Who played best

    def rounds_to_review(self) -> list[Record]:
        """Return the finished rounds of a race that the coach has yet to review."""
        finishers = self.finishers() if self.is_race else []
        return [self.record(racer) for racer in finishers if racer not in self._reviewed_records]

    def add_review(self, reviewed: Record) -> None:
        """Give a round's verdicts to each racer who made the same guesses."""
        for racer in self.finishers():
            record = self.record(racer)
            if record.id == reviewed.id and record.guesses == reviewed.guesses:
                with_verdicts = replace(record, skill=reviewed.skill, verdicts=reviewed.verdicts)
                self._reviewed_records[racer] = with_verdicts
                self._save_review(racer)

    def _save_review(self, racer: int) -> None:
        """Spare a racer's own process the same review, once their history has the round."""
        reviewed = self._reviewed_records.get(racer)
        if not self._rounds_are_saved or racer in self.forgotten or reviewed is None:
            return
        player = self._player_of(racer)
        if reviewed.verdicts and player.settings.vocabulary is RACE_VOCABULARY:
            player.save_review(reviewed)


def _without_letters(clue: Clue) -> Clue:
    """Return a copy of a clue that keeps its feedback, but has spaces in place of its guess."""
    return clue._replace(guess=_HIDDEN_LETTER * len(clue.guess))
