"""The SQLite file: where it is, transactions on it, and what to do when it fails."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from app.storage import schema
from app.storage.backups import Backups, require_intact
from app.storage.rescue import new_history, rescue
from app.storage.rows import Damaged
from app.storage.schema import APPLICATION_ID

T = TypeVar("T")
Transaction = Callable[[sqlite3.Connection], T]

IN_MEMORY = Path(":memory:")
"""SQLite's name for a database that is gone when its connection closes."""

_PATIENCE = 2.0  # seconds to wait for another copy's transaction
_LONG_PATIENCE = 30_000  # milliseconds to wait for its rescue or import
_LAST_FORMAT = 255  # a higher number is no release's
_FAULTS = (sqlite3.Error, Damaged, UnicodeDecodeError)


class StorageError(Exception):
    """The history can't be read or written just now. The message says why, for a player."""


def default_path() -> Path:
    if home := os.environ.get("WORDGAMES_HOME"):
        return Path(home).expanduser().absolute() / "history.sqlite3"
    return user_data_path("wordgames-tui", appauthor=False) / "history.sqlite3"


class Database:
    """Connects afresh for each transaction, so any thread may use it and no lock outlives one."""

    def __init__(self, path: Path, announce: Callable[[str], None] | None = None) -> None:
        self.path, self.backups = path, Backups(path)
        self.most_bytes: int | None = None
        """The limit on the history's size. Its backups get whatever it leaves unused."""
        self.announce = announce or (lambda text: None)
        """Tells the player why they are about to wait."""
        self.news: str | None = None
        """What became of a damaged or missing file."""
        self._outdated = False

    def read(self, work: Transaction[T]) -> T:
        """It changes nothing, unless it finds damage."""
        with self._explained():
            try:
                return self._read(work)
            except _FAULTS as error:
                if not self._is_damage(error):
                    raise
            with self._only_writer():
                return self._rescuing(lambda: self._read(work))

    def write(self, work: Transaction[T], *, even_if_full: bool = False) -> T:
        """All of `work` is on disk when this returns, and none of it if this raises."""

        def within_limit(connection: sqlite3.Connection) -> T:
            result = work(connection)
            if not even_if_full:
                self._require_fitting(connection, "your history has filled")
            return result

        with self._explained():
            if self.path == IN_MEMORY:
                return self._read(work)
            with self._only_writer():
                try:
                    return self._rescuing(lambda: self._write(within_limit))
                finally:
                    self._trim_backups()

    def _require_fitting(self, connection: sqlite3.Connection, complaint: str) -> None:
        if self.most_bytes is None:
            return
        # The file never shrinks, but the pages that a deletion frees are used again.
        pages = _pragma(connection, "page_count") - _pragma(connection, "freelist_count")
        if pages * _pragma(connection, "page_size") > self.most_bytes:
            raise StorageError(f"{complaint} its {self.most_bytes // 10**6} MB here")

    def _trim_backups(self) -> None:
        if self.most_bytes is not None:
            with suppress(OSError):  # the write stands, whatever becomes of the backups
                self.backups.trim_to(self.most_bytes - self.path.stat().st_size)

    def rehearse(self, work: Transaction[T]) -> T:
        """On a copy, which is then thrown away."""

        def on_a_copy(connection: sqlite3.Connection) -> T:
            with closing(_connect(IN_MEMORY)) as copy:
                connection.backup(copy)
                connection.rollback()  # while it is being read, a guess can't be saved
                result = work(copy)
                self._require_fitting(copy, "that would take your history past")
                return result

        return self.read(on_a_copy)

    def back_up(self) -> None:
        """If the file has changed. The copy is checked, which finds damage that play hasn't met."""
        with self._explained():
            if self.path.exists() and self.backups.due:
                self.read(self.backups.take)
                self._trim_backups()
            if self._outdated:  # or every read would have to migrate a copy
                self.write(lambda connection: None)

    def _read(self, work: Transaction[T]) -> T:
        exists = self.path.exists()
        if not exists and not self.news and (backups := self.backups.newest_first()):
            self.news = f"Your history is gone. To get it back, copy {backups[0]} to {self.path}"
        with closing(_connect(self.path if exists else IN_MEMORY)) as connection:
            connection.execute("BEGIN")
            version = self._version(connection) if exists else 0
            self._outdated = 0 < version < schema.FORMAT
            if version == schema.FORMAT:
                return work(connection)
            with closing(_connect(IN_MEMORY)) as copy:
                connection.backup(copy)
                schema.migrate(copy, version)
                return work(copy)

    def _write(self, work: Transaction[T]) -> T:
        if not self.path.exists():
            with new_history(self.path) as connection:
                return work(connection)
        with closing(_connect(self.path)) as connection:
            connection.execute("PRAGMA secure_delete = ON")  # or a rescue could find deleted rows
            connection.execute("BEGIN")
            if (version := self._version(connection)) < schema.FORMAT:
                self.backups.take_before_migration(connection, version)
            connection.commit()
            connection.execute("BEGIN IMMEDIATE")
            if version < schema.FORMAT:
                schema.migrate(connection, version)
            result = work(connection)
            connection.execute("COMMIT")
            return result

    def _version(self, connection: sqlite3.Connection) -> int:
        version = _pragma(connection, "user_version")
        owner = _pragma(connection, "application_id")
        if owner != APPLICATION_ID or not 0 < version <= _LAST_FORMAT:
            raise Damaged("not a wordgames-tui history")
        if version > schema.FORMAT:
            raise StorageError(
                f"{self.path} is from a newer wordgames-tui (format {version}; this one reads "
                f"{schema.FORMAT}) and was left untouched. Upgrade to use it"
            )
        if self.path.stat().st_size % _pragma(connection, "page_size"):
            raise Damaged("cut short")
        return version

    def _rescuing(self, attempt: Callable[[], T]) -> T:
        """The only writer tries again before a rescue, since another copy may just have done it."""
        try:
            return attempt()
        except _FAULTS as error:
            if not self._is_damage(error):
                raise
        self.announce("Your history file is damaged. Rescuing it…")
        self.news = rescue(self.path)
        return attempt()

    def _is_damage(self, error: Exception) -> bool:
        """Any error but SQLite's word for corruption may be ours, so the file is asked too."""
        if _is_corruption(error):
            return True
        if not self.path.exists() or _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return False
        try:
            with closing(_connect(self.path)) as connection:
                require_intact(connection)
                return not schema.is_complete(connection, self._version(connection))
        except _FAULTS as second:
            return _is_corruption(second) or _code(second) == sqlite3.SQLITE_ERROR

    @contextmanager
    def _only_writer(self) -> Iterator[None]:
        """A lock on a file of its own, so that it outlasts a rescue's swap. A kill releases it."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        path = self.path.with_suffix(".lock")
        with suppress(FileNotFoundError):
            if path.stat().st_size:  # it holds nothing, so whatever is there is debris
                os.truncate(path, 0)
        with closing(_connect(path)) as lock:
            try:
                _take(lock)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                self.announce("Waiting for another copy to finish with your history…")
                lock.execute(f"PRAGMA busy_timeout = {_LONG_PATIENCE}")
                _take(lock)
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (*_FAULTS, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"can't use {self.path}: {cause}") from error


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _take(lock: sqlite3.Connection) -> None:
    lock.execute("PRAGMA journal_mode = MEMORY")
    lock.execute("BEGIN IMMEDIATE")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_corruption(error: Exception) -> bool:
    # Python gives no code to its own error for text that isn't UTF-8.
    undecodable = type(error) is sqlite3.OperationalError and not _code(error)
    stated = _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return stated or undecodable or isinstance(error, Damaged | UnicodeDecodeError)
