"""The guesses that might still beat the best so far, sifted a batch at a time."""

from collections.abc import Iterator

import numpy as np

from core.solver.exact.choices import Choices
from core.solver.exact.lookahead import Lookahead
from core.solver.exact.symmetry import Symmetry
from core.solver.tables.reply_table import Position
from core.solver.tables.scorer import Array

NO_CEILING = 1 << 62

_MANY_GUESSES = 8  # from here on, bounds for all of them at once are cheaper than trying each
_CROWD = 300  # rivals, from which it pays to drop needless guesses for the positions to come
_SMALL = 16  # candidates, which have too few positions to come for that
_SYMMETRICAL = 30  # candidates, from which mirror images are worth looking for
_FIRST_BATCH = 32  # small, since one of them may lower the ceiling for all the rest
_MOST_CELLS = 1 << 20


class RemainingGuesses:
    """Whoever finds a better guess lowers `ceiling`, which spares the rest some work."""

    def __init__(
        self,
        position: Position,
        choices: Choices,
        floors: Array,
        ceiling: int,
        lookahead: Lookahead,
        symmetry: Symmetry,
    ) -> None:
        crowded = np.count_nonzero(floors < ceiling) > max(_CROWD, len(floors) // 4)
        if crowded and len(position.group) > _SMALL:
            kept = np.sort(choices.essential(floors.argsort(kind="stable")))
            choices, floors = choices.only(kept), floors[kept]
        places = np.flatnonzero(floors < ceiling)
        if len(position.group) > _SYMMETRICAL:
            images = symmetry.firsts(choices.rows, choices.meter)[choices.guesses[places]]
            places = places[np.sort(np.unique(images, return_index=True)[1])]
        self.choices, self.ceiling = choices, ceiling
        self._position, self._floors, self._lookahead = position, floors, lookahead
        self._places = places[floors[places].argsort(kind="stable")]

    def __iter__(self) -> Iterator[tuple[int | None, float]]:
        """Each guess with the share that is done, and that share alone after each batch."""
        start, size = 0, _FIRST_BATCH
        while len(batch := self._places[start : start + size]):
            done = start / len(self._places)
            for guess, floor in self._sifted(batch[self._floors[batch] < self.ceiling]):
                if floor < self.ceiling:
                    yield guess, done
            yield None, done
            start, size = start + size, min(8 * size, _MOST_CELLS // len(self._position.group))

    def _sifted(self, places: Array) -> list[tuple[int, int]]:
        """The guesses that a closer look doesn't refute, and their floors, the lowest first."""
        choices, floors = self.choices, self._floors
        if len(places) > _MANY_GUESSES and choices.table.even:
            slack = self.ceiling - floors[places]
            floors[places] += self._lookahead.excess(choices, self._position, places, slack)
            places = places[floors[places] < self.ceiling]
            places = places[floors[places].argsort(kind="stable")]
        if len(places) > _MANY_GUESSES:
            places = choices.essential(places)
        return list(zip(choices.guesses[places].tolist(), floors[places].tolist(), strict=True))
