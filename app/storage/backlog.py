"""Changes that couldn't be written to a history, held in memory until a write succeeds."""

import sqlite3

from app.storage import deletions, last_import
from app.storage.merging import Contents, Merge
from app.storage.tables import VALUE_TABLES, ValueTable, write_rows
from core import Record


class Backlog:
    """The rounds and named values that are still waiting to be written to disk.

    An instance is truthy if anything is waiting.
    """

    def __init__(self) -> None:
        """Start an empty store of the changes that are waiting to be written to disk."""
        self.records: dict[str, Record] = {}
        """The rounds by their ids, in the order in which they were last played."""
        self.values: dict[ValueTable, dict[str, str]] = {table: {} for table in VALUE_TABLES}
        """Each table's values by their names, as JSON."""

    def __bool__(self) -> bool:
        return bool(self.records) or any(self.values.values())

    def add(self, later: "Backlog") -> None:
        """Take on another backlog's changes too. Where both change one thing, the other wins."""
        self.records.update(later.records)
        for table, values in later.values.items():
            self.values[table].update(values)

    def write(self, connection: sqlite3.Connection) -> None:
        """Write all the waiting rounds and values in the connection's open transaction.

        The backlog isn't cleared, because the commit may still fail.
        """
        add_own_rounds(connection, list(self.records.values()))
        for table, values in self.values.items():
            write_rows(connection, table, values.items())


def add_own_rounds(connection: sqlite3.Connection, records: list[Record]) -> None:
    """Store rounds that the player played on this machine, even if they were once deleted.

    If the last import brought one of the same rounds, undoing that import will no longer remove it.
    """
    for record in records:
        deletions.undelete_round(connection, record)
        last_import.forget_imported_row(connection, "rounds", record.id)
    Merge(connection, revive=True).add(Contents(records))
