"""The least cost of a position, by branch and bound over every legal guess.

A cost is a whole number: the guesses that each candidate still takes, times its weight, summed. A
lost round adds a penalty that is greater than all the guesses of every round together.

Every question comes with an upper bound, the cost to beat. Each group that a guess leaves starts at
a lower bound, and those are raised until all are exact or their sum reaches the upper bound. So
most guesses are refuted, that is, shown to be no better, long before their true cost is known.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.solver.exact.bounds import NO_UPPER_BOUND, extra_cost_by_size, weigh_heads
from core.solver.exact.choices import GuessChoices
from core.solver.exact.lookahead import Lookahead
from core.solver.exact.remaining_guesses import RemainingGuesses
from core.solver.exact.safety import Safety
from core.solver.exact.standard_form import StandardForms
from core.solver.exact.symmetry import Symmetry
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array
from core.solver.tables.reply_table import Group, Position, ReplyTable

_FINEST_UNIT = 100_000  # unequal weights are rounded to this part of the likeliest candidate's
_MOST_TOTAL_WEIGHT = 300_000_000  # so that losing every game costs less than `NO_UPPER_BOUND`
_LONGEST_GAME = 40  # guesses, which the penalty for a loss must outweigh for every candidate
_SMALL_GROUP = 14  # in a larger group, a candidate hardly ever distinguishes all the others
_FEWEST_TRIES_TO_COUNT_LOSSES = 4  # with fewer, the ordinary lower bounds already include losses
_MOST_REMEMBERED = 400_000  # positions and groups

# Estimates of the time that each step takes, in the meter's units.
_STEP_WORK = 12_000
_WORK_PER_CANDIDATE = 1_500
_WORK_PER_SCANNED_GUESS = 16
_WORK_PER_PAIR = 100


class _SharedCost(NamedTuple):
    """What is known of the cost of all the positions that have one standard form."""

    lower_bound: int
    is_exact: bool


_NOTHING_SHARED = _SharedCost(lower_bound=0, is_exact=False)


class Prover:
    """Computes the exact cost of the best play, and caches the bounds and guesses that it finds.

    A cost is the total guesses over all the candidates, by weight, plus a penalty for each loss. A
    result that is below the `upper_bound` given is exact. Any other result is only a lower bound on
    the true cost, and is at least `upper_bound`.
    """

    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        planned_guess: Callable[[Position], int | None] | None = None,
    ) -> None:
        """Prepare to find the exact cost of the best play in the positions of a table.

        A cost is each candidate's guesses times its weight, summed, plus a penalty for losses.

        `planned_guess` is a function that returns the heuristic search's guess for a position, or
        None. That guess is tried first, since it is nearly always the best.
        """
        self._table = table
        self._meter = meter
        self._planned_guess = planned_guess

        # Whole weights keep costs exact. They are scaled as finely as their total allows.
        self.unit = 1
        """The weight of the likeliest candidate, as a whole number."""
        if not table.equal_odds:
            self.unit = min(_FINEST_UNIT, int(_MOST_TOTAL_WEIGHT / table.weights.sum()))
        self._weights: Array = np.rint(table.weights * self.unit).astype(np.int64).clip(min=1)
        most_guesses = min(len(self._weights), _LONGEST_GAME) + 1  # one of them may be wasted
        highest_cost_of_guesses = int(self._weights.sum()) * most_guesses
        self.loss_cost = highest_cost_of_guesses + 1
        """The penalty for each unit of weight lost. No saving in guesses can make up for it."""

        self.symmetry = Symmetry(table)
        self.safety = Safety(table, meter)
        self._lookahead = Lookahead(self.loss_cost)
        self._lower_bounds: dict[Position, int] = {}
        """The least that each position is so far known to cost."""
        self._best_guesses: dict[Position, int] = {}
        """Where a position has a best guess, its lower bound is its exact cost."""
        self._standard_forms = StandardForms(table, meter)
        self._shared_costs: dict[tuple[bytes, int], _SharedCost] = {}
        """The results of searches in Mastermind, by the position's standard form and tries."""
        self._own_splits: dict[Group, tuple[int, int]] = {}
        """The cached results of `ReplyTable.best_own_split`."""

    @cached_property
    def all_choices(self) -> GuessChoices:
        """The guesses to choose from at the start. A later position narrows them down."""
        return GuessChoices.of_table(self._table, self._meter)

    def best_guess(self, position: Position) -> int:
        """Return a guess that has the least cost, and prove it first if need be."""
        cost = self.cost(position)
        # A cost that came from a renaming of the position has no guess yet, so one is sought.
        self._search_to_end(position, upper_bound=cost + 1)
        likeliest_candidate = position.group[0]
        return self._best_guesses.get(position, likeliest_candidate)

    def cost(
        self,
        position: Position,
        upper_bound: int = NO_UPPER_BOUND,
        earlier_choices: GuessChoices | None = None,
    ) -> int:
        """Return the exact cost of the best play in a position, if it is below `upper_bound`.

        Otherwise return a lower bound that is at least `upper_bound`. `earlier_choices`, the
        guesses still worth trying in an earlier position of the same game, make the search quicker.
        """
        lower_bound = self._scanned_lower_bound(position, earlier_choices or self.all_choices)
        bound_is_exact = self._is_settled(position)
        if bound_is_exact or lower_bound >= upper_bound:
            return lower_bound
        if self._standard_forms.keep_costs:
            return self._cost_shared_with_renamings(position, upper_bound, earlier_choices)
        self._search_to_end(position, upper_bound, earlier_choices)
        return self._lower_bounds[position]

    def _cost_shared_with_renamings(
        self, position: Position, upper_bound: int, earlier_choices: GuessChoices | None
    ) -> int:
        """Return what `cost` does, without a search if a renaming of the position has had one."""
        key = self._standard_forms.of(position.group), position.tries
        shared = self._shared_costs.get(key, _NOTHING_SHARED)
        self._lower_bounds[position] = max(self._lower_bounds[position], shared.lower_bound)
        if not shared.is_exact and shared.lower_bound < upper_bound:
            self._search_to_end(position, upper_bound, earlier_choices)
            shared = _SharedCost(self._lower_bounds[position], self._is_settled(position))
            self._shared_costs[key] = shared
        return shared.lower_bound

    def _search_to_end(
        self, position: Position, upper_bound: int, earlier_choices: GuessChoices | None = None
    ) -> None:
        """Run `search` without reporting its progress."""
        for _progress in self.search(position, upper_bound, earlier_choices):
            pass

    def cost_after(
        self,
        position: Position,
        guess: int,
        upper_bound: int = NO_UPPER_BOUND,
        choices: GuessChoices | None = None,
    ) -> int:
        """Return the exact cost of a guess and the best play after it, if below `upper_bound`.

        Otherwise return a lower bound that is at least `upper_bound`. Four passes raise the total,
        each slower than the last, until it reaches that bound. `choices`, the position's legal
        guesses, make them quicker.
        """
        self._meter.tick(_STEP_WORK + _WORK_PER_CANDIDATE * len(position.group))
        if len(self._lower_bounds) + len(self._own_splits) > _MOST_REMEMBERED:
            self._forget()
        # `branching` is the most groups that any later guess can split the candidates into.
        branching = len(position.group)
        if choices and self._table.equal_odds:
            branching = choices.branching

        # Pass 1: add up a quick lower bound for each position that the guess may lead to.
        total = self._total_weight(position.group)  # this guess itself counts for every candidate
        unsettled: dict[Position, int] = {}
        for after in self.positions_after(position, guess):
            lower_bound = self._lower_bounds.get(after)
            if lower_bound is None:
                lower_bound = self._quick_lower_bound(after, branching)
            total += lower_bound
            if not self._is_settled(after):
                unsettled[after] = lower_bound

        # Pass 2: tighten each bound by scanning every next guess.
        # A scan tends to add most for a group of about `branching` candidates. A smaller group has
        # little to add, and a larger one's size has already raised its bound.
        for after in sorted(unsettled, key=lambda after: abs(len(after.group) - branching)):
            if total >= upper_bound:
                return total
            scanned_bound = self._scanned_lower_bound(after, choices or self.all_choices)
            if scanned_bound > unsettled[after]:
                total += scanned_bound - unsettled[after]
                unsettled[after] = scanned_bound

        # Pass 3: ask each position for only its share of what the total still lacks. The last few
        # units of a cost are by far the hardest to prove, and refuting a poor guess needs none.
        in_search_order = sorted(unsettled, key=self._search_order_key)
        if self._table.has_few_replies and self._table.equal_odds:
            candidates_left = sum(len(after.group) for after in in_search_order)
            for after in in_search_order:
                if total >= upper_bound:
                    return total
                share = _divide_up((upper_bound - total) * len(after.group), candidates_left)
                candidates_left -= len(after.group)
                raised_bound = self.cost(after, unsettled[after] + share, choices)
                total += raised_bound - unsettled[after]
                unsettled[after] = raised_bound

        # Pass 4: replace each bound with the exact cost.
        for after in in_search_order:
            if total >= upper_bound:
                return total
            cost_of_others = total - unsettled[after]
            total = cost_of_others + self.cost(after, upper_bound - cost_of_others, choices)
        return total

    def positions_after(self, position: Position, guess: int) -> list[Position]:
        """Return the positions that a guess may leave, the largest first."""
        table = self._table
        groups = table.split(position.group, guess)
        positions = [table.after(position, guess, reply, group) for reply, group in groups.items()]
        positions.sort(key=lambda after: -len(after.group))
        return positions

    def search(
        self,
        position: Position,
        upper_bound: int = NO_UPPER_BOUND,
        earlier_choices: GuessChoices | None = None,
    ) -> Iterator[float]:
        """Search a position by branch and bound, and store the result for `cost` to read.

        If some guess costs less than `upper_bound`, the best guess and its exact cost are stored.
        Otherwise a lower bound of at least `upper_bound` is. It yields the fraction done.
        """
        earlier_choices = earlier_choices or self.all_choices
        lower_bound = self._scanned_lower_bound(position, earlier_choices)
        if self._is_settled(position):
            return
        choices, lower_bounds = self._scan(position, earlier_choices)

        # An upper bound that leaves room for another loss is too high to rule any guess out. So the
        # unavoidable losses are counted first, and added to every guess's lower bound.
        counts_losses = self._should_count_losses_first(position)
        # Guesses alone hardly ever cost half as much as a loss, so such a gap is room for one.
        has_room_for_loss = counts_losses and upper_bound - lower_bound >= self.loss_cost // 2
        if has_room_for_loss:
            loss_limit = _divide_up(upper_bound, self.loss_cost)
            # This caches the count for `losses_proved_so_far`.
            self.safety.losses(position, loss_limit)
        sure_losses = self.safety.losses_proved_so_far(position) if counts_losses else 0
        lower_bounds += sure_losses * self.loss_cost
        lower_bound = max(lower_bound, int(lower_bounds.min()))

        # Cost one promising guess first, since that lowers the upper bound for all the others.
        best_guess = None
        if lower_bound < upper_bound:
            first_guess = self._first_guess(position, choices, lower_bounds, upper_bound)
            if has_room_for_loss:
                first_guess = self._safer_alternative(position, first_guess, choices, sure_losses)
            cost = self.cost_after(position, first_guess, upper_bound, choices)
            if cost < upper_bound:
                upper_bound = cost
                best_guess = first_guess

        # Then cost every other guess that might beat it.
        if lower_bound < upper_bound:
            remaining = RemainingGuesses(
                position,
                choices,
                lower_bounds,
                upper_bound,
                lookahead=self._lookahead,
                symmetry=self.symmetry,
            )
            for guess, fraction_done in remaining:
                if guess is not None:  # None only reports progress, at the end of a batch
                    cost = self._cost_of_alternative(position, guess, remaining, sure_losses)
                    if cost < upper_bound:
                        upper_bound = cost
                        remaining.upper_bound = cost
                        best_guess = guess
                    if upper_bound <= lower_bound:
                        break  # no guess can do better
                yield fraction_done

        self._lower_bounds[position] = max(upper_bound, lower_bound)
        if best_guess is not None:
            self._best_guesses[position] = best_guess

    def _should_count_losses_first(self, position: Position) -> bool:
        """Whether it pays to count a position's unavoidable losses before costing its guesses."""
        if not self._table.equal_odds:
            return False  # losses differ in weight, so their number doesn't give their cost
        losses_are_likely = self._table.hard_mode.restricts  # in hard and strict mode
        return losses_are_likely and position.tries >= _FEWEST_TRIES_TO_COUNT_LOSSES

    def _first_guess(
        self, position: Position, choices: GuessChoices, lower_bounds: Array, upper_bound: int
    ) -> int:
        """Return the guess to cost first in a position.

        It is the heuristic search's guess, if that may beat `upper_bound`, and otherwise the guess
        with the lowest lower bound.
        """
        planned = self._planned_guess(position) if self._planned_guess else None
        if planned is not None and planned in choices.guesses[lower_bounds < upper_bound]:
            return planned
        return int(choices.guesses[lower_bounds.argmin()])

    def _safer_alternative(
        self, position: Position, guess: int, choices: GuessChoices, sure_losses: int
    ) -> int:
        """Return the safest guess if `guess` loses more than `sure_losses`, and else `guess`.

        `sure_losses` is the number of rounds that no play can win. `guess` is also kept if the
        safest guess isn't among `choices`.
        """
        if not self._loses_more_than(position, guess, sure_losses):
            return guess
        safest = self.safety.best_guess(position)
        return safest if safest in choices.guesses else guess

    def _cost_of_alternative(
        self, position: Position, guess: int, remaining: RemainingGuesses, sure_losses: int
    ) -> int:
        """Return a guess's exact cost if it beats the best so far, `remaining.upper_bound`.

        Otherwise return a value that is at least that bound. If the position has unavoidable
        losses, the guess's own losses are counted first, since that is a quicker way to rule it
        out.
        """
        upper_bound = remaining.upper_bound
        if sure_losses:
            affordable_losses = upper_bound // self.loss_cost  # any more would exceed the bound
            if self._loses_more_than(position, guess, affordable_losses):
                return upper_bound
        return self.cost_after(position, guess, upper_bound, remaining.choices)

    def _loses_more_than(self, position: Position, guess: int, losses: int) -> bool:
        """Whether even the safest play after a guess loses more than `losses` rounds."""
        return self.safety.losses_after(position, guess, losses + 1) > losses

    def _search_order_key(self, position: Position) -> tuple[int, int]:
        """Return a key that sorts positions by most known losses, and then by fewest candidates.

        A guess is ruled out once its positions cost too much in total. Losses add the most to that
        total, and small positions are the quickest to cost, so those go first. The large positions
        are then searched with a tighter bound, if at all.
        """
        return -self.safety.losses_proved_so_far(position), len(position.group)

    def _is_settled(self, position: Position) -> bool:
        """Whether a position's exact cost is known without any further search.

        That is so if its best guess is stored. It is also so with at most two candidates or one
        try, where the best play is simply to guess the likeliest candidate.
        """
        return len(position.group) <= 2 or position.tries <= 1 or position in self._best_guesses

    def _forget(self) -> None:
        """Clear the caches of bounds and guesses, to limit the memory that a long proof uses."""
        self._lower_bounds = {}
        self._best_guesses = {}
        self._shared_costs = {}
        self._own_splits = {}

    def _total_weight(self, group: Group) -> int:
        """Return the total weight of some candidates."""
        if self._table.equal_odds:
            return len(group)
        return int(self._weights.take(group).sum())

    # Lower bounds, the quickest to find first

    def _quick_lower_bound(self, position: Position, branching: int | None = None) -> int:
        """Return a lower bound on a position's cost, looking only at its own candidates.

        `branching`, if given, is the most groups that any guess makes. It tightens the bound of a
        large position.
        """
        group, tries, _ = position
        size = len(group)
        weight = self._total_weight(group)
        likeliest_weight = self._total_weight(group[:1])  # a group is sorted likeliest first
        if tries <= 1:
            # With one try left, every candidate costs a guess, and only the likeliest is found.
            # With none left, no guess is made and every candidate is lost.
            cost_of_guesses = tries * weight
            found_weight = tries * likeliest_weight
            return cost_of_guesses + self.loss_cost * (weight - found_weight)

        # At best, the likeliest candidate takes one guess, and each of the others two.
        lower_bound = 2 * weight - likeliest_weight
        if size <= 2:  # guessing them in turn attains the bound
            return lower_bound
        if size <= _SMALL_GROUP:
            return self._refine_small_bound(position, lower_bound)
        if branching:
            # With only `branching` replies, two guesses can't tell all the candidates apart.
            return lower_bound + int(extra_cost_by_size(branching, tries, size)[size])
        return lower_bound

    def _refine_small_bound(self, position: Position, lower_bound: int) -> int:
        """Return a small position's lower bound, raised if no candidate can attain it.

        `lower_bound` is the cost if the first guess is a candidate that tells all the others apart.
        If some candidate attains the result, it is stored as the best guess, with that exact cost.
        """
        size = len(position.group)
        part_count, guess = self._cached_own_split(position.group)
        is_exact = part_count == size  # that candidate tells all the others apart
        if not is_exact and self._table.equal_odds:
            # Guessing a candidate leaves two together, and any other guess can't win at once.
            # Either way, at least one more guess is needed.
            lower_bound += 1
            # With a third try to finish it, leaving just one pair together attains this bound.
            leaves_one_pair = part_count == size - 1
            is_exact = leaves_one_pair and position.tries > 2
        if is_exact:
            self._lower_bounds[position] = lower_bound
            self._best_guesses[position] = guess
        return lower_bound

    def _cached_own_split(self, group: Group) -> tuple[int, int]:
        """Find the member of a group that, as a guess, gets the most different replies from it.

        Return that number of replies, and the member. The result is cached.
        """
        if group not in self._own_splits:
            self._meter.tick(_STEP_WORK + _WORK_PER_PAIR * len(group) ** 2)
            self._own_splits[group] = self._table.best_own_split(group)
        return self._own_splits[group]

    def _scanned_lower_bound(self, position: Position, earlier_choices: GuessChoices) -> int:
        """Return the best known lower bound on a position's cost, computing one if there is none.

        A new bound is the least of the lower bounds of all the legal guesses, and is cached. With
        two tries left it is the exact cost, so the guess that attains it is stored as the best.
        """
        if position not in self._lower_bounds:
            quick_bound = self._quick_lower_bound(position)
            if self._is_settled(position):  # the quick bound was exact, so no scan is needed
                return quick_bound
            choices, lower_bounds = self._scan(position, earlier_choices)
            self._lower_bounds[position] = int(lower_bounds.min())
            if position.tries == 2:
                self._best_guesses[position] = int(choices.guesses[lower_bounds.argmin()])
        return self._lower_bounds[position]

    def _scan(
        self, position: Position, earlier_choices: GuessChoices
    ) -> tuple[GuessChoices, Array]:
        """Return a position's legal guesses, and a lower bound on the cost of each.

        A guess that gets the same reply from every candidate is given `NO_UPPER_BOUND`, so that it
        is never chosen. If that is true of every legal guess, the likeliest candidate becomes the
        only choice, even if it is offensive or outside the vocabulary.
        """
        choices = earlier_choices.at(position)
        self._meter.tick(4 * _STEP_WORK + _WORK_PER_SCANNED_GUESS * len(choices.guesses))
        weights = self._weights[choices.rows]
        # A guess splits the candidates into groups, and the likeliest of a group is its "head".
        head_weights = weigh_heads(choices, weights)
        # A guess that leaves them all in one group has one head, the likeliest of them all.
        likeliest_weight = weights[0]
        no_guess_splits = head_weights.max(initial=0) <= likeliest_weight
        if no_guess_splits:
            choices = self.all_choices.only_likeliest(position)
            head_weights = weigh_heads(choices, weights)
        return choices, self._lower_bounds_by_guess(
            position, choices, head_weights, likeliest_weight
        )

    def _lower_bounds_by_guess(
        self, position: Position, choices: GuessChoices, head_weights: Array, likeliest_weight: int
    ) -> Array:
        """Return a lower bound on the cost of each guess in `choices`.

        A guess splits the candidates into groups, and the likeliest of a group is its "head".
        `head_weights` has the total weight of each guess's heads. `likeliest_weight` is the weight
        of the position's likeliest candidate.
        """
        # At best, each head is found by the second guess. The other candidates take at least three
        # guesses, or are lost if there are only two tries.
        weight = self._total_weight(position.group)
        cost_of_two_guesses = 2 * weight
        weights_of_others = weight - head_weights
        cost_beyond_two = 1 if position.tries > 2 else self.loss_cost
        lower_bounds: Array = cost_of_two_guesses + weights_of_others * cost_beyond_two
        makes_one_group = head_weights <= likeliest_weight
        lower_bounds[makes_one_group] = NO_UPPER_BOUND  # such a guess learns nothing

        # A guess that is itself a candidate finds that candidate in one guess, not two.
        winners = np.flatnonzero(choices.may_win)
        lower_bounds[winners] -= self._weights[choices.guesses[winners]]
        return lower_bounds


def _divide_up(dividend: int, divisor: int) -> int:
    """Divide whole numbers, and round the result up."""
    return (dividend + divisor - 1) // divisor
