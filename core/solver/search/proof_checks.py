"""Exact checks on the search's advice: does a guess avoid every loss, and is it the best?

The search tries only a shortlist, so it may miss a way to win every round. The exact checks miss
nothing, but can take very long. So each question here has a budget of work, and may go unanswered.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from typing import NamedTuple

from core.advice import Effort
from core.solver.exact.prover import Prover
from core.solver.meter import WorkLimitReached
from core.solver.search.branch_and_bound import NEGLIGIBLE, Depth, GuessCost, Search
from core.solver.tables.reply_table import Position

# The work allowed for one question about safety.
_USUAL_WORK = 3e9  # nearly all take far less
_HARD_MODE_WORK = 1e11
_UNEQUAL_WORK = 4e8  # small, since more work would save only unlikely words
_ONE_GUESS_WORK = _USUAL_WORK / 20  # to check a single guess

_MOST_UNEQUAL = 500  # candidates; asking about more only delays the same advice
_MOST_LOSSES_COUNTED = 8  # in one position; where so many are certain, the search's play stands
_HOPELESS_LOSSES = 30  # if quick bounds show so many, an exact count would take too long
_REPAIR_BREADTH = 16  # of the shortlist whose guesses are tried first for a plan that loses
_LAST_PROGRESS = 0.999  # only a finished proof reports 1


class SafestGuess(NamedTuple):
    """A guess that loses the fewest rounds."""

    guess: int
    losses: int | None
    """The rounds that it loses, or None if only the likelier candidates were checked."""


class ProofChecks:
    """Exact checks of safety and optimality, applied to the plans of one search."""

    def __init__(self, search: Search, effort: Effort) -> None:
        """Set up checks that share the search's table of replies and its meter of work done."""
        table = search.table
        self.prover = Prover(table, search.meter, search.planned_guess)
        self._search = search
        self._table = table
        self._meter = search.meter
        self._safety = self.prover.safety
        self._has_hard_mode_budget = (
            table.equal_odds and table.hard_mode.restricts and effort is not Effort.QUICK
        )
        """Whether a check may get the larger budget of work that is kept for hard mode."""

    @contextmanager
    def within(self, work: float) -> Iterator[None]:
        """Limit the body of a `with` statement to this much work on the meter.

        If the work runs out, the body is abandoned without an error, and execution continues after
        the `with`. A tighter limit that is already in force still applies.
        """
        outer_limit = self._meter.limit
        self._meter.limit = min(outer_limit, self._meter.work + work)
        try:
            with suppress(WorkLimitReached):
                yield
        finally:
            self._meter.limit = outer_limit

    # Safety

    def work_allowed(self, position: Position, best_guess: int) -> float:
        """Return the budget of work for one check of how many rounds a position must lose.

        Hard and strict mode get a larger budget, since their checks matter most. They don't if even
        the `best_guess` so far clearly loses many rounds, as counting those would take too long.
        """
        if self._has_hard_mode_budget:
            with self.within(_USUAL_WORK):
                positions = self.prover.positions_after(position, best_guess)
                certain_losses = sum(map(self._safety.evident_losses, positions))
                if certain_losses < _HOPELESS_LOSSES:
                    return _HARD_MODE_WORK
        return _USUAL_WORK  # also if counting the certain losses ran out of work

    def safest(
        self,
        position: Position,
        preferred: Sequence[int],
        work: float = _UNEQUAL_WORK,
        fewer_than: int = 1,
    ) -> SafestGuess | None:
        """Find the guess that loses the fewest rounds, provided that is fewer than `fewer_than`.

        The first of the `preferred` guesses that achieves it is chosen, or failing that any other.
        If the whole position gives no answer within `work`, it is tried again without its unlikely
        candidates. Return None if there is still no answer.
        """
        for checked_position in self._positions_to_check(position):
            has_every_candidate = checked_position == position
            with self.within(work):
                # If the work runs out, this block is abandoned and the next position is tried.
                # Allow no loss, then one, and so on. The first guess found thus loses the fewest.
                for losses in range(min(fewer_than, _MOST_LOSSES_COUNTED)):
                    guess = self._find_guess_under(
                        checked_position, preferred, upper_bound=losses + 1
                    )
                    if guess is not None:
                        # A count that leaves out some candidates may be too low to report.
                        return SafestGuess(guess, losses if has_every_candidate else None)
        return None

    def is_safe(self, position: Position, guess: int) -> bool | None:
        """Whether every candidate can be won after a guess, or None if that takes too long."""
        # That list has the whole position only if it can be checked quickly.
        is_small_enough = position in self._positions_to_check(position)
        if is_small_enough:
            with self.within(_ONE_GUESS_WORK):
                return self._safety.is_safe(position, guess)
        return None

    def rescue(self, position: Position, guess: int, depth: Depth, work: float) -> GuessCost:
        """Improve the play after a guess so that it loses fewer rounds, and return its new cost.

        The search has planned a guess for each later position, and these plans are repaired. `work`
        is the budget for all the repairs together. If it runs out, those made so far are kept. The
        candidates must be equally likely.
        """
        cost = self._search.cost_of(position, guess)
        if not cost.lost:
            return cost
        with self.within(work):
            work_per_check = self.work_allowed(position, guess)
            self._repair_plans_after(position, guess, depth, work_per_check)
        return self._search.cost_of(position, guess)

    def losses_proved_so_far(self, position: Position, opener: int | None) -> int:
        """Return how many losses are already proved unavoidable, after `opener` if it is given."""
        if opener is None:
            return self._safety.losses_proved_so_far(position)
        return sum(
            map(self._safety.losses_proved_so_far, self.prover.positions_after(position, opener))
        )

    def _repair_plans_after(
        self, position: Position, guess: int, depth: Depth, work: float
    ) -> None:
        """Look for a guess that loses fewer rounds, in each position that `guess` may lead to."""
        largest_first = self.prover.positions_after(position, guess)
        # Small positions are the quickest to repair, so they go first in case the work runs out.
        for after in reversed(largest_first):
            candidate_count = len(after.group)
            can_lose = after.tries < candidate_count  # or else each could be tried in turn
            has_a_choice = after.tries > 1  # the last try can only go on a candidate
            if can_lose and has_a_choice:
                self._repair_plan(after, depth, work)

    def _repair_plan(self, position: Position, depth: Depth, work: float) -> None:
        """If a position's plan loses rounds, replace it with one that loses fewer, if possible.

        A plan is the guess that the search chose for a position, with its cost. The losses may come
        from that guess or from the play after it, so the later positions' plans are repaired too.
        `depth` is how thoroughly to plan again, and `work` is the budget for each exact check.
        """
        search = self._search
        planned = search.best_guess(position)
        old_cost = search.cost_of(position, planned)
        if not old_cost.lost:
            return

        # Look for a guess that loses fewer rounds, trying the planned one first.
        shortlist = search.shortlist(position, _REPAIR_BREADTH).guesses
        preferred = list(dict.fromkeys([planned, *shortlist]))
        safest = self.safest(position, preferred, work, fewer_than=round(old_cost.lost))
        # None means that no guess is safer, or else that the work ran out before one was found.
        if safest is None and self._safety.losses_proved_so_far(position) >= old_cost.lost:
            return  # the plan's losses are proved unavoidable

        # Plan the play after that guess, and keep the result only if it is an improvement.
        guess = planned if safest is None else safest.guess
        search.deepen_fully(position, guess, depth)
        self._repair_plans_after(position, guess, depth, work)
        new_cost = search.cost_of(position, guess)
        if new_cost < old_cost:
            search.set_plan(position, guess, new_cost)

    def _positions_to_check(self, position: Position) -> list[Position]:
        """Return versions of a position with fewer and fewer candidates, for checks of safety.

        They are the whole position, the position without candidates of negligible weight, and the
        position with only the likeliest. Duplicates are left out, and so is any that has too many
        candidates of unequal weight to be checked quickly.
        """
        weights = self._table.weights
        # A group lists its candidates from the likeliest to the least likely.
        top_weight = weights[position.group[0]]
        positions = []
        for least_weight in (0, NEGLIGIBLE * top_weight, top_weight):
            group = tuple(row for row in position.group if weights[row] >= least_weight)
            are_equally_likely = weights[group[0]] == weights[group[-1]]
            is_quick_to_check = are_equally_likely or len(group) <= _MOST_UNEQUAL
            narrowed = position._replace(group=group)
            if is_quick_to_check and narrowed not in positions:
                positions.append(narrowed)
        return positions

    def _find_guess_under(
        self, position: Position, preferred: Sequence[int], upper_bound: int
    ) -> int | None:
        """Return a guess that loses fewer than `upper_bound` rounds, or None if there is none.

        It is a `preferred` one if possible, and a rare word only if none in the vocabulary will do.
        """
        safety = self._safety
        quick_lower_bound = safety.evident_losses(position)
        if quick_lower_bound >= upper_bound:
            return None
        for guess in preferred:
            if safety.losses_after(position, guess, upper_bound) < upper_bound:
                return guess
        losses_with_best_play = safety.losses(position, upper_bound)  # slow: it tries any guess
        if losses_with_best_play >= upper_bound:
            return None

        # Some guess will do. The best may be a rare word, so look for one in the vocabulary.
        best = safety.best_guess(position)
        is_legal_and_in_vocabulary = self._table.hard_mode.legal(position.limits)
        if is_legal_and_in_vocabulary[best]:
            return best
        alternatives = safety.guesses_under(position, upper_bound, is_legal_and_in_vocabulary)
        return next(alternatives, best)

    # Proofs

    def prove(self, position: Position, opener: int | None, work: float) -> Iterator[float]:
        """Try to prove the best play, after `opener` if it is given, and yield the fraction done.

        A final 1 means that the proof succeeded. It fails if `work` runs out. It also fails if a
        rare word would avoid a loss, because it covers only the words in the vocabulary.
        """
        with self.within(work):
            if opener is None:
                yield from self.prover.search(position)
                guess = self.prover.best_guess(position)
            else:
                yield from self._prove_after(position, opener)
                guess = opener
            if not self._rare_word_does_better(position, guess):
                yield 1

    def _prove_after(self, position: Position, guess: int) -> Iterator[float]:
        """Prove the best play in each position after a guess, and yield the fraction done."""
        positions = self.prover.positions_after(position, guess)
        # A position's work is taken to grow with the square of its number of candidates.
        total_work = sum(len(after.group) ** 2 for after in positions)
        done = 0.0
        for after in positions:
            share = len(after.group) ** 2 / total_work
            for progress in self.prover.search(after):
                # Stay below 1, which the caller takes to mean that the proof has succeeded.
                yield min(done + progress * share, _LAST_PROGRESS)
            done += share

    def _rare_word_does_better(self, position: Position, guess: int) -> bool:
        """Whether the proved play loses a round that a word outside the vocabulary would save."""
        # Each lost round adds `loss_cost`, which is more than all the guesses can add up to.
        loses = self.prover.cost_after(position, guess) >= self.prover.loss_cost
        # Both arrays have a flag for each guess. A rare word is allowed, but not in the vocabulary.
        is_rare = self._table.allowed != self._table.in_vocabulary
        has_rare_words = bool(is_rare.any())
        # `is_winnable` considers every allowed word, and so the rare ones too.
        return loses and has_rare_words and self._safety.is_winnable(position)

    def exact_cost(self, position: Position, guess: int, work: float = inf) -> GuessCost | None:
        """Return the cost of a guess with the best play after it, or None if `work` runs out."""
        with self.within(work):
            return self.as_guess_cost(position, self.prover.cost_after(position, guess))
        return None  # `within` abandoned its block, as the work ran out

    def as_guess_cost(self, position: Position, prover_cost: int) -> GuessCost:
        """Convert one of the prover's integer costs into a `GuessCost`.

        The prover packs two totals into one integer, as `lost * loss_cost + guesses`. It keeps them
        whole by multiplying each candidate's weight by `unit`, which is divided out again here.
        """
        lost, guesses = divmod(prover_cost, self.prover.loss_cost)
        unit = self.prover.unit
        candidate_weights = self._table.weights.take(position.group)
        total_weight = float(candidate_weights.sum())
        return GuessCost.of(guesses / unit, lost / unit, total_weight, self._table)
