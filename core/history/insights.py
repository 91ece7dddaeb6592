"""A player's handicap and habits, from the verdicts on their past guesses."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from core.games.setup import Game
from core.history.record import Record, Verdict
from core.history.training import Trial
from core.history.trends import Trend, recent_trend, trend_between

FINE_MARGINS = "fine-margins"
"""The habit that has the small costs of good guesses, so that the habits add up."""

_USUAL_SPREAD = 0.5  # the standard deviation of a round's cost, in guesses


class Handicap(NamedTuple):
    """The guesses that a round's decisions cost on average, with a 95% interval."""

    value: float
    low: float
    high: float
    rounds: int


def handicap(records: Sequence[Record]) -> Handicap | None:
    """Return the handicap over the records that have been reviewed, or None if none has."""
    costs = [record.cost for record in records if record.rated]
    if not costs:
        return None
    rounds = len(costs)
    mean = fmean(costs)
    squared_deviations = sum((cost - mean) ** 2 for cost in costs)
    # One imagined round of the usual spread is added, or a few alike would claim to be certain.
    variance = (squared_deviations + _USUAL_SPREAD**2) / rounds
    students_t = 1.96 + 2.5 / rounds  # a close approximation, for a 95% interval
    margin = students_t * sqrt(variance / rounds)
    return Handicap(value=mean, low=max(mean - margin, 0), high=mean + margin, rounds=rounds)


def opener_costs(records: Sequence[Record]) -> dict[str, float]:
    """Return what each first guess costs, from the reviewed records of one variant."""
    return {
        record.guesses[0]: record.verdicts[0].guesses_lost for record in records if record.verdicts
    }


class CostlyGuess(NamedTuple):
    """A past guess that cost something."""

    record: Record
    row: int
    """The guess's row, counted from zero."""

    @property
    def verdict(self) -> Verdict:
        verdicts = self.record.verdicts or ()
        return verdicts[self.row]

    @property
    def habit(self) -> str:
        """The habit that the guess counts towards. All openers are one, however good they are."""
        if self.row == 0:
            return "opener"
        if self.verdict.lesson == "good":
            return FINE_MARGINS
        return self.verdict.lesson


class TrainingEffect(NamedTuple):
    """What a habit cost a round before it was first trained, and has cost since."""

    began: datetime
    before: float
    since: float
    rounds: int
    """The number of rounds since the training began."""
    trend: Trend


class Habit(NamedTuple):
    """One kind of mistake in one game, and what it has cost the player."""

    game: Game
    lesson: str
    slips: list[CostlyGuess]
    """The guesses that show it, the worst first, and among equals the latest."""
    costs: list[float]
    """What it cost in each of the game's rounds, oldest first."""
    trend: Trend = Trend.UNKNOWN
    cure: TrainingEffect | None = None

    @property
    def guesses_lost(self) -> float:
        return sum(self.costs)

    @property
    def per_round(self) -> float:
        """The guesses that it costs in an average round."""
        return fmean(self.costs)

    def examples(self, most: int) -> list[CostlyGuess]:
        """Return the worst few slips, each with a different guess."""
        worst_by_guess: dict[str, CostlyGuess] = {}
        for slip in self.slips:
            guess = slip.record.guesses[slip.row]
            worst_by_guess.setdefault(guess, slip)
            if len(worst_by_guess) == most:
                break
        return list(worst_by_guess.values())


def habits(records: Sequence[Record], trials: Sequence[Trial] = ()) -> list[Habit]:
    """Return a player's habits in every game, the costliest first.

    The records are finished ones, oldest first. The trials tell when a habit was first trained.
    """
    rounds_by_game = {game: _rated_rounds(game, records) for game in Game}
    all_habits = []
    for game, rounds in rounds_by_game.items():
        all_habits += _habits_in(game, rounds)

    first_trained = _when_first_trained(trials)
    with_trends = []
    for habit in all_habits:
        effect = None
        began = first_trained.get((habit.game, habit.lesson))
        if began:
            effect = _training_effect(habit, rounds_by_game[habit.game], began, len(first_trained))
        trend = recent_trend(habit.costs, len(all_habits))
        with_trends.append(habit._replace(trend=trend, cure=effect))
    return sorted(with_trends, key=lambda habit: habit.per_round, reverse=True)


def _rated_rounds(game: Game, records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.setup.game is game and record.rated]


def _when_first_trained(trials: Sequence[Trial]) -> dict[tuple[Game, str], datetime]:
    """Return the time of the first trial of each habit, by its game and its lesson."""
    began: dict[tuple[Game, str], datetime] = {}
    for trial in trials:
        if trial.kind == "habit":
            began.setdefault((trial.game, trial.subject), trial.when)
    return began


def _habits_in(game: Game, rounds: Sequence[Record]) -> list[Habit]:
    """Return the habits that one game's reviewed rounds show, still without their trends."""
    slips: dict[str, list[CostlyGuess]] = defaultdict(list)
    costs: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(rounds))
    for index in reversed(range(len(rounds))):  # so that among equal slips the latest is first
        record = rounds[index]
        for row, verdict in enumerate(record.verdicts or ()):
            if verdict.guesses_lost:
                slip = CostlyGuess(record, row)
                slips[slip.habit].append(slip)
                costs[slip.habit][index] += verdict.guesses_lost
    return [Habit(game, lesson, _worst_first(slips[lesson]), costs[lesson]) for lesson in costs]


def _worst_first(slips: Sequence[CostlyGuess]) -> list[CostlyGuess]:
    return sorted(slips, key=lambda slip: slip.verdict.guesses_lost, reverse=True)


def _training_effect(
    habit: Habit, rounds: Sequence[Record], began: datetime, habits_trained: int
) -> TrainingEffect | None:
    """Compare a habit's costs before and since training began. Return None if none came before."""
    rounds_before = sum(1 for record in rounds if (record.ended or record.started) <= began)
    if not rounds_before:
        return None
    before = habit.costs[:rounds_before]
    since = habit.costs[rounds_before:]
    return TrainingEffect(
        began=began,
        before=fmean(before),
        since=fmean(since) if since else 0.0,
        rounds=len(since),
        trend=trend_between(before, since, habits_trained),
    )
