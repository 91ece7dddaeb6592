"""A long proof across guesses: its progress, and the file that it can be resumed from."""

import json
import os
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from hashlib import sha256
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import click

from app.cli.writing import is_stream, write_whole
from core import Board, Checkpoint, GameError, Placings
from core.phrases import counted
from core.solver import Solver
from core.solver.exact.workers import in_processes

_CHECKPOINT_KEY = "wordgames-tui proof"
_MOST_CORES = 61  # a process pool on Windows takes no more

_SECONDS_BETWEEN_SAVES = 5
_SECONDS_BETWEEN_LINES_IN_A_TERMINAL = 1
_SECONDS_BETWEEN_LINES_IN_A_LOG = 10  # there, each line stays

_MOST_OF_A_UNIT = 100  # a time of more seconds is given in minutes, and of more minutes in hours


def prove(
    solver: Solver,
    board: Board,
    tries: int | None,
    top: int,
    *,
    cores: int | None,
    file: Path | None,
) -> Placings:
    """Return the `top` guesses, proved on so many cores or else on all of them.

    The work is saved in the file, and goes on from whatever an earlier run left there.
    """
    most_cores = min(_usable_cores(), _MOST_CORES)
    cores = min(cores or most_cores, most_cores)
    workers = partial(in_processes, cores) if cores > 1 else None
    checkpoint = _read_checkpoint(file) if file else None
    steps = solver.rank_by_games(board, tries, top, workers=workers, resume=checkpoint)
    with closing(steps):
        return _run_to_the_end(steps, file)


def _usable_cores() -> int:
    """Return how many cores this process may use. A container may be allowed only a few."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _run_to_the_end(steps: Iterator[Placings], file: Path | None) -> Placings:
    """Return a proof's last step. Its work is saved as it goes, and however it ends."""
    latest = next(steps)
    _save_checkpoint(latest, file)  # at once, so that a file that can't be written costs no work
    progress = _ProgressLine()
    saved_at = time.monotonic()
    try:
        for latest in steps:
            progress.show(latest)
            if time.monotonic() > saved_at + _SECONDS_BETWEEN_SAVES:
                _save_checkpoint(latest, file)
                saved_at = time.monotonic()
    except KeyboardInterrupt:
        advice = "The same command goes on from here" if file else "--resume FILE keeps its work"
        left = counted(latest.unsettled, "guess")
        raise click.ClickException(f"the proof was stopped with {left} to go. {advice}") from None
    finally:
        progress.erase()
        _save_checkpoint(latest, file)
    return latest


def _read_checkpoint(file: Path) -> Checkpoint | None:
    """Return what an earlier run left in the file, or None if it is missing or empty."""
    if is_stream(file):
        raise GameError(f"{file} isn't an ordinary file, so a proof can't be kept in it")
    data = file.read_bytes() if file.exists() else b""
    if not data:
        return None
    # The file may hold anything, and each of these errors means that it isn't a checkpoint.
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        stored = json.loads(data)
        checkpoint = Checkpoint(**stored[_CHECKPOINT_KEY])
        costs = [*checkpoint.exact.values(), *checkpoint.floors.values()]
        if stored["digest"] == _digest(checkpoint) and all(type(cost) is int for cost in costs):
            return checkpoint
    raise GameError(f"{file} isn't a saved proof, or has been damaged. It is left as it is")


def _save_checkpoint(placings: Placings, file: Path | None) -> None:
    checkpoint = placings.checkpoint
    if file and checkpoint:
        stored = {_CHECKPOINT_KEY: checkpoint._asdict(), "digest": _digest(checkpoint)}
        write_whole(file, json.dumps(stored).encode())


def _digest(checkpoint: Checkpoint) -> str:
    """Return a checkpoint's hash, so that a figure changed by accident can't pass for proved."""
    return sha256(json.dumps(checkpoint).encode()).hexdigest()


class _Moment(NamedTuple):
    """A time during a proof, and the number of guesses that were still unsettled then."""

    time: float
    unsettled: int


class _ProgressLine:
    """A line on how far a proof has come. In a terminal, each takes the place of the last."""

    def __init__(self) -> None:
        self._in_terminal = sys.stderr.isatty()
        self._seconds_between_lines = _SECONDS_BETWEEN_LINES_IN_A_LOG
        if self._in_terminal:
            self._seconds_between_lines = _SECONDS_BETWEEN_LINES_IN_A_TERMINAL
        self._started_at = time.monotonic()
        self._shown_at = self._started_at
        self._line = ""
        self._moments: list[_Moment] = []

    def show(self, placings: Placings) -> None:
        """Note a step of the proof, and print a line if one is due."""
        now = time.monotonic()
        self._moments.append(_Moment(now, placings.unsettled))
        if not placings.unsettled or now < self._shown_at + self._seconds_between_lines:
            return
        left = counted(placings.unsettled, "guess")
        line = f"Proving: {placings.progress:.1%} done, {left} to go"
        seconds_left = self._seconds_left()
        if seconds_left is not None:
            line += f", about {_duration(seconds_left)} at this rate"
        self.erase()
        click.echo(line, err=True, nl=not self._in_terminal)
        self._shown_at = now
        self._line = line

    def erase(self) -> None:
        """Blank the last line, if it is in a terminal."""
        if self._in_terminal and self._line:
            blanks = " " * len(self._line)
            click.echo(f"\r{blanks}\r", err=True, nl=False)

    def _seconds_left(self) -> float | None:
        """Return an estimate of the time to go, or None if no guess has been settled lately.

        The hardest guesses come first, so it goes by the later half of the time so far.
        """
        now = self._moments[-1]
        halfway = (self._started_at + now.time) / 2
        moments_before_halfway = bisect_left(self._moments, halfway, key=attrgetter("time"))
        then = self._moments[max(moments_before_halfway - 1, 0)]
        settled_since = then.unsettled - now.unsettled
        if settled_since <= 0:
            return None
        return now.unsettled * (now.time - then.time) / settled_since


def _duration(seconds: float) -> str:
    """Return a time in seconds, minutes or hours, whichever suits its length."""
    if seconds < _MOST_OF_A_UNIT:
        return counted(max(round(seconds), 1), "second")
    minutes = seconds / 60
    if minutes < _MOST_OF_A_UNIT:
        return f"{minutes:.0f} minutes"
    return f"{minutes / 60:,.1f} hours"
