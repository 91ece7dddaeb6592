"""The least-squares fit of: score = the player's effect + the puzzle's effect + luck."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Scores = Mapping[Hashable, Mapping[str, float]]
"""Each puzzle's scores, by the name of the player."""
Floats = NDArray[np.float64]

_GAMES_OF_USUAL_VARIANCE = 2
"""The weight of the usual variance, so that a few identical scores don't pass for certainty."""
_GAMES_OF_GROUP_VARIANCE = 20
"""The weight of the group's variance in a player's own. It suits spreads that differ by a sixth."""


class Fit:
    """The players' effects and their uncertainty. Each array is in the order of `players`."""

    def __init__(self, scores: Scores, players: Sequence[str], usual_variance: float) -> None:
        """Fit scores in which every puzzle has several players, and all the players are linked.

        `usual_variance` is that of one game's luck in most groups.
        """
        played, values = _as_matrices(scores, players)
        turnouts = played.sum(axis=0)
        game_counts = played.sum(axis=1)

        # Measuring each score from its puzzle's mean eliminates the puzzles' effects, and leaves
        # one normal equation for each player.
        deviations = _from_puzzle_means(values, played)
        equations = np.diag(game_counts) - (played / turnouts) @ played.T
        # They fix only the differences between players. The added constant makes the sum zero.
        self._inverse = np.linalg.inv(equations + 1 / len(players))
        self.effects: Floats = self._inverse @ deviations.sum(axis=1)

        fitted = _from_puzzle_means(played * self.effects[:, np.newaxis], played)
        squared_residuals = ((deviations - fitted) ** 2).sum(axis=1)
        effect_count = len(scores) + len(players) - 1
        group_freedom = int(game_counts.sum()) - effect_count
        group_variance = _group_variance(squared_residuals.sum(), group_freedom, usual_variance)

        # A residual is smaller than the luck behind it, since its puzzle's mean takes a part.
        part_left = np.diag(equations) / game_counts
        own_squares = squared_residuals / part_left
        own_freedom = game_counts - 1
        freedom = own_freedom + _GAMES_OF_GROUP_VARIANCE
        variances = (own_squares + _GAMES_OF_GROUP_VARIANCE * group_variance) / freedom
        self._spreads = np.sqrt(variances)
        self.degrees_of_freedom: list[int] = [
            int(min(own, max(group_freedom, 1))) for own in freedom
        ]

    def covariances(self, weights: Floats) -> Floats:
        """Return the covariances of the effects, when measured from their mean by these weights."""
        with_mean = self._inverse @ weights
        of_mean = weights @ with_mean
        centred = self._inverse - np.add.outer(with_mean, with_mean) + of_mean
        covariances: Floats = centred * np.outer(self._spreads, self._spreads)
        return covariances


def _as_matrices(scores: Scores, players: Sequence[str]) -> tuple[Floats, Floats]:
    """Return who played (1 or 0) and their scores, in a row for each player."""
    row_of = {player: row for row, player in enumerate(players)}
    played = np.zeros((len(players), len(scores)))
    values = np.zeros_like(played)
    for column, puzzle_scores in enumerate(scores.values()):
        rows = [row_of[player] for player in puzzle_scores]
        played[rows, column] = 1
        values[rows, column] = list(puzzle_scores.values())
    return played, values


def _from_puzzle_means(values: Floats, played: Floats) -> Floats:
    """Return each value less the mean of its puzzle's, and 0 where no game was played."""
    means = values.sum(axis=0) / played.sum(axis=0)
    deviations: Floats = (values - means) * played
    return deviations


def _group_variance(squares: float, freedom: int, usual_variance: float) -> float:
    """Return the variance of one game's luck. The usual one may raise it, and never lowers it."""
    measured = squares / max(freedom, 1)
    usual_squares = _GAMES_OF_USUAL_VARIANCE * usual_variance
    blended = (squares + usual_squares) / (freedom + _GAMES_OF_USUAL_VARIANCE)
    return max(measured, blended)
