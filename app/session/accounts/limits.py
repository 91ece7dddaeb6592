"""The limits that a server puts on its visitors, and a rate limiter to enforce them.

Each limit is well above what ordinary play needs.
"""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic
from typing import NamedTuple


class Rate(NamedTuple):
    """The size of an allowance, and the speed at which it refills."""

    burst: float
    """The most that the allowance can hold, and so the most that may be used at once."""
    each_second: float
    """How much is added to the allowance every second."""


MOST_VISITORS = 60
MOST_FROM_AN_ADDRESS = 20
MOST_KEYS = 1000
"""The most SSH keys that may have a history."""
MOST_ROOMS = 200
MOST_IN_A_ROOM = 8
CHAT_CHARACTERS = 120
"""The longest that a line of chat may be."""
STORED_BYTES = 25_000_000
"""The largest that a visitor's history may be."""
WIDEST = 200
"""The most columns of a visitor's window that are drawn."""
TALLEST = 60
"""The most rows of a visitor's window that are drawn."""
UNREAD_BYTES = 2_000_000
"""The most output that may be waiting to go to a visitor."""
PROCESS_BYTES = 1_000_000_000
"""The most memory that a visitor's process may take."""
PROCESS_SECONDS = 3 * 3600
"""The most processor time that one visit may take. A whole evening's play takes a few minutes."""
IDLE = timedelta(minutes=15)
"""How long a visitor may stay without pressing a key."""

LOGINS = Rate(burst=40, each_second=1)
"""The logins that one address may make."""
FAILED_LOGINS = Rate(burst=10, each_second=1 / 60)
"""The wrong invitations that one address may try."""
KEYS = Rate(burst=300, each_second=30)
"""The key presses and clicks that a visitor may send."""
TYPED_BYTES = Rate(burst=256_000, each_second=4_000)
"""The bytes that a visitor may type or paste."""
CHAT_LINES = Rate(burst=5, each_second=1 / 3)
"""The lines of chat that one account may send."""
DRAWING = Rate(burst=5, each_second=0.25)
"""The seconds of processor time that drawing a visitor's screen may take."""


class RateLimiter:
    """A token bucket: an allowance that shrinks with use, and refills at a steady rate."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = monotonic) -> None:
        """Start with a full allowance. `clock` returns the current time in seconds."""
        self._rate = rate
        self._clock = clock
        self._left_at_last_charge = rate.burst
        self._last_charged = clock()

    @property
    def left(self) -> float:
        """How much may be used now. It is negative after a charge for more than was left."""
        seconds_passed = self._clock() - self._last_charged
        refilled = self._left_at_last_charge + seconds_passed * self._rate.each_second
        return min(refilled, self._rate.burst)

    @property
    def is_full(self) -> bool:
        return self.left == self._rate.burst

    def take(self, amount: float = 1) -> bool:
        """Deduct an amount and return True, or return False if less than that is left."""
        if self.left < amount:
            return False
        self.charge(amount)
        return True

    def charge(self, amount: float) -> None:
        """Deduct an amount that has been used already, even if it is more than was left."""
        self._left_at_last_charge = self.left - amount
        self._last_charged = self._clock()
