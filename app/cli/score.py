"""`score`: one guess against one secret."""

from dataclasses import replace
from typing import Unpack

import click

from app.cli import options
from app.cli.setups import SetupOptions, setup_from
from app.words.library import Library
from assets import load_language
from core import Game, Lexicon, Rules, Setup
from core.words.language import ENGLISH


@click.command()
@options.game
@click.argument("guess")
@click.argument("secret")
@options.shape
def score(game: Game, guess: str, secret: str, **choices: Unpack[SetupOptions]) -> None:
    """Print the feedback that GUESS gets against SECRET.

    Words needn't be in the dictionary, and may have letters beyond A to Z.
    """
    setup = setup_from(game, Library(), choices)
    rules = _rules_with_letters_of(guess + secret, setup)
    reply = rules.score(rules.read(guess), rules.read(secret))
    click.echo(rules.format_score(reply))


def _rules_with_letters_of(text: str, setup: Setup) -> Rules:
    """Return a set-up's rules without a real dictionary, extended to the letters in `text`.

    This lets any two words be scored, even if they have letters outside the game's alphabet.
    """
    language = None if setup.language == ENGLISH else load_language(setup.language)
    # Rules take their length from their words, so one made-up word stands in for the dictionary.
    stand_in = ["x" * setup.length]
    # The final rules need the text's letters in normal form, but normalizing is done by rules.
    # So provisional ones are made first, just for that.
    provisional_rules = setup.rules(Lexicon.of(stand_in))
    normalized = provisional_rules.normalize(text)
    letters = filter(str.isalpha, normalized)
    # Each letter is listed as if it were a guess, which adds it to the alphabet.
    lexicon = Lexicon.of(stand_in, letters)
    return setup.rules(replace(lexicon, language=language))
