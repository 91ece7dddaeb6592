"""Candidates that differ in one place only, such as _ATCH. They are what loses games."""

from functools import cached_property

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.groups import group_sizes
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.scorer import Array

_OVERHEAD = 40_000


class Families:
    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self._table, self._meter = table, meter

    def among(self, position: Position) -> list[Group]:
        """Those with more members than there are tries, the largest first. No two overlap."""
        rows, found = np.array(position.group), []
        while len(rows) > position.tries:
            self._meter.tick(_OVERHEAD + 50 * len(rows))
            numbers = self._numbers[rows]
            sizes = np.bincount(numbers.ravel())
            if sizes[largest := sizes.argmax()] <= position.tries:
                break
            inside = (numbers == largest).any(axis=1)
            found.append(tuple(rows[inside].tolist()))
            rows = rows[~inside]
        return found

    def trapped(self, family: Position) -> int:
        """How many of a family are sure to be lost, because guesses rule too few of it out.

        Let the reply to each guess be the one that most of the family give. A guess then rules out
        only those that give another. Of those that even the best guesses together leave, the last
        try finds one.
        """
        legal = self._table.referee.legal(family.limits, rare=True)
        left = self._largest(family.group, np.flatnonzero(legal))
        return max(len(family.group) - _ruled_out(family.group, left, family.tries - 1) - 1, 0)

    def stranded(self, position: Position, legal: Array) -> Array:
        """For each legal guess, how many are trapped in the largest parts of the families."""
        lost, tries = np.zeros(len(legal), np.int64), position.tries - 1
        for family in self.among(position._replace(tries=tries)) if tries > 1 else ():
            left = self._largest(family, legal)
            lost += (left - _ruled_out(family, left, tries - 1) - 1).clip(min=0)
        return lost

    def _largest(self, family: Group, guesses: Array) -> Array:
        """The most of a family that each guess keeps together."""
        self._meter.tick(2 * _OVERHEAD)
        block = self._table.replies[np.array(family)].take(guesses, axis=1)
        sizes = group_sizes(block, self._table.codes, self._meter.tick)
        return np.asarray(sizes.max(axis=0), np.int64)

    @cached_property
    def _numbers(self) -> Array:
        """For each candidate and place, the number of the family that differs there."""
        words, places = self._table.words[: len(self._table.weights)], self._table.scorer.length
        self._meter.tick(2_000 * places * len(words))
        numbers: dict[tuple[str, str], int] = {}
        return np.array([
            [numbers.setdefault((word[:n], word[n + 1 :]), len(numbers)) for n in range(places)]
            for word in words
        ])  # fmt: skip


def _ruled_out(family: Group, left: Array, guesses: int) -> int:
    """The most that so many guesses can rule out. A member rules out itself, legal or not."""
    best = np.sort(len(family) - left)[-guesses:]
    return guesses + int((best - 1).clip(min=0).sum())
