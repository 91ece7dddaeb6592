"""Costing the guesses of one position, each under a ceiling, in this process or in others."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from core.advice import Vocabulary
from core.board import Board
from core.solver.exact.choices import Choices
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import Position


class TableRecipe(NamedTuple):
    """Enough for another process to make the same table."""

    board: Board
    tries: int | None
    memory: int
    vocabulary: Vocabulary


class Costing(NamedTuple):
    guess: int
    cost: int
    exact: bool
    """Otherwise the cost is a floor."""


class GuessCoster:
    def __init__(self, prover: Prover, position: Position) -> None:
        self._prover, self._position = prover, position

    def __call__(self, guess: int, ceiling: int) -> Costing:
        cost = self._prover.cost_after(self._position, guess, ceiling, self._choices)
        return Costing(guess, cost, cost < ceiling)

    @cached_property
    def _choices(self) -> Choices:
        return self._prover.every.at(self._position)


Workers = Callable[[TableRecipe, Iterable[int], Callable[[], int], WorkMeter], Iterator[Costing]]
"""Costs guesses elsewhere, as `pool.in_processes` does. Only whoever wants a pool imports it."""
