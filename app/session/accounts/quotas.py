"""A share of the solver for each player, so that nobody's largest game can stall the rest."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from time import thread_time
from typing import NamedTuple, Self, TypeVar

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


class TooBusy(GameError):
    """Work that is refused for now."""


class Quota:
    """One player's share of the processor's time for one kind of work."""

    def __init__(self, clock: Clock, stop: Stop, name: str = "the solver") -> None:
        """The `name` says, in a refusal, what they have had their share of."""
        self._clock = clock
        self._stop = stop
        self._name = name
        self._restored = clock()
        """When it will be whole again."""

    @property
    def whole(self) -> bool:
        return self._restored <= self._clock()

    @property
    def share_left(self) -> float:
        """It is 1 when the quota is whole, and below 0 when work is refused."""
        return min(1, 1 - (self._restored - self._clock()) / REFILL)

    @contextmanager
    def spending(self, most: float = PER_REQUEST) -> Iterator[Stop]:
        """Charges for what this thread does, and says when to stop. Raises `TooBusy`."""
        wait = self._restored - REFILL - self._clock()
        if wait > timedelta():
            raise TooBusy(
                f"You have had your share of {self._name} for now. "
                f"Please try again in {duration(wait + timedelta(seconds=1))}"
            )
        start = thread_time()
        try:
            yield lambda: thread_time() > start + most or self._stop()
        finally:
            share = (thread_time() - start) / PER_PLAYER
            self._restored = max(self._restored, self._clock()) + share * REFILL

    def spend(self, work: Work[T], most: float = PER_REQUEST) -> list[T]:
        """Raises `TooBusy`."""
        with self.spending(most) as stop:
            return until_stopped(work, stop)


class Quotas(NamedTuple):
    """They are kept apart, so that using one up never keeps a player from their own history."""

    solver: Quota
    history: Quota
    """For counting the statistics, and for importing."""
    exports: Quota

    @classmethod
    def fresh(cls, clock: Clock, stop: Stop) -> Self:
        return cls(
            solver=Quota(clock, stop),
            history=Quota(clock, stop, "time for statistics and imports"),
            exports=Quota(clock, stop, "time for exports"),
        )


def until_stopped(work: Work[T], stop: Stop) -> list[T]:
    """As much as the work had found by then. Raises `TooBusy` if that is nothing."""
    found: list[T] = []
    with suppress(Cancelled):
        found.extend(work(stop))  # which keeps what came before an exception
        return found
    if not found:
        raise TooBusy("Sorry, that takes more thought than I can spare for one request")
    return found
