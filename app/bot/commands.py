"""The slash commands.

discord.py derives each command's options from its parameters. Many of those parameters look unused,
because `chosen_setup` reads their values from the interaction instead. It is called inside the
request function, so that an invalid set-up is reported to the user as a refusal.
"""

from functools import partial
from typing import Literal

from discord import Interaction
from discord.app_commands import CommandTree, Range, describe

from app.bot import personal_data, playing, reports, reviews, solving
from app.bot.cards import Card, CardMaker
from app.bot.options import chosen_options, chosen_setup, with_setup_options
from app.bot.responder import Responder
from app.session.chat.member import Member
from app.session.chat.open_challenge import challenge_setup
from core import MAX_TRIES, Game
from core.games.listing import games_with_duels, titles


def add_commands(tree: CommandTree, responder: Responder) -> None:
    """Add every slash command to the tree that the library sends to Discord."""
    _add_play_and_guess(tree, responder)
    _add_solve_and_challenge(tree, responder)
    _add_review_and_reports(tree, responder)
    _add_export_and_forget(tree, responder)


def _add_play_and_guess(tree: CommandTree, responder: Responder) -> None:
    """Register the `/play` and `/guess` commands.

    Most parameters of `play` only declare its options to Discord. `chosen_setup` reads their values
    from the interaction.
    """
    any_game = titles(Game, "or")
    duel_game = titles(games_with_duels(), "or")

    @tree.command(description=f"Play {any_game} on a board that only you can see")
    @with_setup_options("game", "language", "mode", "difficulty")
    @with_setup_options("length", "boards", "pegs", "colors", "digits")
    @with_setup_options("opponent", "tries", "repeats", "adversary")
    @describe(
        daily="Today's puzzle, the same for everybody",
        secret=f"{duel_game} duel: your own word. One is drawn if you give none",
    )
    async def play(
        interaction: Interaction,
        game: str | None = None,
        daily: bool = False,
        language: str | None = None,
        mode: str | None = None,
        difficulty: str | None = None,
        length: int | None = None,
        boards: int | None = None,
        pegs: int | None = None,
        colors: int | None = None,
        digits: bool | None = None,
        opponent: str | None = None,
        secret: str | None = None,
        tries: Range[int, 1, MAX_TRIES] | None = None,
        repeats: bool | None = None,
        adversary: bool | None = None,
    ) -> None:
        def request(member: Member) -> Card | CardMaker:
            given_options = list(interaction.namespace)
            if not given_options:
                return playing.resume(member)
            return playing.start(member, chosen_setup(interaction), daily=daily, secret=secret)

        await responder.answer_command(interaction, request)

    @tree.command(description="Make a guess in the round that you are playing")
    @describe(word="A word, or a code such as ROYG or 0123")
    async def guess(interaction: Interaction, word: str) -> None:
        await responder.answer_guess(
            interaction, partial(playing.guess_in_current_round, text=word)
        )


def _add_solve_and_challenge(tree: CommandTree, responder: Responder) -> None:
    """Register the `/solve` and `/challenge` commands.

    The parameters that look unused declare options to Discord. `chosen_setup` and `chosen_options`
    read their values from the interaction.
    """

    @tree.command(description="Get advice, turn by turn, on a game that you play elsewhere")
    @with_setup_options("game", "language", "mode")
    @with_setup_options("length", "pegs", "colors", "digits", "repeats")
    @describe(clues="What you have played so far, such as: crane=bybbg moist=bbgbb")
    async def solve(
        interaction: Interaction,
        clues: str | None = None,
        game: str | None = None,
        language: str | None = None,
        mode: str | None = None,
        length: int | None = None,
        pegs: int | None = None,
        colors: int | None = None,
        digits: bool | None = None,
        repeats: bool | None = None,
    ) -> None:
        def request(member: Member) -> CardMaker:
            return solving.start(member, chosen_setup(interaction), clues)

        await responder.answer_command(interaction, request)

    @tree.command(description="Challenge the bot, or this channel, to find a secret of yours")
    @with_setup_options("game", "language", "length", "pegs", "colors", "digits", "repeats")
    @describe(
        word="Your secret word, or a code such as ROYG or 0123", who="The bot, unless you say"
    )
    async def challenge(
        interaction: Interaction,
        word: str,
        who: Literal["bot", "channel"] = "bot",
        game: str | None = None,
        language: str | None = None,
        length: int | None = None,
        pegs: int | None = None,
        colors: int | None = None,
        digits: bool | None = None,
        repeats: bool | None = None,
    ) -> None:
        def request(member: Member) -> Card | CardMaker:
            setup = challenge_setup(chosen_options(interaction), word)
            if who == "bot":
                return solving.challenge_bot(member, setup, word)
            return playing.challenge_channel(member, setup, word)

        await responder.answer_command(interaction, request)


def _add_review_and_reports(tree: CommandTree, responder: Responder) -> None:
    """Register the `/review`, `/stats` and `/leaderboard` commands.

    The parameters that look unused declare options to Discord. `chosen_setup` reads their values
    from the interaction.
    """

    @tree.command(description="See how good each guess was, in your last round or in any game")
    @describe(
        game="Whichever you finished last, unless you choose",
        guesses="A game played elsewhere, such as: adieu story clunk plumb",
        secret="Its answer, if you lost it",
        language="Of those guesses. English, unless you choose",
    )
    @with_setup_options("game", "language")
    async def review(
        interaction: Interaction,
        game: str | None = None,
        guesses: str = "",
        secret: str = "",
        language: str | None = None,
    ) -> None:
        def request(member: Member) -> CardMaker:
            if guesses or secret:
                return reviews.review_typed_game(member, chosen_setup(interaction), guesses, secret)
            return reviews.review_last_round(member, Game(game) if game else None)

        await responder.answer_command(interaction, request)

    @tree.command(description="Your wins, streaks and distribution of guesses")
    @describe(game="Those that you play most, unless you choose")
    @with_setup_options("game")
    async def stats(interaction: Interaction, game: str | None = None) -> None:
        chosen_game = Game(game) if game else None
        await responder.answer_command(interaction, partial(reports.stats, game=chosen_game))

    @tree.command(description="This server's best, today and over the last 30 days")
    @with_setup_options("game", "boards", "language")
    async def leaderboard(
        interaction: Interaction,
        game: str | None = None,
        boards: int | None = None,
        language: str | None = None,
    ) -> None:
        def request(member: Member) -> Card:
            return reports.leaderboard(member, chosen_setup(interaction))

        await responder.answer_command(interaction, request, public=True)


def _add_export_and_forget(tree: CommandTree, responder: Responder) -> None:
    """Register the `/export` and `/forget` commands."""

    @tree.command(description="Get your history, as a file that the terminal game can import")
    async def export(interaction: Interaction) -> None:
        await responder.answer_command(interaction, personal_data.export)

    @tree.command(description="Delete everything that the bot keeps about you")
    async def forget(interaction: Interaction) -> None:
        await responder.answer_command(interaction, personal_data.offer_to_forget)
