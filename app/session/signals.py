"""Handling the signals that ask a process to stop, in an asyncio loop on any system."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_WAKE_SECONDS = 0.2  # the longest that Ctrl+C goes unnoticed on Windows

if sys.platform == "win32":

    @contextmanager
    def on_stop_signal(stop: Callable[[int], object]) -> Iterator[None]:
        """Have the running loop call `stop` with the signal's number on Ctrl+C or Ctrl+Break."""
        loop = asyncio.get_running_loop()

        def handle_signal(number: int, frame: object) -> None:
            loop.call_soon_threadsafe(stop, number)

        async def keep_waking() -> None:
            """Wake the loop often, since Windows handles a signal only once `select` returns."""
            while True:
                await asyncio.sleep(_WAKE_SECONDS)

        earlier_handlers = {}
        for number in (signal.SIGINT, signal.SIGBREAK):
            earlier_handlers[number] = signal.signal(number, handle_signal)
        waking = loop.create_task(keep_waking())
        try:
            yield
        finally:
            waking.cancel()
            for number, handler in earlier_handlers.items():
                signal.signal(number, handler)

else:

    @contextmanager
    def on_stop_signal(stop: Callable[[int], object]) -> Iterator[None]:
        """Have the running loop call `stop` with the number of a SIGINT, SIGTERM or SIGHUP."""
        loop = asyncio.get_running_loop()
        numbers = [signal.SIGINT, signal.SIGTERM]
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        if not under_nohup:
            numbers.append(signal.SIGHUP)
        for number in numbers:
            loop.add_signal_handler(number, stop, number)
        yield  # the loop removes its handlers when it closes
