"""How commands reach the player's history."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.session.history.exports import StorageError, require_history
from app.session.player import Player


@contextmanager
def local_player() -> Iterator[Player]:
    """Yield the player whose history is on this machine, for the length of a command.

    A storage error, during the block or found after it, becomes the command's error. Any other
    warning about the history is printed on standard error at the end.
    """
    player = Player.local()
    try:
        yield player
        require_history(player)
    except StorageError as error:
        raise click.ClickException(str(error)) from error
    finally:
        # A storage problem is already the command's error, so it isn't printed a second time.
        if player.notice and not player.history.problem:
            click.echo(player.notice, err=True)
