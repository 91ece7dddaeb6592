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

        `upper_bound` is the cost of the best guess so far. In a large position, two more kinds of
        guess are dropped. A dominated guess is sure to be no better than another. A mirror image
        is another guess with its colours or places swapped, and costs the same.
        """
        candidate_count = len(position.group)
        remaining_count = np.count_nonzero(lower_bounds < upper_bound)
        quarter_of_guesses = len(lower_bounds) // 4
        many_remain = remaining_count > max(_DROP_ABOVE_GUESSES, quarter_of_guesses)
        if many_remain and candidate_count > _DROP_ABOVE_CANDIDATES:
            choices, lower_bounds = _undominated_choices_and_bounds(choices, lower_bounds)

        indices = np.flatnonzero(lower_bounds < upper_bound)
        if candidate_count > _MIRRORS_ABOVE_CANDIDATES:
            indices = _without_mirror_images(indices, choices, symmetry)

        self.choices = choices
        self.upper_bound = upper_bound
        self._position = position
        self._lower_bounds = lower_bounds
        self._lookahead = lookahead
        self._indices = self._sorted_by_lower_bound(indices)
        """The selected guesses, as indices into `choices`, the most promising first."""

    def __iter__(self) -> Iterator[tuple[int | None, float]]:
        """Yield (guess, fraction done) for each guess that may still beat `upper_bound`.

        The guesses are filtered in batches that grow. Each batch ends with (None, fraction done),
        so that the caller can report progress even if the whole batch is ruled out.
        """
        start = 0
        batch_size = _FIRST_BATCH
        while start < len(self._indices):
            done = start / len(self._indices)
            batch = self._indices[start : start + batch_size]
            for guess, lower_bound in self._worth_searching(batch):
                # The caller may have lowered `upper_bound` since this batch was filtered.
                if lower_bound < self.upper_bound:
                    yield guess, done
            yield None, done  # only a report of progress, with no guess to search
            start += batch_size
            largest_batch = _MOST_BATCH_CELLS // len(self._position.group)
            batch_size = min(_BATCH_GROWTH * batch_size, largest_batch)

    def _worth_searching(self, indices: Indices) -> list[tuple[int, int]]:
        """Return (guess, lower bound) for those at `indices` that may still beat `upper_bound`.

        The lowest bound comes first. Two slower tests are applied while many guesses remain.
        """
        choices = self.choices
        indices = self._below_upper_bound(indices)
        # Looking ahead goes by the sizes of groups, so it needs equally likely candidates.
        if len(indices) > _MOST_TRIED_SINGLY and choices.table.equal_odds:
            self._raise_bounds_by_looking_ahead(indices)
            indices = self._sorted_by_lower_bound(self._below_upper_bound(indices))
        if len(indices) > _MOST_TRIED_SINGLY:
            indices = choices.without_dominated(indices)  # drop those no better than another
        guesses = choices.guesses[indices].tolist()
        return list(zip(guesses, self._lower_bounds[indices].tolist(), strict=True))

    def _below_upper_bound(self, indices: Indices) -> Indices:
        """Return the indices of those guesses whose lower bounds are below `upper_bound`."""
        return indices[self._lower_bounds[indices] < self.upper_bound]

    def _raise_bounds_by_looking_ahead(self, indices: Indices) -> None:
        """Tighten the stored lower bounds of these guesses, by looking one guess ahead."""
        # `excess` finds how far each bound can rise. It stops early once a guess is ruled out.
        rise_to_rule_out = self.upper_bound - self._lower_bounds[indices]
        rises = self._lookahead.excess(self.choices, self._position, indices, rise_to_rule_out)
        self._lower_bounds[indices] += rises

    def _sorted_by_lower_bound(self, indices: Indices) -> Indices:
        """Return these indices of guesses, sorted with the lowest lower bound first."""
        return indices[self._lower_bounds[indices].argsort(kind="stable")]


def _undominated_choices_and_bounds(
    choices: GuessChoices, lower_bounds: Array
) -> tuple[GuessChoices, Array]:
    """Drop each guess, and its lower bound, if another guess is sure to be at least as good."""
    best_first = lower_bounds.argsort(kind="stable")
    kept = np.sort(choices.without_dominated(best_first))  # back in their original order
    return choices.only(kept), lower_bounds[kept]


def _without_mirror_images(indices: Indices, choices: GuessChoices, symmetry: Symmetry) -> Indices:
    """Return these indices into `choices`, with only the first of each set of mirror images.

    Mirror images are guesses that differ only by a swap of colours or places which leaves the
    candidates the same. They cost the same, so one of each set is enough.
    """
    lowest_equivalent_by_guess = symmetry.lowest_equivalents(choices.rows, choices.meter)
    lowest_equivalents = lowest_equivalent_by_guess[choices.guesses[indices]]
    return indices[first_occurrences(lowest_equivalents)]
