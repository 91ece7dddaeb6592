"""The kinds of array that the solver passes around, and operations that know nothing of games.

The aliases are all one type to mypy. They are there to tell a reader an array's shape and meaning.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Flags = Array
"""One dimension: True or False for each item, which is usually a guess of a table."""

Indices = Array
"""One dimension: row numbers, column numbers, or places in some other array."""

Replies = Array
"""A row for each candidate and a column for each guess. A cell is the code of a reply."""

GroupSizes = Array
"""A column for each guess, which holds the sizes of the guess's groups, with zeros among them."""

_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio mixes bits well


def indices_of_least(values: Array, count: int) -> Indices:
    """Return the places of the `count` least finite values, the least first.

    Ties go to the earlier place, on every machine.
    """
    cutoff = np.partition(values, count)[count] if len(values) > count else np.inf
    places = np.flatnonzero(values <= cutoff if cutoff < np.inf else values < np.inf)
    order = values[places].argsort(kind="stable")
    return places[order[:count]]


def first_occurrences(values: Array) -> Indices:
    """Return the place where each different value first occurs, in rising order."""
    _, places = np.unique(values, return_index=True)
    return np.sort(places)


def pack_rows(matrix: Array) -> Array:
    """Return each row as one value made of its bytes, so that whole rows can be compared."""
    row_bytes = matrix.shape[1] * matrix.itemsize
    return np.ascontiguousarray(matrix).view(f"V{row_bytes}").ravel()


def distinct_columns(matrix: Array) -> Indices:
    """Return the places of the columns that aren't copies of an earlier one.

    On the rare occasion that two different columns have the same hash, a copy may be kept.
    """
    columns = matrix.shape[1]
    hashes = np.zeros(columns, np.uint64)
    for row in matrix:
        hashes += row
        hashes *= _HASH_MULTIPLIER

    # Sorting the hashes, each with its place in its low bits, is quicker than sorting the columns.
    place_bits = columns.bit_length()
    place_mask = (1 << place_bits) - 1
    high_bits = (hashes >> place_bits) << place_bits
    keys = np.sort(high_bits | np.arange(columns, dtype=np.uint64))
    order = (keys & place_mask).astype(np.intp)

    ordered = matrix.take(order, axis=1)
    same_as_previous = np.logical_and.reduce(ordered[:, 1:] == ordered[:, :-1])
    is_new = np.append(True, ~same_as_previous)
    return np.sort(order[is_new])


def log2_or_zero(values: Array) -> Array:
    """Return the logarithm of each value in base 2, and zero for a value of zero."""
    return np.log2(values, out=np.zeros(values.shape), where=values > 0, dtype=float)
