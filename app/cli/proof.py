"""Running the long search that proves which guesses are best, with progress and checkpoints."""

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

_NEXT_UNIT_FROM = 100
"""From this many seconds, a duration is given in minutes, and from this many minutes in hours."""


def prove(
    solver: Solver,
    board: Board,
    tries: int | None,
    top: int,
    *,
    cores: int | None,
    file: Path | None,
) -> Placings:
    """Search exhaustively for a board's `top` best guesses, and return them ranked.

    `cores` is the most processes to use, or None for one on each available core. If `file` is
    given, the search resumes from any checkpoint in it, and saves its progress there.
    """
    process_count = min(_usable_cores(), _MOST_CORES)
    if cores:
        process_count = min(cores, process_count)
    # Without workers, the search runs in this process.
    workers = partial(in_processes, process_count) if process_count > 1 else None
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
    """Run a search to completion while showing its progress, and return its final ranking.

    `steps` yields the ranking so far. A checkpoint is saved in `file`, if there is one, every few
    seconds and again at the end, even after an error or Ctrl+C.
    """
    latest = next(steps)
    _save_checkpoint(latest, file)  # at once, to find an unwritable file before any work is done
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
    """Return the checkpoint that an earlier search saved, or None if the file is absent or empty.

    This raises `GameError` if the file holds anything other than an undamaged checkpoint.
    """
    if is_stream(file):
        raise GameError(f"{file} isn't an ordinary file, so a proof can't be kept in it")
    data = file.read_bytes() if file.exists() else b""
    if not data:
        return None
    # The file may hold anything, and each of these errors means that it isn't a checkpoint.
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        stored = json.loads(data)
        checkpoint = Checkpoint(**stored[_CHECKPOINT_KEY])
        # `exact` has the guesses' proved costs, and `floors` the ruled-out ones' lower bounds.
        costs = [*checkpoint.exact.values(), *checkpoint.floors.values()]
        is_unaltered = stored["digest"] == _digest(checkpoint)
        if is_unaltered and all(type(cost) is int for cost in costs):
            return checkpoint
    raise GameError(f"{file} isn't a saved proof, or has been damaged. It is left as it is")


def _save_checkpoint(placings: Placings, file: Path | None) -> None:
    """Write a search's checkpoint to a file, with its hash. Do nothing if either is None."""
    checkpoint = placings.checkpoint
    if file and checkpoint:
        stored = {_CHECKPOINT_KEY: checkpoint._asdict(), "digest": _digest(checkpoint)}
        write_whole(file, json.dumps(stored).encode())


def _digest(checkpoint: Checkpoint) -> str:
    """Return a checkpoint's SHA-256 hash, which is stored with it to detect accidental changes."""
    return sha256(json.dumps(checkpoint).encode()).hexdigest()


class _ProgressSample(NamedTuple):
    """A time during a search, and the number of guesses that it still had to evaluate then."""

    time: float
    unsettled: int


class _ProgressLine:
    """A progress report on standard error. In a terminal, each line overwrites the previous one."""

    def __init__(self) -> None:
        """Start timing a search. Nothing is printed until `show` is called."""
        self._in_terminal = sys.stderr.isatty()
        self._seconds_between_lines = _SECONDS_BETWEEN_LINES_IN_A_LOG
        if self._in_terminal:
            self._seconds_between_lines = _SECONDS_BETWEEN_LINES_IN_A_TERMINAL
        self._started_at = time.monotonic()
        self._shown_at = self._started_at
        self._line = ""
        """The text that was printed last, which `erase` has to cover."""
        self._samples: list[_ProgressSample] = []
        """The progress at each call of `show`, for estimating the time left."""

    def show(self, placings: Placings) -> None:
        """Record the search's latest progress, and print it if a new line is due.

        For example: "Proving: 12.5% done, 900 guesses to go, about 40 seconds at this rate".
        """
        now = time.monotonic()
        self._samples.append(_ProgressSample(now, placings.unsettled))
        is_finished = placings.unsettled == 0
        is_too_soon = now < self._shown_at + self._seconds_between_lines
        if is_finished or is_too_soon:
            return
        left = counted(placings.unsettled, "guess")
        line = f"Proving: {placings.progress:.1%} done, {left} to go"
        seconds_left = self._seconds_left()
        if seconds_left is not None:
            line += f", about {_format_duration(seconds_left)} at this rate"
        self.erase()
        click.echo(line, err=True, nl=not self._in_terminal)
        self._shown_at = now
        self._line = line

    def erase(self) -> None:
        """Overwrite the latest progress line with spaces, if it was printed to a terminal."""
        if self._in_terminal and self._line:
            blanks = " " * len(self._line)
            click.echo(f"\r{blanks}\r", err=True, nl=False)

    def _seconds_left(self) -> float | None:
        """Estimate the seconds that the search has left, or return None without recent progress.

        The estimate assumes that the remaining guesses will be evaluated at the same rate as in the
        second half of the time so far. The first half is ignored because the slowest guesses come
        first.
        """
        latest = self._samples[-1]
        halfway_time = (self._started_at + latest.time) / 2
        at_halfway = self._last_sample_before(halfway_time)
        guesses_evaluated = at_halfway.unsettled - latest.unsettled
        if guesses_evaluated <= 0:
            return None
        seconds_taken = latest.time - at_halfway.time
        return latest.unsettled * seconds_taken / guesses_evaluated

    def _last_sample_before(self, moment: float) -> _ProgressSample:
        """Return the last sample taken before a moment, or the first sample if none was."""
        earlier_count = bisect_left(self._samples, moment, key=attrgetter("time"))
        if earlier_count == 0:
            return self._samples[0]
        return self._samples[earlier_count - 1]


def _format_duration(seconds: float) -> str:
    """Return a duration as text in a suitable unit, such as "40 seconds" or "2.5 hours"."""
    if seconds < _NEXT_UNIT_FROM:
        return counted(max(round(seconds), 1), "second")
    minutes = seconds / 60
    if minutes < _NEXT_UNIT_FROM:
        return f"{minutes:.0f} minutes"
    return f"{minutes / 60:,.1f} hours"
