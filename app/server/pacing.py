"""Python runs one thread at a time, so the solver rests while anybody's screen needs it."""

import asyncio
from collections.abc import Iterator
from selectors import DefaultSelector, SelectorKey
from threading import Semaphore
from time import monotonic, sleep
from typing import TypeVar

from app.session.work import Stop, Work

T = TypeVar("T")

_THINKERS = 2  # at once, since each may build tables of its own
_LOOK = 1  # seconds between looks at whether queued work is still wanted
_NAP = 0.002  # seconds
_LONGEST_REST = 0.05  # seconds, so that thought goes on however busy the server is


class Pacing:
    def __init__(self) -> None:
        self._busy: set[object] = set()
        """The loops that have something to do."""
        self._thinkers = Semaphore(_THINKERS)

    def new_loop(self) -> asyncio.AbstractEventLoop:
        return asyncio.SelectorEventLoop(_Selector(self._busy))

    def paced(self, work: Work[T]) -> Work[T]:
        """Work that never asks whether to stop is short, and needn't queue."""

        def in_turn(stop: Stop) -> Iterator[T]:
            thinking = False

            def giving_way() -> bool:
                nonlocal thinking
                while not (thinking or stop()):
                    thinking = self._thinkers.acquire(timeout=_LOOK)
                self._rest()
                return stop()

            try:
                yield from work(giving_way)
            finally:
                if thinking:
                    self._thinkers.release()

        return in_turn

    def _rest(self) -> None:
        until = monotonic() + _LONGEST_REST
        while self._busy and monotonic() < until:
            sleep(_NAP)


class _Selector(DefaultSelector):
    """For a visitor's loop, which has no socket but the one that wakes it."""

    def __init__(self, busy: set[object]) -> None:
        super().__init__()
        self._busy = busy

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        if timeout == 0:  # a call to the system would hand the interpreter to another thread
            return []
        self._busy.discard(self)
        try:
            return super().select(timeout)
        finally:
            self._busy.add(self)

    def close(self) -> None:
        self._busy.discard(self)
        super().close()
