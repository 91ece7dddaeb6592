"""Effort is counted in work done, not in seconds, so every machine gives the same answer."""

from collections.abc import Callable
from math import inf

from core.advice import Cancelled


class WorkLimitReached(Exception):
    """The work allowed for a search is used up."""


class WorkMeter:
    """One unit is about what numpy does to a byte, and no step between ticks is a long one."""

    def __init__(self, cancelled: Callable[[], bool] | None = None) -> None:
        self.work = 0
        self.limit = inf
        self._cancelled = cancelled

    def tick(self, work: int) -> None:
        self.work += work
        if self._cancelled and self._cancelled():
            raise Cancelled
        if self.work > self.limit:
            raise WorkLimitReached
