"""What a conversation is about at the moment: a game, or one of the coach's tools."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, Protocol

from app.session.coach.finder import Finder
from core import Setup

Lines = Iterator[str]
"""What is said, as it becomes known. Nothing happens until it is read."""


class Prompt(NamedTuple):
    text: str
    masked: bool = False
    """Whether the answer is a secret from somebody who may be watching."""


class Command(NamedTuple):
    run: Callable[[str], Lines]
    """Takes what follows the command's name."""
    about: str
    arguments: str = ""


class Leave(Exception):
    """The player has had enough."""


class Activity(Protocol):
    """A `GameError` from any of these is told to the player, who is then asked again."""

    @property
    def setup(self) -> Setup: ...
    @property
    def commands(self) -> Mapping[str, Command]: ...
    @property
    def prompt(self) -> Prompt: ...
    @property
    def finder(self) -> Finder: ...

    def introduce(self) -> Lines: ...
    def begin(self) -> Lines: ...
    def take(self, text: str) -> Lines:
        """An answer to the prompt."""
