"""How commands reach the player's history."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.session.history.exports import StorageError, require_history
from app.session.player import Player


@contextmanager
def local_player() -> Iterator[Player]:
    """Yield this machine's player, and fail the command if their history can't be used."""
    player = Player.local()
    try:
        yield player
        require_history(player)
    except StorageError as error:
        raise click.ClickException(str(error)) from error
    finally:
        # A problem with the history is reported as the command's error, and so not here too.
        if player.notice and not player.history.problem:
            click.echo(player.notice, err=True)
