"""Whom a room is waiting for, and since when."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from app.session.player import Clock

PATIENCE = timedelta(minutes=3)
"""How long the rest must wait for somebody's move before they may go on without them."""


class _Wait(NamedTuple):
    """What a room wants of one person, and when that last changed."""

    wanted: object
    since: datetime


class WaitTimers:
    """A timer for each person in a room, which restarts when the room wants something else."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waits: dict[int, _Wait] = {}

    def update(self, wanted_of: Mapping[int, object]) -> None:
        """Note what the room now wants of each person, where None is nothing.

        Any other value will do, if it stays equal for as long as the same thing is wanted.
        """
        now = self._clock()
        waits = {}
        for member, wanted in wanted_of.items():
            earlier = self._waits.get(member)
            if earlier and earlier.wanted == wanted:
                waits[member] = earlier
            else:
                waits[member] = _Wait(wanted, since=now)
        self._waits = waits

    @property
    def awaited(self) -> list[int]:
        """The people of whom the room wants something."""
        return [member for member, wait in self._waits.items() if wait.wanted is not None]

    def awaited_for(self, duration: timedelta) -> list[int]:
        """Return the people of whom the room has wanted the same thing for at least this long."""
        cutoff = self._clock() - duration
        return [member for member in self.awaited if self._waits[member].since <= cutoff]

    def patience_left(self, member: int) -> dict[int, timedelta]:
        """Return how much longer a person must wait for each of those who hold them up.

        Only the time since they had nothing to do themselves counts.
        """
        own_wait = self._waits.get(member)
        if own_wait is None or own_wait.wanted is not None:
            return {}
        now = self._clock()
        time_left = {}
        for other in self.awaited:
            held_up_since = max(self._waits[other].since, own_wait.since)
            time_left[other] = held_up_since + PATIENCE - now
        return time_left
