"""The guesses that might still beat the best so far, sifted a batch at a time.

A proof must refute every other guess, and searching one is dear. So the guesses first meet cheap
tests, many at once, and only those that pass them all are handed on to be searched.
"""

from collections.abc import Iterator

import numpy as np

from core.solver.exact.choices import GuessChoices
from core.solver.exact.lookahead import Lookahead
from core.solver.exact.symmetry import Symmetry
from core.solver.tables.arrays import Array, Indices, first_occurrences
from core.solver.tables.reply_table import Position

_MOST_TRIED_SINGLY = 8  # guesses; for more, bounds for all of them at once are cheaper
# Above both of these, it pays to drop needless guesses for the sake of the positions to come.
_DROP_ABOVE_GUESSES = 300
_DROP_ABOVE_CANDIDATES = 16
_MIRRORS_ABOVE_CANDIDATES = 30  # with fewer, mirror images aren't worth looking for
_FIRST_BATCH = 32  # small, since one of them may lower the ceiling for all the rest
_BATCH_GROWTH = 8
_MOST_BATCH_CELLS = 1 << 20


class RemainingGuesses:
    """The guesses whose floors are under a ceiling.

    Whoever finds a better guess lowers `ceiling`, which spares the rest some work.
    """

    def __init__(
        self,
        position: Position,
        choices: GuessChoices,
        floors: Array,
        ceiling: int,
        *,
        lookahead: Lookahead,
        symmetry: Symmetry,
    ) -> None:
        candidates = len(position.group)
        remaining = np.count_nonzero(floors < ceiling)
        many_remain = remaining > max(_DROP_ABOVE_GUESSES, len(floors) // 4)
        if many_remain and candidates > _DROP_ABOVE_CANDIDATES:
            kept = np.sort(choices.without_dominated(floors.argsort(kind="stable")))
            choices = choices.only(kept)
            floors = floors[kept]

        places = np.flatnonzero(floors < ceiling)
        if candidates > _MIRRORS_ABOVE_CANDIDATES:
            first_images = symmetry.first_images(choices.rows, choices.meter)
            places = places[first_occurrences(first_images[choices.guesses[places]])]

        self.choices = choices
        self.ceiling = ceiling
        self._position = position
        self._floors = floors
        self._lookahead = lookahead
        self._places = self._lowest_floor_first(places)

    def __iter__(self) -> Iterator[tuple[int | None, float]]:
        """Yield each guess with the share that is done, and None with it after each batch."""
        start = 0
        size = _FIRST_BATCH
        while start < len(self._places):
            done = start / len(self._places)
            for guess, floor in self._unrefuted(self._places[start : start + size]):
                if floor < self.ceiling:
                    yield guess, done
            yield None, done
            start += size
            size = min(_BATCH_GROWTH * size, _MOST_BATCH_CELLS // len(self._position.group))

    def _unrefuted(self, places: Indices) -> list[tuple[int, int]]:
        """Return the guesses that a closer look doesn't refute, with their floors, lowest first."""
        choices = self.choices
        floors = self._floors
        places = places[floors[places] < self.ceiling]
        if len(places) > _MOST_TRIED_SINGLY and choices.table.equal_odds:
            slack = self.ceiling - floors[places]
            floors[places] += self._lookahead.excess(choices, self._position, places, slack)
            places = self._lowest_floor_first(places[floors[places] < self.ceiling])
        if len(places) > _MOST_TRIED_SINGLY:
            places = choices.without_dominated(places)
        return list(zip(choices.guesses[places].tolist(), floors[places].tolist(), strict=True))

    def _lowest_floor_first(self, places: Indices) -> Indices:
        """Return these guesses in order of their floors."""
        return places[self._floors[places].argsort(kind="stable")]
