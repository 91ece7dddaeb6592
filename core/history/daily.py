"""The daily puzzle: the same secret for everybody whose calendar shows the same date."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import NamedTuple, Self

from core.games.setup import Game, Setup
from core.history.record import Record
from core.history.stats import Streak
from core.words.language import ENGLISH

FIRST_DAY = date(2025, 1, 1)
"""The date of puzzle 1."""


DAILY_BOARDS = 1, 4, 8


class Series(NamedTuple):
    """A run of dailies, with a streak of its own. The mode that a day is played in is no matter."""

    game: Game
    boards: int = 1
    language: str = ENGLISH

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(setup.game, setup.boards, setup.language)

    @property
    def setup(self) -> Setup:
        return Setup(self.game, boards=self.boards, language=self.language)

    @property
    def _name(self) -> str:
        """Ids and every day's secrets rest on it, so it can never change."""
        language = "" if self.language == ENGLISH else f"-{self.language}"
        return f"{self.game}{language}" + ("" if self.boards == 1 else f"-x{self.boards}")

    def id(self, number: int) -> str:
        """Of a daily's record. It is the same everywhere, so a daily counts once."""
        return f"{self._name}-daily-{number}"

    def secrets(self, number: int, pool: Sequence[str]) -> tuple[str, ...]:
        """Each pass through the pool is a new shuffle of it, so nothing repeats within a pass."""
        cycle, day = divmod(number - 1, len(pool) // self.boards)
        name = self._name

        # A hash, unlike `random.shuffle`, gives the same order in every version of Python.
        def lot(secret: str) -> bytes:
            return hashlib.sha256(f"{name}:{cycle}:{secret}".encode()).digest()

        return tuple(sorted(pool, key=lot)[day * self.boards : (day + 1) * self.boards])


def daily_number(day: date) -> int:
    """Counted in calendar days, so that neither time zones nor clock changes matter."""
    return day.toordinal() - FIRST_DAY.toordinal() + 1


def daily_date(number: int) -> date:
    return FIRST_DAY + timedelta(days=number - 1)


def until_next_daily(now: datetime) -> timedelta:
    """The time to midnight in `now`'s zone, which is the system's if `now` is naive."""
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
    return midnight.astimezone(UTC) - now.astimezone(UTC)


def dailies_by_series(records: Iterable[Record]) -> dict[Series, dict[int, Record]]:
    """The dailies among these records, by puzzle number. Any other series reads as empty."""
    found: dict[Series, dict[int, Record]] = defaultdict(dict)
    for record in records:
        if record.daily is not None:
            found[Series.of(record.setup)][record.daily] = record
    return found


def on_time(record: Record) -> bool:
    """Whether a daily was opened on its day and finished by the next: midnight may interrupt."""
    return (
        record.daily is not None
        and record.ended is not None
        and daily_number(record.started) <= record.daily
        and daily_number(record.ended) <= record.daily + 1
    )


def daily_streak(records: Iterable[Record], today: date) -> Streak:
    """Wins on consecutive puzzle numbers in one series. Days played late neither mend nor break."""
    results = daily_results(records)
    return streak_of_puzzles(results, daily_number(today), results)


def daily_results(records: Iterable[Record]) -> dict[int, bool]:
    """Whether each puzzle that was played on time was won."""
    return {record.daily or 0: record.won for record in records if on_time(record)}


def streak_of_puzzles(results: Mapping[int, bool], today: int, counted: Collection[int]) -> Streak:
    """The `counted` wins in each run of wins on consecutive numbers. A missed day ends a run.

    Puzzles from a clock that was set ahead don't count. Tomorrow's may be from before a flight.
    """
    last = max((number for number in results if number <= today + 1), default=-1)
    wins = sorted(number for number, won in results.items() if won and number <= last)
    # Consecutive numbers stand at the same distance from their place in the list.
    runs = groupby(enumerate(wins), lambda win: win[1] - win[0])
    lengths = [sum(number in counted for _, number in run) for _, run in runs]
    alive = wins[-1:] == [last] and last >= today - 1
    return Streak(lengths[-1] if alive else 0, max(lengths, default=0))
