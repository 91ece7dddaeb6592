"""The priorities and the limits of the server's processes, which the operating system enforces."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from threading import Thread
from time import sleep

from app.session.accounts import limits

LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"

SECONDS_TO_END = 5
"""How long a process has to save its games and end, once it has been told to or is an orphan."""

OUT_OF_MEMORY = 3
"""The exit status of a process that wanted more memory than it may have."""

_NICENESS = 5  # every key passes through the server's own process, which so goes first
_BELOW_NORMAL_ON_WINDOWS = 0x4000
_OPEN_FILES = 1024  # the server keeps five open for each visitor, and one for each login


def run_confined(job: Callable[..., object], *arguments: object) -> None:
    """Confine this process, which the server has just started, and then call a function."""
    # On Windows, Ctrl+C reaches every process, but the server ends the visits in order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.basicConfig(format=LOG_FORMAT)
    _set_priority_and_limits()
    Thread(target=_end_after_the_server, daemon=True).start()
    try:
        job(*arguments)
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)


def _end_after_the_server() -> None:
    """End this process if the server is killed, and it is too busy or broken to notice."""
    server = parent_process()
    assert server, "this runs only in a process that the server started"
    server.join()
    sleep(SECONDS_TO_END)
    os._exit(1)


if sys.platform == "win32":

    def ran_out_of_time(exit_status: int) -> bool:
        return False

    def allow_enough_open_files() -> None:
        """Do nothing, since Windows has no such limit."""

    def _set_priority_and_limits() -> None:
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_ON_WINDOWS)

else:
    import resource

    def ran_out_of_time(exit_status: int) -> bool:
        """Whether a process was ended for having used all its processor time."""
        return exit_status == -signal.SIGXCPU

    def allow_enough_open_files() -> None:
        """Raise the server's own limit on open files, which on macOS is only 256 at first."""
        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft_limit < _OPEN_FILES:  # no limit at all may be given as -1
            with suppress(ValueError):  # the host has set a lower hard limit
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard_limit))

    def _set_priority_and_limits() -> None:
        os.nice(_NICENESS)
        most_by_resource = {
            resource.RLIMIT_DATA: limits.PROCESS_BYTES,
            resource.RLIMIT_CPU: limits.PROCESS_SECONDS,
            resource.RLIMIT_CORE: 0,  # a core file would have the visitor's games
        }
        for kind, most in most_by_resource.items():
            # A hard limit on time would send SIGKILL, which says nothing of its cause.
            hard_limit = most + 1 if kind == resource.RLIMIT_CPU else most
            with suppress(ValueError):  # the host has set a lower limit already
                resource.setrlimit(kind, (most, hard_limit))
