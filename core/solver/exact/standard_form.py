"""One key for all the Mastermind positions that differ only in the names of colours and places.

Such positions cost the same, so a proof needs to search only one of them. They are common, since
two guesses leave the same candidates in either order, and each order starts with its own names.
"""

from functools import cached_property
from itertools import permutations

import numpy as np

from core.solver.exact.symmetry import colour_indices
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array
from core.solver.tables.reply_table import Group, ReplyTable

_STEP_WORK = 60_000
_WORK_PER_RENAMED_PEG = 10
_HASH_MULTIPLIER = 1_000_003  # a prime above any count of candidates


class StandardForms:
    """Renames the colours and places of groups of codes, by a rule that goes by their counts."""

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self._table = table
        self._meter = meter
        rules = table.scorer.rules
        self._colour_count = len(rules.alphabet)
        self._places = np.arange(rules.length)
        self.keep_costs = not rules.has_words and not table.sampled and table.equal_odds
        """Whether a renaming turns every guess into a guess, and so keeps a position's cost."""

    def of(self, group: Group) -> bytes:
        """Return a group's codes after a renaming, packed as a key.

        Groups with equal keys are always renamings of each other. The reverse can fail, when two
        colours have the same counts without being interchangeable, and that only wastes a search.
        """
        pegs = self._pegs.take(group, axis=0)
        place_orders, colour_names = self._best_renamings(pegs)
        self._meter.tick(_STEP_WORK + _WORK_PER_RENAMED_PEG * pegs.size * len(place_orders))

        place_values = self._colour_count**self._places
        forms = []
        for place_order, new_colours in zip(place_orders, colour_names, strict=True):
            renamed_codes = new_colours[pegs[:, place_order]] @ place_values
            forms.append(np.sort(renamed_codes).astype(np.uint32).tobytes())
        return min(forms)

    def _best_renamings(self, pegs: Array) -> tuple[Array, Array]:
        """Return the orders of places that tie for first, and for each the colours' new numbers.

        Under an order of places, a colour's signature is a hash of how many codes have it in each
        place. The colours are numbered by signature, and the orders are ranked by their sorted
        signatures. None of that depends on the old names.
        """
        cells = pegs * len(self._places) + self._places
        counts = np.bincount(cells.ravel(), minlength=self._colour_count * len(self._places))
        counts_by_colour = counts.reshape(self._colour_count, len(self._places))
        signatures = (counts_by_colour[:, self._place_orders] @ _HASH_MULTIPLIER**self._places).T

        sorted_signatures = np.sort(signatures, axis=1)  # a row for each order of places
        first = np.lexsort(sorted_signatures.T)[0]
        ties_for_first = (sorted_signatures == sorted_signatures[first]).all(axis=1)
        colours_in_order = signatures[ties_for_first].argsort(axis=1, kind="stable")
        return self._place_orders[ties_for_first], colours_in_order.argsort(axis=1)

    @cached_property
    def _pegs(self) -> Array:
        """A row for each candidate of the table, with each peg's colour as a number."""
        candidates = self._table.words[: len(self._table.weights)]
        return colour_indices(candidates, self._table.scorer.rules.alphabet)

    @cached_property
    def _place_orders(self) -> Array:
        """A row for every order of the places."""
        return np.array(list(permutations(self._places)))
