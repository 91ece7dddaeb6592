"""Training, as it is kept among a history's progress."""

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
_HIGHEST_UNRATED_SCORE = 999


def read_trials(history: History) -> list[Trial]:
    """Return the player's trials, the oldest first. An entry that makes no sense is left out."""
    trials = []
    for name in sorted(history.progress("mended:")):
        trials += _trials_of_mended_mistake(name.removeprefix("mended:"))
    for _name, value in sorted(history.progress("trial:").items()):
        with suppress(ValidationError):
            trial = convert(value, Trial)
            if _is_plausible(trial):
                trials.append(trial)
    return sorted(trials, key=attrgetter("when"))


def _trials_of_mended_mistake(subject: str) -> list[Trial]:
    """Return a success in every game, since format 2 kept neither a mistake's game nor the day."""
    return [Trial(game, _LONG_AGO, "mistakes", subject, rating=0, score=1) for game in Game]


def _is_plausible(trial: Trial) -> bool:
    if trial.when.tzinfo is None or trial.when.year not in PLAUSIBLE_YEARS:
        return False
    if not 0 <= trial.rating < _IMPOSSIBLE_RATING:
        return False
    highest_score = 1 if trial.rating else _HIGHEST_UNRATED_SCORE
    return 0 <= trial.score <= highest_score


def save_trial(history: History, trial: Trial, number: int) -> None:
    """Store a trial. Its `number` keeps the trials of one second in their order."""
    # The random part keeps apart the trials of two machines, whose numbers may be the same.
    name = f"trial:{number:06}-{os.urandom(4).hex()}"
    history.save_value("progress", name, to_builtins(trial))


def first_rating(history: History, game: Game) -> Rating:
    """Return the rating before the first stored trial. Format 2 kept a rating, and no trials."""
    match history.value("progress", f"rating:{game}"):
        case {"points": int(points) | float(points), "puzzles": int(puzzles)}:
            if abs(points) < _IMPOSSIBLE_RATING:
                return Rating(points, max(puzzles, 0))
    return Rating()
