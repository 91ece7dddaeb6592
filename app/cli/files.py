"""How commands read the history and write files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from app.storage.database import StorageError
from app.storage.history import History


@contextmanager
def stored_history() -> Iterator[History]:
    """The history, for a command that should fail rather than answer without it."""
    history = History()
    try:
        yield history
    except StorageError as error:
        raise click.ClickException(str(error)) from error
    finally:
        if history.database.news:
            click.echo(history.database.news, err=True)
    if history.problem:
        raise click.ClickException(history.problem)


def write_whole(file: Path, text: str) -> None:
    """An earlier file of that name survives unless the new one is written in full."""
    target = file.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        partial.write_text(text, encoding="utf-8", newline="")
        partial.replace(target)
    except OSError as error:
        raise click.ClickException(f"can't write {file}: {error.strerror}") from error
    finally:
        if partial.exists():
            partial.unlink()
