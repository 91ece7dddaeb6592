"""The tables of a history, and the statements that read and write their rows."""

import sqlite3
from collections.abc import Iterable
from typing import Literal

from app.storage.rows import (
    RESULT_COLUMNS,
    ROUND_COLUMNS,
    Row,
    is_sound,
    read_record,
    record_row,
    result_row,
)
from core import Record
from core.history.newspaper import Result

ValueTable = Literal["settings", "word_lists", "progress"]
"""The name of a table that holds JSON values by name."""

Table = Literal["rounds", "results", ValueTable]

VALUE_TABLES: tuple[ValueTable, ...] = ("settings", "word_lists", "progress")

PROGRESS_PREFIXES = (
    "totals:",
    "rating:",
    "mended:",
    "trial:",
    "deleted:",
    "reply:",
    "sent:",
    "scores:",
    "friend:",
)
"""Every name in the progress table begins with one of these."""

TOTALS = "totals:wordle"
"""The name under which the progress table keeps totals that were carried over from elsewhere."""

# Statements always name their columns, so that a column added by hand does no harm.
# The first column of each table is its key.
_COLUMNS: dict[Table, tuple[str, ...]] = {
    "rounds": ROUND_COLUMNS,
    "results": RESULT_COLUMNS,
    "settings": ("name", "value"),
    "word_lists": ("name", "value"),
    "progress": ("name", "value"),
}


def key_of(row: Row) -> str:
    """Return a row's key, which is its first column: a game's id, or a value's name."""
    key: str = row[0]
    return key


def select(
    connection: sqlite3.Connection, table: Table, where: str = "TRUE", *parameters: object
) -> list[Row]:
    """Return the rows that match the SQL condition `where`, with `parameters` bound to it."""
    columns = ", ".join(_COLUMNS[table])
    query = f"SELECT {columns} FROM {table} WHERE {where}"
    return connection.execute(query, parameters).fetchall()


def get_row(connection: sqlite3.Connection, table: Table, key: str) -> Row | None:
    """Return the table's row with this key, or None if there is none."""
    key_column = _COLUMNS[table][0]
    rows = select(connection, table, f"{key_column} = ?", key)
    return rows[0] if rows else None


def get_sound_record(connection: sqlite3.Connection, id: str) -> Record | None:
    """Return the stored round with this id, or None if it is missing or doesn't replay correctly.

    Raise `Damaged` if its row can't be parsed at all.
    """
    row = get_row(connection, "rounds", id)
    if row is None:
        return None
    record = read_record(row)
    return record if is_sound(record) else None


def write_rows(connection: sqlite3.Connection, table: Table, rows: Iterable[Row]) -> None:
    """Store rows in place of any that have their keys.

    A replaced row gets the highest rowid, so rowids tell which round was played last.
    """
    columns = ", ".join(_COLUMNS[table])
    placeholders = ", ".join("?" for _ in _COLUMNS[table])
    connection.executemany(f"REPLACE INTO {table} ({columns}) VALUES ({placeholders})", rows)


def write_records(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    write_rows(connection, "rounds", map(record_row, records))


def write_results(connection: sqlite3.Connection, results: Iterable[Result]) -> None:
    write_rows(connection, "results", map(result_row, results))


def delete_row(connection: sqlite3.Connection, table: Table, key: str) -> None:
    key_column = _COLUMNS[table][0]
    connection.execute(f"DELETE FROM {table} WHERE {key_column} = ?", (key,))


def set_row(connection: sqlite3.Connection, table: Table, key: str, row: Row | None) -> None:
    """Make `get_row` return `row` for this key. As in its result, None stands for no row."""
    if row is None:
        delete_row(connection, table, key)
    else:
        write_rows(connection, table, [row])
