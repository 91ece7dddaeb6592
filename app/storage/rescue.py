"""A damaged history is moved aside whole, and what can still be read is copied to a new one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from app.storage.schema import (
    VALUE_TABLES,
    Damaged,
    migrate,
    read_record,
    write_records,
    write_values,
)
from core.phrases import counted

_WIDEST_GAP = 5_000  # rowids to try past a bad page before giving up on the rest


def set_aside(path: Path) -> str:
    """Returns what to tell the player."""
    records = []
    with closing(sqlite3.connect(path)) as damaged:
        damaged.text_factory = lambda text: text.decode(errors="replace")
        with suppress(sqlite3.Error, UnicodeDecodeError):
            damaged.execute("PRAGMA writable_schema = ON")  # lets SQLite read a truncated file
        for row in _readable_rows(damaged, "rounds"):
            with suppress(Damaged):
                records.append(read_record(row))
        tables = {table: list(_readable_rows(damaged, table)) for table in VALUE_TABLES}

    # The new file is complete before the old one moves, so a kill in between loses nothing.
    fresh = path.with_name(f"{path.stem}-rescued-{os.getpid()}{path.suffix}")
    fresh.unlink(missing_ok=True)
    with closing(sqlite3.connect(fresh)) as connection, connection:
        migrate(connection, 0)
        write_records(connection, records)
        for table, rows in tables.items():
            write_values(connection, table, dict(r for r in rows if [*map(type, r)] == [str, str]))
    aside = path.rename(_unused_name(path))
    fresh.replace(path)
    rescued = counted(len(records), "round")
    return f"Your history file was damaged; {rescued} could be rescued. It is kept as {aside}"


def _readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    rowid = failures = 0
    while failures < _WIDEST_GAP:
        try:
            row = connection.execute(query, (rowid,)).fetchone()
        except (sqlite3.Error, UnicodeDecodeError, OverflowError):
            rowid, failures = rowid + 1, failures + 1
            continue
        if row is None:
            return
        # A corrupt tree can answer with a rowid that goes backwards.
        rowid, failures = (row[0], 0) if row[0] > rowid else (rowid + 1, failures + 1)
        yield row[1:]


def _unused_name(path: Path) -> Path:
    stem = f"{path.stem}-damaged-{datetime.now():%Y%m%d}"
    names = (path.with_stem(f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
