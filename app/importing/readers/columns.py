"""A table's columns, each with what its heading says and the kind of its cells."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from app.importing.readers.cells import CellKind, kind_of, read_words
from app.importing.readers.findings import quoted
from app.importing.readers.grid import Grid, GridRow
from app.importing.readers.headings import ColumnRole, role_of
from core.games.squares import HEADING

SAMPLE_SIZE = 200
"""How many rows are looked at, to judge what a table's columns hold."""

_MAX_UNREADABLE_FRACTION = 0.1
"""The fraction of a column's cells that may be something other than what the column holds."""
_SEVERAL_WORDS_FRACTION = 0.25
"""If more than this fraction of a column's cells have several words, each cell is a whole game."""


class Column(NamedTuple):
    """One column of a table."""

    position: int
    """Its place in a row, counted from 0."""
    heading: str
    role: ColumnRole | None
    """What its heading says that it holds, or None if we don't know the heading."""
    kind: CellKind
    """What most of its cells appear to hold."""
    sample: list[str]
    """Some of its cells that aren't blank, from all over the table."""
    is_full: bool
    """Whether it has no blank cell."""

    @property
    def number(self) -> int:
        """The column's place as people count it, from 1."""
        return self.position + 1

    @property
    def name(self) -> str:
        """The column's heading in quotation marks, or else its number, for use in a message."""
        return quoted(self.heading) if self.heading else f"column {self.number}"

    def cell_in(self, row: GridRow) -> str:
        """Return this column's cell in a row, or an empty string if it is blank."""
        return row.cell(self.position)

    def is_readable_by(self, read: Callable[[str], bool | None]) -> bool:
        """Whether the parser `read` accepts nearly all of the column's sampled cells.

        `read` takes a cell's text, and returns None if it can't parse it.
        """
        unreadable_cells = [cell for cell in self.sample if read(cell) is None]
        return len(unreadable_cells) <= _MAX_UNREADABLE_FRACTION * len(self.sample)


class Columns(list[Column]):
    """Some columns of a table, from left to right."""

    def having(self, role: ColumnRole | None, *kinds: CellKind) -> list[Column]:
        """Return the columns whose heading has this role. A role of None means an unknown heading.

        If any `kinds` are given, a column's cells must also be of one of those kinds.
        """
        with_role = [column for column in self if column.role is role]
        if not kinds:
            return with_role
        return [column for column in with_role if column.kind in kinds]

    def of_kind(self, kind: CellKind) -> list[Column]:
        """Return the columns whose cells are of this kind, whatever their headings."""
        return [column for column in self if column.kind is kind]


def columns_of(grid: Grid) -> list[Column]:
    """Describe each non-empty column of a table, by its heading and a sample of its cells."""
    width = max((len(row.cells) for row in grid.rows), default=0)
    columns = []
    for position in range(width):
        cells = (row.cell(position) for row in grid.rows)
        filled = [cell for cell in cells if cell]
        if not filled:
            continue
        sample = filled[:: sampling_step(len(filled))]
        # In a chat that was exported as a table, most messages are conversation. So a single
        # shared Wordle result is enough to make this the column of results.
        has_a_share = any(map(HEADING.search, filled))
        heading = grid.heading(position)
        column = Column(
            position=position,
            heading=heading,
            role=role_of(heading),
            kind=CellKind.SHARE if has_a_share else _commonest_kind(sample),
            sample=sample,
            is_full=len(filled) == len(grid.rows),
        )
        columns.append(column)
    return columns


def sampling_step(row_count: int) -> int:
    """Return the slice step that picks at most `SAMPLE_SIZE` evenly spaced rows of this many."""
    return row_count // SAMPLE_SIZE + 1


def words_across(columns: Iterable[Column], row: GridRow) -> list[str]:
    """Return all the words that a row has in these columns, in order."""
    words = []
    for column in columns:
        words += read_words(column.cell_in(row))
    return words


def _commonest_kind(cells: list[str]) -> CellKind:
    """Classify each of a column's cells, as a date, a score and so on, and return the commonest."""
    counts = Counter(map(kind_of, cells))
    commonest = max(counts, key=lambda kind: counts[kind])
    # Where each cell lists all of a game's guesses, a win on the first guess is a single word.
    # So a minority of cells with several words is enough to show that the column is of that kind.
    if commonest is CellKind.WORD and counts[CellKind.WORDS] > _SEVERAL_WORDS_FRACTION * len(cells):
        return CellKind.WORDS
    return commonest
