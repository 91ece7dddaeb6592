"""How the solver gives way to work that a player is waiting for.

Python runs one thread at a time, so a thread that computes slows every key and every reply.
A front end therefore notes when it has urgent work, and the solver's threads rest meanwhile.
"""

from threading import Condition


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
