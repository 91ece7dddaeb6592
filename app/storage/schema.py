"""The stored format: its tables, and how a record becomes a row and back."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Any

from core import Notes, Record, Setup, Source

APPLICATION_ID = int.from_bytes(b"WGui")

# Step N takes a file from format N to N + 1. A released step never changes: append another.
MIGRATIONS = (
    (
        """CREATE TABLE rounds (
            id TEXT NOT NULL UNIQUE,
            setup TEXT NOT NULL,
            secret TEXT NOT NULL,
            started TEXT NOT NULL,
            source TEXT NOT NULL,
            daily INTEGER,
            guesses TEXT NOT NULL,
            replies TEXT NOT NULL,
            ended TEXT,
            notes TEXT NOT NULL,
            help TEXT NOT NULL
        )""",
        "CREATE INDEX unfinished ON rounds (ended) WHERE ended IS NULL",
        "CREATE INDEX dailies ON rounds (daily) WHERE daily IS NOT NULL",
        "CREATE TABLE settings (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
)
FORMAT = len(MIGRATIONS)

_SOURCES = {source.value: source for source in Source}
_NO_NOTES = Notes()


class Damaged(Exception):
    """A file that SQLite can read, but that this program cannot have written."""


def migrate(connection: sqlite3.Connection, version: int) -> None:
    for step in MIGRATIONS[version:]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def write_records(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Replacing a row gives it the highest rowid, so rowids tell which round was played last."""
    connection.executemany(
        f"REPLACE INTO rounds VALUES ({', '.join('?' * 11)})", map(_row, records)
    )


def write_settings(connection: sqlite3.Connection, rows: Iterable[tuple[str, str]]) -> None:
    connection.executemany("REPLACE INTO settings VALUES (?, ?)", rows)


def _row(record: Record) -> tuple[Any, ...]:
    return (
        record.id,
        json.dumps(record.setup.to_dict()),
        record.secret,
        record.started.isoformat(),
        record.source.value,
        record.daily,
        " ".join(record.guesses),
        " ".join(record.replies),
        record.ended and record.ended.isoformat(),
        "/".join(record.notes) if any(record.notes) else "",
        " ".join(record.help),
    )


def read_record(row: tuple[Any, ...], *, check: bool = True) -> Record:
    """`check` plays the round through, which is too slow for a whole history at once."""
    try:
        id, setup, secret, started, source, daily, guesses, replies, ended, notes, help = row
        record = Record(
            id,
            _setup(setup),
            secret,
            _time(started),
            _SOURCES[source],
            None if daily is None else int(daily),
            tuple(guesses.split()),
            tuple(replies.split()),
            None if ended is None else _time(ended),
            Notes(*notes.split("/")) if notes else _NO_NOTES,
            tuple(help.split()),
        )
        if check:
            record.check()
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Damaged(error) from error
    return record


@cache
def _setup(text: str) -> Setup:
    return Setup.from_dict(json.loads(text))


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        raise ValueError(f"{text} has no UTC offset")
    return time
