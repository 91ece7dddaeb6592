"""The sizes of the groups into which each guess splits the candidates.

Most of the solver's time is spent here, and the quickest way to count depends on the shape of
the table. Every way returns a column for each guess: its groups' sizes, with zeros among them.
"""

from collections.abc import Sequence

import numpy as np

from core.solver.meter import Tick
from core.solver.tables.arrays import Array, GroupSizes, Replies

FEW_REPLIES = 32
"""Up to this many replies, row N of the sizes always stands for reply N."""

_MOST_ROWS_FOR_PAIRS = 90  # comparing every pair of more candidates is slower than a histogram
_BLOCK_CELLS = 1 << 17  # counted at a time, to stay in the processor's cache
_FEWEST_BLOCK_COLUMNS = 32
_MOST_IN_A_BYTE = 255


def group_sizes(replies: Replies, codes: Sequence[int], tick: Tick) -> GroupSizes:
    """Return the sizes of each guess's groups, counted in the way that is quickest here."""
    candidates, guesses = replies.shape
    if len(codes) <= FEW_REPLIES:
        return _sizes_by_reply(replies, codes, tick)
    if candidates <= _MOST_ROWS_FOR_PAIRS and candidates**2 < 2 * guesses:
        tick(replies.size * (4 + candidates // 8))
        return _sizes_by_pairs(replies)
    if _has_too_many_codes(replies, codes):
        return _sizes_by_sorting(replies, tick)
    return group_weights(replies, codes, tick)


def _has_too_many_codes(replies: Replies, codes: Sequence[int]) -> bool:
    """Whether a histogram with a bin for each code would be mostly empty, as with long words."""
    return codes[-1] > 2 * max(len(replies), _MOST_IN_A_BYTE)


def _sizes_by_reply(replies: Replies, codes: Sequence[int], tick: Tick) -> GroupSizes:
    """Count the candidates that give each reply in turn. Row N is for the Nth code."""
    sizes = np.zeros((len(codes), replies.shape[1]), np.min_scalar_type(len(replies)))
    # Adding bytes is several times quicker, so a block has no more rows than a byte can count.
    for start in range(0, len(replies), _MOST_IN_A_BYTE):
        block = replies[start : start + _MOST_IN_A_BYTE]
        for totals, code in zip(sizes, codes, strict=True):
            matches = (block == code).view(np.uint8)
            totals += np.add.reduce(matches, axis=0, dtype=np.uint8)
        tick(block.size * len(codes) // 4)
    return sizes


def _sizes_by_pairs(replies: Replies) -> GroupSizes:
    """Compare each candidate with all later ones. A group's size is in its first member's row."""
    sizes = np.ones(replies.shape, np.uint8)
    has_earlier_match = np.zeros(replies.shape, bool)
    scratch = np.empty(replies.shape, bool)
    for row in range(len(replies) - 1):
        matches = np.equal(replies[row + 1 :], replies[row], out=scratch[row + 1 :])
        np.add.reduce(matches.view(np.uint8), axis=0, initial=1, out=sizes[row])
        has_earlier_match[row + 1 :] |= matches
    is_first_member = np.logical_not(has_earlier_match, out=has_earlier_match)
    sizes *= is_first_member.view(np.uint8)  # several times quicker than assigning by a mask
    return sizes


def _sizes_by_sorting(replies: Replies, tick: Tick) -> GroupSizes:
    """Sort each guess's replies. A group's size is put where its run of equal replies starts."""
    candidates, guesses = replies.shape
    sizes_by_guess = np.zeros((guesses, candidates), np.min_scalar_type(candidates))
    step = max(_BLOCK_CELLS // candidates, _FEWEST_BLOCK_COLUMNS)
    for start in range(0, guesses, step):
        block = replies[:, start : start + step].T.astype(np.uint32, order="C")
        block.sort()
        run_starts, run_lengths = runs_in_rows(block)
        sizes_by_guess[start : start + step].ravel()[run_starts] = run_lengths
        tick(32 * block.size)
    return sizes_by_guess.T


def runs_in_rows(matrix: Array) -> tuple[Array, Array]:
    """Return where each run of equal values in a row starts, counting all cells, and its length."""
    starts_run = np.ones(matrix.shape, bool)
    np.not_equal(matrix[:, 1:], matrix[:, :-1], out=starts_run[:, 1:])
    starts = np.flatnonzero(starts_run)
    return starts, np.diff(starts, append=matrix.size)


def group_weights(
    replies: Replies, codes: Sequence[int], tick: Tick, weights: Array | None = None
) -> GroupSizes:
    """Return the weights of each guess's groups, by histogram. By default a candidate weighs 1."""
    candidates, guesses = replies.shape
    renumber = _has_too_many_codes(replies, codes)
    bins = candidates if renumber else codes[-1] + 1
    work_per_cell = 128 if renumber else 16
    dtype = np.min_scalar_type(candidates) if weights is None else float
    totals = np.empty((bins, guesses), dtype)
    step = max(_BLOCK_CELLS // max(candidates, bins), _FEWEST_BLOCK_COLUMNS)
    for start in range(0, guesses, step):
        block = replies[:, start : start + step]
        if renumber:
            block = _renumbered(block)
        # Each guess has a range of bins to itself, so one histogram counts the whole block.
        width = block.shape[1]
        bin_of_cell = block + np.arange(0, width * bins, bins)
        weight_of_cell = None if weights is None else weights.repeat(width)
        histogram = np.bincount(bin_of_cell.ravel(), weight_of_cell, width * bins)
        totals[:, start : start + step] = histogram.reshape(width, bins).T
        tick(work_per_cell * block.size + 16 * histogram.size)
    return totals


def _renumbered(replies: Replies) -> Replies:
    """Return the replies with the different ones in each column numbered 0, 1, 2 and so on."""
    order = replies.argsort(axis=0)
    ordered = np.take_along_axis(replies, order, axis=0)
    starts_group = ordered[1:] != ordered[:-1]
    numbers = np.zeros(replies.shape, np.intp)
    np.put_along_axis(numbers, order[1:], starts_group.cumsum(axis=0), axis=0)
    return numbers


def head_weights(replies: Replies, weights: Array) -> Array:
    """Return, for each guess, the total weight of its groups' heads: their first candidates."""
    order = replies.argsort(axis=0, kind="stable")
    ordered = np.take_along_axis(replies, order, axis=0)
    starts_group = ordered[1:] != ordered[:-1]
    later_heads = (weights[order[1:]] * starts_group).sum(axis=0)
    totals: Array = weights[order[0]] + later_heads
    return totals


def count_groups(sizes: GroupSizes) -> Array:
    """Return how many groups each guess makes."""
    is_group = (sizes > 0).view(np.uint8)
    counts: Array = np.add.reduce(is_group, axis=0, dtype=sizes.dtype)
    return counts


def sum_squares(sizes: GroupSizes, candidates: int) -> Array:
    """Return, for each guess, the sum of the squares of its groups' sizes."""
    squares: Array = np.einsum("ij,ij->j", sizes, sizes, dtype=np.min_scalar_type(candidates**2))
    return squares
