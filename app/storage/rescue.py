"""A damaged history is set aside whole. What can be read of it, and of its backups, replaces it."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from app.storage.backups import Backups, unused_name
from app.storage.pages import readable_rows
from app.storage.schema import (
    PROGRESS,
    VALUE_TABLES,
    Damaged,
    is_sound,
    migrate,
    read_record,
    write_records,
    write_values,
)
from app.words.own import OwnWords
from core import Record
from core.phrases import counted


class _Salvage:
    def __init__(self) -> None:
        self.rounds: dict[str, Record] = {}
        self.values: dict[str, dict[str, str]] = {table: {} for table in VALUE_TABLES}

    def add(self, data: bytes) -> None:
        """From older files to newer. A round only gives way to a sound version of itself."""
        for row in readable_rows(data):
            with suppress(Damaged, RecursionError, ValueError):
                match row:
                    case (str(name), str(value)):
                        if table := _table_of(name, value):
                            self.values[table][name] = value
                    case _:
                        self._add_round(read_record(row))

    def _add_round(self, new: Record) -> None:
        old = self.rounds.pop(new.id, new)
        stale = new != old and (old.continues(new) or not is_sound(new)) and is_sound(old)
        self.rounds[new.id] = old if stale else new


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
    data, salvage, own = path.read_bytes(), _Salvage(), _Salvage()
    for backup in reversed(Backups(path).newest_first()[:2]):  # two, in case one is damaged too
        with suppress(OSError):
            salvage.add(backup.read_bytes())
    salvage.add(data)
    own.add(data)
    rescued = f"{counted(len(salvage.rounds), 'round')} could be rescued"
    if restored := len(salvage.rounds.keys() - own.rounds.keys()):
        rescued += f", {restored:,} of them from a backup"
    news = f"Your history file was empty; {rescued}."
    with new_history(path) as connection:
        write_records(connection, salvage.rounds.values())
        for table, values in salvage.values.items():
            write_values(connection, table, values)
        if data:  # copied and not moved, so that there is a history at every moment
            aside = unused_name(path.with_stem(f"{path.stem}-damaged-{date.today():%Y%m%d}"))
            shutil.copy2(path, aside)
            news = f"Your history file was damaged; {rescued}. It is kept as {aside}"
    return news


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
