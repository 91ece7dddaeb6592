"""Putting the search's advice to the exact tests: is it safe, and is it the best?

The search tries only a shortlist, so it may miss a safe line. The exact tests miss nothing, but
may take for ever. So each question here has a budget of work, and may go unanswered.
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
_UNEQUAL_WORK = 4e8  # a safe line that takes more to find is dear, and saves only unlikely words
_ONE_GUESS_WORK = _USUAL_WORK / 20  # to check a single guess

_MOST_UNEQUAL = 500  # candidates; asking about more only delays the same advice
_HIGHEST_CEILING = 8  # losses in one position; where so many are certain, the search's play stands
_HOPELESS_LOSSES = 30  # evident at a glance; counting them exactly would have no end
_MENDING_BREADTH = 16  # of the shortlist whose guesses are tried first for a plan that loses
_LAST_PROGRESS = 0.999  # only a finished proof reports 1


class SafestGuess(NamedTuple):
    """A guess that loses the fewest rounds."""

    guess: int
    losses: int | None
    """This is None if, among unequal candidates, the guess saves only those that matter most."""


class ProofChecks:
    """The exact tests, applied to the plans of one search."""

    def __init__(self, search: Search, effort: Effort) -> None:
        table = search.table
        self.prover = Prover(table, search.meter, search.planned_guess)
        self._search = search
        self._table = table
        self._meter = search.meter
        self._safety = self.prover.safety
        self._may_work_hard = (
            table.equal_odds and table.hard_mode.restricts and effort is not Effort.QUICK
        )

    @contextmanager
    def within(self, work: float) -> Iterator[None]:
        """Allow the body of a `with` this much work. If that runs out, the rest is skipped."""
        outer_limit = self._meter.limit
        self._meter.limit = min(outer_limit, self._meter.work + work)
        try:
            with suppress(WorkLimitReached):
                yield
        finally:
            self._meter.limit = outer_limit

    # Safety

    def work_allowed(self, position: Position, favourite: int) -> float:
        """Return the work for one question about safety, in a position with this favourite guess.

        Hard mode's questions are the hardest, and matter most. But on a list that is crowded with
        look-alikes, where many losses are plain at a glance, they would have no end.
        """
        if self._may_work_hard:
            with self.within(_USUAL_WORK):
                positions = self.prover.positions_after(position, favourite)
                if sum(map(self._safety.evident_losses, positions)) < _HOPELESS_LOSSES:
                    return _HARD_MODE_WORK
        return _USUAL_WORK

    def safest(
        self,
        position: Position,
        preferred: Sequence[int],
        work: float = _UNEQUAL_WORK,
        fewer_than: int = 1,
    ) -> SafestGuess | None:
        """Return a guess that loses the fewest rounds, if that is `fewer_than` some number.

        It is the first of the `preferred` guesses that does so, or failing that any other.
        """
        for at_stake in self._narrowings(position):
            with self.within(work):
                for losses in range(min(fewer_than, _HIGHEST_CEILING)):
                    guess = self._guess_losing_under(at_stake, preferred, ceiling=losses + 1)
                    if guess is not None:
                        return SafestGuess(guess, losses if at_stake == position else None)
        return None

    def is_safe(self, position: Position, guess: int) -> bool | None:
        """Whether a guess can save every candidate, or None if that is too dear to find out."""
        if position in self._narrowings(position):
            with self.within(_ONE_GUESS_WORK):
                return self._safety.is_safe(position, guess)
        return None

    def rescue(self, position: Position, guess: int, depth: Depth, work: float) -> GuessCost:
        """Mend the plans after a guess to lose as few equal candidates as can be, and cost them.

        The mending stops when the work is done. The plans that were mended so far still stand.
        """
        cost = self._search.cost_of(position, guess)
        if not cost.lost:
            return cost
        with self.within(work):
            self._mend_after(position, guess, depth, self.work_allowed(position, guess))
        return self._search.cost_of(position, guess)

    def known_losses(self, position: Position, opener: int | None) -> int:
        """Return the losses that are proved so far, of any play or of any after an opener."""
        if opener is None:
            return self._safety.known_losses(position)
        return sum(map(self._safety.known_losses, self.prover.positions_after(position, opener)))

    def _mend_after(self, position: Position, guess: int, depth: Depth, work: float) -> None:
        """Mend the plan of each position that a guess may leave, the smallest first."""
        for after in reversed(self.prover.positions_after(position, guess)):
            if 1 < after.tries < len(after.group):
                self._mend(after, depth, work)

    def _mend(self, position: Position, depth: Depth, work: float) -> None:
        """Replace a plan that loses rounds with one that loses fewer, if one can be found."""
        search = self._search
        planned = search.best_guess(position)
        old_cost = search.cost_of(position, planned)
        if not old_cost.lost:
            return
        shortlist = search.shortlist(position, _MENDING_BREADTH).guesses
        preferred = list(dict.fromkeys([planned, *shortlist]))
        safest = self.safest(position, preferred, work, fewer_than=round(old_cost.lost))
        if safest is None and self._safety.known_losses(position) >= old_cost.lost:
            return

        guess = planned if safest is None else safest.guess
        search.deepen_fully(position, guess, depth)
        self._mend_after(position, guess, depth, work)
        new_cost = search.cost_of(position, guess)
        if new_cost < old_cost:
            search.set_plan(position, guess, new_cost)

    def _narrowings(self, position: Position) -> list[Position]:
        """Return the position whole, without negligible candidates, and with only the likeliest.

        Repeats are left out, and so is any with too many unequal candidates to ask about.
        """
        weights = self._table.weights
        narrowings = []
        for share in (0, NEGLIGIBLE, 1):
            least_weight = share * weights[position.group[0]]
            group = tuple(row for row in position.group if weights[row] >= least_weight)
            are_equal = weights[group[0]] == weights[group[-1]]
            narrowed = position._replace(group=group)
            if (are_equal or len(group) <= _MOST_UNEQUAL) and narrowed not in narrowings:
                narrowings.append(narrowed)
        return narrowings

    def _guess_losing_under(
        self, position: Position, preferred: Sequence[int], ceiling: int
    ) -> int | None:
        """Return a guess that loses fewer rounds than the ceiling, if there is one.

        It is a `preferred` one if possible, and a rare word only if none in the vocabulary will do.
        """
        safety = self._safety
        if safety.evident_losses(position) >= ceiling:
            return None
        for guess in preferred:
            if safety.losses_after(position, guess, ceiling) < ceiling:
                return guess
        if safety.losses(position, ceiling) >= ceiling:
            return None
        best = safety.best_guess(position)
        in_vocabulary = self._table.hard_mode.legal(position.limits)
        if in_vocabulary[best]:
            return best
        return next(safety.guesses_under(position, ceiling, in_vocabulary), best)

    # Proofs

    def prove(self, position: Position, opener: int | None, work: float) -> Iterator[float]:
        """Try to prove the best play, or the best after an opener.

        Yield the share that is done, which comes to 1 only if the proof succeeds.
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
        """Prove the best play in each position that a guess may leave, and yield the share done."""
        positions = self.prover.positions_after(position, guess)
        # A position's work is taken to grow with the square of its size.
        total_work = sum(len(after.group) ** 2 for after in positions)
        done = 0.0
        for after in positions:
            share = len(after.group) ** 2 / total_work
            for progress in self.prover.search(after):
                yield min(done + progress * share, _LAST_PROGRESS)
            done += share

    def _rare_word_does_better(self, position: Position, guess: int) -> bool:
        """Whether the proved play loses a round that a word outside the vocabulary would save."""
        loses = self.prover.cost_after(position, guess) >= self.prover.loss_cost
        has_rare_words = bool((self._table.in_vocabulary != self._table.allowed).any())
        return loses and has_rare_words and self._safety.is_winnable(position)

    def exact_cost(self, position: Position, guess: int, work: float = inf) -> GuessCost | None:
        """Return the figures of a guess and the very best play after it, if the work is enough."""
        with self.within(work):
            return self.as_guess_cost(position, self.prover.cost_after(position, guess))
        return None

    def as_guess_cost(self, position: Position, prover_cost: int) -> GuessCost:
        """Return one of the prover's whole-number costs in the search's terms."""
        lost, guesses = divmod(prover_cost, self.prover.loss_cost)
        unit = self.prover.unit
        weight = float(self._table.weights.take(position.group).sum())
        return GuessCost.of(guesses / unit, lost / unit, weight, self._table)
