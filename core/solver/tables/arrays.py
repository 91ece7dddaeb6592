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
    else:  # at most `count` values are finite, so all of those are wanted
        indices = np.flatnonzero(values < np.inf)
    order = values[indices].argsort(kind="stable")
    return indices[order[:count]]


def sort_rows(matrix: Array) -> tuple[Array, Indices]:
    """Return a matrix of unsigned integers with each row sorted, and where each value came from.

    Equal values keep their order. Sorting plain numbers is several times quicker than `argsort`,
    so each value carries its index in some extra low bits.
    """
    row_length = matrix.shape[1]
    index_bits = row_length.bit_length()
    fits_32_bits = 8 * matrix.itemsize + index_bits <= 32
    keys: Array = matrix.astype(np.uint32 if fits_32_bits else np.uint64, order="C")
    keys <<= index_bits
    keys |= np.arange(row_length, dtype=keys.dtype)
    keys.sort(axis=1)
    index_mask = (1 << index_bits) - 1
    return keys >> index_bits, (keys & index_mask).astype(np.intp)


def first_occurrences(values: Array) -> Indices:
    """Return the index at which each different value first occurs, in ascending order."""
    _, indices = np.unique(values, return_index=True)
    return np.sort(indices)


def pack_rows(matrix: Array) -> Array:
    """Return each row as one value made of its bytes, so that whole rows can be compared."""
    row_bytes = matrix.shape[1] * matrix.itemsize
    raw_bytes_type = f"V{row_bytes}"  # numpy's name for an opaque value of this many bytes
    return np.ascontiguousarray(matrix).view(raw_bytes_type).ravel()


def distinct_columns(matrix: Array) -> Indices:
    """Return the indices of the columns that aren't duplicates of an earlier column.

    The columns are sorted by a hash, which brings equal ones together, and then neighbours are
    compared. On the rare occasion that two different columns have the same hash, a duplicate may be
    kept.
    """
    order = _order_of_hashes(_column_hashes(matrix))
    sorted_columns = matrix.take(order, axis=1)
    is_new = _differs_from_previous_column(sorted_columns)
    return np.sort(order[is_new])


def _column_hashes(matrix: Array) -> Array:
    """Return a 64-bit hash of each column."""
    column_count = matrix.shape[1]
    hashes = np.zeros(column_count, np.uint64)
    for row in matrix:
        hashes += row
        hashes *= _HASH_MULTIPLIER
    return hashes


def _order_of_hashes(hashes: Array) -> Indices:
    """Return the indices of the hashes, ordered so that equal ones come together, earliest first.

    Sorting plain numbers is quicker than `argsort`. So the low bits of each hash are replaced by
    its index, which is read back after the sort.
    """
    index_bits = len(hashes).bit_length()
    index_mask = (1 << index_bits) - 1
    high_bits = (hashes >> index_bits) << index_bits
    indices = np.arange(len(hashes), dtype=np.uint64)
    sorted_keys = np.sort(high_bits | indices)
    return (sorted_keys & index_mask).astype(np.intp)


def _differs_from_previous_column(matrix: Array) -> Flags:
    """Return whether each column differs from the one to its left. The first gets True."""
    cell_equals_left_neighbour = matrix[:, 1:] == matrix[:, :-1]
    same_in_every_row = np.logical_and.reduce(cell_equals_left_neighbour, axis=0)
    return np.append(True, ~same_in_every_row)


def log2_or_zero(values: Array) -> Array:
    """Return the logarithm of each value in base 2, and zero for a value of zero."""
    return np.log2(values, out=np.zeros(values.shape), where=values > 0, dtype=float)
