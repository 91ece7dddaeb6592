"""A table's columns, each with the topic of its heading and the kind of its cells."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from app.importing.readers.cells import (
    CellKind,
    kind_of,
    read_number,
    read_score,
    read_words,
    score_that_became_a_date,
)
from app.importing.readers.dates import puzzles_by_order
from app.importing.readers.findings import quoted
from app.importing.readers.grid import Grid
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.headings import Topic, topic_of
from core.games.squares import HEADING
from core.words.letters import composed

T = TypeVar("T")

SAMPLE_SIZE = 200
"""How many rows are looked at, to judge what a table's columns hold."""

_MAX_ODD_FRACTION = 0.1
"""The fraction of a column's cells that may be something other than what the column holds."""
_SEVERAL_WORDS_FRACTION = 0.25
"""If more than this fraction of a column's cells have several words, each cell is a whole game."""


class Column(NamedTuple):
    """One column of a table."""

    position: int
    """Its place in a row, counted from 0."""
    heading: str
    topic: Topic | None
    """What its heading says that it holds, or None if we don't know the heading."""
    kind: CellKind | None
    """What most of its cells appear to hold, or None if they are all blank."""
    sample: list[str]
    """Some of its cells that aren't blank, from all over the table."""
    filled_count: int
    """How many of its cells aren't blank."""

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

    def nearly_all(self, passes: Callable[[str], object]) -> bool:
        """Whether nearly all of the column's sampled cells pass a test."""
        odd_cells = [cell for cell in self.sample if not passes(cell)]
        return len(odd_cells) <= _MAX_ODD_FRACTION * len(self.sample)

    def mostly(self, passes: Callable[[str], object]) -> bool:
        """Whether more than half of the column's sampled cells pass a test."""
        return sum(1 for cell in self.sample if passes(cell)) > len(self.sample) / 2

    def is_readable_by(self, read: Callable[[str], object]) -> bool:
        """Whether `read`, which gives None for a cell that it can't read, reads nearly all."""
        return self.nearly_all(lambda cell: read(cell) is not None)


def with_scores_restored(grid: Grid) -> Grid:
    """Return a table with `4/6` again in the columns where a spreadsheet has made dates of it."""
    first_rows = grid.rows[:SAMPLE_SIZE]
    positions = set()
    for position, heading in enumerate(grid.headings):
        if position == 0 or topic_of(heading) in (Topic.DATE, Topic.COUNT):
            continue  # these are likelier to be the first days of June
        cells = [row.cell(position) for row in first_rows if row.cell(position)]
        not_scores = [cell for cell in cells if read_score(cell) is None]
        if not_scores and all(map(score_that_became_a_date, not_scores)):
            positions.add(position)
    if not positions:
        return grid
    rows = []
    for row in grid.rows:
        cells = list(row.cells)
        for position in positions.intersection(range(len(cells))):
            cells[position] = score_that_became_a_date(cells[position]) or cells[position]
        rows.append(GridRow(row.line, cells))
    return grid._replace(rows=rows)


def columns_of(grid: Grid) -> list[Column]:
    """Describe each column of a table, up to the last that has a heading or a cell."""
    width = max((len(row.cells) for row in grid.rows), default=0)
    columns = [_column_at(position, grid) for position in range(max(width, len(grid.headings)))]
    while columns and not columns[-1].heading and not columns[-1].sample:
        columns.pop()
    return columns


def _column_at(position: int, grid: Grid) -> Column:
    cells = (row.cell(position) for row in grid.rows)
    filled = [cell for cell in cells if cell]
    heading = grid.heading(position)
    sample = evenly_sampled(filled)
    # In a chat that was exported as a table, most messages are conversation. So a single share
    # text is enough to make this a column of them.
    has_a_share = any(map(HEADING.search, set(filled)))
    return Column(
        position=position,
        heading=heading,
        topic=topic_of(heading),
        kind=CellKind.SHARE if has_a_share else _commonest_kind(sample),
        sample=sample,
        filled_count=len(filled),
    )


def evenly_sampled(items: list[T]) -> list[T]:
    """Return at most `SAMPLE_SIZE` evenly spaced items."""
    step = len(items) // SAMPLE_SIZE + 1
    return items[::step]


def cell_in(column: Column | None, row: GridRow) -> str:
    """Return a row's cell in a column, or an empty string if the table has no such column."""
    return column.cell_in(row) if column else ""


def words_across(columns: Iterable[Column], row: GridRow) -> list[str]:
    """Return all the words that a row has in these columns, in order."""
    words = []
    for column in columns:
        words += read_words(column.cell_in(row))
    return words


def date_across(columns: list[Column], row: GridRow) -> str:
    """Return a row's date as one string, from one column or from its year, month and day.

    The parts are joined as `2024-5-3`, or as `3 May 2024` if the month is a name.
    """
    if len(columns) == 1:
        return columns[0].cell_in(row)
    year_first = sorted(columns, key=_place_in_a_date)
    parts = [column.cell_in(row) for column in year_first]
    if all(map(str.isdigit, parts)):
        return "-".join(parts)
    return " ".join(reversed(parts)).strip()


def _place_in_a_date(column: Column) -> tuple[bool, bool]:
    """Return a key that sorts a year before a month, and both before a day."""
    return column.topic is not Topic.YEAR, column.topic is not Topic.MONTH


def group_rows(rows: list[GridRow], columns: list[Column]) -> list[list[GridRow]]:
    """Group the rows that agree in these columns, where a blank cell repeats the one above it.

    Two times of one day agree.
    """
    groups: dict[tuple[Hashable, ...], list[GridRow]] = defaultdict(list)
    latest_values: dict[int, Hashable] = dict.fromkeys(column.position for column in columns)
    for row in rows:
        for column in columns:
            if cell := column.cell_in(row):
                latest_values[column.position] = _meaning_of(cell)
        groups[tuple(latest_values.values())].append(row)
    return list(groups.values())


@lru_cache(maxsize=1024)  # the same days and names come in many rows
def _meaning_of(cell: str) -> Hashable:
    """Return a value that is equal for two times of one day, and for two spellings of a name."""
    puzzles = tuple(puzzles_by_order(cell).values())
    return puzzles or composed(cell).casefold()


def in_order_of_turns(rows: list[GridRow], turn: Column) -> list[GridRow] | None:
    """Return a game's rows sorted by the column `turn`, or None unless it counts up from 0 or 1."""
    rows_by_turn = {read_number(turn.cell_in(row)): row for row in rows}
    first = 0 if 0 in rows_by_turn else 1
    turns = range(first, first + len(rows))
    if set(rows_by_turn) != set(turns):
        return None
    return [rows_by_turn[number] for number in turns]


def _commonest_kind(cells: list[str]) -> CellKind | None:
    """Classify each of a column's cells, as a date, a score and so on, and return the commonest."""
    counts = Counter(map(kind_of, cells))
    commonest = max(counts, key=lambda kind: counts[kind], default=None)
    # Where each cell lists all of a game's guesses, a win on the first guess is a single word.
    # So a minority of cells with several words is enough to show that the column is of that kind.
    if commonest is CellKind.WORD and counts[CellKind.WORDS] > _SEVERAL_WORDS_FRACTION * len(cells):
        return CellKind.WORDS
    return commonest
