"""Keeps the event loop quick, through bursts of requests and beside the solver."""

import asyncio
import threading
from time import monotonic

_STINT = 0.003  # seconds of work between two checks on the loop


class BurstSpacer:
    """Lets a burst through singly, so that no pass of the loop has hundreds of requests to send."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def admit(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)


class GivingWay(threading.local):
    """For a thread that computes: it rests for as long as the loop has other things to do."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop, self._due = loop, 0.0

    def to_the_loop(self) -> None:
        if monotonic() > self._due:
            free = threading.Event()
            self._loop.call_soon_threadsafe(free.set)
            free.wait()
            self._due = monotonic() + _STINT
