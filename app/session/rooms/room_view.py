"""All that one person in a room may see of it, apart from their own seat."""

from datetime import timedelta
from typing import NamedTuple

from core import Absence, Clue, Record, Setup
from core.history.rivalry import NamedGame

HIDDEN = " "
"""Stands for each letter that a racer may not see yet."""


class Person(NamedTuple):
    name: str
    you: bool
    wins: int
    present: bool
    ready: bool
    playing: bool
    """Whether they are in the game that is under way."""


class Racer(NamedTuple):
    name: str
    you: bool
    present: bool
    gone: bool
    clues: tuple[Clue, ...]
    """Another's have no letters, until the race is over or the viewer has found the word."""
    score: str
    """Empty until they have finished."""
    record: Record | None
    """It is there once they have finished, if the viewer may see their letters."""


class Walkover(NamedTuple):
    """A duel or a match that the other side left."""

    deserter: str
    won: bool
    """Not if the guessing hadn't begun."""
    absence: Absence | None
    """Why they left, if it wasn't by choice."""


class RoomView(NamedTuple):
    code: str
    setup: Setup
    people: list[Person]
    game: int
    """It goes up with each deal."""
    seated: bool
    """Whether they have a seat at the latest contest, over or not."""
    playing: bool
    """Whether a game is under way, so that nobody can be ready for the next."""
    due: bool
    """Whether the room is waiting for them."""
    forfeits: bool
    """Whether they would lose a duel or a match by leaving."""
    round_kept: bool
    """Whether they have a round that will go into their history when the race is over."""
    awaited: list[str]
    """The others for whom it is waiting."""
    patience: timedelta | None
    """How long until they may go on without one of those, if that is all that holds them up."""
    racers: list[Racer]
    """Those who have finished first, in the order in which they did."""
    walkover: Walkover | None

    @property
    def you(self) -> Person:
        return next(person for person in self.people if person.you)

    @property
    def overdue(self) -> bool:
        return self.patience is not None and self.patience <= timedelta()

    @property
    def entries(self) -> list[NamedGame]:
        return [NamedGame(racer.name, racer.record) for racer in self.racers if racer.record]
