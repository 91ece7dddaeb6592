"""How many groups each of many guesses makes, without their sizes.

A block has a row for each candidate and a column for each guess. The quickest way to count
depends on its shape.
"""

from functools import lru_cache

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.scorer import Array

_PAIRED = 16  # candidates; up to here, comparing each pair is quickest
_NETWORKED = 400  # candidates
_WIDE = 2_500  # guesses, from which an operation on a row is worth the call
_BLOCK = 1 << 18  # cells at a time
_CALL = 4_000


def count_replies(block: Array, meter: WorkMeter) -> Array:
    """The number of different values in each column."""
    rows, columns = block.shape
    if rows <= _PAIRED or not columns:
        meter.tick(3 * _CALL * rows + block.size * 2)
        return _by_pairs(block)
    if rows <= _NETWORKED and columns >= _WIDE + 20 * rows:
        meter.tick(len(_network(rows)) * (_CALL + columns // 4))
        return _changes(_sorted_by_network(block))
    counts = []
    for start in range(0, columns, step := max(_BLOCK // rows, 1)):
        turned = block[:, start : start + step].T.astype(np.uint32, order="C")
        turned.sort()
        counts.append(_changes(turned.T))
        meter.tick(4 * _CALL + 12 * turned.size)
    return np.concatenate(counts)


def count_bits(block: Array, meter: WorkMeter) -> Array:
    """The same, where each reply is a bit of its own."""
    meter.tick(_CALL + block.size // 2)
    return np.asarray(np.bitwise_count(np.bitwise_or.reduce(block)))


def _by_pairs(block: Array) -> Array:
    counts = np.ones(block.shape[1], np.uint8)
    for row in range(1, len(block)):
        counts += np.logical_and.reduce(block[:row] != block[row]).view(np.uint8)
    return counts


def _changes(ordered: Array) -> Array:
    changed = (ordered[1:] != ordered[:-1]).view(np.uint8)
    return np.asarray(np.add.reduce(changed, dtype=np.min_scalar_type(len(ordered)), initial=1))


def _sorted_by_network(block: Array) -> Array:
    """Every column at once, by the same fixed series of exchanges between whole rows."""
    rows, spare = list(block.copy()), np.empty_like(block[0])
    for upper, lower in _network(len(block)):
        np.minimum(rows[upper], rows[lower], out=spare)
        np.maximum(rows[upper], rows[lower], out=rows[lower])
        rows[upper], spare = spare, rows[upper]
    return np.array(rows)


@lru_cache(maxsize=_NETWORKED)
def _network(size: int) -> list[tuple[int, int]]:
    """Batcher's odd-even merge sort. The smaller networks are parts of the next power of two's."""
    if size.bit_count() > 1:
        return [pair for pair in _network(1 << size.bit_length()) if pair[1] < size]
    return [
        (upper, upper + gap)
        for run in (1 << power for power in range(size.bit_length() - 1))
        for gap in (run >> power for power in range(run.bit_length()))
        for start in range(gap % run, size - gap, 2 * gap)
        for upper in range(start, start + gap)
        if upper // (2 * run) == (upper + gap) // (2 * run)
    ]
