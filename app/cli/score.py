"""`score`: one guess against one secret."""

from dataclasses import replace
from typing import Any

import click

from app.cli import options
from app.words.library import Library
from assets import load_language
from core import Game, Lexicon
from core.words.language import ENGLISH


@click.command()
@options.game
@click.argument("guess")
@click.argument("secret")
@options.shape
def score(game: Game, guess: str, secret: str, **choices: Any) -> None:
    """Print the feedback that GUESS gets against SECRET.

    Words needn't be in the dictionary, and may have letters beyond A to Z.
    """
    setup = options.setup_from(game, Library(), **choices)
    language = None if setup.language == ENGLISH else load_language(setup.language)
    rules = setup.rules(Lexicon.of(["x" * setup.length]))
    letters = filter(str.isalpha, rules.normalize(guess + secret))
    rules = setup.rules(replace(Lexicon.of(["x" * setup.length], letters), language=language))
    reply = rules.score(rules.read(guess), rules.read(secret))
    # Scripts expect a number from Jotto, even for the winning guess.
    click.echo(reply[0] if game is Game.JOTTO else rules.format_reply(reply))
