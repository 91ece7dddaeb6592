"""What was deleted, remembered so that another machine's export doesn't bring it back.

Each deleted thing has a counter among the progress, named by a digest of the thing. The counter
goes up when the thing is deleted and when it is brought back, so an odd count means deleted. Of two
machines' counts the higher is the later, whatever their clocks say.
"""

import hashlib
import json
import sqlite3

from app.storage.rows import ROUND_COLUMNS, Row, read_record
from app.storage.tables import TOTALS, Table, get_row, key_of, select, write_rows
from core import Record
from core.history.copies import as_practice

_PREFIX = "deleted:"
_DIGEST_LENGTH = 20  # hexadecimal digits, which stored counters' names depend on
_GUESSES = ROUND_COLUMNS.index("guesses")


def remember(connection: sqlite3.Connection, table: Table, row: Row) -> None:
    """Note that a row is deleted.

    So is every earlier state of a round, since another machine may hold one of those.
    """
    if table == "rounds":
        record = read_record(row)
        states = [record.guesses[:turns] for turns in range(record.turns + 1)]
        counters = [_round_counter(record.id, " ".join(guesses)) for guesses in states]
    else:
        counters = [_counter(table, row)]
    for counter in counters:
        if not _says_deleted(connection, counter):
            write_rows(connection, "progress", [_incremented(connection, counter)])


def is_deleted(connection: sqlite3.Connection, table: Table, row: Row) -> bool:
    return _says_deleted(connection, _counter(table, row))


def undeletion_row(connection: sqlite3.Connection, table: Table, deleted: Row) -> Row:
    """Return the row of progress that, once it is stored, says that a deleted row is back."""
    return _incremented(connection, _counter(table, deleted))


def undelete_round(connection: sqlite3.Connection, record: Record) -> None:
    """Note that a round is back, and is wanted as practice too if an import should displace it."""
    for copy in (record, as_practice(record)):
        counter = _round_counter(copy.id, " ".join(copy.guesses))
        if _says_deleted(connection, counter):
            write_rows(connection, "progress", [_incremented(connection, counter)])


def undelete_all_stored(connection: sqlite3.Connection) -> None:
    """Note that all that is stored is wanted, or the next import or rescue would delete it."""
    for table, key in stored_but_deleted(connection):
        if row := get_row(connection, table, key):
            write_rows(connection, "progress", [undeletion_row(connection, table, row)])


def stored_but_deleted(connection: sqlite3.Connection) -> list[tuple[Table, str]]:
    """Return the table and the key of each row that is stored although it counts as deleted."""
    any_counter = select(connection, "progress", "name LIKE ? LIMIT 1", f"{_PREFIX}%")
    if not any_counter:
        return []
    deletable: dict[Table, list[Row]] = {
        "rounds": select(connection, "rounds"),
        "results": select(connection, "results"),
        "progress": select(connection, "progress", "name = ?", TOTALS),
    }
    return [
        (table, key_of(row))
        for table, rows in deletable.items()
        for row in rows
        if is_deleted(connection, table, row)
    ]


def _counter(table: Table, row: Row) -> str:
    """Return the name of a row's counter.

    A round is known by its id and guesses, a result by its id, and totals by their figures.
    """
    if table == "rounds":
        return _round_counter(key_of(row), row[_GUESSES])
    if table == "results":
        return _counter_named_by(key_of(row))
    return _counter_named_by(*row)


def _round_counter(id: str, guesses: str) -> str:
    return _counter_named_by(id, guesses)


def _counter_named_by(*identity: str) -> str:
    digest = hashlib.sha256(json.dumps(identity).encode()).hexdigest()
    return _PREFIX + digest[:_DIGEST_LENGTH]


def _says_deleted(connection: sqlite3.Connection, counter: str) -> bool:
    return _read_count(connection, counter) % 2 == 1


def _incremented(connection: sqlite3.Connection, counter: str) -> Row:
    """Return a counter's row with one added to its count."""
    return counter, str(_read_count(connection, counter) + 1)


def _read_count(connection: sqlite3.Connection, counter: str) -> int:
    """Return a counter's count, which is 0 if it is missing or isn't a number."""
    row = get_row(connection, "progress", counter)
    if row is None:
        return 0
    _name, count = row
    return int(count) if str(count).isdecimal() else 0
