"""A share of the solver for each player, so that nobody's largest game can stall the rest."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from time import thread_time
from typing import TypeVar

from app.session.player import Clock
from app.session.work import Stop, Work
from app.text.figures import duration
from core import Cancelled, GameError

T = TypeVar("T")

# In seconds of the processor's time, so that nobody is charged for waiting.
PER_HINT = 2.0
PER_REQUEST = 10.0
PER_PLAYER = 30.0
REFILL = timedelta(minutes=5)
"""How long `PER_PLAYER` takes to come back."""


class Busy(GameError):
    """Work that is refused for now."""


class SolverQuota:
    def __init__(self, clock: Clock, stop: Stop) -> None:
        self._clock, self._stop = clock, stop
        self._restored = clock()
        """When it will be whole again."""

    @property
    def whole(self) -> bool:
        return self._restored <= self._clock()

    @contextmanager
    def spending(self, most: float = PER_REQUEST) -> Iterator[Stop]:
        """Charges for what this thread does, and says when to stop. Raises `Busy`."""
        wait = self._restored - REFILL - self._clock()
        if wait > timedelta():
            raise Busy(
                "You have had your share of the solver for now. "
                f"Please try again in {duration(wait + timedelta(seconds=1))}"
            )
        start = thread_time()
        try:
            yield lambda: thread_time() > start + most or self._stop()
        finally:
            share = (thread_time() - start) / PER_PLAYER
            self._restored = max(self._restored, self._clock()) + share * REFILL

    def spend(self, work: Work[T], most: float = PER_REQUEST) -> list[T]:
        """Raises `Busy`."""
        with self.spending(most) as stop:
            return until_stopped(work, stop)


def until_stopped(work: Work[T], stop: Stop) -> list[T]:
    """As much as the work had found by then. Raises `Busy` if that is nothing."""
    found: list[T] = []
    with suppress(Cancelled):
        found.extend(work(stop))  # which keeps what came before an exception
        return found
    if not found:
        raise Busy("Sorry, that takes more thought than I can spare for one request")
    return found
