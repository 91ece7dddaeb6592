"""How few of the candidates must be lost in the tries left?

It is a far cheaper question than in how few guesses the rest are found: one safe guess settles a
position, and one lost group refutes a guess.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from core.solver.exact.choices import Choices
from core.solver.exact.families import Families
from core.solver.exact.lookahead import Lookahead
from core.solver.meter import WorkMeter
from core.solver.tables.groups import count_groups, group_sizes, sum_squares
from core.solver.tables.reply_table import Position, ReplyTable
from core.solver.tables.scorer import Array

_OVERHEAD = 40_000
_SMALL = 14  # candidates; more are hardly ever split well enough by one of their own
_AMPLE = 12  # tries, which have room for any table
_HOPEFUL = 2  # guesses that are tried before any effort goes into proving that none will do
_LEARNING = 5  # tries, from which a guess is so dear to refute that it pays to learn from each
_BATCH = 400  # guesses
_MOST_REMEMBERED = 300_000


class Safety:
    """Candidates count equally here.

    A count is exact if it is under the ceiling. Otherwise it is a floor, and at least the ceiling.
    """

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self._table, self._meter = table, meter
        self._families = Families(table, meter)
        self._loss = 4 * len(table.weights)  # more than the guesses that a lookahead counts
        self._lookahead = Lookahead(self._loss)
        self._floors: dict[Position, int] = {}
        self._best: dict[Position, int] = {}
        """Where there is one, the floor is the count."""

    @cached_property
    def _every(self) -> Choices:
        return Choices.every(self._table, self._meter, rare=True)

    def winnable(self, position: Position) -> bool:
        return self.lost(position, 1) == 0

    def is_safe(self, position: Position, guess: int) -> bool:
        """Whether the position can still be won after this guess, whatever the reply."""
        return self.lost_after(position, guess, 1) == 0

    def known(self, position: Position) -> int:
        """The losses that are proved so far."""
        if position.tries <= 1:
            return len(position.group) - position.tries
        return self._floors.get(position, 0)

    def best(self, position: Position) -> int:
        """A guess that loses the fewest, once `lost` has come under a ceiling."""
        return self._best.get(position, position.group[0])

    def lost(self, position: Position, ceiling: int) -> int:
        group, tries, _ = position
        if len(group) <= tries or tries <= 1:  # a candidate is always a legal guess
            return max(len(group) - tries, 0)
        floor = self._floor(position)
        # A low ceiling refutes guesses much sooner, so it is raised by steps.
        while floor < ceiling and position not in self._best:
            floor = self._search(position, floor, min(floor + 1 + floor // 2, ceiling))
        return floor

    def lost_after(self, position: Position, guess: int, ceiling: int) -> int:
        """The groups' floors come first, since a family in any of them may refute the guess."""
        table = self._table
        self._meter.tick(_OVERHEAD + 300 * len(position.group))
        afters = [
            table.after(position, guess, reply, group)
            for reply, group in table.split(position.group, guess).items()
            if len(group) >= position.tries
        ]
        afters.sort(key=lambda after: len(after.group))
        floors = [self.known(after) for after in afters]
        total = sum(floors)
        for exactly in (False, True):
            for place, after in enumerate(afters):
                if total >= ceiling:
                    return total
                rest = total - floors[place]
                floors[place] = self.lost(after, ceiling - rest if exactly else 0)
                total = rest + floors[place]
        return total

    def guesses_under(self, position: Position, ceiling: int, among: Array) -> Iterator[int]:
        """Those that lose fewer than the ceiling, the most promising first."""
        if position.tries >= 1 and among.any() and self.lost(position, 0) < ceiling:
            hopeful = self._hopeful(position, ceiling, among)
            yield from (g for g in hopeful if self.lost_after(position, g, ceiling) < ceiling)

    def _search(self, position: Position, floor: int, ceiling: int) -> int:
        """Raises the position's floor to its count or to the ceiling."""
        legal, best = self._table.referee.legal(position.limits, rare=True), None
        for guess in self._hopeful(position, ceiling, legal):
            if (lost := self.lost_after(position, guess, ceiling)) < ceiling:
                best, ceiling = guess, lost
                if lost <= floor:
                    break
        if len(self._floors) > _MOST_REMEMBERED:
            self._floors, self._best = {}, {}
        self._floors[position] = ceiling
        if best is not None:
            self._best[position] = best
        return ceiling

    def _floor(self, position: Position) -> int:
        if position not in self._floors:
            self._floors[position] = self._first_floor(position)
        return self._floors[position]

    def _first_floor(self, position: Position) -> int:
        """Play for the whole would serve each family alone, so it loses at least what they do."""
        group, tries, _ = position
        if len(group) <= _SMALL:
            self._meter.tick(_OVERHEAD // 4 + 100 * len(group) ** 2)
            parts, guess = self._table.own_split(group)
            if len(group) - parts + 1 < tries:  # no group is larger than the tries it leaves
                self._best[position] = guess
                return 0
        if tries <= 2:
            return 0
        families = self._families.among(position)
        if families == [group]:
            return self._families.trapped(position)
        return sum(self.lost(position._replace(group=family), len(family)) for family in families)

    def _hopeful(self, position: Position, ceiling: int, among: Array) -> Iterator[int]:
        """The guesses that no bound refutes, the most promising first.

        The first bound is a group's capacity: each try but the last multiplies the candidates that
        can be told apart by the most groups that any guess makes, and the rest are lost.
        """
        table, (group, tries, _) = self._table, position
        rows = np.array(group)
        self._meter.tick(4 * _OVERHEAD)
        guesses, sizes = table.sizes(rows, among, self._meter)
        parts = count_groups(sizes)
        if not (useful := among[guesses] & (parts > 1)).any():
            yield group[0]  # only a word that is kept back would tell these apart
            return
        # A rare word that follows may make more groups than any of those that are asked about.
        every = (among == table.referee.legal(position.limits, rare=True)).all()
        branching = int(parts[useful].max()) if every else len(table.codes)
        capacity = min(branching ** min(max(tries - 2, 0), _AMPLE), len(group))
        floors = (np.maximum(sizes, capacity) - capacity).sum(axis=0)
        places = np.flatnonzero(useful & (floors < ceiling))
        promise = sum_squares(sizes, len(group)) * 2.0 - table.membership(rows)[guesses]
        queue = guesses[places[promise[places].argsort(kind="stable")]]
        yield from queue[:_HOPEFUL].tolist()
        if len(queue) > _HOPEFUL:
            yield from self._sifted(position, ceiling, queue[_HOPEFUL:])

    def _sifted(self, position: Position, ceiling: int, guesses: Array) -> Iterator[int]:
        """Those that dearer bounds don't refute either, in the same order."""
        choices = self._every.at(position)
        places = choices.guesses.searchsorted(guesses)
        places = places[self._families.stranded(position, choices.guesses)[places] < ceiling]
        places = choices.essential(places)
        # Learning may settle on a poor guess, which is too dear a way to save an unlikely word.
        if position.tries >= _LEARNING and self._table.even:
            yield from self._learning(position, choices.guesses[places])
            return
        for start in range(0, len(places), _BATCH):
            some = places[start : start + _BATCH]
            if position.tries == 3:  # looking one guess ahead then tells just how many are lost
                slack = np.full(len(some), ceiling * self._loss)
                some = some[self._lookahead.excess(choices, position, some, slack) < slack]
            yield from choices.guesses[some].tolist()

    def _learning(self, position: Position, guesses: Array) -> Iterator[int]:
        """Next comes the guess that best breaks up the groups that were lost after the others."""
        table, blame = self._table, np.zeros(len(guesses))
        for _ in guesses:
            blame[place := blame.argmin()] = np.inf
            yield (guess := int(guesses[place]))
            for reply, group in table.split(position.group, guess).items():
                if self.known(table.after(position, guess, reply, group)):
                    block = table.replies[np.array(group)].take(guesses, axis=1)
                    largest = group_sizes(block, table.codes, self._meter.tick).max(axis=0)
                    blame += largest / len(group)
