"""`play`, and the bare command."""

import sys
from typing import TYPE_CHECKING, NoReturn, Unpack

import click

from app.cli import options
from app.cli.setups import SetupOptions, given_options, setup_from
from app.session.play.dealer import Dealer
from app.session.play.seat import Seat
from app.session.player import Player
from app.tui.launch import has_terminal, launch
from core import Game, Opponent
from core.games.listing import games_with_duels, games_with_matches, titles

if TYPE_CHECKING:
    from app.session.coach.training import Trainer

_DUEL_GAMES = titles(games_with_duels(), "or")
_MATCH_GAMES = titles(games_with_matches(), "or")
_NO_OPPONENT = "solo"
_NO_TERMINAL = (
    "the full-screen game needs a terminal; `wordgames-tui play GAME --plain` plays in plain lines"
)


def open_menu() -> NoReturn:
    run_full_screen(Player.local())


def run_full_screen(player: Player, opening: "Seat | Trainer | None" = None) -> NoReturn:
    """Run the full-screen app, and exit the process with its status.

    `opening` is what to show first: a seat at a round, a trainer, or None for the menu.
    """
    if not has_terminal():
        raise click.UsageError(_NO_TERMINAL)
    sys.exit(launch(player, opening))


@click.command()
@options.optional_game
@options.plain
@click.option("--daily", is_flag=True, help="Today's puzzle.")
@click.option("--secret", help="Play against this word or code; several, with commas between.")
@click.option("--challenge", metavar="CODE", help="A friend's challenge; GAME may be left out.")
@click.option("--seed", type=int, help="The same seed draws the same secrets.")
@click.option(
    "--opponent",
    type=options.EnumChoice(Opponent, _NO_OPPONENT),
    help=f"Whom to play: a duel in {_DUEL_GAMES}, a match in {_MATCH_GAMES}.",
)
@options.setup_flag("--last-reply", "Duel: both get as many guesses.")
@click.option("--games", type=int, help="Match: 1 to 5 games.")
@options.variants
@options.rules
def play(
    game: Game | None,
    plain: bool,
    daily: bool,
    secret: str | None,
    challenge: str | None,
    seed: int | None,
    **choices: Unpack[SetupOptions],
) -> None:
    """Open a game, ready for typing.

    Resumes its unfinished round, unless the options ask for another.
    """
    # If the game can't be shown, the round is still created, so that any bad input is reported
    # first. It isn't stored in that case.
    player = Player.local(seed, stored=plain or has_terminal())
    _require_one_source_of_secrets(daily, secret, challenge)
    if challenge is not None:
        _refuse_setup_for_a_challenge(choices)
        seat = _deal_challenge(player, challenge, game)
    elif game is None:
        raise click.UsageError(f"name a game: {', '.join(Game)}")
    else:
        seat = _deal(player, game, choices, secret=secret, daily=daily, seeded=seed is not None)

    if plain:
        from app.cli.line_mode import run_line_mode  # it would delay the full screen's first frame

        run_line_mode(seat)
    else:
        run_full_screen(player, seat)


def _require_one_source_of_secrets(daily: bool, secret: str | None, challenge: str | None) -> None:
    """Raise a usage error if more than one option chooses the secret."""
    sources = []
    if daily:
        sources.append("--daily")
    if secret is not None:
        sources.append("--secret")
    if challenge is not None:
        sources.append("--challenge")
    if len(sources) > 1:
        raise click.UsageError(f"{sources[0]} and {sources[1]} each choose the secret: give one")


def _refuse_setup_for_a_challenge(choices: SetupOptions) -> None:
    """Raise a usage error if any set-up option was given, since a challenge has its own set-up."""
    names = list(given_options(choices))
    if names:
        option = "--" + names[0].replace("_", "-")
        raise click.UsageError(f"a challenge brings its own set-up, so {option} can't apply")


def _deal_challenge(player: Player, text: str, game: Game | None) -> Seat:
    """Open the round of a challenge, and return the player's seat at it.

    The text is the code of a challenge, or of a friend's shared game, whose secret is then played.
    A friend's game is refused if the player has set or finished that puzzle.
    """
    from app.session.history.friends import Friends  # it would delay every other first frame

    friends = Friends(player)
    shared_game = friends.receive(text)
    if shared_game is None:  # so the text should be a challenge's code
        return Dealer(player).challenge(text, game)

    knows_the_secret = friends.may_see(shared_game)
    if knows_the_secret:
        raise click.UsageError(
            f"you know that secret. To see {shared_game.name}'s game: "
            f"wordgames-tui compare {shared_game.code}"
        )
    return friends.deal(shared_game)


def _deal(
    player: Player,
    game: Game,
    choices: SetupOptions,
    *,
    secret: str | None,
    daily: bool,
    seeded: bool,
) -> Seat:
    """Open the round that the command's options ask for, and return the player's seat at it.

    It is a round against the typed `secret`, today's daily, or a new random round if a seed was
    given. Otherwise the player's unfinished round is resumed, or a new one started.
    """
    asks_for_a_setup = bool(given_options(choices))
    # None also means that an option wasn't given, so "no opponent" can't become None any earlier.
    if choices["opponent"] == _NO_OPPONENT:
        choices["opponent"] = None
    setup = setup_from(game, player.library, choices)

    dealer = Dealer(player)
    if secret is not None:
        # With --boards, there is a secret for each board, with commas between them.
        secrets = secret.split(",") if choices["boards"] else [secret]
        names_a_word_list = choices["words"] is not None
        return dealer.chosen(setup, *secrets, listed=names_a_word_list)

    if choices["language"] is None:  # so use the language in the player's settings
        setup = player.settings.translated(setup)
    # If no set-up was asked for, the dealer may resume a round of any set-up.
    requested_setup = setup if asks_for_a_setup else None
    if daily:
        return dealer.daily(game, requested_setup)
    if seeded:
        return dealer.draw(setup)
    return dealer.resume(game, requested_setup)
