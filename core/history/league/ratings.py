"""Who can be rated, their ratings, and who is better than whom on the evidence."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from enum import Enum, auto
from math import ceil, comb, sqrt
from typing import NamedTuple

import numpy as np

from core.history.league.model import Fit, Floats, Scores
from core.history.league.students_t import critical_t

GAMES_TO_BE_RATED = 5
"""The puzzles that a player must share with others. A group that has only just begun asks fewer."""

_CHANCE_OUTSIDE_INTERVAL = 0.05


class Measure(NamedTuple):
    """What the ratings need to know of the kind of score that they are given."""

    usual_variance: float
    """The variance of one game's score in most groups, apart from its player and its puzzle."""
    false_claim_chance: float
    """The share of groups of equal players in which anybody may be called better than another."""


# Together they must stay within 5%. The rest is spare, since scores aren't normally distributed.
GUESSES = Measure(usual_variance=0.8, false_claim_chance=0.03)
COSTS = Measure(usual_variance=0.1, false_claim_chance=0.01)


class Rating(NamedTuple):
    """Guesses a game beside the average rated player on the same puzzles. Lower is better."""

    value: float
    margin: float
    """Half the width of the 95% interval."""

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin


class Unrated(Enum):
    """The reason that a player has no rating."""

    TOO_FEW_GAMES = auto()
    NOT_LINKED = auto()
    """No chain of shared puzzles leads from them to the main body of the group."""


class Ratings:
    """The ratings of a group by one kind of score."""

    def __init__(self, scores: Scores, measure: Measure) -> None:
        # A puzzle that only one person played can't tell a good player from an easy day.
        shared = {puzzle: posted for puzzle, posted in scores.items() if len(posted) > 1}
        linked = _largest_linked_part(shared)
        self.game_counts = Counter(player for posted in linked.values() for player in posted)
        """The number of puzzles that each linked player shares with others."""
        self.by_player: dict[str, Rating] = {}
        """The rating of each player who has one, the best first."""
        self.effects: dict[str, float] = {}
        """The best estimate for every linked player, however few their games."""
        self._worse_players: dict[str, list[str]] = {}
        if linked:
            self._rate(linked, measure)

    def better_than(self, player: str) -> list[str]:
        """Return those who are worse than this player by more than luck explains, best first."""
        return self._worse_players.get(player, [])

    def why_unrated(self, player: str) -> Unrated | None:
        if player in self.by_player:
            return None
        return Unrated.TOO_FEW_GAMES if player in self.effects else Unrated.NOT_LINKED

    def _rate(self, scores: Scores, measure: Measure) -> None:
        players = sorted(self.game_counts)
        fit = Fit(scores, players, measure.usual_variance)

        games_needed = _games_needed(self.game_counts)
        is_rated = np.array([self.game_counts[player] >= games_needed for player in players])
        weights = is_rated / is_rated.sum()
        # Rounding lets equal players tie, and so stay in the order of their names.
        effects = np.round(fit.effects - weights @ fit.effects, 9)
        covariances = fit.covariances(weights)
        self.effects = dict(zip(players, effects.tolist(), strict=True))

        best_first = [row for row in np.argsort(effects, kind="stable").tolist() if is_rated[row]]
        for row in best_first:
            errors = critical_t(_CHANCE_OUTSIDE_INTERVAL, fit.degrees_of_freedom[row])
            margin = errors * sqrt(covariances[row, row])
            self.by_player[players[row]] = Rating(self.effects[players[row]], margin)

        compared = [
            row for row in best_first if self.game_counts[players[row]] >= GAMES_TO_BE_RATED
        ]
        worse_rows = _clearly_worse(fit, covariances, compared, measure.false_claim_chance)
        for row, others in worse_rows.items():
            self._worse_players[players[row]] = [players[other] for other in others]


def _games_needed(game_counts: Counter[str]) -> int:
    """Return the shared puzzles that a rating needs. At least two players always have as many."""
    _, (_, runner_up_games) = game_counts.most_common(2)
    return min(GAMES_TO_BE_RATED, ceil(runner_up_games / 2))


def _clearly_worse(
    fit: Fit, covariances: Floats, rows: list[int], false_claim_chance: float
) -> dict[int, list[int]]:
    """Map each of these players' rows to the rows of those who are worse beyond doubt."""
    if len(rows) < 2:
        return {}
    # Bonferroni's rule: the more pairs there are, the more chances luck has to part one.
    chance_for_a_pair = false_claim_chance / comb(len(rows), 2)
    errors = np.array([critical_t(chance_for_a_pair, fit.degrees_of_freedom[row]) for row in rows])
    variances = np.diag(covariances)[rows]
    effects = fit.effects[rows]

    worse_rows = {}
    for place, row in enumerate(rows):
        gaps = effects - effects[place]
        gap_variances = variances + variances[place] - 2 * covariances[row, rows]
        errors_needed = np.maximum(errors, errors[place])
        is_worse = (gaps > 0) & (gaps**2 > errors_needed**2 * gap_variances)
        worse_rows[row] = [rows[other] for other in np.flatnonzero(is_worse)]
    return worse_rows


def _largest_linked_part(scores: Scores) -> Scores:
    """Return the puzzles of the set of players, linked by shared puzzles, with the most games."""
    puzzles_by_player = defaultdict(list)
    for puzzle, posted in scores.items():
        for player in posted:
            puzzles_by_player[player].append(puzzle)

    parts = []
    while puzzles_by_player:
        part: dict[Hashable, dict[str, float]] = {}
        players_to_visit = [min(puzzles_by_player)]
        while players_to_visit:
            for puzzle in puzzles_by_player.pop(players_to_visit.pop(), []):
                if puzzle not in part:
                    part[puzzle] = dict(scores[puzzle])
                    players_to_visit.extend(scores[puzzle])
        parts.append(part)
    return max(parts, key=_game_count, default={})


def _game_count(scores: Scores) -> int:
    return sum(len(posted) for posted in scores.values())
