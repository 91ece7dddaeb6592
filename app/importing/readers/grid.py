"""Splitting the text of a table into rows and cells, by detecting its separator and its header.

The header is the row of column names, and each of those names is a heading.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from app.importing.readers.cells import CellKind, is_a_fraction, kind_of, read_number
from app.importing.readers.grid_rows import MOST_COLUMNS, TOO_WIDE, GridRow
from app.importing.readers.header import (
    DAY_KINDS,
    HEADER_ROWS_WITHOUT_A_GAME,
    count_known_headings,
    find_header,
    holds_a_game,
    with_names_from_above,
)
from app.importing.readers.headings import Topic, labels_a_summary, topic_of
from app.importing.readers.stacked_tables import under_one_header
from core import GameError
from core.games.squares import HEADING
from core.history.newspaper import LENGTH

MOST_ROWS = 500_000

_SEPARATORS = ["\t", ";", "|", ",", " "]
"""The characters that may separate cells. If two are rated equally, the earlier is chosen."""
_SAMPLED_CHARACTERS = 20_000
_SAMPLED_ROWS = 40
"""How many of the first rows are looked at, to find the separator and the header."""

_FEWEST_DAYS_ALONG_THE_TOP = 3
"""A game's own row can have two dates, such as the day of the puzzle and a form's timestamp."""

_DAY_LABEL = re.compile(
    r"""
    ^ (?P<day> [^:\t\n;|"]{0,24} \d )   # a short label that ends in a digit, such as a date
    (?: : | [ ][-–] ) [ ]               # a colon or a dash
    """,
    re.VERBOSE | re.MULTILINE,
)
# People write '4/6 or ="4/6" to keep a spreadsheet from changing a cell.
_SPREADSHEET_ESCAPE = re.compile(r"""\A'|\A="(?P<text>.*)"\Z""")
_RULE_CHARACTERS = "-:="
"""The characters of a line that is drawn under the headings, as in Markdown."""


class Grid(NamedTuple):
    """A table, split into its headings and its rows."""

    headings: list[str]
    """The cells of the header. A table without a header has none."""
    rows: list[GridRow]
    title: str = ""
    """Whatever stands above the header."""
    is_turned: bool = False
    """Whether the file has the days along its top, so that these rows are its columns."""
    sheet: str = ""
    """The name of its sheet, if it is one of several in a workbook."""

    def place_of(self, row: GridRow) -> str:
        """Return where a row is in the file, such as `line 12`."""
        return f"column {row.line}" if self.is_turned else f"line {row.line}"

    def heading(self, position: int) -> str:
        """Return the heading at this position, or an empty string if there is none."""
        return self.headings[position] if position < len(self.headings) else ""


class _SeparatorRating(NamedTuple):
    """How well a character works as a table's separator. A better rating compares as greater."""

    splits_a_header: bool
    splits_most_rows: bool


def read_grid(text: str) -> Grid:
    """Split the text of a table into its title, its column headings and its rows of cells.

    The separator and the header row are detected, and there may be no header. Lines such as
    `3 May 2024: 4/6` are split after the date. Raise `GameError` if the table is too big, or has an
    unclosed quotation mark.
    """
    if _is_a_labelled_list(text):
        text = _DAY_LABEL.sub(r"\g<day>\t", text)
    separator = max(_SEPARATORS, key=lambda candidate: _rate_separator(candidate, text))
    return _grid_of(_split_rows(text, separator))


def grid_from_cells(rows: Iterable[Sequence[str]]) -> Grid:
    """Find the title, the headings and the body among rows that are already split into cells.

    Raise `GameError` if the table is too big.
    """
    return _grid_of(_numbered_rows(rows))


def _numbered_rows(rows: Iterable[Sequence[str]]) -> Iterator[GridRow]:
    """Yield the rows that aren't empty, numbered from 1. Raise `GameError` at one too wide."""
    for number, raw_cells in enumerate(rows, 1):
        if any(raw_cells[MOST_COLUMNS:]):
            raise GameError(f"line {number}: {TOO_WIDE}")
        cells = [_clean_cell(cell) for cell in raw_cells[:MOST_COLUMNS]]
        if _has_content(cells):
            yield GridRow(number, cells)


def _has_content(cells: list[str]) -> bool:
    """Whether a row has anything but empty cells and a horizontal rule such as `---`."""
    return any(cell.strip(_RULE_CHARACTERS) for cell in cells)


def _grid_of(all_rows: Iterable[GridRow]) -> Grid:
    """Divide a table's rows into its title, its header and its body."""
    rows = list(islice(all_rows, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise GameError(f"it's too big: a table may have {MOST_ROWS:,} rows")

    for index, row in enumerate(rows[:HEADER_ROWS_WITHOUT_A_GAME]):
        if _lists_days(row):
            return _turned_grid(rows[index:], title=_joined_text(rows[:index]))

    first_rows = without_summaries(rows[:_SAMPLED_ROWS])
    header_index = find_header(first_rows)
    if header_index is None:
        return Grid(headings=[], rows=rows)
    header = first_rows[header_index]
    below_header = [row for row in rows if row.line > header.line]
    headings, body = under_one_header(header, below_header)
    if header_index > 0:
        headings = with_names_from_above(headings, first_rows[header_index - 1])
    return Grid(headings, body, title=_joined_text(first_rows[:header_index]))


def _lists_days(row: GridRow) -> bool:
    """Whether a row is a label and then dates or puzzles' numbers, over a row for each player."""
    label, *others = row.cells
    days = [cell for cell in others if cell and topic_of(cell) is not Topic.OTHER]
    if len(days) < _FEWEST_DAYS_ALONG_THE_TOP or kind_of(label) in DAY_KINDS:
        return False
    if all(kind_of(day) is CellKind.DATE for day in days):
        return True
    first = read_number(days[0])
    if first is None or kind_of(days[0]) is not CellKind.NUMBER:
        return False
    return [read_number(day) for day in days] == list(range(first, first + len(days)))


def _turned_grid(rows: list[GridRow], title: str) -> Grid:
    """Return a table that has a column for each day as one that has a row for each day."""
    if len(rows) > MOST_COLUMNS:
        raise GameError(f"it's too big: a table may have {MOST_COLUMNS - 1} players")
    labels, *columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    days = [GridRow(number, list(cells)) for number, cells in enumerate(columns, 2)]
    # The corner's label, such as `Player`, isn't about the days.
    return Grid(["", *labels[1:]], days, title, is_turned=True)


def without_summaries(rows: list[GridRow]) -> list[GridRow]:
    """Drop the rows that have a label such as `Average`, and no day where the games have theirs."""
    first_game = next(filter(holds_a_game, rows[:_SAMPLED_ROWS]), None)
    kinds = [kind_of(cell) for cell in first_game.cells] if first_game else []
    day_positions = [kinds.index(kind) for kind in DAY_KINDS if kind in kinds]
    if not day_positions:
        return rows
    return [row for row in rows if not _is_a_summary(row, day_positions[0], kinds)]


def _is_a_summary(row: GridRow, day_position: int, kinds_in_a_game: list[CellKind]) -> bool:
    """Whether a row sums up others. `kinds_in_a_game` are those of the cells in a game's row."""
    day = row.cell(day_position)
    if day[:1].isdigit() or kind_of(day) in DAY_KINDS:  # the first test is only quicker
        return False
    filled = [cell for cell in row.cells if cell]
    has_figures = any(cell[0].isdigit() for cell in filled)
    has_only_figures = all(cell[0].isdigit() for cell in filled)
    if not day and has_only_figures and any(map(is_a_fraction, filled)):
        return True  # averages without a label
    heads_the_days = topic_of(day) is not None and not labels_a_summary(day)
    if heads_the_days or (len(filled) > 1 and not has_figures):
        return False  # it is a header, which may have such a label too
    for cell, usual_kind in zip_longest(row.cells, kinds_in_a_game):
        may_be_a_guess = usual_kind is CellKind.WORD and len(cell or "") == LENGTH
        if cell and labels_a_summary(cell) and not may_be_a_guess:
            return True
    return False


def _is_a_labelled_list(text: str) -> bool:
    """Whether most lines begin like `3 May 2024: `, as a list in a notes app does."""
    sample = text[:_SAMPLED_CHARACTERS]
    line_count = sample.strip().count("\n") + 1
    return len(_DAY_LABEL.findall(sample)) > line_count / 2


def _joined_text(rows: list[GridRow]) -> str:
    """Return all the text of these rows, as one line."""
    texts: list[str] = []
    for row in rows:
        texts += [cell for cell in row.cells if cell]
    return " ".join(texts)


def _rate_separator(separator: str, text: str) -> _SeparatorRating:
    """Rate a character as the cell separator of a table, by trying it on the first rows.

    What counts most is whether it produces a header with several recognised column names, and then
    whether it splits most rows into several cells.
    """
    rows = _split_first_rows(text, separator)
    header_index = find_header(rows)
    known_heading_count = 0 if header_index is None else count_known_headings(rows[header_index])
    # A table with a header is never taken to be space-separated, as headings may contain spaces.
    if separator == " " and known_heading_count:
        return _SeparatorRating(splits_a_header=False, splits_most_rows=False)
    split_rows = [row for row in rows if len(row.cells) > 1]
    return _SeparatorRating(
        splits_a_header=known_heading_count > 1,
        splits_most_rows=len(split_rows) > len(rows) / 2,
    )


def _split_first_rows(text: str, separator: str) -> list[GridRow]:
    """Split the first rows of a text with this separator, stopping silently at any error."""
    rows: list[GridRow] = []
    with suppress(GameError):  # `extend` keeps the rows that came before the error
        rows.extend(islice(_split_rows(text[:_SAMPLED_CHARACTERS], separator), _SAMPLED_ROWS))
    return rows


def _split_rows(text: str, separator: str) -> Iterator[GridRow]:
    """Parse a text as CSV with this separator, and yield each row with its line number.

    Empty rows and horizontal rules such as `---` are left out. Raise `GameError` at a row that is
    too wide or malformed.
    """
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start_of_a_row = re.compile(rf"\n[\d#][\d./-]+{re.escape(separator)}\S")  # as in `3/5/24,x`
    line_number = 1
    try:
        for raw_cells in reader:
            # With spaces as separators, a long remark makes many cells. Those are only cut off.
            is_too_wide = any(raw_cells[MOST_COLUMNS:])
            if is_too_wide and separator != " ":
                raise csv.Error(TOO_WIDE)
            cells = [_clean_cell(cell) for cell in raw_cells[:MOST_COLUMNS]]
            if _has_swallowed_rows(cells, start_of_a_row):
                raise csv.Error("a quotation mark isn't closed")
            if _has_content(cells):
                yield GridRow(line_number, cells)
            line_number = reader.line_num + 1
    except csv.Error as error:
        raise GameError(f"line {line_number}: {error}") from None


def _has_swallowed_rows(cells: list[str], start_of_a_row: re.Pattern[str]) -> bool:
    """Whether a cell has taken in later rows, as happens after an unclosed quotation mark.

    A shared Wordle result, which is known by its `HEADING`, rightly has several lines.
    """
    for cell in cells:
        if "\n" in cell and start_of_a_row.search(cell) and not HEADING.search(cell):
            return True
    return False


@lru_cache(maxsize=1024)  # most cells of a long table are the same few scores, names and words
def _clean_cell(cell: str) -> str:
    """Return a cell's text without a spreadsheet's escapes, and with ordinary spaces."""
    unescaped = _SPREADSHEET_ESCAPE.sub(r"\g<text>", cell.strip())
    return unescaped.replace("\N{NO-BREAK SPACE}", " ")
