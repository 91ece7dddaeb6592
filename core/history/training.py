"""What is remembered of training: a trial for each puzzle, from which all else is derived.

Two machines' trials are simply put together, so nothing that was done on either is lost.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from core.games.setup import Game

_RESTS = timedelta(days=3), timedelta(days=10), timedelta(days=30)


class Trial(NamedTuple):
    game: Game
    when: datetime
    kind: str
    subject: str
    """The habit, the mistake or the day that it was about; or a rush's mode."""
    rating: int
    """The puzzle's, or 0 if it moves no rating."""
    score: float
    """From 0 to 1. For a whole rush, the puzzles solved."""


def expected_score(player: float, puzzle: float) -> float:
    return 1 / (1 + 10 ** ((puzzle - player) / 400))


class Rating(NamedTuple):
    points: float = 1000
    puzzles: int = 0

    def after(self, trial: Trial) -> "Rating":
        """Elo's rule, with large steps at first so that a level is soon found."""
        surprise = trial.score - expected_score(self.points, trial.rating)
        return Rating(self.points + max(80 - 4 * self.puzzles, 24) * surprise, self.puzzles + 1)


def ratings(start: Rating, trials: Iterable[Trial]) -> list[Rating]:
    """At the start, and after each trial that moves it."""
    found = [start]
    for trial in trials:
        if trial.rating:
            found.append(found[-1].after(trial))
    return found


def is_due(trials: Sequence[Trial], now: datetime) -> bool:
    """Of one mistake. Each time that it is mended it rests for longer, and at last for good."""
    mended = next((n for n, trial in enumerate(reversed(trials)) if trial.score < 1), len(trials))
    return not mended or (mended <= len(_RESTS) and now >= trials[-1].when + _RESTS[mended - 1])
