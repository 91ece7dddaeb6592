"""Computing the exact costs of first guesses in one position, in this process or in others.

A proof of the best openers asks the same question of thousands of guesses. These are the question
and its answer, in forms that can be sent to another process.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from core.advice import Vocabulary
from core.board import Board
from core.solver.exact.choices import GuessChoices
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import Position


class TableRecipe(NamedTuple):
    """All that another process needs to make the same table and position."""

    board: Board
    tries: int | None
    memory: int
    vocabulary: Vocabulary


class ProvedCost(NamedTuple):
    """What the prover found out about one guess."""

    guess: int
    cost: int
    exact: bool
    """Whether this is the guess's true cost. Otherwise it is a lower bound."""


class GuessCoster:
    """A callable that computes the cost of any guess in one position, using one prover."""

    def __init__(self, prover: Prover, position: Position) -> None:
        self._prover = prover
        self._position = position

    def __call__(self, guess: int, upper_bound: int) -> ProvedCost:
        """Return a guess's exact cost if that is below `upper_bound`, or else a lower bound."""
        cost = self._prover.cost_after(self._position, guess, upper_bound, self._choices)
        return ProvedCost(guess, cost, exact=cost < upper_bound)

    @cached_property
    def _choices(self) -> GuessChoices:
        """The position's legal guesses, which are found once and used for every call."""
        return self._prover.all_choices.at(self._position)


Workers = Callable[[TableRecipe, Iterable[int], Callable[[], int], WorkMeter], Iterator[ProvedCost]]
"""A function that costs guesses in other processes, as `workers.in_processes` does.

Its arguments are the recipe for the table, the guesses, a function that returns the current upper
bound, and a meter. Only callers that want other processes import `workers`.
"""
