"""The guesses that might still beat the best so far, filtered a batch at a time.

A proof must rule out every other guess, and searching one is slow. So quick tests are first applied
to many guesses at once, and only those that pass them all are handed on to be searched.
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
_FIRST_BATCH = 32  # small, since one of them may lower the upper bound for all the rest
_BATCH_GROWTH = 8
_MOST_BATCH_CELLS = 1 << 20


class RemainingGuesses:
    """The guesses whose lower bounds are below `upper_bound`, which is the best cost so far.

    The caller lowers `upper_bound` when it finds a better guess, and later guesses are then
    filtered by the new value.
    """

    def __init__(
        self,
        position: Position,
        choices: GuessChoices,
        lower_bounds: Array,
        upper_bound: int,
        *,
        lookahead: Lookahead,
        symmetry: Symmetry,
    ) -> None:
        """Select the guesses that may beat `upper_bound`, given a lower bound for each choice.

        A guess can beat it only if the lower bound on its cost is below it. In a large position,
        two more kinds of guess are dropped: those that are dominated, and mirror images.
        """
        candidate_count = len(position.group)
        remaining_count = np.count_nonzero(lower_bounds < upper_bound)
        many_remain = remaining_count > max(_DROP_ABOVE_GUESSES, len(lower_bounds) // 4)
        if many_remain and candidate_count > _DROP_ABOVE_CANDIDATES:
            # A guess is dominated if another one is sure to be at least as good.
            best_first = lower_bounds.argsort(kind="stable")
            kept = np.sort(choices.without_dominated(best_first))
            choices = choices.only(kept)
            lower_bounds = lower_bounds[kept]

        indices = np.flatnonzero(lower_bounds < upper_bound)
        if candidate_count > _MIRRORS_ABOVE_CANDIDATES:
            # Mirror images are guesses that differ only by a swap of colours or places which leaves
            # the candidates the same. They cost the same, so one of each set is enough.
            lowest_equivalent_by_guess = symmetry.lowest_equivalents(choices.rows, choices.meter)
            lowest_equivalents = lowest_equivalent_by_guess[choices.guesses[indices]]
            indices = indices[first_occurrences(lowest_equivalents)]

        self.choices = choices
        self.upper_bound = upper_bound
        self._position = position
        self._lower_bounds = lower_bounds
        self._lookahead = lookahead
        self._indices = self._sorted_by_lower_bound(indices)

    def __iter__(self) -> Iterator[tuple[int | None, float]]:
        """Yield (guess, fraction done) for each guess that may still beat `upper_bound`.

        After each batch the guess is None, so that the caller can report progress even when a whole
        batch is ruled out.
        """
        start = 0
        batch_size = _FIRST_BATCH
        while start < len(self._indices):
            done = start / len(self._indices)
            for guess, lower_bound in self._unrefuted(self._indices[start : start + batch_size]):
                # The caller may have lowered `upper_bound` since this batch was filtered.
                if lower_bound < self.upper_bound:
                    yield guess, done
            yield None, done
            start += batch_size
            largest_batch = _MOST_BATCH_CELLS // len(self._position.group)
            batch_size = min(_BATCH_GROWTH * batch_size, largest_batch)

    def _unrefuted(self, indices: Indices) -> list[tuple[int, int]]:
        """Return (guess, lower bound) for those at `indices` that may still beat `upper_bound`.

        The lowest bound comes first. For a large batch, the stored bounds are first tightened by
        looking one guess ahead, and guesses that can't be better than another are dropped.
        """
        choices = self.choices
        lower_bounds = self._lower_bounds
        indices = indices[lower_bounds[indices] < self.upper_bound]
        # Looking ahead goes by the sizes of groups, so it needs equally likely candidates.
        if len(indices) > _MOST_TRIED_SINGLY and choices.table.equal_odds:
            slack = self.upper_bound - lower_bounds[indices]  # the rise that would rule each out
            lower_bounds[indices] += self._lookahead.excess(choices, self._position, indices, slack)
            indices = self._sorted_by_lower_bound(indices[lower_bounds[indices] < self.upper_bound])
        if len(indices) > _MOST_TRIED_SINGLY:
            indices = choices.without_dominated(indices)
        guesses = choices.guesses[indices].tolist()
        return list(zip(guesses, lower_bounds[indices].tolist(), strict=True))

    def _sorted_by_lower_bound(self, indices: Indices) -> Indices:
        """Return these indices of guesses, sorted with the lowest lower bound first."""
        return indices[self._lower_bounds[indices].argsort(kind="stable")]
