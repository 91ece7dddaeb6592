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
    Array,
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
_WORK_PER_WEIGHTED_REPLY = 40
_SCORE_DIGITS = 9  # rounding makes equally good guesses tie on every machine

# The trial on a few candidates keeps a base number of guesses, and more for each that is wanted.
_FEWEST_TRIAL_ROWS = 18
_TRIAL_KEEPS = 1000
_TRIAL_KEEPS_PER_WANTED = 10
_TRIAL_GROWTH = 3  # the trial's size is the square root of this times the number of candidates
# The trial saves time only if it skips many candidates, and drops most guesses.
_FEWEST_ROWS_FOR_A_TRIAL = 1.5 * _FEWEST_TRIAL_ROWS
_FEWEST_LEGAL_PER_KEPT = 3
_FEWEST_CODES_FOR_A_TRIAL = 12_000

# In a game with few replies, guesses with the same group sizes are assumed to be mirror images:
# the same guess but for a renaming of symbols or places, and so equally good.
_FEWEST_FOR_MIRRORS = 10  # candidates and wanted guesses; with fewer they aren't worth looking for
_MIRRORS_PER_WANTED = 40  # guesses that are looked through for each that is wanted
_BREADTH_FOR_MIRRORS = 100  # from here on, guesses that only look like mirror images get their turn

# The rough score picks more guesses than the search wants, since they are about to be reordered.
_PICKED_PER_WANTED = 3
_SPARE_PICKS = 5

# The two parameters of the heuristic that weighs the penalty for large groups.
_PENALTY_SCALE = 4
_BREADTH_EXPONENT = 0.3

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


class _Splits(NamedTuple):
    """How some guesses split the candidates into groups by reply. Each guess has a column."""

    guesses: Indices
    group_weights: Array
    """The total weight of each group, with a row for each group."""
    head_weights: Array
    """The total weight of each guess's heads. A head is the likeliest candidate of its group."""
    is_informative: Flags
    """Whether each guess makes more than one group."""


def make_shortlist(
    table: ReplyTable, position: Position, breadth: int, meter: WorkMeter
) -> Shortlist:
    """Return the guesses that are most worth searching in a position, the best first.

    `breadth` is how many guesses the search means to try. A few times as many are picked by a rough
    score. They are then ranked by a lower bound on their cost, plus a penalty for large groups.
    """
    meter.tick(_SHORTLIST_WORK)
    count = _PICKED_PER_WANTED * breadth + _SPARE_PICKS
    # `branching` is the most groups that any guess splits the likely candidates into.
    guesses, sizes, branching = promising_guesses(table, position, count, breadth, meter)
    if table.equal_odds:
        splits = _splits_among_equals(guesses, sizes)
    else:
        # The likeliest candidates may win at once, so they are ranked whatever their rough score.
        guesses = np.union1d(_legal_likely_candidates(table, position)[:count], guesses)
        splits = _splits_by_weight(table, position, guesses, meter)

    lower_bounds = _lower_bounds(table, position, splits)
    scores = lower_bounds + _penalty_weight(breadth, branching) * _bits_left(splits)
    order = _informative_by_score(splits, scores)

    if not len(order):  # only offensive words would tell these apart, so guess the likeliest
        likeliest = position.group[0]
        return Shortlist([likeliest], lower_bounds=[0], branching=len(table.reply_codes))
    if not table.equal_odds:  # the unlikely candidates weren't counted, and may add groups
        branching = len(table.reply_codes)
    return Shortlist(guesses[order].tolist(), lower_bounds[order].tolist(), branching)


def _informative_by_score(splits: _Splits, scores: Array) -> Indices:
    """Return the indices of the guesses that make more than one group, the lowest score first."""
    rounded_scores = np.round(scores, _SCORE_DIGITS)
    order = np.lexsort((splits.guesses, rounded_scores))  # by score, then by guess
    informative: Indices = order[splits.is_informative[order]]
    return informative


def _legal_likely_candidates(table: ReplyTable, position: Position) -> Indices:
    """Return a position's likely candidates that hard mode allows, the likeliest first."""
    likely = table.likely_rows(position.group, _FEWEST_LIKELY)
    is_legal = table.hard_mode.legal(position.limits)
    legal_likely: Indices = likely[is_legal[likely]]
    return legal_likely


def _splits_among_equals(guesses: Indices, sizes: GroupSizes) -> _Splits:
    """Describe how guesses split candidates that all weigh 1, given the sizes of their groups."""
    group_counts = count_groups(sizes)
    return _Splits(
        guesses,
        group_weights=sizes.astype(float),
        # A group's head is its likeliest candidate. Each weighs 1, so their total is their number.
        head_weights=group_counts,
        is_informative=group_counts > 1,
    )


def _splits_by_weight(
    table: ReplyTable, position: Position, guesses: Indices, meter: WorkMeter
) -> _Splits:
    """Work out how guesses split a position's candidates, which differ in their weights."""
    rows = np.array(position.group)
    weights = table.weights[rows]
    replies = table.replies[rows[:, None], guesses]  # a row per candidate, a column per guess
    differs_from_first_candidate = replies != replies[0]
    splits = _Splits(
        guesses,
        group_weights=group_weights(replies, table.reply_codes, meter.tick, weights),
        head_weights=head_weights(replies, weights),
        is_informative=differs_from_first_candidate.any(axis=0),
    )
    meter.tick(_WORK_PER_WEIGHTED_REPLY * replies.size)
    return splits


def _lower_bounds(table: ReplyTable, position: Position, splits: _Splits) -> Array:
    """Return, for each guess, a lower bound on the guesses that the candidates take, by weight.

    A guess splits the candidates into groups. The second guess can find only one of each group, at
    best its likeliest (its "head"). So charge every candidate three guesses, and refund one to each
    head. If the guess is itself a candidate, it wins at once, so refund that candidate another.
    """
    rows = np.array(position.group)
    weights = table.weights[rows]
    weight_won_at_once = np.zeros(len(table.words))
    weight_won_at_once[rows] = weights  # a candidate's row number is also its number as a guess
    three_each = 3 * weights.sum()
    bounds: Array = three_each - splits.head_weights - weight_won_at_once[splits.guesses]
    return bounds


def _bits_left(splits: _Splits) -> Array:
    """Return, for each guess, the bits of uncertainty that it leaves, summed over the candidates.

    A candidate in a group of 8 has log2(8) = 3 bits left, so that group adds 8 * 3.
    """
    bits_by_group = splits.group_weights * log2_or_zero(splits.group_weights)
    bits_by_guess: Array = bits_by_group.sum(axis=0)  # each guess has a column
    return bits_by_guess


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
    scores, branching = _rough_split_scores(sizes, len(likely), breadth)

    may_win = likely[legal[likely]]  # the candidates that are legal as guesses
    places_in_guesses = guesses.searchsorted(may_win)
    scores[places_in_guesses] -= _win_bonuses(table, may_win, likeliest=likely[0])
    scores[~legal[guesses]] = np.inf  # so that illegal guesses come last

    is_large = len(likely) >= _FEWEST_FOR_MIRRORS and count >= _FEWEST_FOR_MIRRORS
    if table.has_few_replies and is_large:
        # In such a game, many guesses are mirror images: alike but for renamed symbols or places.
        best = indices_of_least(scores, _MIRRORS_PER_WANTED * count)
        chosen = _without_repeated_splits(sizes, best, breadth)[:count]
    else:
        chosen = indices_of_least(scores, count)
    return PromisingGuesses(guesses[chosen], sizes[:, chosen], branching)


def _win_bonuses(table: ReplyTable, candidates: Indices, likeliest: int) -> Array:
    """Return how much each candidate's chance of winning at once improves its score as a guess.

    The `likeliest` candidate gets 1, the worth of one more group. One half as likely gets 0.5.
    """
    bonuses: Array = table.weights[candidates] / table.weights[likeliest]
    return bonuses


def _rough_split_scores(sizes: GroupSizes, candidate_count: int, breadth: int) -> tuple[Array, int]:
    """Return a score for each guess's split, and the most groups that any of the guesses makes.

    `sizes` has a column of group sizes for each guess. A score is a penalty for large groups, less
    the number of groups, so lower is better. `breadth` is how many guesses will be searched.
    """
    group_counts = count_groups(sizes)
    most_groups = int(group_counts.max(initial=1))
    # A group's true penalty is size * log(size). Here that is approximated by
    # size ** 2 / typical_size, which is much quicker to compute.
    typical_size = max(1, _TYPICAL_GROUP * candidate_count / most_groups)
    squares = sum_squares(sizes, candidate_count).astype(np.float32)
    penalty_per_square = _penalty_weight(breadth, most_groups) / typical_size
    return squares * penalty_per_square - group_counts, most_groups


def _penalty_weight(breadth: int, branching: int) -> float:
    """Return the weight that a guess's score gives to the penalty for leaving large groups.

    The formula is a heuristic. The weight is greater when `branching`, the most groups that any
    guess makes, is small. It is less when `breadth`, the number of guesses to be searched, is
    large, since the search will then discover the bad guesses itself.
    """
    bits_per_guess = log2(branching + 1)
    return float(_PENALTY_SCALE / breadth**_BREADTH_EXPONENT / bits_per_guess**2)


def _filter_by_trial(
    table: ReplyTable, rows: Indices, legal: Flags, count: int, meter: WorkMeter
) -> Flags:
    """Narrow the `legal` flags to the guesses that split a small sample of the `rows` well.

    This is a cheap first filter, which keeps many more guesses than the `count` that are finally
    wanted. The `rows` are the candidates, and those that are legal guesses are always kept.
    `legal` is returned unchanged where a trial would save too little.
    """
    keep_count = _TRIAL_KEEPS + _TRIAL_KEEPS_PER_WANTED * count
    sample_is_most_rows = len(rows) < _FEWEST_ROWS_FOR_A_TRIAL
    if table.has_few_replies:
        # Few replies make a trial rough, so it is left to the games of very many codes.
        if table.scorer.rules.has_words or len(legal) < _FEWEST_CODES_FOR_A_TRIAL:
            return legal
    elif sample_is_most_rows:
        return legal
    would_drop_too_few = legal.sum() < _FEWEST_LEGAL_PER_KEPT * keep_count
    if would_drop_too_few:
        return legal

    if sample_is_most_rows:
        kept = _guesses_with_most_groups(table, rows, legal, keep_count, meter)
    else:
        kept = _guesses_with_evenest_groups(table, _even_sample(rows), legal, keep_count, meter)
    kept[rows] = True  # a candidate's row number is also its number as a guess
    return np.asarray(kept & legal)


def _guesses_with_evenest_groups(
    table: ReplyTable, rows: Indices, legal: Flags, keep_count: int, meter: WorkMeter
) -> Flags:
    """Flag the `keep_count` legal guesses that split the `rows` most evenly, and any that tie."""
    guesses, sizes = table.group_sizes(rows, legal, meter)
    # The more even the split, the lower the sum of the squares of the groups' sizes.
    squares = np.where(legal[guesses], sum_squares(sizes, len(rows)), np.inf)
    cutoff = np.partition(squares, keep_count)[keep_count]  # as `sorted(squares)[keep_count]`
    kept = np.zeros_like(legal)
    kept[guesses[squares <= cutoff]] = True
    return kept


def _guesses_with_most_groups(
    table: ReplyTable, rows: Indices, legal: Flags, keep_count: int, meter: WorkMeter
) -> Flags:
    """Flag the `keep_count` legal guesses that make the most groups of `rows`, and any that tie."""
    group_counts = table.count_groups(table.countable_replies[rows], meter)
    group_counts *= legal.view(np.uint8)  # 0 if illegal
    cutoff = group_counts.max()
    while np.count_nonzero(group_counts >= cutoff) < keep_count:
        cutoff -= 1
    return np.asarray(group_counts >= cutoff)


def _even_sample(rows: Indices) -> Indices:
    """Return evenly spaced items of `rows`. Their number grows as the square root of its length."""
    sample_size = max(_FEWEST_TRIAL_ROWS, isqrt(_TRIAL_GROWTH * len(rows)))
    places = np.linspace(0, len(rows) - 1, sample_size).astype(int)
    sample: Indices = rows[places]
    return sample


def _without_repeated_splits(sizes: GroupSizes, indices: Indices, breadth: int) -> Indices:
    """Return `indices` without the guesses whose group sizes are the same as an earlier one's.

    Such guesses are usually equivalent by symmetry, so searching one is enough. Some aren't, so for
    a search of great `breadth` they are moved to the end instead of being dropped.
    """
    sizes_by_guess = sizes[:, indices].T  # now each guess has a row
    firsts = first_occurrences(pack_rows(sizes_by_guess))
    if breadth < _BREADTH_FOR_MIRRORS:
        return indices[firsts]
    return np.concatenate([indices[firsts], np.delete(indices, firsts)])
