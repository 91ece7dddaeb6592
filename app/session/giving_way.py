"""How the solver gives way to work that a player is waiting for.

Python runs one thread at a time, so a thread that computes slows every key and every reply.
A front end therefore notes when it has urgent work, and the solver's threads rest meanwhile.
"""

import os
import sys
from collections.abc import Iterator
from threading import Condition, get_native_id
from typing import TypeVar

from app.session.work import Stop, Work

T = TypeVar("T")

_LOWEST_PRIORITY = 19


class UrgentWork:
    """The set of urgent tasks in progress, for which the solver's threads pause.

    Any thread may use it.
    """

    def __init__(self) -> None:
        self._tasks: set[object] = set()
        self._all_done = Condition()

    def begin(self, task: object) -> None:
        """Record that an urgent task has begun. Pass the same object to `end` afterwards."""
        self._tasks.add(task)

    def end(self, task: object) -> None:
        """Record that a task has ended, and wake the threads in `give_way` if it was the last."""
        self._tasks.discard(task)
        if not self._tasks:
            with self._all_done:
                self._all_done.notify_all()

    def give_way(self, timeout_seconds: float | None = None) -> None:
        """Block until no urgent task is in progress, or until `timeout_seconds` have passed."""
        with self._all_done:
            self._all_done.wait_for(lambda: not self._tasks, timeout_seconds)


def lower_threads_priority() -> None:
    """Have the calling thread give way to other processes' keys, for the rest of its life."""
    if sys.platform == "linux":  # elsewhere this would be the whole process's priority
        os.setpriority(os.PRIO_PROCESS, get_native_id(), _LOWEST_PRIORITY)


def at_low_priority(work: Work[T]) -> Work[T]:
    """Wrap work that has a thread to itself, so that it runs at the lowest priority."""

    def run(stop: Stop) -> Iterator[T]:
        lower_threads_priority()
        yield from work(stop)

    return run
