"""A table's text as rows of cells, whatever separates them and whatever stands above them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from app.importing.readers.cells import Kind, is_blank, kind_of
from app.importing.readers.headings import role_of
from core import GameError
from core.games.squares import HEADING

MOST_ROWS, MOST_COLUMNS = 500_000, 200

_SEPARATORS = "\t;|, "  # in the order in which they are believed
_TOP = 40  # rows, among which the headings are looked for
_TITLES = 5  # the same, in a table without days
_LABEL = re.compile(r"^([^:\t\n;|\"]{0,24}\d)(?::| [-–]) ", re.MULTILINE)
_SAMPLE = 20_000  # characters


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Empty if it has no such column, or only a sign for nothing."""
        text = self.cells[column] if column < len(self.cells) else ""
        return "" if is_blank(text) else text


class Grid(NamedTuple):
    headings: list[str]
    """None at all, if the table has no header."""
    rows: list[GridRow]
    title: str = ""
    """Whatever stands above the header."""


def read_grid(text: str) -> Grid:
    """Raises `GameError`."""
    top = text[:_SAMPLE]
    if 2 * len(_LABEL.findall(top)) > top.strip().count("\n") + 1:  # a list, as in a notes app
        text = _LABEL.sub(r"\1\t", text)
    samples = {sign: _sample(text, sign) for sign in _SEPARATORS}
    separator = max(_SEPARATORS, key=lambda sign: _promise(samples[sign], sign))
    rows = list(islice(_rows(text, separator), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise GameError(f"it's too big: a table may have {MOST_ROWS:,} rows")
    header = _header(rows[:_TOP])
    if header is None:
        return Grid([], rows)
    headings = rows[header].cells
    body = [row for row in rows[header + 1 :] if row.cells != headings]
    title = " ".join(cell for row in rows[:header] for cell in row.cells if cell)
    return Grid(headings, body, title)


def _sample(text: str, separator: str) -> list[GridRow]:
    rows: list[GridRow] = []
    with suppress(GameError):
        rows.extend(islice(_rows(text[:_SAMPLE], separator), _TOP))
    return rows


def _rows(text: str, separator: str) -> Iterator[GridRow]:
    """Those with anything in them."""
    reader, number = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    swallowed = re.compile(rf"\n[\d#][\d./-]+{re.escape(separator)}\S")
    try:
        for row in reader:
            if separator != " " and any(row[MOST_COLUMNS:]):
                raise csv.Error(f"it's too wide: a table may have {MOST_COLUMNS} columns")
            cells = [_bare(cell) for cell in row[:MOST_COLUMNS]]
            if any(swallowed.search(cell) and not HEADING.search(cell) for cell in cells):
                raise csv.Error("a quotation mark isn't closed")
            if any(cell.strip("-:=") for cell in cells):
                yield GridRow(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise GameError(f"line {number}: {error}") from None


def _bare(cell: str) -> str:
    """Without what keeps a spreadsheet from changing it."""
    return re.sub(r"\A'|\A=\"(.*)\"\Z", r"\1", cell.strip()).replace("\xa0", " ")


def _promise(rows: list[GridRow], separator: str) -> tuple[bool, bool]:
    """Whether it divides a header, and whether it divides most rows."""
    header = _header(rows)
    known = 0 if header is None else _known(rows[header])
    if separator == " " and known:  # then the spaces are within cells
        return False, False
    return known > 1, 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)


def _header(rows: list[GridRow]) -> int | None:
    """The row with most headings that we know, above the first that holds a dated game."""
    first = next((n for n, row in enumerate(rows) if _holds_a_game(row)), None)
    if first is None:
        above = list(range(min(len(rows), _TITLES)))
    else:
        above = [n for n in range(first) if not _has_a_day_like(rows[n], rows[first])]
    best = max(reversed(above), key=lambda n: (_known(rows[n]), _filled(rows[n])), default=None)
    if best is None or _known(rows[best]) or (first is not None and _filled(rows[best]) > 1):
        return best
    return None


def _has_a_day_like(row: GridRow, game: GridRow) -> bool:
    """Whether it has a date or a number where this game has, as a day that wasn't played does."""
    for cell, games_cell in zip(row.cells, game.cells, strict=False):
        kind = kind_of(cell)
        if kind in (Kind.DATE, Kind.NUMBER) and kind is kind_of(games_cell):
            return not _known(row)
    return False


def _holds_a_game(row: GridRow) -> bool:
    """A share text; or a day with a score or guesses, which a title with a date in it lacks."""
    kinds = Counter(kind_of(cell) for cell in row.cells if cell)
    played = kinds[Kind.SCORE] or kinds[Kind.WORDS] or kinds[Kind.WORD] > 1
    return bool(kinds[Kind.SHARE] or ((kinds[Kind.DATE] or kinds[Kind.NUMBER]) and played))


def _known(row: GridRow) -> int:
    """None count in a row that has a date, where `hard` is a value."""
    if any(kind_of(cell) is Kind.DATE for cell in row.cells):
        return 0
    return sum(role_of(cell) is not None for cell in row.cells if not cell.isdigit())


def _filled(row: GridRow) -> int:
    return sum(map(bool, row.cells))
