"""Python runs one thread at a time, so the solver rests while anybody's screen needs it."""

import asyncio
from selectors import DefaultSelector, SelectorKey
from time import monotonic, sleep

_NAP = 0.002  # seconds
_LONGEST_REST = 0.05  # seconds, so that thought goes on however busy the server is


class Pacing:
    def __init__(self) -> None:
        self._busy: set[object] = set()
        """The loops that have something to do."""

    def new_loop(self) -> asyncio.AbstractEventLoop:
        return asyncio.SelectorEventLoop(_Selector(self._busy))

    def give_way(self) -> None:
        """For a thread that computes, to call often."""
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
