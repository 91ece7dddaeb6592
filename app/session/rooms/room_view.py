"""Read-only snapshots of a room, limited to what one person in it, the viewer, may see."""

from datetime import datetime, timedelta
from typing import NamedTuple

from app.session.rooms.chat import ChatLine
from app.session.rooms.racer import Racer
from app.session.rooms.watched import Watched
from core import Absence, Setup
from core.history.rivalry import NamedGame


class Person(NamedTuple):
    """One occupant of a room, as shown to the viewer: the person that the view was made for."""

    name: str
    you: bool
    """Whether they are the viewer."""
    wins: int
    present: bool
    """Whether they are connected."""
    ready: bool
    playing: bool
    """Whether they are in the game that is under way."""
    plays_next: bool
    """Whether they are in the next game, as things stand."""
    sitting_out: bool


class Walkover(NamedTuple):
    """The outcome of a duel or a match that the viewer's opponent left before the end."""

    deserter: str
    """The name of the one who left."""
    won: bool
    """Whether the viewer wins as a result. Nobody wins if the guessing hadn't begun."""
    absence: Absence | None
    """Why the opponent was removed, or None if they chose to leave."""


class RoomView(NamedTuple):
    """A snapshot of a room, limited to what one occupant, the viewer, may see."""

    code: str
    setup: Setup
    """The set-up of the latest contest or, before the first, of the next."""
    next_setup: Setup
    listed: bool
    """Whether the friends' page shows the room."""
    mid_match: bool
    """Whether a match is between two of its games."""
    started: datetime | None
    """When the game that is under way began."""
    chat: list[ChatLine]
    chat_is_held: bool
    """Whether what the viewer says now is kept from those who don't know the secret."""
    people: list[Person]
    game: int
    """A counter that goes up whenever a new game starts."""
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
    time_left_to_wait: timedelta | None
    """How long until the viewer may go on without somebody who is keeping them waiting.

    It is None if the room is waiting for nobody, or for the viewer.
    """
    racers: list[Racer]
    """The players of a race, with the finishers first, in order of finishing."""
    walkover: Walkover | None
    watched: Watched | None
    """The latest game, if the viewer isn't one of its players."""

    @property
    def you(self) -> Person:
        """The viewer, among the room's people."""
        return next(person for person in self.people if person.you)

    @property
    def next_players(self) -> list[Person]:
        return [person for person in self.people if person.plays_next]

    @property
    def may_change_listing(self) -> bool:
        """Whether the viewer opened the room, or has been in it longest since its opener left."""
        return self.people[0].you

    @property
    def has_game_to_watch(self) -> bool:
        """Whether others are in the middle of a contest that the viewer isn't playing."""
        return self.watched is not None and (self.playing or self.mid_match)

    @property
    def overdue(self) -> bool:
        """Whether the viewer has waited long enough to go on without somebody."""
        if self.time_left_to_wait is None:
            return False  # nobody is keeping the viewer waiting
        return self.time_left_to_wait <= timedelta(0)

    @property
    def entries(self) -> list[NamedGame]:
        """The finished rounds of the race that the viewer may see, with their racers' names."""
        return [
            NamedGame(racer.name, racer.record, is_own=racer.you)
            for racer in self.racers
            if racer.record
        ]

    @property
    def games_to_keep(self) -> list[NamedGame]:
        """The others' finished rounds of a race that is over, which the viewer may store."""
        has_finished_race = any(racer.you and racer.record for racer in self.racers)
        if self.playing or not has_finished_race:
            return []
        return [
            NamedGame(racer.name, racer.record)
            for racer in self.racers
            if racer.record and not racer.you and not racer.is_forgotten
        ]
