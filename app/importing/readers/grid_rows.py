"""One row of a table, and how wide it may be."""

from typing import NamedTuple

from app.importing.readers.cells import is_blank

MOST_COLUMNS = 200
TOO_WIDE = f"it's too wide: a table may have {MOST_COLUMNS} columns"


class GridRow(NamedTuple):
    """One row of a table, with the number of the line on which it begins."""

    line: int
    cells: list[str]

    def cell(self, position: int) -> str:
        """Return the cell at this position, or an empty string if it is blank or missing."""
        if position >= len(self.cells):
            return ""
        text = self.cells[position]
        return "" if is_blank(text) else text
