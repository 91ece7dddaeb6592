"""Looking ahead: branch and bound over the most promising guesses at each turn.

A group's cost is the guesses that its candidates still take, each times its weight.
"""

from bisect import insort
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from math import inf
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.shortlist import Shortlist, shortlist

# What a lost round costs, in guesses. Among equals, no saving in guesses makes up for one; among
# weighted candidates, the very least likely mustn't be saved at everybody's expense.
_LOSS, _WEIGHTED_LOSS = 1_000_000, 1_000
NEGLIGIBLE = 0.02  # of the likeliest candidate's weight; lighter groups are taken at their floor
_SMALL = 12
_TIED = 200  # guesses
_OVERHEAD = 40_000


class Depth(NamedTuple):
    """At each turn, `breadth` guesses are played out greedily, and the best `width` searched."""

    breadth: int
    width: int
    rescue: int = 0
    """While the best of them loses a round that might be saved, this breadth is tried too."""


GREEDY = Depth(1, 1)


class GuessCost(NamedTuple):
    """Sums over the candidates, each times its weight. The better outlook is the lesser."""

    cost: float
    guesses: float
    lost: float
    weight: float

    @classmethod
    def of(cls, guesses: float, lost: float, weight: float, table: ReplyTable) -> "GuessCost":
        cost = guesses + (_LOSS if table.even else _WEIGHTED_LOSS) * lost
        return cls(round(cost, 6), round(guesses, 6), round(lost, 9), weight)

    @property
    def promise(self) -> float:
        """A cost that goes easy on losses, most of which a deeper search will save."""
        return self.guesses + 5 * self.lost


class _Plan(NamedTuple):
    cost: float
    guess: int


class _Move(NamedTuple):
    position: Position
    guess: int
    groups: dict[int, Group]
    branching: int


_NO_PLAN = _Plan(inf, -1)


class Search:
    """Plans only ever improve, so a search can be deepened, or cut short, at any moment."""

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self.table, self.meter = table, meter
        self._weights: list[float] = table.weights.tolist()
        self._loss = _LOSS if table.even else _WEIGHTED_LOSS
        self._plans: dict[Position, _Plan] = {}
        self._own: dict[Group, tuple[int, int]] = {}
        self._searched: dict[tuple[Position, Depth], float] = {}
        """No plan under this cost can be found at this depth."""
        self._shortlists: dict[tuple[Group, Limits], tuple[int, Shortlist]] = {}

    def options(self, position: Position, breadth: int) -> Shortlist:
        key = position.group, position.limits
        if key not in self._shortlists or self._shortlists[key][0] < breadth:
            self._shortlists[key] = breadth, shortlist(self.table, position, breadth, self.meter)
        return self._shortlists[key][1]

    def choice(self, position: Position, depth: Depth = GREEDY) -> int:
        """The best guess known, or else the best at this depth."""
        return (self._plans.get(position) or self._plan(position, depth, inf)).guess

    def hunch(self, position: Position) -> int | None:
        """The best guess known, if there is one."""
        plan = self._plans.get(position)
        return plan and plan.guess

    def adopt(self, position: Position, guess: int, outlook: GuessCost) -> None:
        self._plans[position] = _Plan(outlook.cost, guess)

    def deepen(
        self, position: Position, guess: int, depth: Depth, doubt: int = 0
    ) -> Iterator[float]:
        """Searches the groups that a guess leaves, and yields the share that is done.

        With a `doubt`, it is only those whose plans are so many guesses above their floors.
        """
        groups = self._worth_searching(position.group, self.table.split(position.group, guess))
        done = 0
        for reply, part in groups:
            after = self.table.after(position, guess, reply, part)
            if not doubt or (len(part) > doubt and self._above_floor(after) >= doubt):
                self._plan(after, depth, inf)
            done += len(part)
            yield done / len(position.group)

    def outlook(self, position: Position, guess: int) -> GuessCost:
        """Of this guess and the best play found after it."""
        guesses, lost = self._played_out(position, guess)
        return GuessCost.of(guesses, lost, self._weight(position.group), self.table)

    def _above_floor(self, position: Position) -> float:
        return self._plan(position, GREEDY, inf).cost - min(self.options(position, 1).floors)

    def _plan(self, position: Position, depth: Depth, ceiling: float) -> _Plan:
        """The best plan known, after a search for one that costs less than the ceiling."""
        group, tries, _ = position
        if len(group) <= 2 or tries <= 1:
            return _Plan(self._floor(group, tries, 1), group[0])
        known = self._plans.get(position, _NO_PLAN)
        if depth == GREEDY and known is not _NO_PLAN:
            return known
        ceiling = min(ceiling, known.cost)
        if self._searched.get((position, depth), 0) < ceiling:
            if plan := self._plain(position):
                self._plans[position], ceiling = plan, inf
            else:
                ceiling = self._weigh(position, depth, ceiling)
            self._searched[position, depth] = ceiling
        return self._plans.get(position, _NO_PLAN)

    def _plain(self, position: Position) -> _Plan | None:
        """Most groups are small, and need no search: one of their own words splits them well."""
        group, tries, _ = position
        size, (parts, guess) = len(group), self._own_best(group)
        if parts == size:
            return _Plan(self._floor(group, tries, size), guess)
        # One pair left costs as much as a perfect split by a word that can't win.
        if parts == size - 1 and tries > 2 and self.table.even:
            return _Plan(2 * size, guess)
        # Under hard mode's limits, a shortlist of the few legal guesses is as quick.
        free = self.table.even and not self.table.referee.restricts
        return self._at_floor(position) if free and size <= _SMALL and tries > 2 else None

    def _at_floor(self, position: Position) -> _Plan | None:
        """The guess with the lowest floor is the best, if its groups can be won at theirs."""
        table, rows = self.table, np.array(position.group)
        self.meter.tick(2 * _OVERHEAD)
        found = table.count(block := table.coded[rows], self.meter)
        found[rows] += 1  # a candidate may win at once
        found *= table.referee.legal(position.limits)
        tied = np.flatnonzero(found == (most := int(found.max())))[:_TIED]
        block = block.take(tied, axis=1)
        pairs = np.add.reduce((block[:, None] == block).view(np.uint8), (0, 1), np.uint8)
        guess = int(tied[pairs.argmin()])  # the one with the most even groups
        parts = table.split(position.group, guess).values()
        if most and all(len(part) <= 2 or self._own_best(part)[0] == len(part) for part in parts):
            return _Plan(3 * len(rows) - most, guess)
        return None

    def _own_best(self, group: Group) -> tuple[int, int]:
        """The most parts that a small group's own words make of it, and the first that does."""
        if len(group) > _SMALL:
            return 0, -1
        if group not in self._own:
            self.meter.tick(_OVERHEAD)
            self._own[group] = self.table.own_split(group)
        return self._own[group]

    def _weigh(self, position: Position, depth: Depth, ceiling: float) -> float:
        """Tries the shortlist, keeping any plan under the ceiling. Returns the new ceiling."""
        branching = self.options(position, depth.breadth).branching
        floor = self._floor(position.group, position.tries, branching)
        losing = floor + self._loss * self._weights[position.group[0]] / 2

        def hopeful() -> Iterator[int]:
            for breadth in (depth.breadth, depth.rescue):
                guesses, floors, _ = self.options(position, breadth)
                yield from (g for g, least in zip(guesses, floors, strict=True) if least < ceiling)
                if ceiling < losing:
                    return

        moves = self._distinct(position, hopeful(), branching)
        if depth.breadth > depth.width:
            moves = chain(self._scouted(islice(moves, depth.breadth), depth.width, floor), moves)
        for tried, move in enumerate(moves if floor < ceiling else (), 1):
            if (cost := self._cost(move, depth, ceiling)) < ceiling:
                self._plans[position], ceiling = _Plan(cost, move.guess), cost
            if ceiling <= floor or (
                tried >= depth.width and (ceiling < losing or not depth.rescue)
            ):
                break
        return ceiling

    def _distinct(
        self, position: Position, guesses: Iterable[int], branching: int
    ) -> Iterator[_Move]:
        """Less the guesses that make the very same groups as an earlier one."""
        seen = set()
        for guess in guesses:
            groups = self.table.split(position.group, guess)
            self.meter.tick(_OVERHEAD + 1000 * len(position.group))
            if (pattern := frozenset(groups.values())) not in seen:
                seen.add(pattern)
                yield _Move(position, guess, groups, branching)

    def _scouted(self, moves: Iterable[_Move], keep: int, floor: float) -> list[_Move]:
        """In order of how they do when play after them is greedy. Only `keep` need be exact."""
        ranked: list[tuple[float, _Move]] = []
        for move in moves:
            cost = self._cost(move, GREEDY, ranked[keep - 1][0] if len(ranked) >= keep else inf)
            insort(ranked, (cost, move), key=itemgetter(0))
            if cost <= floor:
                break
        return [move for _, move in ranked]

    def _cost(self, move: _Move, depth: Depth, ceiling: float) -> float:
        """Each group's floor is swapped for its cost in turn, until the sum reaches the ceiling."""
        position, guess, groups, branching = move
        group, tries, _ = position
        floors = {reply: self._floor(part, tries - 1, branching) for reply, part in groups.items()}
        cost, worth = (
            self._weight(group) + sum(floors.values()),
            self._worth_searching(group, groups),
        )
        # Cheap news first: a group that none of its own words splits perfectly takes two each.
        for reply, part in worth if self.table.even else ():
            if (
                cost < ceiling
                and floors[reply] < 2 * len(part)
                and 0 < self._own_best(part)[0] < len(part)
            ):
                cost, floors[reply] = cost + 1, floors[reply] + 1
        for reply, part in worth:
            if cost >= ceiling:
                break
            cost -= floors[reply]
            after = self.table.after(position, guess, reply, part)
            cost += self._plan(after, depth, ceiling - cost).cost
        return cost

    def _worth_searching(self, whole: Group, groups: dict[int, Group]) -> list[tuple[int, Group]]:
        """The largest first, as they are likeliest to exceed their floors and end the sum early."""
        slight = NEGLIGIBLE * self._weights[whole[0]]
        worth = [(r, g) for r, g in groups.items() if len(g) > 2 and self._weights[g[0]] >= slight]
        return sorted(worth, key=lambda item: -len(item[1]))

    def _played_out(self, position: Position, guess: int) -> tuple[float, float]:
        """Following the plans: the guesses made, and the rounds lost, each times its weight."""
        self.meter.tick(_OVERHEAD)
        groups = self.table.split(position.group, guess)
        searched = dict(self._worth_searching(position.group, groups))
        tries, guesses, lost = position.tries - 1, self._weight(position.group), 0.0
        for reply, part in groups.items():
            if tries <= 1:
                later = tries * self._weight(part), self._weight(part[tries:])
            elif reply in searched:
                after = self.table.after(position, guess, reply, part)
                later = self._played_out(after, self.choice(after))
            else:
                later = self._floor(part, 2, len(part)), 0
            guesses, lost = guesses + later[0], lost + later[1]
        return guesses, lost

    def _weight(self, group: Group) -> float:
        return len(group) if self.table.even else sum([self._weights[row] for row in group])

    def _floor(self, group: Group, tries: int, branching: int) -> float:
        """The cost if every guess won one candidate and split the rest as widely as any can."""
        if self.table.even:
            return _even_floor(len(group), tries, branching)
        costs = _least_costs(len(group), tries, branching, self._loss)
        return sum([self._weights[row] * cost for row, cost in zip(group, costs, strict=True)])


@lru_cache(maxsize=1024)
def _least_costs(size: int, tries: int, branching: int, loss: int) -> list[float]:
    costs: list[float] = []
    while len(costs) < size:
        turn = int(costs[-1]) + 1 if costs else 1
        if turn > tries:
            return costs + [tries + loss] * (size - len(costs))
        costs += [turn] * min(branching ** (turn - 1), size - len(costs))
    return costs


@lru_cache(maxsize=1 << 16)
def _even_floor(size: int, tries: int, branching: int) -> float:
    return sum(_least_costs(size, tries, branching, _LOSS))
