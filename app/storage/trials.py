"""Storage for trials, which are attempts at training puzzles, in a history's progress table."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter

from msgspec import ValidationError, convert, to_builtins

from app.storage.history import History
from app.storage.import_checks import PLAUSIBLE_YEARS
from core import Game
from core.history.training import Rating, Trial

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_IMPOSSIBLE_RATING = 10_000  # far above any that training gives, so it can only be damage
_HIGHEST_UNRATED_SCORE = 999  # a rush's score is the number of puzzles solved


def read_trials(history: History) -> list[Trial]:
    """Return the player's attempts at training puzzles, the oldest first, without invalid ones."""
    trials = []
    # An older version of the database had no trials. It stored only a "mended:" entry for each past
    # mistake that the player had corrected in training.
    for name in sorted(history.progress("mended:")):
        trials += _trials_of_mended_mistake(name.removeprefix("mended:"))
    for _name, value in sorted(history.progress("trial:").items()):
        with suppress(ValidationError):  # a damaged entry is skipped
            trial = convert(value, Trial)
            if _is_plausible(trial):
                trials.append(trial)
    return sorted(trials, key=attrgetter("when"))


def _trials_of_mended_mistake(subject: str) -> list[Trial]:
    """Convert an old database's note that a past mistake was corrected in training into trials.

    A trial is an attempt at a training puzzle, and `subject` identifies the mistake. The note has
    neither a game nor a date. So each game gets one successful, unrated trial, dated long ago.
    """
    puzzle_kind = "mistakes"  # a replay of one of the player's own mistakes
    return [Trial(game, _LONG_AGO, puzzle_kind, subject, rating=0, score=1) for game in Game]


def _is_plausible(trial: Trial) -> bool:
    """Whether a stored trial's date, rating and score are all within their valid ranges."""
    if trial.when.tzinfo is None or trial.when.year not in PLAUSIBLE_YEARS:
        return False
    if not 0 <= trial.rating < _IMPOSSIBLE_RATING:
        return False
    # A rating of 0 marks an unrated trial, whose score may be a count rather than a fraction.
    highest_score = 1 if trial.rating else _HIGHEST_UNRATED_SCORE
    return 0 <= trial.score <= highest_score


def save_trial(history: History, trial: Trial, number: int) -> None:
    """Store an attempt at a training puzzle.

    `number` is its sequence number, which orders trials that have the same timestamp.
    """
    # The random part keeps apart the trials of two machines, whose numbers may be the same.
    name = f"trial:{number:06}-{os.urandom(4).hex()}"
    history.save_value("progress", name, to_builtins(trial))


def first_rating(history: History, game: Game) -> Rating:
    """Return the training rating from which the player's stored trials in this game start.

    Trials are attempts at puzzles. This is normally the default rating. But an old database stored
    the current rating in place of trials, and if that is valid, it is the starting point.
    """
    match history.value("progress", f"rating:{game}"):
        case {"points": int(points) | float(points), "puzzles": int(puzzles)}:
            if abs(points) < _IMPOSSIBLE_RATING:
                return Rating(points, max(puzzles, 0))
    return Rating()
