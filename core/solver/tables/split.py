"""How one guess divides all of a board's candidates.

These are the statistics that are shown beside a suggestion. They come from the board itself, so
they are right even where the search has worked on a sample.
"""

from typing import NamedTuple

import numpy as np

from core.advice import Suggestion
from core.board import Board
from core.solver.tables.arrays import Array
from core.solver.tables.sampling import candidate_weights, sample
from core.solver.tables.scorer import scorer_for

# This is more than any built-in list has, so only the largest Mastermind games are estimated.
_MOST_CANDIDATES = 45_000


class Split(NamedTuple):
    """Statistics on how one guess divides a board's candidates into groups, by their replies."""

    groups: int
    largest_group: int
    chance: float
    """The chance that the guess is the secret."""
    information: float
    """The bits that its reply is expected to give."""

    def suggestion(self, guess: str, expected: float, risk: float) -> Suggestion:
        """Return a `Suggestion` with these statistics, and the given expected guesses and risk."""
        return Suggestion(
            guess=guess,
            expected=expected,
            risk=risk,
            information=self.information,
            groups=self.groups,
            largest_group=self.largest_group,
            chance=self.chance,
        )


class Splitter:
    """A board's candidates, made ready to be split by any guess."""

    def __init__(self, board: Board) -> None:
        candidates = board.candidates
        weights = candidate_weights(board)
        if len(candidates) > _MOST_CANDIDATES:
            candidates = sample(candidates, _MOST_CANDIDATES)
            weights = np.ones(len(candidates))
        self._rules = board.rules
        self._sample_scale = len(board.candidates) / len(candidates)
        self._scorer = scorer_for(board.rules, list(candidates))
        self._chances: Array = weights / weights.sum()

    def split(self, guess: str) -> Split:
        """Group the candidates by their replies to a guess, and return statistics on the groups."""
        replies = self._scorer.replies(guess)
        sizes = np.bincount(replies)
        chances = np.bincount(replies, self._chances)
        codes = np.flatnonzero(sizes)
        largest_first = codes[np.argsort(-sizes[codes], kind="stable")]
        group_chances = chances[largest_first]
        winning_code = self._scorer.code(self._rules.score(guess, guess))
        return Split(
            groups=len(codes),
            largest_group=round(self._sample_scale * int(sizes.max())),
            chance=float(chances[winning_code]) if winning_code in codes else 0,
            information=abs(float(np.dot(group_chances, np.log2(group_chances)))),
        )
