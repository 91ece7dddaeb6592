"""`play`, and the bare command."""

import sys
from collections.abc import Callable
from typing import Any, NoReturn

import click

from app.cli import options
from app.dealer import Dealer
from app.launch import has_terminal, launch
from app.play import Play
from app.storage.history import History
from app.storage.settings import Settings
from core import Challenge, Game, GameError, Setup


def full_screen(deal: Callable[[Dealer], Play] | None = None, seed: int | None = None) -> NoReturn:
    if not has_terminal():
        raise click.UsageError("the full-screen game needs a terminal on standard input and error")
    dealer = Dealer(History(), seed)
    sys.exit(launch(dealer, deal and deal(dealer)))


@click.command()
@click.argument("game", type=options.Among(Game), required=False)
@click.option("--daily", is_flag=True, help="Today's puzzle.")
@click.option("--secret", metavar="SECRET", help="Play against this word or code.")
@click.option("--challenge", metavar="CODE", help="A friend's challenge; GAME may be left out.")
@click.option("--seed", type=int, help="The same seed draws the same secrets.")
@options.difficulty
@options.setup_options
def play(
    game: str | None,
    daily: bool,
    secret: str | None,
    challenge: str | None,
    seed: int | None,
    **choices: Any,
) -> None:
    """Open a game, ready for typing.

    Resumes its unfinished round, unless the options ask for another.
    """
    given = [f"--{name.replace('_', '-')}" for name, value in choices.items() if value]
    sources = {"--daily": daily or None, "--secret": secret, "--challenge": challenge}
    named = [name for name, value in sources.items() if value is not None]
    if len(named) > 1:
        raise click.UsageError(f"{named[0]} and {named[1]} each choose the secret: give one")

    if challenge is not None:
        theirs = Challenge.from_code(challenge).setup.game
        if game not in (None, theirs):
            raise GameError(f"That is a {theirs.title()} challenge")
        if given:
            raise click.UsageError(f"a challenge brings its own set-up, so {given[0]} can't apply")
        full_screen(lambda dealer: dealer.challenge(challenge), seed)

    if game is None:
        raise click.UsageError(f"name a game: {', '.join(Game)}")
    setup = options.setup_from(Game(game), **choices)
    if daily and setup != Setup(setup.game, setup.mode):
        raise click.UsageError("the daily is the same for everybody: only its mode can be chosen")
    if secret is not None:
        Dealer.challenge_for(setup, secret)  # so that a bad one is refused without a terminal too

    def deal(dealer: Dealer) -> Play:
        usual = setup if given else Settings(dealer.history).setup(setup.game)
        if daily:
            return dealer.daily(usual)
        if secret is not None:
            return dealer.chosen(setup, secret)
        if seed is not None:
            return dealer.draw(setup)
        return dealer.resume(usual, exactly=bool(given))

    full_screen(deal, seed)
