"""Families: candidates that differ in one place only, such as _ATCH. They are what loses games.

A guess tells few members of a family apart. So counting how many the best guesses could rule out
often proves a loss, without any search.
"""

from functools import cached_property

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Indices
from core.solver.tables.groups import group_sizes
from core.solver.tables.reply_table import Group, Position, ReplyTable

_STEP_WORK = 40_000


class Families:
    """The families among a table's candidates, and the losses that they make certain."""

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self._table = table
        self._meter = meter

    def among(self, position: Position) -> list[Group]:
        """Return the families with more members than tries, the largest first. No two overlap."""
        rows = np.array(position.group)
        families = []
        while len(rows) > position.tries:
            self._meter.tick(_STEP_WORK + 50 * len(rows))
            numbers = self._family_numbers[rows]
            sizes = np.bincount(numbers.ravel())
            largest = sizes.argmax()
            if sizes[largest] <= position.tries:
                break
            is_member = (numbers == largest).any(axis=1)
            families.append(tuple(rows[is_member].tolist()))
            rows = rows[~is_member]
        return families

    def trapped(self, family: Position) -> int:
        """Return how many of a family are sure to be lost, because guesses rule too few of it out.

        Let the reply to each guess be the one that most of the family give. A guess then rules out
        only those that give another. Of those that even the best guesses together leave, the last
        try finds one.
        """
        legal = self._table.hard_mode.legal(family.limits, rare=True)
        largest_parts = self._largest_parts(family.group, np.flatnonzero(legal))
        ruled_out = _most_ruled_out(family.group, largest_parts, family.tries - 1)
        return max(len(family.group) - ruled_out - 1, 0)

    def trapped_counts(self, position: Position, legal: Indices) -> Array:
        """Return how many each legal guess leaves trapped in the families' largest parts."""
        lost = np.zeros(len(legal), np.int64)
        tries_after = position.tries - 1
        if tries_after <= 1:
            return lost
        for family in self.among(position._replace(tries=tries_after)):
            largest_parts = self._largest_parts(family, legal)
            ruled_out = _most_ruled_out(family, largest_parts, tries_after - 1)
            lost += (largest_parts - ruled_out - 1).clip(min=0)
        return lost

    def _largest_parts(self, family: Group, guesses: Indices) -> Array:
        """Return the most members of a family that each guess keeps together."""
        self._meter.tick(2 * _STEP_WORK)
        replies = self._table.replies[np.array(family)].take(guesses, axis=1)
        sizes = group_sizes(replies, self._table.reply_codes, self._meter.tick)
        return np.asarray(sizes.max(axis=0), np.int64)

    @cached_property
    def _family_numbers(self) -> Array:
        """The family that differs at each place (a column) from each candidate (a row)."""
        candidates = self._table.words[: len(self._table.weights)]
        length = self._table.scorer.length
        self._meter.tick(2_000 * length * len(candidates))
        number_by_pattern: dict[tuple[str, str], int] = {}
        numbers = []
        for word in candidates:
            for place in range(length):
                pattern = word[:place], word[place + 1 :]
                numbers.append(number_by_pattern.setdefault(pattern, len(number_by_pattern)))
        return np.array(numbers).reshape(len(candidates), length)


def _most_ruled_out(family: Group, largest_parts: Array, turns: int) -> int:
    """Return the most members of a family that so many turns can rule out.

    Each turn rules out at least one, since a member can always be guessed.
    """
    ruled_out_by_guess = len(family) - largest_parts
    best = np.sort(ruled_out_by_guess)[-turns:]
    beyond_one_each = (best - 1).clip(min=0)
    return turns + int(beyond_one_each.sum())
