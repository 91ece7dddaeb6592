"""Every round played, kept safe from kills, other copies of the program, and failing disks."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, TypeVar

from app.storage.database import Database, StorageError, default_path
from app.storage.schema import (
    COLUMNS,
    VALUE_TABLES,
    delete_round,
    is_sound,
    read_record,
    spell_verdicts,
    write_records,
    write_values,
)
from app.words.own import OwnWords
from core import Game, Record

T = TypeVar("T")


class Merged(NamedTuple):
    added: int
    known: int
    conflicting: list[Record]
    """Rounds that the history has, played differently. It keeps its own."""


class History:
    """What can't be written waits in memory, and goes to disk with the next write that works.

    `problem` says why while that lasts. Only `merge` and `delete` raise `StorageError`.
    """

    def __init__(
        self, path: Path | None = None, announce: Callable[[str], None] | None = None
    ) -> None:
        self.database = Database(path or default_path(), announce)
        self.problem: str | None = None
        self.changes = 0
        """Counts this program's writes, so that a reader can tell when to read again."""
        self._lock = RLock()  # a review saves its skill from a worker's thread
        self._unsaved: dict[str, Record] = {}
        self._unsaved_values: dict[str, dict[str, str]] = {table: {} for table in VALUE_TABLES}

    @property
    def notice(self) -> str:
        """What the player must know about their history, if anything."""
        if self.problem:
            return f"Your games aren't being saved: {self.problem}."
        return self.database.news or ""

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

    def latest(self, game: Game, *, duel: bool = False) -> Record | None:
        """The round of this game that was played last, or else the duel."""
        where = "instr(setup, ?)" + " AND rival IS NOT NULL" * duel
        found = self._select(where, f'"game": "{game}"', order="rowid DESC LIMIT 1")
        fitting = (r for r in reversed(found) if r.setup.game is game and (r.rival or not duel))
        return next(fitting, None)

    def update(self, record: Record, change: Callable[[Record], Record]) -> Record:
        """Apply a change to the latest state of a round, which another copy may have advanced."""

        def work(connection: sqlite3.Connection) -> Record:
            stored = _stored(connection, record.id)
            changed = change(stored or record)
            changed.check()  # a fault of ours mustn't be stored
            if stored is None or changed != stored:
                write_records(connection, [changed])
            return changed

        with self._lock:
            try:
                return self._write(work)
            except StorageError:
                self._unsaved[record.id] = changed = change(self._unsaved.pop(record.id, record))
                return changed

    def merge(
        self,
        records: Iterable[Record],
        word_lists: Mapping[str, Any] = {},
        progress: Mapping[str, Any] = {},
    ) -> Merged:
        """Add rounds from elsewhere, and their values: all, or none and a `StorageError`."""

        def work(connection: sqlite3.Connection) -> Merged:
            write_values(
                connection, "word_lists", {k: json.dumps(v) for k, v in word_lists.items()}
            )
            write_values(connection, "progress", {k: json.dumps(v) for k, v in progress.items()})
            return _merge(connection, records)

        return self._write(work)

    def delete(self, id: str) -> None:
        """Raises `StorageError`."""
        with self._lock:
            self._write(partial(delete_round, id=id))
            self.database.backups.forget(id)

    def back_up(self) -> None:
        """Slow enough for a thread. Play goes on without a backup that can't be made."""
        with suppress(StorageError):
            self.database.back_up()

    def values(self, table: str, name: str | None = None) -> dict[str, Any]:
        """A table's values: all of them, or the one with this name."""
        query = f"SELECT name, value FROM {table} WHERE name = coalesce(?, name)"
        rows = self._read(lambda connection: connection.execute(query, (name,)).fetchall())
        values = {}
        for key, value in (*rows, *self._unsaved_values[table].items()):
            with suppress(TypeError, ValueError, RecursionError):
                values[key] = json.loads(value)
        return values

    def save_value(self, table: str, name: str, value: Any) -> None:
        self.save_values(table, {name: value})

    def save_values(self, table: str, values: Mapping[str, Any]) -> None:
        with self._lock:
            self._unsaved_values[table] |= {name: json.dumps(v) for name, v in values.items()}
            self.flush()

    def word_list(self, key: str) -> OwnWords | None:
        return OwnWords.restored(key, self.values("word_lists", key).get(key))

    def save_word_list(self, own: OwnWords) -> None:
        self.save_value("word_lists", own.key, own.stored)

    def flush(self) -> None:
        if self._unsaved or any(self._unsaved_values.values()):
            with suppress(StorageError):
                self._write(lambda connection: None)

    def _select(
        self, where: str, *values: str, check: bool = True, order: str = "rowid"
    ) -> list[Record]:
        """The matching stored rounds, then every unsaved one. `check` leaves out the unsound."""
        query = f"SELECT {COLUMNS} FROM rounds WHERE {where} ORDER BY {order}"
        unsaved = self._unsaved.copy()
        stored = self._read(
            lambda connection: [
                read_record(row)
                # Fetched before they are decoded, to hold up another copy for the least time.
                for row in connection.execute(query, values).fetchall()
            ]
        )
        kept = [r for r in stored if r.id not in unsaved and (not check or is_sound(r))]
        return [*kept, *unsaved.values()]

    def _read(self, work: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
        try:
            return self.database.read(work)
        except StorageError as error:
            self.problem = str(error)
            return []

    def _write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def with_backlog(connection: sqlite3.Connection) -> T:
            _merge(connection, self._unsaved.values())
            for table, values in self._unsaved_values.items():
                write_values(connection, table, values)
            return work(connection)

        with self._lock:
            try:
                result = self.database.write(with_backlog)
            except StorageError as error:
                self.problem = str(error)
                raise
            finally:
                self.changes += 1
            self.problem = None
            self._unsaved.clear()
            self._unsaved_values = {table: {} for table in VALUE_TABLES}
            return result


def _stored(connection: sqlite3.Connection, id: str) -> Record | None:
    row = connection.execute(f"SELECT {COLUMNS} FROM rounds WHERE id = ?", (id,)).fetchone()
    return record if row and is_sound(record := read_record(row)) else None


def _merge(connection: sqlite3.Connection, records: Iterable[Record]) -> Merged:
    added, known, conflicting = 0, 0, []
    for record in records:
        stored = _stored(connection, record.id)
        if stored is None or (stored != record and record.continues(stored)):
            write_records(connection, [record])
            added += 1
        elif stored == record or stored.continues(record):
            known += 1
        else:
            conflicting.append(record)
    return Merged(added, known, conflicting)
