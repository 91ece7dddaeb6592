"""Backups of a history: one from each of the last days on which it changed, and some others.

The others are taken before an import or a migration, or are kept because they hold games that the
history has lost.
"""

import json
import os
import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from app.storage.errors import is_corruption, require_intact, sqlite_code
from app.storage.rows import FORMAT_1_COLUMNS, Row, read_record
from app.storage.tables import TOTALS, Table, delete_row

_DAILY_BACKUPS = 4
_IMPORT_BACKUPS = 10

# A backup's name has one of these kinds before its number, as in history-import-3.sqlite3.
_DAILY = ""
_BEFORE_IMPORT = "import-"
_KEPT = "kept-"

_ABANDONED_AFTER = 86_400  # seconds; another process may still be writing a younger partial copy
_READ_AND_WRITE = 0o666
_OWNER_READS_AND_WRITES = 0o600


class Backups:
    """The backup files of one history, which are in a folder named `backups` beside it.

    The files are numbered rather than dated, so that a wrong clock can't put them out of order.
    """

    def __init__(self, history: Path) -> None:
        self._history = history
        self.folder = history.with_name("backups")

    def newest_first(self, kind: str = _DAILY) -> list[Path]:
        """Return the paths of the backups of one kind, with the newest first.

        `kind` is the text before the number in a backup's file name. By default, the daily backups
        are returned.
        """
        pattern = re.escape(f"{self._history.stem}-{kind}") + r"\d+\.sqlite3"
        paths = [path for path in self.folder.glob("*") if re.fullmatch(pattern, path.name)]
        return sorted(paths, key=_number_of, reverse=True)

    @property
    def is_due(self) -> bool:
        """Whether a daily backup is needed, because there is none or the history has changed.

        A daily backup is given the history's modification time, so the two times differ only if the
        history has changed since.
        """
        backups = self.newest_first()
        if not backups:
            return True
        return backups[0].stat().st_mtime_ns != self._history.stat().st_mtime_ns

    def take(self, source: sqlite3.Connection) -> None:
        """Take a daily backup of the `source` connection, and rotate out older daily backups.

        The new backup replaces one from the same day, and only the newest few are retained. An old
        backup that has games which the new one lacks is renamed rather than deleted. If the source
        is damaged, this raises and the existing backups are untouched.
        """
        changed_at = self._history.stat().st_mtime_ns
        earlier = self.newest_first()
        new_backup = self._take_numbered(source, _DAILY, earlier)
        # The backup gets the history's modification time, by which `is_due` notices later changes.
        os.utime(new_backup, ns=(changed_at, changed_at))
        self._rotate_daily(new_backup, earlier)

    def _rotate_daily(self, new_backup: Path, earlier: list[Path]) -> None:
        """Retire the daily backups that a new one supersedes: one of the same day, and the oldest.

        `earlier` lists the other daily backups, the newest first. A retired backup is deleted,
        unless it has games that the new one lacks. Then it is renamed.
        """
        superseded = []
        if earlier and _day_of(earlier[0]) == _day_of(new_backup):
            superseded.append(earlier[0])
            earlier = earlier[1:]
        newest_first = [new_backup, *earlier]
        superseded += newest_first[_DAILY_BACKUPS:]
        for path in superseded:
            if _has_all_games_of(new_backup, path):
                path.unlink(missing_ok=True)
            else:
                # The history has lost rounds, and this may be their last copy.
                path.replace(unused_numbered_path(self._path("kept")))

    def take_before_migration(self, source: sqlite3.Connection, version: int) -> None:
        """Back up a history whose format, `version`, is about to be upgraded.

        This backup is never rotated out. It lets the player return to the older release.
        """
        self._copy(source, unused_numbered_path(self._path(f"format-{version}")))

    def take_before_import(self, source: sqlite3.Connection) -> None:
        """Back up the history before an import, and rotate out the oldest backups of this kind.

        These are separate from the daily backups, which will soon include the imported games. An
        old backup is deleted only if the new one has all its games.
        """
        earlier = self.newest_first(_BEFORE_IMPORT)
        new_backup = self._take_numbered(source, _BEFORE_IMPORT, earlier)
        newest_first = [new_backup, *earlier]
        for path in newest_first[_IMPORT_BACKUPS:]:
            if _has_all_games_of(new_backup, path):
                path.unlink(missing_ok=True)

    def trim_to(self, max_bytes: int) -> None:
        """Delete backups so that the rest total at most `max_bytes`, keeping the most valuable."""
        bytes_left = max_bytes
        for path in self._most_valuable_first():
            size = path.stat().st_size
            if size <= bytes_left:
                bytes_left -= size
            else:
                path.unlink()

    def forget(
        self, rows: Sequence[tuple[Table, str]], *, include_import_backups: bool = False
    ) -> None:
        """Delete rows from the daily backups, so that rescuing the history can't restore them.

        Each row is given as its table and its key. `include_import_backups` adds the backups that
        were taken before imports. A backup that can't be changed is skipped.
        """
        backups = self.newest_first()
        if include_import_backups:
            backups += self.newest_first(_BEFORE_IMPORT)
        for path in backups:
            with suppress(OSError, sqlite3.Error):
                _delete_from_backup(path, rows)

    def _most_valuable_first(self) -> list[Path]:
        """Return the paths of all backups, in order of priority for when space is short.

        The latest daily backup comes first, because rescuing a damaged history needs it. Next come
        the old backups that were kept because they have games that the history has since lost.
        """
        daily = self.newest_first()
        kept = self.newest_first(_KEPT)
        before_migrations = sorted(self.folder.glob(self._path("format-*").name), reverse=True)
        before_imports = self.newest_first(_BEFORE_IMPORT)
        return [*daily[:1], *kept, *before_migrations, *daily[1:], *before_imports]

    def _path(self, label: str) -> Path:
        """Return the path of the backup with this label, such as "3" or "import-3"."""
        return self.folder / f"{self._history.stem}-{label}.sqlite3"

    def _take_numbered(self, source: sqlite3.Connection, kind: str, earlier: list[Path]) -> Path:
        """Take a backup of this kind under the next number, and return its path.

        `earlier` lists the existing backups of the same kind, with the newest first.
        """
        latest = earlier[0] if earlier else None
        number = _number_of(latest) + 1 if latest else 1
        target = self._path(f"{kind}{number}")
        # The copy is checked for damage, apart from the rounds that are the same in `latest`.
        self._copy(source, target, already_checked=latest)
        return target

    def _copy(
        self, source: sqlite3.Connection, target: Path, already_checked: Path | None = None
    ) -> None:
        """Copy the `source` database to `target`, after checking that the copy isn't damaged.

        If the copy fails SQLite's integrity check or has a round that can't be parsed, this raises
        and `target` isn't created. To save time, rounds that are identical in the earlier backup
        `already_checked` aren't parsed again.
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
                source.rollback()  # release the read lock, which would block saving a guess
                require_intact(copy)
                for row in _rounds_missing_from(already_checked, copy, FORMAT_1_COLUMNS):
                    read_record(row)  # called only so that it raises if the row is damaged
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

    def _remove_abandoned_copies(self) -> None:
        """Delete old temporary files that were left when the program was killed during a backup."""
        for partial in self.folder.glob(".partial-*"):
            age = time.time() - partial.stat().st_mtime
            if age > _ABANDONED_AFTER:
                partial.unlink()


def unused_numbered_path(path: Path) -> Path:
    """Return the path with "-1", "-2" and so on added to its stem: the first that doesn't exist."""
    number = 1
    while (numbered := path.with_stem(f"{path.stem}-{number}")).exists():
        number += 1
    return numbered


def _number_of(backup: Path) -> int:
    """Return the number at the end of a backup's name: 3 for history-import-3.sqlite3."""
    _, _, number = backup.stem.rpartition("-")
    return int(number)


def _day_of(backup: Path) -> date:
    return date.fromtimestamp(backup.stat().st_mtime)


def _delete_from_backup(path: Path, rows: Sequence[tuple[Table, str]]) -> None:
    """Delete rows, each given as its table and its key, from the backup file at `path`.

    Any information for undoing their import is deleted too. The file's modification time is
    preserved, because it records when the history was in this state.
    """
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


def _has_all_games_of(new: Path, old: Path) -> bool:
    """Whether the backup `new` has every finished game that the backup `old` has.

    This compares finished rounds, results that have no words, and the number of games in the totals
    carried over from elsewhere. If `old` is too damaged to read, it counts as empty. If it only
    can't be read just now, say because it is locked, the answer is False, so that it is kept.
    """
    try:
        with closing(sqlite3.connect(old)) as connection:
            # This call also attaches `new` as the database "other", for the queries below.
            missing = _rounds_missing_from(new, connection, ("id", "guesses", "ended"))
            if any(ended for _id, _guesses, ended in missing):
                return False
            query = "SELECT id FROM main.results EXCEPT SELECT id FROM other.results"
            if connection.execute(query).fetchall():
                return False
            return _games_in_totals(connection, "main") <= _games_in_totals(connection, "other")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # True lets `old` be deleted. That is safe if it is corrupt. It is also safe if its format
        # is too old to have one of the tables, since it then has no games there to lose.
        lacks_a_table = sqlite_code(error) == sqlite3.SQLITE_ERROR
        return lacks_a_table or is_corruption(error)


def _games_in_totals(connection: sqlite3.Connection, database: str) -> int:
    """Return the number of games played according to the stored totals, or 0 if there are none.

    The totals are the Wordle statistics that the player carried over from elsewhere. `database` is
    the schema name of one of the connection's databases, such as "main".
    """
    played = "CAST(json_extract(value, '$.played') AS INTEGER)"
    # The table `progress` holds named JSON values, of which the totals are one.
    query = f"SELECT max({played}) FROM {database}.progress WHERE name = ?"
    # At most one row matches. With `max`, the query gives NULL rather than no row if none does.
    [games] = connection.execute(query, (TOTALS,)).fetchone()
    return 0 if games is None else games


def _rounds_missing_from(
    other: Path | None, connection: sqlite3.Connection, columns: Sequence[str]
) -> list[Row]:
    """Return the rounds in the connection's database that aren't in the database file `other`.

    Only the given columns are compared and returned. If `other` is None or can't be read, every
    round is returned. As a side effect, that file stays attached to the connection under the schema
    name "other".
    """
    names = ", ".join(columns)
    every_round = f"SELECT {names} FROM main.rounds"
    if other:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            connection.execute("ATTACH ? AS other", (str(other),))
            query = f"{every_round} EXCEPT SELECT {names} FROM other.rounds"
            return connection.execute(query).fetchall()
    return connection.execute(every_round).fetchall()
