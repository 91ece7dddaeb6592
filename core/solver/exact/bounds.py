"""Costs that a guess cannot beat, for many guesses at once.

A cost is the number of guesses still to make, summed over the candidates. Of n candidates one at
most is found by the first guess, so they cost at least 2n - 1. A guess that makes k groups lets
one of each be found by the second, so it costs at least 3n - k, and one less if it may itself win.
"""

from functools import lru_cache

import numpy as np

from core.solver.exact.choices import Choices
from core.solver.tables.groups import head_weights
from core.solver.tables.scorer import Array

_PAIRED = 120  # candidates; up to here, comparing each pair is the quickest way to find heads
_FEW_GUESSES = 150


def weigh_heads(choices: Choices, weights: Array) -> Array:
    """For each guess, the weight of the likeliest candidate of each group that it makes.

    Among equals, that is the number of groups.
    """
    block, meter = choices.replies, choices.meter
    if choices.table.even:
        return choices.parts.astype(np.int64)
    if len(block) > _PAIRED or block.shape[1] < _FEW_GUESSES:
        meter.tick(40 * block.size)
        return head_weights(block, weights)
    meter.tick(block.size * (5 + len(block) // 12))
    heads: Array = np.full(block.shape[1], weights[0])
    for row in range(1, len(block)):
        heads += np.logical_and.reduce(block[:row] != block[row]) * weights[row]
    return heads


@lru_cache(maxsize=256)
def crowding(branching: int, tries: int, most: int) -> Array:
    """What a group of each size up to `most` must cost beyond 2m - 1, for its size alone.

    No guess makes more than `branching` groups, so each turn finds at most that many times as
    many as the last. A game that is lost counts as all its tries.
    """
    extra, found, width = np.zeros(most + 1, np.int64), 1, 1
    for _ in range(2, min(tries, most)):
        width = min(width * branching, most)
        found += width
        extra += (np.arange(most + 1) - found).clip(min=0)
    return extra
