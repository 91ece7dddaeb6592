"""A few copies of the history, from the last days on which it changed."""

import json
import os
import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

from app.storage.rows import FIRST_COLUMNS, TOTALS, delete_row, read_record

KEPT, KEPT_BEFORE_IMPORTS = 4, 10
_IMPORT = "import-"
_DAY = 86_400  # seconds
# One statement for all the keys, since that table has no index.
_FORGET_IMPORTED = "DELETE FROM last_import WHERE id IN (SELECT value FROM json_each(?))"


class Backups:
    """They are numbered and not dated, so that a wrong clock can't put them out of order."""

    def __init__(self, history: Path) -> None:
        self._history, self.folder = history, history.with_name("backups")

    def newest_first(self, kind: str = "") -> list[Path]:
        name = re.escape(f"{self._history.stem}-{kind}") + r"(\d+)\.sqlite3"
        found = ((re.fullmatch(name, path.name), path) for path in self.folder.glob("*"))
        numbered = [(int(match[1]), path) for match, path in found if match]
        return [path for _, path in sorted(numbered, reverse=True)]

    @property
    def due(self) -> bool:
        newest = self.newest_first()[:1]
        return not newest or newest[0].stat().st_mtime_ns != self._history.stat().st_mtime_ns

    def take(self, source: sqlite3.Connection) -> None:
        """In place of today's, if there is one. It fails if the source is damaged."""
        changed, old = self._history.stat().st_mtime_ns, self.newest_first()
        new = self._copy(source, self._path(str(_next(old))), known=old[0] if old else None)
        os.utime(new, ns=(changed, changed))
        same_day = [path for path in old[:1] if _day(path) == _day(new)]
        for path in same_day + [path for path in old if path not in same_day][KEPT - 1 :]:
            if _holds_all(new, path):
                path.unlink(missing_ok=True)
            else:  # the history has lost rounds, and this may be their last copy
                path.replace(unused_name(self._path("kept")))

    def take_before_migration(self, source: sqlite3.Connection, version: int) -> None:
        """It stays out of the rotation, for going back to the release that wrote it."""
        self._copy(source, unused_name(self._path(f"format-{version}")))

    def take_before_import(self, source: sqlite3.Connection) -> None:
        """Apart from the day's, which the import is about to replace."""
        old = self.newest_first(_IMPORT)
        new = self._copy(
            source, self._path(f"{_IMPORT}{_next(old)}"), known=old[0] if old else None
        )
        for path in old[KEPT_BEFORE_IMPORTS - 1 :]:
            if _holds_all(new, path):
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

    def _most_valuable_first(self) -> list[Path]:
        """A rescue needs the latest backup, and a kept one may have the last copy of a round."""
        daily = self.newest_first()
        kept = self.newest_first("kept-")
        before_migrations = sorted(self.folder.glob(self._path("format-*").name), reverse=True)
        before_imports = self.newest_first(_IMPORT)
        return [*daily[:1], *kept, *before_migrations, *daily[1:], *before_imports]

    def forget(self, rows: Sequence[tuple[str, str]], *, for_good: bool = False) -> None:
        """These, by their table and key, or a rescue would bring them back.

        Unless it is `for_good`, the backups from before imports keep them.
        """
        keys = json.dumps([key for _, key in rows])
        for path in self.newest_first() + (self.newest_first(_IMPORT) if for_good else []):
            with suppress(OSError, sqlite3.Error):
                changed = path.stat().st_mtime_ns
                with closing(sqlite3.connect(path)) as backup, backup:
                    backup.execute("PRAGMA secure_delete = ON")
                    for table, key in rows:
                        with suppress(sqlite3.OperationalError):  # an older format lacks tables
                            delete_row(backup, table, key)
                    with suppress(sqlite3.OperationalError):
                        backup.execute(_FORGET_IMPORTED, (keys,))
                os.utime(path, ns=(changed, changed))

    def _path(self, label: str) -> Path:
        return self.folder / f"{self._history.stem}-{label}.sqlite3"

    def _copy(self, source: sqlite3.Connection, target: Path, known: Path | None = None) -> Path:
        """Checked, but for the rows that are the same in a `known` backup."""
        self.folder.mkdir(exist_ok=True)
        for abandoned in self.folder.glob(".partial-*"):
            if abandoned.stat().st_mtime < time.time() - _DAY:
                abandoned.unlink()
        partial = self.folder / f".partial-{os.urandom(6).hex()}"
        try:
            partial.touch(self._history.stat().st_mode & 0o666 | 0o600)
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                source.rollback()  # while it is being read, a guess can't be saved
                require_intact(copy)
                for row in _rows_not_in(copy, known, FIRST_COLUMNS):
                    read_record(row)
            return partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def require_intact(connection: sqlite3.Connection) -> None:
    if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        error = sqlite3.DatabaseError(verdict)
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


def _holds_all(new: Path, old: Path) -> bool:
    """Whether a backup has all that was finished in an older one. A damaged one needn't be kept."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(old)) as connection:
        if any(row[-1] for row in _rows_not_in(connection, new, "id, guesses, ended")):
            return False
        results = "SELECT id FROM main.results EXCEPT SELECT id FROM other.results"
        played = (
            f"(SELECT json_extract(value, '$.played') FROM {{}}.progress WHERE name = '{TOTALS}')"
        )
        totals = f"SELECT 1 WHERE {played.format('main')} > coalesce({played.format('other')}, 0)"
        return not connection.execute(f"{results} UNION {totals}").fetchall()
    return True


def _rows_not_in(connection: sqlite3.Connection, other: Path | None, columns: str) -> list[Any]:
    query = f"SELECT {columns} FROM main.rounds"
    if other:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            connection.execute("ATTACH ? AS other", (str(other),))
            return connection.execute(
                f"{query} EXCEPT SELECT {columns} FROM other.rounds"
            ).fetchall()
    return connection.execute(query).fetchall()


def _next(numbered: list[Path]) -> int:
    return int(numbered[0].stem.rpartition("-")[2]) + 1 if numbered else 1


def unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _day(path: Path) -> date:
    return date.fromtimestamp(path.stat().st_mtime)
