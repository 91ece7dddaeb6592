"""Starting and ending the processes that work for visitors.

Where the system can fork, they are forked from one process that has loaded the app and the coach's
tables, and they share that memory. On Windows each starts afresh.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Lock

from app.server.confinement import run_confined

# Textual waits for its next frame before it paints. Visitors have no animation to spend frames on.
os.environ.setdefault("TEXTUAL_FPS", "240")

if sys.platform == "win32":
    _context = multiprocessing.get_context("spawn")

    def _start(process: BaseProcess) -> None:
        process.start()

else:
    _context = multiprocessing.get_context("forkserver")
    # With a fixed threshold, glibc gives the solver's large arrays back to the system when they
    # are freed. It would otherwise keep over 100 MB in each process that has made a few reviews.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", "131072")
    _context.set_forkserver_preload(["app.server.preload"])

    def _start(process: BaseProcess) -> None:
        with _terminals_signals_blocked(), _own_module_path_passed_on():
            process.start()

    @contextmanager
    def _terminals_signals_blocked() -> Iterator[None]:
        """Keep Ctrl+C, and the closing of the host's terminal, from what the block starts.

        Those signals are sent to every process, but the server ends the visits in order.
        """
        resource_tracker.ensure_running()  # now, because starting it unblocks SIGINT
        earlier_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier_mask)

    @contextmanager
    def _own_module_path_passed_on() -> Iterator[None]:
        """Have the process that loads the app look for it where this one did.

        It is run by `python -c`, which would otherwise import any `app.py` in the current folder.
        """
        variables = {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
        earlier_values = {name: os.environ[name] for name in variables if name in os.environ}
        os.environ.update(variables)
        try:
            yield
        finally:
            for name in variables:
                del os.environ[name]
            os.environ.update(earlier_values)


# Starting a process polls all the others, which isn't safe while another thread does so too.
_lock = Lock()

Pipe = _context.Pipe


def start_process(job: Callable[..., object], *arguments: object) -> BaseProcess:
    """Run a function in a new process, with the limits that `run_confined` sets."""
    process = _context.Process(target=run_confined, args=(job, *arguments), daemon=True)
    with _lock:
        _start(process)
    return process


def wait_for_exit(process: BaseProcess) -> int:
    """Wait until a process has ended, and return its exit status."""
    wait([process.sentinel])
    with _lock:
        process.join()
    return process.exitcode or 0


def prepare_to_start_processes() -> None:
    """Do the loading that all processes share, so that the first visitor needn't wait for it."""
    wait_for_exit(start_process(int))  # any function will do that has nothing to do
