"""`compare`: a friend's game beside your own."""

import sys

import click

from app.cli.history import local_player
from app.plain.comparing import comparison_lines
from app.session.work import never

_MOST_CHARACTERS = 1 << 20  # far more than a share text has, so that an endless pipe is refused


@click.command()
@click.argument("text", nargs=-1, required=True)
def compare(text: tuple[str, ...]) -> None:
    """Set a friend's game beside yours.

    TEXT is their share text or its reply code, or - for standard input.
    """
    from_standard_input = text == ("-",)
    message = sys.stdin.read(_MOST_CHARACTERS + 1) if from_standard_input else " ".join(text)
    if len(message) > _MOST_CHARACTERS:
        raise click.UsageError(
            f"that is over {_MOST_CHARACTERS:,} characters: give just the share text"
        )
    with local_player() as player:
        for line in comparison_lines(player, message, never):
            click.echo(line)
