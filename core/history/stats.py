"""Statistics, as pure functions of finished records, oldest first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple, Self, TypeVar

from core.history.newspaper import Result
from core.history.record import Record, Source, Variant

Played = Record | Result
"""A finished round, with its words or without."""
_P = TypeVar("_P", bound=Played)

_FEWEST_ROWS = 8


def get_win_percentage(wins: int, plays: int) -> int:
    """The share of rounds won, rounded down, so that 100 means no loss at all."""
    return 100 * wins // plays if plays else 0


def format_guess_stats(guess_stats: Mapping[int, int], tries: int = 8, bar: str = "X") -> list[str]:
    """A bar for each possible number of guesses, with one X for each win."""
    return [bar * guess_stats.get(guesses, 0) for guesses in range(1, tries + 1)]


class Streak(NamedTuple):
    current: int = 0
    best: int = 0


def streak(records: Sequence[Played]) -> Streak:
    """Wins in a row."""
    runs = [sum(run) for _, run in groupby(record.won for record in records)]
    return Streak(runs[-1], max(runs)) if runs else Streak()


@dataclass(frozen=True)
class Stats:
    played: int
    distribution: dict[int, int]
    """Wins by number of guesses, with an entry for every possible number."""
    latest: int | None
    """The guesses that the latest round took, if it was won."""
    conceded: int = 0
    """Duels won because the rival resigned, which have no place in the distribution."""
    drawn: int = 0
    fewest: int = 1
    """The guesses that a win must take: one for each board."""

    @classmethod
    def of(cls, records: Sequence[Played], tries: int | None, boards: int = 1) -> Self:
        """Without a limit on tries, the distribution runs as far as the longest win."""
        won = [record for record in records if record.won]
        wins = Counter(record.turns for record in won if record.solved)
        conceded, drawn = len(won) - wins.total(), sum(record.drawn for record in records)
        counts = range(1, max([tries or _FEWEST_ROWS, *wins]) + 1)
        fewest = min([boards, *wins])
        last = records[-1] if records else None
        latest = last.turns if last and last.won and last.solved else None
        distribution = {guesses: wins[guesses] for guesses in counts}
        return cls(len(records), distribution, latest, conceded, drawn, fewest)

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
        """Over the rounds won."""
        total = sum(guesses * wins for guesses, wins in self.distribution.items())
        solved = self.won - self.conceded
        return total / solved if solved else None


def by_variant(records: Iterable[_P]) -> dict[Variant, list[_P]]:
    """The finished records of each variant, the most played variant first."""
    groups = defaultdict(list)
    for record in records:
        if record.over and record.source is not Source.PRACTICE:
            groups[record.setup, record.source].append(record)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    return {Variant(*variant): group for variant, group in ranked}


def trend(records: Sequence[Played], points: int) -> list[float]:
    """Mean guesses over at most `points` equal stretches. A loss counts as one try too many.

    Without a limit on tries, that is one more than the longest of these rounds, and nine at least.
    """
    longest = max([_FEWEST_ROWS, *(record.turns for record in records)])
    guesses = [r.turns if r.won or r.solved else (r.setup.tries or longest) + 1 for r in records]
    return _means(guesses, points)


def skill_trend(records: Sequence[Record], points: int) -> list[float]:
    """Mean skill over at most `points` equal stretches of the rounds that were reviewed."""
    return _means([record.skill for record in records if record.skill is not None], points)


def handicap_trend(records: Sequence[Record], points: int) -> list[float]:
    """As `skill_trend`, of what each round's decisions cost."""
    return _means([record.cost for record in records if record.rated], points)


def _means(values: Sequence[float], points: int) -> list[float]:
    totals, points = [0, *accumulate(values)], min(points, len(values))
    edges = [(n * len(values) // points, (n + 1) * len(values) // points) for n in range(points)]
    return [(totals[end] - totals[start]) / (end - start) for start, end in edges]


def openers(records: Iterable[Record], most: int) -> dict[str, Stats]:
    """The favourite first guesses, and how the rounds that began with each went."""
    rounds = defaultdict(list)
    for record in records:
        if record.guesses:
            rounds[record.guesses[0]].append(record)
    favourites = sorted(rounds, key=lambda guess: -len(rounds[guess]))[:most]
    return {guess: Stats.of(rounds[guess], rounds[guess][0].setup.tries) for guess in favourites}
