"""The slash commands' options, and the one place where they become a set-up."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import Interaction, app_commands

from app.session.accounts.member import OPPONENTS
from app.text.languages import language_names
from core import OPTIONS, Game, Setup

F = TypeVar("F")

_ABOUT = {
    "game": "Wordle, unless you choose another",
    "language": "Wordle and Jotto: the language of the words. English, unless you choose",
    "mode": "Wordle: hard reuses the letters found, and strict fits every clue",
    "difficulty": "Wordle: how rare a word",
    "length": "Letters in an English word: 4 to 11 in Wordle, 4 to 6 in Jotto",
    "boards": "Wordle: several words at once",
    "pegs": "Mastermind: pegs in the code",
    "colors": "Mastermind: how many colours",
    "opponent": "Jotto: duel with the computer",
    "tries": "How many guesses you get",
    "repeats": "Mastermind and Jotto: whether a colour or letter may come twice",
    "adversary": "Wordle and Mastermind: the secret dodges your guesses",
}
_UNLISTED = ("tries", "repeats", "adversary")  # Discord has fields for numbers and switches


def offers(*names: str) -> Callable[[F], F]:
    """Gives a command's options of these names their descriptions and choices."""

    def decorate(command: F) -> F:
        command = app_commands.describe(**{name: _ABOUT[name] for name in names})(command)
        listed = {name: _choices(name) for name in names if name not in _UNLISTED}
        return app_commands.choices(**listed)(command)

    return decorate


def setup_of(asked: Interaction) -> Setup:
    """From whichever of a command's options a set-up has. Raises `BadSetup`."""
    return Setup.from_dict({"game": Game.WORDLE, **options_of(asked)})


def options_of(asked: Interaction) -> dict[str, Any]:
    """Those that were given, and belong to a set-up."""
    return {name: value for name, value in asked.namespace if name in _ABOUT}


def _choices(name: str) -> list[app_commands.Choice[Any]]:
    if name == "language":
        return [
            app_commands.Choice(name=name, value=code) for code, name in language_names().items()
        ]
    among_games = [value for offered in OPTIONS.values() for value in offered.get(name, ())]
    special: dict[str, Any] = {"game": Game, "opponent": OPPONENTS}
    return [
        app_commands.Choice(name=str(value), value=value if isinstance(value, int) else str(value))
        for value in dict.fromkeys(special.get(name, among_games))
    ]
