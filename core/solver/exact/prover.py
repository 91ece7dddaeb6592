"""The least cost of a position, by branch and bound over every legal guess.

Costs are whole numbers: the guesses still to make, each candidate's times its weight, and for a
round that is lost, more than all the guesses of every round together.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from core.solver.exact.bounds import crowding, weigh_heads
from core.solver.exact.choices import Choices
from core.solver.exact.lookahead import Lookahead
from core.solver.exact.remaining_guesses import NO_CEILING, RemainingGuesses
from core.solver.exact.safety import Safety
from core.solver.exact.symmetry import Symmetry
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.scorer import Array

_PRECISION = 100_000  # of unequal weights
_HEAVIEST = 300_000_000  # in all, so that losing every game still costs less than `NO_CEILING`
_SMALL = 14  # candidates; more are hardly ever split into ones by one of their own
_MOST_REMEMBERED = 400_000
_OVERHEAD = 12_000


class Prover:
    """It remembers the highest floor that it has proved for each position, and any best guess."""

    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        hunch: Callable[[Position], int | None] | None = None,
    ) -> None:
        """A `hunch` is tried first. It is nearly always right, which leaves only refuting."""
        self._table, self._meter, self._hunch = table, meter, hunch
        self.unit = 1 if table.even else min(_PRECISION, int(_HEAVIEST / table.weights.sum()))
        self._weights: Array = np.rint(table.weights * self.unit).astype(np.int64).clip(min=1)
        self.loss = int(self._weights.sum()) * (min(len(self._weights), 40) + 1) + 1
        """What losing costs, for each unit of weight: more than all guesses, a wasted one too."""
        self.symmetry, self.safety = Symmetry(table), Safety(table, meter)
        self._lookahead = Lookahead(self.loss)
        self._floors: dict[Position, int] = {}
        self._best: dict[Position, int] = {}
        """Where there is one, the floor is the position's cost."""
        self._own: dict[Group, tuple[int, int]] = {}

    @cached_property
    def every(self) -> Choices:
        return Choices.every(self._table, self._meter)

    def best(self, position: Position) -> int:
        self.cost(position)
        return self._best.get(position, position.group[0])

    def cost(
        self, position: Position, ceiling: int = NO_CEILING, earlier: Choices | None = None
    ) -> int:
        """Exact if it is under the ceiling. Otherwise a floor, which is at least the ceiling."""
        floor = self._scanned_floor(position, earlier or self.every)
        if floor >= ceiling or self._is_settled(position):
            return floor
        for _ in self.search(position, ceiling, earlier):
            pass
        return self._floors[position]

    def cost_after(
        self,
        position: Position,
        guess: int,
        ceiling: int = NO_CEILING,
        choices: Choices | None = None,
    ) -> int:
        """Of this guess and the best play after it; like `cost`, it may be a floor.

        Each group starts at a floor that is cheap to find. Dearer and higher ones take their
        places, until the sum reaches the ceiling or all are exact. The position's `choices`, if
        they are at hand, make that quicker.
        """
        self._meter.tick(_OVERHEAD + 1500 * len(position.group))
        if len(self._floors) + len(self._own) > _MOST_REMEMBERED:
            self._floors, self._best, self._own = {}, {}, {}
        branching = choices.branching if choices and self._table.even else len(position.group)
        total, floors = self._weight(position.group), {}
        for after in self.after(position, guess):
            floor = self._floors.get(after) or self._own_floor(after, branching)
            total += floor
            if not self._is_settled(after):
                floors[after] = floor
        # A scan adds most to a large group's floor, unless its size alone has said nearly as much.
        for after in sorted(floors, key=lambda after: abs(len(after.group) - branching)):
            if total >= ceiling:
                return total
            total -= floors[after]
            floors[after] = max(floors[after], self._scanned_floor(after, choices or self.every))
            total += floors[after]
        # Losses and small groups come first. What they add lowers the ceiling for the large ones.
        for after in sorted(floors, key=lambda a: (-self.safety.known(a), len(a.group))):
            if total >= ceiling:
                return total
            total -= floors[after]
            total += self.cost(after, ceiling - total, choices)
        return total

    def after(self, position: Position, guess: int) -> list[Position]:
        """What a guess may leave, the largest first."""
        groups = sorted(self._table.split(position.group, guess).items(), key=lambda g: -len(g[1]))
        return [self._table.after(position, guess, reply, group) for reply, group in groups]

    def search(
        self, position: Position, ceiling: int = NO_CEILING, earlier: Choices | None = None
    ) -> Iterator[float]:
        """Raises the position's floor to its cost or to the ceiling. Yields the share done."""
        floor = self._scanned_floor(position, earlier or self.every)
        if self._is_settled(position):
            return
        choices, floors = self._scan(position, earlier or self.every)
        # A ceiling with room for another loss refutes no guess. So where the rules make losses
        # likely, they are counted first. With three tries or fewer, the floors count them.
        counts_losses = self._table.even and self._table.referee.restricts and position.tries > 3
        roomy = counts_losses and ceiling - floor >= self.loss // 2
        if roomy:
            self.safety.lost(position, -(-ceiling // self.loss))
        lost = self.safety.known(position) if counts_losses else 0
        floors += lost * self.loss
        floor, least, best = max(floor, int(floors.min())), ceiling, None
        if floor < ceiling:
            first = self._first_guess(position, choices, floors, ceiling)
            if roomy and self._loses_more(position, first, lost * self.loss):
                safest = self.safety.best(position)
                first = safest if safest in choices.guesses else first
            if (cost := self.cost_after(position, first, ceiling, choices)) < ceiling:
                least, best = cost, first
        if floor < least:
            rivals = RemainingGuesses(
                position, choices, floors, least, self._lookahead, self.symmetry
            )
            for guess, done in rivals:
                if guess is not None and not (lost and self._loses_more(position, guess, least)):
                    if (cost := self.cost_after(position, guess, least, rivals.choices)) < least:
                        rivals.ceiling = least = cost
                        best = guess
                    if least <= floor:
                        break
                yield done
        self._floors[position] = max(least, floor)
        if best is not None:
            self._best[position] = best

    def _first_guess(
        self, position: Position, choices: Choices, floors: Array, ceiling: int
    ) -> int:
        guess = self._hunch(position) if self._hunch else None
        if guess is None or guess not in choices.guesses[floors < ceiling]:
            return int(choices.guesses[floors.argmin()])
        return guess

    def _loses_more(self, position: Position, guess: int, cost: int) -> bool:
        """Whether a guess loses more rounds than this cost has in it."""
        lost = cost // self.loss
        return self.safety.lost_after(position, guess, lost + 1) > lost

    # Floors, from the cheapest to find

    def _is_settled(self, position: Position) -> bool:
        return len(position.group) <= 2 or position.tries <= 1 or position in self._best

    def _own_floor(self, position: Position, branching: int | None = None) -> int:
        """From the candidates alone. The likeliest is found at once, and the rest take two."""
        group, tries, _ = position
        whole, likeliest = self._weight(group), self._weight(group[:1])
        if tries <= 1:
            return tries * whole + self.loss * (whole - tries * likeliest)
        floor = 2 * whole - likeliest
        if len(group) > _SMALL and branching:
            return floor + int(crowding(branching, tries, len(group))[-1])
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

    def _scanned_floor(self, position: Position, earlier: Choices) -> int:
        """The lowest floor of any legal guess. With two tries left, that is the cost itself."""
        if position not in self._floors:
            floor = self._own_floor(position)
            if self._is_settled(position):
                return floor
            choices, floors = self._scan(position, earlier)
            self._floors[position] = int(floors.min())
            if position.tries == 2:
                self._best[position] = int(choices.guesses[floors.argmin()])
        return self._floors[position]

    def _scan(self, position: Position, earlier: Choices) -> tuple[Choices, Array]:
        """The legal guesses and their floors, which are out of reach for any that tells nothing."""
        choices = earlier.at(position)
        self._meter.tick(4 * _OVERHEAD + 16 * len(choices.guesses))
        whole, weights = self._weight(position.group), self._weights[choices.rows]
        heads = weigh_heads(choices, weights)
        if heads.max(initial=0) <= weights[0]:  # only a word that is kept back tells these apart
            choices = self.every.likeliest(position)
            heads = weigh_heads(choices, weights)
        # The head of each group may be found by the second guess. The rest take three, or are lost.
        floors = 2 * whole + (whole - heads) * (1 if position.tries > 2 else self.loss)
        floors[heads <= weights[0]] = NO_CEILING
        wins = np.flatnonzero(choices.candidates)
        floors[wins] -= self._weights[choices.guesses[wins]]
        return choices, floors

    def _weight(self, group: Group) -> int:
        return len(group) if self._table.even else int(self._weights.take(group).sum())
