"""A damaged history is set aside whole. What can be read of it, and of its backups, replaces it."""

import json
import shutil
import sqlite3
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import date
from glob import escape
from pathlib import Path

from app.storage import deletions
from app.storage.backups import Backups, unused_numbered_path
from app.storage.old_formats import result_in_old_entry
from app.storage.pages import readable_rows
from app.storage.rows import Damaged, is_sound, read_record, read_result
from app.storage.schema import migrate
from app.storage.tables import (
    PROGRESS_PREFIXES,
    VALUE_TABLES,
    ValueTable,
    delete_row,
    write_records,
    write_results,
    write_rows,
)
from app.words.own import OwnWords
from core import Record
from core.history.newspaper import Result
from core.phrases import counted

_BACKUPS_READ = 2  # the latest may be damaged too


def rescue(path: Path) -> str:
    """Replace a damaged history, and return what to tell the player.

    The caller sees to it that nobody else is writing.
    """
    damaged = path.read_bytes()
    recovered = _Recovered()
    latest_backups = Backups(path).newest_first()[:_BACKUPS_READ]
    for backup in reversed(latest_backups):
        with suppress(OSError):
            recovered.add_file(backup.read_bytes())
    recovered.add_file(damaged)

    with new_history(path) as connection:
        recovered.write(connection)
        aside = _set_aside(path, damaged) if damaged else None

    rescued = f"{counted(len(recovered.rounds), 'round')} could be rescued"
    only_in_backups = recovered.rounds.keys() - recovered.ids_in_latest_file
    if only_in_backups:
        rescued += f", {len(only_in_backups):,} of them from a backup"
    if aside:
        return f"Your history file was damaged; {rescued}. It is kept as {aside}"
    return f"Your history file was empty; {rescued}."


class _Recovered:
    """All that could be read from a history's files, which are added from the oldest on."""

    def __init__(self) -> None:
        self.rounds: dict[str, Record] = {}
        self.ids_in_latest_file: set[str] = set()
        self._results: dict[str, Result] = {}
        self._values: dict[ValueTable, dict[str, str]] = {table: {} for table in VALUE_TABLES}

    def add_file(self, data: bytes) -> None:
        """Add each readable row of a file. A page doesn't name its table, so a row's shape must."""
        rounds = []
        for row in readable_rows(data):
            with suppress(Damaged, RecursionError, ValueError):
                match row:
                    case (str(name), str(value)):
                        self._add_value(name, value)
                    case (str(id), int(), *_):
                        self._results[id] = read_result(row)
                    case _:
                        rounds.append(read_record(row))
        self._add_rounds(rounds)

    def write(self, connection: sqlite3.Connection) -> None:
        """Write everything into a new history, except what the player had deleted."""
        write_records(connection, self.rounds.values())
        write_results(connection, self._results.values())
        for value_table, values in self._values.items():
            write_rows(connection, value_table, values.items())
        for table, key in deletions.stored_but_deleted(connection):
            delete_row(connection, table, key)
            self.rounds.pop(key, None)

    def _add_value(self, name: str, text: str) -> None:
        """Add a named value to the table that its name or its content points to."""
        value = json.loads(text)
        if result := result_in_old_entry(name, value):
            self._results[result.id] = result
        elif name.startswith(PROGRESS_PREFIXES):
            self._values["progress"][name] = text
        elif isinstance(value, dict) and "answers" in value:
            if OwnWords.restored(name, value):
                self._values["word_lists"][name] = text
        else:
            self._values["settings"][name] = text

    def _add_rounds(self, rounds: list[Record]) -> None:
        """Add a newer file's rounds, each in place of its older version unless that is better."""
        # An older round that this file seems to lack may be there under a damaged id.
        new_ids = {record.id for record in rounds}
        lacking = {_fingerprint(old): id for id, old in self.rounds.items() if id not in new_ids}

        self.ids_in_latest_file = set()
        for new in rounds:
            id = new.id
            if id not in self.rounds:
                id = lacking.get(_fingerprint(new), id)
            old = self.rounds.pop(id, None)
            if old and _is_better(old, new):
                self.rounds[id] = old
            else:
                self.rounds[id] = replace(new, id=id)
            self.ids_in_latest_file.add(id)


def _fingerprint(record: Record) -> Hashable:
    """Return what tells one round from another without its id."""
    return record.started, record.secrets, record.guesses, record.daily, record.place


def _is_better(old: Record, new: Record) -> bool:
    """Whether a round's older version is sound, and its newer one is damaged or less advanced."""
    if old == new or not is_sound(old):
        return False
    return old.continues(new) or not is_sound(new)


def _set_aside(path: Path, data: bytes) -> Path:
    """Keep a copy of the damaged file, and return the copy's path.

    It is copied and not moved, so that there is a history at every moment. A full disk may mean
    several tries at a rescue, which leave one whole copy or none.
    """
    for earlier in path.parent.glob(f"{escape(path.stem)}-damaged-*"):
        if earlier.read_bytes() == data:
            return earlier
    aside = unused_numbered_path(path.with_stem(f"{path.stem}-damaged-{date.today():%Y%m%d}"))
    partial = path.with_name(f".{path.name}-aside")
    try:
        shutil.copy2(path, partial)
        return partial.replace(aside)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def new_history(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a transaction on an empty history, which replaces the file once it is complete.

    So an empty or half-made file is never one of ours.
    """
    path = path.resolve()
    fresh = path.with_name(f".{path.name}-new")
    try:
        fresh.unlink(missing_ok=True)
        with closing(sqlite3.connect(fresh, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN")
            migrate(connection, version=0)
            yield connection
            connection.execute("COMMIT")
        if path.exists():
            shutil.copymode(path, fresh)
        for suffix in ("-journal", "-wal", "-shm"):  # SQLite would apply them to the new file
            path.with_name(path.name + suffix).unlink(missing_ok=True)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
