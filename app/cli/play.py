"""`play`, and the bare command."""

import sys
from typing import TYPE_CHECKING, Any, NoReturn

import click

from app.cli import options
from app.session.play.dealer import Dealer
from app.session.play.seat import Seat
from app.session.player import Player
from app.tui.launch import has_terminal, launch
from core import Game, Opponent

if TYPE_CHECKING:
    from app.session.coach.training import Trainer

_NO_TERMINAL = (
    "the full-screen game needs a terminal; `wordgames-tui play GAME --plain` plays in plain lines"
)


def menu() -> NoReturn:
    full_screen(Player.local())


def full_screen(player: Player, opening: "Seat | Trainer | None" = None) -> NoReturn:
    if not has_terminal():
        raise click.UsageError(_NO_TERMINAL)
    sys.exit(launch(player, opening))


@click.command()
@click.argument("game", type=options.EnumChoice(Game), required=False)
@click.option("--plain", is_flag=True, help="Prompts and printed lines, not the full screen.")
@click.option("--daily", is_flag=True, help="Today's puzzle.")
@click.option("--secret", help="Play against this word or code; several, with commas between.")
@click.option("--challenge", metavar="CODE", help="A friend's challenge; GAME may be left out.")
@click.option("--seed", type=int, help="The same seed draws the same secrets.")
@click.option(
    "--opponent",
    type=options.EnumChoice(Opponent, "solo"),
    help="Whom to play: a duel in Jotto, a match in Mastermind.",
)
@click.option("--last-reply", is_flag=True, default=None, help="Duel: both get as many guesses.")
@click.option("--games", type=int, help="Match: 1 to 5 games.")
@options.variants
@options.rules
def play(game: str | None, plain: bool, seed: int | None, **choices: Any) -> None:
    """Open a game, ready for typing.

    Resumes its unfinished round, unless the options ask for another.
    """
    # Without a screen the round is still dealt, to name any bad input, but it isn't stored.
    player = Player.local(seed, stored=plain or has_terminal())
    seat = _deal(player, Game(game) if game else None, seeded=seed is not None, **choices)
    if not plain:
        full_screen(player, seat)

    from app.cli.converse import converse  # not before the full screen's first frame

    converse(seat)


def _challenge(player: Player, text: str, game: Game | None) -> Seat:
    from app.session.history.friends import Friends  # not before every other first frame

    friends = Friends(player)
    if not (reply := friends.receive(text)):
        return Dealer(player).challenge(text, game)
    if friends.may_see(reply):
        raise click.UsageError(
            f"you know that secret. To see {reply.name}'s game: wordgames-tui compare {reply.code}"
        )
    return friends.deal(reply)


def _deal(
    player: Player,
    game: Game | None,
    *,
    seeded: bool,
    daily: bool,
    secret: str | None,
    challenge: str | None,
    **choices: Any,
) -> Seat:
    given = [f"--{name.replace('_', '-')}" for name, value in choices.items() if value is not None]
    sources = {"--daily": daily or None, "--secret": secret, "--challenge": challenge}
    named = [name for name, value in sources.items() if value is not None]
    if len(named) > 1:
        raise click.UsageError(f"{named[0]} and {named[1]} each choose the secret: give one")

    dealer = Dealer(player)
    if challenge is not None:
        if given:
            raise click.UsageError(f"a challenge brings its own set-up, so {given[0]} can't apply")
        return _challenge(player, challenge, game)

    if game is None:
        raise click.UsageError(f"name a game: {', '.join(Game)}")
    if choices["opponent"] == "solo":
        choices["opponent"] = None
    setup = options.setup_from(game, player.library, **choices)
    if secret is not None:
        secrets = secret.split(",") if choices["boards"] else [secret]
        return dealer.chosen(setup, *secrets, listed="--words" in given)
    if "--language" not in given:
        setup = player.settings.translated(setup)
    if daily:
        return dealer.daily(game, setup if given else None)
    return dealer.draw(setup) if seeded else dealer.resume(game, setup if given else None)
