"""A server's rooms: a small file for each, replaced whole after every move."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from app.storage.database import StorageError
from app.storage.rows import Damaged, read_record, record_row
from core import Record

_log = logging.getLogger(__name__)


class StoredPlace(Struct):
    member: int
    name: str
    row: list[Any]
    """As in a history's `rounds`."""

    @classmethod
    def of(cls, member: int, name: str, record: Record) -> "StoredPlace":
        return cls(member, name, list(record_row(record)))

    @property
    def record(self) -> Record:
        """Its secret may be still to be chosen, as none in a history is."""
        id, setup, secret, *rest = self.row
        return replace(read_record((id, setup, "unchosen", *rest)), secrets=(secret,))


class StoredContest(Struct):
    places: list[StoredPlace]
    finished: list[int] = []
    """In the order in which they did."""
    gone: list[int] = []
    lead: int = 0
    """The first side's, over a match's earlier games."""
    scored: bool = False
    saved: bool = False
    """Whether its latest game has gone into the players' histories."""


class StoredRoom(Struct):
    code: str
    setup: dict[str, Any]
    active: datetime
    people: dict[int, str]
    wins: dict[int, int]
    dealt: int
    contest: StoredContest | None
    format: Literal[1] = 1


class RoomFiles:
    """A room that can't be saved plays on, and one that can't be read is left where it is."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "rooms"
        self._folder.mkdir(exist_ok=True)
        self.unsaved: dict[str, StoredRoom | None] = {}
        """The latest states that couldn't be written, by their codes. A closed room's is None."""
        for partial in self._folder.glob("*.partial"):  # a kill can leave one, with names in it
            with _logged(partial):
                partial.unlink()

    def read(self) -> list[StoredRoom]:
        rooms = []
        for path in sorted(self._folder.glob("*.json")):
            with _logged(path):
                room = msgspec.json.decode(path.read_bytes(), type=StoredRoom)
                for place in room.contest.places if room.contest else ():
                    _ = place.record
                rooms.append(room)
        return rooms

    def flush(self) -> None:
        """Try again with the files that couldn't be written or removed."""
        for code, room in list(self.unsaved.items()):
            if room:
                self.write(room)
            else:
                self.remove(code)

    def write(self, room: StoredRoom) -> None:
        self.unsaved[room.code] = room
        with _logged(path := self._folder / f"{room.code}.json"):
            (partial := path.with_suffix(".partial")).write_bytes(msgspec.json.encode(room))
            partial.replace(path)
            self.unsaved.pop(room.code, None)

    def remove(self, code: str) -> None:
        self.unsaved[code] = None
        with _logged(path := self._folder / f"{code}.json"):
            path.unlink(missing_ok=True)
            path.with_suffix(".partial").unlink(missing_ok=True)
            self.unsaved.pop(code, None)


@contextmanager
def _logged(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, msgspec.DecodeError, Damaged) as error:
        _log.error("can't use %s: %s", path, error)


def claim(folder: Path) -> sqlite3.Connection:
    """For one server, until that is closed or the process ends. Raises `StorageError`."""
    try:
        lock = sqlite3.connect(folder / "server.lock", timeout=0, check_same_thread=False)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        raise StorageError(f"another server seems to be using {folder}: {error}") from error
    return lock
