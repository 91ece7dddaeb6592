"""What keeps the event loop quick, through bursts of requests and beside the solver."""

import asyncio
import threading
from time import monotonic

from app.session.giving_way import UrgentWork

_SECONDS_BETWEEN_RESTS = 0.003


class BurstSpacer:
    """A gate that lets one request through for each pass of the loop, so that no pass is long."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait_for_turn(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)


class SolverPacer(threading.local):
    """A brake on the solver's threads, each of which has its own copy of these attributes."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._urgent_work = UrgentWork()
        self._next_rest = 0.0

    def rest_if_due(self) -> None:
        """Every few milliseconds, rest until the loop has done all that it had queued."""
        if monotonic() <= self._next_rest:
            return
        self._urgent_work.begin(self._loop)
        self._loop.call_soon_threadsafe(self._urgent_work.end, self._loop)
        self._urgent_work.give_way()
        self._next_rest = monotonic() + _SECONDS_BETWEEN_RESTS
