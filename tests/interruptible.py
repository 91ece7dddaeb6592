"""Ctrl+C for a process without a console. On Windows, no other process can send it one."""

import os
import signal
import time
from pathlib import Path
from threading import Thread

LISTEN = "import tests.interruptible; tests.interruptible.listen()"
"""The code that such a process runs first."""


def _request():
    return Path(os.environ["WORDGAMES_HOME"]).with_name("ctrl-c")


def press_ctrl_c():
    _request().touch()


def listen():
    def raise_when_asked():
        while not _request().exists():
            time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    Thread(target=raise_when_asked, daemon=True).start()
