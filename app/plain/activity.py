"""What a conversation is about at the moment: a game, or one of the coach's tools."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, Protocol

from app.session.coach.finder import Finder
from core import Setup

Lines = Iterator[str]
"""Lines of text to print. They are produced lazily, so a generator does nothing until iterated."""


class Prompt(NamedTuple):
    """A question for the player."""

    text: str
    masked: bool = False
    """Whether to hide the answer as it is typed, from a friend who may be watching."""


class Command(NamedTuple):
    """Something that the player can ask for at a prompt, by typing `!` and its name."""

    run: Callable[[str], Lines]
    """The function that carries it out. It is given whatever was typed after the name."""
    about: str
    """What `!help` says that it does."""
    arguments: str = ""
    """What `!help` shows after its name."""


class Leave(Exception):
    """Raised by an activity when the player's answer ends the conversation."""


class Activity(Protocol):
    """A game or a tool that asks the player questions and responds to the answers.

    A `GameError` from any of its methods is told to the player, who is then asked again.
    """

    @property
    def setup(self) -> Setup:
        """The game and options that the activity is about."""

    @property
    def commands(self) -> Mapping[str, Command]:
        """The activity's own commands, by name."""

    @property
    def prompt(self) -> Prompt:
        """What to ask the player next."""

    @property
    def finder(self) -> Finder:
        """The word finder that `!find` uses during the activity."""

    def introduce(self) -> Lines:
        """Yield an explanation of the activity. It is printed at the start, and for `!help`."""

    def begin(self) -> Lines:
        """Start the activity, and yield the lines that show its current state."""

    def answer(self, text: str) -> Lines:
        """Act on the player's answer to the prompt, and yield the lines to print in response."""
