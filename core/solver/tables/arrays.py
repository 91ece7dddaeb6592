"""The kinds of array that the solver passes around, and operations that know nothing of games.

The aliases are all one type to mypy. They are there to show a reader an array's shape and meaning.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Flags = Array
"""One dimension: True or False for each item, which is usually a guess of a table."""

Indices = Array
"""One dimension: row numbers, column numbers, or indices into some other array."""

Replies = Array
"""A row for each candidate and a column for each guess. A cell is the code of a reply."""

GroupSizes = Array
"""A column for each guess, which holds the sizes of the guess's groups, with zeros among them."""

_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio mixes bits well


def indices_of_least(values: Array, count: int) -> Indices:
    """Return the indices of the `count` smallest finite values, the smallest first.

    Ties go to the lower index, on every machine. If too few values are finite, fewer are returned.
    """
    # Sorting every value would be slow, so those above a cutoff are set aside first.
    cutoff = np.inf
    if len(values) > count:
        cutoff = np.partition(values, count)[count]  # the smallest after the `count` smallest
    if cutoff < np.inf:
        indices = np.flatnonzero(values <= cutoff)
    else:
        indices = np.flatnonzero(values < np.inf)
    order = values[indices].argsort(kind="stable")
    return indices[order[:count]]


def first_occurrences(values: Array) -> Indices:
    """Return the index at which each different value first occurs, in ascending order."""
    _, indices = np.unique(values, return_index=True)
    return np.sort(indices)


def pack_rows(matrix: Array) -> Array:
    """Return each row as one value made of its bytes, so that whole rows can be compared."""
    row_bytes = matrix.shape[1] * matrix.itemsize
    return np.ascontiguousarray(matrix).view(f"V{row_bytes}").ravel()


def distinct_columns(matrix: Array) -> Indices:
    """Return the indices of the columns that aren't duplicates of an earlier column.

    The columns are sorted by a hash, which brings equal ones together, and then neighbours are
    compared. On the rare occasion that two different columns have the same hash, a duplicate may be
    kept.
    """
    column_count = matrix.shape[1]
    hashes = np.zeros(column_count, np.uint64)
    for row in matrix:
        hashes += row
        hashes *= _HASH_MULTIPLIER

    # Sorting plain numbers is quicker than sorting the columns. So each column gets one key: its
    # hash, with the low bits replaced by its index. Equal columns then sort together, the earliest
    # first, and the low bits of the sorted keys say which column each one is.
    index_bits = column_count.bit_length()
    index_mask = (1 << index_bits) - 1
    high_bits = (hashes >> index_bits) << index_bits
    keys = np.sort(high_bits | np.arange(column_count, dtype=np.uint64))
    order = (keys & index_mask).astype(np.intp)

    ordered = matrix.take(order, axis=1)
    same_as_previous = np.logical_and.reduce(ordered[:, 1:] == ordered[:, :-1])
    is_new = np.append(True, ~same_as_previous)
    return np.sort(order[is_new])


def log2_or_zero(values: Array) -> Array:
    """Return the logarithm of each value in base 2, and zero for a value of zero."""
    return np.log2(values, out=np.zeros(values.shape), where=values > 0, dtype=float)
