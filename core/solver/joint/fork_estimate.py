"""An estimate of what a fork comes to, for the forks that there is no time to search.

The formula's few numbers are fitted to searched positions by `tests/benchmarks/fork_estimate.py`.
"""

from math import log2
from typing import NamedTuple

import numpy as np

from core.solver.joint.deals import Deals
from core.solver.joint.position import Value
from core.solver.tables.arrays import Array

_FIVE_LETTER_REPLIES = 3**5  # the formula is fitted to such games, and scaled for others


class Formula(NamedTuple):
    """The numbers in the formula of `expected_misses`."""

    misses_per_bit: float
    bits_exponent: float
    discount: float
    """What a board counts for beside the next easier one, whose word is a free clue for it."""
    norm_exponent: float
    """The higher it is, the more nearly the hardest board alone decides."""


class RiskCurves(NamedTuple):
    """The numbers in the formula of `risks`."""

    steepness_with_none_spare: float
    even_overrun: float
    """By how much the expected misses exceed the spare tries when a loss is as likely as not."""
    spread: float


RISK_CURVES = RiskCurves(steepness_with_none_spare=1.18, even_overrun=0.54, spread=0.45)
FITTED = Formula(misses_per_bit=0.1, bits_exponent=1.11, discount=0.65, norm_exponent=3.7)


def expected_misses(top_chances: Array, reply_count: int, formula: Formula = FITTED) -> Array:
    """Return the misses to expect in each of some forks, if tries never run out.

    `top_chances` has a row for each board and a column for each fork. A cell is the chance of the
    board's likeliest candidate, or 0 if the board is won. `reply_count` is the number of replies
    that the game has, which says how much one guess can reveal.
    """
    easiest_first = -np.sort(-top_chances.astype(np.float32), axis=0)
    chances = np.where(easiest_first > 0, easiest_first, 1)  # a won board adds no misses

    # By itself, a board has the chance of a miss now. With over two candidates, more may follow.
    bits_beyond_two = np.maximum(-np.log2(chances) - 1, 0)
    bits_beyond_two *= log2(_FIVE_LETTER_REPLIES) / log2(reply_count)
    misses_alone = 1 - chances + formula.misses_per_bit * bits_beyond_two**formula.bits_exponent

    # One miss gives clues to every board, so their misses are combined as a norm and not a sum.
    discounts = formula.discount ** np.arange(len(chances))
    total = np.einsum("b,bf->f", discounts, misses_alone**formula.norm_exponent)
    return np.asarray(total ** (1 / formula.norm_exponent))


def mean_value(tries: int, deals: Deals, misses_made: Array, misses_to_come: Array) -> Value:
    """Return the value of a position with these tries, from a trial on each of some deals.

    For each deal, `misses_made` counts the misses up to its fork. `misses_to_come` is the fork's
    `expected_misses`, or 0 if the deal was won without a fork.
    """
    spare_tries = tries - deals.different_secrets - misses_made
    risk_by_deal = risks(misses_to_come, spare_tries)
    # A lost round stops at least one miss short, and no round goes past its tries.
    later_misses = np.minimum(misses_to_come - risk_by_deal, spare_tries)
    misses = float(deals.chances @ (misses_made + later_misses))
    return Value(misses, risk=float(deals.chances @ risk_by_deal))


def risks(expected: Array, spare_tries: Array, curves: RiskCurves = RISK_CURVES) -> Array:
    """Return the chance of more misses than there are spare tries, given how many are expected."""
    overrun = expected - spare_tries - curves.even_overrun
    with_some_spare = (1 + np.tanh(overrun / curves.spread)) / 2
    with_none_spare = np.tanh(curves.steepness_with_none_spare * expected)
    is_lost = spare_tries < 0
    is_won = expected == 0
    return np.select([is_lost, is_won, spare_tries == 0], [1, 0, with_none_spare], with_some_spare)
