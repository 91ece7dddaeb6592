"""The best few guesses by their whole games.

A race finds the favourites. The prover then costs them exactly, and the last of the best few sets
a cut-off: any other guess needs only to be shown worse than that, which is usually quick.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from random import Random
from typing import NamedTuple

import numpy as np

from core.advice import Checkpoint, Effort
from core.errors import GameError
from core.solver.exact.guess_coster import Costing, GuessCoster, TableRecipe, Workers
from core.solver.exact.remaining_guesses import NO_CEILING
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import GREEDY, Depth, GuessCost, Search
from core.solver.search.proof_checks import ProofChecks
from core.solver.search.race import RaceStage, race
from core.solver.tables.reply_table import ReplyTable

_EDITION = 1  # raise it whenever the prover's costs change, so that old checkpoints are refused
_DEPTH = Depth(16, 1)
_BREADTH = 30  # of the shortlist that the race starts from, beyond the places to be filled
_RACE_SHARE, _PROOF_SHARE = 0.4, 0.5  # of an estimate's progress
_WORTH_A_POOL = 2e9  # work; a proof that takes less is over before other processes could start
_REPORT = 2e8  # work between reports of a proof


class _Budget(NamedTuple):
    race: float
    """In the race's own units."""
    guess: float
    """For the proof of one guess. If that runs out, so would the others."""
    proofs: float
    rest: float
    """For the guesses that weren't in the race. It is enough only in a small position."""


_BUDGETS = {
    Effort.QUICK: _Budget(2, 5e8, 2e9, 5e8),
    Effort.NORMAL: _Budget(16, 3e10, 1e11, 4e9),
    Effort.MAX: _Budget(60, 1e11, 6e11, 4e10),
}


class Entrant(NamedTuple):
    guess: int
    outlook: GuessCost
    exact: bool


class OpenerRanking:
    """Only the first of a guess's mirror images is searched, and the others share its figures."""

    def __init__(
        self, table: ReplyTable, meter: WorkMeter, tries: int | None, top: int, effort: Effort
    ) -> None:
        self._table, self._meter, self._top, self._effort = table, meter, top, effort
        self._position = table.start(tries)
        self._search = Search(table, meter)
        self._certainty = ProofChecks(self._search, effort)
        prover = self._certainty.prover
        self._assess = GuessCoster(prover, self._position)
        self._firsts = prover.symmetry.firsts(np.array(self._position.group), meter)
        self._images: dict[int, list[int]] = defaultdict(list)
        for guess in np.flatnonzero(table.referee.legal(self._position.limits)).tolist() or [0]:
            self._images[int(self._firsts[guess])].append(guess)
        self._estimates: dict[int, GuessCost] = {}
        self._exact: dict[int, int] = {}
        self._floors: dict[int, int] = {}
        self._costs: list[int] = []
        """The exact ones in order, with one for each mirror image."""

    @property
    def unsettled(self) -> int:
        return len(self._images) - len(self._exact) - len(self._floors)

    def leaders(self) -> list[Entrant]:
        """Ties go to the alphabet, so the order of the work makes no difference."""
        ceiling, words = self._ceiling(), self._table.words
        outlooks = {g: each for g, each in self._estimates.items() if not self._is_settled(g)}
        outlooks |= {
            guess: self._certainty.outlook_of(self._position, cost)
            for guess, cost in self._exact.items()
            if cost < ceiling
        }
        entrants = [
            Entrant(image, outlook, guess in self._exact)
            for guess, outlook in outlooks.items()
            for image in self._images[guess]
        ]
        entrants.sort(key=lambda each: (each.outlook.lost, each.outlook.guesses, words[each.guess]))
        return entrants[: self._top]

    def estimate(self, *, provable: bool) -> Iterator[float]:
        """Within the effort's work. Yields the share done."""
        budget, certainty = _BUDGETS[self._effort], self._certainty
        heats = (
            RaceStage(GREEDY, self._top, budget.race),
            RaceStage(_DEPTH, self._top, 0, 3 * budget.race),
        )
        yield from (_RACE_SHARE * share for share in self._race(heats))
        start = self._meter.work
        for guess in self._favourites() if provable else ():
            with certainty.within(min(budget.guess, start + budget.proofs - self._meter.work)):
                self._record(self._assess(guess, self._ceiling()))
            if not self._is_settled(guess):
                break
            share = min(len(self._costs) / self._top, 1) + 1 - self._left_in_race()
            yield _RACE_SHARE + _PROOF_SHARE * share / 2
        if provable and not self._left_in_race():
            with certainty.within(budget.rest):
                for guess in self._others():
                    self._record(self._assess(guess, self._ceiling()))
        for guess in self._favourites()[: self._top]:
            if self._table.even and self._estimates[guess].lost:
                work = budget.proofs / self._top
                self._estimates[guess] = certainty.rescue(self._position, guess, _DEPTH, work)
                yield _RACE_SHARE + _PROOF_SHARE
        yield 1

    def prove(
        self, recipe: TableRecipe, workers: Workers | None, resume: Checkpoint | None
    ) -> Iterator[float]:
        """Settles every guess. Yields the share of them that is done."""
        if resume:
            self._resume(resume)
        yield self._share_settled()
        if self._ceiling() == NO_CEILING:
            heat = RaceStage(GREEDY, self._top, _BUDGETS[Effort.NORMAL].race)
            yield from (self._share_settled() for _ in self._race((heat,)))
        waiting = iter([*self._favourites(), *self._others()])
        start = reported = self._meter.work
        for guess in waiting:
            self._record(self._assess(guess, self._ceiling()))
            if self._meter.work > reported + _REPORT and self.unsettled:
                reported = self._meter.work
                yield self._share_settled()
            if workers and self._meter.work > start + _WORTH_A_POOL:
                break
        if workers and self.unsettled:
            for costing in workers(recipe, waiting, self._ceiling, self._meter):
                self._record(costing)
                # A report takes longer the more is settled, while a guess takes less.
                if self.unsettled and self.unsettled % (1 + len(self._floors) // 500) == 0:
                    yield self._share_settled()
        yield 1

    def checkpoint(self) -> Checkpoint:
        words = self._table.words
        exact, floors = (
            {words[g]: c for g, c in each.items()} for each in (self._exact, self._floors)
        )
        return Checkpoint(self._problem, exact, floors)

    @cached_property
    def _problem(self) -> str:
        table = self._table
        legal = table.referee.legal(self._position.limits)
        parts = f"{_EDITION} {table.referee.mode} {self._position.tries} {' '.join(table.words)}"
        digest = sha256(parts.encode())
        for array in (table.replies, table.weights, legal):
            digest.update(array.data)
        return digest.hexdigest()

    def _resume(self, checkpoint: Checkpoint) -> None:
        columns = {self._table.words[guess]: guess for guess in self._images}
        named = {*checkpoint.exact, *checkpoint.floors}
        if checkpoint.problem != self._problem or not named <= columns.keys():
            raise GameError("The proof to be resumed is of other words, rules or clues")
        for word, cost in checkpoint.exact.items():
            self._record(Costing(columns[word], cost, exact=True))
        # A floor that was enough for fewer places may not be enough for these.
        for word, floor in checkpoint.floors.items():
            if floor >= self._ceiling() and word not in checkpoint.exact:
                self._record(Costing(columns[word], floor, exact=False))

    def _race(self, heats: tuple[RaceStage, ...]) -> Iterator[float]:
        position, field = self._position, list(self._images)
        if position.tries > 1 and len(position.group) > 2:
            shortlist = self._search.options(position, self._top + _BREADTH).guesses
            field = [guess for guess in self._firsts[shortlist].tolist() if guess in self._images]
        else:  # the likeliest candidates are the best, and they come first
            field = field[: self._top]
        field = list(dict.fromkeys(field)) or [next(iter(self._images))]
        for progress, outlooks in race(self._search, position, field, heats):
            if outlooks and outlooks is not self._estimates:  # a guess has finished its heat
                self._estimates = outlooks
                yield progress

    def _favourites(self) -> list[int]:
        """The guesses of the race that aren't settled, the most promising first."""
        waiting = [guess for guess in self._estimates if not self._is_settled(guess)]
        return sorted(waiting, key=lambda guess: self._estimates[guess].promise)

    def _others(self) -> list[int]:
        """Shuffled, so that the rate so far says how long the rest will take."""
        others = [g for g in self._images if g not in self._estimates and not self._is_settled(g)]
        Random(0).shuffle(others)
        return others

    def _record(self, costing: Costing) -> None:
        guess, cost, exact = costing
        (self._exact if exact else self._floors)[guess] = cost
        for _ in self._images[guess] if exact else ():
            insort(self._costs, cost)

    def _ceiling(self) -> int:
        """The cut-off. A guess that ties for the last place is still costed exactly."""
        return self._costs[self._top - 1] + 1 if len(self._costs) >= self._top else NO_CEILING

    def _is_settled(self, guess: int) -> bool:
        return guess in self._exact or guess in self._floors

    def _left_in_race(self) -> float:
        return len(self._favourites()) / len(self._estimates)

    def _share_settled(self) -> float:
        return min(1 - self.unsettled / len(self._images), 0.9999)
