"""Friends who play together live: contest after contest, with a running score."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from threading import RLock
from typing import NamedTuple

from app.session.coach.review import judged
from app.session.play.dealer import Dealer
from app.session.play.seat import Seat
from app.session.play.sitting import RoomLock
from app.session.player import Clock, Player
from app.session.rooms.contest import MOST_RACERS, Contest
from app.session.rooms.news import keep_news
from app.session.rooms.room_view import HIDDEN, Person, Racer, RoomView, Walkover
from app.session.work import Stop
from app.storage.rooms import RoomFiles, StoredContest, StoredPlace, StoredRoom
from app.text.friends import (
    YOU,
    final_score,
    game_lapsed,
    game_lost_on_time,
    last_reply_lost,
    left_behind,
)
from core import Absence, Record, Refusal, Setup, Vocabulary

PATIENCE = timedelta(minutes=3)
"""How long the rest must wait for somebody's move before they may go on without them."""
LAPSE = timedelta(days=1)
"""How long a room is kept with nobody in it, and how long one move may hold up others' rounds."""


class _Owed(NamedTuple):
    move: object
    """Equal for as long as the room waits for the same thing of them. None if it doesn't."""
    since: datetime


class Room:
    """Each person calls from a thread of their own. What can't be done raises a `Refusal`."""

    def __init__(
        self, stored: StoredRoom, files: RoomFiles, player_of: Callable[[int], Player], clock: Clock
    ) -> None:
        self.code, self.setup = stored.code, Setup.from_dict(stored.setup)
        self._files, self._player_of = files, player_of
        self._now: Clock = lambda: clock().astimezone(UTC)
        self._people, self._wins = stored.people, Counter(stored.wins)
        self._active, self._dealt = stored.active, stored.dealt
        self._lock = RLock()
        self._listeners: dict[int, Callable[[], None]] = {}
        """Of those who are connected."""
        self._ready: set[int] = set()
        self._owed: dict[int, _Owed] = {}
        self._game = 0
        self._contest = self._seated(stored.contest) if stored.contest else None
        self.closed = not stored.people

    def _seated(self, stored: StoredContest) -> Contest:
        return Contest(stored, self._player_of, RoomLock(self._lock, self._changed))

    def __contains__(self, member: int) -> bool:
        return member in self._people

    @property
    def members(self) -> set[int]:
        """Everybody of whom it holds anything, even if they have left."""
        with self._lock:
            players = self._contest.remembered if self._contest else []
            return {*self._people, *self._wins, *players}

    def holds_game_of(self, member: int) -> bool:
        with self._lock:
            return bool(self._contest and self._contest.holds_game_of(member))

    def stop(self) -> None:
        """Saves a duel that a restart would lose, since its winner has left the room's file."""
        with self._lock:
            contest = self._contest
            if contest and self._playing and contest.stored is None:
                for member in contest.remembered:
                    keep_news(self._player_of(member), last_reply_lost(self.code))
                contest.abandon(Absence.DISCONNECTED)
                self._changed()

    def resume(self) -> None:
        """Saves the rounds of a game that had just ended when the server was killed."""
        with self._lock:
            if self.closed or (self._contest and self._contest.needs_saving):
                self._changed()

    # Coming and going

    def join(self, member: int, name: str) -> None:
        with self._changing():
            most = 2 if self.setup.opponent else MOST_RACERS
            if self.closed or (member not in self and len(self._people) >= most):
                raise Refusal(f"Room {self.code} is {'closed' if self.closed else 'full'}")
            taken = {n.casefold() for other, n in self._people.items() if other != member}
            names = (f"{name} {number}" if number > 1 else name for number in count(1))
            self._people[member] = next(name for name in names if name.casefold() not in taken)

    def listen(self, member: int, listener: Callable[[], None] | None) -> None:
        """It is called after each change, from any thread. None is for a lost connection."""
        with self._changing():
            self._listeners.pop(member, None)
            self._ready.discard(member)
            if listener and member in self:
                self._listeners[member] = listener
                if self._contest:
                    self._contest.admit(member, self._people[member])

    def leave(self, member: int) -> None:
        with self._changing():
            self._remove(member)

    def _remove(self, member: int, absence: Absence | None = None) -> None:
        if self._contest and member in self._contest:
            self._contest.withdraw(member, absence)
        self._people.pop(member, None)
        self._ready.discard(member)
        if listener := self._listeners.pop(member, None):
            listener()
        self.closed = not self._people

    def forget(self, member: int, absence: Absence | None = None) -> None:
        """Takes them out of the room and out of its file. It never writes their history again."""
        with self._lock:
            if member not in self.members:
                return
            if self._contest and member in self._contest.names:
                self._contest.forgotten.add(member)
            self._remove(member, absence)
            self._wins.pop(member, None)
            self._changed()

    def lapse(self) -> None:
        """Closes it if nobody has been in it for long."""
        with self._lock:
            if self._listeners or self._now() - self._active < LAPSE:
                return
            if self._contest and self._playing:
                for member in self._people:
                    keep_news(self._player_of(member), game_lapsed(self.code, self.setup))
                self._contest.abandon(Absence.TIMED_OUT)
            self._people.clear()
            self.closed = True
            self._changed()

    def release_rounds(self) -> None:
        """Goes on without anybody who is away, and whose move has long held up others' rounds."""
        with self._lock:
            if not (self._contest and self._playing and self._contest.holds_up_a_round):
                return
            limit = self._now() - LAPSE
            owing = [m for m, owed in self._owed.items() if owed.move and owed.since <= limit]
            if away := [member for member in owing if member not in self._listeners]:
                self._time_out(away)
                self._changed()

    # Playing

    def seat(self, member: int) -> Seat | None:
        with self._lock:
            return self._contest.seat(member) if self._contest else None

    def get_ready(self, member: int) -> None:
        """The next game begins when all who are here are. Saying it again takes it back."""
        with self._changing():
            if self._playing:
                raise Refusal("A game is under way: you can join the next one")
            if member in self:
                self._ready ^= {member}

    def go_on(self, member: int) -> None:
        """Without those who have kept this person waiting too long."""
        with self._changing():
            overdue = [m for m, left in self._patience(member).items() if left <= timedelta()]
            if not overdue:
                raise Refusal("Nobody has kept you waiting for long enough")
            self._time_out(overdue)

    def _time_out(self, members: list[int]) -> None:
        for member in members:
            keep_news(self._player_of(member), self._news_of_timeout(member))
            self._remove(member, Absence.TIMED_OUT)

    def _news_of_timeout(self, member: int) -> str:
        contest = self._contest
        if contest and contest.forfeits(member):
            return game_lost_on_time(self.code, self.setup)
        round_kept = bool(contest and contest.has_round_to_keep(member))
        return left_behind(self.code, round_kept=round_kept)

    def _patience(self, member: int) -> dict[int, timedelta]:
        """How much longer this person must wait for each who is holding them up."""
        if member not in self._owed or self._owed[member].move:
            return {}
        now, free = self._now(), self._owed[member].since
        owing = {other: owed.since for other, owed in self._owed.items() if owed.move}
        return {other: max(since, free) + PATIENCE - now for other, since in owing.items()}

    @property
    def _playing(self) -> bool:
        return bool(self._contest and not (self._contest.over or self._contest.between_games))

    @property
    def _needed(self) -> list[int]:
        """For the next game. A race begins without anybody who has lost their connection."""
        return [m for m in self._people if m in self._listeners or self.setup.opponent]

    def _deal(self) -> None:
        self._ready.clear()
        self._game += 1
        if self._contest and self._contest.between_games:
            self._contest.next_game()
            return
        members = self._needed[::-1] if self._dealt % 2 else self._needed  # so a pair changes sides
        names = [self._people[member] for member in members]
        records = Dealer(self._player_of(members[0])).for_room(self.setup, names)
        self._contest = self._seated(StoredContest([*map(StoredPlace.of, members, names, records)]))
        self._dealt += 1

    # After each change

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._changed()

    def _changed(self) -> None:
        if self._contest:
            self._settle(self._contest)
        if len(self._needed) > 1 and self._ready.issuperset(self._needed):
            self._deal()
        self._note_owed()
        self._active = self._now()
        if self.closed:
            self._files.remove(self.code)
        else:
            self._files.write(self._stored)
        self._tell()

    def _settle(self, contest: Contest) -> None:
        """Saves and scores a game that has just ended."""
        if contest.needs_saving:
            # The file comes first, or a kill could reopen a game whose secret is in a history.
            self._files.write(self._stored)
            contest.save_rounds()
        if contest.over and not contest.scored:
            contest.scored = True
            winner = contest.winner
            if winner is not None and winner not in contest.forgotten:
                self._wins[winner] += 1

    def _tell(self) -> None:
        for listener in self._listeners.values():
            listener()

    def _note_owed(self) -> None:
        owed: dict[int, object] = dict.fromkeys(self._people)
        if self._playing and (contest := self._contest):
            for member in filter(contest.is_due, self._people):
                record = contest.record(member)
                owed[member] = self._game, record.turns, record.secrets
        elif self._ready:
            owed |= {member: "ready" for member in self._needed if member not in self._ready}
        same = {m: was for m, was in self._owed.items() if m in owed and was.move == owed[m]}
        self._owed = {member: _Owed(move, self._now()) for member, move in owed.items()} | same

    @property
    def _stored(self) -> StoredRoom:
        setup, contest = self.setup.to_dict(), self._contest.stored if self._contest else None
        people = self._people, dict(self._wins)
        return StoredRoom(self.code, setup, self._active, *people, self._dealt, contest)

    # What each may see

    def view(self, member: int) -> RoomView | None:
        """None for somebody who is no longer in it."""
        with self._lock:
            if member not in self:
                return None
            contest, owing = self._contest, [m for m, owed in self._owed.items() if owed.move]
            return RoomView(
                code=self.code,
                setup=self.setup,
                people=[self._person(other, member) for other in self._people],
                game=self._game,
                seated=bool(contest and contest.seats(member)),
                playing=self._playing,
                due=member in owing,
                forfeits=bool(contest and contest.forfeits(member)),
                round_kept=bool(contest and contest.has_round_to_keep(member)),
                awaited=[self._people[other] for other in owing if other != member],
                patience=min(self._patience(member).values(), default=None),
                racers=self._racers(contest, member) if contest and contest.is_race else [],
                walkover=self._walkover(contest, member) if contest else None,
            )

    def _walkover(self, contest: Contest, viewer: int) -> Walkover | None:
        deserter = contest.deserter
        if deserter is None or viewer not in contest:
            return None
        return Walkover(
            deserter=contest.names[deserter],
            won=contest.winner == viewer,
            absence=contest.absences.get(deserter),
        )

    def _person(self, member: int, viewer: int) -> Person:
        here, ready = member in self._listeners, member in self._ready
        playing = self._playing and bool(self._contest and member in self._contest)
        return Person(
            self._people[member], member == viewer, self._wins[member], here, ready, playing
        )

    def _racers(self, contest: Contest, viewer: int) -> list[Racer]:
        sees_letters = contest.shows_letters_to(viewer)
        racers = []
        for member in dict.fromkeys([*contest.finished, *contest.names]):
            record, clues = contest.record(member), contest.round(member).boards[0].clues
            if not sees_letters and member != viewer:
                clues = tuple(clue._replace(guess=HIDDEN * len(clue.guess)) for clue in clues)
            racers.append(
                Racer(
                    YOU if member == viewer else contest.names[member],
                    member == viewer,
                    member in self._listeners,
                    member in contest.gone,
                    clues,
                    final_score(record) if record.over else "",
                    contest.judged.get(member) or record if sees_letters and record.over else None,
                )
            )
        return racers

    # Who played best

    def judging(self, member: int, stop: Stop) -> Iterator[Record]:
        """Works out the verdicts on each finished racer that nobody else has taken up."""
        while claim := self._claim(member):
            contest, racer = claim
            done = None
            try:
                # In the same words for everybody, whatever each has set.
                record, rules = contest.record(racer), contest.round(racer).rules
                done = judged(record, rules, Vocabulary.EVERYDAY, stop)
            finally:
                with self._lock:
                    del contest.judged[racer]
                    contest.judged |= {racer: done} if done else {}
                    self._tell()
            yield done

    def has_unjudged(self, member: int) -> bool:
        with self._lock:
            return bool(self._unjudged(member))

    def _unjudged(self, member: int) -> list[int]:
        contest = self._contest
        if not (contest and contest.is_race and contest.shows_letters_to(member)):
            return []
        return [racer for racer in (member, *contest.finished) if racer not in contest.judged]

    def _claim(self, member: int) -> tuple[Contest, int] | None:
        with self._lock:
            if not (self._contest and (waiting := self._unjudged(member))):
                return None
            self._contest.judged[waiting[0]] = None
            return self._contest, waiting[0]
