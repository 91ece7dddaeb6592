"""Splitting a table's text into rows of cells, whatever separates them or stands above them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from app.importing.readers.cells import CellKind, is_blank, kind_of
from app.importing.readers.headings import role_of
from core import GameError
from core.games.squares import HEADING

MOST_ROWS = 500_000
MOST_COLUMNS = 200

_SEPARATORS = ["\t", ";", "|", ",", " "]
"""The signs that may separate cells. Of two that fit equally well, the earlier is taken."""
_SAMPLED_CHARACTERS = 20_000
_SAMPLED_ROWS = 40
"""How many of the first rows are looked at, to find the separator and the header."""
_HEADER_ROWS_WITHOUT_A_GAME = 5
"""How many of the first rows may be the header, when no dated game shows where the body begins."""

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


class Grid(NamedTuple):
    """A table, split into its headings and its rows."""

    headings: list[str]
    """The cells of the header. A table without a header has none."""
    rows: list[GridRow]
    title: str = ""
    """Whatever stands above the header."""

    def heading(self, position: int) -> str:
        """Return the heading at this position, or an empty string if there is none."""
        return self.headings[position] if position < len(self.headings) else ""


class _SeparatorFit(NamedTuple):
    """How well a sign does as a table's separator. Of two of these, the greater is the better."""

    splits_a_header: bool
    splits_most_rows: bool


def read_grid(text: str) -> Grid:
    """Split a text into a table. Raise `GameError` if it is too big or has an open quotation."""
    if _is_a_labelled_list(text):
        text = _DAY_LABEL.sub(r"\g<day>\t", text)
    separator = max(_SEPARATORS, key=lambda sign: _fit_as_separator(sign, text))
    rows = list(islice(_split_rows(text, separator), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise GameError(f"it's too big: a table may have {MOST_ROWS:,} rows")

    header_index = _find_header(rows[:_SAMPLED_ROWS])
    if header_index is None:
        return Grid(headings=[], rows=rows)
    headings = rows[header_index].cells
    # Tables that were put one under another repeat the header.
    body = [row for row in rows[header_index + 1 :] if row.cells != headings]
    return Grid(headings, body, title=_joined_text(rows[:header_index]))


def _is_a_labelled_list(text: str) -> bool:
    """Whether most lines begin like `3 May 2024: `, as a list in a notes app does."""
    sample = text[:_SAMPLED_CHARACTERS]
    lines = sample.strip().count("\n") + 1
    return len(_DAY_LABEL.findall(sample)) > lines / 2


def _joined_text(rows: list[GridRow]) -> str:
    """Return all the text of these rows, as one line."""
    texts: list[str] = []
    for row in rows:
        texts += [cell for cell in row.cells if cell]
    return " ".join(texts)


def _fit_as_separator(sign: str, text: str) -> _SeparatorFit:
    """Return how well a sign splits the first rows of a text into cells."""
    rows = _split_first_rows(text, sign)
    header_index = _find_header(rows)
    known_headings = 0 if header_index is None else _count_known_headings(rows[header_index])
    # In a table with a header, spaces are within cells.
    if sign == " " and known_headings:
        return _SeparatorFit(splits_a_header=False, splits_most_rows=False)
    split_rows = [row for row in rows if len(row.cells) > 1]
    return _SeparatorFit(
        splits_a_header=known_headings > 1,
        splits_most_rows=len(split_rows) > len(rows) / 2,
    )


def _split_first_rows(text: str, separator: str) -> list[GridRow]:
    """Return the first rows of a text, as far as they can be split with this separator."""
    rows: list[GridRow] = []
    with suppress(GameError):
        rows.extend(islice(_split_rows(text[:_SAMPLED_CHARACTERS], separator), _SAMPLED_ROWS))
    return rows


def _split_rows(text: str, separator: str) -> Iterator[GridRow]:
    """Yield the rows that have anything in them. Raise `GameError` at one that can't be split."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    # If a cell has a line that begins with a date or a number, it has swallowed the next row.
    start_of_a_row = re.compile(rf"\n[\d#][\d./-]+{re.escape(separator)}\S")
    line = 1
    try:
        for raw_cells in reader:
            if separator != " " and any(raw_cells[MOST_COLUMNS:]):
                raise csv.Error(f"it's too wide: a table may have {MOST_COLUMNS} columns")
            cells = [_clean_cell(cell) for cell in raw_cells[:MOST_COLUMNS]]
            if any(start_of_a_row.search(cell) and not HEADING.search(cell) for cell in cells):
                raise csv.Error("a quotation mark isn't closed")
            if any(cell.strip(_RULE_CHARACTERS) for cell in cells):
                yield GridRow(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise GameError(f"line {line}: {error}") from None


def _clean_cell(cell: str) -> str:
    """Return a cell's text without a spreadsheet's escapes, and with ordinary spaces."""
    unescaped = _SPREADSHEET_ESCAPE.sub(r"\g<text>", cell.strip())
    return unescaped.replace("\N{NO-BREAK SPACE}", " ")


def _find_header(rows: list[GridRow]) -> int | None:
    """Return the index of the header, or None if there is none.

    It is the row with most headings that we know, above the first row that holds a game.
    """
    first_game = next((index for index, row in enumerate(rows) if _holds_a_game(row)), None)
    if first_game is None:
        candidates = list(range(min(len(rows), _HEADER_ROWS_WITHOUT_A_GAME)))
    else:
        game = rows[first_game]
        candidates = [index for index in range(first_game) if not _is_missed_day(rows[index], game)]
    if not candidates:
        return None

    def likeness_to_a_header(index: int) -> tuple[int, int, int]:
        # Of two rows that are alike, the lower is the header and the upper a title.
        return _count_known_headings(rows[index]), _count_filled_cells(rows[index]), index

    best = max(candidates, key=likeness_to_a_header)
    if _count_known_headings(rows[best]):
        return best
    # Several cells above the games are headings, even if we know none of them.
    if first_game is not None and _count_filled_cells(rows[best]) > 1:
        return best
    return None


def _is_missed_day(row: GridRow, game: GridRow) -> bool:
    """Whether a row is a day that wasn't played: it has a date or number where a game's row has."""
    for cell, games_cell in zip(row.cells, game.cells, strict=False):
        kind = kind_of(cell)
        if kind in (CellKind.DATE, CellKind.NUMBER) and kind is kind_of(games_cell):
            return _count_known_headings(row) == 0
    return False


def _holds_a_game(row: GridRow) -> bool:
    """Whether a row has a share text, or else a day together with a score or guesses."""
    kinds = Counter(kind_of(cell) for cell in row.cells if cell)
    if CellKind.SHARE in kinds:
        return True
    has_a_day = CellKind.DATE in kinds or CellKind.NUMBER in kinds
    has_guesses = CellKind.WORDS in kinds or kinds[CellKind.WORD] > 1
    return has_a_day and (CellKind.SCORE in kinds or has_guesses)


def _count_known_headings(row: GridRow) -> int:
    """Return how many of a row's cells are headings that we know."""
    # A row with a date is no header, and a word such as `hard` in it is a value.
    if any(kind_of(cell) is CellKind.DATE for cell in row.cells):
        return 0
    return sum(1 for cell in row.cells if not cell.isdigit() and role_of(cell) is not None)


def _count_filled_cells(row: GridRow) -> int:
    return sum(1 for cell in row.cells if cell)
