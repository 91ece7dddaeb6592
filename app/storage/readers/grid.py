"""A table's text as rows of cells, whatever separates them and whatever stands above them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from app.storage.readers.cells import Kind, is_blank, kind_of
from app.storage.readers.headings import role_of
from core import GameError

MOST_ROWS, MOST_COLUMNS = 500_000, 200

_SEPARATORS = "\t;|, "  # in the order in which they are believed
_TOP = 40  # rows, among which the headings are looked for
_SAMPLE = 20_000  # characters


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """Empty if it has no such column, or only a sign for nothing."""
        text = self.cells[column] if column is not None and column < len(self.cells) else ""
        return "" if is_blank(text) else text


class Grid(NamedTuple):
    headings: list[str]
    """None at all, if the table has no header."""
    lines: list[GridRow]


def read_grid(text: str) -> Grid:
    """Raises `GameError`."""
    samples = {sign: list(islice(_lines(text[:_SAMPLE], sign), _TOP)) for sign in _SEPARATORS}
    separator = max(_SEPARATORS, key=lambda sign: _promise(samples[sign], sign))
    lines = list(islice(_lines(text, separator), MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise GameError(f"it's too big: a table may have {MOST_ROWS:,} rows")
    header = _header(lines[:_TOP])
    if header is None:
        return Grid([], lines)
    headings = lines[header].cells
    return Grid(headings, [line for line in lines[header + 1 :] if line.cells != headings])


def _lines(text: str, separator: str) -> Iterator[GridRow]:
    """Those with anything in them."""
    reader, number = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            cells = [_bare(cell) for cell in row[:MOST_COLUMNS]]
            if any(cell.strip("-:=") for cell in cells):
                yield GridRow(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise GameError(f"line {number}: {error}") from None


def _bare(cell: str) -> str:
    """Without what keeps a spreadsheet from changing it."""
    return re.sub(r"\A'|\A=\"(.*)\"\Z", r"\1", cell.strip()).replace("\xa0", " ")


def _promise(lines: list[GridRow], separator: str) -> tuple[bool, bool]:
    """Whether it divides a header, and whether it divides most rows."""
    header = _header(lines)
    named = header is not None and _known(lines[header]) > 1 and separator != " "
    return named, 2 * sum(len(line.cells) > 1 for line in lines) > len(lines)


def _header(lines: list[GridRow]) -> int | None:
    """The row with most headings that we know, above the first that holds a game."""
    games = (n for n, line in enumerate(lines) if _holds_a_game(line))
    above = range(next(games, len(lines)))
    best = max(reversed(above), key=lambda n: (_known(lines[n]), _filled(lines[n])), default=None)
    return best if best is not None and (_known(lines[best]) or _filled(lines[best]) > 1) else None


def _holds_a_game(line: GridRow) -> bool:
    """Two things that a game has, which a title with a date in it hasn't. Or else a share text."""
    kinds = [kind_of(cell) for cell in line.cells if cell]
    parts = sum(kind is not Kind.TEXT for kind in kinds)
    return Kind.SHARE in kinds or (parts > 1 and _known(line) < min(parts - 1, 2))


def _known(line: GridRow) -> int:
    return sum(role_of(cell) is not None for cell in line.cells if not cell.isdigit())


def _filled(line: GridRow) -> int:
    return sum(map(bool, line.cells))
