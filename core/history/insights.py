"""A player's handicap and recurring mistakes, from the reviews of their past guesses.

A guess's cost is the expected guesses that it added to its round, compared with the best guess.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from core.games.catalog import Game
from core.history.record import Record, Verdict
from core.history.training import Trial
from core.history.trends import Trend, recent_trend, trend_between

FINE_MARGINS = "fine-margins"
"""The habit that collects the small costs of good guesses, so that all costs are counted."""

_USUAL_SPREAD = 0.5  # the standard deviation of a round's cost, in guesses
_NORMAL_95_PERCENT = 1.96  # standard errors on each side of a 95% interval, in a large sample
_SMALL_SAMPLE_WIDENING = 2.5  # Student's t exceeds that by about this, over the sample's size


class Handicap(NamedTuple):
    """The mean guesses that a player loses in a round to poor choices, with a 95% interval."""

    value: float
    low: float
    high: float
    rounds: int


def handicap(records: Sequence[Record]) -> Handicap | None:
    """Return the mean guesses lost in a round to poor choices, with a 95% confidence interval.

    Only `rated` rounds count: those that were reviewed and not given up. Return None if there are
    none.
    """
    costs = [record.cost for record in records if record.rated]
    if not costs:
        return None
    round_count = len(costs)
    mean = fmean(costs)
    squared_deviations = sum((cost - mean) ** 2 for cost in costs)
    # Include one imaginary round with a typical deviation. Otherwise a few rounds with similar
    # costs would give an unrealistically narrow interval.
    variance = (squared_deviations + _USUAL_SPREAD**2) / round_count
    standard_error = sqrt(variance / round_count)
    students_t = _NORMAL_95_PERCENT + _SMALL_SAMPLE_WIDENING / round_count  # an approximation
    margin = students_t * standard_error
    return Handicap(value=mean, low=max(mean - margin, 0), high=mean + margin, rounds=round_count)


def opener_costs(records: Sequence[Record]) -> dict[str, float]:
    """Map each first guess in the reviewed records to the expected guesses that it loses.

    The records must be of one variant, since a word's cost depends on the rules.
    """
    return {
        record.guesses[0]: record.verdicts[0].guesses_lost for record in records if record.verdicts
    }


class CostlyGuess(NamedTuple):
    """A guess in a past round that was worse than the best one."""

    record: Record
    row: int
    """The guess's row, counted from zero."""

    @property
    def verdict(self) -> Verdict:
        """The review of this guess. Only a reviewed round has costly guesses, so it has one."""
        verdicts = self.record.verdicts or ()  # never None here, though its type allows that
        return verdicts[self.row]

    @property
    def habit(self) -> str:
        """The name of the habit (the kind of mistake) that this guess's cost counts towards.

        This is usually the lesson from its review. All first guesses count as "opener", and the
        small costs of good guesses count as `FINE_MARGINS`.
        """
        if self.row == 0:
            return "opener"
        if self.verdict.lesson == "good":
            return FINE_MARGINS
        return self.verdict.lesson


class TrainingEffect(NamedTuple):
    """A habit's mean cost in guesses a round, before and since the player began training it."""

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
    costly_guesses: list[CostlyGuess]
    """The guesses that show this habit, the costliest first, and among equals the latest."""
    costs: list[float]
    """The guesses that it cost in each reviewed round of the game, oldest first."""
    trend: Trend = Trend.UNKNOWN
    training_effect: TrainingEffect | None = None
    """The effect of training this habit, if the player has trained it."""

    @property
    def guesses_lost(self) -> float:
        return sum(self.costs)

    @property
    def per_round(self) -> float:
        """The number of guesses that this habit loses in an average round."""
        return fmean(self.costs)

    def within(self, latest_rounds: Sequence[Record]) -> "Habit":
        """Return this habit as it was in its game's latest rated rounds. Its trends are kept."""
        ids = {record.id for record in latest_rounds}
        costly_guesses = [guess for guess in self.costly_guesses if guess.record.id in ids]
        return self._replace(costly_guesses=costly_guesses, costs=self.costs[-len(latest_rounds) :])

    def examples(self, count: int) -> list[CostlyGuess]:
        """Return up to `count` of this habit's costliest guesses, with no word repeated."""
        worst_by_guess: dict[str, CostlyGuess] = {}
        for costly_guess in self.costly_guesses:  # costliest first, so a word keeps its worst
            word = costly_guess.record.guesses[costly_guess.row]
            worst_by_guess.setdefault(word, costly_guess)
            if len(worst_by_guess) == count:
                break
        return list(worst_by_guess.values())


def habits(records: Sequence[Record], trials: Sequence[Trial] = ()) -> list[Habit]:
    """Return a player's recurring kinds of mistake in every game, the costliest first.

    `records` are finished rounds, oldest first. `trials` are attempts at training puzzles. Each
    habit comes with its recent trend and, if it has been trained, its cost before and since.
    """
    rounds_by_game = {game: _rated_rounds(game, records) for game in Game}
    all_habits = []
    for game, rounds in rounds_by_game.items():
        all_habits += _habits_in(game, rounds)

    first_trained = _when_first_trained(trials)
    # The tests for a trend are told how many habits are tested, to allow for chance results.
    habit_count = len(all_habits)
    trained_count = len(first_trained)
    with_trends = []
    for habit in all_habits:
        effect = None
        began = first_trained.get((habit.game, habit.lesson))
        if began:
            effect = _training_effect(habit, rounds_by_game[habit.game], began, trained_count)
        trend = recent_trend(habit.costs, habit_count)
        with_trends.append(habit._replace(trend=trend, training_effect=effect))
    return sorted(with_trends, key=lambda habit: habit.per_round, reverse=True)


def _rated_rounds(game: Game, records: Sequence[Record]) -> list[Record]:
    """Return the records of one game that have been reviewed and weren't given up."""
    return [record for record in records if record.setup.game is game and record.rated]


def _when_first_trained(trials: Sequence[Trial]) -> dict[tuple[Game, str], datetime]:
    """Map each trained habit, as a game and a lesson's name, to the time of its first puzzle.

    `trials` are attempts at training puzzles, oldest first.
    """
    began: dict[tuple[Game, str], datetime] = {}
    for trial in trials:
        if trial.kind == "habit":
            began.setdefault((trial.game, trial.subject), trial.when)
    return began


def _habits_in(game: Game, rounds: Sequence[Record]) -> list[Habit]:
    """Group the costly guesses in one game's reviewed rounds by their kind of mistake.

    Return a `Habit` for each kind, with its guesses and its cost in each round, but no trend yet.
    """
    mistakes_by_habit: dict[str, list[CostlyGuess]] = defaultdict(list)
    round_costs_by_habit: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(rounds))
    # Go from the latest round back, so that the latest of equally costly mistakes sorts first.
    for index in reversed(range(len(rounds))):
        record = rounds[index]
        for row, verdict in enumerate(record.verdicts or ()):
            was_costly = verdict.guesses_lost != 0
            if was_costly:
                mistake = CostlyGuess(record, row)
                mistakes_by_habit[mistake.habit].append(mistake)
                round_costs_by_habit[mistake.habit][index] += verdict.guesses_lost
    return [
        Habit(game, name, _worst_first(mistakes_by_habit[name]), round_costs_by_habit[name])
        for name in round_costs_by_habit
    ]


def _worst_first(slips: Sequence[CostlyGuess]) -> list[CostlyGuess]:
    return sorted(slips, key=lambda slip: slip.verdict.guesses_lost, reverse=True)


def _training_effect(
    habit: Habit, rounds: Sequence[Record], began: datetime, trained_habit_count: int
) -> TrainingEffect | None:
    """Compare a habit's mean cost in the rounds before and after training `began`.

    `rounds` correspond one to one with `habit.costs`. The number of trained habits makes the test
    for a trend stricter. Return None if no round was played before the training.
    """
    # A round whose end wasn't recorded is dated by its start.
    times_played = [record.ended or record.started for record in rounds]
    count_before = sum(1 for played in times_played if played <= began)
    if count_before == 0:
        return None
    before = habit.costs[:count_before]  # the costs are in order of play
    since = habit.costs[count_before:]
    return TrainingEffect(
        began=began,
        before=fmean(before),
        since=fmean(since) if since else 0.0,
        rounds=len(since),
        trend=trend_between(before, since, trained_habit_count),
    )
