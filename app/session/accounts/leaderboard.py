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
from core import Mode, Record, Series, Setup, Source, daily_date, daily_number, on_time
from core.history.daily import DAILY_BOARDS

DAYS_COUNTED = 30
"""How many days a result counts for."""

_log = logging.getLogger(__name__)


class Standing(NamedTuple):
    """One player's row of a ranking."""

    place: int
    """The rank, counting from 1. Players who tie have the same rank."""
    account_id: int
    name: str
    results: list[RoundResult]

    @property
    def wins(self) -> int:
        """The number of rounds that the player won without help and within the usual tries."""
        return len(self._guesses_per_win)

    @property
    def mean_guesses(self) -> float | None:
        """The mean number of guesses in the player's fair wins, or None if there are none.

        A fair win is one without help, and within the usual tries.
        """
        guesses = self._guesses_per_win
        return sum(guesses) / len(guesses) if guesses else None

    @property
    def _guesses_per_win(self) -> list[int]:
        """The number of guesses in each round won without help and within the usual tries."""
        return [result.guesses for result in self.results if result.fair_win]


class Leaderboard(NamedTuple):
    """The rankings of one group of players in one series of games.

    There are three: by today's daily, by all recent dailies, and by recent random rounds.
    """

    daily_number: int | None
    """The number of today's daily puzzle, or None if the series has no dailies."""
    today: list[Standing]
    dailies: list[Standing]
    random_rounds: list[Standing]
    """Random rounds are ranked apart from dailies, because anybody may play any number of them."""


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
        """Store a round's result for the leaderboards, if it is a kind of round that they rank.

        Call this after every move. The result is written after the first guess, so that abandoning
        the round still counts as a loss, and again when the round is over.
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
        """Record which of today's dailies a player has seen, before their account is deleted.

        Accounts that first play later today aren't ranked on those dailies, since they may belong
        to the same person. Only each daily's id and date are stored. This may raise `StorageError`.
        """
        today = self._today
        for record in dailies:
            was_seen = bool(record.guesses) or record.over
            if was_seen and record.daily == daily_number(today):
                self._roster.add_spoiled_daily(record.id, today)

    def spoiled_dailies(self, day: date) -> list[str]:
        """Return the ids of the dailies that were seen on `day` by accounts since deleted.

        A storage error is logged, and gives an empty list.
        """
        with log_storage_errors():
            return self._roster.spoiled_dailies(day)
        return []

    def of(self, group: int, series: Series) -> Leaderboard:
        """Return a group's rankings in a series: one game, number of boards and language.

        A group is one Discord server, or all of an SSH server's visitors. This may raise
        `StorageError`.
        """
        today = self._today
        since = first_counted_day(today)
        names = self._roster.names(group, since)
        results = self._roster.results(group, series, since)
        dailies = [result for result in results if result.daily]
        todays_dailies = [result for result in dailies if result.day == today]
        random_rounds = [result for result in results if not result.daily]
        series_has_dailies = series.boards in DAILY_BOARDS
        return Leaderboard(
            daily_number=daily_number(today) if series_has_dailies else None,
            today=_rank(todays_dailies, names),
            dailies=_rank(dailies, names),
            random_rounds=_rank(random_rounds, names),
        )

    @property
    def _today(self) -> date:
        return self._clock().date()


def first_counted_day(today: date) -> date:
    """Return the earliest day whose results still count on the leaderboards."""
    return today - timedelta(days=DAYS_COUNTED - 1)


@contextmanager
def log_storage_errors() -> Iterator[None]:
    """Catch and log any `StorageError` in the block, and continue after the block.

    This is for bookkeeping, such as the leaderboards, whose failure shouldn't interrupt a game.
    """
    try:
        yield
    except StorageError as error:
        _log.error("%s", error)


def _is_ranked_setup(setup: Setup) -> bool:
    """Whether a set-up is the standard one for its game, boards and language.

    Only its mode, difficulty and number of tries may differ.
    """
    standard = Series.of(setup).setup
    return setup == standard.changed(
        mode=setup.mode, difficulty=setup.difficulty, tries=setup.tries
    )


def _counts_on_leaderboards(record: Record) -> bool:
    """Whether the leaderboards rank a round: one with a random secret, or a daily played on time.

    A secret that somebody chose never counts, since they could reveal it.
    """
    if not _is_ranked_setup(record.setup):
        return False
    if record.source is Source.RANDOM:
        return True
    if record.over:
        return on_time(record)  # false for anything but a daily
    # Whether a daily is on time can't be known until it ends, so an unfinished one counts for now.
    return record.source is Source.DAILY


def _is_fair_win(record: Record) -> bool:
    """Whether a round was won without help, in no more guesses than the standard game allows."""
    if not record.won or record.help:
        return False
    standard_setup = Series.of(record.setup).setup
    usual_tries = standard_setup.tries
    if not usual_tries:  # the standard game has no limit
        return True
    return len(record.guesses) <= usual_tries


def _rank(results: Iterable[RoundResult], names: dict[int, str]) -> list[Standing]:
    """Group results by player, and return the players' standings with the best first.

    `names` has the display name for each account id, and accounts without one are left out. Players
    who tie share a place, as in 1, 2, 2, 4.
    """
    results_by_player = defaultdict(list)
    for result in results:
        if result.account_id in names:
            results_by_player[result.account_id].append(result)
    unranked = [
        Standing(place=0, account_id=account_id, name=names[account_id], results=own_results)
        for account_id, own_results in results_by_player.items()
    ]
    standings: list[Standing] = []
    for position, standing in enumerate(sorted(unranked, key=_ranking_key), start=1):
        ties_with_previous = standings and _ranking_key(standings[-1]) == _ranking_key(standing)
        place = standings[-1].place if ties_with_previous else position
        standings.append(standing._replace(place=place))
    return standings


def _ranking_key(standing: Standing) -> tuple[int, float]:
    """Return a sort key that puts the most wins first, and then the lowest mean of guesses."""
    return -standing.wins, standing.mean_guesses or 0
