"""Costs that a guess cannot beat, for many guesses at once.

A cost is the number of guesses still to make, summed over the candidates. Of n candidates one at
most is found by the first guess, so they cost at least 2n - 1. A guess that makes k groups lets
one of each be found by the second, so it costs at least 3n - k, and one less if it may itself win.
"""

import numpy as np

from core.solver.groups import count_groups, group_sizes, head_weights
from core.solver.meter import Meter
from core.solver.scorer import Array
from core.solver.table import Table

_PAIRED = 120  # candidates; up to here, comparing each pair is the quickest way to count groups
_FEW_GUESSES = 150
_TESTED = 12  # members of a group; a word that leaves two of these together doesn't split it fully
_MOST_COMPARED = 1 << 21  # cells; so many candidates are seldom split alike
_OVERHEAD = 100_000
_BLOCK = 1 << 18  # cells at a time


def weigh_heads(
    table: Table, rows: Array, legal: Array, weights: Array | None, meter: Meter
) -> Array:
    """For each legal guess, the weight of the likeliest candidate of each group that it makes.

    Among equals, that is the number of groups. Any other guess has none.
    """
    if weights is None and table.reply_bits is not None:
        meter.tick(len(rows) * len(legal) // 2)
        return np.asarray(np.bitwise_count(np.bitwise_or.reduce(table.reply_bits[rows])) * legal)
    if 2 * np.count_nonzero(legal) > len(legal):
        return np.asarray(_heads(table, table.replies[rows], weights, meter) * legal)
    guesses, every = np.flatnonzero(legal), np.zeros(len(legal), np.int64)
    every[guesses] = _heads(table, table.replies[rows].take(guesses, axis=1), weights, meter)
    return every


def _heads(table: Table, block: Array, weights: Array | None, meter: Meter) -> Array:
    if len(block) > _PAIRED or block.shape[1] < _FEW_GUESSES:
        if weights is None:
            return count_groups(group_sizes(block, table.codes, meter.tick))
        meter.tick(40 * block.size)
        return head_weights(block, weights)
    meter.tick(block.size * (2 + len(block) // 12 + 3 * (weights is not None)))
    heads: Array = np.ones(block.shape[1], np.uint8 if weights is None else np.int64)
    heads *= 1 if weights is None else weights[0]
    for row in range(1, len(block)):
        first = np.logical_and.reduce(block[:row] != block[row])
        heads += first.view(np.uint8) if weights is None else first * weights[row]
    return heads


class Groups:
    """The groups that each of some guesses makes of the same candidates, laid end to end."""

    def __init__(self, table: Table, rows: Array, guesses: Array) -> None:
        block = np.ascontiguousarray(table.replies[rows].take(guesses, axis=1).T)
        order = block.argsort(axis=1, kind="stable")
        block.sort(axis=1, kind="stable")
        first = np.ones(block.shape, bool)
        first[:, 1:] = block[:, 1:] != block[:, :-1]
        self.shape = block.shape
        self.members = order.ravel()
        """Places in `rows`."""
        self.starts = np.flatnonzero(first)
        self.sizes = np.diff(self.starts, append=block.size)
        self.makers = self.starts // len(rows)
        """Places in `guesses`."""


def distinct_splits(table: Table, rows: Array, guesses: Array, meter: Meter) -> Array:
    """Whether each guess may win, or makes other groups than every guess before it."""
    if len(guesses) < 2 or len(rows) * len(guesses) > _MOST_COMPARED:
        return np.ones(len(guesses), bool)
    meter.tick(_OVERHEAD + 40 * len(rows) * len(guesses))
    groups = Groups(table, rows, guesses)
    # Each candidate is labelled with the first of its group, which doesn't depend on the reply.
    labels = np.empty(groups.shape, np.uint16)
    firsts = groups.members[groups.starts].repeat(groups.sizes)
    np.put_along_axis(labels, groups.members.reshape(groups.shape), firsts.reshape(groups.shape), 1)
    kept: Array = table.membership(rows)[guesses]
    kept[np.unique(labels.view(f"V{labels[0].nbytes}"), return_index=True)[1]] = True
    return kept


def excess(
    table: Table, rows: Array, guesses: Array, slack: Array, branching: int, meter: Meter
) -> Array:
    """For each guess, what its groups of equal candidates must cost beyond 2m - 1 each.

    Once that reaches a guess's `slack` it is refuted, and no more is spent on it.
    """
    if table.reply_bits is None:
        return _imperfect_groups(table, rows, guesses, meter)
    found = _crowding(table, rows, guesses, max(branching, 2), meter)
    if (alive := found < slack).any():
        scanned = _scanned_excess(table, rows, guesses[alive], slack[alive], meter)
        found[alive] = np.maximum(found[alive], scanned)
    return found


def _imperfect_groups(table: Table, rows: Array, guesses: Array, meter: Meter) -> Array:
    """By how many of the groups none of their own words splits into ones.

    Only such a split makes m candidates cost 2m - 1, so each of these costs at least one more.
    """
    own, counts = table.replies[rows[:, None], rows].ravel(), []
    for start in range(0, len(guesses), step := max(_BLOCK // len(rows), 1)):
        groups = Groups(table, rows, guesses[start : start + step])
        meter.tick(4 * _OVERHEAD + 150 * len(groups.members))
        sizes, starts, members = groups.sizes, groups.starts, groups.members
        imperfect = sizes > 2
        # Each member is tried as its group's next guess, against one fellow member after another.
        group = np.arange(len(sizes)).repeat(sizes)
        trial = imperfect[group]
        group, word = group[trial], members[trial]
        seen = np.empty((0, len(group)), own.dtype)
        for fellow in range(_TESTED):
            reply = own[members[starts[group] + fellow] * len(rows) + word]
            alive = (seen != reply).all(axis=0)
            done = sizes[group] == fellow + 1
            imperfect[group[alive & done]] = False
            going = np.flatnonzero(alive & ~done)
            group, word, seen = group[going], word[going], np.vstack([seen, reply]).take(going, 1)
            if not len(group):
                break
        imperfect[group] = False  # too large to tell, and so given the benefit of the doubt
        counts.append(np.bincount(groups.makers[imperfect], minlength=groups.shape[0]))
    return np.concatenate(counts)


def _crowding(table: Table, rows: Array, guesses: Array, branching: int, meter: Meter) -> Array:
    """By the groups' sizes alone.

    No guess makes more than `branching` groups, so at most that many more are found at each turn.
    """
    turns = [np.full(min(branching**turn, len(rows)), turn - 1) for turn in range(1, 13)]
    by_size = np.concatenate([[0, 0], *turns, np.full(len(rows), 12)])[: len(rows) + 1].cumsum()
    sizes = group_sizes(table.replies[rows].take(guesses, axis=1), table.codes, meter.tick)
    return np.asarray(by_size.take(sizes).sum(axis=0))


def _scanned_excess(table: Table, rows: Array, guesses: Array, slack: Array, meter: Meter) -> Array:
    """By each group's lowest floor, which is cheap where its replies are a few bits to join."""
    assert table.reply_bits is not None
    bits, groups = table.reply_bits[rows], Groups(table, rows, guesses)
    total, step = np.zeros(len(guesses), np.int64), max(_BLOCK // bits[0].nbytes, 1)
    for size in np.unique(groups.sizes[groups.sizes > 2])[::-1].tolist():
        found = np.flatnonzero((groups.sizes == size) & (total < slack)[groups.makers])
        if not len(found):
            continue
        members = groups.members[groups.starts[found, None] + np.arange(size)]
        names = members.astype(np.uint16).view(f"V{2 * size}").ravel()
        _, firsts, copies = np.unique(names, return_index=True, return_inverse=True)
        most = []
        for start in range(0, len(firsts), step):
            some = members[firsts[start : start + step]]
            seen = bits[some[:, 0]]
            for place in range(1, size):
                seen |= bits[some[:, place]]
            parts = np.bitwise_count(seen)
            own = np.take_along_axis(parts, rows[some], axis=1).max(axis=1)
            most.append(np.maximum(parts.max(axis=1), own + 1))
            meter.tick(_OVERHEAD // 2 + seen.nbytes * (size + 2) // 8)
        np.add.at(total, groups.makers[found], size + 1 - np.concatenate(most)[copies].astype(int))
    return total
