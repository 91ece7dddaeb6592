"""Putting the search's advice to the exact tests: is it safe, and is it the best?"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf

from core.advice import Effort
from core.solver.exact.prover import Prover
from core.solver.meter import WorkLimitReached
from core.solver.search.branch_and_bound import NEGLIGIBLE, Depth, GuessCost, Search
from core.solver.tables.reply_table import Position

_SAFETY_WORK = 3e9  # for one question; nearly all take far less
_HARD_WORK = 1e11
_UNEQUAL_WORK = 4e8  # a safe line that takes more to find is dear, and saves only unlikely words
_MOST_UNEQUAL = 500  # candidates; asking about more only delays the same advice
_MOST_COUNTED = 8  # losses in one position; where more are certain, the search's play stands
_HOPELESS = 30  # losses
_FAVOURITES = 16


class ProofChecks:
    def __init__(self, search: Search, effort: Effort) -> None:
        self._search, self._table, self._meter = search, search.table, search.meter
        self.prover = Prover(search.table, search.meter, search.hunch)
        self._safety = self.prover.safety
        table = search.table
        self._patient = table.even and table.referee.restricts and effort is not Effort.QUICK

    @contextmanager
    def within(self, work: float) -> Iterator[None]:
        """What runs out of work just stops."""
        outer = self._meter.limit
        self._meter.limit = min(outer, self._meter.work + work)
        try:
            with suppress(WorkLimitReached):
                yield
        finally:
            self._meter.limit = outer

    # Safety

    def allowance(self, position: Position, guess: int) -> float:
        """The work for one question about a position where this guess is the favourite.

        Hard mode's questions are the hardest, and matter most. But on a list that is crowded with
        look-alikes, where many losses are plain at a glance, they would have no end.
        """
        if self._patient:
            with self.within(_SAFETY_WORK):
                afters = self.prover.after(position, guess)
                if sum(self._safety.lost(after, 0) for after in afters) < _HOPELESS:
                    return _HARD_WORK
        return _SAFETY_WORK

    def safest(
        self, position: Position, guesses: Sequence[int], work: float = _UNEQUAL_WORK, lost: int = 1
    ) -> tuple[int | None, int | None]:
        """The first of these guesses that loses the fewest or, failing that, another that does.

        It must lose fewer than `lost`, or there is none. The second value is how many it loses.
        That is unknown if, among unequal candidates, it saves only those that matter most.
        """
        for stake in self._stakes(position):
            with self.within(work):
                for ceiling in range(1, min(lost, _MOST_COUNTED) + 1):
                    if (guess := self._losing_under(stake, guesses, ceiling)) is not None:
                        return guess, ceiling - 1 if stake == position else None
        return None, None

    def is_safe(self, position: Position, guess: int) -> bool | None:
        """For every candidate. None if that can't be told with a reasonable amount of work."""
        if position in self._stakes(position):
            with self.within(_SAFETY_WORK / 20):
                return self._safety.is_safe(position, guess)
        return None

    def rescue(self, position: Position, guess: int, depth: Depth, work: float) -> GuessCost:
        """Mends the plans after a guess until they lose as few equal candidates as they can.

        That stops when the work is done. The plans that were mended so far still stand.
        """
        if (outlook := self._search.outlook(position, guess)).lost:
            with self.within(work):
                self._mend(position, guess, depth, self.allowance(position, guess))
            return self._search.outlook(position, guess)
        return outlook

    def _mend(self, position: Position, guess: int, depth: Depth, work: float) -> None:
        search = self._search
        for after in reversed(self.prover.after(position, guess)):
            if len(after.group) <= after.tries or after.tries <= 1:
                continue
            planned = search.choice(after)
            if not (before := search.outlook(after, planned)).lost:
                continue
            favourites = dict.fromkeys([planned, *search.options(after, _FAVOURITES).guesses])
            found, _ = self.safest(after, list(favourites), work, round(before.lost))
            if found is None and self._safety.known(after) >= before.lost:
                continue
            chosen = planned if found is None else found
            list(search.deepen(after, chosen, depth))
            self._mend(after, chosen, depth, work)
            if (outlook := search.outlook(after, chosen)) < before:
                search.adopt(after, chosen, outlook)

    def unavoidable(self, position: Position, opener: int | None) -> int:
        """The losses that are proved so far, of any play or of any after an opener."""
        positions = [position] if opener is None else self.prover.after(position, opener)
        return sum(map(self._safety.known, positions))

    def _stakes(self, position: Position) -> list[Position]:
        """With every candidate, without the negligible ones, and with only the likeliest."""
        weights, whole = self._table.weights, position.group
        bars = (share * weights[whole[0]] for share in (0, NEGLIGIBLE, 1))
        groups = dict.fromkeys(tuple(row for row in whole if weights[row] >= bar) for bar in bars)
        return [
            position._replace(group=group)
            for group in groups
            if len(group) <= _MOST_UNEQUAL or weights[group[0]] == weights[group[-1]]
        ]

    def _losing_under(self, position: Position, guesses: Sequence[int], ceiling: int) -> int | None:
        """One of these guesses if possible, and a rare word only if no usual one will do."""
        safety, referee = self._safety, self._table.referee
        if safety.lost(position, 0) >= ceiling:
            return None
        for guess in guesses:
            if safety.lost_after(position, guess, ceiling) < ceiling:
                return guess
        if safety.lost(position, ceiling) >= ceiling:
            return None
        best, usual = safety.best(position), referee.legal(position.limits)
        return best if usual[best] else next(safety.guesses_under(position, ceiling, usual), best)

    # Proofs

    def prove(self, position: Position, opener: int | None, work: float) -> Iterator[float]:
        """Of the best play, or the best after an opener. Yields the share done, and 1 if it is."""
        prover = self.prover
        with self.within(work):
            if opener is None:
                yield from prover.search(position)
            else:
                afters, done = prover.after(position, opener), 0.0
                whole = sum(len(after.group) ** 2 for after in afters)
                for after in afters:
                    share = len(after.group) ** 2 / whole
                    yield from (min(done + part * share, 0.999) for part in prover.search(after))
                    done += share
            guess = prover.best(position) if opener is None else opener
            # A rare word might save a round that everyday ones lose, and the prover has none.
            restricted = (self._table.usual != self._table.allowed).any()
            lost = prover.cost_after(position, guess) >= prover.loss
            if not (lost and restricted and self._safety.winnable(position)):
                yield 1

    def outlook(self, position: Position, guess: int, work: float = inf) -> GuessCost | None:
        """Of this guess and the very best play after it."""
        with self.within(work):
            return self.outlook_of(position, self.prover.cost_after(position, guess))
        return None

    def outlook_of(self, position: Position, cost: int) -> GuessCost:
        """A prover's cost, in the search's terms."""
        (lost, guesses), unit = divmod(cost, self.prover.loss), self.prover.unit
        weight = float(self._table.weights.take(position.group).sum())
        return GuessCost.of(guesses / unit, lost / unit, weight, self._table)
