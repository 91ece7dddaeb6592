"""What the last import changed, kept so that it can be undone.

The table has each changed row as it was before the import and as the import left it. Undoing
replaces only the rows that are still as the import left them, and puts back every round that the
import displaced, so it can take nothing that the player made.
"""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from app.storage import deletions
from app.storage.merging import Change, Contents, Merge
from app.storage.rows import Row, read_record
from app.storage.tables import Table, get_row, key_of, set_row
from core import Record
from core.history.copies import as_practice


class Undone(NamedTuple):
    """What became of the rows that an import had changed."""

    taken_back: list[Change]
    """The changes that were reversed, with one for each round."""
    removed: list[tuple[Table, str]]
    """The table and the key of each row that is gone."""
    played_since: int
    """The number of imported rounds that stay, because the player has gone on with them."""


def save(connection: sqlite3.Connection, changes: Iterable[Change]) -> None:
    """Keep these changes in place of those of the import before."""
    rows = [
        (change.table, change.key, json.dumps(change.before), json.dumps(change.after))
        for change in changes
    ]
    connection.execute("DELETE FROM last_import")
    connection.executemany("INSERT INTO last_import VALUES (?, ?, ?, ?)", rows)


def exclude_from_undo(connection: sqlite3.Connection, table: Table, key: str) -> None:
    """Note that whatever is stored under this key isn't the import's to take back."""
    statement = "UPDATE last_import SET after = 'null' WHERE kind = ? AND id = ?"
    connection.execute(statement, (table, key))


def note_deletion(connection: sqlite3.Connection, table: Table, deleted: Row) -> None:
    """Keep an undo from bringing a deleted row back, but not from restoring what it displaced."""
    key = key_of(deleted)
    for change in _read_changes(connection, "kind = ? AND id = ?", table, key):
        if change.before and not _includes(table, deleted, change.before):
            exclude_from_undo(connection, table, key)
        else:
            connection.execute("DELETE FROM last_import WHERE kind = ? AND id = ?", (table, key))


def undo(connection: sqlite3.Connection) -> Undone:
    """Take the last import back. Its word lists stay, since a round played since may use one."""
    reversed_changes = []
    overtaken = []
    for change in _read_changes(connection, "kind != 'word_lists'"):
        if _is_as_imported(connection, change):
            set_row(connection, change.table, change.key, change.before)
            reversed_changes.append(change)
        elif change.table == "rounds":
            overtaken.append(change)
    connection.execute("DELETE FROM last_import")

    restored = _rounds_before(reversed_changes)
    for record in restored:
        deletions.undelete_round(connection, record)

    # Where the player has played on, their earlier round goes beside the later one.
    merge = Merge(connection, revive=True)
    merge.add(Contents(_rounds_before(overtaken)))
    deletions.undelete_all_stored(connection)

    lasting = [each for each in reversed_changes if (each.table, each.key) not in merge.changes]
    copy_ids = {as_practice(record).id for record in restored}
    return Undone(
        taken_back=[change for change in lasting if change.key not in copy_ids],
        removed=[(change.table, change.key) for change in lasting if change.before is None],
        played_since=len(overtaken),
    )


def _read_changes(connection: sqlite3.Connection, where: str, *values: str) -> list[Change]:
    query = f"SELECT kind, id, before, after FROM last_import WHERE {where}"
    return [
        Change(table, key, _read_row(before), _read_row(after))
        for table, key, before, after in connection.execute(query, values)
    ]


def _read_row(text: str) -> Row | None:
    values = json.loads(text)
    return None if values is None else tuple(values)


def _rounds_before(changes: Iterable[Change]) -> list[Record]:
    """Return the rounds that were stored where these changes were made."""
    return [read_record(each.before) for each in changes if each.table == "rounds" and each.before]


def _is_as_imported(connection: sqlite3.Connection, change: Change) -> bool:
    """Whether a row is still as the import left it. A round's analysis makes no difference."""
    stored = get_row(connection, change.table, change.key)
    if stored == change.after:
        return True
    if change.table == "rounds" and stored and change.after:
        return read_record(stored) == read_record(change.after)
    return False


def _includes(table: Table, later: Row, earlier: Row) -> bool:
    """Whether the later of two rows with one key is the same game as the earlier."""
    if table == "rounds":
        return read_record(later).continues(read_record(earlier))
    # A result's key says its puzzle and its score, but all totals share one key.
    return table == "results"
