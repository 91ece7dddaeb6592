"""The least cost of a position, by branch and bound over every legal guess.

Costs are whole numbers: the guesses still to make, each candidate's times its weight, and for a
round that is lost, more than all the guesses of every round together.

Every question comes with a ceiling, the cost to beat. Each group that a guess leaves starts at a
floor, and the floors are raised until all are exact or their sum reaches the ceiling. So most
guesses are refuted long before their true cost is known.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from core.solver.exact.bounds import NO_CEILING, extra_cost_by_size, weigh_heads
from core.solver.exact.choices import GuessChoices
from core.solver.exact.lookahead import Lookahead
from core.solver.exact.remaining_guesses import RemainingGuesses
from core.solver.exact.safety import Safety
from core.solver.exact.symmetry import Symmetry
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array
from core.solver.tables.reply_table import Group, Position, ReplyTable

_FINEST_UNIT = 100_000  # unequal weights are rounded to this part of the likeliest candidate's
_MOST_TOTAL_WEIGHT = 300_000_000  # so that losing every game still costs less than `NO_CEILING`
_LONGEST_GAME = 40  # guesses, which the price of a loss must outweigh for every candidate
_SMALL_GROUP = 14  # candidates; more are hardly ever split into ones by one of their own
_MOST_REMEMBERED = 400_000  # positions and groups
_STEP_WORK = 12_000


class Prover:
    """A finder of exact costs. It remembers each position's highest floor, and any best guess.

    A cost is exact if it is under the ceiling. Otherwise it is a floor, and at least the ceiling.
    """

    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        planned_guess: Callable[[Position], int | None] | None = None,
    ) -> None:
        """The search's `planned_guess` is tried first, since it is nearly always the best."""
        self._table = table
        self._meter = meter
        self._planned_guess = planned_guess

        self.unit = 1
        """The weight of the likeliest candidate, as a whole number."""
        if not table.equal_odds:
            self.unit = min(_FINEST_UNIT, int(_MOST_TOTAL_WEIGHT / table.weights.sum()))
        self._weights: Array = np.rint(table.weights * self.unit).astype(np.int64).clip(min=1)
        most_guesses = min(len(self._weights), _LONGEST_GAME) + 1  # one of them may be wasted
        self.loss_cost = int(self._weights.sum()) * most_guesses + 1
        """What losing costs for each unit of weight, which is more than all guesses together."""

        self.symmetry = Symmetry(table)
        self.safety = Safety(table, meter)
        self._lookahead = Lookahead(self.loss_cost)
        self._floors: dict[Position, int] = {}
        self._best_guesses: dict[Position, int] = {}
        """Where a position has a best guess, its floor is its exact cost."""
        self._own_splits: dict[Group, tuple[int, int]] = {}

    @cached_property
    def all_choices(self) -> GuessChoices:
        """Every guess of the vocabulary, against every candidate."""
        return GuessChoices.of_table(self._table, self._meter)

    def best_guess(self, position: Position) -> int:
        """Return a guess that has the least cost, and prove it first if need be."""
        self.cost(position)
        return self._best_guesses.get(position, position.group[0])

    def cost(
        self, position: Position, ceiling: int = NO_CEILING, earlier: GuessChoices | None = None
    ) -> int:
        """Return the cost of the best play, or a floor at or above the ceiling.

        The choices of an `earlier` position, if they are at hand, make that quicker.
        """
        floor = self._scanned_floor(position, earlier or self.all_choices)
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
        choices: GuessChoices | None = None,
    ) -> int:
        """Return the cost of a guess with the best play, or a floor at or above the ceiling.

        Each group starts at a floor that is cheap to find. Dearer and higher ones take their
        places, until the sum reaches the ceiling or all are exact. The position's `choices`, if
        they are at hand, make that quicker.
        """
        self._meter.tick(_STEP_WORK + 1500 * len(position.group))
        if len(self._floors) + len(self._own_splits) > _MOST_REMEMBERED:
            self._forget()
        branching = len(position.group)
        if choices and self._table.equal_odds:
            branching = choices.branching

        total = self._weight(position.group)
        unsettled: dict[Position, int] = {}
        for after in self.positions_after(position, guess):
            floor = self._floors.get(after) or self._own_floor(after, branching)
            total += floor
            if not self._is_settled(after):
                unsettled[after] = floor

        # A scan adds most to a large group's floor, unless its size alone has said nearly as much.
        for after in sorted(unsettled, key=lambda after: abs(len(after.group) - branching)):
            if total >= ceiling:
                return total
            scanned_floor = self._scanned_floor(after, choices or self.all_choices)
            if scanned_floor > unsettled[after]:
                total += scanned_floor - unsettled[after]
                unsettled[after] = scanned_floor

        for after in sorted(unsettled, key=self._losing_and_small_first):
            if total >= ceiling:
                return total
            total -= unsettled[after]
            total += self.cost(after, ceiling - total, choices)
        return total

    def positions_after(self, position: Position, guess: int) -> list[Position]:
        """Return the positions that a guess may leave, the largest first."""
        table = self._table
        groups = table.split(position.group, guess)
        positions = [table.after(position, guess, reply, group) for reply, group in groups.items()]
        positions.sort(key=lambda after: -len(after.group))
        return positions

    def search(
        self, position: Position, ceiling: int = NO_CEILING, earlier: GuessChoices | None = None
    ) -> Iterator[float]:
        """Raise the position's floor to its cost or to the ceiling, and yield the share done."""
        earlier = earlier or self.all_choices
        floor = self._scanned_floor(position, earlier)
        if self._is_settled(position):
            return
        choices, floors = self._scan(position, earlier)

        # A ceiling with room for another loss refutes no guess, so the losses are counted first.
        counts_losses = self._counts_losses(position)
        has_room_for_loss = counts_losses and ceiling - floor >= self.loss_cost // 2
        if has_room_for_loss:
            losses_at_ceiling = (ceiling + self.loss_cost - 1) // self.loss_cost
            self.safety.losses(position, losses_at_ceiling)
        sure_losses = self.safety.known_losses(position) if counts_losses else 0
        floors += sure_losses * self.loss_cost
        floor = max(floor, int(floors.min()))

        # One good guess lowers the ceiling for all the others.
        best_guess = None
        if floor < ceiling:
            first = self._first_guess(position, choices, floors, ceiling)
            if has_room_for_loss:
                first = self._made_safe(position, first, choices, sure_losses)
            cost = self.cost_after(position, first, ceiling, choices)
            if cost < ceiling:
                ceiling = cost
                best_guess = first

        if floor < ceiling:
            remaining = RemainingGuesses(
                position,
                choices,
                floors,
                ceiling,
                lookahead=self._lookahead,
                symmetry=self.symmetry,
            )
            for guess, done in remaining:
                if guess is not None:
                    cost = self._cost_of_rival(position, guess, remaining, sure_losses)
                    if cost < ceiling:
                        ceiling = cost
                        remaining.ceiling = cost
                        best_guess = guess
                    if ceiling <= floor:
                        break
                yield done

        self._floors[position] = max(ceiling, floor)
        if best_guess is not None:
            self._best_guesses[position] = best_guess

    def _counts_losses(self, position: Position) -> bool:
        """Whether to count a position's losses apart from its guesses.

        That pays where the rules make losses likely. With three tries or fewer, floors count them.
        """
        return self._table.equal_odds and self._table.hard_mode.restricts and position.tries > 3

    def _first_guess(
        self, position: Position, choices: GuessChoices, floors: Array, ceiling: int
    ) -> int:
        """Return the planned guess if it may beat the ceiling, and else the lowest floor's."""
        planned = self._planned_guess(position) if self._planned_guess else None
        if planned is not None and planned in choices.guesses[floors < ceiling]:
            return planned
        return int(choices.guesses[floors.argmin()])

    def _made_safe(
        self, position: Position, guess: int, choices: GuessChoices, sure_losses: int
    ) -> int:
        """Return this guess, unless it loses more than it must and the safest is a choice."""
        if not self._loses_more_than(position, guess, sure_losses):
            return guess
        safest = self.safety.best_guess(position)
        return safest if safest in choices.guesses else guess

    def _cost_of_rival(
        self, position: Position, guess: int, remaining: RemainingGuesses, sure_losses: int
    ) -> int:
        """Return a remaining guess's cost, or a floor at or above the best so far.

        Where some loss is sure, counting the guess's losses is the quicker way to refute it.
        """
        ceiling = remaining.ceiling
        if sure_losses and self._loses_more_than(position, guess, ceiling // self.loss_cost):
            return ceiling
        return self.cost_after(position, guess, ceiling, remaining.choices)

    def _loses_more_than(self, position: Position, guess: int, losses: int) -> bool:
        """Whether even the safest play after a guess loses more than so many rounds."""
        return self.safety.losses_after(position, guess, losses + 1) > losses

    def _losing_and_small_first(self, position: Position) -> tuple[int, int]:
        """Return a key to sort by. What those groups add lowers the ceiling for the large ones."""
        return -self.safety.known_losses(position), len(position.group)

    def _is_settled(self, position: Position) -> bool:
        """Whether a position's floor is known to be its exact cost."""
        return len(position.group) <= 2 or position.tries <= 1 or position in self._best_guesses

    def _forget(self) -> None:
        """Drop all that is remembered, to keep the memory of a long proof within bounds."""
        self._floors = {}
        self._best_guesses = {}
        self._own_splits = {}

    def _weight(self, group: Group) -> int:
        """Return the total weight of some candidates."""
        if self._table.equal_odds:
            return len(group)
        return int(self._weights.take(group).sum())

    # Floors, from the cheapest to find

    def _own_floor(self, position: Position, branching: int | None = None) -> int:
        """Return a floor from the candidates alone, and settle the position if that is its cost."""
        group, tries, _ = position
        size = len(group)
        weight = self._weight(group)
        likeliest_weight = self._weight(group[:1])
        if tries <= 1:
            lost_weight = weight - tries * likeliest_weight
            return tries * weight + self.loss_cost * lost_weight

        # The likeliest is found at once, and the rest take two.
        floor = 2 * weight - likeliest_weight
        if size > _SMALL_GROUP and branching:
            return floor + int(extra_cost_by_size(branching, tries, size)[size])
        if size <= 2 or size > _SMALL_GROUP:
            return floor

        parts, guess = self._best_own_split(group)
        is_exact = parts == size
        if not is_exact and self._table.equal_odds:
            floor += 1
            # With one pair left, it costs what a perfect split by a word that can't win would.
            is_exact = parts == size - 1 and tries > 2
        if is_exact:
            self._floors[position] = floor
            self._best_guesses[position] = guess
        return floor

    def _best_own_split(self, group: Group) -> tuple[int, int]:
        """Return the most parts that one of a group's own words makes of it, and that word."""
        if group not in self._own_splits:
            self._meter.tick(_STEP_WORK + 100 * len(group) ** 2)
            self._own_splits[group] = self._table.best_own_split(group)
        return self._own_splits[group]

    def _scanned_floor(self, position: Position, earlier: GuessChoices) -> int:
        """Return the lowest floor of any legal guess. With two tries, that is the cost itself."""
        if position not in self._floors:
            floor = self._own_floor(position)
            if self._is_settled(position):
                return floor
            choices, floors = self._scan(position, earlier)
            self._floors[position] = int(floors.min())
            if position.tries == 2:
                self._best_guesses[position] = int(choices.guesses[floors.argmin()])
        return self._floors[position]

    def _scan(self, position: Position, earlier: GuessChoices) -> tuple[GuessChoices, Array]:
        """Return the legal guesses and a floor for each, out of reach if it tells nothing."""
        choices = earlier.at(position)
        self._meter.tick(4 * _STEP_WORK + 16 * len(choices.guesses))
        weights = self._weights[choices.rows]
        heads = weigh_heads(choices, weights)
        if heads.max(initial=0) <= weights[0]:  # only a word that is kept back tells these apart
            choices = self.all_choices.only_likeliest(position)
            heads = weigh_heads(choices, weights)

        # The head of each group may be found by the second guess. The rest take three, or are lost.
        weight = self._weight(position.group)
        cost_of_rest = 1 if position.tries > 2 else self.loss_cost
        floors = 2 * weight + (weight - heads) * cost_of_rest
        floors[heads <= weights[0]] = NO_CEILING
        winners = np.flatnonzero(choices.may_win)
        floors[winners] -= self._weights[choices.guesses[winners]]
        return choices, floors
