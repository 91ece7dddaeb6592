"""Mastermind doesn't care what its colours are called, nor in what order its places stand."""

from functools import cached_property
from itertools import combinations, product

import numpy as np

from core.games.rules import WordRules
from core.solver.meter import Meter
from core.solver.scorer import Array
from core.solver.table import Table


class Symmetry:
    """If a renaming turns the candidates into themselves, a guess is as good as its new name."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def firsts(self, rows: Array, meter: Meter) -> Array:
        """For each guess, the first of its mirror images, which may be itself."""
        first = np.arange(len(self._table.words))
        if isinstance(self._table.scorer.rules, WordRules):
            return first
        meter.tick(self._renamings.size + 4 * len(self._renamings) * len(rows))
        among = self._table.membership(rows)
        renamings = self._renamings[among[self._renamings[:, rows]].all(axis=1)]
        while len(renamings) and ((earlier := first[renamings].min(axis=0)) < first).any():
            first = np.minimum(first, earlier)
        return first

    @cached_property
    def _renamings(self) -> Array:
        """What each guess becomes when up to two pairs of places, and a pair of colours, swap."""
        rules, words = self._table.scorer.rules, self._table.words
        codes = np.array([[rules.alphabet.index(peg) for peg in word] for word in words])
        worth = len(rules.alphabet) ** np.arange(rules.length)
        columns = np.zeros(len(rules.alphabet) ** rules.length, np.uint16)
        columns[codes @ worth] = np.arange(len(words))
        places = {tuple(a[b]) for a, b in product(_swaps(rules.length), repeat=2)}
        return np.array([
            columns[colours[codes[:, order]] @ worth]
            for order in sorted(places)
            for colours in _swaps(len(rules.alphabet))
        ][1:])  # fmt: skip


def _swaps(count: int) -> list[Array]:
    """No change, and each exchange of two."""
    swaps = [np.arange(count)]
    for pair in map(list, combinations(range(count), 2)):
        swaps.append(np.arange(count))
        swaps[-1][pair] = pair[::-1]
    return swaps
