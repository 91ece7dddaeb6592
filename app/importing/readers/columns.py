"""A table's columns, each with what its heading says and the kind of its cells."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from app.importing.readers.cells import Kind, kind_of
from app.importing.readers.findings import quoted
from app.importing.readers.grid import Grid, GridRow
from app.importing.readers.headings import Role, role_of
from core.games.squares import HEADING

SAMPLE = 200
"""How many cells of a column are looked at."""


class Column(NamedTuple):
    place: int
    heading: str
    role: Role | None
    kind: Kind
    cells: list[str]
    """A sample of those that aren't blank."""
    full: bool

    @property
    def name(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.place + 1}"

    def of(self, row: GridRow) -> str:
        return row.cell(self.place)

    def reads_as(self, read: Callable[[str], bool | None]) -> bool:
        """Whether `read` understands nearly all of its cells."""
        return 10 * sum(read(cell) is None for cell in self.cells) <= len(self.cells)


def columns_of(grid: Grid) -> list[Column]:
    """Those that have anything in them."""
    columns = []
    for place in range(max((len(row.cells) for row in grid.rows), default=0)):
        filled = [cell for row in grid.rows if (cell := row.cell(place))]
        if not filled:
            continue
        cells = filled[:: len(filled) // SAMPLE + 1]
        # Most messages of a chat are talk, so one share text is enough.
        kind = Kind.SHARE if any(map(HEADING.search, filled)) else _commonest_kind(cells)
        heading = grid.headings[place] if place < len(grid.headings) else ""
        full = len(filled) == len(grid.rows)
        columns.append(Column(place, heading, role_of(heading), kind, cells, full))
    return columns


def _commonest_kind(cells: list[str]) -> Kind:
    kinds = Counter(map(kind_of, cells))
    [(kind, _)] = kinds.most_common(1)
    if kind is Kind.WORD and 4 * kinds[Kind.WORDS] > len(cells):
        return Kind.WORDS  # A game that was won at once has a single word.
    return kind
