"""How many groups each of many guesses makes, which is quicker to find than their sizes.

That is the number of different values in each column of a block of replies. The quickest way to
count them depends on the block's shape.
"""

from functools import lru_cache

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Replies

_MOST_ROWS_FOR_PAIRS = 16  # up to here, comparing each pair of candidates is quickest
# A sorting network makes a call for each pair of rows, which pays only if the rows are long.
_MOST_ROWS_FOR_NETWORK = 400
_FEWEST_COLUMNS_FOR_NETWORK = 2_500
_FURTHER_COLUMNS_PER_ROW = 20
_BLOCK_CELLS = 1 << 18  # sorted at a time
_CALL_WORK = 4_000  # for one call of numpy, whatever its size


def count_replies(block: Replies, meter: WorkMeter) -> Array:
    """Return the number of different values in each column."""
    rows, columns = block.shape
    if rows <= _MOST_ROWS_FOR_PAIRS or not columns:
        meter.tick(3 * _CALL_WORK * rows + block.size * 2)
        return _count_by_pairs(block)
    is_wide = columns >= _FEWEST_COLUMNS_FOR_NETWORK + _FURTHER_COLUMNS_PER_ROW * rows
    if is_wide and rows <= _MOST_ROWS_FOR_NETWORK:
        meter.tick(len(_sorting_network(rows)) * (_CALL_WORK + columns // 4))
        return _count_in_sorted(_sorted_by_network(block))
    return _count_by_sorting(block, meter)


def count_bits(block: Replies, meter: WorkMeter) -> Array:
    """Return the number of different values in each column, where each value is a single bit."""
    meter.tick(_CALL_WORK + block.size // 2)
    bits_seen = np.bitwise_or.reduce(block)
    return np.asarray(np.bitwise_count(bits_seen))


def _count_by_pairs(block: Replies) -> Array:
    """Count, in each column, the values that differ from all those above them."""
    counts = np.ones(block.shape[1], np.uint8)
    for row in range(1, len(block)):
        is_new = np.logical_and.reduce(block[:row] != block[row])
        counts += is_new.view(np.uint8)
    return counts


def _count_by_sorting(block: Replies, meter: WorkMeter) -> Array:
    """Count the different values in each column, by sorting some of the columns at a time."""
    rows, columns = block.shape
    step = max(_BLOCK_CELLS // rows, 1)
    counts = []
    for start in range(0, columns, step):
        transposed = block[:, start : start + step].T.astype(np.uint32, order="C")
        transposed.sort()
        counts.append(_count_in_sorted(transposed.T))
        meter.tick(4 * _CALL_WORK + 12 * transposed.size)
    return np.concatenate(counts)


def _count_in_sorted(block: Replies) -> Array:
    """Count the different values in each column of a block whose columns are sorted."""
    changes = (block[1:] != block[:-1]).view(np.uint8)
    return np.asarray(np.add.reduce(changes, dtype=np.min_scalar_type(len(block)), initial=1))


def _sorted_by_network(block: Replies) -> Replies:
    """Return the block with every column sorted, by a fixed series of exchanges between rows."""
    rows = list(block.copy())
    spare = np.empty_like(block[0])
    for upper, lower in _sorting_network(len(block)):
        np.minimum(rows[upper], rows[lower], out=spare)
        np.maximum(rows[upper], rows[lower], out=rows[lower])
        rows[upper], spare = spare, rows[upper]
    return np.array(rows)


@lru_cache(maxsize=_MOST_ROWS_FOR_NETWORK)
def _sorting_network(size: int) -> list[tuple[int, int]]:
    """Return the pairs of places that Batcher's odd-even merge sort puts in order, in turn."""
    is_power_of_two = size.bit_count() == 1
    if not is_power_of_two:
        larger_network = _sorting_network(1 << size.bit_length())
        return [(upper, lower) for upper, lower in larger_network if lower < size]
    pairs = []
    run = 1
    while run < size:
        pairs += _merging_pairs(size, run)
        run *= 2
    return pairs


def _merging_pairs(size: int, run: int) -> list[tuple[int, int]]:
    """Return the exchanges that merge sorted runs of this length into runs of twice the length."""
    merged_run = 2 * run
    pairs = []
    gap = run
    while gap:
        for start in range(gap % run, size - gap, 2 * gap):
            for upper in range(start, start + gap):
                lower = upper + gap
                if upper // merged_run == lower // merged_run:
                    pairs.append((upper, lower))
        gap //= 2
    return pairs
