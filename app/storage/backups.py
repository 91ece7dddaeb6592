"""A few copies of the history: from the last days on which it changed, and from before imports."""

import json
import os
import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from app.storage.errors import require_intact
from app.storage.rows import FORMAT_1_COLUMNS, Row, read_record
from app.storage.tables import TOTALS, Table, delete_row

_DAILY_BACKUPS = 4
_IMPORT_BACKUPS = 10

# A backup's name has one of these kinds before its number, as in history-import-3.sqlite3.
_DAILY = ""
_BEFORE_IMPORT = "import-"
_KEPT = "kept-"

_ABANDONED_AFTER = 86_400  # seconds; a younger partial copy may be another program's, still at work
_READ_AND_WRITE = 0o666
_OWNER_READS_AND_WRITES = 0o600


class Backups:
    """The backups of one history.

    They are numbered and not dated, so that a wrong clock can't put them out of order.
    """

    def __init__(self, history: Path) -> None:
        self._history = history
        self.folder = history.with_name("backups")

    def newest_first(self, kind: str = _DAILY) -> list[Path]:
        """Return the backups of one kind."""
        pattern = re.escape(f"{self._history.stem}-{kind}") + r"\d+\.sqlite3"
        paths = [path for path in self.folder.glob("*") if re.fullmatch(pattern, path.name)]
        return sorted(paths, key=_number_of, reverse=True)

    @property
    def is_due(self) -> bool:
        """Whether the history has changed since its last backup, which bears its time."""
        backups = self.newest_first()
        if not backups:
            return True
        return backups[0].stat().st_mtime_ns != self._history.stat().st_mtime_ns

    def take(self, source: sqlite3.Connection) -> None:
        """Take the day's backup, in place of any from the same day. A damaged source fails."""
        changed_at = self._history.stat().st_mtime_ns
        earlier = self.newest_first()
        new = self._take_next(source, _DAILY, earlier)
        os.utime(new, ns=(changed_at, changed_at))

        superseded = []
        if earlier and _day_of(earlier[0]) == _day_of(new):
            superseded.append(earlier.pop(0))
        superseded += earlier[_DAILY_BACKUPS - 1 :]
        for path in superseded:
            if _holds_all_of(new, path):
                path.unlink(missing_ok=True)
            else:
                # The history has lost rounds, and this may be their last copy.
                path.replace(unused_numbered_path(self._path("kept")))

    def take_before_migration(self, source: sqlite3.Connection, version: int) -> None:
        """Take a backup that is never rotated out, for going back to the release that wrote it."""
        self._copy(source, unused_numbered_path(self._path(f"format-{version}")))

    def take_before_import(self, source: sqlite3.Connection) -> None:
        """Take a backup apart from the day's, which will soon hold what the import brings."""
        earlier = self.newest_first(_BEFORE_IMPORT)
        new = self._take_next(source, _BEFORE_IMPORT, earlier)
        for path in earlier[_IMPORT_BACKUPS - 1 :]:
            if _holds_all_of(new, path):
                path.unlink(missing_ok=True)

    def trim_to(self, most_bytes: int) -> None:
        """Keep the most valuable backups that fit in this many bytes, and remove the others."""
        room = most_bytes
        for path in self._most_valuable_first():
            size = path.stat().st_size
            if size <= room:
                room -= size
            else:
                path.unlink()

    def forget(self, rows: Sequence[tuple[Table, str]], *, for_good: bool = False) -> None:
        """Delete rows, given by their tables and keys, so that no rescue brings them back.

        Unless it is `for_good`, the backups from before imports keep them.
        """
        backups = self.newest_first()
        if for_good:
            backups += self.newest_first(_BEFORE_IMPORT)
        for path in backups:
            with suppress(OSError, sqlite3.Error):
                _delete_from_backup(path, rows)

    def _most_valuable_first(self) -> list[Path]:
        """Return every backup, in the order in which they deserve space.

        A rescue needs the latest backup, and a kept one may have the last copy of a round.
        """
        daily = self.newest_first()
        kept = self.newest_first(_KEPT)
        before_migrations = sorted(self.folder.glob(self._path("format-*").name), reverse=True)
        before_imports = self.newest_first(_BEFORE_IMPORT)
        return [*daily[:1], *kept, *before_migrations, *daily[1:], *before_imports]

    def _path(self, label: str) -> Path:
        return self.folder / f"{self._history.stem}-{label}.sqlite3"

    def _take_next(self, source: sqlite3.Connection, kind: str, earlier: list[Path]) -> Path:
        """Take the backup that follows the earlier ones of its kind, and return its path."""
        latest = earlier[0] if earlier else None
        number = _number_of(latest) + 1 if latest else 1
        target = self._path(f"{kind}{number}")
        self._copy(source, target, already_checked=latest)
        return target

    def _copy(
        self, source: sqlite3.Connection, target: Path, already_checked: Path | None = None
    ) -> None:
        """Copy the history to the target, or raise if the copy shows damage.

        Rounds that are the same in a backup that is `already_checked` aren't read again.
        """
        self.folder.mkdir(exist_ok=True)
        self._remove_abandoned_copies()
        partial = self.folder / f".partial-{os.urandom(6).hex()}"
        try:
            # A backup is as private as its history.
            permissions = self._history.stat().st_mode & _READ_AND_WRITE
            partial.touch(permissions | _OWNER_READS_AND_WRITES)
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                source.rollback()  # while the history is being read, a guess can't be saved
                require_intact(copy)
                for row in _rounds_missing_from(already_checked, copy, FORMAT_1_COLUMNS):
                    read_record(row)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

    def _remove_abandoned_copies(self) -> None:
        """Remove the partial copies that a killed program has left."""
        for partial in self.folder.glob(".partial-*"):
            age = time.time() - partial.stat().st_mtime
            if age > _ABANDONED_AFTER:
                partial.unlink()


def unused_numbered_path(path: Path) -> Path:
    """Return the path, with the lowest number after its stem that no file has."""
    number = 1
    while (numbered := path.with_stem(f"{path.stem}-{number}")).exists():
        number += 1
    return numbered


def _number_of(backup: Path) -> int:
    _, _, number = backup.stem.rpartition("-")
    return int(number)


def _day_of(backup: Path) -> date:
    return date.fromtimestamp(backup.stat().st_mtime)


def _delete_from_backup(path: Path, rows: Sequence[tuple[Table, str]]) -> None:
    """Delete rows from a backup, without changing the time that it bears."""
    changed_at = path.stat().st_mtime_ns
    keys = json.dumps([key for _table, key in rows])
    with closing(sqlite3.connect(path)) as backup, backup:
        backup.execute("PRAGMA secure_delete = ON")
        for table, key in rows:
            with suppress(sqlite3.OperationalError):  # an older format lacks some tables
                delete_row(backup, table, key)
        with suppress(sqlite3.OperationalError):
            # One statement takes all the keys, since this table has no index.
            statement = "DELETE FROM last_import WHERE id IN (SELECT value FROM json_each(?))"
            backup.execute(statement, (keys,))
    os.utime(path, ns=(changed_at, changed_at))


def _holds_all_of(new: Path, old: Path) -> bool:
    """Whether a backup has every finished game of an older one. A damaged one counts as empty."""
    try:
        with closing(sqlite3.connect(old)) as connection:
            missing = _rounds_missing_from(new, connection, ("id", "guesses", "ended"))
            if any(ended for _id, _guesses, ended in missing):
                return False
            query = "SELECT id FROM main.results EXCEPT SELECT id FROM other.results"
            if connection.execute(query).fetchall():
                return False
            return _games_in_totals(connection, "main") <= _games_in_totals(connection, "other")
    except (sqlite3.Error, UnicodeDecodeError):
        return True


def _games_in_totals(connection: sqlite3.Connection, database: str) -> int:
    """Return how many games the carried-over totals count, in one of a connection's databases."""
    played = "CAST(json_extract(value, '$.played') AS INTEGER)"
    query = f"SELECT max({played}) FROM {database}.progress WHERE name = ?"
    [games] = connection.execute(query, (TOTALS,)).fetchone()
    return games or 0


def _rounds_missing_from(
    other: Path | None, connection: sqlite3.Connection, columns: Sequence[str]
) -> list[Row]:
    """Return these columns of rounds that the other file lacks, or of all if it is unusable.

    The other file stays attached to the connection, under the name `other`.
    """
    names = ", ".join(columns)
    every_round = f"SELECT {names} FROM main.rounds"
    if other:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            connection.execute("ATTACH ? AS other", (str(other),))
            query = f"{every_round} EXCEPT SELECT {names} FROM other.rounds"
            return connection.execute(query).fetchall()
    return connection.execute(every_round).fetchall()
