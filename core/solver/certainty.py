"""Putting the search's advice to the exact tests: is it safe, and is it the best?"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from math import inf

from core.solver.exact.prover import Prover
from core.solver.exact.safety import Safety
from core.solver.meter import Spent
from core.solver.search import NEGLIGIBLE, Outlook, Search
from core.solver.table import Group, Position

_SAFETY_WORK = 1.5e9  # for one question; nearly all take far less
# Of more candidates than these, the question isn't asked: there would be no answer in time.
_MOST_EQUAL, _MOST_UNEQUAL = 3_000, 500
_ALTERNATIVES = 3


class Certainty:
    def __init__(self, search: Search) -> None:
        self._table, self._meter = search.table, search.meter
        self._safety = Safety(search.table, search.meter)
        self.prover = Prover(search.table, search.meter, search.hunch)

    @contextmanager
    def _within(self, work: float) -> Iterator[None]:
        """What runs out of work just stops."""
        self._meter.limit = self._meter.work + work
        try:
            with suppress(Spent):
                yield
        finally:
            self._meter.limit = inf

    # Safety

    def safe_among(self, position: Position, guesses: Sequence[int]) -> tuple[list[int], bool]:
        """The first of these guesses that is safe or, failing that, a few others that are.

        Where not all the candidates can be saved, it is those that matter most; the second value
        says whether it is all. With nothing to be saved for certain, there are no guesses.
        """
        for stake in self._stakes(position):
            with self._within(_SAFETY_WORK):
                for guess in guesses:
                    if self._safety.is_safe(stake, guess):
                        return [guess], stake == position
            found: list[int] = []
            with self._within(_SAFETY_WORK):
                self._find_safe(stake, found)
            if found:
                return found, stake == position
        return [], False

    def is_safe(self, position: Position, guess: int) -> bool | None:
        """For every candidate. None if that can't be told with a reasonable amount of work."""
        if self._is_askable(position.group):
            with self._within(_SAFETY_WORK / 10):
                return self._safety.is_safe(position, guess)
        return None

    def _stakes(self, position: Position) -> list[Position]:
        """With every candidate, without the negligible ones, and with only the likeliest."""
        weights, whole = self._table.weights, position.group
        bars = (share * weights[whole[0]] for share in (0, NEGLIGIBLE, 1))
        groups = dict.fromkeys(tuple(row for row in whole if weights[row] >= bar) for bar in bars)
        return [position._replace(group=group) for group in groups if self._is_askable(group)]

    def _is_askable(self, group: Group) -> bool:
        equal = self._table.weights[group[0]] == self._table.weights[group[-1]]
        return len(group) <= (_MOST_EQUAL if equal else _MOST_UNEQUAL)

    def _find_safe(self, position: Position, found: list[int]) -> None:
        """A rare word only if no usual one will do."""
        usual = self._table.referee.legal(position.limits)
        for among in (usual, self._table.referee.legal(position.limits, rare=True) & ~usual):
            if not found:
                for guess in islice(self._safety.safe_guesses(position, among), _ALTERNATIVES):
                    found.append(guess)
                    self._meter.limit = min(self._meter.limit, self._meter.work + _SAFETY_WORK / 30)

    # Proofs

    def prove(self, position: Position, opener: int | None, work: float) -> Iterator[float]:
        """Of the best play, or the best after an opener. Yields the share done, and 1 if it is."""
        prover = self.prover
        with self._within(work):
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

    def outlook(self, position: Position, guess: int, work: float = inf) -> Outlook | None:
        """Of this guess and the very best play after it."""
        with self._within(work):
            lost, guesses = divmod(self.prover.cost_after(position, guess), self.prover.loss)
            weight = float(self._table.weights.take(position.group).sum())
            return Outlook.of(
                guesses / self.prover.unit, lost / self.prover.unit, weight, self._table
            )
        return None
