"""One process has the coach review every finished round of a race, so as to say who played best.

It keeps what it works out from round to round, which the racers' own processes couldn't share.
"""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread

from app.server.link import PipeEnd
from app.server.processes import Pipe, start_process, wait_for_exit
from app.session.giving_way import lower_threads_priority
from app.session.rooms.directory import RoomDirectory
from app.session.rooms.race_review import review_for_race
from core import Record

_log = logging.getLogger(__name__)


@contextmanager
def reviewing_races(rooms: RoomDirectory) -> Iterator[None]:
    """Keep the rooms' rounds reviewed until the block ends."""
    stopped = Event()
    Thread(target=_keep_reviewing, args=(rooms, stopped), daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        rooms.has_changed.set()


def _keep_reviewing(rooms: RoomDirectory, stopped: Event) -> None:
    with closing(_Reviewer()) as reviewer:
        while not stopped.is_set():
            rooms.has_changed.clear()
            for room in rooms.all():
                for record in room.rounds_to_review():
                    reviewed = reviewer.review(record)
                    if stopped.is_set():
                        return
                    room.add_review(reviewed)
            rooms.has_changed.wait()


class _Reviewer:
    """The server's end of the process, which is started when it is needed, and after a crash."""

    def __init__(self) -> None:
        self._pipe: PipeEnd | None = None

    def review(self, record: Record) -> Record:
        """Return a round with its verdicts or, if the process fails on it, as it is."""
        try:
            pipe = self._pipe or self._start()
            pipe.send(record)
            reviewed: Record = pipe.recv()
        except (EOFError, OSError):
            _log.exception("A race's review failed")
            self.close()
            return record
        return reviewed

    def _start(self) -> PipeEnd:
        pipe, its_end = Pipe()
        with closing(its_end):
            self._process = start_process(review_rounds, its_end)
        self._pipe = pipe
        return pipe

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()
            self._pipe = None
            wait_for_exit(self._process)


def review_rounds(server: PipeEnd) -> None:
    """Answer each round that the server sends with its review, until the server hangs up."""
    lower_threads_priority()
    with suppress(EOFError, OSError):
        while True:
            server.send(review_for_race(server.recv()))
