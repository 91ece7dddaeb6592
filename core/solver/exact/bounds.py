"""Floors: costs that a guess cannot beat, for many guesses at once.

A cost is the number of guesses still to make, summed over the candidates. Of n candidates one at
most is found by the first guess, so they cost at least 2n - 1. A guess that makes k groups lets
one of each, its head, be found by the second. So it costs at least 3n - k, and one less if it may
itself win.
"""

from functools import lru_cache

import numpy as np

from core.solver.exact.choices import GuessChoices
from core.solver.tables.arrays import Array
from core.solver.tables.groups import head_weights

NO_CEILING = 1 << 62
"""A cost that is higher than any real one, and still fits numpy's integers."""

# Within these limits, comparing each pair of candidates is the quickest way to find the heads.
_MOST_ROWS_FOR_PAIRS = 120
_FEWEST_GUESSES_FOR_PAIRS = 150


def weigh_heads(choices: GuessChoices, weights: Array) -> Array:
    """Return, for each guess, the total weight of the likeliest candidate of each of its groups.

    Among equal candidates, that is the number of groups.
    """
    if choices.table.equal_odds:
        return choices.group_counts.astype(np.int64)
    replies = choices.replies
    rows, guesses = replies.shape
    if rows > _MOST_ROWS_FOR_PAIRS or guesses < _FEWEST_GUESSES_FOR_PAIRS:
        choices.meter.tick(40 * replies.size)
        return head_weights(replies, weights)

    choices.meter.tick(replies.size * (5 + rows // 12))
    totals: Array = np.full(guesses, weights[0])
    for row in range(1, rows):
        is_head = np.logical_and.reduce(replies[:row] != replies[row])
        totals += is_head * weights[row]
    return totals


@lru_cache(maxsize=256)
def extra_cost_by_size(branching: int, tries: int, largest: int) -> Array:
    """Return what a group of each size m, up to `largest`, must cost beyond 2m - 1.

    No guess makes more than `branching` groups, so each turn finds at most that many times as
    many candidates as the last. A game that is lost counts as all its tries.
    """
    sizes = np.arange(largest + 1)
    excess = np.zeros(largest + 1, np.int64)
    found_this_turn = 1
    found_so_far = 1
    for _turn in range(2, min(tries, largest)):
        found_this_turn = min(found_this_turn * branching, largest)
        found_so_far += found_this_turn
        still_unfound = (sizes - found_so_far).clip(min=0)
        excess += still_unfound
    return excess
