"""Whom a room is waiting for, and since when."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from app.session.player import Clock

PATIENCE = timedelta(minutes=3)
"""How long the others must wait for somebody's move before they may go on without that person."""


class _Wait(NamedTuple):
    """What a room is waiting for from one person, or None for nothing, and since when."""

    wanted: object
    since: datetime

    @property
    def owes_an_action(self) -> bool:
        """Whether the room is waiting for anything from this person."""
        return self.wanted is not None


class WaitTimers:
    """Timers that measure how long a room has been waiting for each person's next action."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waits: dict[int, _Wait] = {}

    def update(self, wanted_of: Mapping[int, object]) -> None:
        """Record what the room is now waiting for from each person, restarting changed timers.

        `wanted_of` maps each account id to None if nothing is awaited, or else to any value that
        identifies the awaited action. A timer keeps running while that value stays equal.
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
        """The account ids of the people that the room is waiting for."""
        return [member for member, wait in self._waits.items() if wait.owes_an_action]

    def awaited_for(self, duration: timedelta) -> list[int]:
        """Return the ids of those whose next action has been awaited for at least `duration`."""
        cutoff = self._clock() - duration
        return [member for member in self.awaited if self._waits[member].since <= cutoff]

    def patience_left(self, member: int) -> dict[int, timedelta]:
        """Return how much longer `member` must wait before going on without each awaited person.

        The result maps those people's ids to the time left, which is negative once they are
        overdue. Only the time since `member` last had something to do counts as waiting, so the
        result is empty while the room is waiting for `member` too.
        """
        own_wait = self._waits.get(member)
        if own_wait is None or own_wait.owes_an_action:
            return {}
        now = self._clock()
        time_left = {}
        for other in self.awaited:
            held_up_since = max(self._waits[other].since, own_wait.since)
            time_left[other] = held_up_since + PATIENCE - now
        return time_left
