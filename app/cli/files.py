"""How commands reach the history, and write files."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path

import click

from app.session.history.exports import StorageError, require_history
from app.session.player import Player


@contextmanager
def local_player() -> Iterator[Player]:
    """For a command that should fail rather than answer without the history."""
    player = Player.local()
    try:
        yield player
        require_history(player)
    except StorageError as error:
        raise click.ClickException(str(error)) from error
    finally:
        if player.notice and not player.history.problem:
            click.echo(player.notice, err=True)


def for_spreadsheets(csv: str) -> bytes:
    """Excel takes a file for UTF-8 only if it begins with a mark, which ASCII can do without."""
    return csv.encode("utf-8" if csv.isascii() else "utf-8-sig")


def is_stream(file: Path) -> bool:
    """A pipe, a device or standard output, which is written through and not replaced."""
    return is_standard_output(file) or (file.exists() and not file.is_file())


def write_whole(file: Path, data: bytes, precious: Callable[[bytes], str] | None = None) -> None:
    """An earlier file of that name survives unless the new one is written in full.

    If `precious` gives a reason to, it is kept beside the new one.
    """
    try:
        if is_standard_output(file):
            click.echo(data, nl=False)
        elif is_stream(file):
            file.write_bytes(data)
        else:
            _replace(file.resolve(), data, precious)
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"can't write {file}: {error.strerror}"
        if sys.platform == "win32" and isinstance(error, PermissionError) and file.is_file():
            message += ". If it is open in another program, close it there first"
        raise click.ClickException(message) from error


def is_standard_output(file: Path) -> bool:
    with suppress(OSError, ValueError):
        return str(file) == "-" or os.path.samestat(file.stat(), os.fstat(sys.stdout.fileno()))
    return False


def _replace(file: Path, data: bytes, precious: Callable[[bytes], str] | None) -> None:
    exists = file.exists()
    if exists and not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK)):
        raise click.ClickException(f"can't write {file}: it is write-protected")
    partial = file.with_name(f".{os.getpid()}.partial")
    try:
        with partial.open("wb") as stream:
            if exists:
                shutil.copymode(file, partial)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if exists and precious and (reason := precious(file.read_bytes())):
            names = (
                file.with_stem(f"{file.stem}-kept-{date.today():%Y%m%d}-{n}") for n in count(1)
            )
            kept = shutil.copy2(file, next(name for name in names if not name.exists()))
            click.echo(f"The old {file.name} {reason}, so it is kept as {kept}", err=True)
        partial.replace(file)
    finally:
        if partial.exists():
            partial.unlink()
