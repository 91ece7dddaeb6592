"""Symmetries of Mastermind, whose scoring is unchanged if colours or places are permuted.

If such a permutation, a renaming, maps the set of candidates onto itself, it turns any guess into
one that is just as good: its mirror image. A proof needs to search only one of a guess's images.
"""

from functools import cached_property
from itertools import combinations, product

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Indices
from core.solver.tables.reply_table import ReplyTable


class Symmetry:
    """Finds the Mastermind guesses that are equivalent by symmetry. Word games have none."""

    def __init__(self, table: ReplyTable) -> None:
        self._table = table
        self._absent = len(table.words)
        """A made-up column, after the real ones, that stands for any code missing from the table.

        Each guess has a column in the table, but a large game's table has only a sample of codes.
        """

    def lowest_equivalents(self, rows: Indices, meter: WorkMeter) -> Indices:
        """Return, for each guess, the lowest column of any guess that is equivalent to it.

        Two guesses are equivalent, or mirror images, if swapping colours or places turns one into
        the other and leaves the set of candidates in `rows` unchanged. In a word game, each guess
        maps to itself.
        """
        if self._table.scorer.rules.has_words:
            return np.arange(len(self._table.words))
        meter.tick(self._renamings.size + 4 * len(self._renamings) * len(rows))
        # A renaming may give a code that the table lacks. Such codes share one extra column,
        # `_absent`, which comes last and is never a candidate.
        is_candidate = np.append(self._table.are_candidates(rows), False)
        keeps_candidates = is_candidate[self._renamings[:, rows]].all(axis=1)
        renamings = self._renamings[keeps_candidates]

        # Each guess starts as its own lowest equivalent. In each pass it takes the lowest that is
        # known for any guess one renaming away, until nothing changes.
        lowest_with_absent = np.arange(self._absent + 1, dtype=np.uint16)
        lowest = lowest_with_absent[:-1]  # a view, so writing to it updates both
        while True:
            lowest_nearby = lowest_with_absent[renamings].min(axis=0, initial=self._absent)
            if (lowest_nearby >= lowest).all():
                return lowest.astype(int)
            lowest[:] = np.minimum(lowest, lowest_nearby)

    @cached_property
    def _renamings(self) -> Array:
        """An array with a row for each renaming, giving the column that each guess turns into.

        A renaming swaps up to two pairs of places, and up to one pair of colours. For example,
        swapping R with G turns RRGB into GGRB. A code's column is its index in the table's words.
        """
        rules = self._table.scorer.rules
        words = self._table.words
        colour_count = len(rules.alphabet)
        pegs = np.array([list(map(rules.alphabet.index, word)) for word in words])
        # Read as digits, a code's pegs make a number by which its column can be looked up.
        place_values = colour_count ** np.arange(rules.length)
        column_by_number = np.full(colour_count**rules.length, self._absent, np.uint16)
        column_by_number[pegs @ place_values] = np.arange(len(words))

        swap_pairs = product(_swaps(rules.length), repeat=2)
        # Indexing one permutation by another gives the effect of doing both.
        place_orders = sorted({tuple(first[second]) for first, second in swap_pairs})
        renamings = []
        for place_order, colours in product(place_orders, _swaps(colour_count)):
            renamed = colours[pegs[:, place_order]]
            renamings.append(column_by_number[renamed @ place_values])
        return np.array(renamings[1:])  # the first changes nothing


def _swaps(count: int) -> list[Indices]:
    """Return the identity permutation of `range(count)`, then each that swaps a single pair."""
    swaps = [np.arange(count)]
    for first, second in combinations(range(count), 2):
        swapped = np.arange(count)
        swapped[first] = second
        swapped[second] = first
        swaps.append(swapped)
    return swaps
