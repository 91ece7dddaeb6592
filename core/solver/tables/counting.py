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
_CALLS_PER_ROW_BY_PAIRS = 3
_CELL_WORK_BY_PAIRS = 2
_CALLS_PER_SORT = 4
_CELL_WORK_BY_SORTING = 12
_COLUMNS_PER_UNIT_OF_WORK = 4  # when a sorting network compares two rows


def count_replies(block: Replies, meter: WorkMeter) -> Array:
    """Return how many different replies each guess gets, and charge the work to `meter`.

    `block` has a row for each candidate and a column for each guess.

    There are three methods with the same result. The quickest for the block's shape is used. Each
    charge estimates that method's time: a fixed amount per numpy call, plus an amount per cell.
    """
    row_count, column_count = block.shape
    if row_count <= _MOST_ROWS_FOR_PAIRS or column_count == 0:
        call_count = _CALLS_PER_ROW_BY_PAIRS * row_count
        meter.tick(call_count * _CALL_WORK + block.size * _CELL_WORK_BY_PAIRS)
        return _count_by_pairs(block)
    is_wide = column_count >= _FEWEST_COLUMNS_FOR_NETWORK + _FURTHER_COLUMNS_PER_ROW * row_count
    if is_wide and row_count <= _MOST_ROWS_FOR_NETWORK:
        work_per_pair_of_rows = _CALL_WORK + column_count // _COLUMNS_PER_UNIT_OF_WORK
        meter.tick(len(_sorting_network(row_count)) * work_per_pair_of_rows)
        return _count_in_sorted(_sorted_by_network(block))
    return _count_by_sorting(block, meter)


def count_bits(block: Replies, meter: WorkMeter) -> Array:
    """Return the number of different values in each column, where each value has one bit set."""
    meter.tick(_CALL_WORK + block.size // 2)
    bits_seen = np.bitwise_or.reduce(block, axis=0)
    return np.asarray(np.bitwise_count(bits_seen))


def _count_by_pairs(block: Replies) -> Array:
    """Count the different values in each column, by comparing each row with all those above it."""
    counts = np.ones(block.shape[1], np.uint8)  # the first row's values are all new
    for row in range(1, len(block)):
        differs_from_rows_above = block[:row] != block[row]
        is_new = np.logical_and.reduce(differs_from_rows_above, axis=0)  # a flag for each column
        counts += is_new.view(np.uint8)  # as 0 or 1, without a copy
    return counts


def _count_by_sorting(block: Replies, meter: WorkMeter) -> Array:
    """Count the different values in each column, by sorting some of the columns at a time."""
    rows, columns = block.shape
    columns_at_a_time = max(_BLOCK_CELLS // rows, 1)
    counts = []
    for start in range(0, columns, columns_at_a_time):
        # Sorting is quickest on 32-bit values that lie side by side, so columns become rows.
        transposed = block[:, start : start + columns_at_a_time].T.astype(np.uint32, order="C")
        transposed.sort(axis=1)
        counts.append(_count_in_sorted(transposed.T))
        meter.tick(_CALLS_PER_SORT * _CALL_WORK + _CELL_WORK_BY_SORTING * transposed.size)
    return np.concatenate(counts)


def _count_in_sorted(block: Replies) -> Array:
    """Count the different values in each column of a block whose columns are sorted."""
    differs_from_above = (block[1:] != block[:-1]).view(np.uint8)
    count_type = np.min_scalar_type(len(block))  # the narrowest type is the quickest to add up
    # The first row's value counts as one, and each change below it adds another.
    counts = np.add.reduce(differs_from_above, axis=0, dtype=count_type, initial=1)
    return np.asarray(counts)


def _sorted_by_network(block: Replies) -> Replies:
    """Return a copy of the block with every column sorted, using a sorting network.

    Each step compares two whole rows, and leaves the smaller values in the first one. So all the
    columns are sorted at once.
    """
    rows = list(block.copy())
    spare = np.empty_like(block[0])
    for first, second in _sorting_network(len(block)):
        np.minimum(rows[first], rows[second], out=spare)
        np.maximum(rows[first], rows[second], out=rows[second])
        # To avoid a copy, the minima become the first row, and the old row is the next spare.
        rows[first], spare = spare, rows[first]
    return np.array(rows)


@lru_cache(maxsize=_MOST_ROWS_FOR_NETWORK)
def _sorting_network(size: int) -> list[tuple[int, int]]:
    """Return Batcher's odd-even merge sorting network for `size` items, as pairs of indices.

    Putting each pair of items in order, one pair after another, sorts any list of that size. A size
    that isn't a power of two uses the next larger network, without the pairs that are out of range.
    """
    is_power_of_two = size.bit_count() == 1
    if not is_power_of_two:
        next_power_of_two = 1 << size.bit_length()
        larger_network = _sorting_network(next_power_of_two)
        return [(first, second) for first, second in larger_network if second < size]
    pairs = []
    sorted_run_length = 1  # each stage merges neighbouring runs, and so doubles their length
    while sorted_run_length < size:
        pairs += _merging_pairs(size, sorted_run_length)
        sorted_run_length *= 2
    return pairs


def _merging_pairs(size: int, run_length: int) -> list[tuple[int, int]]:
    """Return one stage of Batcher's odd-even merge sort of `size` items, as pairs of indices.

    The items are already sorted in runs of `run_length`. Comparing and swapping these pairs, in
    order, merges each two neighbouring runs into one. The gap within a pair halves on each pass,
    and no pair crosses from one merged run into the next.

    For 4 items in runs of 2, the first pass gives (0, 2) and (1, 3), and the second gives (1, 2).
    """
    merged_length = 2 * run_length
    pairs = []
    gap = run_length
    while gap:
        # The first pass pairs the two runs item by item. Later passes skip the first `gap` items.
        first_start = 0 if gap == run_length else gap
        for start in range(first_start, size - gap, 2 * gap):
            for first in range(start, start + gap):
                second = first + gap
                are_in_same_merged_run = first // merged_length == second // merged_length
                if are_in_same_merged_run:
                    pairs.append((first, second))
        gap //= 2
    return pairs
