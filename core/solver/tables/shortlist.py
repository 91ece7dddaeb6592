"""The guesses worth looking ahead from, judged by the groups that each one makes.

There are thousands of guesses, and time to play out only a few. So they pass through up to three
filters, each slower and more accurate than the last: a trial on a few of the candidates, a rough
score on the likely ones, and a careful score on them all. Many groups are good, and large ones are
bad.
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
_SCORE_DIGITS = 9  # rounding makes equally good guesses tie on every machine

# The trial on a few candidates keeps a base number of guesses, and more for each that is wanted.
_FEWEST_TRIAL_ROWS = 18
_TRIAL_KEEPS = 1000
_TRIAL_KEEPS_PER_WANTED = 10

# In a game with few replies, guesses with the same group sizes are assumed to be mirror images:
# the same guess but for a renaming of symbols or places, and so equally good.
_FEWEST_FOR_MIRRORS = 10  # candidates and wanted guesses; with fewer they aren't worth looking for
_MIRRORS_PER_WANTED = 40  # guesses that are looked through for each that is wanted
_BREADTH_FOR_MIRRORS = 100  # from here on, guesses that only look like mirror images get their turn

_TYPICAL_GROUP = 1.4  # times the mean size of the groups of the guess that makes the most


class Shortlist(NamedTuple):
    """The guesses that a search should try in a position."""

    guesses: list[int]
    """The most promising comes first."""
    lower_bounds: list[float]
    """For each guess, a lower bound on its cost: the guesses still to make, summed by weight."""
    branching: int
    """The most groups that any guess makes, here or later."""


class PromisingGuesses(NamedTuple):
    """The guesses with the best rough scores, the best first."""

    guesses: Indices
    sizes: GroupSizes
    branching: int
    """The most groups that any guess makes of the likely candidates."""


def make_shortlist(
    table: ReplyTable, position: Position, breadth: int, meter: WorkMeter
) -> Shortlist:
    """Return the guesses that are most worth searching in a position, the best first.

    `breadth` is how many guesses the search means to try. A few times as many are picked by a rough
    score, and then ranked by a careful one: a lower bound on the total guesses still needed, plus a
    penalty for leaving large groups. Guesses that get the same reply from every candidate are
    dropped.
    """
    meter.tick(_SHORTLIST_WORK)
    count = 3 * breadth + 5  # more than are wanted, since the careful score will reorder them
    rows = np.array(position.group)
    weights = table.weights[rows]
    guesses, sizes, branching = promising_guesses(table, position, count, breadth, meter)
    # A guess splits the candidates into groups by their replies. A group's likeliest is its head.
    if table.equal_odds:
        # Every weight is 1, so a group weighs its size, and the heads weigh the number of groups.
        group_totals = sizes.astype(float)
        head_weight_totals = count_groups(sizes)
        is_informative = head_weight_totals > 1
    else:
        likely = table.likely_rows(position.group, _FEWEST_LIKELY)
        legal = table.hard_mode.legal(position.limits)
        legal_likely = likely[legal[likely]]
        # The likeliest candidates may win at once, so they are scored whatever their rough score.
        guesses = np.union1d(legal_likely[:count], guesses)
        replies = table.replies[rows[:, None], guesses]
        group_totals = group_weights(replies, table.reply_codes, meter.tick, weights)
        head_weight_totals = head_weights(replies, weights)
        is_informative = (replies != replies[0]).any(axis=0)
        meter.tick(40 * replies.size)

    # At best, every candidate takes three guesses, except that each head takes one fewer, and the
    # guess itself, if it is a candidate, one fewer again.
    weight_won = np.zeros(len(table.words))
    weight_won[rows] = weights
    lower_bounds = 3 * weights.sum() - head_weight_totals - weight_won[guesses]
    bits_left = (group_totals * log2_or_zero(group_totals)).sum(axis=0)
    scores = lower_bounds + _large_group_penalty(breadth, branching) * bits_left
    order = np.lexsort((guesses, np.round(scores, _SCORE_DIGITS)))  # by score, then by guess
    order = order[is_informative[order]]

    if not len(order):  # only offensive words are left that would distinguish these
        return Shortlist([position.group[0]], [0], len(table.reply_codes))
    if not table.equal_odds:  # the unlikely candidates weren't counted, and may add groups
        branching = len(table.reply_codes)
    return Shortlist(guesses[order].tolist(), lower_bounds[order].tolist(), branching)


def promising_guesses(
    table: ReplyTable, position: Position, count: int, breadth: int, meter: WorkMeter
) -> PromisingGuesses:
    """Return the `count` legal guesses with the best rough scores, the best first.

    The score counts only the likely candidates, and lower is better. It rewards making many groups
    and having a chance to win, and penalises large groups. `breadth` is how many guesses the search
    means to try, and sets the size of that penalty.
    """
    legal = table.hard_mode.legal(position.limits)
    likely = table.likely_rows(position.group, _FEWEST_LIKELY)
    plausible = _filter_by_trial(table, likely, legal, count, meter)
    guesses, sizes = table.group_sizes(likely, plausible, meter)
    group_counts = count_groups(sizes)
    branching = int(group_counts.max(initial=1))

    # The careful score sums size * log(size) over the groups. Here that is approximated by
    # size ** 2 / typical_size, which is much quicker to compute.
    typical_size = max(1, _TYPICAL_GROUP * len(likely) / branching)
    squares = sum_squares(sizes, len(likely)).astype(np.float32)
    penalty_per_square = _large_group_penalty(breadth, branching) / typical_size
    scores = squares * penalty_per_square - group_counts

    # The likeliest candidate's chance to win is worth one more group, and the others' pro rata.
    may_win = likely[legal[likely]]
    win_bonuses = table.weights[may_win] / table.weights[likely[0]]
    scores[guesses.searchsorted(may_win)] -= win_bonuses
    scores[~legal[guesses]] = np.inf

    if table.has_few_replies and min(len(likely), count) >= _FEWEST_FOR_MIRRORS:
        # In such a game, many guesses are mirror images: alike but for renamed symbols or places.
        best = indices_of_least(scores, _MIRRORS_PER_WANTED * count)
        chosen = _without_mirror_images(sizes, best, breadth)[:count]
    else:
        chosen = indices_of_least(scores, count)
    return PromisingGuesses(guesses[chosen], sizes[:, chosen], branching)


def _large_group_penalty(breadth: int, branching: int) -> float:
    """Return the weight that a guess's score gives to the penalty for leaving large groups.

    The formula is a heuristic. The weight is greater when `branching`, the most groups that any
    guess makes, is small. It is less when `breadth`, the number of guesses to be searched, is
    large, since the search will then discover the bad guesses itself.
    """
    return float(4 / breadth**0.3 / log2(branching + 1) ** 2)


def _filter_by_trial(
    table: ReplyTable, rows: Indices, legal: Flags, count: int, meter: WorkMeter
) -> Flags:
    """Narrow the `legal` flags to the guesses that split a small sample of the `rows` evenly.

    This is a cheap first filter, which keeps many more guesses than the `count` that are finally
    wanted. Legal guesses that are candidates are always kept. If the position is too small for the
    filter to save time, `legal` is returned unchanged.
    """
    keep_count = _TRIAL_KEEPS + _TRIAL_KEEPS_PER_WANTED * count
    sample_is_most_rows = len(rows) < 1.5 * _FEWEST_TRIAL_ROWS
    if table.has_few_replies or sample_is_most_rows:
        return legal
    would_drop_too_few = legal.sum() < 3 * keep_count
    if would_drop_too_few:
        return legal

    trial_size = max(_FEWEST_TRIAL_ROWS, isqrt(3 * len(rows)))
    trial_rows = rows[np.linspace(0, len(rows) - 1, trial_size).astype(int)]
    guesses, sizes = table.group_sizes(trial_rows, legal, meter)
    # The more even the split, the lower the sum of the squares of the groups' sizes.
    squares = np.where(legal[guesses], sum_squares(sizes, trial_size), np.inf)
    cutoff = np.partition(squares, keep_count)[keep_count]

    kept = np.zeros_like(legal)
    kept[guesses[squares <= cutoff]] = True
    kept[rows] = True  # a candidate's row number is also its number as a guess
    return np.asarray(kept & legal)


def _without_mirror_images(sizes: GroupSizes, indices: Indices, breadth: int) -> Indices:
    """Return `indices` without the guesses whose group sizes are the same as an earlier one's.

    Such guesses are usually equivalent by symmetry, so searching one is enough. Some aren't, so for
    a search of great `breadth` they are moved to the end instead of being dropped.
    """
    firsts = first_occurrences(pack_rows(sizes[:, indices].T))
    if breadth < _BREADTH_FOR_MIRRORS:
        return indices[firsts]
    return np.concatenate([indices[firsts], np.delete(indices, firsts)])
