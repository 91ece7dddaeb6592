"""A server's rooms: a small file for each, replaced whole after every move."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, Self

import msgspec
from filelock import FileLock
from msgspec import Struct

from app.storage.errors import StorageError
from app.storage.rows import Damaged, Row, decode_record, record_row
from core import Record

_log = logging.getLogger(__name__)


class StoredPlace(Struct):
    """One player's side of a game in a room."""

    member: int
    """The id of the player's account."""
    name: str
    row: Row
    """The player's round, as a history's row. Its secret is empty until it has been chosen."""

    @classmethod
    def of(cls, account_id: int, name: str, record: Record) -> Self:
        return cls(account_id, name, record_row(record))

    @property
    def record(self) -> Record:
        """The player's round, decoded from its stored form, which is a database row."""
        return decode_record(self.row)


class StoredContest(Struct):
    """The race, duel or match that a room is playing. Players are given by their accounts' ids."""

    places: list[StoredPlace]
    finished: list[int] = []
    """The players who have finished, in the order in which they did."""
    gone: list[int] = []
    """The players who have left."""
    lead: int = 0
    """The first side's lead over a match's earlier games."""
    scored: bool = False
    """Whether its winner has been given the win."""
    saved: bool = False
    """Whether its latest game has gone into the players' histories."""


class StoredLineup(Struct):
    """What decides who plays a room's next game. People are given by their accounts' ids."""

    queue: list[int] = []
    """Everybody, beginning with whoever has waited longest for a duel or a match."""
    sitting_out: list[int] = []
    last_opponents: dict[int, int | None] = {}
    """Whom each person last played in a duel or a match, or None if that person has left."""


class StoredRoom(Struct):
    """The state of a room that is saved, so that it survives a restart of the server."""

    code: str
    setup: dict[str, Any]
    """What is played next."""
    active: datetime
    """When anything last happened in it."""
    people: dict[int, str]
    """The name of each account that is in it."""
    wins: dict[int, int]
    dealt: int
    """How many contests it has begun."""
    contest: StoredContest | None
    lineup: StoredLineup = msgspec.field(default_factory=StoredLineup)
    listed: bool = False
    """Whether the friends' page shows it."""
    format: Literal[1, 2] = 2
    """Format 1 has no `lineup` and no `listed`."""


class RoomFiles:
    """The folder in which a server saves its rooms, with one JSON file for each.

    File errors are logged rather than raised. Play continues in a room that can't be saved, and an
    unreadable file is left in place.
    """

    def __init__(self, folder: Path) -> None:
        """Keep a file for each of a server's live rooms, in the "rooms" folder under `folder`."""
        self._folder = folder / "rooms"
        self._folder.mkdir(exist_ok=True)
        self.unsaved: dict[str, StoredRoom | None] = {}
        """The rooms still to be written, by room code. None means a file still to be deleted."""
        # A server that was killed may have left temporary files, which contain players' names.
        for partial in self._folder.glob("*.partial"):
            with _log_and_suppress_file_errors(partial):
                partial.unlink()

    def read(self) -> list[StoredRoom]:
        """Return every room that can be read."""
        rooms = []
        for path in sorted(self._folder.glob("*.json")):
            with _log_and_suppress_file_errors(path):
                rooms.append(_read_room(path))
        return rooms

    def flush(self) -> None:
        """Retry every write or removal of a room's file that failed earlier."""
        for code, room in list(self.unsaved.items()):
            if room is None:  # it was a removal that failed
                self.remove(code)
            else:
                self.write(room)

    def write(self, room: StoredRoom) -> None:
        """Replace a room's file atomically. On failure, the room stays in `unsaved` for a retry."""
        self.unsaved[room.code] = room
        path = self._folder / f"{room.code}.json"
        partial = path.with_suffix(".partial")
        with _log_and_suppress_file_errors(path):
            partial.write_bytes(msgspec.json.encode(room))
            partial.replace(path)
            self.unsaved.pop(room.code, None)

    def remove(self, code: str) -> None:
        """Delete the file of the room with this code. On failure, `flush` will retry it."""
        self.unsaved[code] = None  # None stands for a deletion that is still to be done
        path = self._folder / f"{code}.json"
        with _log_and_suppress_file_errors(path):
            path.unlink(missing_ok=True)
            path.with_suffix(".partial").unlink(missing_ok=True)
            self.unsaved.pop(code, None)


def _read_room(path: Path) -> StoredRoom:
    """Return the room in a file, or raise if the file or any round in it is damaged."""
    room = msgspec.json.decode(path.read_bytes(), type=StoredRoom)
    if room.contest:
        for players_place in room.contest.places:
            decode_record(players_place.row)  # called only so that it raises if a round is damaged
    return room


@contextmanager
def _log_and_suppress_file_errors(path: Path) -> Iterator[None]:
    """Log and suppress any error from reading, parsing or writing this file within the block."""
    try:
        yield
    except (OSError, ValueError, msgspec.DecodeError, Damaged) as error:
        _log.error("can't use %s: %s", path, error)


def lock_server_folder(folder: Path) -> ExitStack:
    """Lock a folder so that no other server can use it, or raise `StorageError` if it is in use.

    The lock is held until the returned `ExitStack` is closed, or the process ends.
    """
    # The server may be stopped from another thread than the one that started it.
    lock = FileLock(folder / "server.lock", blocking=False, thread_local=False)
    held = ExitStack()
    try:
        held.enter_context(lock)
    except OSError as error:
        raise StorageError(f"another server seems to be using {folder}: {error}") from error
    return held
