"""Ways to keep the event loop responsive during bursts of requests, and while the solver runs."""

import asyncio
import threading
from time import monotonic

from app.session.giving_way import UrgentWork

_SECONDS_BETWEEN_RESTS = 0.003


class BurstSpacer:
    """A gate that spreads a burst of requests over many iterations of the event loop.

    It lets one request through in each iteration, so that no iteration takes long.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait_for_turn(self) -> None:
        """Wait behind any earlier callers, and then for one more iteration of the event loop.

        So a burst of requests gets through one at a time, and the loop does other work between.
        """
        async with self._lock:
            await asyncio.sleep(0)


class SolverPacer(threading.local):
    """A way for the solver's threads to pause regularly, so that the event loop gets the GIL.

    It is thread-local, so each solver thread has its own copy of the attributes.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Prepare to pause a solver thread now and then, so that `loop` gets to run.

        The class is thread-local, so Python calls this again in each thread that uses the pacer.
        """
        self._loop = loop
        self._urgent_work = UrgentWork()
        """What the thread waits on while the loop catches up."""
        self._next_rest_at = 0.0
        """The time, by `monotonic`, before which the thread doesn't pause again."""

    def rest_if_due(self) -> None:
        """Block this thread until the event loop has run the callbacks that it has queued.

        This returns at once if the thread's previous pause was only a few milliseconds ago.
        """
        if monotonic() <= self._next_rest_at:
            return
        task = "the loop catches up"  # any label will do, if `begin` and `end` get the same one
        self._urgent_work.begin(task)
        # This call goes to the back of the loop's queue, so the task ends when the rest have run.
        self._loop.call_soon_threadsafe(self._urgent_work.end, task)
        self._urgent_work.give_way()  # blocks until the task has ended
        self._next_rest_at = monotonic() + _SECONDS_BETWEEN_RESTS
