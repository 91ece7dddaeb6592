"""Statistical tests of whether a habit's cost has changed over a player's rounds."""

from collections.abc import Sequence
from enum import StrEnum
from math import exp, lgamma
from statistics import fmean

_SIGNIFICANCE = 0.04  # the accepted chance of reporting any trend for a player who hasn't changed
_RECENT_SPANS = (30, 60, 100)  # rounds, which are compared with all those before them
_FEWEST_ON_EACH_SIDE = 10  # rounds, before and after the point at which they are compared
_ROUNDING_ERROR = 1e-9


class Trend(StrEnum):
    """The way in which a cost is going. Each value is also its name in JSON."""

    UNKNOWN = ""
    """There are too few rounds to tell."""
    STEADY = "steady"
    IMPROVING = "improving"
    WORSENING = "worsening"


def recent_trend(costs: Sequence[float], habit_count: int) -> Trend:
    """Return whether a habit's cost in the latest rounds differs significantly from before.

    `costs` has one value for each round, oldest first. The latest half is tested, and so are some
    shorter spans. `habit_count` is how many habits are being tested: the more there are, the
    stricter each test is.
    """
    half = len(costs) // 2
    if half < _FEWEST_ON_EACH_SIDE:
        return Trend.UNKNOWN
    shorter_spans = [span for span in _RECENT_SPANS if span < half]
    return _detect_trend(costs, [*shorter_spans, half], habit_count)


def trend_between(before: Sequence[float], since: Sequence[float], habit_count: int) -> Trend:
    """Return whether a habit's costs in the rounds `since` differ significantly from `before`.

    `habit_count` is how many habits are being tested: the more there are, the stricter each test
    is.
    """
    if min(len(before), len(since)) < _FEWEST_ON_EACH_SIDE:
        return Trend.UNKNOWN
    return _detect_trend([*before, *since], [len(since)], habit_count)


def _detect_trend(costs: Sequence[float], spans: Sequence[int], habit_count: int) -> Trend:
    """Test whether the latest rounds cost significantly less or more than the earlier ones.

    A round is costly if it cost more than the mean, and otherwise cheap. Unusually few costly
    rounds of late mean improvement, and unusually few cheap ones mean worsening. Fisher's exact
    test decides what is unusual.

    `spans` are the numbers of latest rounds to test. `habit_count` is how many of the player's
    habits are being tested in this way: the more there are, the stricter each test is.
    """
    mean = fmean(costs)
    is_costly = [cost > mean + _ROUNDING_ERROR for cost in costs]
    is_cheap = [not costly for costly in is_costly]
    p_improving = min(_lower_tail_probability(is_costly, span) for span in spans)
    p_worsening = min(_lower_tail_probability(is_cheap, span) for span in spans)
    p_value = min(p_improving, p_worsening)
    # Bonferroni's correction: both directions are tested, for every span and every habit.
    test_count = 2 * len(spans) * habit_count
    if p_value * test_count > _SIGNIFICANCE:
        return Trend.STEADY
    return Trend.IMPROVING if p_value == p_improving else Trend.WORSENING


def _lower_tail_probability(flags: Sequence[bool], span: int) -> float:
    """Return the probability that the last `span` flags would include this few true ones, or fewer.

    It assumes that the flags are in random order, so it is the lower tail of the hypergeometric
    distribution.
    """
    true_total = flags.count(True)
    false_total = len(flags) - true_total
    true_in_span = flags[-span:].count(True)
    fewest_possible = max(span - false_total, 0)

    def chance_of_exactly(count: int) -> float:
        # The numbers of ways are huge, so they are multiplied and divided as logarithms.
        log_ways_for_true = _log_combinations(true_total, count)
        log_ways_for_false = _log_combinations(false_total, span - count)
        log_all_ways = _log_combinations(len(flags), span)
        return exp(log_ways_for_true + log_ways_for_false - log_all_ways)

    return sum(chance_of_exactly(count) for count in range(fewest_possible, true_in_span + 1))


def _log_combinations(total: int, chosen: int) -> float:
    """Return the natural logarithm of the binomial coefficient, `total` choose `chosen`."""
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)
