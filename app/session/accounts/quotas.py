"""Each player's share of the processor, so that nobody's largest game can stall the rest.

Quotas count seconds of processor time, so nobody is charged for waiting.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import thread_time
from typing import NamedTuple, Self, TypeVar

from app.session.accounts.limits import Rate, RateLimiter
from app.session.player import Clock
from app.session.work import Stop, Work
from app.text.figures import duration
from core import Cancelled, GameError

T = TypeVar("T")

SECONDS_PER_HINT = 2.0
SECONDS_PER_REQUEST = 10.0
SECONDS_PER_PLAYER = 30.0
REFILL_TIME = timedelta(minutes=5)
"""How long an empty quota takes to fill again."""

_RATE = Rate(SECONDS_PER_PLAYER, each_second=SECONDS_PER_PLAYER / REFILL_TIME.total_seconds())


class TooBusy(GameError):
    """The refusal of work that would take more than a player's share of the processor."""


class Quota:
    """One player's share of the processor's time, for one kind of work."""

    def __init__(self, clock: Clock, stop: Stop, name: str = "the solver") -> None:
        """A refusal says that they have had their share of `name`. All work ends on `stop`."""
        self._seconds = RateLimiter(_RATE, lambda: clock().timestamp())
        self._stop = stop
        self._name = name

    @property
    def is_full(self) -> bool:
        return self._seconds.is_full

    @property
    def share_left(self) -> float:
        """The fraction that is left: 1 when the quota is full, and below 0 when it is overspent."""
        return self._seconds.left / SECONDS_PER_PLAYER

    @contextmanager
    def spending(self, most_seconds: float = SECONDS_PER_REQUEST) -> Iterator[Stop]:
        """Charge for this thread's work in the block, and yield a function that says when to stop.

        It raises `TooBusy` at once if the quota is overspent.
        """
        self._refuse_if_overspent()
        start = thread_time()

        def should_stop() -> bool:
            return thread_time() > start + most_seconds or self._stop()

        try:
            yield should_stop
        finally:
            self._seconds.charge(thread_time() - start)

    def run(self, work: Work[T], most_seconds: float = SECONDS_PER_REQUEST) -> list[T]:
        """Return the results that some work yields within the quota, or raise `TooBusy`."""
        with self.spending(most_seconds) as stop:
            return results_until_stopped(work, stop)

    def _refuse_if_overspent(self) -> None:
        """Raise `TooBusy`, saying how long to wait, if more was used than the quota held."""
        overspent = -self._seconds.left
        if overspent <= 0:
            return
        wait = timedelta(seconds=overspent / _RATE.each_second)
        rounded_up = wait + timedelta(seconds=1)
        raise TooBusy(
            f"You have had your share of {self._name} for now. "
            f"Please try again in {duration(rounded_up)}"
        )


class Quotas(NamedTuple):
    """A player's quotas. They are separate, so that using one up never locks their history."""

    solver: Quota
    history: Quota
    """This one is for counting the statistics, and for importing."""
    exports: Quota

    @classmethod
    def fresh(cls, clock: Clock, stop: Stop) -> Self:
        """Return a full quota of each kind."""
        return cls(
            solver=Quota(clock, stop),
            history=Quota(clock, stop, "time for statistics and imports"),
            exports=Quota(clock, stop, "time for exports"),
        )


def results_until_stopped(work: Work[T], stop: Stop) -> list[T]:
    """Return what some work yields until it ends or is stopped.

    It raises `TooBusy` if the work was stopped before its first result.
    """
    results: list[T] = []
    try:
        results.extend(work(stop))  # which keeps what came before an exception
    except Cancelled:
        if not results:
            raise TooBusy(
                "Sorry, that takes more thought than I can spare for one request"
            ) from None
    return results
