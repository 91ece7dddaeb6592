"""What is remembered of training: a trial for each puzzle, from which all else is derived.

Two machines' trials are simply put together, so nothing that was done on either is lost.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from core.games.setup import Game

# How long a mistake rests after it has been mended once, twice and three times in a row.
_RESTS = (timedelta(days=3), timedelta(days=10), timedelta(days=30))

_TENFOLD_ODDS = 400  # on Elo's scale, a lead of so many points makes the odds ten to one
# The most that one puzzle can move a rating. It is large at first, so that a level is soon found.
_FIRST_STEP = 80
_STEP_SHRINKS_BY = 4  # with each puzzle
_SMALLEST_STEP = 24


class Trial(NamedTuple):
    """One attempt at a training puzzle, or at a whole rush of them."""

    game: Game
    when: datetime
    kind: str
    subject: str
    """The habit, the mistake or the day that it was about; or a rush's mode."""
    rating: int
    """The puzzle's rating, or 0 if the trial doesn't move the player's."""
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

    def after(self, trial: Trial) -> "Rating":
        """Return this rating, moved by how much better or worse than expected a trial went."""
        surprise = trial.score - expected_score(self.points, trial.rating)
        step = max(_FIRST_STEP - _STEP_SHRINKS_BY * self.puzzles, _SMALLEST_STEP)
        return Rating(self.points + step * surprise, self.puzzles + 1)


def ratings(start: Rating, trials: Iterable[Trial]) -> list[Rating]:
    """Return the rating at the start, and after each trial that moves it."""
    history = [start]
    for trial in trials:
        if trial.rating:
            history.append(history[-1].after(trial))
    return history


def is_due(trials: Sequence[Trial], now: datetime) -> bool:
    """Whether a past mistake should be set again, given the trials of it.

    Each time that it is mended it rests for longer, and at last for good.
    """
    mended_in_a_row = 0
    for trial in reversed(trials):
        if trial.score < 1:
            break
        mended_in_a_row += 1
    if mended_in_a_row == 0:
        return True
    if mended_in_a_row > len(_RESTS):
        return False
    return now >= trials[-1].when + _RESTS[mended_in_a_row - 1]
