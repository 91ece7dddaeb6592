"""One race, duel or match of a room: who sits where, and how it stands."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import NamedTuple

from app.session.play.scoresheet import Scoresheet
from app.session.play.seat import Seat
from app.session.play.sitting import RoomLock, Sitting
from app.session.player import Player
from app.session.rooms.room_view import Racer, Walkover
from app.storage.rooms import StoredContest, StoredPlace
from app.text.friends import YOU, final_score
from core import Absence, Clue, Record, Round
from core.history.match import Match, leads_on
from core.history.rivalry import NamedGame, winners

MOST_RACERS = 8

_HIDDEN_LETTER = " "


class _Place(NamedTuple):
    """Where one person plays: a sitting, and their side of it."""

    sitting: Sitting
    side: int


class Contest:
    """A race, in which each racer has a sitting, or a duel or match, whose pair shares one.

    People are named by their accounts' ids, and the room's lock guards all of it.

    No round leaves it until the game is over for everybody, so nobody's history, share text or
    export can tell a secret that somebody is still looking for.
    """

    def __init__(
        self, stored: StoredContest, player_of: Callable[[int], Player], room_lock: RoomLock
    ) -> None:
        self._player_of = player_of
        self._room_lock = room_lock
        self.names = {place.member: place.name for place in stored.places}
        """The name of everybody who has been in it, by their id."""
        self.is_race = stored.places[0].record.rival is None
        self.scored = stored.scored
        """Whether the room has counted its winner."""
        self.forgotten: set[int] = set()
        """Those whose games may stay on the screens, but not on the disk."""
        self.judged: dict[int, Record | None] = {}
        """Racers' rounds with their verdicts. None is one that somebody is working on."""
        self._finishers = stored.finished
        self._gone = stored.gone
        self._absences: dict[int, Absence] = {}
        """Why each of those who have gone did, if it wasn't by choice."""
        self._earlier_lead = stored.lead
        """The first side's lead over the earlier games of a match."""
        self._saved = stored.saved or stored.scored

        self._places: dict[int, _Place] = {}
        if self.is_race:
            for place in stored.places:
                self._seat_racer(place.member, place.record)
        else:
            self._seat_pair(stored.places)
        for member in self._gone:
            self._adjourn_for(member)

    def _seat_racer(self, member: int, record: Record) -> None:
        """Give a racer a sitting of their own."""
        sitting = Sitting(self._scoresheet(member, record), room_lock=self._room_lock)
        sitting.race_is_on = not self._saved
        self._places[member] = _Place(sitting, side=0)

    def _seat_pair(self, stored_places: list[StoredPlace]) -> None:
        """Give two people a side each of one sitting."""
        sheets = [self._scoresheet(place.member, place.record) for place in stored_places]
        sitting = Sitting(*sheets, room_lock=self._room_lock)
        for side, place in enumerate(stored_places):
            self._places[place.member] = _Place(sitting, side)

    def _scoresheet(self, member: int, record: Record) -> Scoresheet:
        """Return a scoresheet that keeps a round out of its player's history for now."""
        return Scoresheet(self._player_of(member), record, alone=False)

    def to_stored(self) -> StoredContest | None:
        """Return what the room's file keeps of it, which is nothing of anybody forgotten."""
        members = self.remembered
        if not members:
            return None
        if self.forgotten and not self.is_race:
            return None  # each side's record has the other's secret and guesses
        places = [
            StoredPlace.of(member, self.names[member], self.record(member)) for member in members
        ]
        return StoredContest(
            places=places,
            finished=[member for member in self.finishers() if member in members],
            gone=[member for member in self._gone if member in members],
            lead=self._earlier_lead,
            scored=self.scored,
            saved=self._saved,
        )

    # Its people

    def __contains__(self, member: int) -> bool:
        """Whether a person has been in it, and hasn't left."""
        return member in self.names and member not in self._gone

    @property
    def remembered(self) -> list[int]:
        """Everybody who has been in it, except those who have been forgotten since."""
        return [member for member in self.names if member not in self.forgotten]

    def has_seat_for(self, member: int) -> bool:
        """Whether a person is in it, and hasn't been left without an opponent."""
        return member in self and self._deserter is None

    def seat(self, member: int) -> Seat | None:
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

    def is_due(self, member: int) -> bool:
        """Whether it is waiting for a move from this person."""
        if member not in self or self.over:
            return False
        sitting, side = self._places[member]
        return sitting.is_due(side)

    def finishers(self) -> list[int]:
        """Note who has just finished, and return all who have, in the order in which they did.

        The order is right because the room stores the contest, and so asks, after every move.
        """
        for member in self.names:
            if member not in self._finishers and self.record(member).over:
                self._finishers.append(member)
        return self._finishers

    def would_forfeit(self, member: int) -> bool:
        """Whether a person would lose a duel or a match by leaving now."""
        if member not in self or self.over:
            return False
        return self._is_at_stake and not self._awaits_last_reply(member)

    def _awaits_last_reply(self, member: int) -> bool:
        """Whether a duellist has found the word, and the other side has only one reply left."""
        record = self.record(member)
        return record.setup.is_duel and record.solved and not record.over

    # How it stands

    @property
    def over(self) -> bool:
        """Whether it was broken off, or all who are still in it have played to the end."""
        if self._is_broken_off:
            return True
        still_in = [member for member in self.names if member in self]
        all_finished = all(self.record(member).over for member in still_in)
        return all_finished and not self.between_games

    @property
    def between_games(self) -> bool:
        """Whether it is a match that has finished one game, and can go on to the next."""
        record = self._first_record
        return not self._gone and record.over and leads_on(record)

    @property
    def is_playing(self) -> bool:
        """Whether a game is under way."""
        return not (self.over or self.between_games)

    @property
    def _first_record(self) -> Record:
        """The first side's record, which stands for a pair's game and has a race's secret."""
        first_member = next(iter(self.names))
        return self.record(first_member)

    @property
    def _has_play_left(self) -> bool:
        """Whether a pair's game is unfinished, or their match has another game to come."""
        record = self._first_record
        return not record.over or leads_on(record)

    @property
    def _is_broken_off(self) -> bool:
        """Whether one of a pair has left, so that the other can't play on."""
        if self.is_race:
            return False
        return any(place.sitting.adjourned for place in self._places.values())

    @property
    def _deserter(self) -> int | None:
        """The one of a pair who left before they had played to the end, if either did."""
        if self._is_broken_off and self._has_play_left:
            return self._gone[0]
        return None

    @property
    def _is_at_stake(self) -> bool:
        """Whether a pair has begun guessing, and hasn't played to the end."""
        if self.is_race:
            return False
        both_have_chosen = all(self.record(member).secrets[0] for member in self.names)
        place_in_match = self._first_record.place
        is_later_game = place_in_match is not None and place_in_match.number > 1
        return (both_have_chosen or is_later_game) and self._has_play_left

    @property
    def winner(self) -> int | None:
        """The person who has won it, once it is over. A draw has none."""
        return self._winner_of_race() if self.is_race else self._winner_of_pair()

    def _winner_of_race(self) -> int | None:
        """Return the racer with the best result. Of several, it is the first to have finished."""
        games = {member: NamedGame("", self.record(member)) for member in self.finishers()}
        best_games = winners(list(games.values()))
        for member, game in games.items():
            if game in best_games:
                return member
        return None

    def _winner_of_pair(self) -> int | None:
        """Return the winner of a duel or a match, who may have won because the other side left."""
        first, second = self.names
        if self._is_broken_off and self._is_at_stake:
            return second if first in self._gone else first
        record = self.record(first)
        if record.place and record.over:
            lead = self._earlier_lead + Match([record]).lead
            if lead == 0:
                return None
            return first if lead > 0 else second
        for member in first, second:
            if self.record(member).won:
                return member
        return None

    # Changes

    def admit_latecomer(self, member: int, name: str) -> None:
        """Seat somebody new, if it is a race that nobody has finished and that has room."""
        if not self.is_race or self.finishers() or self.over:
            return
        if member in self.names or len(self.names) >= MOST_RACERS:
            return
        first = self._first_record
        started = self._player_of(member).clock()
        self._seat_racer(member, Record(first.id, first.setup, first.secrets, started))
        self.names[member] = name

    def next_game(self) -> None:
        """Begin the next game of a match."""
        self._earlier_lead += Match([self._first_record]).lead
        self._finishers = []
        self._saved = False
        shared_sitting = next(iter(self._places.values())).sitting
        shared_sitting.next_game()

    def withdraw(self, member: int, absence: Absence | None) -> None:
        """Take a person out of it. They lose a duel or a match that is at stake.

        The unfinished game of a match goes into nobody's history.
        """
        if self.record(member).setup.is_duel and self.would_forfeit(member):
            self._resign_duel(member, absence)
        if absence:
            self._absences[member] = absence
        self._gone.append(member)
        self._adjourn_for(member)

    def _resign_duel(self, member: int, absence: Absence | None) -> None:
        """Give up for a duellist, and note on both records why they are absent."""
        sitting, side = self._places[member]
        sitting.give_up(side)
        for sheet in sitting.sheet(0), sitting.sheet(1):
            sheet.change(lambda record: replace(record, absence=absence))

    def _adjourn_for(self, member: int) -> None:
        """Stop play at a leaver's sitting, unless all that remains is the other's last reply."""
        if not self._awaits_last_reply(member):
            self._places[member].sitting.adjourned = True

    def abandon(self, absence: Absence) -> None:
        """End it when it can't be played on. Nobody loses a duel that wasn't lost already."""
        word_was_found = any(self._awaits_last_reply(member) for member in self.names)
        if not (self.is_race or word_was_found):
            return
        for member in self.names:
            if self.is_due(member):
                self.withdraw(member, absence)

    # Saving its rounds

    @property
    def needs_saving(self) -> bool:
        """Whether a game is over for everybody, and isn't in their histories yet."""
        return not self._saved and not self.is_playing

    def save_rounds(self) -> None:
        """Put a game that is over for everybody into their histories. Repeating it is harmless."""
        for member in self.remembered:
            if not self.has_round_to_save(member):
                continue
            player = self._player_of(member)
            record = player.save(self.record(member))
            if record.over:
                player.count_in_session(record)
        for place in self._places.values():
            place.sitting.race_is_on = False
        self._saved = True

    def has_round_to_save(self, member: int) -> bool:
        """Whether a person has a round that is still to go into their history.

        A racer who left keeps theirs to finish alone, so that a lost connection loses no streak.
        """
        if self._saved or member not in self.names:
            return False
        record = self.record(member)
        return record.over or (self.is_race and bool(record.guesses))

    def holds_game_of(self, member: int) -> bool:
        """Whether a person has begun a game here that isn't in their history yet."""
        if self.has_round_to_save(member):
            return True
        return member in self.names and self._is_at_stake and self.is_playing

    @property
    def holds_up_a_round(self) -> bool:
        """Whether somebody with no more moves to make is waiting for their round to be saved."""
        done = [member for member in self.remembered if not self.is_due(member)]
        return any(
            self.has_round_to_save(member) or self._awaits_last_reply(member) for member in done
        )

    # What each person may see

    def shows_letters_to(self, viewer: int) -> bool:
        """Whether a racer may see the others' guesses, which would give the secret away."""
        return viewer in self and (self.over or self.record(viewer).solved)

    def racers_seen_by(self, viewer: int, connected: Container[int]) -> list[Racer]:
        """Return a race's racers as one person may see them, with the finishers first."""
        if not self.is_race:
            return []
        finishers = self.finishers()
        unfinished = [member for member in self.names if member not in finishers]
        return [
            self._racer_seen_by(viewer, member, is_connected=member in connected)
            for member in finishers + unfinished
        ]

    def _racer_seen_by(self, viewer: int, member: int, *, is_connected: bool) -> Racer:
        """Return one racer, without any letters that the viewer may not see yet."""
        is_viewer = member == viewer
        sees_all_letters = self.shows_letters_to(viewer)
        record = self.record(member)
        clues = self.round(member).boards[0].clues
        if not (is_viewer or sees_all_letters):
            clues = tuple(_without_letters(clue) for clue in clues)
        visible_record = None
        if sees_all_letters and record.over:
            visible_record = self.judged.get(member) or record
        return Racer(
            name=YOU if is_viewer else self.names[member],
            you=is_viewer,
            present=is_connected,
            gone=member in self._gone,
            clues=clues,
            score=final_score(record) if record.over else "",
            record=visible_record,
        )

    def walkover_seen_by(self, viewer: int) -> Walkover | None:
        """Return how the viewer's opponent left a duel or a match unfinished, if they did."""
        deserter = self._deserter
        if deserter is None or viewer not in self:
            return None
        return Walkover(
            deserter=self.names[deserter],
            won=self.winner == viewer,
            absence=self._absences.get(deserter),
        )

    def next_to_judge(self, viewer: int) -> int | None:
        """Return a finished racer whom nobody has begun to judge, and whom the viewer may see.

        The viewer's own round comes first.
        """
        if not (self.is_race and self.shows_letters_to(viewer)):
            return None
        for racer in [viewer, *self.finishers()]:
            if racer not in self.judged:
                return racer
        return None


def _without_letters(clue: Clue) -> Clue:
    """Return a clue with its reply, and blanks in place of its guess."""
    return clue._replace(guess=_HIDDEN_LETTER * len(clue.guess))
