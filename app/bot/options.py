"""The slash commands' options, and the one place where they become a set-up."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import Interaction, app_commands
from discord.app_commands import Choice

from app.session.accounts.account import COMPUTER_OPPONENTS
from app.text.languages import language_names
from app.text.options import option_help, word_lengths
from core import OPTIONS, Game, Setup
from core.games.catalog import DEFAULT_GAME
from core.games.listing import games_with_duels, titles

Command = TypeVar("Command")

_DESCRIPTIONS = {
    "game": f"{DEFAULT_GAME.title()}, unless you choose another",
    "language": option_help("words", "the language of the words. English, unless you choose"),
    "mode": option_help("mode", "hard reuses the letters found, and strict fits every clue"),
    "difficulty": option_help("difficulty", "how rare a word"),
    "length": f"Letters in an English word: {word_lengths()}",
    "boards": option_help("boards", "several words at once"),
    "pegs": option_help("pegs", "pegs in the code"),
    "colors": option_help("colors", "how many colours or digits"),
    "digits": option_help("digits", "digits for pegs. With 10 and no repeats, Bulls and Cows"),
    "opponent": f"{titles(games_with_duels())}: duel with the computer",
    "tries": "How many guesses you get",
    "repeats": option_help("repeats", "whether a colour, digit or letter may come twice"),
    "adversary": option_help("adversary", "the secret dodges your guesses"),
}
# Discord has fields of its own for numbers and switches.
_WITHOUT_CHOICES = ("tries", "digits", "repeats", "adversary")


def with_setup_options(*names: str) -> Callable[[Command], Command]:
    """Return a decorator that gives these options of a command their descriptions and choices."""
    descriptions = {name: _DESCRIPTIONS[name] for name in names}

    def decorate(command: Command) -> Command:
        choices = {name: _choices(name) for name in names if name not in _WITHOUT_CHOICES}
        described = app_commands.describe(**descriptions)(command)
        return app_commands.choices(**choices)(described)

    return decorate


def chosen_setup(interaction: Interaction) -> Setup:
    """Return the set-up that a command's options ask for, or raise `BadSetup`."""
    return Setup.from_dict({"game": DEFAULT_GAME, **chosen_options(interaction)})


def chosen_options(interaction: Interaction) -> dict[str, object]:
    """Return the set-up options that the user gave to a slash command, by name."""
    return {name: value for name, value in interaction.namespace if name in _DESCRIPTIONS}


def _choices(option: str) -> list[Choice[Any]]:
    """Return the list from which Discord lets a user choose an option's value."""
    if option == "language":
        return [Choice(name=name, value=code) for code, name in language_names().items()]
    # Discord takes numbers as they are, but needs an enum's member as a plain string.
    return [
        Choice(name=str(value), value=value if isinstance(value, int) else str(value))
        for value in _allowed_values(option)
    ]


def _allowed_values(option: str) -> list[object]:
    """Return, once each, the values that any game on Discord allows for an option."""
    if option == "game":
        return list(Game)
    if option == "opponent":
        return list(COMPUTER_OPPONENTS)
    values: list[object] = []
    for game_options in OPTIONS.values():
        values += [value for value in game_options.get(option, ()) if value not in values]
    return values
