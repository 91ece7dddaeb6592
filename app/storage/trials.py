"""Training, as it is kept among a history's progress."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter

from msgspec import ValidationError, convert, to_builtins

from app.storage.history import History
from core import Game
from core.history.training import Rating, Trial

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_HIGHEST = 10_000


def read_trials(history: History) -> list[Trial]:
    """Oldest first. What makes no sense is passed over."""
    trials = []
    for name, value in sorted(history.values("progress").items()):
        kind, _, subject = name.partition(":")
        with suppress(ValidationError):
            if kind == "trial" and _is_sound(trial := convert(value, Trial)):
                trials.append(trial)
        if kind == "mended":  # format 2 kept neither the game nor the day
            trials += [Trial(game, _LONG_AGO, "mistakes", subject, 0, 1) for game in Game]
    return sorted(trials, key=attrgetter("when"))


def _is_sound(trial: Trial) -> bool:
    dated = trial.when.tzinfo is not None and 1900 < trial.when.year < 9000
    return (
        dated and 0 <= trial.rating < _HIGHEST and 0 <= trial.score <= (1 if trial.rating else 999)
    )


def save_trial(history: History, trial: Trial, number: int) -> None:
    """Its `number` keeps those of one second in their order."""
    name = f"trial:{number:06}-{os.urandom(4).hex()}"
    history.save_value("progress", name, to_builtins(trial))


def first_rating(history: History, game: Game) -> Rating:
    """Where the trials take over: format 2 kept only the rating itself."""
    match history.values("progress", name := f"rating:{game}").get(name):
        case {"points": int(n) | float(n), "puzzles": int(puzzles)} if abs(n) < _HIGHEST:
            return Rating(n, max(puzzles, 0))
    return Rating()
