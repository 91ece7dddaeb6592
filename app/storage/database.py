"""A history's SQLite file: its location, transactions on it, and recovery when it is damaged."""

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

_SHORT_WAIT = 2.0  # seconds to wait for another process's transaction
_LONG_WAIT = 30.0  # seconds to wait for another process's rescue or import
_LOCK_POLL = 0.005  # seconds between attempts to lock; saving a guess takes about this long
_HIGHEST_PLAUSIBLE_FORMAT = 255  # a higher format number is taken as a sign of damage

_BYTES_PER_MEGABYTE = 10**6
_ALREADY_FULL = "your history has filled its {megabytes} MB here"
_WOULD_BE_FULL = "that would take your history past its {megabytes} MB here"


def default_path() -> Path:
    """Return the path of the player's history: in $WORDGAMES_HOME, or the user's data folder."""
    if home := os.environ.get("WORDGAMES_HOME"):
        folder = Path(home).expanduser().absolute()
    else:
        folder = user_data_path("wordgames-tui", appauthor=False)
    return folder / "history.sqlite3"


class Database:
    """The SQLite file that holds a history, with methods that run transactions on it.

    When a transaction finds the file damaged, the file is rescued, which means rebuilt from
    whatever can still be read, and the transaction is run again. Each transaction has its own
    connection, so any thread may use this class. Every failure is raised as `StorageError`.
    """

    def __init__(self, path: Path, announce: Callable[[str], None] | None = None) -> None:
        """Refer to the history at `path`, without opening or creating the file yet."""
        self.path = path
        self.backups = Backups(path)
        self.most_bytes: int | None = None
        """The size limit in bytes, if there is one. Backups may use what the history doesn't."""
        self.announce = announce or (lambda text: None)
        """The function that tells the player why they are about to wait."""
        self.file_notice: str | None = None
        """A message for the player, if the file was found to be damaged or missing."""
        self._has_old_format = False
        """Whether the latest read found the file in the format of an earlier release."""

    def read(self, work: Transaction[T]) -> T:
        """Call `work` with a connection in a read transaction, and return its result.

        If the file turns out to be damaged, it is rebuilt and `work` is called again. Otherwise the
        file is never changed.
        """
        with self._raising_storage_errors():
            try:
                return self._read(work)
            except FAULTS as error:
                if not self._is_damage(error):
                    raise
            # Another process may have rescued the file meanwhile, so the read is retried first.
            with self._writer_lock():
                return self._rescue_if_needed(partial(self._read, work))

    def write(self, work: Transaction[T], *, even_if_full: bool = False) -> T:
        """Call `work` with a connection in a write transaction, commit, and return its result.

        If this raises, nothing was written. A write that leaves the history above its size limit
        raises `StorageError`, unless `even_if_full` is true.
        """

        def work_within_limit(connection: sqlite3.Connection) -> T:
            result = work(connection)
            if not even_if_full:
                self._require_within_limit(connection, _ALREADY_FULL)
            return result

        with self._raising_storage_errors():
            if self.path == IN_MEMORY:
                return self._read(work)  # runs on an empty database, which is then discarded
            with self._writer_lock():
                attempt = partial(self._write, work_within_limit)
                try:
                    return self._rescue_if_needed(attempt)
                finally:
                    self._trim_backups()  # the history may have grown into their space

    def dry_run(self, work: Transaction[T]) -> T:
        """Call `work` on an in-memory copy of the history, and return its result.

        The file itself isn't changed. Like a real write, this raises `StorageError` if the work
        would take the history above its size limit.
        """

        def work_on_a_copy(connection: sqlite3.Connection) -> T:
            with closing(_connect(IN_MEMORY)) as copy:
                connection.backup(copy)
                connection.rollback()  # release the read lock, which would block saving a guess
                result = work(copy)
                self._require_within_limit(copy, _WOULD_BE_FULL)
                return result

        return self.read(work_on_a_copy)

    def back_up(self) -> None:
        """Take a backup if the file has changed since the last, and upgrade an old-format file.

        Taking a backup checks the whole file, so it also finds damage that normal use hasn't
        reached.
        """
        with self._raising_storage_errors():
            if self.path.exists() and self.backups.is_due:
                self.read(self.backups.take)  # `take` copies the database that `read` opens
                self._trim_backups()
            if self._has_old_format:
                # Any write upgrades the file, even an empty one. Until then, reading is slower,
                # because every read has to upgrade a copy.
                self.write(lambda connection: None)

    # Transactions

    def _read(self, work: Transaction[T]) -> T:
        """Call `work` in a read transaction, and return its result.

        If the file is missing or has an old format, `work` gets an in-memory database in the
        current format instead, so that reading never changes the file.
        """
        exists = self.path.exists()
        if not exists:
            self._note_missing_file()
        with closing(_connect(self.path if exists else IN_MEMORY)) as connection:
            connection.execute("BEGIN")
            version = self._read_format(connection) if exists else 0  # format 0 has no tables
            self._has_old_format = exists and version < schema.FORMAT
            if version == schema.FORMAT:
                return work(connection)
            with closing(_connect(IN_MEMORY)) as copy:
                connection.backup(copy)
                schema.migrate(copy, version)
                return work(copy)

    def _write(self, work: Transaction[T]) -> T:
        """Call `work` in a write transaction, commit, and return its result.

        A missing file is created first. A file in an old format is backed up, and is then migrated
        in the same transaction as the work.
        """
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

            # Taking a backup ends the transaction that it reads in, so the writing has its own.
            connection.execute("BEGIN IMMEDIATE")
            if version < schema.FORMAT:
                schema.migrate(connection, version)
            result = work(connection)
            connection.execute("COMMIT")
            return result

    def _read_format(self, connection: sqlite3.Connection) -> int:
        """Return the file's format version, after checking that this release can use the file.

        Raises `Damaged` if it isn't a history or has been truncated, and `StorageError` if a newer
        release wrote it.
        """
        version = _read_pragma(connection, "user_version")
        is_ours = _read_pragma(connection, "application_id") == schema.APPLICATION_ID
        if not is_ours or not 0 < version <= _HIGHEST_PLAUSIBLE_FORMAT:
            raise Damaged("not a wordgames-tui history")
        if version > schema.FORMAT:
            raise StorageError(
                f"{self.path} is from a newer wordgames-tui (format {version}; this one reads "
                f"{schema.FORMAT}) and was left untouched. Upgrade to use it"
            )
        ends_in_mid_page = self.path.stat().st_size % _read_pragma(connection, "page_size") != 0
        if ends_in_mid_page:  # an intact SQLite file is a whole number of pages
            raise Damaged("cut short")
        return version

    @contextmanager
    def _writer_lock(self) -> Iterator[None]:
        """Hold the lock that stops other processes from writing to the history.

        If the lock is busy, the player is told and the wait is extended. Raises `StorageError` if
        that wait runs out too. The lock is on a separate file, because rescuing a damaged history
        replaces the history's own file.
        """
        # This is imported here to speed up start-up, which usually only reads the history.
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
            cause = str(error)
            if isinstance(error, OSError) and error.strerror:
                cause = error.strerror  # such as "Permission denied", without a number or a path
            raise StorageError(f"can't use {self.path}: {cause}") from error

    # The limit on size

    def _require_within_limit(self, connection: sqlite3.Connection, message: str) -> None:
        """Raise `StorageError` if the pages in use exceed the history's size limit.

        `message` is the error's text, with `{megabytes}` where the limit goes.
        """
        if self.most_bytes is None:
            return
        # The file never shrinks, but the pages that a deletion frees are used again.
        all_pages = _read_pragma(connection, "page_count")
        free_pages = _read_pragma(connection, "freelist_count")
        used_pages = all_pages - free_pages
        used_bytes = used_pages * _read_pragma(connection, "page_size")
        if used_bytes > self.most_bytes:
            megabytes = self.most_bytes // _BYTES_PER_MEGABYTE
            raise StorageError(message.format(megabytes=megabytes))

    def _trim_backups(self) -> None:
        """Delete backups as needed, so that the history and its backups fit the size limit."""
        if self.most_bytes is None:
            return
        with suppress(OSError):  # a failure here mustn't be reported as a failed write
            self.backups.trim_to(self.most_bytes - self.path.stat().st_size)

    # Damage

    def _note_missing_file(self) -> None:
        """Set `file_notice` to say how to restore the missing history, if it has a backup."""
        if self.file_notice:  # an earlier notice mustn't be overwritten
            return
        if backups := self.backups.newest_first():
            self.file_notice = (
                f"Your history is gone. To get it back, copy {backups[0]} to {self.path}"
            )

    def _rescue_if_needed(self, attempt: Callable[[], T]) -> T:
        """Return the result of `attempt`, retrying it once if the file turns out to be damaged.

        Before the retry, the file is rebuilt from what can still be read, and `file_notice` is set
        to a message about that for the player.
        """
        try:
            return attempt()
        except FAULTS as error:
            if not self._is_damage(error):
                raise
        self.announce("Your history file is damaged. Rescuing it…")
        self.file_notice = rescue(self.path)
        return attempt()

    def _is_damage(self, error: Exception) -> bool:
        """Whether an error was caused by a damaged file, rather than by a locked file or a bug.

        If the error alone doesn't settle the question, the whole file is inspected.
        """
        if is_corruption(error):
            return True
        is_busy = sqlite_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        if is_busy or not self.path.exists():
            return False
        return self._is_corrupt_or_incomplete()

    def _is_corrupt_or_incomplete(self) -> bool:
        """Whether the file is corrupt, or lacks a table or a column."""
        try:
            with closing(_connect(self.path)) as connection:
                require_intact(connection)
                return not schema.is_complete(connection, self._read_format(connection))
        except FAULTS as error:
            # These queries are known to be valid, so even a generic error is the file's fault.
            return is_corruption(error) or sqlite_code(error) == sqlite3.SQLITE_ERROR


def _connect(path: Path) -> sqlite3.Connection:
    """Open a connection in autocommit mode, so that the caller begins its own transactions."""
    return sqlite3.connect(path, timeout=_SHORT_WAIT, isolation_level=None)


def _read_pragma(connection: sqlite3.Connection, name: str) -> int:
    [value] = connection.execute(f"PRAGMA {name}").fetchone()
    return int(value)
