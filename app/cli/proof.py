"""A long proof across guesses: its progress, and the file that it can be resumed from."""

import json
import os
import sys
import time
from bisect import bisect
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from hashlib import sha256
from pathlib import Path

import click

from app.cli.files import is_stream, write_whole
from core import Board, Checkpoint, GameError, Placings
from core.phrases import counted
from core.solver import Solver
from core.solver.exact.workers import in_processes

_FORMAT = "wordgames-tui proof"
_MOST_CORES = 61  # a process pool on Windows takes no more
_SAVING = 5  # seconds between saves
_SHOWING, _LOGGING = 1, 10  # seconds between lines of progress, in a terminal and elsewhere


def prove(
    solver: Solver, board: Board, tries: int | None, top: int, cores: int | None, file: Path | None
) -> Placings:
    """On so many of the cores, or on all. It goes on from the file, if that has been written."""
    cores = min(cores or _MOST_CORES, _usable_cores(), _MOST_CORES)
    workers = partial(in_processes, cores) if cores > 1 else None
    resume = _read(file) if file else None
    with closing(solver.rank_by_games(board, tries, top, workers=workers, resume=resume)) as steps:
        return _follow(steps, file)


def _usable_cores() -> int:
    """A container may be allowed far fewer than the machine has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _read(file: Path) -> Checkpoint | None:
    """What an earlier run left in the file, or None if it has still to be written."""
    if is_stream(file):
        raise GameError(f"{file} isn't an ordinary file, so a proof can't be kept in it")
    if not file.exists() or not (data := file.read_bytes()):
        return None
    try:
        stored = json.loads(data)
        checkpoint = Checkpoint(**stored[_FORMAT])
        costs = [*checkpoint.exact.values(), *checkpoint.floors.values()]
        if stored["digest"] == _digest(checkpoint) and all(type(cost) is int for cost in costs):
            return checkpoint
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise GameError(f"{file} isn't a saved proof, or has been damaged. It is left as it is")


def _follow(steps: Iterator[Placings], file: Path | None) -> Placings:
    """The last step. The work is saved as it goes, and however it ends."""
    last = next(steps)
    _save(last, file)  # at once, so that a file that can't be written costs no work
    gauge, saved = _Gauge(), time.monotonic()
    try:
        for last in steps:
            gauge.show(last)
            if time.monotonic() > saved + _SAVING:
                _save(last, file)
                saved = time.monotonic()
    except KeyboardInterrupt:
        advice = "The same command goes on from here" if file else "--resume FILE keeps its work"
        left = counted(last.unsettled, "guess")
        raise click.ClickException(f"the proof was stopped with {left} to go. {advice}") from None
    finally:
        gauge.clear()
        _save(last, file)
    return last


def _save(placings: Placings, file: Path | None) -> None:
    if file and (checkpoint := placings.checkpoint):
        stored = {_FORMAT: checkpoint._asdict(), "digest": _digest(checkpoint)}
        write_whole(file, json.dumps(stored).encode())


def _digest(checkpoint: Checkpoint) -> str:
    """A figure that was changed by accident would otherwise pass for a proved one."""
    return sha256(json.dumps(checkpoint).encode()).hexdigest()


class _Gauge:
    """The hardest guesses come first, so the estimate goes by the later half of the time so far."""

    def __init__(self) -> None:
        self._in_place, self._width = sys.stderr.isatty(), 0
        self._start = self._shown = time.monotonic()
        self._history: list[tuple[float, int]] = []

    def show(self, placings: Placings) -> None:
        now, left = time.monotonic(), placings.unsettled
        self._history.append((now, left))
        if not left or now < self._shown + (_SHOWING if self._in_place else _LOGGING):
            return
        middle = bisect(self._history, ((self._start + now) / 2, 0))
        then, left_then = self._history[max(middle - 1, 0)]
        line = f"Proving: {placings.progress:.1%} done, {counted(left, 'guess')} to go"
        if left < left_then:
            line += f", about {_duration(left * (now - then) / (left_then - left))} at this rate"
        self.clear()
        click.echo(line, err=True, nl=not self._in_place)
        self._shown, self._width = now, len(line) * self._in_place

    def clear(self) -> None:
        if self._width:
            click.echo(f"\r{' ' * self._width}\r", err=True, nl=False)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return counted(max(round(seconds), 1), "second")
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:,.1f} hours"
