"""The SQLite file: where it is, transactions on it, and what to do when it fails."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from app.storage import schema
from app.storage.backups import Backups
from app.storage.errors import FAULTS, StorageError, is_corruption, require_intact, sqlite_code
from app.storage.rescue import new_history, rescue
from app.storage.rows import Damaged

T = TypeVar("T")
Transaction = Callable[[sqlite3.Connection], T]

IN_MEMORY = Path(":memory:")
"""SQLite's name for a database that is gone when its connection closes."""

_SHORT_WAIT = 2.0  # seconds to wait for another copy's transaction
_LONG_WAIT = 30.0  # seconds to wait for another copy's rescue or import
_LOCK_POLL = 0.005  # seconds between tries at the lock, which a guess holds for about that long
_HIGHEST_FORMAT = 255  # no release will have a higher number, so one is a sign of damage


def default_path() -> Path:
    """Return the path of the player's history."""
    if home := os.environ.get("WORDGAMES_HOME"):
        folder = Path(home).expanduser().absolute()
    else:
        folder = user_data_path("wordgames-tui", appauthor=False)
    return folder / "history.sqlite3"


class Database:
    """A history's file, which is rescued as soon as it is found to be damaged.

    Each transaction has a connection of its own, so any thread may use it. Whatever fails raises
    `StorageError`.
    """

    def __init__(self, path: Path, announce: Callable[[str], None] | None = None) -> None:
        self.path = path
        self.backups = Backups(path)
        self.most_bytes: int | None = None
        """The limit on the history's size. Its backups get whatever it leaves unused."""
        self.announce = announce or (lambda text: None)
        """The function that tells the player why they are about to wait."""
        self.file_notice: str | None = None
        """What became of a damaged or missing file."""
        self._has_old_format = False

    def read(self, work: Transaction[T]) -> T:
        """Run `work` and return its result. The file doesn't change, unless it is damaged."""
        with self._raising_storage_errors():
            try:
                return self._read(work)
            except FAULTS as error:
                if not self._is_damage(error):
                    raise
            # Another copy may have rescued the file meanwhile, so the read is tried again first.
            with self._writer_lock():
                return self._rescue_if_needed(partial(self._read, work))

    def write(self, work: Transaction[T], *, even_if_full: bool = False) -> T:
        """Run `work`. All of it is on disk when this returns, and none of it if this raises."""

        def work_within_limit(connection: sqlite3.Connection) -> T:
            result = work(connection)
            if not even_if_full:
                self._require_within_limit(connection, "your history has filled")
            return result

        with self._raising_storage_errors():
            if self.path == IN_MEMORY:
                return self._read(work)
            with self._writer_lock():
                try:
                    return self._rescue_if_needed(partial(self._write, work_within_limit))
                finally:
                    self._trim_backups()

    def dry_run(self, work: Transaction[T]) -> T:
        """Run `work` on a copy of the history, which is then thrown away."""

        def work_on_a_copy(connection: sqlite3.Connection) -> T:
            with closing(_connect(IN_MEMORY)) as copy:
                connection.backup(copy)
                connection.rollback()  # while the file is being read, a guess can't be saved
                result = work(copy)
                self._require_within_limit(copy, "that would take your history past")
                return result

        return self.read(work_on_a_copy)

    def back_up(self) -> None:
        """Take a backup if the file has changed. That also finds damage that play hasn't met."""
        with self._raising_storage_errors():
            if self.path.exists() and self.backups.is_due:
                self.read(self.backups.take)
                self._trim_backups()
            if self._has_old_format:
                # Any write migrates the file. Until then, every read has to migrate a copy.
                self.write(lambda connection: None)

    # Transactions

    def _read(self, work: Transaction[T]) -> T:
        """Run `work` on the file or, if that is missing or old, on a migrated copy in memory."""
        exists = self.path.exists()
        if not exists:
            self._note_missing_file()
        with closing(_connect(self.path if exists else IN_MEMORY)) as connection:
            connection.execute("BEGIN")
            version = self._read_format(connection) if exists else 0
            self._has_old_format = 0 < version < schema.FORMAT
            if version == schema.FORMAT:
                return work(connection)
            with closing(_connect(IN_MEMORY)) as copy:
                connection.backup(copy)
                schema.migrate(copy, version)
                return work(copy)

    def _write(self, work: Transaction[T]) -> T:
        """Run `work` and commit it, after making or migrating the file if that is needed."""
        if not self.path.exists():
            with new_history(self.path) as connection:
                return work(connection)
        with closing(_connect(self.path)) as connection:
            connection.execute("PRAGMA secure_delete = ON")  # or a rescue could find deleted rows
            connection.execute("BEGIN")
            version = self._read_format(connection)
            if version < schema.FORMAT:
                self.backups.take_before_migration(connection, version)
            connection.commit()

            connection.execute("BEGIN IMMEDIATE")
            if version < schema.FORMAT:
                schema.migrate(connection, version)
            result = work(connection)
            connection.execute("COMMIT")
            return result

    def _read_format(self, connection: sqlite3.Connection) -> int:
        """Return the number of the file's format, or raise if this release can't use the file."""
        version = _pragma(connection, "user_version")
        is_ours = _pragma(connection, "application_id") == schema.APPLICATION_ID
        if not is_ours or not 0 < version <= _HIGHEST_FORMAT:
            raise Damaged("not a wordgames-tui history")
        if version > schema.FORMAT:
            raise StorageError(
                f"{self.path} is from a newer wordgames-tui (format {version}; this one reads "
                f"{schema.FORMAT}) and was left untouched. Upgrade to use it"
            )
        if self.path.stat().st_size % _pragma(connection, "page_size"):
            raise Damaged("cut short")
        return version

    @contextmanager
    def _writer_lock(self) -> Iterator[None]:
        """Keep other copies from writing.

        The lock is on a file of its own, since a rescue replaces the history's file.
        """
        # Most first frames only read, so they needn't wait for this import.
        from filelock import FileLock, Timeout

        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path.with_suffix(".lock"))
        try:
            lock.acquire(timeout=_SHORT_WAIT, poll_interval=_LOCK_POLL)
        except Timeout:
            self.announce("Waiting for another copy to finish with your history…")
            try:
                lock.acquire(timeout=_LONG_WAIT)
            except Timeout as error:
                raise StorageError(f"can't use {self.path}: database is locked") from error
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _raising_storage_errors(self) -> Iterator[None]:
        """Turn SQLite's and the system's errors into a `StorageError` that names the file."""
        try:
            yield
        except (*FAULTS, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"can't use {self.path}: {cause}") from error

    # The limit on size

    def _require_within_limit(self, connection: sqlite3.Connection, complaint: str) -> None:
        """Raise `StorageError`, beginning with the complaint, if the history is too large."""
        if self.most_bytes is None:
            return
        # The file never shrinks, but the pages that a deletion frees are used again.
        used_pages = _pragma(connection, "page_count") - _pragma(connection, "freelist_count")
        used_bytes = used_pages * _pragma(connection, "page_size")
        if used_bytes > self.most_bytes:
            raise StorageError(f"{complaint} its {self.most_bytes // 10**6} MB here")

    def _trim_backups(self) -> None:
        """Remove the backups that don't fit beside the history within its limit."""
        if self.most_bytes is None:
            return
        with suppress(OSError):  # the write stands, whatever becomes of the backups
            self.backups.trim_to(self.most_bytes - self.path.stat().st_size)

    # Damage

    def _note_missing_file(self) -> None:
        """Tell the player how to get a deleted history back, if it has a backup."""
        if self.file_notice:
            return
        if backups := self.backups.newest_first():
            self.file_notice = (
                f"Your history is gone. To get it back, copy {backups[0]} to {self.path}"
            )

    def _rescue_if_needed(self, attempt: Callable[[], T]) -> T:
        """Make the attempt. If it meets damage, rescue the history and make it again."""
        try:
            return attempt()
        except FAULTS as error:
            if not self._is_damage(error):
                raise
        self.announce("Your history file is damaged. Rescuing it…")
        self.file_notice = rescue(self.path)
        return attempt()

    def _is_damage(self, error: Exception) -> bool:
        """Whether an error came from a damaged file, and not from a busy one or a slip of ours."""
        if is_corruption(error):
            return True
        is_busy = sqlite_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        if is_busy or not self.path.exists():
            return False
        return self._fails_inspection()

    def _fails_inspection(self) -> bool:
        """Whether the file is corrupt, or lacks a table or a column."""
        try:
            with closing(_connect(self.path)) as connection:
                require_intact(connection)
                return not schema.is_complete(connection, self._read_format(connection))
        except FAULTS as error:
            return is_corruption(error) or sqlite_code(error) == sqlite3.SQLITE_ERROR


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_SHORT_WAIT, isolation_level=None)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    [value] = connection.execute(f"PRAGMA {name}").fetchone()
    return int(value)
