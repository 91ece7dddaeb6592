"""The guesses worth looking ahead from, judged by the groups that each one makes.

There are thousands of guesses, and time to play out only a few. So they pass through up to three
sieves, each dearer and finer than the last: a trial on a few of the candidates, a rough score on
the likely ones, and a careful score on them all. Many groups are good, and large ones are bad.
"""

from math import isqrt, log2
from typing import NamedTuple

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.arrays import (
    Flags,
    GroupSizes,
    Indices,
    first_occurrences,
    indices_of_least,
    log2_or_zero,
    pack_rows,
)
from core.solver.tables.groups import count_groups, group_weights, head_weights, sum_squares
from core.solver.tables.reply_table import Position, ReplyTable

_FEWEST_LIKELY = 8  # candidates that the rough score counts, however unlikely some of them are
_SHORTLIST_WORK = 500_000

# The trial on a few candidates keeps a base number of guesses, and more for each that is wanted.
_FEWEST_TRIAL_ROWS = 18
_TRIAL_KEEPS = 1000
_TRIAL_KEEPS_PER_WANTED = 10

# In a game with few replies, guesses with the same group sizes are taken for mirror images.
_FEWEST_FOR_MIRRORS = 10  # candidates and wanted guesses; with fewer they aren't worth looking for
_MIRRORS_PER_WANTED = 40  # guesses that are looked through for each that is wanted
_BREADTH_FOR_MIRRORS = 100  # from here on, guesses that only look like mirror images get their turn

_TYPICAL_GROUP = 1.4  # times the mean size of the groups of the guess that makes the most


class Shortlist(NamedTuple):
    """The guesses that a search should try in a position."""

    guesses: list[int]
    """The most promising comes first."""
    floors: list[float]
    """For each guess, a cost that it cannot beat."""
    branching: int
    """The most groups that any guess makes, here or later."""


class PromisingGuesses(NamedTuple):
    """The guesses with the best rough scores, the best first."""

    guesses: Indices
    sizes: GroupSizes
    branching: int
    """The most groups that any guess makes of the likely candidates."""


def shortlist(table: ReplyTable, position: Position, breadth: int, meter: WorkMeter) -> Shortlist:
    """Return a few times `breadth` of the promising guesses, ranked by the careful score."""
    meter.tick(_SHORTLIST_WORK)
    count = 3 * breadth + 5
    rows = np.array(position.group)
    weights = table.weights[rows]
    guesses, sizes, branching = promising(table, position, count, breadth, meter)
    if table.equal_odds:
        group_totals = sizes.astype(float)
        heads = count_groups(sizes)
        tells_something = heads > 1
    else:
        likely = table.likely(position.group, _FEWEST_LIKELY)
        legal_likely = likely[table.hard_mode.legal(position.limits)[likely]]
        guesses = np.union1d(legal_likely[:count], guesses)
        replies = table.replies[rows[:, None], guesses]
        group_totals = group_weights(replies, table.reply_codes, meter.tick, weights)
        heads = head_weights(replies, weights)
        tells_something = (replies != replies[0]).any(axis=0)
        meter.tick(40 * replies.size)

    # The guess may win; else the next may, once in each group; all the rest take three.
    weight_won = np.zeros(len(table.words))
    weight_won[rows] = weights
    floors = 3 * weights.sum() - heads - weight_won[guesses]
    bits_left = (group_totals * log2_or_zero(group_totals)).sum(axis=0)
    scores = floors + _large_group_penalty(breadth, branching) * bits_left
    order = np.lexsort((guesses, np.round(scores, 9)))
    order = order[tells_something[order]]

    if not len(order):  # only offensive words are left that would tell these apart
        return Shortlist([position.group[0]], [0], len(table.reply_codes))
    if not table.equal_odds:  # the unlikely candidates weren't counted, and may add groups
        branching = len(table.reply_codes)
    return Shortlist(guesses[order].tolist(), floors[order].tolist(), branching)


def promising(
    table: ReplyTable, position: Position, count: int, breadth: int, meter: WorkMeter
) -> PromisingGuesses:
    """Return the `count` legal guesses that do best, by a rough score, on the likely candidates."""
    legal = table.hard_mode.legal(position.limits)
    likely = table.likely(position.group, _FEWEST_LIKELY)
    plausible = _thinned_by_trial(table, likely, legal, count, meter)
    guesses, sizes = table.group_sizes(likely, plausible, meter)
    group_counts = count_groups(sizes)
    branching = int(group_counts.max(initial=1))

    # Near the typical size of a group, its square stands in for its size times its logarithm.
    typical_size = max(1, _TYPICAL_GROUP * len(likely) / branching)
    squares = sum_squares(sizes, len(likely)).astype(np.float32)
    scores = squares * (_large_group_penalty(breadth, branching) / typical_size) - group_counts
    may_win = likely[legal[likely]]
    scores[guesses.searchsorted(may_win)] -= table.weights[may_win] / table.weights[likely[0]]
    scores[~legal[guesses]] = np.inf

    if table.has_few_replies and min(len(likely), count) >= _FEWEST_FOR_MIRRORS:
        best = indices_of_least(scores, _MIRRORS_PER_WANTED * count)
        chosen = _without_mirror_images(sizes, best, breadth)[:count]
    else:
        chosen = indices_of_least(scores, count)
    return PromisingGuesses(guesses[chosen], sizes[:, chosen], branching)


def _large_group_penalty(breadth: int, branching: int) -> float:
    """Return how much large groups count against a guess, beside having few groups.

    It is more in a game whose replies say little, and less in a broad search, which will find out.
    """
    return float(4 / breadth**0.3 / log2(branching + 1) ** 2)


def _thinned_by_trial(
    table: ReplyTable, rows: Indices, legal: Flags, count: int, meter: WorkMeter
) -> Flags:
    """Return the legal guesses that split a few of the candidates well, or are candidates.

    All are returned unless there are many replies, candidates and guesses, which are dear to count.
    """
    keep = _TRIAL_KEEPS + _TRIAL_KEEPS_PER_WANTED * count
    if table.has_few_replies or len(rows) < 1.5 * _FEWEST_TRIAL_ROWS or legal.sum() < 3 * keep:
        return legal
    trial_size = max(_FEWEST_TRIAL_ROWS, isqrt(3 * len(rows)))
    trial_rows = rows[np.linspace(0, len(rows) - 1, trial_size).astype(int)]
    guesses, sizes = table.group_sizes(trial_rows, legal, meter)
    squares = np.where(legal[guesses], sum_squares(sizes, trial_size), np.inf)
    cutoff = np.partition(squares, keep)[keep]

    kept = np.zeros_like(legal)
    kept[guesses[squares <= cutoff]] = True
    kept[rows] = True
    return np.asarray(kept & legal)


def _without_mirror_images(sizes: GroupSizes, places: Indices, breadth: int) -> Indices:
    """Return the first of these guesses for each list of group sizes.

    Most of the others are mirror images, but not all, so a very broad search gets them at the end.
    """
    firsts = first_occurrences(pack_rows(sizes[:, places].T))
    if breadth < _BREADTH_FOR_MIRRORS:
        return places[firsts]
    return np.concatenate([places[firsts], np.delete(places, firsts)])
