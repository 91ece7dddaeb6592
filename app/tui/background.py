"""Work in a thread, with its results handed to the event loop as they come."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, TypeVar

from app.session.work import Work
from core import Cancelled, GameError

T = TypeVar("T")


class WorkFailed(Exception):
    """An error in a worker, which the app reports in place and outlives."""


async def results(
    work: Work[T], give_way: Callable[[], None] = lambda: None
) -> AsyncGenerator[T, None]:
    """Closing this stops the work. `give_way` may hold the thread up, for the player's sake."""
    loop, closed = asyncio.get_running_loop(), Event()
    queue = asyncio.Queue[tuple[str, Any]]()

    def send(kind: str, value: Any) -> None:
        with suppress(RuntimeError):  # the loop has closed, and the program is leaving
            loop.call_soon_threadsafe(queue.put_nowait, (kind, value))

    def stop() -> bool:
        give_way()
        return closed.is_set()

    def run() -> None:
        try:
            for result in work(stop):
                send("result", result)
        except Cancelled:
            pass
        except Exception as error:
            send("error", error)
        send("end", None)

    # A daemon, because Textual's own threads would hold up the exit until they finish.
    Thread(target=run, daemon=True).start()
    try:
        while (message := await queue.get())[0] == "result":
            yield message[1]
        if isinstance(message[1], GameError):
            raise message[1]
        if message[0] == "error":
            raise WorkFailed(str(message[1]) or type(message[1]).__name__) from message[1]
    finally:
        closed.set()
