"""Python runs one thread at a time, so the server decides who goes first.

A key comes before a screen that takes long to build, and both come before the solver.
"""

import asyncio
from collections.abc import Iterator
from selectors import DefaultSelector, SelectorKey
from threading import Semaphore
from time import thread_time
from typing import TypeVar

from app.session.giving_way import UrgentWork
from app.session.work import Stop, Work

T = TypeVar("T")

_THINKERS = 2  # at once, since each may build tables of its own
# In seconds.
_LOOK = 1
"""Between looks at whether queued work is still wanted."""
_QUICK, _STINT = 0.025, 0.003
"""Of the processor: what a key may take, and what longer work may between two rests."""
_LONGEST_REST = 0.05
"""A rest ends in time, so that everything goes on however busy the server is."""


class Pacing:
    def __init__(self) -> None:
        self._busy = UrgentWork()
        """The loops that have something to do."""
        self._quick = UrgentWork()
        """Those of them that have only just begun on it."""
        self._thinkers = Semaphore(_THINKERS)

    def new_loop(self) -> asyncio.AbstractEventLoop:
        """For a visitor's app."""
        return asyncio.SelectorEventLoop(_VisitorsSelector(self._busy, self._quick))

    def servers_loop(self) -> asyncio.AbstractEventLoop:
        """Every key and every frame passes through it, so it always goes first."""
        return asyncio.SelectorEventLoop(_Selector(self._busy, self._quick))

    def paced(self, work: Work[T]) -> Work[T]:
        """Work that never asks whether to stop is short, and needn't queue."""

        def in_turn(stop: Stop) -> Iterator[T]:
            thinking = False

            def giving_way() -> bool:
                nonlocal thinking
                while not (thinking or stop()):
                    thinking = self._thinkers.acquire(timeout=_LOOK)
                self._busy.give_way(_LONGEST_REST)
                return stop()

            try:
                yield from work(giving_way)
            finally:
                if thinking:
                    self._thinkers.release()

        return in_turn


class _Selector(DefaultSelector):
    """It tells when its loop has something to do."""

    def __init__(self, busy: UrgentWork, quick: UrgentWork) -> None:
        super().__init__()
        self._busy, self._quick = busy, quick

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        if timeout == 0:
            return super().select(0)
        self._go_idle()
        try:
            return super().select(timeout)
        finally:
            self._busy.begin(self)
            self._quick.begin(self)

    def _go_idle(self) -> None:
        self._busy.end(self)
        self._quick.end(self)

    def close(self) -> None:
        self._go_idle()
        super().close()


class _VisitorsSelector(_Selector):
    _due = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        if timeout != 0:
            ready = super().select(timeout)
            self._due = thread_time() + _QUICK
            return ready
        if thread_time() > self._due:
            self._quick.end(self)
            self._quick.give_way(_LONGEST_REST)
            self._due = thread_time() + _STINT
        return []  # its only socket is the one that wakes it, and it is awake
