"""A damaged history is set aside whole. What can be read of it, and of its backups, replaces it."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import date
from glob import escape
from pathlib import Path

from app.storage import deletions
from app.storage.backups import Backups, unused_name
from app.storage.old_formats import shared_result
from app.storage.pages import readable_rows
from app.storage.rows import (
    PROGRESS,
    VALUE_TABLES,
    Damaged,
    delete_row,
    is_sound,
    read_record,
    read_result,
    write_records,
    write_results,
    write_rows,
)
from app.storage.schema import migrate
from app.words.own import OwnWords
from core import Record
from core.history.newspaper import Result
from core.phrases import counted


class _Salvage:
    def __init__(self) -> None:
        self.rounds: dict[str, Record] = {}
        self.results: dict[str, Result] = {}
        self.values: dict[str, dict[str, str]] = {table: {} for table in VALUE_TABLES}
        self.found: set[str] = set()
        """The rounds of the latest file."""

    def add(self, data: bytes) -> None:
        """From older files to newer."""
        rounds = []
        for row in readable_rows(data):
            with suppress(Damaged, RecursionError, ValueError):
                match row:
                    case (str(name), str(value)):
                        if result := shared_result(name, json.loads(value)):
                            self.results[result.id] = result
                        elif table := _table_of(name, value):
                            self.values[table][name] = value
                    case (str(id), int(), *_):
                        self.results[id] = read_result(row)
                    case _:
                        rounds.append(read_record(row))
        self._add_rounds(rounds)

    def _add_rounds(self, rounds: list[Record]) -> None:
        """A round only gives way to a sound version of itself, whose id may have been damaged."""
        ids = {record.id for record in rounds}
        missing = {_likeness(old): id for id, old in self.rounds.items() if id not in ids}
        self.found = set()
        for new in rounds:
            id = new.id if new.id in self.rounds else missing.get(_likeness(new), new.id)
            old = self.rounds.pop(id, new)
            stale = new != old and (old.continues(new) or not is_sound(new)) and is_sound(old)
            self.rounds[id] = old if stale else replace(new, id=id)
            self.found.add(id)


def _likeness(record: Record) -> object:
    return record.started, record.secrets, record.guesses, record.daily, record.place


def _table_of(name: str, value: str) -> str | None:
    """A page doesn't say which table it belongs to, but a value does."""
    stored = json.loads(value)
    if name.startswith(PROGRESS):
        return "progress"
    if isinstance(stored, dict) and "answers" in stored:
        return "word_lists" if OwnWords.restored(name, stored) else None
    return "settings"


def rescue(path: Path) -> str:
    """Returns what to tell the player. The caller sees to it that nobody else is writing."""
    data, salvage = path.read_bytes(), _Salvage()
    for backup in reversed(Backups(path).newest_first()[:2]):  # two, in case one is damaged too
        with suppress(OSError):
            salvage.add(backup.read_bytes())
    salvage.add(data)
    with new_history(path) as connection:
        write_records(connection, salvage.rounds.values())
        write_results(connection, salvage.results.values())
        for table, values in salvage.values.items():
            write_rows(connection, table, values.items())
        for table, key in deletions.overdue(connection):
            delete_row(connection, table, key)
            salvage.rounds.pop(key, None)
        aside = _set_aside(path, data) if data else None
    rescued = f"{counted(len(salvage.rounds), 'round')} could be rescued"
    if restored := len(salvage.rounds.keys() - salvage.found):
        rescued += f", {restored:,} of them from a backup"
    if aside:
        return f"Your history file was damaged; {rescued}. It is kept as {aside}"
    return f"Your history file was empty; {rescued}."


def _set_aside(path: Path, data: bytes) -> Path:
    """Copied and not moved, so that there is a history at every moment. A full disk may mean
    several tries at a rescue, which leave one whole copy or none.
    """
    for earlier in path.parent.glob(f"{escape(path.stem)}-damaged-*"):
        if earlier.read_bytes() == data:
            return earlier
    aside = unused_name(path.with_stem(f"{path.stem}-damaged-{date.today():%Y%m%d}"))
    partial = path.with_name(f".{path.name}-aside")
    try:
        return Path(shutil.copy2(path, partial)).replace(aside)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def new_history(path: Path) -> Iterator[sqlite3.Connection]:
    """It takes its place only when it is complete, so an empty file is never one of ours."""
    path = path.resolve()
    fresh = path.with_name(f".{path.name}-new")
    try:
        fresh.unlink(missing_ok=True)
        with closing(sqlite3.connect(fresh, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN")
            migrate(connection, 0)
            yield connection
            connection.execute("COMMIT")
        if path.exists():
            shutil.copymode(path, fresh)
        for suffix in ("-journal", "-wal", "-shm"):  # SQLite would apply them to the new file
            path.with_name(path.name + suffix).unlink(missing_ok=True)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
