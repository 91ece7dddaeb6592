"""The daily puzzle: the same secret for everybody whose calendar shows the same date."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, Self

from core.games.catalog import OPTIONS, Game
from core.games.setup import Setup
from core.history.record import Record
from core.history.stats import Streak
from core.words.language import ENGLISH

FIRST_DAY = date(2025, 1, 1)
"""The date of puzzle 1."""
DAILY_BOARDS = (1, 4, 8)
"""The numbers of boards that have a daily."""


class Series(NamedTuple):
    """One sequence of daily puzzles: a game, a number of boards and a language.

    Each series has its own streak, and a day counts towards it whichever mode it was played in.
    """

    game: Game
    boards: int = 1
    language: str = ENGLISH

    @classmethod
    def of(cls, setup: Setup) -> Self:
        """Return the series in which a daily with this set-up counts."""
        return cls(setup.game, setup.boards, setup.language)

    @property
    def setup(self) -> Setup:
        """The set-up of its dailies, in the normal mode."""
        return Setup(self.game, boards=self.boards, language=self.language)

    @property
    def _name(self) -> str:
        """The series' name, such as `wordle-es-x4`.

        Record ids and the daily secrets are derived from it, so its format must never change.
        """
        name = str(self.game)
        if self.language != ENGLISH:
            name += f"-{self.language}"
        if self.boards != 1:
            name += f"-x{self.boards}"
        return name

    def id(self, number: int) -> str:
        """Return the record id of a daily. Every machine gives the same, so a daily counts once."""
        return f"{self._name}-daily-{number}"

    def secrets(self, number: int, pool: Sequence[str]) -> tuple[str, ...]:
        """Return the secret for each board of the daily with this number, counted from one.

        The `pool` of possible secrets is shuffled, and each day takes the next words from it. When
        the pool is used up, a new cycle begins with a different shuffle.
        """
        days_in_a_cycle = len(pool) // self.boards
        cycle, day = divmod(number - 1, days_in_a_cycle)
        name = self._name

        # A hash, unlike `random.shuffle`, gives the same order in every version of Python.
        def shuffle_key(secret: str) -> bytes:
            return hashlib.sha256(f"{name}:{cycle}:{secret}".encode()).digest()

        shuffled = sorted(pool, key=shuffle_key)
        start = day * self.boards
        return tuple(shuffled[start : start + self.boards])


def daily_boards(game: Game) -> list[int]:
    """Return the numbers of boards on which a game has a daily."""
    offered = OPTIONS[game].get("boards", (1,))
    return [boards for boards in DAILY_BOARDS if boards in offered]


def daily_number(day: date) -> int:
    """Return the number of a day's puzzle, which no time zone or clock change affects."""
    return day.toordinal() - FIRST_DAY.toordinal() + 1


def daily_date(number: int) -> date:
    """Return the day of the puzzle with this number."""
    return FIRST_DAY + timedelta(days=number - 1)


def until_next_daily(now: datetime) -> timedelta:
    """Return the time to midnight in `now`'s zone, which is the system's if `now` is naive."""
    tomorrow = now.date() + timedelta(days=1)
    midnight = datetime.combine(tomorrow, time(), now.tzinfo)
    # Subtracting local times would be an hour out on a day when the clocks change.
    return midnight.astimezone(UTC) - now.astimezone(UTC)


def dailies_by_series(records: Iterable[Record]) -> dict[Series, dict[int, Record]]:
    """Return the daily records, indexed by series and then by puzzle number.

    The result is a `defaultdict`, so a series with no records gives an empty dict.
    """
    dailies: dict[Series, dict[int, Record]] = defaultdict(dict)
    for record in records:
        if record.daily is not None:
            dailies[Series.of(record.setup)][record.daily] = record
    return dailies


def on_time(record: Record) -> bool:
    """Whether a record is of a daily puzzle that was played on its day, and not caught up later.

    It must have been started no later than that day. It may be finished on the next, which allows
    for a round that runs past midnight. `record.daily` is the number of the puzzle's day.
    """
    if record.daily is None or record.ended is None:
        return False
    if daily_number(record.started) > record.daily:
        return False
    return daily_number(record.ended) <= record.daily + 1


def daily_streak(records: Iterable[Record], today: date) -> Streak:
    """Return the current and best winning streaks in the records of one daily series.

    A daily that was played late is ignored, as if it had been missed.
    """
    results = daily_results(records)
    every_puzzle = results.keys()  # each of these wins adds to a streak's length
    return streak_of_puzzles(results, daily_number(today), counted=every_puzzle)


def daily_results(records: Iterable[Record]) -> dict[int, bool]:
    """Map the number of each daily that was played on time to whether it was won."""
    return {
        record.daily: record.won
        for record in records
        if record.daily is not None and on_time(record)
    }


def streak_of_puzzles(results: Mapping[int, bool], today: int, counted: Collection[int]) -> Streak:
    """Return the current and the best run of wins on consecutive puzzle numbers.

    `results` maps each puzzle's number to whether it was won. `today` is today's puzzle's number.
    `counted` has the puzzles whose wins lengthen a run. Any other win only keeps the run going.

    A loss or a missed day ends a run. The current run must reach yesterday or later.
    """
    # Tomorrow's puzzle may have been played in another time zone. Any later one must come from a
    # clock that was set ahead, and is ignored.
    played = sorted(number for number in results if number <= today + 1)
    run = 0
    best = 0
    for number in played:
        won = results[number]
        missed_previous_day = number - 1 not in results
        if not won or missed_previous_day:
            run = 0
        if won and number in counted:
            run += 1
        best = max(best, run)
    is_alive = bool(played) and played[-1] >= today - 1
    return Streak(current=run if is_alive else 0, best=best)
