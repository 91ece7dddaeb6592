"""Every round played, kept safe from kills, other copies of the program, and failing disks."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from app.storage import deletions, last_import
from app.storage.database import Database, StorageError, default_path
from app.storage.last_import import Undone
from app.storage.merging import Contents, Merge
from app.storage.rows import (
    TOTALS,
    VALUE_TABLES,
    delete_row,
    is_sound,
    read_record,
    read_result,
    select,
    spell_verdicts,
    stored_record,
    write_records,
    write_rows,
)
from app.words.own import OwnWords
from core import Game, GameError, Record
from core.history.newspaper import Result, Totals
from core.history.stats import Played

T = TypeVar("T")


class History:
    """What can't be written waits in memory, and goes to disk with the next write that works.

    `problem` says why while that lasts. Only importing and deleting raise `StorageError`.
    """

    def __init__(
        self, path: Path | None = None, announce: Callable[[str], None] | None = None
    ) -> None:
        self.database = Database(path or default_path(), announce)
        self.problem: str | None = None
        self.changes = 0
        """Counts this program's writes, so that a reader can tell when to read again."""
        self.failed_reads = 0
        """Counts the reads that came back empty because the file couldn't be read."""
        self._lock = RLock()  # a review saves its skill from a worker's thread
        self._unsaved: dict[str, Record] = {}
        self._unsaved_values: dict[str, dict[str, str]] = {table: {} for table in VALUE_TABLES}

    @property
    def notice(self) -> str:
        """What the player must know about their history, if anything."""
        if self.problem:
            return f"Your games aren't being saved: {self.problem}."
        return self.database.news or ""

    @property
    def has_games(self) -> bool:
        """Or may have, if it can't be read."""
        query = " UNION ALL ".join(f"SELECT 1 FROM {t}" for t in ("rounds", "results", "progress"))
        found = self._read(lambda connection: connection.execute(f"{query} LIMIT 1").fetchall())
        return bool(found or self.problem or self._unsaved)

    def get(self, id: str) -> Record | None:
        found = self._select("id = ?", id)
        return next((record for record in found if record.id == id), None)

    def unfinished(self) -> list[Record]:
        """In the order in which they were last played."""
        return [record for record in self._select("ended IS NULL") if not record.over]

    def dailies(self) -> list[Record]:
        found = self._select("daily IS NOT NULL", check=False, order="daily")
        return [record for record in found if record.daily is not None]

    def finished(self) -> list[Record]:
        """Oldest first."""
        found = self._select("ended IS NOT NULL", check=False)
        return sorted((record for record in found if record.over), key=attrgetter("ended"))

    def everything(self) -> list[Record]:
        """The finished rounds and then the others, sound or not."""
        unfinished = self._select("ended IS NULL", check=False)
        return self.finished() + [record for record in unfinished if not record.over]

    def in_matches(self) -> list[Record]:
        """The games of every match, in the order in which they were last played."""
        return [r for r in self._select("match_id IS NOT NULL", check=False) if r.place]

    def results(self) -> list[Result]:
        """Every account of a puzzle without words, whether or not it is the one that counts."""
        return self._read(
            lambda connection: sorted(map(read_result, select(connection, "results", "1")))
        )

    def totals(self) -> Totals | None:
        try:
            return Totals(**self.values("progress", TOTALS)[TOTALS]).checked()
        except (GameError, KeyError, TypeError):
            return None

    def contents(self) -> Contents:
        records = self.everything()
        used = {record.setup.own_words for record in records}
        lists = {key: words for key, words in self.values("word_lists").items() if key in used}
        return Contents(records, self.results(), lists, self.values("progress"))

    def unanalysed(self, most: int | None = None) -> list[Record]:
        """Finished rounds without verdicts, the latest first."""
        waiting = (
            "ended IS NOT NULL AND verdicts IS NULL AND guesses != '' AND source != 'practice'"
        )
        return self._select(waiting, check=False, order=f"ended DESC LIMIT {most or -1:d}")

    def save_review(self, record: Record) -> None:
        """If the round is stored, and without moving it among the others."""
        with self._lock, suppress(StorageError):
            if (held := self._unsaved.get(record.id)) and held.guesses == record.guesses:
                self._unsaved[record.id] = record
            elif self.database.path.exists():
                statement = "UPDATE rounds SET skill = ?, verdicts = ? WHERE id = ? AND guesses = ?"
                values = record.skill, spell_verdicts(record), record.id, " ".join(record.guesses)
                self._write(lambda connection: connection.execute(statement, values))

    def latest_duel(self, game: Game) -> Record | None:
        where = "instr(setup, ?) AND rival IS NOT NULL"
        found = self._select(where, f'"game": "{game}"', order="rowid DESC LIMIT 1")
        return next((r for r in reversed(found) if r.setup.game is game and r.rival), None)

    def update(self, record: Record, change: Callable[[Record], Record]) -> Record:
        """Apply a change to the latest state of a round, which another copy may have advanced."""

        def work(connection: sqlite3.Connection) -> Record:
            stored = stored_record(connection, record.id)
            changed = change(stored or record)
            changed.check()  # a fault of ours mustn't be stored
            if stored is None or changed != stored:
                write_records(connection, [changed])
                deletions.undelete_round(connection, changed)
            return changed

        with self._lock:
            try:
                return self._write(work)
            except StorageError:
                self._unsaved[record.id] = changed = change(self._unsaved.pop(record.id, record))
                return changed

    def merge(self, records: Iterable[Record]) -> None:
        """Add rounds that were played here. Raises `StorageError`."""
        self._write(lambda connection: _add_own(connection, list(records)))

    def preview(self, contents: Contents, *, revive: bool) -> Merge:
        """What `bring` would do. Raises `StorageError`."""
        return self.database.rehearse(lambda copy: _import(copy, contents, revive=revive))

    def bring(self, contents: Contents, *, revive: bool) -> Merge:
        """All of it, after a backup and so that it can be undone; or none and a `StorageError`."""
        if not (rehearsed := self.preview(contents, revive=revive)).changes:
            return rehearsed
        if self.database.path.exists():
            self.database.read(self.database.backups.take_before_import)
        merge = self._write(lambda connection: _import(connection, contents, revive=revive))
        removed = [key for key, change in merge.changes.items() if change.after is None]
        self.database.backups.forget(removed)
        return merge

    @property
    def can_undo_import(self) -> bool:
        return any(self._read(lambda connection: [last_import.exists(connection)]))

    def undo_import(self) -> Undone:
        """Take the last import back, from the backups too. Raises `StorageError`."""
        with self._lock:
            undone = self._remove(last_import.undo)
            self.database.backups.forget(undone.removed)
            self.flush()
        # The backups may have held a restored round only as the copy that has just been removed.
        self.back_up()
        return undone

    def delete(self, unwanted: Played | Totals) -> None:
        """With any other account of the same puzzle. Raises `StorageError`."""
        queries: list[tuple[str, str, object]] = [("progress", "name = ?", TOTALS)]
        if not isinstance(unwanted, Totals):
            queries = [
                ("rounds", "id = ?", unwanted.id),
                ("results", "puzzle = ?", unwanted.puzzle),
            ]

        def work(connection: sqlite3.Connection) -> list[tuple[str, str]]:
            rows = [(query[0], row) for query in queries for row in select(connection, *query)]
            for table, row in rows:
                deletions.remember(connection, table, row)
                delete_row(connection, table, row[0])
                last_import.note_deletion(connection, table, row)
            return [(table, row[0]) for table, row in rows]

        with self._lock:
            self.database.backups.forget(self._remove(work), for_good=True)
            if isinstance(unwanted, Record):
                self._unsaved.pop(unwanted.id, None)
            self.flush()

    def back_up(self) -> None:
        """Slow enough for a thread. Play goes on without a backup that can't be made."""
        with suppress(StorageError):
            self.database.back_up()

    def values(self, table: str, name: str | None = None) -> dict[str, Any]:
        """A table's values: all of them, or the one with this name."""
        query = f"SELECT name, value FROM {table} WHERE name = coalesce(?, name)"
        return self._values(table, query, name)

    def progress(self, prefix: str) -> dict[str, Any]:
        """The values whose names begin so, without reading the others."""
        query = "SELECT name, value FROM progress WHERE name >= ? AND name < ?"
        values = self._values("progress", query, prefix, f"{prefix}\U0010ffff")
        return {name: value for name, value in values.items() if name.startswith(prefix)}

    def _values(self, table: str, query: str, *bounds: str | None) -> dict[str, Any]:
        rows = self._read(lambda connection: connection.execute(query, bounds).fetchall())
        values = {}
        for key, value in (*rows, *self._unsaved_values[table].items()):
            with suppress(TypeError, ValueError, RecursionError):
                values[key] = json.loads(value)
        return values

    def save_value(self, table: str, name: str, value: Any) -> None:
        with self._lock:
            self._unsaved_values[table][name] = json.dumps(value)
            self.flush()

    def word_list(self, key: str) -> OwnWords | None:
        return OwnWords.restored(key, self.values("word_lists", key).get(key))

    def save_word_list(self, own: OwnWords) -> None:
        self.save_value("word_lists", own.key, own.stored)

    @property
    def has_unsaved(self) -> bool:
        """Whether anything waits in memory."""
        return bool(self._unsaved) or any(self._unsaved_values.values())

    def flush(self, *, even_if_full: bool = False) -> None:
        """Save what waits in memory, if that can be done."""
        if self.has_unsaved:
            with suppress(StorageError):
                self._write(lambda connection: None, even_if_full=even_if_full)

    def _select(
        self, where: str, *values: str, check: bool = True, order: str = "rowid"
    ) -> list[Record]:
        """The matching stored rounds, then every unsaved one. `check` leaves out the unsound."""
        unsaved = self._unsaved.copy()
        stored = self._read(
            lambda connection: [
                read_record(row)
                # Fetched before they are decoded, to hold up another copy for the least time.
                for row in select(connection, "rounds", f"{where} ORDER BY {order}", *values)
            ]
        )
        kept = [r for r in stored if r.id not in unsaved and (not check or is_sound(r))]
        return [*kept, *unsaved.values()]

    def _read(self, work: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
        try:
            return self.database.read(work)
        except StorageError as error:
            self.problem = str(error)
            self.failed_reads += 1
            return []

    def _remove(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Write a change that takes something away, which even a full history allows."""
        self.flush()
        result = self.database.write(work, even_if_full=True)
        self.changes += 1
        if not self.has_unsaved:
            self.problem = None
        return result

    def _write(self, work: Callable[[sqlite3.Connection], T], *, even_if_full: bool = False) -> T:
        def with_backlog(connection: sqlite3.Connection) -> T:
            _add_own(connection, list(self._unsaved.values()))
            for table, values in self._unsaved_values.items():
                write_rows(connection, table, values.items())
            return work(connection)

        with self._lock:
            try:
                result = self.database.write(with_backlog, even_if_full=even_if_full)
            except StorageError as error:
                self.problem = str(error)
                raise
            finally:
                self.changes += 1
            self.problem = None
            self._unsaved.clear()
            self._unsaved_values = {table: {} for table in VALUE_TABLES}
            return result


def _import(connection: sqlite3.Connection, contents: Contents, *, revive: bool) -> Merge:
    """Merge these contents in, and keep what it takes to undo that."""
    merge = Merge(connection, revive=revive)
    merge.add(contents)
    last_import.save(connection, merge.changes.values())
    return merge


def _add_own(connection: sqlite3.Connection, records: list[Record]) -> None:
    """Store rounds that were played here. One that an import brought too is the player's now."""
    for record in records:
        deletions.undelete_round(connection, record)
        last_import.disown(connection, "rounds", record.id)
    Merge(connection, revive=True).add(Contents(records))
