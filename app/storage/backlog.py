"""What couldn't be written to a history, waiting in memory for the next write that works."""

import sqlite3

from app.storage import deletions, last_import
from app.storage.merging import Contents, Merge
from app.storage.tables import VALUE_TABLES, ValueTable, write_rows
from core import Record


class Backlog:
    """The rounds and the values that aren't on disk yet. It is true while it holds any."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        """The rounds by their ids, in the order in which they were last played."""
        self.values: dict[ValueTable, dict[str, str]] = {table: {} for table in VALUE_TABLES}
        """Each table's values by their names, as JSON."""

    def __bool__(self) -> bool:
        return bool(self.records) or any(self.values.values())

    def write(self, connection: sqlite3.Connection) -> None:
        """Write everything in this transaction. It stays here too, in case the commit fails."""
        add_own_rounds(connection, list(self.records.values()))
        for table, values in self.values.items():
            write_rows(connection, table, values.items())


def add_own_rounds(connection: sqlite3.Connection, records: list[Record]) -> None:
    """Store rounds that were played here. One that an import brought too is the player's now."""
    for record in records:
        deletions.undelete_round(connection, record)
        last_import.exclude_from_undo(connection, "rounds", record.id)
    Merge(connection, revive=True).add(Contents(records))
