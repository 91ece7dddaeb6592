"""The stored format: its tables, and the steps that bring an older file up to it."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import chain

from app.storage.old_formats import setup_named, shared_result
from app.storage.rows import FIRST_COLUMNS, Damaged, read_record, write_results

APPLICATION_ID = int.from_bytes(b"WGui")


def _fill_format_3(connection: sqlite3.Connection) -> None:
    """With what earlier formats kept in ids, in names and among the progress."""
    telling = "id LIKE 'any-%' OR source = 'outside' OR rival IS NOT NULL"
    update = "UPDATE rounds SET any_word = ?, match_id = ?, match_game = ?, puzzle = ? WHERE id = ?"
    for row in connection.execute(f"SELECT {FIRST_COLUMNS} FROM rounds WHERE {telling}").fetchall():
        with suppress(Damaged):
            record = read_record(row)
            place = record.place or (None, None)
            connection.execute(update, (record.any_word, *place, record.puzzle, record.id))
    for name, value in connection.execute("SELECT name, value FROM progress").fetchall():
        with suppress(ValueError):
            if result := shared_result(name, json.loads(value)):
                write_results(connection, [result])
                connection.execute("DELETE FROM progress WHERE name = ?", (name,))
    lists = [name for (name,) in connection.execute("SELECT name FROM word_lists ORDER BY rowid")]
    for (name,) in connection.execute("SELECT name FROM settings").fetchall():
        with suppress(AttributeError, ValueError):
            board, *traits = name.split(", ")
            if board.endswith(" assistant"):
                key = setup_named(board.split()[0], traits, lists).key
                rename = "UPDATE OR REPLACE settings SET name = ? WHERE name = ?"
                connection.execute(rename, (f"{key} assistant", name))


# Step N takes a file from format N to N + 1. A released step never changes: append another.
MIGRATIONS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        """CREATE TABLE rounds (
            id TEXT NOT NULL UNIQUE,
            setup TEXT NOT NULL,
            secrets TEXT NOT NULL,
            started TEXT NOT NULL,
            source TEXT NOT NULL,
            daily INTEGER,
            guesses TEXT NOT NULL,
            replies TEXT NOT NULL,
            ended TEXT,
            notes TEXT NOT NULL,
            help TEXT NOT NULL,
            rival TEXT,
            skill INTEGER
        )""",
        "CREATE INDEX unfinished ON rounds (ended) WHERE ended IS NULL",
        "CREATE INDEX dailies ON rounds (daily) WHERE daily IS NOT NULL",
        "CREATE INDEX duels ON rounds (started) WHERE rival IS NOT NULL",
        "CREATE TABLE settings (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
        "CREATE TABLE word_lists (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
    (
        "ALTER TABLE rounds ADD COLUMN verdicts TEXT",
        "CREATE TABLE progress (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
    ),
    (
        # The old verdicts have no cost in guesses, so they are worked out again.
        "UPDATE rounds SET verdicts = NULL",
        "ALTER TABLE rounds ADD COLUMN any_word INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD COLUMN match_id TEXT",
        "ALTER TABLE rounds ADD COLUMN match_game INTEGER",
        "ALTER TABLE rounds ADD COLUMN puzzle INTEGER",
        "ALTER TABLE rounds ADD COLUMN markings INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX matches ON rounds (match_id) WHERE match_id IS NOT NULL",
        "CREATE INDEX puzzles ON rounds (puzzle) WHERE puzzle IS NOT NULL",
        """CREATE TABLE results (
            id TEXT NOT NULL UNIQUE,
            puzzle INTEGER NOT NULL,
            won INTEGER NOT NULL,
            turns INTEGER NOT NULL,
            hard INTEGER NOT NULL,
            replies TEXT NOT NULL
        )""",
        "CREATE INDEX results_by_puzzle ON results (puzzle)",
        "CREATE TABLE last_import (kind TEXT NOT NULL, id TEXT NOT NULL, before TEXT, after TEXT)",
        _fill_format_3,
    ),
    # Format 4 only adds keys to JSON values. An older release would take them for damage, so the
    # number has to tell it to leave the file alone.
    (),
)
FORMAT = len(MIGRATIONS)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    for step in chain(*MIGRATIONS[version:]):
        step(connection) if callable(step) else connection.execute(step)
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def is_complete(connection: sqlite3.Connection, version: int) -> bool:
    """Whether a file has every table and column that its format should have."""
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    with closing(sqlite3.connect(":memory:")) as model:
        for step in chain(*MIGRATIONS[:version]):
            if isinstance(step, str):
                model.execute(step)
        return set(model.execute(query)) <= set(connection.execute(query))
