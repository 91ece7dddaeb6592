"""Reading rows straight from a file's pages, as a rescue does when SQLite won't."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from app.storage.pages import readable_rows
from tests.app.storage.files import PAGE, execute, overwrite


@pytest.mark.parametrize("page", [512, 4096, 65536])
def test_the_pages_give_the_rows_that_sqlite_does(tmp_path, page):
    rng = Random(page)
    rows = []
    for digits in range(19):  # up to the largest numbers that SQLite stores
        text = "é" * rng.randrange(3 * page)
        number = rng.randint(-(9**digits), 9**digits)
        rows.append((text, number, None))
    with closing(sqlite3.connect(tmp_path / "any")) as connection, connection:
        connection.execute(f"PRAGMA page_size = {page}")
        connection.execute("CREATE TABLE t (a, b, c)")
        connection.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
    assert readable_rows((tmp_path / "any").read_bytes()) == rows


def test_pages_with_reserved_bytes_are_read(tmp_path):
    """Apple's SQLite keeps twelve bytes of each page for itself."""
    file = tmp_path / "apple.sqlite3"
    execute(file, "PRAGMA user_version = 1")
    overwrite(file, 20, bytes([12]))  # the header's count of reserved bytes
    overwrite(file, 105, (PAGE - 12).to_bytes(2))  # where the first page's content begins
    row = "mine@1", " ".join(map(str, range(5000)))
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TABLE word_lists (name, value)")
        connection.execute("INSERT INTO word_lists VALUES (?, ?)", row)
    assert readable_rows(file.read_bytes()) == [row]
    overwrite(file, 0, bytes(100))  # the whole header
    assert readable_rows(file.read_bytes()) == [row]
