"""A server's leaderboards: the rounds of those who have played there."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import NamedTuple

from app.session.player import Clock
from app.storage.database import StorageError
from app.storage.roster import UNFINISHED, DailyScore, Roster
from core import Mode, Record, Series, Source, daily_date, daily_number, on_time
from core.history.daily import DAILY_BOARDS

DAYS = 30


class Standing(NamedTuple):
    place: int
    """Those who tie share one."""
    member: int
    name: str
    results: list[DailyScore]

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def mean_guesses(self) -> float | None:
        """Over the rounds won."""
        return sum(r.guesses for r in self.results if r.won) / self.wins if self.wins else None


class Leaderboard(NamedTuple):
    number: int | None
    """Of today's daily, if there are dailies on this many boards."""
    today: list[Standing]
    dailies: list[Standing]
    others: list[Standing]
    """Rounds drawn at random, apart because anybody may play any number of them."""


class Leaderboards:
    """There is one for each series: a game, a number of boards and a language."""

    def __init__(self, roster: Roster, clock: Clock) -> None:
        self._roster, self._clock = roster, clock

    def sign_in(self, server: int, member: int, name: str) -> None:
        with log_storage_errors():
            self._roster.add_name(server, member, name, self._clock().date())

    def enter(self, member: int, record: Record) -> None:
        """After each move. A round counts from its first guess, so leaving it hides no loss."""
        if not ((record.over or len(record.guesses) == 1) and _counts(record)):
            return
        day = daily_date(record.daily) if record.daily else self._clock().date()
        outcome = len(record.guesses), _is_fair_win(record), _score(record)
        result = DailyScore(member, day, bool(record.daily), *outcome)
        with log_storage_errors():
            self._roster.add_result(record.id, Series.of(record.setup), result)

    def spoil(self, dailies: Iterable[Record]) -> None:
        """Notes which of today's somebody has seen into, but not who or when.

        It is for a member who is about to be forgotten. Raises `StorageError`.
        """
        today = self._clock().date()
        for record in dailies:
            if record.daily == daily_number(today) and (record.guesses or record.over):
                self._roster.add_spoiled(record.id, today)

    def spoiled(self, day: date) -> list[str]:
        """The ids of the dailies that a newcomer on this day may have seen before."""
        with log_storage_errors():
            return self._roster.spoiled(day)
        return []

    def of(self, server: int, series: Series) -> Leaderboard:
        today = self._clock().date()
        names = self._roster.names(server, first_day(today))
        results = self._roster.results(server, series, first_day(today))

        def ranked(counts: Callable[[DailyScore], bool]) -> list[Standing]:
            return _ranked((r for r in results if counts(r) and r.member in names), names)

        return Leaderboard(
            daily_number(today) if series.boards in DAILY_BOARDS else None,
            ranked(lambda result: result.daily and result.day == today),
            ranked(lambda result: result.daily),
            ranked(lambda result: not result.daily),
        )


def first_day(today: date) -> date:
    """The earliest that still counts."""
    return today - timedelta(days=DAYS - 1)


@contextmanager
def log_storage_errors() -> Iterator[None]:
    """A ledger that can't be written is the operator's trouble, and no reason to stop a round."""
    try:
        yield
    except StorageError as error:
        logging.getLogger(__name__).error("%s", error)


def _counts(record: Record) -> bool:
    """A secret that a person chose doesn't, since they could tell it. Nor do other rules."""
    setup = record.setup
    comparable = Series.of(setup).setup.changed(
        mode=setup.mode, difficulty=setup.difficulty, tries=setup.tries
    )
    timely = on_time(record) if record.over else record.source is Source.DAILY
    return (record.source is Source.RANDOM or timely) and setup == comparable


def _is_fair_win(record: Record) -> bool:
    """Neither help nor extra tries can turn a loss into a win."""
    guesses, usual = len(record.guesses), Series.of(record.setup).setup.tries
    return record.won and not record.help and guesses <= (usual or guesses)


def _score(record: Record) -> str:
    if not record.over:
        return UNFINISHED
    star = "" if record.setup.mode is Mode.NORMAL else "*"
    return f"{record.score}{star}{' with help' if record.won and record.help else ''}"


def _ranked(results: Iterable[DailyScore], names: dict[int, str]) -> list[Standing]:
    """By the most wins, and then by the fewest guesses."""

    def merit(standing: Standing) -> tuple[int, float]:
        return -standing.wins, standing.mean_guesses or 0

    by_member = defaultdict(list)
    for result in results:
        by_member[result.member].append(result)
    standings = sorted((Standing(0, m, names[m], own) for m, own in by_member.items()), key=merit)
    places: dict[tuple[int, float], int] = {}
    return [
        standing._replace(place=places.setdefault(merit(standing), place))
        for place, standing in enumerate(standings, 1)
    ]
