"""The stored results of training puzzles, and the rating and schedule derived from them.

Each attempt is stored as a `Trial`. Merging two machines' training only takes the union of their
trials, so nothing that was done on either is lost.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from core.games.catalog import Game

UNRATED = 0
"""A puzzle with this rating doesn't change the player's rating."""

# The wait before a past mistake is set again, after one, two and three successes in a row.
_REVIEW_INTERVALS = (timedelta(days=3), timedelta(days=10), timedelta(days=30))

_TENFOLD_ODDS = 400  # on Elo's scale, a lead of so many points makes the odds ten to one
# The most that one puzzle can move a rating. It is large at first, so that a level is soon found.
_FIRST_STEP = 80
_STEP_SHRINKS_BY = 4  # with each puzzle
_SMALLEST_STEP = 24


class Trial(NamedTuple):
    """One attempt at a training puzzle, or at a rush, which is a timed run of puzzles."""

    game: Game
    when: datetime
    kind: str
    subject: str
    """The habit, the mistake or the day that it was about; or a rush's mode."""
    rating: int
    """The puzzle's Elo rating, or `UNRATED`."""
    score: float
    """How well it went, from 0 to 1. For a whole rush, this is the puzzles solved."""


def expected_score(player: float, puzzle: float) -> float:
    """Return the chance that a player solves a puzzle, from their two Elo ratings."""
    odds_against = 10 ** ((puzzle - player) / _TENFOLD_ODDS)
    return 1 / (1 + odds_against)


class Rating(NamedTuple):
    """A player's Elo rating, and the number of puzzles that it rests on."""

    points: float = 1000
    puzzles: int = 0

    def score_for(self, puzzle_rating: int, credit: float) -> float:
        """Return the score with which a puzzle earns the share `credit` of its full gain.

        A miss has no credit, and scores 0. Any right answer scores more than was expected, so it
        never lowers the rating, however many hints it took.
        """
        if credit in (0, 1) or puzzle_rating == UNRATED:
            return credit
        expected = expected_score(self.points, puzzle_rating)
        return expected + credit * (1 - expected)

    def after(self, trial: Trial) -> "Rating":
        """Return the rating after one more puzzle, by the Elo update.

        It moves in proportion to how far the score was from the expected one. The step (Elo's
        K-factor) starts large, and shrinks to a minimum as more puzzles are played.
        """
        if trial.rating == UNRATED:
            return self
        surprise = trial.score - expected_score(self.points, trial.rating)
        step = max(_FIRST_STEP - _STEP_SHRINKS_BY * self.puzzles, _SMALLEST_STEP)
        return Rating(self.points + step * surprise, self.puzzles + 1)


def ratings(start: Rating, trials: Iterable[Trial]) -> list[Rating]:
    """Return the starting rating, followed by the rating after each rated trial."""
    history = [start]
    for trial in trials:
        if trial.rating != UNRATED:
            history.append(history[-1].after(trial))
    return history


def is_due(trials: Sequence[Trial], now: datetime) -> bool:
    """Whether a past mistake should be set as a puzzle again, by spaced repetition.

    `trials` are the attempts at that puzzle, oldest first. It is due at once if it was never tried,
    or if the last attempt failed. Each success in a row lengthens the wait, and after enough of
    them it is never set again.
    """
    successes_in_a_row = 0
    for trial in reversed(trials):
        has_full_marks = trial.score >= 1  # scores run from 0 to 1
        if not has_full_marks:
            break
        successes_in_a_row += 1
    if successes_in_a_row == 0:
        return True
    if successes_in_a_row > len(_REVIEW_INTERVALS):
        return False
    return now >= trials[-1].when + _REVIEW_INTERVALS[successes_in_a_row - 1]
