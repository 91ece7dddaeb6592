"""A player's handicap and habits, from the verdicts on their past guesses."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from math import exp, lgamma, sqrt
from statistics import fmean
from typing import NamedTuple

from core.games.setup import Game
from core.history.record import Record, Verdict
from core.history.training import Trial

FINE_MARGINS = "fine-margins"
"""The habit that has the small costs of good guesses, so that the habits add up."""

_USUAL_SPREAD = 0.5  # of a round's cost
_FALSE_ALARMS = 0.04  # how often a player who hasn't changed may be told of any trend
_RECENT = (30, 60, 100)  # rounds, which are compared with all those before them
_FEWEST_FOR_A_TREND = 20  # rounds


class Handicap(NamedTuple):
    """The guesses that a round's decisions cost on average, with a 95% interval."""

    value: float
    low: float
    high: float
    rounds: int


def handicap(records: Sequence[Record]) -> Handicap | None:
    """Of those that have been reviewed."""
    if not (costs := [record.cost for record in records if record.rated]):
        return None
    mean, rounds = fmean(costs), len(costs)
    # One imagined round of the usual spread, or a few alike would claim to be certain.
    variance = (sum((cost - mean) ** 2 for cost in costs) + _USUAL_SPREAD**2) / rounds
    margin = (1.96 + 2.5 / rounds) * sqrt(variance / rounds)  # Student's t, nearly
    return Handicap(mean, max(mean - margin, 0), mean + margin, rounds)


def opener_costs(records: Sequence[Record]) -> dict[str, float]:
    """Of one variant's first guesses, as far as they have been reviewed."""
    return {r.guesses[0]: r.verdicts[0].guesses_lost for r in records if r.verdicts}


class Slip(NamedTuple):
    record: Record
    row: int
    """Counted from zero."""

    @property
    def verdict(self) -> Verdict:
        return (self.record.verdicts or ())[self.row]

    @property
    def habit(self) -> str:
        """An opener is one habit, however good it is."""
        lesson = self.verdict.lesson
        return "opener" if not self.row else FINE_MARGINS if lesson == "good" else lesson


class TrainingEffect(NamedTuple):
    """What a habit cost a round before it was first trained, and has cost since."""

    began: datetime
    before: float
    since: float
    rounds: int
    """Since."""
    trend: str
    """As a habit's own."""


class Habit(NamedTuple):
    game: Game
    lesson: str
    slips: list[Slip]
    """The worst first, and among equals the latest."""
    costs: list[float]
    """In each of the game's rounds, oldest first."""
    trend: str = ""
    """`improving` or `worsening` on evidence, or else `steady`. Empty with too few rounds."""
    cure: TrainingEffect | None = None

    @property
    def guesses_lost(self) -> float:
        return sum(self.costs)

    @property
    def per_round(self) -> float:
        return fmean(self.costs)

    def examples(self, most: int) -> list[Slip]:
        """The worst, each with a different guess."""
        found: dict[str, Slip] = {}
        for slip in self.slips:
            found.setdefault(slip.record.guesses[slip.row], slip)
            if len(found) == most:
                break
        return list(found.values())


def habits(records: Sequence[Record], trials: Sequence[Trial] = ()) -> list[Habit]:
    """Of finished records, oldest first, across each game's variants. The costliest comes first."""
    began = {(t.game, t.subject): t.when for t in reversed(trials) if t.kind == "habit"}
    found = [habit for game in Game for habit in _habits(game, records)]
    for place, habit in enumerate(found):
        if when := began.get((habit.game, habit.lesson)):
            found[place] = habit._replace(cure=_cure(habit, records, when, len(began)))
    found = [habit._replace(trend=_trend(habit.costs, len(found))) for habit in found]
    return sorted(found, key=lambda habit: -habit.per_round)


def _habits(game: Game, records: Sequence[Record]) -> list[Habit]:
    rounds = [record for record in records if record.setup.game is game and record.rated]
    slips: dict[str, list[Slip]] = defaultdict(list)
    costs: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(rounds))
    for place, record in reversed(list(enumerate(rounds))):
        for row, verdict in enumerate(record.verdicts or ()):
            if verdict.guesses_lost:
                slip = Slip(record, row)
                slips[slip.habit].append(slip)
                costs[slip.habit][place] += verdict.guesses_lost
    return [
        Habit(game, name, sorted(slips[name], key=lambda slip: -slip.verdict.guesses_lost), each)
        for name, each in costs.items()
    ]


def _cure(
    habit: Habit, records: Sequence[Record], began: datetime, trained: int
) -> TrainingEffect | None:
    rounds = [record for record in records if record.setup.game is habit.game and record.rated]
    earlier = sum((record.ended or record.started) <= began for record in rounds)
    if not (before := habit.costs[:earlier]):
        return None
    since = habit.costs[earlier:]
    enough = min(len(before), len(since)) >= _FEWEST_FOR_A_TREND // 2
    trend = _change(habit.costs, [len(since)], trained) if enough else ""
    return TrainingEffect(began, fmean(before), fmean(since or [0]), len(since), trend)


def _trend(costs: Sequence[float], habits: int) -> str:
    if len(costs) < _FEWEST_FOR_A_TREND:
        return ""
    half = len(costs) // 2
    return _change(costs, [*(span for span in _RECENT if span < half), half], habits)


def _change(costs: Sequence[float], spans: Sequence[int], habits: int) -> str:
    """In the last rounds, by Fisher's exact test on which rounds cost more than the mean.

    The false alarms are shared out among every comparison that is made, for every habit.
    """
    mean = fmean(costs)
    dear = [cost > mean + 1e-9 for cost in costs]
    chance, trend = min(
        (_at_most(sum(flags[-span:]), sum(flags), span, len(flags)), trend)
        for trend, flags in (("improving", dear), ("worsening", [not each for each in dear]))
        for span in spans
    )
    return trend if chance * 2 * len(spans) * habits <= _FALSE_ALARMS else "steady"


def _at_most(found: int, marked: int, drawn: int, rounds: int) -> float:
    """The chance of finding so few of the marked rounds among some that are drawn at random."""

    def ways(of: int, take: int) -> float:
        return lgamma(of + 1) - lgamma(take + 1) - lgamma(of - take + 1)

    return sum(
        exp(ways(marked, n) + ways(rounds - marked, drawn - n) - ways(rounds, drawn))
        for n in range(max(drawn + marked - rounds, 0), found + 1)
    )
