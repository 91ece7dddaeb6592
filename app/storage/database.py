"""The SQLite file: where it is, transactions on it, and what to do when it fails."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from app.storage.schema import APPLICATION_ID, FORMAT, Damaged, migrate

T = TypeVar("T")

IN_MEMORY = Path(":memory:")
"""SQLite's name for a database that is gone when its connection closes."""

_PATIENCE = 2.0  # seconds to wait for another copy's transaction
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageError(Exception):
    """The history can't be read or written just now. The message says why, for a player."""


def default_path() -> Path:
    if home := os.environ.get("WORDGAMES_HOME"):
        return Path(home).expanduser().absolute() / "history.sqlite3"
    from platformdirs import user_data_path

    return user_data_path("wordgames-tui", appauthor=False) / "history.sqlite3"


class Database:
    """Connects afresh for each transaction, so any thread may use it and no lock outlives one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.news: str | None = None
        """What became of a damaged file."""

    def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return self._run(work, write=False)

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """All of `work` is on disk when this returns, and none of it if this raises."""
        return self._run(work, write=True)

    def _run(self, work: Callable[[sqlite3.Connection], T], *, write: bool) -> T:
        try:
            inode = self._inode()
            try:
                return self._transact(work, write=write)
            except (sqlite3.DatabaseError, Damaged, UnicodeDecodeError) as error:
                if not _is_damage(error):
                    raise
            if inode == self._inode():  # otherwise another copy has just replaced the file
                from app.storage.rescue import set_aside

                self.news = set_aside(self.path)
            return self._transact(work, write=write)
        except (sqlite3.Error, Damaged, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"can't use {self.path}: {cause}") from error

    def _transact(self, work: Callable[[sqlite3.Connection], T], *, write: bool) -> T:
        if write:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        target = self.path if write or self._inode() else ":memory:"
        with closing(
            sqlite3.connect(target, timeout=_PATIENCE, isolation_level=None)
        ) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if (version := self._version(connection)) < FORMAT:
                migrate(connection, version)
            result = work(connection)
            connection.execute("COMMIT")
            return result

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise StorageError(
                f"{self.path} is from a newer wordgames-tui (format {version}; this one reads "
                f"{FORMAT}) and was left untouched. Upgrade to use it"
            )
        ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not (ours and version > 0) and not (empty and version == 0):
            raise Damaged("not a wordgames-tui history")
        return version

    def _inode(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_dev, status.st_ino


def _is_damage(error: Exception) -> bool:
    # An error without a code is text that isn't UTF-8, or a row that isn't a record.
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE
