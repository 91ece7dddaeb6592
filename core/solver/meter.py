"""Effort is counted in work done, not in seconds, so every machine gives the same answer.

Each step of the solver reports its work to a meter. A unit is about what numpy does to one byte,
and a billion take somewhat under a second. The numbers in calls of `tick` are estimates of a
step's time. They decide where a budget runs out, so changing one can change the solver's play.
"""

from collections.abc import Callable
from math import inf

from core.advice import Cancelled

Tick = Callable[[int], None]
"""A function that is called with an amount of work just done, as `WorkMeter.tick` is."""


class WorkLimitReached(Exception):
    """The work allowed for a search is used up."""


class WorkMeter:
    """A count of the work done, which stops the solver at a limit or when it is cancelled."""

    def __init__(self, cancelled: Callable[[], bool] | None = None) -> None:
        """Start a count from zero. `cancelled` returns True once the solver should stop."""
        self.work = 0
        self.limit = inf
        """The work after which `tick` stops the solver. A search with a budget lowers it."""
        self._cancelled = cancelled

    def tick(self, work: int) -> None:
        """Add to the count, and raise `Cancelled` or `WorkLimitReached` if it is time to stop."""
        self.work += work
        if self._cancelled and self._cancelled():
            raise Cancelled
        if self.work > self.limit:
            raise WorkLimitReached
