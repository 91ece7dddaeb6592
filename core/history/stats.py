"""Statistics, as pure functions of finished records, oldest first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, Self, TypeVar

from core.history.newspaper import Result
from core.history.record import Record
from core.history.variant import Source, Variant

Played = Record | Result
"""A finished round: a full record, or a newspaper result that has no words."""
_AnyPlayed = TypeVar("_AnyPlayed", bound=Played)

_TRIES_CHARTED_IF_UNLIMITED = 8  # at least: a longer round stretches the chart


def get_win_percentage(wins: int, plays: int) -> int:
    """Return the percentage of rounds won, rounded down, so that 100 means no loss at all."""
    return 100 * wins // plays if plays else 0


def format_guess_stats(guess_stats: Mapping[int, int], tries: int = 8, bar: str = "X") -> list[str]:
    """Return a histogram of wins, as one string of `bar` characters for each number of guesses.

    `guess_stats` maps a number of guesses to the number of wins that took that many.
    """
    return [bar * guess_stats.get(guesses, 0) for guesses in range(1, tries + 1)]


class Streak(NamedTuple):
    """How many rounds have been won in a row."""

    current: int = 0
    best: int = 0


def streak(records: Sequence[Played]) -> Streak:
    """Return the current and the longest run of wins."""
    current = 0
    best = 0
    for record in records:
        current = current + 1 if record.won else 0
        best = max(best, current)
    return Streak(current, best)


@dataclass(frozen=True)
class Stats:
    """How some rounds of one variant went."""

    played: int
    distribution: dict[int, int]
    """Wins by number of guesses, with an entry for every possible number."""
    latest: int | None
    """The guesses that the latest round took, if it was won."""
    conceded: int = 0
    """Duels won because the rival resigned, which have no place in the distribution."""
    drawn: int = 0
    fewest: int = 1
    """The fewest guesses that a win can take, which is normally one for each board."""

    @classmethod
    def of(cls, records: Sequence[Played], tries: int | None, boards: int = 1) -> Self:
        """Return the statistics of some finished rounds, which are given oldest first.

        The rounds are played on `boards` boards, with a limit of `tries` guesses, or None for no
        limit. A win without solving, which happens when a rival resigns, is counted as conceded.
        """
        won = [record for record in records if record.won]
        wins_by_turns = Counter(record.turns for record in won if record.solved)
        charted_tries = tries or _TRIES_CHARTED_IF_UNLIMITED
        most_turns = max([charted_tries, *wins_by_turns.keys()])
        # A win normally takes a guess for each board, but a quicker one must still be charted.
        fewest_turns = min([boards, *wins_by_turns.keys()])
        if wins_by_turns and records[0].setup.adversary:
            # The adversary allows no lucky win. How soon it can be beaten depends on the words.
            fewest_turns = min(wins_by_turns)
        latest = None  # the guesses that the latest round took, if it was a solved win
        if records and records[-1].won and records[-1].solved:
            latest = records[-1].turns
        return cls(
            played=len(records),
            distribution={turns: wins_by_turns[turns] for turns in range(1, most_turns + 1)},
            latest=latest,
            conceded=len(won) - wins_by_turns.total(),
            drawn=sum(1 for record in records if record.drawn),
            fewest=fewest_turns,
        )

    @property
    def possible_wins(self) -> dict[int, int]:
        """The distribution without the scores that can't happen, such as 3 on four boards."""
        return {
            guesses: wins for guesses, wins in self.distribution.items() if guesses >= self.fewest
        }

    @property
    def won(self) -> int:
        return sum(self.distribution.values()) + self.conceded

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    @property
    def win_percent(self) -> int:
        return get_win_percentage(self.won, self.played)

    @property
    def mean_guesses(self) -> float | None:
        """The mean guesses in the rounds won by solving, or None if there are none.

        A conceded win, in which the rival resigned, has no number of guesses to count.
        """
        total = sum(guesses * wins for guesses, wins in self.distribution.items())
        solved_count = self.won - self.conceded
        return total / solved_count if solved_count > 0 else None


def by_variant(records: Iterable[_AnyPlayed]) -> dict[Variant, list[_AnyPlayed]]:
    """Group finished rounds by their variant, the most played first. Practice is left out."""
    groups = defaultdict(list)
    for record in records:
        if record.over and record.source is not Source.PRACTICE:
            groups[record.setup, record.source].append(record)
    most_played_first = sorted(groups, key=lambda key: len(groups[key]), reverse=True)
    return {Variant(setup, source): groups[setup, source] for setup, source in most_played_first}


def trend(records: Sequence[Played], points: int) -> list[float]:
    """Return the mean guesses in each of up to `points` consecutive runs of rounds, for a chart.

    A lost round counts as one more than its limit on tries. A round with no limit is given one: the
    length of the longest of these rounds, or `_TRIES_CHARTED_IF_UNLIMITED` if that is more.
    """
    longest = max((record.turns for record in records), default=0)
    tries_if_unlimited = max(longest, _TRIES_CHARTED_IF_UNLIMITED)
    guess_counts = []
    for record in records:
        # Against an opponent, a player can win without solving, or solve without winning.
        if record.won or record.solved:
            guess_counts.append(record.turns)
        else:
            tries = record.setup.tries or tries_if_unlimited
            guess_counts.append(tries + 1)
    return _chunk_means(guess_counts, points)


def skill_trend(records: Sequence[Record], points: int) -> list[float]:
    """Return the mean skill in each of up to `points` consecutive runs of reviewed rounds."""
    skills = [record.skill for record in records if record.skill is not None]
    return _chunk_means(skills, points)


def handicap_trend(records: Sequence[Record], points: int) -> list[float]:
    """Return the mean guesses lost to poor choices, in up to `points` consecutive runs of rounds.

    Only rated rounds count: those that the coach has reviewed, and that weren't given up.
    """
    costs = [record.cost for record in records if record.rated]
    return _chunk_means(costs, points)


def _chunk_means(values: Sequence[float], most_chunks: int) -> list[float]:
    """Split the values into consecutive chunks of nearly equal length, and return their means."""
    chunk_count = min(most_chunks, len(values))
    if not chunk_count:
        return []
    running_totals = [0, *accumulate(values)]
    boundaries = [chunk * len(values) // chunk_count for chunk in range(chunk_count + 1)]
    return [
        (running_totals[end] - running_totals[start]) / (end - start)
        for start, end in pairwise(boundaries)
    ]


def openers(records: Iterable[Record], most: int) -> dict[str, Stats]:
    """Map the player's commonest first guesses to the statistics of the rounds that each began.

    `most` limits how many first guesses are returned.
    """
    rounds_by_opener = defaultdict(list)
    for record in records:
        if record.guesses:
            rounds_by_opener[record.guesses[0]].append(record)
    most_played_first = sorted(rounds_by_opener.values(), key=len, reverse=True)
    stats = {}
    for rounds in most_played_first[:most]:
        first_round = rounds[0]
        stats[first_round.guesses[0]] = Stats.of(rounds, first_round.setup.tries)
    return stats
