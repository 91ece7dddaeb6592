"""Symmetries of Mastermind, whose scoring is unchanged if colours or places are permuted.

If such a permutation, a renaming, maps the set of candidates onto itself, it turns any guess into
one that is just as good: its mirror image. A proof needs to search only one of a guess's images.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Indices
from core.solver.tables.reply_table import ReplyTable

_WORK_PER_RENAMED_CANDIDATE = 4


class Symmetry:
    """Finds the Mastermind guesses that are equivalent by symmetry. Word games have none."""

    def __init__(self, table: ReplyTable) -> None:
        """Prepare to find the equivalent guesses among the columns of a table of replies."""
        self._table = table
        self._absent_column = len(table.words)
        """A made-up column, after the real ones, that stands for any code missing from the table.

        Each guess has a column in the table, but a large game's table has only a sample of codes.
        """

    def lowest_equivalents(self, rows: Indices, meter: WorkMeter) -> Indices:
        """Return, for each guess, the lowest column of any guess that is equivalent to it.

        Two guesses are equivalent if a swap of colours or places turns one into the other, and
        leaves the set of candidates in `rows` unchanged. In a word game, each maps to itself.
        """
        if self._table.scorer.rules.has_words:
            return np.arange(len(self._table.words))
        renamed_guess_count = self._renamings.size
        renamed_candidate_count = len(self._renamings) * len(rows)
        meter.tick(renamed_guess_count + _WORK_PER_RENAMED_CANDIDATE * renamed_candidate_count)
        return self._lowest_reachable(self._renamings_that_keep(rows))

    def _renamings_that_keep(self, rows: Indices) -> Array:
        """Return the swaps of colours and places that turn each candidate into a candidate."""
        # The last flag is for `_absent_column`, which stands for the codes that the table lacks.
        is_candidate = np.append(self._table.are_candidates(rows), False)
        renamed_candidates = self._renamings[:, rows]  # a row for each renaming
        keeps_candidates = is_candidate[renamed_candidates].all(axis=1)
        kept: Array = self._renamings[keeps_candidates]
        return kept

    def _lowest_reachable(self, renamings: Array) -> Indices:
        """Return, for each guess, the lowest column that a chain of these renamings turns it into.

        Each row of `renamings` gives the column that each guess turns into. A guess starts with its
        own column. Each pass lowers that to the lowest known for any guess one renaming away.
        """
        # A renaming may give a code that the table lacks. Such codes share one extra, last column.
        lowest_with_absent = np.arange(self._absent_column + 1, dtype=np.uint16)
        lowest = lowest_with_absent[:-1]  # a view, so writing to it updates both
        while True:
            # Axis 0 runs over the renamings, so this has one value for each guess.
            lowest_nearby = lowest_with_absent[renamings].min(axis=0, initial=self._absent_column)
            nothing_is_lowered = (lowest_nearby >= lowest).all()
            if nothing_is_lowered:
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
        pegs = colour_indices(words, rules.alphabet)
        # Read as digits, a code's pegs make a number by which its column can be looked up.
        place_values = colour_count ** np.arange(rules.length)
        # The codes that the table lacks all keep the made-up `_absent_column`.
        column_by_number = np.full(colour_count**rules.length, self._absent_column, np.uint16)
        column_by_number[pegs @ place_values] = np.arange(len(words))

        renamings = []
        for place_order, new_colours in product(_double_swaps(rules.length), _swaps(colour_count)):
            moved_pegs = pegs[:, place_order]
            renamed_pegs = new_colours[moved_pegs]
            renamings.append(column_by_number[renamed_pegs @ place_values])
        return np.array(renamings[1:])  # the first changes nothing


def colour_indices(codes: Sequence[str], colours: str) -> Array:
    """Return an array with a row for each code, which has each peg's index in `colours`."""
    return np.array([[colours.index(peg) for peg in code] for code in codes])


def _double_swaps(count: int) -> list[tuple[int, ...]]:
    """Return the orders of `range(count)` that up to two swaps give, the unchanged one first."""
    swap_pairs = product(_swaps(count), repeat=2)
    # Indexing one permutation by another gives the effect of doing both.
    return sorted({tuple(first[second]) for first, second in swap_pairs})


def _swaps(count: int) -> list[Indices]:
    """Return the identity permutation of `range(count)`, then each that swaps a single pair."""
    swaps = [np.arange(count)]
    for first, second in combinations(range(count), 2):
        swapped = np.arange(count)
        swapped[first] = second
        swapped[second] = first
        swaps.append(swapped)
    return swaps
