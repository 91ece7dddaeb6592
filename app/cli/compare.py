"""`compare`: a friend's game beside your own."""

import sys

import click

from app.cli.files import local_player
from app.plain.comparing import comparison_lines
from app.session.work import never

_LONGEST = 1 << 20  # characters


@click.command()
@click.argument("text", nargs=-1, required=True)
def compare(text: tuple[str, ...]) -> None:
    """Set a friend's game beside yours.

    TEXT is their share text or its reply code, or - for standard input.
    """
    message = sys.stdin.read(_LONGEST + 1) if text == ("-",) else " ".join(text)
    if len(message) > _LONGEST:
        raise click.UsageError(f"that is over {_LONGEST:,} characters: give just the share text")
    with local_player() as player:
        for line in comparison_lines(player, message, never):
            click.echo(line)
