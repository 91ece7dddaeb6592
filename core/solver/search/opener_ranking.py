"""Ranks the best few first guesses by the results of their whole games.

A race, in which promising guesses are played out by the search, finds the favourites. The prover
then costs those exactly, and the cost of the last of the best few becomes an upper bound. Any other
guess needs only to be refuted, that is, shown to cost more than that, which is usually quick. A
guess is settled once it has been costed exactly or refuted.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from core.advice import Checkpoint, Effort
from core.errors import GameError
from core.solver.exact.bounds import NO_UPPER_BOUND
from core.solver.exact.guess_coster import GuessCoster, ProvedCost, TableRecipe, Workers
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import GREEDY, Depth, GuessCost, Search
from core.solver.search.proof_checks import ProofChecks
from core.solver.search.race import Costs, RaceStage, race
from core.solver.tables.reply_table import ReplyTable

_PROVER_VERSION = 1  # raise it if the prover's costs change, so that old checkpoints are refused
_DEPTH = Depth(breadth=16, width=1)
_SPARE_BREADTH = 30  # of the shortlist that the race starts from, beyond the `top` guesses wanted
_DEEP_STAGE_LIMIT = 3  # the race is cut short at this multiple of its greedy stage's budget
_WORK_WORTH_A_POOL = 2e9  # a proof that takes less is over before other processes could start
_WORK_BETWEEN_REPORTS = 2e8
_RULED_OUT_PER_SLOWDOWN = 500  # after each such number, reports come one guess further apart

# The fractions of an estimate's progress that its steps account for.
_RACE_SHARE = 0.4
_PROOF_SHARE = 0.5
_LAST_PROGRESS = 0.9999  # only a finished proof reports 1


class _Budget(NamedTuple):
    """The work that an effort allows for each step of `OpenerRanking.estimate`."""

    race: float
    """For the race's greedy stage, in the race's own units."""
    one_favourite: float
    """For the proof of one raced guess. If that runs out, no other proof is attempted."""
    all_favourites: float
    others: float
    """For the guesses that weren't in the race. It is enough only in a small position."""


_BUDGETS = {
    Effort.QUICK: _Budget(race=2, one_favourite=5e8, all_favourites=2e9, others=5e8),
    Effort.NORMAL: _Budget(race=16, one_favourite=3e10, all_favourites=1e11, others=4e9),
    Effort.MAX: _Budget(race=60, one_favourite=1e11, all_favourites=6e11, others=4e10),
}


class RankedGuess(NamedTuple):
    """One of the best guesses so far."""

    guess: int
    cost: GuessCost
    exact: bool
    """Whether the cost is the prover's. Otherwise it is that of the search's plans."""


class OpenerRanking:
    """A search for the `top` best first guesses of a table, judged by their whole games.

    Guesses that are equivalent by symmetry cost the same, so only the first of them is searched. A
    guess is "settled" once its exact cost is known, or it is proved not to be among the best.
    """

    def __init__(
        self, table: ReplyTable, meter: WorkMeter, tries: int | None, top: int, effort: Effort
    ) -> None:
        """Prepare to find the `top` best of a table's first guesses, without searching yet.

        Guesses are identified by their columns in the table. Symmetric ones, such as Mastermind's
        RRGG and BBYY, cost the same, so the first of each set stands for the rest.
        """
        self._table = table
        self._meter = meter
        self._top = top
        self._effort = effort
        self._position = table.start(tries)
        self._search = Search(table, meter)
        self._checks = ProofChecks(self._search, effort)
        prover = self._checks.prover
        self._coster = GuessCoster(prover, self._position)

        candidates = np.array(self._position.group)
        self._first_equivalent = prover.symmetry.lowest_equivalents(candidates, meter)
        """For each guess, the first guess that is equivalent to it by symmetry."""
        self._equivalents_by_guess = self._legal_guesses_by_symmetry()
        """For each guess that is to be costed, all the legal guesses that it stands for."""

        self._estimated_costs: Costs = {}
        """The cost of each guess that the search has played out, which isn't proved optimal."""
        self._exact_costs: dict[int, int] = {}
        """The cost of each guess for which the best play has been proved."""
        self._ruled_out: dict[int, int] = {}
        """For each guess that is proved not to be among the best, a lower bound on its cost."""
        self._sorted_costs: list[int] = []
        """The exact costs in rising order, each repeated for every equivalent guess."""

    def _legal_guesses_by_symmetry(self) -> dict[int, list[int]]:
        """Group the legal guesses that are symmetric, under the first guess of each such set."""
        is_legal = self._table.hard_mode.legal(self._position.limits)
        legal = np.flatnonzero(is_legal).tolist()
        if not legal:  # hard mode allows no guess of the table, so fall back on a candidate
            legal = [self._position.group[0]]
        groups: dict[int, list[int]] = defaultdict(list)
        for guess in legal:
            groups[int(self._first_equivalent[guess])].append(guess)
        return groups

    @property
    def unsettled(self) -> int:
        """The number of guesses that are neither costed exactly nor ruled out yet."""
        guess_count = len(self._equivalents_by_guess)  # symmetric guesses count as one
        return guess_count - len(self._exact_costs) - len(self._ruled_out)

    def leaders(self) -> list[RankedGuess]:
        """Return the `top` best guesses so far, by fewest losses and then fewest guesses.

        Ties are broken alphabetically, so that the result doesn't depend on the order of the work.
        """
        leaders: list[RankedGuess] = []
        for guess, cost in self._costs_of_contenders().items():
            exact = guess in self._exact_costs
            equivalents = self._equivalents_by_guess[guess]  # symmetric guesses cost the same
            leaders += [RankedGuess(equivalent, cost, exact) for equivalent in equivalents]
        words = self._table.words
        leaders.sort(
            key=lambda leader: (leader.cost.lost, leader.cost.guesses, words[leader.guess])
        )
        return leaders[: self._top]

    def _costs_of_contenders(self) -> dict[int, GuessCost]:
        """Return the cost of each guess that has one, and that may still be among the best.

        It is the exact cost if that is known, and otherwise the search's estimate.
        """
        costs = {
            guess: cost
            for guess, cost in self._estimated_costs.items()
            if not self._is_settled(guess)
        }
        upper_bound = self._upper_bound()
        for guess, exact_cost in self._exact_costs.items():
            is_among_best = exact_cost < upper_bound
            if is_among_best:
                costs[guess] = self._checks.as_guess_cost(self._position, exact_cost)
        return costs

    # Within a budget

    def estimate(self, *, provable: bool) -> Iterator[float]:
        """Rank the guesses within the effort's budget of work, and yield the fraction done.

        The promising guesses are first played out by the search. `provable` says that the position
        is small enough for proofs. If so, guesses are then costed exactly or ruled out, for as long
        as the budget lasts. `leaders` gives the result at any point.
        """
        budget = _BUDGETS[self._effort]
        for progress in self._race(self._race_stages(budget)):
            yield _RACE_SHARE * progress
        if provable:
            for progress in self._settle_within(budget):
                yield _RACE_SHARE + _PROOF_SHARE * progress
        if self._table.equal_odds:  # plans can be repaired only if all secrets are equally likely
            for _ in self._reduce_losses(work_per_guess=budget.all_favourites / self._top):
                yield _RACE_SHARE + _PROOF_SHARE
        yield 1

    def _race_stages(self, budget: _Budget) -> tuple[RaceStage, ...]:
        """Return two stages of search: a greedy one of many guesses, and a deep one of the best."""
        many_guesses_greedily = RaceStage(
            GREEDY, leaders_searched=self._top, extra_guesses_until=budget.race
        )
        only_the_best_deeply = RaceStage(
            _DEPTH,
            leaders_searched=self._top,
            extra_guesses_until=0,
            work_limit=_DEEP_STAGE_LIMIT * budget.race,
        )
        return many_guesses_greedily, only_the_best_deeply

    def _reduce_losses(self, work_per_guess: float) -> Iterator[None]:
        """Look again for a way to lose fewer rounds after each of the best unproved guesses.

        The play found for them so far isn't proved the best, so it may lose needlessly. This
        yields after each attempt, so that the caller can show the new ranking.
        """
        for guess in self._favourites_to_prove()[: self._top]:
            loses_some_rounds = self._estimated_costs[guess].lost > 0
            if loses_some_rounds:
                new_cost = self._checks.rescue(self._position, guess, _DEPTH, work_per_guess)
                self._estimated_costs[guess] = new_cost
                yield

    def _settle_within(self, budget: _Budget) -> Iterator[float]:
        """Cost or rule out as many guesses as the budget allows, and yield the fraction done.

        The favourites, which are the guesses that the search played out, go first. If one of them
        runs out of work, the rest aren't attempted.
        """
        work_limit = self._meter.work + budget.all_favourites
        for guess in self._favourites_to_prove():
            work_left = work_limit - self._meter.work
            with self._checks.within(min(budget.one_favourite, work_left)):
                self._settle(guess)
            ran_out_of_work = not self._is_settled(guess)
            if ran_out_of_work:
                return
            # Progress is the mean of two fractions: of the top list filled, and of favourites done.
            top_filled = min(len(self._sorted_costs) / self._top, 1)
            favourites_done = 1 - len(self._favourites_to_prove()) / len(self._estimated_costs)
            yield (top_filled + favourites_done) / 2
        # The guesses that were never played out have a budget of their own, and report no progress.
        with self._checks.within(budget.others):
            for guess in self._others_to_prove():
                self._settle(guess)

    # With a proof

    def prove(
        self, recipe: TableRecipe, workers: Workers | None, resume: Checkpoint | None
    ) -> Iterator[float]:
        """Find each guess's exact cost, or prove it isn't among the best. Yield the fraction done.

        `resume` supplies the results of an earlier run. The work starts in this process. If it
        proves long and `workers` is given, the rest is passed to other processes, which rebuild the
        table from `recipe`.
        """
        if resume:
            self._resume(resume)
        yield self._share_settled()
        if self._upper_bound() == NO_UPPER_BOUND:
            # Find likely leaders to cost first, since their costs rule the others out quickly.
            for _ in self._estimate_greedily():
                yield self._share_settled()

        # This is an iterator so that the workers get only the guesses that this process leaves.
        waiting = iter([*self._favourites_to_prove(), *self._others_to_prove()])
        work_allowed_here = _WORK_WORTH_A_POOL if workers else inf
        yield from self._settle_in_this_process(waiting, work_allowed_here)
        if workers and self.unsettled:
            yield from self._settle_by_workers(workers, recipe, waiting)
        yield 1

    def _estimate_greedily(self) -> Iterator[float]:
        """Estimate the promising guesses' costs by quick, greedy play, and yield the progress."""
        race_work = _BUDGETS[Effort.NORMAL].race
        # The `top` most promising are always played out, and then more while that work lasts.
        stage = RaceStage(GREEDY, leaders_searched=self._top, extra_guesses_until=race_work)
        return self._race((stage,))

    def _settle_in_this_process(
        self, guesses: Iterator[int], work_allowed: float
    ) -> Iterator[float]:
        """Cost or rule out guesses until the work allowed is used up, and yield the progress.

        The guesses that it doesn't reach are left in the iterator.
        """
        work_limit = self._meter.work + work_allowed
        work_at_last_report = self._meter.work
        for guess in guesses:
            self._settle(guess)
            is_report_due = self._meter.work > work_at_last_report + _WORK_BETWEEN_REPORTS
            if is_report_due and self.unsettled > 0:  # the caller reports the end
                work_at_last_report = self._meter.work
                yield self._share_settled()
            if self._meter.work > work_limit:
                break

    def _settle_by_workers(
        self, workers: Workers, recipe: TableRecipe, guesses: Iterator[int]
    ) -> Iterator[float]:
        """Have other processes cost or rule out some guesses, and yield the overall progress.

        Calling `workers` starts them, and yields their results. They rebuild the table of replies
        from `recipe`.
        """
        for costing in workers(recipe, guesses, self._upper_bound, self._meter):
            self._record(costing)
            # Reports get slower as results pile up, and guesses get quicker. So report less often.
            guesses_per_report = 1 + len(self._ruled_out) // _RULED_OUT_PER_SLOWDOWN
            is_report_due = self.unsettled % guesses_per_report == 0
            if is_report_due and self.unsettled > 0:  # the caller reports the end
                yield self._share_settled()

    def _share_settled(self) -> float:
        """Return the fraction of guesses that are costed or ruled out, kept just below 1."""
        return min(1 - self.unsettled / len(self._equivalents_by_guess), _LAST_PROGRESS)

    def checkpoint(self) -> Checkpoint:
        """Return the costs and lower bounds proved so far, for a later run to resume from."""
        words = self._table.words
        exact = {words[guess]: cost for guess, cost in self._exact_costs.items()}
        lower_bounds = {words[guess]: lower_bound for guess, lower_bound in self._ruled_out.items()}
        return Checkpoint(self._problem_digest, exact, lower_bounds)

    def _resume(self, checkpoint: Checkpoint) -> None:
        """Load a checkpoint's results, or raise `GameError` if it is of another problem."""
        guess_by_word = {self._table.words[guess]: guess for guess in self._equivalents_by_guess}
        # `exact` maps words to their costs, and `floors` maps ruled-out words to lower bounds.
        saved_words = [*checkpoint.exact, *checkpoint.floors]
        knows_every_word = all(word in guess_by_word for word in saved_words)
        if checkpoint.problem != self._problem_digest or not knows_every_word:
            raise GameError("The proof to be resumed is of other words, rules or clues")
        for word, cost in checkpoint.exact.items():
            self._record(ProvedCost(guess_by_word[word], cost, exact=True))
        # The earlier run may have wanted fewer best guesses, so check that each is still ruled out.
        for word, lower_bound in checkpoint.floors.items():
            if lower_bound >= self._upper_bound() and word not in checkpoint.exact:
                self._record(ProvedCost(guess_by_word[word], lower_bound, exact=False))

    @cached_property
    def _problem_digest(self) -> str:
        """A digest of all that the costs depend on, by which a checkpoint is recognised."""
        table = self._table
        words = " ".join(table.words)
        problem = f"{_PROVER_VERSION} {table.hard_mode.mode} {self._position.tries} {words}"
        digest = sha256(problem.encode())
        legal = table.hard_mode.legal(self._position.limits)
        for array in (table.replies, table.weights, legal):
            digest.update(array.data)
        return digest.hexdigest()

    # Steps that both share

    def _race(self, stages: tuple[RaceStage, ...]) -> Iterator[float]:
        """Play out the promising guesses, and keep their costs in `_estimated_costs`.

        This is a generator, which yields the progress whenever those costs change.
        """
        for progress, costs in race(self._search, self._position, self._guesses_to_race(), stages):
            # `race` makes a new dictionary for each change, so identity is enough to detect one.
            has_changed = costs is not self._estimated_costs
            if costs and has_changed:
                self._estimated_costs = costs
                yield progress

    def _guesses_to_race(self) -> list[int]:
        """Return the promising guesses to play out: at least one, and no two symmetric ones."""
        position = self._position
        every_guess = list(self._equivalents_by_guess)
        is_last_try = position.tries <= 1
        if is_last_try or len(position.group) <= 2:
            return every_guess[: self._top]  # the likeliest candidates are best, and come first
        shortlist = self._search.shortlist(position, self._top + _SPARE_BREADTH).guesses
        one_of_each_symmetric_set = dict.fromkeys(self._first_equivalent[shortlist].tolist())
        # Only legal guesses are keys of `_equivalents_by_guess`.
        legal = [
            guess for guess in one_of_each_symmetric_set if guess in self._equivalents_by_guess
        ]
        if not legal:  # hard mode forbids the whole shortlist, but one guess must be played out
            return every_guess[:1]
        return legal

    def _favourites_to_prove(self) -> list[int]:
        """Return the guesses that have an estimated cost but no proof yet, the cheapest first.

        The order uses the optimistic cost, which barely counts losses, since a proof avoids most.
        """
        favourites = [guess for guess in self._estimated_costs if not self._is_settled(guess)]
        return sorted(favourites, key=lambda guess: self._estimated_costs[guess].optimistic)

    def _others_to_prove(self) -> list[int]:
        """Return the guesses that have no estimated cost, and no proof yet.

        They are shuffled, with a fixed seed, so that the rate so far predicts how long the rest
        will take.
        """
        unraced = [
            guess for guess in self._equivalents_by_guess if guess not in self._estimated_costs
        ]
        others = [guess for guess in unraced if not self._is_settled(guess)]
        Random(0).shuffle(others)
        return others

    def _settle(self, guess: int) -> None:
        """Cost a guess exactly, or show that it isn't among the best."""
        self._record(self._coster(guess, self._upper_bound()))

    def _record(self, costing: ProvedCost) -> None:
        """Store the prover's result for a guess: its exact cost, or a bound that rules it out."""
        guess, cost, exact = costing
        if not exact:
            self._ruled_out[guess] = cost
            return
        self._exact_costs[guess] = cost
        # Symmetric guesses share this cost, and each of them takes a place in the ranking.
        for _ in self._equivalents_by_guess[guess]:
            insort(self._sorted_costs, cost)

    def _upper_bound(self) -> int:
        """Return the lowest cost that rules a guess out of the `top` best.

        That is one more than the cost of the last of them, so that a tie isn't ruled out. Until
        `top` exact costs are known, there is no bound.
        """
        if len(self._sorted_costs) < self._top:
            return NO_UPPER_BOUND
        return self._sorted_costs[self._top - 1] + 1

    def _is_settled(self, guess: int) -> bool:
        """Whether a guess's exact cost is known, or it is proved not to be among the best."""
        return guess in self._exact_costs or guess in self._ruled_out
