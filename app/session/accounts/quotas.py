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
    """Raised when a request would take more than a player's share of processor time."""


class Quota:
    """One player's allowance of processor seconds for one kind of work. It refills with time."""

    def __init__(self, clock: Clock, stop: Stop, name: str = "the solver") -> None:
        """Create a full quota.

        `stop` returns True when all work should be cancelled, as at shutdown. `name` completes the
        refusal "You have had your share of ...".
        """
        self._seconds = RateLimiter(_RATE, lambda: clock().timestamp())
        self._stop = stop
        self._name = name

    @property
    def is_full(self) -> bool:
        return self._seconds.is_full

    @property
    def level(self) -> float:
        """The seconds that are left. Setting it carries a quota over from another process."""
        return self._seconds.left

    @level.setter
    def level(self, seconds: float) -> None:
        self._seconds.charge(self._seconds.left - seconds)

    @property
    def share_left(self) -> float:
        """The fraction that is left: 1 when the quota is full, and below 0 when it is overspent."""
        return self._seconds.left / SECONDS_PER_PLAYER

    @contextmanager
    def spending(self, most_seconds: float = SECONDS_PER_REQUEST) -> Iterator[Stop]:
        """Charge the processor time that this thread uses in the block to the quota.

        The block is given a function that returns True once it has used `most_seconds`, or once all
        work has been cancelled. Nothing interrupts the block, so it must poll that function. If the
        quota is already overspent, this raises `TooBusy` before the block begins.
        """
        self.refuse_if_overspent()
        start = thread_time()

        def should_stop() -> bool:
            return thread_time() > start + most_seconds or self._stop()

        try:
            yield should_stop
        finally:
            self._seconds.charge(thread_time() - start)

    def run(self, work: Work[T], most_seconds: float = SECONDS_PER_REQUEST) -> list[T]:
        """Run slow work for up to `most_seconds` on this quota, and return what it yielded.

        This raises `TooBusy` if the quota is overspent, or if time ran out before any result.
        """
        with self.spending(most_seconds) as stop:
            return results_until_stopped(work, stop)

    def refuse_if_overspent(self) -> None:
        """Raise `TooBusy`, saying how long to wait, if more was used than the quota held."""
        seconds_overspent = -self._seconds.left
        if seconds_overspent <= 0:
            return
        wait = timedelta(seconds=seconds_overspent / _RATE.each_second)
        rounded_up = wait + timedelta(seconds=1)
        raise TooBusy(
            f"You have had your share of {self._name} for now. "
            f"Please try again in {duration(rounded_up)}"
        )


class QuotaLevels(NamedTuple):
    """The seconds that are left in each of a player's `Quotas`."""

    solver: float
    history: float
    exports: float


class Quotas(NamedTuple):
    """A player's three quotas of processor time.

    They are separate so that, for example, heavy use of the solver can't block an export.
    """

    solver: Quota
    history: Quota
    """The quota for computing statistics and for importing games."""
    exports: Quota

    @property
    def levels(self) -> QuotaLevels:
        return QuotaLevels(self.solver.level, self.history.level, self.exports.level)

    @classmethod
    def full(cls, clock: Clock, stop: Stop) -> Self:
        """Return a full quota of each kind."""
        return cls(
            solver=Quota(clock, stop),
            history=Quota(clock, stop, "time for statistics and imports"),
            exports=Quota(clock, stop, "time for exports"),
        )


def results_until_stopped(work: Work[T], stop: Stop) -> list[T]:
    """Run slow work, and return the results that it yields before it ends or is cancelled.

    The work polls `stop`, and raises `Cancelled` when that returns True. If it does so before its
    first result, this raises `TooBusy`.
    """
    results: list[T] = []
    try:
        # Unlike `list(...)`, `extend` keeps the items that were yielded before an exception.
        results.extend(work(stop))
    except Cancelled:
        if not results:
            raise TooBusy(
                "Sorry, that takes more thought than I can spare for one request"
            ) from None
    return results
