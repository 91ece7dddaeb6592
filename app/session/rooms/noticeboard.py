"""Who is connected to a server, and which of its rooms anybody may join."""

from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from core import Setup


class ListedRoom(NamedTuple):
    """A room as the friends' page shows it. Nothing here changes with a mere move."""

    code: str
    setup: Setup
    names: tuple[str, ...]
    playing: bool
    full: bool


class Notices(NamedTuple):
    """The noticeboard, as one visitor sees it."""

    others: list[str]
    """The names of the other visitors, in order of arrival."""
    rooms: list[ListedRoom]


class Noticeboard:
    """What every visitor may know of the others. It is thread-safe."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._names: dict[int, str] = {}
        self._rooms: dict[str, ListedRoom] = {}
        self._readers: dict[int, Callable[[], None]] = {}
        """What to call at the next change, for each account that has read since the last."""

    def read(self, account_id: int, on_next_change: Callable[[], None]) -> Notices:
        """Return the notices, and call back once when they are out of date.

        So somebody who has gone on to another page is woken only once more.
        """
        with self._lock:
            self._readers[account_id] = on_next_change
            others = [name for other, name in self._names.items() if other != account_id]
            return Notices(others, list(self._rooms.values()))

    def show_visitor(self, account_id: int, name: str) -> None:
        with self._lock:
            if self._names.get(account_id) != name:
                self._names[account_id] = name
                self._tell_readers()

    def remove_visitor(self, account_id: int) -> None:
        with self._lock:
            self._readers.pop(account_id, None)
            if self._names.pop(account_id, None):
                self._tell_readers()

    def show_room(self, room: ListedRoom) -> None:
        with self._lock:
            if self._rooms.get(room.code) != room:
                self._rooms[room.code] = room
                self._tell_readers()

    def remove_room(self, code: str) -> None:
        with self._lock:
            if self._rooms.pop(code, None):
                self._tell_readers()

    def _tell_readers(self) -> None:
        for tell in self._readers.values():
            tell()
        self._readers.clear()
