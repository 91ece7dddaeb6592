"""How one guess divides all of a board's candidates."""

from typing import NamedTuple

import numpy as np

from core.advice import Suggestion
from core.board import Board
from core.solver.tables.sampling import sample, weights_of
from core.solver.tables.scorer import Array, scorer_for

_MOST = 45_000  # more than any built-in list; only the largest Mastermind games are estimated


class Split(NamedTuple):
    """The largest group comes first."""

    sizes: list[int]
    chances: list[float]
    won: int | None
    """The group that the guess itself wins, if it is a candidate."""
    information: float

    @property
    def winning(self) -> float:
        return 0 if self.won is None else self.chances[self.won]

    def suggestion(self, guess: str, expected: float, risk: float) -> Suggestion:
        groups, largest = len(self.sizes), self.sizes[0]
        return Suggestion(guess, expected, risk, self.information, groups, largest, self.winning)


class Splitter:
    def __init__(self, board: Board) -> None:
        candidates, weights = board.candidates, weights_of(board)
        if len(candidates) > _MOST:
            candidates = sample(candidates, _MOST)
            weights = np.ones(len(candidates))
        self._rules = board.rules
        self._scale = len(board.candidates) / len(candidates)
        self._scorer = scorer_for(board.rules, list(candidates))
        self._chances: Array = weights / weights.sum()

    def __call__(self, guess: str) -> Split:
        replies = self._scorer.replies(guess)
        win = self._scorer.code(self._rules.score(guess, guess))
        sizes, chances = np.bincount(replies), np.bincount(replies, self._chances)
        found = np.flatnonzero(sizes)
        found = found[np.argsort(-sizes[found], kind="stable")]
        return Split(
            np.rint(self._scale * sizes[found]).astype(int).tolist(),
            chances[found].tolist(),
            found.tolist().index(win) if win in found else None,
            abs(float(np.dot(chances[found], np.log2(chances[found])))),
        )
