"""The stored format: its tables, and the steps that bring an older file up to it."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import chain

from app.storage.old_formats import result_in_old_entry, setup_from_traits
from app.storage.outdated_reviews import drop_outdated_reviews
from app.storage.rows import FORMAT_1_COLUMNS, Damaged, read_record
from app.storage.tables import delete_row, select, write_results

APPLICATION_ID = int.from_bytes(b"WGui")
"""The mark in a file's header by which it is known as a history."""

Step = str | Callable[[sqlite3.Connection], None]
"""An SQL statement, or a function that changes the rows."""


def _move_ids_into_columns(connection: sqlite3.Connection) -> None:
    """Fill the columns that format 3 added, from data that earlier formats encoded in round ids.

    A damaged row is left as it is, so that it doesn't stop the upgrade.
    """
    columns = ", ".join(FORMAT_1_COLUMNS)
    may_have_data_in_id = "id LIKE 'any-%' OR source = 'outside' OR rival IS NOT NULL"
    rows = connection.execute(
        f"SELECT {columns} FROM rounds WHERE {may_have_data_in_id}"
    ).fetchall()
    update = "UPDATE rounds SET any_word = ?, match_id = ?, match_game = ?, puzzle = ? WHERE id = ?"
    for row in rows:
        with suppress(Damaged):
            record = read_record(row)  # given a row of format 1, this also parses its id
            match_id, match_game = record.place or (None, None)  # only a match's games have one
            values = record.any_word, match_id, match_game, record.puzzle, record.id
            connection.execute(update, values)


def _move_results_into_table(connection: sqlite3.Connection) -> None:
    """Move the Wordle results that format 2 stored as progress entries into the results table."""
    for name, value in select(connection, "progress"):
        with suppress(ValueError):  # an entry that isn't valid JSON is left where it is
            result = result_in_old_entry(name, json.loads(value))
            if result:  # other kinds of progress entry stay where they are
                write_results(connection, [result])
                delete_row(connection, "progress", name)


def _rename_assistant_boards(connection: sqlite3.Connection) -> None:
    """Rename the settings that hold the assistant's saved boards, for format 3.

    An old name described the set-up in English, as in "wordle assistant, hard mode, 2 boards". The
    new name is "<the set-up's key> assistant".
    """
    list_keys = [key for [key] in connection.execute("SELECT name FROM word_lists ORDER BY rowid")]
    rename = "UPDATE OR REPLACE settings SET name = ? WHERE name = ?"
    for [name] in connection.execute("SELECT name FROM settings").fetchall():
        # A name is left unchanged if it isn't text (AttributeError) or won't parse (ValueError).
        with suppress(AttributeError, ValueError):
            title, *traits = name.split(", ")
            if title.endswith(" assistant"):
                game = title.split()[0]
                setup = setup_from_traits(game, traits, list_keys)
                connection.execute(rename, (f"{setup.key} assistant", name))


# Migration N takes a file from format N to N + 1. A released one never changes: append another.
MIGRATIONS: tuple[tuple[Step, ...], ...] = (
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
        _move_ids_into_columns,
        _move_results_into_table,
        _rename_assistant_boards,
    ),
    # Format 4 changes no table, but adds keys to JSON values, which an older release would mistake
    # for damage. It also reviews several boards, Jotto and Mastermind in new ways.
    (drop_outdated_reviews,),
)
FORMAT = len(MIGRATIONS)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Bring a database from this format to the latest. Format 0 is an empty database."""
    for step in chain.from_iterable(MIGRATIONS[version:]):
        if isinstance(step, str):  # a step is either an SQL statement or a function
            connection.execute(step)
        else:
            step(connection)
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def is_complete(connection: sqlite3.Connection, version: int) -> bool:
    """Whether a database has every table and column that format `version` should have.

    The expected columns are found by running that format's SQL on an empty database.
    """
    with closing(sqlite3.connect(":memory:")) as model:
        for step in chain.from_iterable(MIGRATIONS[:version]):
            if isinstance(step, str):  # SQL; the other steps are functions that change only rows
                model.execute(step)
        return _columns_of(model) <= _columns_of(connection)


def _columns_of(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    """Return a (table name, column name) pair for every column in a database."""
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(connection.execute(query))
