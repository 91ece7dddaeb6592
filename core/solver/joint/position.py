"""A position on several boards: the candidates of each, and the tries that are left.

The boards' secrets are taken to be independent. The boards have all had the same guesses, so two of
them have either the same candidates, which makes them twins, or none in common.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from core.solver.tables.arrays import Array, Indices
from core.solver.tables.reply_table import Group


class Candidates:
    """One board's candidates. A table makes each such set once, so twins are the same object."""

    def __init__(self, rows: Group, weight_by_row: Sequence[float]) -> None:
        """Describe the candidates in these rows of a table, of which the first is the likeliest."""
        self.rows = rows
        self.size = len(rows)
        self.likeliest = rows[0]
        self.weights = [weight_by_row[row] for row in rows]
        self.weight = sum(self.weights)
        self.top_chance = self.weights[0] / self.weight
        """The chance that the likeliest candidate is the secret."""
        self.sort_key = (self.size, self.likeliest)
        self.parts_by_guess: dict[int, tuple[Candidates, ...]] = {}
        """The cache of `JointTable.split`."""

    @property
    def has_equal_odds(self) -> bool:
        return self.weights[0] == self.weights[-1]

    @cached_property
    def row_array(self) -> Indices:
        return np.array(self.rows)

    @cached_property
    def chances(self) -> Array:
        """The chance that each candidate is the secret."""
        return np.divide(self.weights, self.weight)


class JointPosition(NamedTuple):
    """The unsolved boards, and the tries that are left."""

    boards: tuple[Candidates, ...]
    """The board with the fewest candidates comes first, so that their order doesn't matter."""
    tries: int

    @property
    def deal_count(self) -> int:
        """The number of deals. A deal is one possible secret for each board."""
        return prod(board.size for board in self.boards)

    @property
    def spare_tries(self) -> int:
        """The most misses that may still leave a win, or less than 0 if the round is lost anyway.

        Twins count as one board, because one guess may win them both.
        """
        return self.tries - len(set(self.boards))

    @property
    def has_twins(self) -> bool:
        return len(set(self.boards)) < len(self.boards)

    @property
    def certain_word(self) -> int | None:
        """The row of a word that is some board's last candidate, if there is such a word."""
        smallest = self.boards[0]
        return smallest.likeliest if smallest.size == 1 else None

    @property
    def least_miss_chance(self) -> float:
        """The chance of a miss for the guess that is likeliest to win a board."""
        boards = self.boards
        return min([(1 - board.top_chance) ** boards.count(board) for board in boards])

    @property
    def expected_secrets(self) -> float:
        """How many different secrets the boards have on average, since twins may share one."""
        total = 0.0
        for board, twin_count in Counter(self.boards).items():
            chances_on_any_twin = 1 - (1 - board.chances) ** twin_count
            total += float(chances_on_any_twin.sum())
        return total

    def miss_chance(self, guess: int) -> float:
        """Return the chance that a guess wins no board."""
        chance = 1.0
        for board in self.boards:
            if guess in board.rows:
                weight = board.weights[board.rows.index(guess)]
                chance *= 1 - weight / board.weight
        return chance


class Value(NamedTuple):
    """What a position comes to on average, with good play from it."""

    misses: float
    """The guesses beyond one for each secret. A lost round counts as all its tries."""
    risk: float
    """The chance of losing the round."""

    def cost(self, loss_price: float) -> float:
        """Return the value as one number, given what a loss is worth in guesses."""
        return self.misses + loss_price * self.risk
