"""The slash commands. The library reads their options off the parameters; `setup_of` gathers them.

A set-up is made inside each action, where a bad one becomes a refusal.
"""

from functools import partial
from typing import Literal

from discord import Interaction
from discord.app_commands import CommandTree, Range, describe

from app.bot import playing, reports, solving
from app.bot.cards import Card, SlowCard
from app.bot.options import offers, options_of, setup_of
from app.bot.replies import Replies
from app.session.accounts.member import Member
from app.session.chat.open_challenge import setup_for
from core import MAX_TRIES, Game


def register(tree: CommandTree, replies: Replies) -> None:
    _playing(tree, replies)
    _solving(tree, replies)
    _looking_back(tree, replies)


def _playing(tree: CommandTree, replies: Replies) -> None:
    @tree.command(description="Play Wordle, Mastermind or Jotto on a board that only you can see")
    @offers("game", "mode", "difficulty", "length", "boards", "pegs", "colors", "opponent")
    @offers("language", "tries", "repeats", "adversary")
    @describe(
        daily="Today's puzzle, the same for everybody",
        secret="Jotto duel: your own word. One is drawn if you give none",
    )
    async def play(
        asked: Interaction,
        game: str | None = None,
        daily: bool = False,
        language: str | None = None,
        mode: str | None = None,
        difficulty: str | None = None,
        length: int | None = None,
        boards: int | None = None,
        pegs: int | None = None,
        colors: int | None = None,
        opponent: str | None = None,
        secret: str | None = None,
        tries: Range[int, 1, MAX_TRIES] | None = None,
        repeats: bool | None = None,
        adversary: bool | None = None,
    ) -> None:
        def start(member: Member) -> Card | SlowCard:
            return playing.start(member, setup_of(asked), daily, secret)

        await replies.command(asked, start if list(asked.namespace) else playing.carry_on)

    @tree.command(description="Make a guess in the round that you are playing")
    @describe(word="A word, or a code such as ROYG")
    async def guess(asked: Interaction, word: str) -> None:
        await replies.guess(asked, partial(playing.guess_in_hand, text=word))


def _solving(tree: CommandTree, replies: Replies) -> None:
    @tree.command(description="Get advice, turn by turn, on a game that you play elsewhere")
    @offers("game", "language", "mode", "length", "pegs", "colors")
    @describe(clues="What you have played so far, such as: crane=bybbg moist=bbgbb")
    async def solve(
        asked: Interaction,
        clues: str | None = None,
        game: str | None = None,
        language: str | None = None,
        mode: str | None = None,
        length: int | None = None,
        pegs: int | None = None,
        colors: int | None = None,
    ) -> None:
        await replies.command(asked, lambda member: solving.start(member, setup_of(asked), clues))

    @tree.command(description="Challenge the bot, or this channel, to find a secret of yours")
    @offers("game", "language", "length", "pegs", "colors")
    @describe(word="Your secret word, or a code such as ROYG", who="The bot, unless you say")
    async def challenge(
        asked: Interaction,
        word: str,
        who: Literal["bot", "channel"] = "bot",
        game: str | None = None,
        language: str | None = None,
        length: int | None = None,
        pegs: int | None = None,
        colors: int | None = None,
    ) -> None:
        issue = solving.challenge if who == "bot" else playing.challenge_channel
        options = options_of(asked)
        await replies.command(asked, lambda member: issue(member, setup_for(options, word), word))


def _looking_back(tree: CommandTree, replies: Replies) -> None:
    @tree.command(description="See how good each guess was, in your last round or in any game")
    @describe(
        game="Whichever you finished last, unless you choose",
        guesses="A game played elsewhere, such as: adieu story clunk plumb",
        secret="Its answer, if you lost it",
        language="Of those guesses. English, unless you choose",
    )
    @offers("game", "language")
    async def review(
        asked: Interaction,
        game: str | None = None,
        guesses: str = "",
        secret: str = "",
        language: str | None = None,
    ) -> None:
        def chosen(member: Member) -> SlowCard:
            if guesses or secret:
                return reports.review_typed(member, setup_of(asked), guesses, secret)
            return reports.review_latest(member, Game(game) if game else None)

        await replies.command(asked, chosen)

    @tree.command(description="Your wins, streaks and distribution of guesses")
    @describe(game="Those that you play most, unless you choose")
    @offers("game")
    async def stats(asked: Interaction, game: str | None = None) -> None:
        await replies.command(asked, partial(reports.stats, game=Game(game) if game else None))

    @tree.command(description="This server's best, today and over the last 30 days")
    @offers("game", "boards", "language")
    async def leaderboard(
        asked: Interaction,
        game: str | None = None,
        boards: int | None = None,
        language: str | None = None,
    ) -> None:
        await replies.command(
            asked, lambda member: reports.leaderboard(member, setup_of(asked)), public=True
        )

    @tree.command(description="Get your history, as a file that the terminal game can import")
    async def export(asked: Interaction) -> None:
        await replies.command(asked, reports.export)

    @tree.command(description="Delete everything that the bot keeps about you")
    async def forget(asked: Interaction) -> None:
        await replies.command(asked, reports.offer_to_forget)
