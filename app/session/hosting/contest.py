"""One race, duel or match of a room: who sits where, and how it stands."""

from collections.abc import Callable

from app.session.play.scoresheet import Scoresheet
from app.session.play.seat import Seat
from app.session.play.sitting import Sitting, Umpire
from app.session.player import Player
from app.storage.rooms import StoredContest, StoredPlace
from core import Record, Round
from core.history.match import Match, leads_on
from core.history.rivalry import Entry, winners

MOST_RACERS = 8
_NOBODY = "Somebody"


class Contest:
    """Racers have a sitting each, and a pair shares one. Its room's lock guards all of it."""

    def __init__(
        self, stored: StoredContest, player_of: Callable[[int], Player], umpire: Umpire
    ) -> None:
        self.names = {place.member: place.name for place in stored.places}
        sheets = [Scoresheet(player_of(p.member), p.record, alone=False) for p in stored.places]
        self.is_race = sheets[0].record.rival is None
        if self.is_race:
            places = [(Sitting(sheet, umpire=umpire), 0) for sheet in sheets]
        else:
            places = [(shared := Sitting(*sheets, umpire=umpire), 0), (shared, 1)]
        self._player_of, self._umpire = player_of, umpire
        self._places = dict(zip(self.names, places, strict=True))
        self._finished, self.gone, self._lead = stored.finished, stored.gone, stored.lead
        self.scored = stored.scored
        self.forgotten: set[int] = set()
        """Whose names may stay on the screens, but not on the disk."""
        self.judged: dict[int, Record | None] = {}
        """Racers' rounds with their verdicts. None is one that somebody is working on."""
        for member in self.gone:
            self._adjourn(member)

    @property
    def stored(self) -> StoredContest:
        places = []
        for member, name in self.names.items():
            record = self.record(member)
            record = record.against(_NOBODY) if self.forgotten - {member} else record
            places.append(
                StoredPlace.of(member, _NOBODY if member in self.forgotten else name, record)
            )
        return StoredContest(places, self.finished, self.gone, self._lead, self.scored)

    def __contains__(self, member: int) -> bool:
        return member in self.names and member not in self.gone

    def seats(self, member: int) -> bool:
        return member in self and not self.deserter

    def seat(self, member: int) -> Seat | None:
        return Seat(*self._places[member]) if self.seats(member) else None

    @property
    def deserter(self) -> str:
        """Who left a pair with no finished game to show for it, if anybody did."""
        return self.names[self.gone[0]] if self._broken_off and self._unfinished else ""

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
        first, second, *_ = map(self.record, self.names)
        begun = (first.secrets[0] and second.secrets[0]) or (first.place and first.place.number > 1)
        return bool(begun) and not self.is_race and self._unfinished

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
        first, second, *_ = self.names
        record = self.record(first)
        if self.is_race:
            entries = {member: Entry("", self.record(member)) for member in self.finished}
            best = winners([*entries.values()])
            return next((member for member, entry in entries.items() if entry in best), None)
        if self._broken_off and self._at_stake:
            return second if first in self.gone else first
        if record.place and record.over:
            lead = self._lead + Match([record]).lead
            return first if lead > 0 else second if lead < 0 else None
        return next((member for member in self.names if self.record(member).won), None)

    def admit(self, member: int, name: str) -> None:
        """A latecomer, if it is a race that nobody has finished and that they haven't been in."""
        open = self.is_race and not (self.finished or self.over) and len(self.names) < MOST_RACERS
        if open and member not in self.names:
            player, record = self._player_of(member), self._first
            fresh = Record(record.id, record.setup, record.secrets, player.clock())
            sitting = Sitting(Scoresheet(player, fresh, alone=False), umpire=self._umpire)
            self.names[member], self._places[member] = name, (sitting, 0)

    def next_game(self) -> None:
        sitting, _ = next(iter(self._places.values()))
        self._lead += Match([self._first]).lead
        self._finished = []
        sitting.next_game()

    def withdraw(self, member: int) -> None:
        """A racer's round is theirs to finish alone, so that a lost connection loses no streak.

        A duel is resigned. So is a match, whose unfinished game is in nobody's history.
        """
        sitting, side = self._places[member]
        record = sitting.record(side)
        if self.is_race and record.guesses and not record.over:
            sitting.sheet(side).player.save(record)
        elif record.setup.is_duel and self.forfeits(member):
            sitting.give_up(side)
        self.gone.append(member)
        self._adjourn(member)

    def _adjourn(self, member: int) -> None:
        sitting, _ = self._places[member]
        sitting.adjourned = sitting.adjourned or not self._has_won(member)
