"""What the last import changed, kept so that it can be undone.

The table `last_import` holds each changed row as it was before the import and after it. Its column
`kind` names the row's table. Undoing reverts only the rows that haven't changed since the import,
and restores every round that the import replaced, so it never removes the player's own games.
"""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from app.storage import deletions
from app.storage.friend_entries import FRIEND_PREFIXES, is_judged_copy
from app.storage.merging import Change, Contents, Merge
from app.storage.rows import Row, read_record
from app.storage.tables import Table, get_row, key_of, set_row
from core import Record
from core.history.copies import as_practice


class Undone(NamedTuple):
    """A report of what undoing an import did."""

    taken_back: list[Change]
    """The changes that were reversed, without those for the practice copies of restored rounds."""
    removed: list[tuple[Table, str]]
    """The table and the key of each row that is gone."""
    played_since: int
    """The number of imported rounds that stay, because the player has gone on with them."""


def save(connection: sqlite3.Connection, changes: Iterable[Change]) -> None:
    """Store an import's changes so that it can be undone, replacing the previous import's."""
    rows = [
        (change.table, change.key, json.dumps(change.before), json.dumps(change.after))
        for change in changes
    ]
    connection.execute("DELETE FROM last_import")
    connection.executemany("INSERT INTO last_import VALUES (?, ?, ?, ?)", rows)


def forget_imported_row(connection: sqlite3.Connection, table: Table, key: str) -> None:
    """Forget that the last import wrote the row with this key, so that an undo won't remove it."""
    # The column `after` holds the row that the import wrote, as JSON. A null means no row.
    statement = "UPDATE last_import SET after = 'null' WHERE kind = ? AND id = ?"
    connection.execute(statement, (table, key))


def keep_deleted_after_undo(connection: sqlite3.Connection, table: Table, deleted: Row) -> None:
    """Update the undo information after the player has deleted a row.

    An undo must not bring back the deleted game. But if the import had overwritten a different game
    under the same key, an undo should still restore that one.
    """
    key = key_of(deleted)
    changes = _read_changes(connection, "kind = ? AND id = ?", table, key)
    if not changes:  # the last import didn't write this row
        return
    overwritten = changes[0].before  # a row has at most one change
    if overwritten and not _is_same_game(table, deleted, overwritten):
        forget_imported_row(connection, table, key)  # an undo can still restore `overwritten`
    else:
        connection.execute("DELETE FROM last_import WHERE kind = ? AND id = ?", (table, key))


def undo(connection: sqlite3.Connection) -> Undone:
    """Undo the last import, and return a report of what was undone.

    Each row that is unchanged since the import is reverted. A round that the player has continued
    since then stays, and any round that it had replaced is merged back in. Imported word lists stay
    too, because a newer round may use one.
    """
    reversed_changes = []
    continued_rounds = []
    for change in _read_changes(connection, "kind != 'word_lists'"):
        if _is_as_imported(connection, change):
            set_row(connection, change.table, change.key, change.before)
            reversed_changes.append(change)
        elif change.table == "rounds":
            continued_rounds.append(change)
    connection.execute("DELETE FROM last_import")

    # These are the player's own rounds, which the import had overwritten and are now back.
    restored = _replaced_rounds(reversed_changes)
    for record in restored:
        deletions.undelete_round(connection, record)

    # If an old round conflicts with the continued one, the merge keeps one of them as practice.
    merge = Merge(connection, revive=True)  # `revive` stores a round even if it was once deleted
    merge.add(Contents(_replaced_rounds(continued_rounds)))
    deletions.undelete_all_stored(connection)  # or the next import would remove restored rows

    # A row that the merge has written again doesn't count as undone.
    undone = [each for each in reversed_changes if (each.table, each.key) not in merge.changes]
    return _report(undone, restored, played_since=len(continued_rounds))


def _report(undone: list[Change], restored: list[Record], played_since: int) -> Undone:
    """Return the report of undoing an import, which reversed `undone` and brought back `restored`.

    `played_since` counts the imported rounds that stay, because the player has continued them.
    """
    # The import may have kept a practice copy of a round that it replaced. Counting that copy as
    # taken back would count the round twice.
    practice_copy_ids = {as_practice(record).id for record in restored}
    added_by_import = [change for change in undone if change.before is None]
    return Undone(
        taken_back=[change for change in undone if change.key not in practice_copy_ids],
        removed=[(change.table, change.key) for change in added_by_import],
        played_since=played_since,
    )


def _read_changes(connection: sqlite3.Connection, where: str, *values: str) -> list[Change]:
    """Return the last import's changes that match the SQL condition `where`."""
    query = f"SELECT kind, id, before, after FROM last_import WHERE {where}"
    return [
        Change(table, key, _read_row(before), _read_row(after))
        for table, key, before, after in connection.execute(query, values)
    ]


def _read_row(text: str) -> Row | None:
    """Parse a row that was stored as a JSON array. JSON's null means that there was no row."""
    values = json.loads(text)
    return None if values is None else tuple(values)


def _replaced_rounds(changes: Iterable[Change]) -> list[Record]:
    """Return the rounds that these changes overwrote or deleted, as they were before the import."""
    return [read_record(each.before) for each in changes if each.table == "rounds" and each.before]


def _is_as_imported(connection: sqlite3.Connection, change: Change) -> bool:
    """Whether the changed row is still as the import left it.

    A round or a friend's game that has only been reviewed since then counts as unchanged.
    """
    stored = get_row(connection, change.table, change.key)
    if stored == change.after:
        return True
    if change.table == "rounds" and stored and change.after:
        # Comparing records ignores their skill and verdicts.
        return read_record(stored) == read_record(change.after)
    if change.table == "progress" and stored and change.after:
        name, stored_value = stored
        _name, imported_value = change.after
        return is_judged_copy(name, stored_value, imported_value)
    return False


def _is_same_game(table: Table, later: Row, earlier: Row) -> bool:
    """Whether two rows with the same key describe the same game.

    Two rounds do if the later one equals or continues the earlier one.
    """
    if table == "rounds":
        return read_record(later).continues(read_record(earlier))
    if table == "progress":  # a removed friend's entry is the same friend's, whatever it held
        return key_of(later).startswith(FRIEND_PREFIXES)
    return table == "results"  # a result's key has the puzzle and the score
