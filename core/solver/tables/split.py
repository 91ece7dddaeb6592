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
        """Return a `Suggestion` of the guess that splits the candidates in this way.

        `expected` is the mean number of guesses to finish, and `risk` is the chance of losing.
        """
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
        """Take a board's candidates and their chances, or a sample if there are too many."""
        candidates = board.candidates
        weights = candidate_weights(board)
        if len(candidates) > _MOST_CANDIDATES:
            candidates = sample(candidates, _MOST_CANDIDATES)
            weights = np.ones(len(candidates))
        self._rules = board.rules
        self._sample_scale = len(board.candidates) / len(candidates)
        """How many of the board's candidates each one here stands for. It is 1 unless sampled."""
        self._scorer = scorer_for(board.rules, list(candidates))
        self._chances: Array = weights / weights.sum()

    def split(self, guess: str) -> Split:
        """Group the candidates by their replies to a guess, and return statistics on the groups."""
        # Each reply is coded as a small integer, which is its index in `sizes` and `chances`.
        reply_by_candidate = self._scorer.replies(guess)
        sizes = np.bincount(reply_by_candidate)
        chances = np.bincount(reply_by_candidate, weights=self._chances)
        possible_replies = np.flatnonzero(sizes)
        winning_reply = self._scorer.code(self._rules.score(guess, guess))

        # Rounding errors depend on the order of a sum. Sorting the groups by size makes two
        # guesses that split alike get exactly the same information.
        largest_first = possible_replies[np.argsort(-sizes[possible_replies], kind="stable")]
        information = _entropy(chances[largest_first])
        # If the candidates are only a sample, the size is scaled up to the whole board.
        largest_group = round(self._sample_scale * int(sizes.max()))
        return Split(
            groups=len(possible_replies),
            largest_group=largest_group,
            chance=float(chances[winning_reply]) if winning_reply in possible_replies else 0,
            information=information,
        )


def _entropy(chances: Array) -> float:
    """Return the entropy, in bits, of outcomes that have these chances."""
    negative_entropy = float(np.dot(chances, np.log2(chances)))
    return abs(negative_entropy)  # a minus sign would turn 0.0 into -0.0
