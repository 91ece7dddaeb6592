"""Mastermind doesn't care what its colours are called, nor in what order its places stand."""

from functools import cached_property
from itertools import combinations, product

import numpy as np

from core.games.rules import WordRules
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import ReplyTable
from core.solver.tables.scorer import Array


class Symmetry:
    """If a renaming turns the candidates into themselves, a guess is as good as its new name."""

    def __init__(self, table: ReplyTable) -> None:
        self._table = table
        self._absent = len(table.words)
        """Stands for a code that a sampled table lacks. It comes after every column."""

    def firsts(self, rows: Array, meter: WorkMeter) -> Array:
        """For each guess, the first of its mirror images, which may be itself."""
        if isinstance(self._table.scorer.rules, WordRules):
            return np.arange(len(self._table.words))
        meter.tick(self._renamings.size + 4 * len(self._renamings) * len(rows))
        is_candidate = np.append(self._table.membership(rows), False)
        keeps_candidates = is_candidate[self._renamings[:, rows]].all(axis=1)
        renamings = self._renamings[keeps_candidates]

        # Each pass follows one more renaming, until no guess finds an earlier image.
        first = np.arange(self._absent + 1, dtype=np.uint16)
        while True:
            earliest = first[renamings].min(axis=0, initial=self._absent)
            if (earliest >= first[:-1]).all():
                return first[:-1].astype(int)
            first[:-1] = np.minimum(first[:-1], earliest)

    @cached_property
    def _renamings(self) -> Array:
        """What each guess becomes when up to two pairs of places, and a pair of colours, swap."""
        rules, words = self._table.scorer.rules, self._table.words
        codes = np.array([[rules.alphabet.index(peg) for peg in word] for word in words])
        worth = len(rules.alphabet) ** np.arange(rules.length)
        columns = np.full(len(rules.alphabet) ** rules.length, self._absent, np.uint16)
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
