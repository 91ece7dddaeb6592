"""How the solver gives way to work that a player is waiting for.

Python runs one thread at a time, so a thread that computes slows every key and every reply.
A front end therefore notes when it has urgent work, and the solver's threads rest meanwhile.
"""

from threading import Condition


class UrgentWork:
    """The tasks in progress that come before the solver. Any thread may use it."""

    def __init__(self) -> None:
        self._tasks: set[object] = set()
        self._all_done = Condition()

    def begin(self, task: object) -> None:
        """Note that a task has begun. Any object can stand for it."""
        self._tasks.add(task)

    def end(self, task: object) -> None:
        """Note that a task has ended, and wake the resting threads if it was the last."""
        self._tasks.discard(task)
        if not self._tasks:
            with self._all_done:
                self._all_done.notify_all()

    def give_way(self, most_seconds: float | None = None) -> None:
        """Rest the calling thread until no task is in progress, or for at most this long."""
        with self._all_done:
            self._all_done.wait_for(lambda: not self._tasks, most_seconds)
