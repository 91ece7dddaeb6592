"""The host's terminal, which shows who comes and goes, and the server's log."""

import logging
from contextlib import suppress
from queue import Full, Queue
from threading import Thread

from app.server.confinement import LOG_FORMAT

_STANDARD_ERROR = 2
_MOST_LINES_WAITING = 1000
_SECONDS_TO_FINISH = 2


class HostTerminal(logging.Handler):
    """Prints lines from a thread of its own, so that a stalled terminal holds nobody up.

    Lines are dropped if too many are waiting, or if the terminal has closed.
    """

    def __init__(self, descriptor: int = _STANDARD_ERROR) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter(LOG_FORMAT))
        self._descriptor = descriptor
        self._waiting = Queue[str | None](_MOST_LINES_WAITING)
        self._printer = Thread(target=self._print_lines, daemon=True)
        self._printer.start()

    def show(self, line: str) -> None:
        with suppress(Full):
            self._waiting.put_nowait(line)

    def emit(self, record: logging.LogRecord) -> None:
        self.show(self.format(record))

    def finish(self) -> None:
        """Give the terminal a moment to take the lines that are waiting."""
        with suppress(Full):
            self._waiting.put_nowait(None)
        self._printer.join(_SECONDS_TO_FINISH)

    def _print_lines(self) -> None:
        # `sys.stderr` has a lock, which starting a process and exiting would both wait for.
        with (
            suppress(OSError),
            open(
                self._descriptor, "w", encoding="utf-8", errors="replace", closefd=False
            ) as terminal,
        ):
            for line in iter(self._waiting.get, None):
                print(line, file=terminal, flush=True)
