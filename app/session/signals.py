"""The signals that ask a process to stop, heard by its event loop on any system."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_WAKE = 0.2  # seconds

if sys.platform == "win32":

    @contextmanager
    def on_stop_signal(stop: Callable[[int], object]) -> Iterator[None]:
        """Has the running loop call `stop` with the number of Ctrl+C's signal or Ctrl+Break's."""
        loop = asyncio.get_running_loop()

        def handle(number: int, frame: object) -> None:
            loop.call_soon_threadsafe(stop, number)

        async def keep_waking() -> None:
            """A signal doesn't interrupt `select` here, and is handled only once that returns."""
            while True:
                await asyncio.sleep(_WAKE)

        numbers = signal.SIGINT, signal.SIGBREAK
        earlier = {number: signal.signal(number, handle) for number in numbers}
        waking = loop.create_task(keep_waking())
        try:
            yield
        finally:
            waking.cancel()
            for number, handler in earlier.items():
                signal.signal(number, handler)

else:

    @contextmanager
    def on_stop_signal(stop: Callable[[int], object]) -> Iterator[None]:
        """Has the running loop call `stop` with the number of SIGINT, SIGTERM or SIGHUP."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # by nohup
                loop.add_signal_handler(number, stop, number)
        yield  # the loop removes its handlers when it closes
