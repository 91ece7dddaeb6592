"""Ctrl+C for a process without a console. On Windows, no other process can send it one.

The test makes a file, and a thread in the process raises the signal once that file is there.
"""

import os
import signal
import time
from pathlib import Path
from threading import Thread

LISTEN = "import tests.interruptible; tests.interruptible.listen()"
"""The code that such a process runs first."""

_POLL_SECONDS = 0.05


def press_ctrl_c():
    """Interrupt the listening process that shares this test's data folder."""
    _request_file().touch()


def listen():
    Thread(target=_interrupt_when_asked, daemon=True).start()


def _interrupt_when_asked():
    while not _request_file().exists():
        time.sleep(_POLL_SECONDS)
    signal.raise_signal(signal.SIGINT)


def _request_file():
    return Path(os.environ["WORDGAMES_HOME"]).with_name("ctrl-c")
