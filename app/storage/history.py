"""Every round played, kept safe from kills, other copies of the program, and failing disks."""

import json
import sqlite3
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from app.storage import deletions, last_import
from app.storage.backlog import Backlog, add_own_rounds
from app.storage.database import Database, Transaction, default_path
from app.storage.errors import StorageError
from app.storage.last_import import Undone
from app.storage.merging import Contents, Merge
from app.storage.rows import Row, is_sound, read_record, read_result, serialize_verdicts
from app.storage.tables import (
    TOTALS,
    Table,
    ValueTable,
    delete_row,
    get_sound_record,
    key_of,
    select,
    write_records,
)
from app.words.own import OwnWords
from core import Game, GameError, Record
from core.history.newspaper import Result, Totals
from core.history.stats import Played

T = TypeVar("T")

_NO_LIMIT = -1  # as SQLite's LIMIT spells it
_LAST_CHARACTER = chr(sys.maxunicode)


class History:
    """One player's rounds, results, settings and progress.

    What can't be written waits in memory, and goes to disk with the next write that works. Only
    the methods that say so raise `StorageError`.
    """

    def __init__(
        self, path: Path | None = None, announce: Callable[[str], None] | None = None
    ) -> None:
        self.database = Database(path or default_path(), announce)
        self.problem: str | None = None
        """Why the file can't be used, for as long as that lasts."""
        self.changes = 0
        """The number of this program's writes, by which a reader can tell when to read again."""
        self.failed_reads = 0
        """The number of reads that came back empty because the file couldn't be read."""
        self._lock = RLock()  # a review is saved from a worker's thread
        self._backlog = Backlog()

    @property
    def notice(self) -> str:
        """What the player must know about their history, if anything."""
        if self.problem:
            return f"Your games aren't being saved: {self.problem}."
        return self.database.file_notice or ""

    # Reading rounds

    @property
    def has_games(self) -> bool:
        """Whether the history has a game. An unreadable history counts as having one."""
        any_row = self._query(
            "SELECT 1 FROM rounds UNION ALL SELECT 1 FROM results "
            "UNION ALL SELECT 1 FROM progress LIMIT 1"
        )
        return bool(any_row or self.problem or self._backlog.records)

    def get(self, id: str) -> Record | None:
        """Return the round with this id, if there is one and it plays through."""
        for record in self._records("id = ?", id):
            if record.id == id and is_sound(record):
                return record
        return None

    def unfinished(self) -> list[Record]:
        """Return the rounds that can be resumed, in the order in which they were last played."""
        return [record for record in self._all_unfinished() if is_sound(record)]

    def _all_unfinished(self) -> list[Record]:
        return [record for record in self._records("ended IS NULL") if not record.over]

    def finished(self) -> list[Record]:
        """Return the finished rounds, the oldest first."""
        records = [record for record in self._records("ended IS NOT NULL") if record.over]
        return sorted(records, key=attrgetter("ended"))

    def everything(self) -> list[Record]:
        """Return the finished rounds and then the others, whether or not they play through."""
        unfinished = self._all_unfinished()
        return self.finished() + unfinished

    def dailies(self) -> list[Record]:
        """Return the daily rounds of every game, finished or not."""
        records = self._records("daily IS NOT NULL", order="daily")
        return [record for record in records if record.daily is not None]

    def in_matches(self) -> list[Record]:
        """Return the games of every match, in the order in which they were last played."""
        return [record for record in self._records("match_id IS NOT NULL") if record.place]

    def latest_duel(self, game: Game) -> Record | None:
        """Return the round of this game that was last played against an opponent."""
        records = self._records(
            "instr(setup, ?) AND rival IS NOT NULL", f'"game": "{game}"', order="rowid DESC LIMIT 1"
        )
        for record in reversed(records):
            if record.setup.game is game and record.rival and is_sound(record):
                return record
        return None

    def unanalysed(self, most: int | None = None) -> list[Record]:
        """Return the finished rounds that have no verdicts, the latest first."""
        return self._records(
            "ended IS NOT NULL AND verdicts IS NULL AND guesses != '' AND source != 'practice'",
            order=f"ended DESC LIMIT {most or _NO_LIMIT:d}",
        )

    def results(self) -> list[Result]:
        """Return every result that has no words, whether or not it is the one that counts."""

        def read_results(connection: sqlite3.Connection) -> list[Result]:
            return sorted(read_result(row) for row in select(connection, "results"))

        return self._read(read_results)

    def totals(self) -> Totals | None:
        """Return the totals that were carried over from elsewhere, if there are sound ones."""
        try:
            return Totals(**self.value("progress", TOTALS)).checked()
        except (GameError, TypeError):
            return None

    def contents(self) -> Contents:
        """Return all that an export holds."""
        records = self.everything()
        lists_in_use = {record.setup.own_words for record in records}
        word_lists = {
            key: words for key, words in self.values("word_lists").items() if key in lists_in_use
        }
        return Contents(records, self.results(), word_lists, self.values("progress"))

    # Writing rounds

    def update(self, record: Record, change: Callable[[Record], Record]) -> Record:
        """Apply a change to the latest state of a round, which another copy may have advanced."""

        def change_stored(connection: sqlite3.Connection) -> Record:
            stored = get_sound_record(connection, record.id)
            changed = change(stored or record)
            changed.check()  # a fault of ours mustn't be stored
            if changed != stored:
                write_records(connection, [changed])
                deletions.undelete_round(connection, changed)
            return changed

        with self._lock:
            try:
                return self._write(change_stored)
            except StorageError:
                unsaved = self._backlog.records
                changed = change(unsaved.get(record.id, record))
                unsaved.pop(record.id, None)  # it is now the round that was played last
                unsaved[record.id] = changed
                return changed

    def save_review(self, record: Record) -> None:
        """Store a round's skill and verdicts, if the round is here with the same guesses.

        The round keeps its place in the order of play.
        """

        def update_row(connection: sqlite3.Connection) -> None:
            verdicts = serialize_verdicts(record.verdicts)
            connection.execute(
                "UPDATE rounds SET skill = ?, verdicts = ? WHERE id = ? AND guesses = ?",
                (record.skill, verdicts, record.id, " ".join(record.guesses)),
            )

        with self._lock, suppress(StorageError):
            unsaved = self._backlog.records.get(record.id)
            if unsaved and unsaved.guesses == record.guesses:
                self._backlog.records[record.id] = record
            elif self.database.path.exists():
                self._write(update_row)

    def merge(self, records: Iterable[Record]) -> None:
        """Add rounds that were played here, or raise `StorageError`."""
        self._write(partial(add_own_rounds, records=list(records)))

    def delete(self, unwanted: Played | Totals) -> None:
        """Delete a game, with any other account of its puzzle, or raise `StorageError`.

        It goes from the backups too.
        """
        with self._lock:
            deleted = self._write_removal(partial(_delete, unwanted=unwanted))
            self.database.backups.forget(deleted, for_good=True)
            if isinstance(unwanted, Record):
                self._backlog.records.pop(unwanted.id, None)
            self.flush()

    # Imports

    def preview_import(self, contents: Contents, *, revive: bool) -> Merge:
        """Return what importing these contents would do, or raise `StorageError`."""
        return self.database.dry_run(partial(_import, contents=contents, revive=revive))

    def import_contents(self, contents: Contents, *, revive: bool) -> Merge:
        """Import all of these contents, after a backup, or none of them and raise `StorageError`.

        With `revive`, games that the player has deleted are taken again.
        """
        previewed = self.preview_import(contents, revive=revive)
        if not previewed.changes:
            return previewed
        if self.database.path.exists():
            self.database.read(self.database.backups.take_before_import)
        merge = self._write(partial(_import, contents=contents, revive=revive))
        removed = [key for key, change in merge.changes.items() if change.after is None]
        self.database.backups.forget(removed)
        return merge

    @property
    def can_undo_import(self) -> bool:
        return bool(self._query("SELECT 1 FROM last_import LIMIT 1"))

    def undo_import(self) -> Undone:
        """Take the last import back, from the backups too, or raise `StorageError`."""
        with self._lock:
            undone = self._write_removal(last_import.undo)
            self.database.backups.forget(undone.removed)
            self.flush()
        # The backups may have held a restored round only as the copy that has just been removed.
        self.back_up()
        return undone

    # Values by name

    def value(self, table: ValueTable, name: str) -> Any:
        """Return the value with this name, or None."""
        return self._values(table, "name = ?", name).get(name)

    def values(self, table: ValueTable) -> dict[str, Any]:
        """Return all of a table's values, by name."""
        return self._values(table, "TRUE")

    def progress(self, prefix: str) -> dict[str, Any]:
        """Return the progress whose names begin with the prefix, without reading the rest."""
        values = self._values(
            "progress", "name >= ? AND name < ?", prefix, prefix + _LAST_CHARACTER
        )
        return {name: value for name, value in values.items() if name.startswith(prefix)}

    def save_value(self, table: ValueTable, name: str, value: Any) -> None:
        with self._lock:
            self._backlog.values[table][name] = json.dumps(value)
            self.flush()

    def word_list(self, key: str) -> OwnWords | None:
        return OwnWords.restored(key, self.value("word_lists", key))

    def save_word_list(self, own: OwnWords) -> None:
        self.save_value("word_lists", own.key, own.stored)

    # The file

    @property
    def has_unsaved(self) -> bool:
        """Whether anything waits in memory."""
        return bool(self._backlog)

    def flush(self, *, even_if_full: bool = False) -> None:
        """Save what waits in memory, if that can be done."""
        if self.has_unsaved:
            with suppress(StorageError):
                self._write(lambda connection: None, even_if_full=even_if_full)

    def back_up(self) -> None:
        """Take a backup, if one is due and can be made. This is slow enough to need a thread."""
        with suppress(StorageError):
            self.database.back_up()

    def _records(self, where: str, *parameters: str, order: str = "rowid") -> list[Record]:
        """Return the stored rounds that meet an SQL condition, and then every unsaved round."""

        def read_records(connection: sqlite3.Connection) -> list[Record]:
            rows = select(connection, "rounds", f"{where} ORDER BY {order}", *parameters)
            return [read_record(row) for row in rows]

        unsaved = self._backlog.records.copy()
        stored = [record for record in self._read(read_records) if record.id not in unsaved]
        return [*stored, *unsaved.values()]

    def _values(self, table: ValueTable, where: str, *parameters: str) -> dict[str, Any]:
        """Return the stored values that meet an SQL condition, and every unsaved value.

        A value that isn't JSON is left out.
        """
        stored = self._read(lambda connection: select(connection, table, where, *parameters))
        unsaved = self._backlog.values[table].items()
        values = {}
        for name, text in (*stored, *unsaved):
            with suppress(TypeError, ValueError, RecursionError):
                values[name] = json.loads(text)
        return values

    def _query(self, query: str) -> list[Row]:
        return self._read(lambda connection: connection.execute(query).fetchall())

    def _read(self, work: Transaction[list[T]]) -> list[T]:
        """Return what `work` reads. If the file can't be read, note why and return nothing."""
        try:
            return self.database.read(work)
        except StorageError as error:
            self.problem = str(error)
            self.failed_reads += 1
            return []

    def _write(self, work: Transaction[T], *, even_if_full: bool = False) -> T:
        """Write the backlog and then `work`, in one transaction, or raise `StorageError`."""

        def work_after_backlog(connection: sqlite3.Connection) -> T:
            self._backlog.write(connection)
            return work(connection)

        with self._lock:
            try:
                result = self.database.write(work_after_backlog, even_if_full=even_if_full)
            except StorageError as error:
                self.problem = str(error)
                raise
            finally:
                self.changes += 1
            self.problem = None
            self._backlog = Backlog()
            return result

    def _write_removal(self, work: Transaction[T]) -> T:
        """Write a change that takes something away, which even a full history allows."""
        self.flush()
        result = self.database.write(work, even_if_full=True)
        self.changes += 1
        if not self.has_unsaved:
            self.problem = None
        return result


def _import(connection: sqlite3.Connection, contents: Contents, *, revive: bool) -> Merge:
    """Merge these contents in, and keep what it takes to undo that."""
    merge = Merge(connection, revive=revive)
    merge.add(contents)
    last_import.save(connection, merge.changes.values())
    return merge


def _delete(connection: sqlite3.Connection, unwanted: Played | Totals) -> list[tuple[Table, str]]:
    """Delete every row that tells of a game or of the totals, and return their tables and keys."""
    rows_by_table: dict[Table, list[Row]]
    if isinstance(unwanted, Totals):
        rows_by_table = {"progress": select(connection, "progress", "name = ?", TOTALS)}
    else:
        rows_by_table = {
            "rounds": select(connection, "rounds", "id = ?", unwanted.id),
            "results": select(connection, "results", "puzzle = ?", unwanted.puzzle),
        }
    deleted = []
    for table, rows in rows_by_table.items():
        for row in rows:
            deletions.remember(connection, table, row)
            delete_row(connection, table, key_of(row))
            last_import.note_deletion(connection, table, row)
            deleted.append((table, key_of(row)))
    return deleted
