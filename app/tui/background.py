"""Work in a thread, with its results handed to the event loop as they come."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple, TypeVar

from app.session.work import Work
from core import Cancelled, GameError

T = TypeVar("T")


class WorkFailed(Exception):
    """An unexpected error in a worker thread. The app reports it and keeps running."""


class _Ended(NamedTuple):
    """A worker's last message, with the error that ended it if there was one."""

    error: Exception | None = None


async def run_in_thread(
    work: Work[T], give_way: Callable[[], None] = lambda: None
) -> AsyncGenerator[T, None]:
    """Run work in a thread, and yield each of its results. Closing this generator stops the work.

    `work` is a generator function that takes a `stop` function, which it calls now and then to ask
    whether it has been cancelled. Each such call first calls `give_way`, which may block to pause
    the thread.

    A `GameError` in the work is raised here as it is, and any other error as `WorkFailed`.
    """
    loop = asyncio.get_running_loop()
    messages = asyncio.Queue[T | _Ended]()
    closed = Event()

    def send(message: T | _Ended) -> None:
        with suppress(RuntimeError):  # the loop has closed, and the program is leaving
            loop.call_soon_threadsafe(messages.put_nowait, message)

    def should_stop() -> bool:
        give_way()
        return closed.is_set()

    def send_results() -> None:
        """Run the work and send each result, followed by an `_Ended` however the work ends."""
        try:
            for result in work(should_stop):
                send(result)
        except Cancelled:
            send(_Ended())
        except Exception as error:
            send(_Ended(error))
        else:
            send(_Ended())

    # A daemon, because Textual's own threads would hold up the exit until they finish.
    Thread(target=send_results, daemon=True).start()
    try:
        while True:
            message = await messages.get()
            if isinstance(message, _Ended):
                _raise_if_failed(message.error)
                return
            yield message
    finally:
        closed.set()


def _raise_if_failed(error: Exception | None) -> None:
    """Raise a `GameError` as it is, wrap any other error in `WorkFailed`, and ignore None."""
    if isinstance(error, GameError):
        raise error
    if error is not None:
        raise WorkFailed(str(error) or type(error).__name__) from error
