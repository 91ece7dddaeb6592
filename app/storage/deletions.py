"""A record of what was deleted, so that importing another machine's export doesn't restore it.

Each deleted row has a counter in the progress table, named by a hash of the row's identity. The
counter is incremented when the row is deleted and again when it is restored, so an odd count means
"deleted". When two machines disagree, the higher count is the more recent, regardless of their
clocks.
"""

import hashlib
import json
import sqlite3

from app.storage.friend_entries import FRIEND_PREFIXES
from app.storage.rows import ROUND_COLUMNS, Row, read_record
from app.storage.tables import TOTALS, Table, get_row, key_of, select, write_rows
from core import Record
from core.history.copies import as_practice

_TABLE_OF_COUNTERS: Table = "progress"
_PREFIX = "deleted:"
_DIGEST_LENGTH = 20  # hexadecimal digits, which stored counters' names depend on
_GUESSES_COLUMN = ROUND_COLUMNS.index("guesses")


def mark_deleted(connection: sqlite3.Connection, table: Table, row: Row) -> None:
    """Mark a row as deleted. The row itself isn't removed.

    The mark is a counter that goes up at each deletion and each restoration, so odd means deleted.

    For a round, every earlier state is marked too (with no guesses, with the first guess, and so
    on), because another machine may hold the round in one of those states.
    """
    if table == "rounds":
        record = read_record(row)
        states = [record.guesses[:turns] for turns in range(record.turns + 1)]
        counters = [_round_counter_name(record.id, " ".join(guesses)) for guesses in states]
    else:
        counters = [_counter_name(table, row)]
    for counter in counters:
        if not _is_marked_deleted(connection, counter):
            write_rows(connection, _TABLE_OF_COUNTERS, [_incremented_row(connection, counter)])


def is_deleted(connection: sqlite3.Connection, table: Table, row: Row) -> bool:
    """Whether a row is marked as deleted, regardless of whether it is in its table now."""
    return _is_marked_deleted(connection, _counter_name(table, row))


def undeletion_row(connection: sqlite3.Connection, table: Table, deleted: Row) -> Row:
    """Return a row for the progress table that cancels the deletion mark on the row `deleted`.

    Nothing is written here. The mark is cancelled once the caller stores the returned row.
    """
    return _incremented_row(connection, _counter_name(table, deleted))


def undelete_round(connection: sqlite3.Connection, record: Record) -> None:
    """Cancel any deletion mark on a round.

    The mark is an odd count in the round's deletion counter, so adding one cancels it.

    The mark on its practice copy is cancelled too. That copy is what the round becomes if an import
    brings a conflicting round with the same id.
    """
    for copy in (record, as_practice(record)):
        counter = _round_counter_name(copy.id, " ".join(copy.guesses))
        if _is_marked_deleted(connection, counter):
            write_rows(connection, _TABLE_OF_COUNTERS, [_incremented_row(connection, counter)])


def undelete_all_stored(connection: sqlite3.Connection) -> None:
    """Cancel the deletion mark on every row that is currently stored.

    Otherwise the next import, or the rescue of a damaged file, would remove those rows.
    """
    for table, key in stored_but_deleted(connection):
        row = get_row(connection, table, key)
        if row is not None:  # it was just listed, so a sound database always finds it
            write_rows(connection, _TABLE_OF_COUNTERS, [undeletion_row(connection, table, row)])


def stored_but_deleted(connection: sqlite3.Connection) -> list[tuple[Table, str]]:
    """Return the table and the key of each row that is still stored but is marked as deleted."""
    first_deletion_counter = select(
        connection, _TABLE_OF_COUNTERS, "name LIKE ? LIMIT 1", f"{_PREFIX}%"
    )
    if not first_deletion_counter:
        return []  # nothing was ever deleted, so the tables needn't be read
    # The rows that can be deleted, by the name of their table.
    deletable: dict[Table, list[Row]] = {
        "rounds": select(connection, "rounds"),
        "results": select(connection, "results"),
        "progress": _deletable_progress(connection),
    }
    return [
        (table, key_of(row))
        for table, rows in deletable.items()
        for row in rows
        if is_deleted(connection, table, row)
    ]


def _deletable_progress(connection: sqlite3.Connection) -> list[Row]:
    """Return the progress rows that can be deleted: any imported totals, and friends' entries."""
    rows = select(connection, "progress", "name = ?", TOTALS)
    for prefix in FRIEND_PREFIXES:
        rows += select(connection, "progress", "name GLOB ?", f"{prefix}*")
    return rows


def friend_counter_name(entry_name: str) -> str:
    """Return the name of the deletion counter of a friend's entry in the progress table."""
    return _hashed_counter_name(entry_name)


def _counter_name(table: Table, row: Row) -> str:
    """Return the name of the counter that records whether a row is deleted.

    The name is a hash of what identifies the row: a round's id and guesses, or a result's id.
    """
    if table == "rounds":
        return _round_counter_name(key_of(row), row[_GUESSES_COLUMN])
    if table == "results":
        return _hashed_counter_name(key_of(row))
    if key_of(row).startswith(FRIEND_PREFIXES):
        return friend_counter_name(key_of(row))
    # The only other row that can be deleted has the totals that were carried over from elsewhere.
    return _hashed_counter_name(*row)


def _round_counter_name(id: str, guesses: str) -> str:
    """Return the name of a round's deletion counter. `guesses` are separated by spaces."""
    return _hashed_counter_name(id, guesses)


def _hashed_counter_name(*identity: str) -> str:
    """Return a deletion counter's name, made from a hash of the strings that identify a row."""
    digest = hashlib.sha256(json.dumps(identity).encode()).hexdigest()
    return _PREFIX + digest[:_DIGEST_LENGTH]


def _is_marked_deleted(connection: sqlite3.Connection, counter: str) -> bool:
    return means_deleted(_read_count(connection, counter))


def means_deleted(count: int) -> bool:
    """Whether a deletion counter with this count says that its row is deleted."""
    return count % 2 == 1


def _incremented_row(connection: sqlite3.Connection, counter: str) -> Row:
    """Return the named counter's row with its count increased by one, without storing it."""
    return counter, str(_read_count(connection, counter) + 1)


def _read_count(connection: sqlite3.Connection, counter: str) -> int:
    """Return the value of the named counter, or 0 if it is missing or isn't a number."""
    row = get_row(connection, _TABLE_OF_COUNTERS, counter)
    if row is None:
        return 0
    _name, count = row
    return int(count) if str(count).isdecimal() else 0
