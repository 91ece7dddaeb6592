"""`play`, and the bare command."""

import sys
from typing import Any, NoReturn

import click

from app.cli import options
from app.dealer import Dealer
from app.launch import has_terminal, launch
from app.play import Play
from app.storage.database import IN_MEMORY
from app.storage.history import History
from app.storage.settings import Settings
from core import Challenge, Game, GameError, Opponent, Setup

_NO_TERMINAL = (
    "the full-screen game needs a terminal; `wordgames-tui play GAME --plain` plays in plain lines"
)


def menu() -> NoReturn:
    _full_screen(Dealer(History()))


def _full_screen(dealer: Dealer, play: Play | None = None) -> NoReturn:
    if not has_terminal():
        raise click.UsageError(_NO_TERMINAL)
    sys.exit(launch(dealer, play))


@click.command()
@click.argument("game", type=options.Among(Game), required=False)
@click.option("--plain", is_flag=True, help="Prompts and printed lines, not the full screen.")
@click.option("--daily", is_flag=True, help="Today's puzzle.")
@click.option("--secret", help="Play against this word or code; several, with commas between.")
@click.option("--challenge", metavar="CODE", help="A friend's challenge; GAME may be left out.")
@click.option("--seed", type=int, help="The same seed draws the same secrets.")
@click.option("--opponent", type=options.Among(Opponent, "solo"), help="Jotto: whom to duel.")
@options.variants
@options.rules
def play(game: str | None, plain: bool, seed: int | None, **choices: Any) -> None:
    """Open a game, ready for typing.

    Resumes its unfinished round, unless the options ask for another.
    """
    # Without a screen the round is still dealt, to name any bad input, but it isn't stored.
    dealer = Dealer(History() if plain or has_terminal() else History(IN_MEMORY), seed)
    round = _deal(dealer, Game(game) if game else None, seeded=seed is not None, **choices)
    if not plain:
        _full_screen(dealer, round)

    from app.line_mode import play_lines

    play_lines(dealer, round)


def _deal(
    dealer: Dealer,
    game: Game | None,
    *,
    seeded: bool,
    daily: bool,
    secret: str | None,
    challenge: str | None,
    **choices: Any,
) -> Play:
    given = [f"--{name.replace('_', '-')}" for name, value in choices.items() if value is not None]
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
        return dealer.challenge(challenge)

    if game is None:
        raise click.UsageError(f"name a game: {', '.join(Game)}")
    if choices["opponent"] == "solo":
        choices["opponent"] = None
    if secret is not None:
        secrets = secret.split(",") if choices["boards"] else [secret]
        return dealer.chosen(options.setup_from(game, dealer.library, **choices), *secrets)
    setup = options.setup_from(game, dealer.library, **choices)
    if daily and setup != Setup(game, setup.mode):
        raise click.UsageError("the daily is the same for everybody: only its mode can be chosen")
    if daily:
        return dealer.daily(setup if given else Settings(dealer.history).setup(game))
    if seeded:
        return dealer.draw(setup)
    return dealer.resume(setup, exactly=True) if given else dealer.usual(game)
