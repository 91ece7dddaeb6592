"""What was deleted, remembered so that another machine's export doesn't bring it back.

Each thing has a digest, and the progress counts how often that was deleted or brought back: an odd
count means deleted. Of two machines' counts the higher is the later, whatever their clocks say.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable

from app.storage.rows import TOTALS, Row, get_row, read_record, record_row, select, write_rows
from core import Record
from core.history.copies import as_practice

_DELETED = "deleted:"


def remember(connection: sqlite3.Connection, table: str, row: Row) -> None:
    """A round's earlier states go with it, as another machine may hold one of those."""
    states = [row]
    if table == "rounds":
        guesses = read_record(row).guesses
        states = [(*row[:6], " ".join(guesses[:count])) for count in range(len(guesses) + 1)]
    names = (_name(table, state) for state in states)
    write_rows(connection, "progress", [(n, str(_count(connection, n) | 1)) for n in names])


def pardon(connection: sqlite3.Connection, table: str, row: Row) -> Row | None:
    """The progress that says that this is back, if it was deleted."""
    count = _count(connection, name := _name(table, row))
    return (name, str(count + 1)) if count % 2 else None


def undelete_round(connection: sqlite3.Connection, record: Record) -> None:
    """Note that a round is back, and is wanted as practice too if an import should displace it."""
    for copy in (record, as_practice(record)):
        _undelete(connection, "rounds", record_row(copy))


def _undelete(connection: sqlite3.Connection, table: str, row: Row) -> None:
    """Note that this is back, if it was deleted."""
    if note := pardon(connection, table, row):
        write_rows(connection, "progress", [note])


def undelete_all_stored(connection: sqlite3.Connection) -> None:
    """Note that all that is stored is wanted, or the next import or rescue would delete it."""
    for table, key in overdue(connection):
        if row := get_row(connection, table, key):
            _undelete(connection, table, row)


def is_deleted(connection: sqlite3.Connection, table: str, row: Row) -> bool:
    return pardon(connection, table, row) is not None


def overdue(connection: sqlite3.Connection) -> Iterable[tuple[str, str]]:
    """The table and the key of all that is stored although it was deleted."""
    if select(connection, "progress", "name LIKE ? LIMIT 1", f"{_DELETED}%"):
        for table, where in ("rounds", "1"), ("results", "1"), ("progress", f"name = '{TOTALS}'"):
            rows = select(connection, table, where)
            yield from [(table, row[0]) for row in rows if is_deleted(connection, table, row)]


def _name(table: str, row: Row) -> str:
    # A round is known by its id and guesses, a result by its id, and totals by their figures.
    parts = {"rounds": row[:1] + row[6:7], "results": row[:1]}.get(table, row)
    return _DELETED + hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


def _count(connection: sqlite3.Connection, name: str) -> int:
    row = get_row(connection, "progress", name)
    return int(row[1]) if row and str(row[1]).isdecimal() else 0
