"""The least cost of a position, by branch and bound over every legal guess.

Costs are whole numbers: the guesses still to make, each candidate's times its weight, and for a
round that is lost, more than all the guesses of every round together.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from core.solver.exact.bounds import distinct_splits, excess, weigh_heads
from core.solver.exact.symmetry import Symmetry
from core.solver.meter import Meter
from core.solver.scorer import Array
from core.solver.table import Group, Position, Table

NO_CEILING = 1 << 62

_PRECISION = 100_000  # of unequal weights
_SMALL = 14  # candidates; more are hardly ever split into ones by one of their own
_MANY_GUESSES = 8  # from here on, bounds for all of them at once are cheaper than trying each
_SYMMETRICAL = 30  # candidates, from which mirror images are worth looking for
_MOST_REMEMBERED = 1_000_000
_OVERHEAD = 12_000


class Prover:
    """It remembers the highest floor that it has proved for each position, and any best guess."""

    def __init__(self, table: Table, meter: Meter, hunch: Callable[[Position], int | None]) -> None:
        """A `hunch` is tried first. It is nearly always right, which leaves only refuting."""
        self._table, self._meter, self._hunch = table, meter, hunch
        self._symmetry = Symmetry(table)
        self.unit = 1 if table.even else _PRECISION
        self._weights: Array = np.rint(table.weights * self.unit).astype(np.int64).clip(min=1)
        self._floors: dict[Position, int] = {}
        self._best: dict[Position, int] = {}
        """Where there is one, the floor is the position's cost."""
        self._own: dict[Group, tuple[int, int]] = {}

    @cached_property
    def loss(self) -> int:
        """What losing costs, for each unit of weight: more than all guesses, a wasted one too."""
        return int(self._weights.sum()) * (min(len(self._weights), 40) + 1) + 1

    def best(self, position: Position) -> int:
        self.cost(position)
        return self._best.get(position, position.group[0])

    def cost(self, position: Position, ceiling: int = NO_CEILING) -> int:
        """Exact if it is under the ceiling. Otherwise a floor, which is at least the ceiling."""
        if (floor := self._scanned_floor(position)) >= ceiling or self._is_settled(position):
            return floor
        for _ in self.search(position, ceiling):
            pass
        return self._floors[position]

    def cost_after(self, position: Position, guess: int, ceiling: int = NO_CEILING) -> int:
        """Of this guess and the best play after it; like `cost`, it may be a floor.

        Each group starts at a floor that is cheap to find. Dearer and higher ones take their
        places, the largest groups' first, until the sum reaches the ceiling or all are exact.
        """
        self._meter.tick(_OVERHEAD + 1500 * len(position.group))
        afters = self.after(position, guess)
        floors = [self._floors.get(after) or self._own_floor(after) for after in afters]
        total = self._weight(position.group) + sum(floors)
        for exactly in (False, True):
            for place, after in enumerate(afters):
                if total >= ceiling:
                    return total
                rest = total - floors[place]
                floor = self.cost(after, ceiling - rest) if exactly else self._scanned_floor(after)
                floors[place], total = floor, rest + floor
        return total

    def after(self, position: Position, guess: int) -> list[Position]:
        """What a guess may leave, the largest first."""
        groups = sorted(self._table.split(position.group, guess).items(), key=lambda g: -len(g[1]))
        return [self._table.after(position, guess, reply, group) for reply, group in groups]

    def search(self, position: Position, ceiling: int = NO_CEILING) -> Iterator[float]:
        """Raises the position's floor to its cost or to the ceiling. Yields the share done."""
        floor = self._scanned_floor(position)
        if self._is_settled(position):
            return
        guesses, floors = self._scan(position)
        best = self._hunch(position)
        if best is None or best not in guesses:
            best = int(guesses[floors.argmin()])
        least = self.cost_after(position, best, ceiling)
        rivals = (
            self._rivals(position, guesses, floors, min(least, ceiling)) if least > floor else []
        )
        for done, (guess, its_floor) in enumerate(rivals):
            if its_floor >= min(least, ceiling):
                break
            if (cost := self.cost_after(position, guess, min(least, ceiling))) < min(
                least, ceiling
            ):
                best, least = guess, cost
            yield done / len(rivals)
        if len(self._floors) + len(self._own) > _MOST_REMEMBERED:
            self._floors, self._best, self._own = {}, {}, {}
        self._floors[position] = min(least, ceiling)
        if least < ceiling:
            self._best[position] = best

    def _rivals(
        self, position: Position, guesses: Array, floors: Array, ceiling: int
    ) -> list[tuple[int, int]]:
        """The guesses that might come under the ceiling, and their floors, the lowest first."""
        table, rows, meter = self._table, np.array(position.group), self._meter
        # Among equals, a floor of 3n - k tells how many groups a guess makes, apart from a win.
        branching = int((3 * len(rows) - floors - 2 * table.membership(rows)[guesses]).max())
        hopeful = floors < ceiling
        if len(rows) > _SYMMETRICAL and (first := self._symmetry.firsts(rows, meter)) is not None:
            hopeful &= first[guesses]
        guesses, floors = guesses[hopeful], floors[hopeful]
        if len(guesses) > _MANY_GUESSES and table.even:
            floors = floors + excess(table, rows, guesses, ceiling - floors, branching, meter)
        order = floors.argsort(kind="stable")[: np.count_nonzero(floors < ceiling)]
        guesses, floors = guesses[order], floors[order]
        # In hard mode, guesses that make the same groups may still leave different ones legal.
        if len(guesses) > _MANY_GUESSES and not table.referee.restricts:
            distinct = distinct_splits(table, rows, guesses, meter)
            guesses, floors = guesses[distinct], floors[distinct]
        return list(zip(guesses.tolist(), floors.tolist(), strict=True))

    # Floors, from the cheapest to find

    def _is_settled(self, position: Position) -> bool:
        return len(position.group) <= 2 or position.tries <= 1 or position in self._best

    def _own_floor(self, position: Position) -> int:
        """From the candidates alone. The likeliest is found at once, and the rest take two."""
        group, tries, _ = position
        whole, likeliest = self._weight(group), self._weight(group[:1])
        if tries <= 1:
            return tries * whole + self.loss * (whole - tries * likeliest)
        floor = 2 * whole - likeliest
        if not 2 < len(group) <= _SMALL:
            return floor
        parts, guess = self._own_split(group)
        if parts < len(group) and self._table.even:
            floor += 1
        # With one pair left, it costs what a perfect split by a word that can't win would.
        if parts == len(group) or (parts == len(group) - 1 and tries > 2 and self._table.even):
            self._floors[position], self._best[position] = floor, guess
        return floor

    def _own_split(self, group: Group) -> tuple[int, int]:
        """The most groups that one of the likeliest candidates makes, and the first that does."""
        if group not in self._own:
            self._meter.tick(_OVERHEAD + 100 * len(group) ** 2)
            self._own[group] = self._table.own_split(group)
        return self._own[group]

    def _scanned_floor(self, position: Position) -> int:
        """The lowest floor of any legal guess. With two tries left, that is the cost itself."""
        if position not in self._floors:
            floor = self._own_floor(position)
            if self._is_settled(position):
                return floor
            guesses, floors = self._scan(position)
            self._floors[position] = int(floors.min())
            if position.tries == 2:
                self._best[position] = int(guesses[floors.argmin()])
        return self._floors[position]

    def _scan(self, position: Position) -> tuple[Array, Array]:
        """The legal guesses that tell something, and their floors."""
        table, rows = self._table, np.array(position.group)
        self._meter.tick(4 * _OVERHEAD + 8 * len(table.words))
        whole, weights = self._weight(position.group), self._weights[rows]
        legal = table.referee.legal(position.limits)
        heads = weigh_heads(table, rows, legal, None if table.even else weights, self._meter)
        useful = heads > weights[0]
        if not useful.any():  # only a word that is kept back would tell these apart
            useful[rows[0]] = True
            heads = weigh_heads(table, rows, useful, weights, self._meter)
        guesses = np.flatnonzero(useful)
        # The head of each group may be found by the second guess. The rest take three, or are lost.
        rest = whole - heads[guesses].astype(np.int64)
        floors = 2 * whole + rest * (1 if position.tries > 2 else self.loss)
        floors[guesses.searchsorted(rows[useful[rows]])] -= weights[useful[rows]]
        return guesses, floors

    def _weight(self, group: Group) -> int:
        return len(group) if self._table.even else int(self._weights.take(group).sum())
