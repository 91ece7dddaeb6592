"""Leaderboards: which rounds count, and how their players are ranked.

People are ranked within a group, which is one Discord server or all of an SSH server's visitors.
A group has a leaderboard for each series: a game, a number of boards and a language.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import NamedTuple

from app.session.player import Clock
from app.storage.errors import StorageError
from app.storage.roster import Roster, RoundResult
from core import Mode, Record, Series, Source, daily_date, daily_number, on_time
from core.history.daily import DAILY_BOARDS

DAYS = 30
"""How many days a result counts for."""

_log = logging.getLogger(__name__)


class Standing(NamedTuple):
    """One player's row of a ranking."""

    place: int
    """Those who tie share a place."""
    account_id: int
    name: str
    results: list[RoundResult]

    @property
    def wins(self) -> int:
        """The number of their fair wins."""
        return len(self._winning_guesses)

    @property
    def mean_guesses(self) -> float | None:
        """The mean number of guesses in their fair wins, if they have any."""
        guesses = self._winning_guesses
        return sum(guesses) / len(guesses) if guesses else None

    @property
    def _winning_guesses(self) -> list[int]:
        """The number of guesses in each of their fair wins."""
        return [result.guesses for result in self.results if result.fair_win]


class Leaderboard(NamedTuple):
    """A group's three rankings in one series."""

    number: int | None
    """The number of today's daily, if the series has dailies."""
    today: list[Standing]
    dailies: list[Standing]
    random_rounds: list[Standing]
    """These are ranked apart, because anybody may play any number of them."""


class Leaderboards:
    """All the leaderboards of a server or a bot."""

    def __init__(self, roster: Roster, clock: Clock) -> None:
        self._roster = roster
        self._clock = clock

    def add_player(self, group: int, account_id: int, name: str) -> None:
        """List a player on a group's leaderboards, under this name."""
        with log_storage_errors():
            self._roster.add_name(group, account_id, name, self._today)

    def add_round(self, account_id: int, record: Record) -> None:
        """Store a round's result, if it counts and has just had its first guess or just ended.

        A round counts from its first guess, so that leaving it unfinished hides no loss.
        """
        has_just_begun = len(record.guesses) == 1
        if not (record.over or has_just_begun):
            return
        if not _counts_on_leaderboards(record):
            return
        result = RoundResult(
            account_id=account_id,
            day=daily_date(record.daily) if record.daily else self._today,
            daily=bool(record.daily),
            guesses=len(record.guesses),
            fair_win=_is_fair_win(record),
            finished=record.over,
            won=record.won,
            won_with_help=record.won and bool(record.help),
            tries=record.setup.tries,
            hard=record.setup.mode is not Mode.NORMAL,
        )
        with log_storage_errors():
            self._roster.add_result(record.id, Series.of(record.setup), result)

    def mark_as_spoiled(self, dailies: Iterable[Record]) -> None:
        """Note which of today's dailies were seen by a player who is about to be forgotten.

        Nothing is kept about who it was, or when. It raises `StorageError`.
        """
        today = self._today
        for record in dailies:
            was_seen = bool(record.guesses) or record.over
            if was_seen and record.daily == daily_number(today):
                self._roster.add_spoiled_daily(record.id, today)

    def spoiled_dailies(self, day: date) -> list[str]:
        """Return the ids of the dailies that a newcomer on this day may have seen before."""
        with log_storage_errors():
            return self._roster.spoiled_dailies(day)
        return []

    def of(self, group: int, series: Series) -> Leaderboard:
        """Return a group's leaderboard in a series. It raises `StorageError`."""
        today = self._today
        since = first_counted_day(today)
        names = self._roster.names(group, since)
        results = self._roster.results(group, series, since)
        dailies = [result for result in results if result.daily]
        todays = [result for result in dailies if result.day == today]
        random_rounds = [result for result in results if not result.daily]
        return Leaderboard(
            number=daily_number(today) if series.boards in DAILY_BOARDS else None,
            today=_rank(todays, names),
            dailies=_rank(dailies, names),
            random_rounds=_rank(random_rounds, names),
        )

    @property
    def _today(self) -> date:
        return self._clock().date()


def first_counted_day(today: date) -> date:
    """Return the earliest day whose results still count."""
    return today - timedelta(days=DAYS - 1)


@contextmanager
def log_storage_errors() -> Iterator[None]:
    """Log a `StorageError` in the block and go on, since a faulty roster should stop no round."""
    try:
        yield
    except StorageError as error:
        _log.error("%s", error)


def _counts_on_leaderboards(record: Record) -> bool:
    """Whether a round is a random one or a daily played on its day, under its series' rules.

    Its mode, difficulty and tries may differ. A chosen secret never counts, since it can be told.
    """
    setup = record.setup
    usual_setup = Series.of(setup).setup
    if setup != usual_setup.changed(
        mode=setup.mode, difficulty=setup.difficulty, tries=setup.tries
    ):
        return False
    if record.source is Source.RANDOM:
        return True
    if record.over:
        return on_time(record)
    return record.source is Source.DAILY


def _is_fair_win(record: Record) -> bool:
    """Whether a round was won without help, and within its series' usual tries."""
    if not record.won or record.help:
        return False
    usual_tries = Series.of(record.setup).setup.tries
    return not usual_tries or len(record.guesses) <= usual_tries


def _rank(results: Iterable[RoundResult], names: dict[int, str]) -> list[Standing]:
    """Return a standing for each named player who has a result, the best first."""
    results_by_player = defaultdict(list)
    for result in results:
        if result.account_id in names:
            results_by_player[result.account_id].append(result)
    unplaced = [
        Standing(place=0, account_id=account_id, name=names[account_id], results=own_results)
        for account_id, own_results in results_by_player.items()
    ]
    standings: list[Standing] = []
    for position, standing in enumerate(sorted(unplaced, key=_ranking_key), start=1):
        ties_with_last = standings and _ranking_key(standings[-1]) == _ranking_key(standing)
        place = standings[-1].place if ties_with_last else position
        standings.append(standing._replace(place=place))
    return standings


def _ranking_key(standing: Standing) -> tuple[int, float]:
    """Return a key that sorts by the most wins, and then by the fewest guesses."""
    return -standing.wins, standing.mean_guesses or 0
