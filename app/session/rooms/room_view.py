"""All that one person in a room may see of it, apart from their own seat."""

from datetime import timedelta
from typing import NamedTuple

from core import Absence, Clue, Record, Setup
from core.history.rivalry import NamedGame


class Person(NamedTuple):
    """Somebody in a room, as its viewer sees them."""

    name: str
    you: bool
    """Whether they are the viewer."""
    wins: int
    present: bool
    """Whether they are connected."""
    ready: bool
    playing: bool
    """Whether they are in the game that is under way."""


class Racer(NamedTuple):
    """Somebody in a race, as its viewer sees them."""

    name: str
    you: bool
    """Whether they are the viewer."""
    present: bool
    """Whether they are connected."""
    gone: bool
    """Whether they have left the race."""
    clues: tuple[Clue, ...]
    """Another racer's have no letters until the race is over or the viewer has found the word."""
    score: str
    """It is empty until they have finished."""
    record: Record | None
    """It is there once they have finished, if the viewer may see their letters."""


class Walkover(NamedTuple):
    """A duel or a match that the other side left."""

    deserter: str
    """The name of the one who left."""
    won: bool
    """Whether the viewer wins by it, which they don't if the guessing hadn't begun."""
    absence: Absence | None
    """Why they left, if it wasn't by choice."""


class RoomView(NamedTuple):
    """A room at one moment, as one of its people sees it."""

    code: str
    setup: Setup
    people: list[Person]
    game: int
    """A number that goes up with each deal."""
    seated: bool
    """Whether the viewer has a seat at the latest contest, over or not."""
    playing: bool
    """Whether a game is under way, so that nobody can be ready for the next."""
    due: bool
    """Whether the room is waiting for the viewer."""
    forfeits: bool
    """Whether the viewer would lose a duel or a match by leaving."""
    round_kept: bool
    """Whether the viewer has a round that will go into their history when the race is over."""
    awaited: list[str]
    """The names of the others for whom the room is waiting."""
    patience: timedelta | None
    """How long until the viewer may go on without one of those, if only they hold things up."""
    racers: list[Racer]
    """Those who have finished come first, in the order in which they did."""
    walkover: Walkover | None

    @property
    def you(self) -> Person:
        """The viewer, among the room's people."""
        return next(person for person in self.people if person.you)

    @property
    def overdue(self) -> bool:
        """Whether the viewer has waited long enough to go on without somebody."""
        return self.patience is not None and self.patience <= timedelta()

    @property
    def entries(self) -> list[NamedGame]:
        """The finished rounds of the race that the viewer may see, with their racers' names."""
        return [
            NamedGame(racer.name, racer.record, is_own=racer.you)
            for racer in self.racers
            if racer.record
        ]
