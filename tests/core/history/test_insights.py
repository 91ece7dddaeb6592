"""Handicaps and trends, on simulated players."""

from random import Random
from statistics import fmean

import pytest

from core import Record, Setup, Verdict
from core.history.insights import habits, handicap
from core.history.recent_handicap import recent_habits, recent_handicap
from core.history.trends import Trend
from tests.histories import NOON

WORDLE = Setup("wordle")
OPENER_COSTS = [0.05, 0.1, 0.2]
MISTAKES_PER_GUESS_LOST = 3
RATES = {"trap": 0.1, "long-shot": 0.15, "weak-split": 0.6, "doubled": 0.1, "rare-letters": 0.3}
"""The share of rounds in which the usual player makes each mistake."""


def simulated_round(rng, rates):
    costs = {"opener": rng.choice(OPENER_COSTS)}
    for lesson, rate in rates.items():
        if rng.random() < rate:
            costs[lesson] = rng.expovariate(MISTAKES_PER_GUESS_LOST)
    verdicts = tuple(
        Verdict(lesson, skill=0, luck=0, best="", guesses_lost=cost)
        for lesson, cost in costs.items()
    )
    return Record("", WORDLE, ("crane",), NOON, verdicts=verdicts)


def simulated_rounds(rng, count, rates=RATES):
    return [simulated_round(rng, rates) for _ in range(count)]


def changes(records):
    """Return the trend of each habit that is said to have changed."""
    return {
        habit.lesson: habit.trend
        for habit in habits(records)
        if habit.trend in (Trend.IMPROVING, Trend.WORSENING)
    }


@pytest.mark.parametrize("count", [20, 60, 200])
def test_a_player_who_doesnt_change_is_seldom_told_of_a_trend(count):
    rng = Random(count)
    histories = [simulated_rounds(rng, count) for _ in range(100)]
    false_alarms = [history for history in histories if changes(history)]
    assert len(false_alarms) <= 5


@pytest.mark.parametrize("before", [100, 1000])
def test_a_habit_that_is_dropped_or_taken_up_is_noticed_within_100_rounds(before):
    rng = Random(before)
    better_rates = RATES | {"long-shot": 0, "rare-letters": 0}
    for _ in range(5):
        with_habit = simulated_rounds(rng, before)
        without_habit = simulated_rounds(rng, before, better_rates)
        assert changes(with_habit + without_habit[:100])["rare-letters"] is Trend.IMPROVING
        assert changes(without_habit + with_habit[:100])["rare-letters"] is Trend.WORSENING


@pytest.mark.parametrize("count", [3, 30])
def test_the_interval_has_the_true_handicap_nineteen_times_in_twenty(count):
    rng = Random(0)
    true_handicap = fmean(OPENER_COSTS) + sum(RATES.values()) / MISTAKES_PER_GUESS_LOST
    estimates = [handicap(simulated_rounds(rng, count)) for _ in range(300)]
    right = [estimate for estimate in estimates if estimate.low <= true_handicap <= estimate.high]
    assert len(right) >= 0.92 * len(estimates)


def test_without_rounds_there_is_no_handicap():
    assert handicap([]) is None


def test_recent_habits_add_up_to_the_recent_handicap_without_one_that_was_dropped():
    rng = Random(0)
    records = simulated_rounds(rng, 100) + simulated_rounds(rng, 100, RATES | {"trap": 0})
    recent = recent_habits(habits(records), records)
    total = sum(habit.per_round for habit in recent)
    assert total == pytest.approx(recent_handicap(records).latest.value)
    assert "trap" not in [habit.lesson for habit in recent]
