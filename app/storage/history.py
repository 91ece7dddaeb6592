"""Every round played, kept safe from kills, other copies of the program, and failing disks."""

import json
import sqlite3
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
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

_NO_LIMIT = -1  # SQLite treats a negative LIMIT as no limit
_LAST_CHARACTER = chr(sys.maxunicode)


class History:
    """One player's stored rounds, results, settings and progress.

    A round that can't be written, or a named value, is held in memory and saved with the next
    successful write. A read that fails returns nothing, and sets `problem`. Only the methods whose
    docstrings say so raise `StorageError`.
    """

    def __init__(
        self, path: Path | None = None, announce: Callable[[str], None] | None = None
    ) -> None:
        """Use the history file at `path`, or by default the one in the player's data folder.

        `announce` is called with a message whenever the player is about to be kept waiting.
        """
        self.database = Database(path or default_path(), announce)
        self.problem: str | None = None
        """Why the file can't be used, or None. The next successful write clears it."""
        self.changes = 0
        """A count of attempted writes. A caller that caches data should reread when it changes."""
        self.failed_reads = 0
        """The number of reads that came back empty because the file couldn't be read."""
        self._lock = RLock()  # a review is saved from a worker's thread
        self._backlog = Backlog()
        """The rounds and values that are held in memory until they can be written."""

    @property
    def notice(self) -> str:
        """A warning for the player that the history is unsaved, damaged or missing, or else ""."""
        if self.problem:
            return f"Your games aren't being saved: {self.problem}."
        return self.database.file_notice or ""

    # Reading rounds

    @property
    def has_games(self) -> bool:
        """Whether the history has a game. An unreadable history counts as having one."""
        # The table `progress` counts because it holds any totals carried over from elsewhere.
        any_row = self._query(
            "SELECT 1 FROM rounds UNION ALL SELECT 1 FROM results "
            "UNION ALL SELECT 1 FROM progress LIMIT 1"
        )
        has_storage_problem = bool(self.problem)
        has_unsaved_rounds = bool(self._backlog.records)
        return bool(any_row) or has_storage_problem or has_unsaved_rounds

    def get(self, id: str) -> Record | None:
        """Return the round with this id, or None if it is missing or fails validation."""
        # `_records` adds every unsaved round without testing it, so the condition is repeated.
        for record in self._records("id = ?", id):
            if record.id == id and is_sound(record):
                return record
        return None

    def unfinished(self) -> list[Record]:
        """Return the rounds that can be resumed, in the order in which they were last played."""
        return [record for record in self._all_unfinished() if is_sound(record)]

    def _all_unfinished(self) -> list[Record]:
        """Return the unfinished rounds, including any that would fail validation."""
        return [record for record in self._records("ended IS NULL") if not record.over]

    def finished(self) -> list[Record]:
        """Return the finished rounds, the oldest first."""
        # `_records` adds every unsaved round without testing it, so the condition is repeated.
        records = [record for record in self._records("ended IS NOT NULL") if record.over]
        return sorted(records, key=attrgetter("ended"))

    def all_records(self) -> list[Record]:
        """Return all rounds without validating them: the finished ones, and then the unfinished."""
        unfinished = self._all_unfinished()
        return self.finished() + unfinished

    def dailies(self) -> list[Record]:
        """Return the daily rounds of every game, finished or not."""
        records = self._records("daily IS NOT NULL", order="daily")
        # `_records` adds every unsaved round without testing it, so the condition is repeated.
        return [record for record in records if record.daily is not None]

    def newspaper_rounds(self) -> list[Record]:
        """Return the finished rounds of the New York Times's puzzles."""
        records = self._records("puzzle IS NOT NULL AND ended IS NOT NULL")
        # `_records` adds every unsaved round without testing it, so the condition is repeated.
        return [record for record in records if record.puzzle is not None and record.over]

    def in_matches(self) -> list[Record]:
        """Return the games of every match, in the order in which they were last played."""
        return [record for record in self._records("match_id IS NOT NULL") if record.place]

    def latest_finished(self, game: Game, limit: int) -> list[Record]:
        """Return about `limit` of a game's finished rounds, those stored last, without practice."""
        game_in_json = f'"game": "{game}"'  # the column `setup` holds JSON text
        records = self._records(
            "instr(setup, ?) AND ended IS NOT NULL AND source != 'practice'",
            game_in_json,
            order=f"rowid DESC LIMIT {limit:d}",
        )
        # `_records` adds every unsaved round without testing it, so the condition is repeated.
        return [record for record in records if record.setup.game is game and record.over]

    def latest_duel(self, game: Game) -> Record | None:
        """Return the most recent round of this game that had an opponent, or None."""
        game_in_json = f'"game": "{game}"'  # the column `setup` holds JSON text
        records = self._records(
            "instr(setup, ?) AND rival IS NOT NULL", game_in_json, order="rowid DESC LIMIT 1"
        )
        # Unsaved rounds come last and are the most recent, but the query hasn't filtered them.
        for record in reversed(records):
            if record.setup.game is game and record.rival and is_sound(record):
                return record
        return None

    def unanalysed(self, limit: int | None = None) -> list[Record]:
        """Return up to `limit` finished rounds that haven't been reviewed, the latest first.

        Practice rounds and rounds without guesses are left out. The query covers only stored
        rounds, so `_records` then adds every unsaved round, whatever its state.
        """
        return self._records(
            "ended IS NOT NULL AND verdicts IS NULL AND guesses != '' AND source != 'practice'",
            order=f"ended DESC LIMIT {limit or _NO_LIMIT:d}",
        )

    def results(self) -> list[Result]:
        """Return all stored results, which are Wordle scores that were imported without words.

        A puzzle may have several conflicting results. All of them are returned.
        """

        def read_results(connection: sqlite3.Connection) -> list[Result]:
            return sorted(read_result(row) for row in select(connection, "results"))

        return self._read(read_results)

    def totals(self) -> Totals | None:
        """Return the Wordle statistics carried over from elsewhere, or None if none are valid."""
        try:
            # The totals have no table of their own. They are one named entry in `progress`.
            return Totals(**self.value("progress", TOTALS)).checked()
        except (GameError, TypeError):  # they are impossible, missing, or of the wrong shape
            return None

    def contents(self) -> Contents:
        """Return the data for an export: rounds, results, progress and the word lists in use."""
        records = self.all_records()
        lists_in_use = {record.setup.own_words for record in records}
        word_lists = {
            key: words for key, words in self.values("word_lists").items() if key in lists_in_use
        }
        return Contents(records, self.results(), word_lists, self.values("progress"))

    # Writing rounds

    def update(self, record: Record, change: Callable[[Record], Record]) -> Record:
        """Apply `change` to the latest state of a round, save the result, and return it.

        The latest state is the stored round with the id of `record`, since another process may have
        advanced it. If none is stored, `record` itself is used. If the write fails, the changed
        round is held in memory to be saved later, and is still returned.
        """

        def change_stored(connection: sqlite3.Connection) -> Record:
            stored = get_sound_record(connection, record.id)
            latest = record if stored is None else stored
            changed = change(latest)
            changed.check()  # raises, so that a bug can't store an invalid round
            if changed != stored:
                write_records(connection, [changed])
                # If a round with this id was once deleted, playing it again cancels that mark.
                deletions.undelete_round(connection, changed)
            return changed

        with self._lock:
            try:
                return self._write(change_stored)
            except StorageError:
                unsaved = self._backlog.records
                changed = change(unsaved.get(record.id, record))
                unsaved.pop(record.id, None)  # so that it moves to the end, as the last played
                unsaved[record.id] = changed
                return changed

    def save_review(self, record: Record) -> None:
        """Store the results of reviewing a round: its skill score and its verdicts.

        Nothing is stored if the round has since been deleted or has different guesses. Unlike
        `update`, this doesn't make the round the most recently played. Storage errors are ignored.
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
            elif self.database.path.exists():  # writing would create a file with no round to update
                self._write(update_row)

    def merge(self, records: Iterable[Record]) -> None:
        """Add rounds that the player played on this machine, or raise `StorageError`."""
        self._write(partial(add_own_rounds, records=list(records)))

    def delete(self, unwanted: Played | Totals) -> None:
        """Delete a game or the carried-over totals, from the history and from its backups.

        If the game is one of the newspaper's puzzles, every stored result for that puzzle is
        deleted too. Raises `StorageError` on failure.
        """
        with self._lock:
            deleted = self._write_removal(partial(_delete, unwanted=unwanted))
            self.database.backups.forget(deleted, include_import_backups=True)
            if isinstance(unwanted, Record):
                self._backlog.records.pop(unwanted.id, None)
            self.flush()  # there may now be room for what was waiting to be saved

    # Imports

    def preview_import(self, contents: Contents, *, revive: bool) -> Merge:
        """Return a report of what `import_contents` would do, without changing the history.

        Raises `StorageError` on failure.
        """
        return self.database.dry_run(partial(_import, contents=contents, revive=revive))

    def import_contents(self, contents: Contents, *, revive: bool) -> Merge:
        """Back up the history, import these contents, and return a report of what changed.

        The import is atomic: on failure it raises `StorageError`, and nothing is imported. If
        `revive` is true, games that the player had deleted are imported too.
        """
        previewed = self.preview_import(contents, revive=revive)
        if not previewed.changes:
            return previewed
        if self.database.path.exists():
            # The backup is copied from a connection, which `read` provides.
            self.database.read(self.database.backups.take_before_import)
        merge = self._write(partial(_import, contents=contents, revive=revive))
        # A change with nothing after it is a row that the import removed. It is dropped from the
        # daily backups too, so that rescuing the history can't bring it back.
        removed = [key for key, change in merge.changes.items() if change.after is None]
        self.database.backups.forget(removed)
        return merge

    @property
    def can_undo_import(self) -> bool:
        return bool(self._query("SELECT 1 FROM last_import LIMIT 1"))

    def undo_import(self) -> Undone:
        """Undo the last import, and return a report of what was undone.

        The rows that it added are deleted from the daily backups too. Raises `StorageError` on
        failure.
        """
        with self._lock:
            undone = self._write_removal(last_import.undo)
            self.database.backups.forget(undone.removed)
            self.flush()  # there may now be room for what was waiting to be saved
        # The import may have turned one of the player's rounds into a practice copy. That copy
        # has just been deleted from the backups, so the restored round needs a new backup.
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
        """Return the progress entries whose names begin with `prefix`, as a dictionary by name."""
        # A range can use the index on names, so the other entries aren't read.
        values = self._values(
            "progress", "name >= ? AND name < ?", prefix, prefix + _LAST_CHARACTER
        )
        # `_values` adds every unsaved entry without testing it, so the condition is repeated.
        return {name: value for name, value in values.items() if name.startswith(prefix)}

    def has_progress(self, prefix: str) -> bool:
        """Whether any progress entry's name begins with `prefix`. No value is read."""
        query = "SELECT 1 FROM progress WHERE name >= ? AND name < ? LIMIT 1"
        name_range = (prefix, prefix + _LAST_CHARACTER)
        stored = self._read(lambda connection: connection.execute(query, name_range).fetchall())
        unsaved_names = list(self._backlog.values["progress"])
        return bool(stored) or any(name.startswith(prefix) for name in unsaved_names)

    def save_friend_entries(self, entries: Mapping[str, Any]) -> None:
        """Store friends' progress entries together, and cancel any marks of their deletion."""
        with self._lock:
            for name, value in entries.items():
                counter = deletions.friend_counter_name(name)
                count = self.value("progress", counter)
                if isinstance(count, int) and deletions.means_deleted(count):
                    self._backlog.values["progress"][counter] = json.dumps(count + 1)
                self._backlog.values["progress"][name] = json.dumps(value)
            self.flush()

    def delete_friend_entries(self, names: Collection[str]) -> None:
        """Delete friends' progress entries, from the history and from its backups.

        Raises `StorageError` on failure.
        """
        with self._lock:
            deleted = self._write_removal(partial(_delete_progress, names=names))
            self.database.backups.forget(deleted, include_import_backups=True)
            for name in names:
                self._backlog.values["progress"].pop(name, None)
            self.flush()  # there may now be room for what was waiting to be saved

    def save_value(self, table: ValueTable, name: str, value: Any) -> None:
        """Store a value as JSON under this name. If the write fails, it is retried later."""
        with self._lock:
            self._backlog.values[table][name] = json.dumps(value)
            self.flush()

    def word_list(self, key: str) -> OwnWords | None:
        """Return the player's own word list with this key, or None if it is missing or invalid."""
        return OwnWords.restored(key, self.value("word_lists", key))

    def save_word_list(self, own: OwnWords) -> None:
        self.save_value("word_lists", own.key, own.stored)

    # The file

    @property
    def has_unsaved(self) -> bool:
        """Whether any round or value is held in memory because it couldn't be written yet."""
        return bool(self._backlog)

    @property
    def unsaved(self) -> Backlog:
        """A copy of the rounds and values that are held in memory."""
        copy = Backlog()
        with self._lock:
            copy.add(self._backlog)
        return copy

    def take_unsaved(self) -> Backlog:
        """Return what is held in memory, which this history will no longer try to save."""
        with self._lock:
            taken = self._backlog
            self._backlog = Backlog()
        return taken

    def add_unsaved(self, backlog: Backlog) -> None:
        """Hold in memory what another process couldn't save, until a write succeeds."""
        with self._lock:
            self._backlog.add(backlog)

    def flush(self, *, even_if_full: bool = False) -> None:
        """Try to write the unsaved rounds and values. If that fails, they stay in memory.

        If `even_if_full` is true, the history's size limit is ignored.
        """
        if self.has_unsaved:
            with suppress(StorageError):
                # Every write saves the backlog first, so an empty one is enough.
                self._write(lambda connection: None, even_if_full=even_if_full)

    def back_up(self) -> None:
        """Take a backup if one is due, ignoring failure. This is slow, so call it in a thread."""
        with suppress(StorageError):
            self.database.back_up()

    def _records(self, where: str, *parameters: str, order: str = "rowid") -> list[Record]:
        """Return the stored rounds that match the SQL condition `where`, then all unsaved rounds.

        The condition isn't applied to the unsaved rounds, so callers must filter again. An unsaved
        round replaces a stored one with the same id. The default order is the order in which the
        rounds were last played.
        """

        def read_records(connection: sqlite3.Connection) -> list[Record]:
            rows = select(connection, "rounds", f"{where} ORDER BY {order}", *parameters)
            return [read_record(row) for row in rows]

        unsaved = self._backlog.records.copy()
        stored = [record for record in self._read(read_records) if record.id not in unsaved]
        return [*stored, *unsaved.values()]

    def _values(self, table: ValueTable, where: str, *parameters: str) -> dict[str, Any]:
        """Return, by name, the stored values that match the SQL condition `where`.

        All of the table's unsaved values are included too, whether or not they match, and override
        stored ones. A value that isn't valid JSON is left out.
        """
        stored = self._read(lambda connection: select(connection, table, where, *parameters))
        unsaved = self._backlog.values[table].items()
        values = {}
        for name, text in (*stored, *unsaved):
            # A damaged value may not be text, may not be JSON, or may be nested too deeply.
            with suppress(TypeError, ValueError, RecursionError):
                values[name] = json.loads(text)
        return values

    def _query(self, query: str) -> list[Row]:
        return self._read(lambda connection: connection.execute(query).fetchall())

    def _read(self, work: Transaction[list[T]]) -> list[T]:
        """Return the list that `work` reads, or set `problem` and return [] if reading fails."""
        try:
            return self.database.read(work)
        except StorageError as error:
            self.problem = str(error)
            self.failed_reads += 1
            return []

    def _write(self, work: Transaction[T], *, even_if_full: bool = False) -> T:
        """Write the unsaved backlog and call `work` in one transaction, and return its result.

        On success, the backlog and `problem` are cleared. On failure, `problem` is set and
        `StorageError` is raised.
        """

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
        """Run a transaction that removes data, and return its result, or raise `StorageError`.

        The size limit is ignored, so that a full history can be made smaller. The backlog is
        flushed separately beforehand, since the limit still applies to it.
        """
        self.flush()
        result = self.database.write(work, even_if_full=True)
        self.changes += 1
        if not self.has_unsaved:  # writing works and nothing is waiting, so any problem is over
            self.problem = None
        return result


def _import(connection: sqlite3.Connection, contents: Contents, *, revive: bool) -> Merge:
    """Merge these contents into the history, save the changes for undoing, and return the merge."""
    merge = Merge(connection, revive=revive)
    merge.add(contents)
    last_import.save(connection, merge.changes.values())
    return merge


def _delete(connection: sqlite3.Connection, unwanted: Played | Totals) -> list[tuple[Table, str]]:
    """Delete a game or the carried-over totals, and return each deleted row's table and key.

    Deleting a game also deletes every result for the same newspaper puzzle. Each row is marked as
    deleted, so that a later import doesn't restore it.
    """
    rows_by_table: dict[Table, list[Row]]
    if isinstance(unwanted, Totals):
        # The totals have no table of their own. They are one named entry in `progress`.
        rows_by_table = {"progress": select(connection, "progress", "name = ?", TOTALS)}
    else:
        rows_by_table = {
            "rounds": select(connection, "rounds", "id = ?", unwanted.id),
            "results": select(connection, "results", "puzzle = ?", unwanted.puzzle),
        }
    return _delete_rows(connection, rows_by_table)


def _delete_progress(
    connection: sqlite3.Connection, names: Iterable[str]
) -> list[tuple[Table, str]]:
    """Delete the progress entries with these names, and return each one's table and key."""
    rows = []
    for name in names:
        rows += select(connection, "progress", "name = ?", name)
    return _delete_rows(connection, {"progress": rows})


def _delete_rows(
    connection: sqlite3.Connection, rows_by_table: dict[Table, list[Row]]
) -> list[tuple[Table, str]]:
    """Delete rows so that no import or undo restores them, and return each one's table and key."""
    deleted = []
    for table, rows in rows_by_table.items():
        for row in rows:
            # Mark the row as deleted, remove it, and stop an import's undo from restoring it.
            deletions.mark_deleted(connection, table, row)
            delete_row(connection, table, key_of(row))
            last_import.keep_deleted_after_undo(connection, table, row)
            deleted.append((table, key_of(row)))
    return deleted
