"""One race, duel or match of a room: who sits where, and how it stands."""

from collections.abc import Callable
from dataclasses import replace

from app.session.play.scoresheet import Scoresheet
from app.session.play.seat import Seat
from app.session.play.sitting import RoomLock, Sitting
from app.session.player import Player
from app.storage.rooms import StoredContest, StoredPlace
from core import Absence, Record, Round
from core.history.match import Match, leads_on
from core.history.rivalry import NamedGame, winners

MOST_RACERS = 8


class Contest:
    """Racers have a sitting each, and a pair shares one. Its room's lock guards all of it.

    No round leaves it until the game is over for everybody, so nobody's history, share text or
    export can tell a secret that somebody is still looking for.
    """

    def __init__(
        self, stored: StoredContest, player_of: Callable[[int], Player], umpire: RoomLock
    ) -> None:
        self._player_of = player_of
        self._umpire = umpire
        self.names = {place.member: place.name for place in stored.places}
        self.is_race = stored.places[0].record.rival is None
        self._finished = stored.finished
        self.gone = stored.gone
        self._lead = stored.lead
        self.scored = stored.scored
        self._saved = stored.saved or stored.scored
        self.absences: dict[int, Absence] = {}
        """Why each of those who have gone did, if it wasn't by choice."""
        self.forgotten: set[int] = set()
        """Those whose games may stay on the screens, but not on the disk."""
        self.judged: dict[int, Record | None] = {}
        """Racers' rounds with their verdicts. None is one that somebody is working on."""

        self._places: dict[int, tuple[Sitting, int]] = {}
        if self.is_race:
            for place in stored.places:
                self._seat_racer(place.member, place.record)
        else:
            sheets = [self._sheet(place.member, place.record) for place in stored.places]
            sitting = Sitting(*sheets, umpire=umpire)
            for side, member in enumerate(self.names):
                self._places[member] = sitting, side
        for member in self.gone:
            self._adjourn(member)

    def _sheet(self, member: int, record: Record) -> Scoresheet:
        return Scoresheet(self._player_of(member), record, alone=False)

    def _seat_racer(self, member: int, record: Record) -> None:
        sitting = Sitting(self._sheet(member, record), umpire=self._umpire)
        sitting.race_is_on = not self._saved
        self._places[member] = sitting, 0

    @property
    def remembered(self) -> list[int]:
        """Everybody who has been in it, except those who have been forgotten since."""
        return [member for member in self.names if member not in self.forgotten]

    @property
    def stored(self) -> StoredContest | None:
        """What the room's file keeps of it, which is nothing of anybody who was forgotten."""
        members = self.remembered
        if not members:
            return None
        if self.forgotten and not self.is_race:
            return None  # each side's record has the other's secret and guesses
        return StoredContest(
            places=[StoredPlace.of(m, self.names[m], self.record(m)) for m in members],
            finished=[member for member in self.finished if member in members],
            gone=[member for member in self.gone if member in members],
            lead=self._lead,
            scored=self.scored,
            saved=self._saved,
        )

    def __contains__(self, member: int) -> bool:
        return member in self.names and member not in self.gone

    def seats(self, member: int) -> bool:
        return member in self and self.deserter is None

    def seat(self, member: int) -> Seat | None:
        return Seat(*self._places[member]) if self.seats(member) else None

    @property
    def deserter(self) -> int | None:
        """Who left a pair with no finished game to show for it, if anybody did."""
        return self.gone[0] if self._broken_off and self._unfinished else None

    @property
    def _first(self) -> Record:
        """The first side's, which stands for a pair's game and has a race's secret."""
        return self.record(next(iter(self.names)))

    @property
    def _unfinished(self) -> bool:
        return not self._first.over or leads_on(self._first)

    def record(self, member: int) -> Record:
        sitting, side = self._places[member]
        return sitting.record(side)

    def round(self, member: int) -> Round:
        sitting, side = self._places[member]
        return sitting.rounds[side]

    def is_due(self, member: int) -> bool:
        if member not in self or self.over:
            return False
        sitting, side = self._places[member]
        return sitting.is_due(side)

    @property
    def finished(self) -> list[int]:
        """In the order in which they did. The room asks after every move."""
        self._finished += [m for m in self.names if self.record(m).over and m not in self._finished]
        return self._finished

    @property
    def between_games(self) -> bool:
        return not self.gone and self._first.over and leads_on(self._first)

    @property
    def _broken_off(self) -> bool:
        return not self.is_race and any(sitting.adjourned for sitting, _ in self._places.values())

    @property
    def _at_stake(self) -> bool:
        """Whether a pair has begun guessing, and hasn't played to the end."""
        if self.is_race:
            return False
        first, second = map(self.record, self.names)
        begun = (first.secrets[0] and second.secrets[0]) or (first.place and first.place.number > 1)
        return bool(begun) and self._unfinished

    def forfeits(self, member: int) -> bool:
        """Whether leaving would lose it."""
        return member in self and not self.over and self._at_stake and not self._has_won(member)

    def _has_won(self, member: int) -> bool:
        """A duel, but for the other side's last reply, which needs nothing more of them."""
        record = self.record(member)
        return record.setup.is_duel and record.solved and not record.over

    @property
    def over(self) -> bool:
        if self._broken_off:
            return True
        playing = (member for member in self.names if member not in self.gone)
        return all(self.record(member).over for member in playing) and not self.between_games

    @property
    def winner(self) -> int | None:
        """Once it is over. Of racers who took as many guesses, the first to finish."""
        if self.is_race:
            entries = {member: NamedGame("", self.record(member)) for member in self.finished}
            best = winners([*entries.values()])
            return next((member for member, entry in entries.items() if entry in best), None)
        first, second = self.names
        record = self.record(first)
        if self._broken_off and self._at_stake:
            return second if first in self.gone else first
        if record.place and record.over:
            lead = self._lead + Match([record]).lead
            return first if lead > 0 else second if lead < 0 else None
        return next((member for member in self.names if self.record(member).won), None)

    def shows_letters_to(self, member: int) -> bool:
        """Whether a racer may see the others' guesses, which would give the secret away."""
        return member in self and (self.over or self.record(member).solved)

    def admit(self, member: int, name: str) -> None:
        """A latecomer, if it is a race that nobody has finished and that they haven't been in."""
        open = self.is_race and not (self.finished or self.over) and len(self.names) < MOST_RACERS
        if open and member not in self.names:
            first = self._first
            started = self._player_of(member).clock()
            self._seat_racer(member, Record(first.id, first.setup, first.secrets, started))
            self.names[member] = name

    def next_game(self) -> None:
        sitting, _ = next(iter(self._places.values()))
        self._lead += Match([self._first]).lead
        self._finished = []
        self._saved = False
        sitting.next_game()

    @property
    def needs_saving(self) -> bool:
        return not self._saved and (self.over or self.between_games)

    def save_rounds(self) -> None:
        """Puts a game that is over for everybody into their histories. Repeating it is harmless."""
        for member in filter(self.has_round_to_keep, self.remembered):
            player = self._player_of(member)
            record = player.save(self.record(member))
            if record.over:
                player.count_in_session(record)
        for sitting, _ in self._places.values():
            sitting.race_is_on = False
        self._saved = True

    def has_round_to_keep(self, member: int) -> bool:
        """Whether they have a round that is still to go into their history.

        A racer who left keeps theirs to finish alone, so that a lost connection loses no streak.
        """
        if self._saved or member not in self.names:
            return False
        record = self.record(member)
        return record.over or (self.is_race and bool(record.guesses))

    def holds_game_of(self, member: int) -> bool:
        """Whether they have begun a game here that isn't in their history yet."""
        pair_is_playing = self._at_stake and not (self.over or self.between_games)
        return self.has_round_to_keep(member) or (pair_is_playing and member in self.names)

    @property
    def holds_up_a_round(self) -> bool:
        """Whether somebody with no more moves to make is waiting for their round to be saved."""
        done = [member for member in self.remembered if not self.is_due(member)]
        return any(self.has_round_to_keep(member) or self._has_won(member) for member in done)

    def withdraw(self, member: int, absence: Absence | None) -> None:
        """A duel is resigned. So is a match, whose unfinished game is in nobody's history."""
        sitting, side = self._places[member]
        if sitting.record(side).setup.is_duel and self.forfeits(member):
            sitting.give_up(side)
            for sheet in sitting.sheet(0), sitting.sheet(1):
                sheet.change(lambda record: replace(record, absence=absence))
        if absence:
            self.absences[member] = absence
        self.gone.append(member)
        self._adjourn(member)

    def abandon(self, absence: Absence) -> None:
        """Ends it when it can't be played on. Nobody loses a duel that wasn't lost already."""
        decided = self.is_race or any(map(self._has_won, self.names))
        for member in self.names:
            if decided and self.is_due(member):
                self.withdraw(member, absence)

    def _adjourn(self, member: int) -> None:
        sitting, _ = self._places[member]
        sitting.adjourned = sitting.adjourned or not self._has_won(member)
