"""Handicaps and trends, on simulated players."""

from random import Random

import pytest

from core import Record, Setup, Verdict
from core.history.insights import habits, handicap
from tests.histories import NOON

RATES = {"trap": 0.1, "long-shot": 0.15, "weak-split": 0.6, "doubled": 0.1, "rare-letters": 0.3}
WORDLE = Setup("wordle")


def rounds(rng, count, rates=RATES):
    for _ in range(count):
        costs = {"opener": rng.choice([0.05, 0.1, 0.2])}
        costs |= {name: rng.expovariate(3) for name, rate in rates.items() if rng.random() < rate}
        verdicts = tuple(Verdict(name, 0, 0, "", False, cost) for name, cost in costs.items())
        yield Record("", WORDLE, ("crane",), NOON, verdicts=verdicts)


def trends(records):
    return {h.lesson: h.trend for h in habits(records) if h.trend not in ("", "steady")}


@pytest.mark.parametrize("count", [20, 60, 200])
def test_a_player_who_doesnt_change_is_seldom_told_of_a_trend(count):
    rng = Random(count)
    assert sum(bool(trends(list(rounds(rng, count)))) for _ in range(100)) <= 5


@pytest.mark.parametrize("before", [100, 1000])
def test_a_habit_that_is_dropped_or_taken_up_is_noticed_within_100_rounds(before):
    rng, without = Random(before), RATES | {"long-shot": 0, "rare-letters": 0}
    for _ in range(5):
        had, hadnt = list(rounds(rng, before)), list(rounds(rng, before, without))
        assert trends(had + hadnt[:100]).get("rare-letters") == "improving"
        assert trends(hadnt + had[:100]).get("rare-letters") == "worsening"


@pytest.mark.parametrize("count", [3, 30])
def test_the_interval_has_the_true_handicap_nineteen_times_in_twenty(count):
    rng, true = Random(0), 0.35 / 3 + sum(RATES.values()) / 3
    found = [handicap(list(rounds(rng, count))) for _ in range(300)]
    assert sum(each.low <= true <= each.high for each in found) >= 0.92 * 300
    assert handicap([]) is None
