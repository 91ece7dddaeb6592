"""`score`: one guess against one secret."""

import click

from app.cli import options
from app.play import rules_for
from core import Game, Setup


@click.command()
@options.game
@click.argument("guess")
@click.argument("secret")
def score(game: Game, guess: str, secret: str) -> None:
    """Print the feedback that GUESS gets against SECRET.

    Words needn't be in the dictionary.
    """
    rules = rules_for(Setup(game))
    reply = rules.score(rules.read(guess), rules.read(secret))
    # Scripts expect a number from Jotto, even for the winning guess.
    click.echo(reply[0] if game is Game.JOTTO else rules.format_reply(reply))
