"""Whether a cost has really changed over a player's rounds, or only seems to by chance."""

from collections.abc import Sequence
from enum import StrEnum
from math import exp, lgamma
from statistics import fmean

_FALSE_ALARMS = 0.04  # how often a player who hasn't changed may be told of any trend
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


def recent_trend(costs: Sequence[float], habits: int) -> Trend:
    """Return how the latest costs compare with the earlier ones, for one of so many habits."""
    half = len(costs) // 2
    if half < _FEWEST_ON_EACH_SIDE:
        return Trend.UNKNOWN
    shorter_spans = [span for span in _RECENT_SPANS if span < half]
    return _test_spans(costs, [*shorter_spans, half], habits)


def trend_between(before: Sequence[float], since: Sequence[float], habits: int) -> Trend:
    """Return how the costs since some day compare with those before, for one of so many habits."""
    if min(len(before), len(since)) < _FEWEST_ON_EACH_SIDE:
        return Trend.UNKNOWN
    return _test_spans([*before, *since], [len(since)], habits)


def _test_spans(costs: Sequence[float], spans: Sequence[int], habits: int) -> Trend:
    """Return whether any span of the last rounds has unusually few costly rounds, or cheap ones.

    This is Fisher's exact test, on which rounds cost more than the mean.
    """
    mean = fmean(costs)
    is_costly = [cost > mean + _ROUNDING_ERROR for cost in costs]
    is_cheap = [not costly for costly in is_costly]
    chance_of_so_few_costly = min(_chance_of_so_few(is_costly, span) for span in spans)
    chance_of_so_few_cheap = min(_chance_of_so_few(is_cheap, span) for span in spans)
    chance = min(chance_of_so_few_costly, chance_of_so_few_cheap)
    # The false alarms are shared out among both directions of every span, for every habit.
    if chance * 2 * len(spans) * habits > _FALSE_ALARMS:
        return Trend.STEADY
    return Trend.IMPROVING if chance == chance_of_so_few_costly else Trend.WORSENING


def _chance_of_so_few(flags: Sequence[bool], span: int) -> float:
    """Return the chance that the last `span` flags would have so few set, if all were shuffled."""
    set_in_all = flags.count(True)
    unset_in_all = len(flags) - set_in_all
    set_in_span = flags[-span:].count(True)
    fewest_possible = max(span - unset_in_all, 0)

    def chance_of_exactly(count: int) -> float:
        ways = _log_combinations(set_in_all, count) + _log_combinations(unset_in_all, span - count)
        return exp(ways - _log_combinations(len(flags), span))

    return sum(chance_of_exactly(count) for count in range(fewest_possible, set_in_span + 1))


def _log_combinations(total: int, chosen: int) -> float:
    """Return the logarithm of the number of ways to choose some things from a total."""
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)
