"""Lower bounds on the costs of guesses, computed for many guesses at once.

A cost is the number of guesses still to make, summed over the candidates. Of n candidates, at most
one is found by the first guess, so they cost at least 2n - 1. A guess that splits them into k
groups lets one of each group, its head, be found by the second guess. So that guess costs at least
3n - k, and one less if it may itself win.
"""

from functools import lru_cache

import numpy as np

from core.solver.exact.choices import GuessChoices
from core.solver.tables.arrays import Array
from core.solver.tables.groups import head_weights

NO_UPPER_BOUND = 1 << 62
"""A cost that is higher than any real one, and still fits numpy's integers."""

# Within these limits, comparing each pair of candidates is the quickest way to find the heads.
_MOST_ROWS_FOR_PAIRS = 120
_FEWEST_GUESSES_FOR_PAIRS = 150
# Estimates of the time that each way takes for one reply, in the meter's units of work.
_WORK_PER_REPLY_BY_SORTING = 40
_LEAST_WORK_PER_REPLY_BY_PAIRS = 5
_ROWS_COMPARED_PER_UNIT_OF_WORK = 12


def weigh_heads(choices: GuessChoices, weights: Array) -> Array:
    """Return, for each guess, the total weight of the likeliest candidate of each of its groups.

    A group is the candidates that give the guess the same reply, and its likeliest is its "head".
    If all the candidates are equally likely, the result is the number of groups.
    """
    if choices.table.equal_odds:
        return choices.group_counts.astype(np.int64)
    replies = choices.replies
    row_count, guess_count = replies.shape
    # Sorting and comparing pairs give the same result, so the quicker is used.
    sorting_is_quicker = row_count > _MOST_ROWS_FOR_PAIRS or guess_count < _FEWEST_GUESSES_FOR_PAIRS
    if sorting_is_quicker:
        choices.meter.tick(_WORK_PER_REPLY_BY_SORTING * replies.size)
        return head_weights(replies, weights)
    work_per_reply = _LEAST_WORK_PER_REPLY_BY_PAIRS + row_count // _ROWS_COMPARED_PER_UNIT_OF_WORK
    choices.meter.tick(work_per_reply * replies.size)
    return _head_weights_by_pairs(replies, weights)


def _head_weights_by_pairs(replies: Array, weights: Array) -> Array:
    """Return, for each guess, the total weight of the candidates that are first to give a reply.

    `replies` has a row for each candidate, the likeliest first, and a column for each guess. A
    candidate counts for a guess, as a "head", if its reply differs from all those above it.
    """
    row_count, guess_count = replies.shape
    totals: Array = np.full(guess_count, weights[0])  # the first row is always a head
    for row in range(1, row_count):
        differs_from_earlier_rows = replies[:row] != replies[row]
        is_head = np.logical_and.reduce(differs_from_earlier_rows, axis=0)  # a flag for each guess
        totals += is_head * weights[row]
    return totals


@lru_cache(maxsize=256)
def extra_cost_by_size(branching: int, tries: int, largest_size: int) -> Array:
    """Return, for each size m, a lower bound on the guesses beyond 2m - 1 that m candidates take.

    Guesses are summed over m games, one for each candidate. Ideally one game ends on turn 1 and all
    the others on turn 2, which totals 2m - 1. But a guess has at most `branching` replies. So turn
    2 can end at most `branching` games, turn 3 at most `branching` squared, and so on. Each game
    that outlasts turn 2 or a later turn needs one more guess, unless its `tries` are used up.

    With a `branching` of 3, 6 candidates take at least 2 extra guesses: only 1 + 3 games can have
    ended by turn 2.
    """
    sizes = np.arange(largest_size + 1)
    excess = np.zeros(largest_size + 1, np.int64)
    # Turn 1 ends at most one game.
    found_this_turn = 1
    found_so_far = 1
    # No game outlasts the tries, nor takes more turns than there are candidates. The loop leaves
    # out that final turn, because no further guess can follow it.
    final_turn = min(tries, largest_size)
    for _turn in range(2, final_turn):
        # The cap only keeps the numbers small: no size has more candidates than that to find.
        found_this_turn = min(found_this_turn * branching, largest_size)
        found_so_far += found_this_turn
        still_unfound = (sizes - found_so_far).clip(min=0)
        excess += still_unfound  # each of them takes one more guess, on the next turn
    return excess
