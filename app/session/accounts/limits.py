"""What a server allows its visitors. Each limit is well above what play needs."""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic
from typing import NamedTuple


class Rate(NamedTuple):
    burst: float
    each_second: float


MOST_VISITORS, MOST_FROM_AN_ADDRESS = 60, 20
MOST_KEYS = 1000
"""That have a history here."""
MOST_ROOMS = 200
STORED_BYTES = 25_000_000
WIDEST, TALLEST = 200, 60
UNREAD_BYTES = 2_000_000
"""That may be waiting to go to a visitor."""
IDLE = timedelta(minutes=15)

LOGINS, FAILED_LOGINS = Rate(40, 1), Rate(10, 1 / 60)
"""From one address."""
KEYS = Rate(300, 30)
TYPED_BYTES = Rate(256_000, 4_000)
DRAWING = Rate(5, 0.25)
"""Seconds of the processor's time for a visitor's screen. The solver's has a quota of its own."""


class RateLimiter:
    """It refills at its rate, up to the burst."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._counted = rate.burst, clock()

    @property
    def left(self) -> float:
        refilled = self._left + (self._clock() - self._counted) * self._rate.each_second
        return min(refilled, self._rate.burst)

    @property
    def whole(self) -> bool:
        return self.left == self._rate.burst

    def take(self, amount: float = 1) -> bool:
        """Takes nothing if there isn't that much."""
        if enough := self.left >= amount:
            self.charge(amount)
        return enough

    def charge(self, amount: float) -> None:
        """For what has been used already, even beyond what was left."""
        self._left, self._counted = self.left - amount, self._clock()
