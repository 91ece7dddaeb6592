"""The sizes of the groups into which each guess splits the candidates.

A group is the candidates that give a guess the same reply. Most of the solver's time is spent here,
and the quickest way to count depends on the shape of the table. Every way returns a column for each
guess, which holds its groups' sizes with zeros among them.
"""

from collections.abc import Sequence

import numpy as np

from core.solver.meter import Tick
from core.solver.tables.arrays import Array, GroupSizes, Replies

FEW_REPLIES = 32
"""Up to this many replies, row N of the sizes always stands for reply N."""

_MOST_ROWS_FOR_PAIRS = 90  # comparing every pair of more candidates is slower than a histogram
_BLOCK_CELLS = 1 << 17  # counted at a time, to stay in the processor's cache
_REREAD_CELLS = 1 << 19  # in a block that is read once for each reply, for the same reason
_FEWEST_BLOCK_COLUMNS = 32
_FEWEST_BLOCK_ROWS = 16
_MOST_IN_A_BYTE = 255

# Estimates of the time that each step takes, in the units of `WorkMeter`.
_COMPARISONS_PER_UNIT_OF_WORK = 4
_WORK_PER_PAIRED_CELL = 4
_PAIRED_ROWS_PER_UNIT_OF_WORK = 8
_WORK_PER_SORTED_CELL = 32
_WORK_PER_RENUMBERED_CELL = 128
_WORK_PER_COUNTED_CELL = 16
_WORK_PER_BIN = 16


def group_sizes(replies: Replies, codes: Sequence[int], tick: Tick) -> GroupSizes:
    """Return, in a column for each guess, how many candidates give each reply to it.

    `replies` has a row for each candidate and a column for each guess. `codes` lists every possible
    reply in ascending order, and `tick` is called with the work done. The quickest method for the
    table's shape is used, so callers can't rely on which row of the result holds which reply.
    """
    candidate_count, guess_count = replies.shape
    if len(codes) <= FEW_REPLIES:
        return _sizes_by_reply(replies, codes, tick)
    # Comparing every pair of candidates pays only if they are few and the guesses are many.
    has_fewer_pairs_than_guesses = candidate_count**2 < 2 * guess_count
    if candidate_count <= _MOST_ROWS_FOR_PAIRS and has_fewer_pairs_than_guesses:
        work_per_cell = _WORK_PER_PAIRED_CELL + candidate_count // _PAIRED_ROWS_PER_UNIT_OF_WORK
        tick(replies.size * work_per_cell)
        return _sizes_by_pairs(replies)
    if _has_too_many_codes(replies, codes):
        return _sizes_by_sorting(replies, tick)
    return group_weights(replies, codes, tick)  # a histogram, in which each candidate weighs 1


def _has_too_many_codes(replies: Replies, codes: Sequence[int]) -> bool:
    """Whether a histogram with a bin for each code would be mostly empty, as with long words."""
    return codes[-1] > 2 * max(len(replies), _MOST_IN_A_BYTE)


def _sizes_by_reply(replies: Replies, codes: Sequence[int], tick: Tick) -> GroupSizes:
    """Return group sizes by counting one reply at a time, which is quick if there are few.

    Row N of the result holds, for each guess, how many candidates give the reply `codes[N]`.
    """
    sizes = np.zeros((len(codes), replies.shape[1]), np.min_scalar_type(len(replies)))
    # Adding bytes is several times quicker, so a block has no more rows than a byte can count.
    # It is read once for each reply, so a wide one has fewer, to stay in the processor's cache.
    rows_in_cache = _REREAD_CELLS // max(replies.shape[1], 1)
    block_height = min(max(rows_in_cache, _FEWEST_BLOCK_ROWS), _MOST_IN_A_BYTE)
    for start in range(0, len(replies), block_height):
        block = replies[start : start + block_height]
        for totals, code in zip(sizes, codes, strict=True):
            matches = (block == code).view(np.uint8)
            totals += np.add.reduce(matches, axis=0, dtype=np.uint8)
        comparison_count = block.size * len(codes)
        tick(comparison_count // _COMPARISONS_PER_UNIT_OF_WORK)
    return sizes


def _sizes_by_pairs(replies: Replies) -> GroupSizes:
    """Return group sizes by comparing each candidate's replies with those of all later ones.

    The result has the shape of `replies`. In each column, the first candidate to give a reply holds
    the number of candidates that give it, and the others hold zero.
    """
    sizes = np.ones(replies.shape, np.uint8)
    has_earlier_match = np.zeros(replies.shape, bool)
    scratch = np.empty(replies.shape, bool)  # results go in existing arrays, to save allocating
    for row in range(len(replies) - 1):
        later = slice(row + 1, None)
        matches = np.equal(replies[later], replies[row], out=scratch[later])
        # In each column, count the later matches, starting from 1 for this candidate itself.
        np.add.reduce(matches.view(np.uint8), axis=0, initial=1, out=sizes[row])
        has_earlier_match[later] |= matches
    is_first_member = np.logical_not(has_earlier_match, out=has_earlier_match)
    sizes *= is_first_member.view(np.uint8)  # several times quicker than assigning by a mask
    return sizes


def _sizes_by_sorting(replies: Replies, tick: Tick) -> GroupSizes:
    """Return group sizes by sorting each guess's replies, and measuring the runs of equal ones.

    The result has the shape of `replies`. Each run's length is stored where the run starts, and the
    other cells hold zero.
    """
    candidate_count, guess_count = replies.shape
    sizes_by_guess = np.zeros((guess_count, candidate_count), np.min_scalar_type(candidate_count))
    block_width = max(_BLOCK_CELLS // candidate_count, _FEWEST_BLOCK_COLUMNS)
    for start in range(0, guess_count, block_width):
        block = replies[:, start : start + block_width].T.astype(np.uint32, order="C")
        block.sort(axis=1)  # the block is transposed, so each row holds one guess's replies
        run_starts, run_lengths = runs_in_rows(block)
        block_sizes = sizes_by_guess[start : start + block_width].ravel()  # a flat view, not a copy
        block_sizes[run_starts] = run_lengths
        tick(_WORK_PER_SORTED_CELL * block.size)
    return sizes_by_guess.T


def runs_in_rows(matrix: Array) -> tuple[Array, Array]:
    """Find the runs of equal values within each row, and return their starts and their lengths.

    A start is an index into the flattened matrix. No run continues from one row into the next.
    """
    starts_run = np.ones(matrix.shape, bool)
    np.not_equal(matrix[:, 1:], matrix[:, :-1], out=starts_run[:, 1:])
    starts = np.flatnonzero(starts_run)
    return starts, np.diff(starts, append=matrix.size)


def group_weights(
    replies: Replies, codes: Sequence[int], tick: Tick, weights: Array | None = None
) -> GroupSizes:
    """Return, in a column for each guess, the total weight of the candidates giving each reply.

    Without `weights`, each candidate counts as 1. `codes` lists every possible feedback code in
    ascending order, and `tick` is called with the work done.

    Each code has a bin in a histogram. If most bins would be empty, each column's codes are first
    renumbered from zero.
    """
    candidate_count, guess_count = replies.shape
    must_renumber = _has_too_many_codes(replies, codes)
    bin_count = candidate_count if must_renumber else codes[-1] + 1
    work_per_cell = _WORK_PER_RENUMBERED_CELL if must_renumber else _WORK_PER_COUNTED_CELL
    dtype = np.min_scalar_type(candidate_count) if weights is None else float
    totals = np.empty((bin_count, guess_count), dtype)
    block_width = max(_BLOCK_CELLS // max(candidate_count, bin_count), _FEWEST_BLOCK_COLUMNS)
    for start in range(0, guess_count, block_width):
        block = replies[:, start : start + block_width]
        if must_renumber:
            block = _renumbered(block)
        histograms = _histogram_of_each_column(block, bin_count, weights)
        totals[:, start : start + block_width] = histograms
        tick(work_per_cell * block.size + _WORK_PER_BIN * histograms.size)
    return totals


def _histogram_of_each_column(block: Replies, bin_count: int, weights: Array | None) -> Array:
    """Return a table whose row N has, for each column, the weight of the cells that hold N.

    `weights` has a weight for each row of the block. If it is None, each cell counts as 1.
    """
    # Each column is shifted to a range of bins of its own, so that one call counts them all.
    width = block.shape[1]
    bin_of_cell = block + np.arange(0, width * bin_count, bin_count)
    weight_of_cell = None if weights is None else weights.repeat(width)
    histogram = np.bincount(bin_of_cell.ravel(), weight_of_cell, minlength=width * bin_count)
    return histogram.reshape(width, bin_count).T


def _renumbered(replies: Replies) -> Replies:
    """Return the replies with the different ones in each column numbered 0, 1, 2 and so on.

    For example, the column [90, 7, 90, 42] becomes [2, 0, 2, 1].
    """
    order = replies.argsort(axis=0)
    ordered = np.take_along_axis(replies, order, axis=0)
    starts_group = ordered[1:] != ordered[:-1]
    numbers = np.zeros(replies.shape, np.intp)
    # The lowest reply keeps the number 0. In sorted order, each later one gets the number of
    # changes up to it, and that is put back in the row that the reply came from.
    np.put_along_axis(numbers, order[1:], starts_group.cumsum(axis=0), axis=0)
    return numbers


def head_weights(replies: Replies, weights: Array) -> Array:
    """Return, for each guess, the total weight of the first candidate to give each reply.

    Such a candidate is the "head" of its group. Rows are in order of weight, so it is also the
    group's likeliest candidate.
    """
    # Sort down each column. The sort is stable, so each group's head comes first in its group.
    order = replies.argsort(axis=0, kind="stable")
    ordered = np.take_along_axis(replies, order, axis=0)
    # The top cell of a sorted column is a head, and so is any cell that differs from the one above.
    first_head = weights[order[0]]
    is_later_head = ordered[1:] != ordered[:-1]
    later_weights = weights[order[1:]]
    later_heads = (later_weights * is_later_head).sum(axis=0)  # a total for each guess
    totals: Array = first_head + later_heads
    return totals


def count_groups(sizes: GroupSizes) -> Array:
    """Return how many groups each guess makes: the number of nonzero sizes in its column."""
    is_group = (sizes > 0).view(np.uint8)
    counts: Array = np.add.reduce(is_group, axis=0, dtype=sizes.dtype)  # sum down each column
    return counts


def sum_squares(sizes: GroupSizes, candidates: int) -> Array:
    """Return, for each guess, the sum of the squares of its groups' sizes."""
    dtype = np.min_scalar_type(candidates**2)  # the sum is greatest if all are in one group
    # This is `(sizes**2).sum(axis=0)`, without making a table of the squares.
    squares: Array = np.einsum("ij,ij->j", sizes, sizes, dtype=dtype)
    return squares
