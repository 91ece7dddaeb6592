"""How commands read the history and write files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from app.session.player import Player
from app.session.transfer import StorageError, require_history


@contextmanager
def local_player() -> Iterator[Player]:
    """For a command that should fail rather than answer without the history."""
    player = Player.local()
    try:
        yield player
        require_history(player)
    except StorageError as error:
        raise click.ClickException(str(error)) from error
    if player.notice:
        click.echo(player.notice, err=True)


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
