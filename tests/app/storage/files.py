"""Looking into a history's file, and damaging it."""

import sqlite3
from contextlib import closing

from tests.histories import made_up

PAGE = 4096  # bytes in one of SQLite's pages
RECORDS = made_up(200)


def execute(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


def format_of(file):
    with closing(sqlite3.connect(file)) as connection:
        [number] = connection.execute("PRAGMA user_version").fetchone()
    return number


def overwrite(file, start, data):
    with file.open("r+b") as stream:
        stream.seek(start)
        stream.write(data)


def page_holding(file, record_id):
    """Return where the page with this round's row begins."""
    row_start = file.read_bytes().index(record_id.encode() + b"{")
    return row_start - row_start % PAGE


def set_aside(file):
    """Return the damaged files that were kept beside this one."""
    return list(file.parent.glob("*damaged*"))
