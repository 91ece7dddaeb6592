"""The sizes of the groups into which each guess splits the candidates.

Most of the solver's time is spent here, and the quickest way to count depends on the shape of
the table. Every way returns a column for each guess: its groups' sizes, with zeros among them.
"""

from collections.abc import Callable, Sequence

import numpy as np

from core.solver.tables.scorer import Array

FEW_REPLIES = 32
"""Up to this many replies, row N of the sizes always stands for reply N."""

_FEW_CANDIDATES = 90
_BLOCK = 1 << 17  # cells counted at a time, to stay in the processor's cache
_BYTE = 255
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def group_sizes(table: Array, codes: Sequence[int], tick: Callable[[int], None]) -> Array:
    if len(codes) <= FEW_REPLIES:
        return _by_reply(table, codes, tick)
    if len(table) <= _FEW_CANDIDATES and len(table) ** 2 < 2 * table.shape[1]:
        tick(table.size * (4 + len(table) // 8))
        return _by_pairs(table)
    if _is_crowded(table, codes):
        return _by_sorting(table, tick)
    return group_weights(table, codes, tick)


def _is_crowded(table: Array, codes: Sequence[int]) -> bool:
    """Long words have more replies than can be binned."""
    return codes[-1] > 2 * max(len(table), _BYTE)


def _by_sorting(table: Array, tick: Callable[[int], None]) -> Array:
    """Each group is counted at the place where it starts, once a guess's replies are in order."""
    sizes = np.zeros(table.shape[::-1], np.min_scalar_type(len(table)))
    step = max(_BLOCK // len(table), 32)
    for start in range(0, len(sizes), step):
        block = table[:, start : start + step].T.astype(np.uint32, order="C")
        block.sort()
        first = np.ones(block.shape, bool)
        np.not_equal(block[:, 1:], block[:, :-1], out=first[:, 1:])
        starts = np.flatnonzero(first)
        sizes[start : start + step].ravel()[starts] = np.diff(starts, append=block.size)
        tick(32 * block.size)
    return sizes.T


def _by_reply(table: Array, codes: Sequence[int], tick: Callable[[int], None]) -> Array:
    sizes = np.zeros((len(codes), table.shape[1]), np.min_scalar_type(len(table)))
    for start in range(0, len(table), _BYTE):  # adding bytes is several times quicker
        rows = table[start : start + _BYTE]
        for total, code in zip(sizes, codes, strict=True):
            total += np.add.reduce((rows == code).view(np.uint8), axis=0, dtype=np.uint8)
        tick(rows.size * len(codes) // 4)
    return sizes


def _by_pairs(table: Array) -> Array:
    """Each group is counted in the row of its first member."""
    sizes = np.ones(table.shape, np.uint8)
    counted, scratch = np.zeros(table.shape, bool), np.empty(table.shape, bool)
    for row in range(len(table) - 1):
        same = np.equal(table[row + 1 :], table[row], out=scratch[row + 1 :])
        np.add.reduce(same.view(np.uint8), axis=0, initial=1, out=sizes[row])
        counted[row + 1 :] |= same
    sizes *= np.logical_not(counted, out=counted).view(np.uint8)
    return sizes


def group_weights(
    table: Array, codes: Sequence[int], tick: Callable[[int], None], weights: Array | None = None
) -> Array:
    """By histogram. With weights, each candidate counts for its own."""
    candidates, guesses = table.shape
    crowded = _is_crowded(table, codes)
    bins = candidates if crowded else codes[-1] + 1
    sizes = np.empty((bins, guesses), np.min_scalar_type(candidates) if weights is None else float)
    step = max(_BLOCK // max(candidates, bins), 32)
    for start in range(0, guesses, step):
        block = table[:, start : start + step]
        width = block.shape[1]
        cells = (_renumbered(block) if crowded else block) + np.arange(0, width * bins, bins)
        each = None if weights is None else weights.repeat(width)
        counts = np.bincount(cells.ravel(), each, width * bins)
        sizes[:, start : start + step] = counts.reshape(width, bins).T
        tick(16 * (block.size * (8 if crowded else 1) + counts.size))
    return sizes


def _renumbered(block: Array) -> Array:
    """Each column's replies numbered from zero."""
    order = block.argsort(axis=0)
    ordered = np.take_along_axis(block, order, axis=0)
    numbers = np.zeros(block.shape, np.intp)
    np.put_along_axis(numbers, order[1:], (ordered[1:] != ordered[:-1]).cumsum(axis=0), axis=0)
    return numbers


def head_weights(table: Array, weights: Array) -> Array:
    """For each guess, the total weight of the first candidate of each group."""
    order = table.argsort(axis=0, kind="stable")
    ordered = np.take_along_axis(table, order, axis=0)
    heads: Array = weights[order[0]] + (weights[order[1:]] * (ordered[1:] != ordered[:-1])).sum(0)
    return heads


def count_groups(sizes: Array) -> Array:
    counts: Array = np.add.reduce((sizes > 0).view(np.uint8), axis=0, dtype=sizes.dtype)
    return counts


def sum_squares(sizes: Array, total: int) -> Array:
    squares: Array = np.einsum("ij,ij->j", sizes, sizes, dtype=np.min_scalar_type(total**2))
    return squares


def distinct_columns(table: Array) -> Array:
    """The places of the columns that aren't copies of an earlier one, and seldom a few that are."""
    # Sorting a digest of each column, with its place in the low bits, is quicker than the columns.
    digests, bits = np.zeros(table.shape[1], np.uint64), table.shape[1].bit_length()
    for row in table:
        digests += row
        digests *= _MIXER
    keys = np.sort(digests >> bits << bits | np.arange(len(digests), dtype=np.uint64))
    order = (keys & (1 << bits) - 1).astype(np.intp)
    ordered = table.take(order, axis=1)
    copies = np.logical_and.reduce(ordered[:, 1:] == ordered[:, :-1])
    return np.sort(order[np.append(True, ~copies)])


def logarithms(values: Array) -> Array:
    """In base 2, and zero for an empty group."""
    return np.log2(values, out=np.zeros(values.shape), where=values > 0, dtype=float)


def least(values: Array, count: int) -> Array:
    """The places of the least finite values. Ties go to the earlier place, on every machine."""
    bar = np.partition(values, count)[count] if len(values) > count else np.inf
    places = np.flatnonzero(values <= bar if bar < np.inf else values < bar)
    return places[values[places].argsort(kind="stable")[:count]]
