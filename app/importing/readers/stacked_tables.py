"""Joining tables that were put one under another, each with a header of its own."""

from app.importing.readers.grid_rows import MOST_COLUMNS, TOO_WIDE, GridRow
from app.importing.readers.headings import Topic, topic_of
from core import GameError

_FIRST_HEADINGS_OF_SUMS = {"guesses", "tries", "attempts", "score", "distribution"}


def under_one_header(header: GridRow, rows: list[GridRow]) -> tuple[list[str], list[GridRow]]:
    """Return the headings and the rows of tables that were put one under another.

    A later table may have other columns, as when a player has joined. Its cells are moved under
    the same headings in the first. A table of sums, such as each player's wins in 3, is left out.
    """
    headings = list(header.cells)
    body = []
    positions: list[int] = []  # where each cell belongs, or empty if cells stay where they are
    is_in_sums = False
    for row in rows:
        if row.cells == header.cells:
            positions = []
            is_in_sums = False
        elif _is_another_header(row, header):
            is_in_sums = row.cells[0] != header.cells[0] and not _names_days(row)
            if not is_in_sums:
                headings += [cell for cell in row.cells if cell and cell not in headings]
                positions = _positions_among(headings, row)
        elif not is_in_sums:
            body.append(_rearranged(row, positions) if positions else row)
    return headings, body


def _is_another_header(row: GridRow, header: GridRow) -> bool:
    """Whether a row repeats some headings, after the header's first or after one of sums."""
    first = row.cells[0]
    if first != header.cells[0] and first.lower() not in _FIRST_HEADINGS_OF_SUMS:
        return False
    filled = [cell for cell in row.cells if cell]
    shared = [cell for cell in filled if cell in header.cells]
    has_only_words = not any(cell[0].isdigit() for cell in filled)
    return has_only_words and len(shared) > 1 and len(set(filled)) == len(filled)


def _names_days(header: GridRow) -> bool:
    return any(topic_of(cell) in (Topic.DATE, Topic.PUZZLE) for cell in header.cells)


def _positions_among(headings: list[str], header: GridRow) -> list[int]:
    """Return where each cell of a later header is among the headings. An empty one stays put."""
    if len(headings) > MOST_COLUMNS:
        raise GameError(f"line {header.line}: {TOO_WIDE}")
    positions = []
    for position, cell in enumerate(header.cells):
        positions.append(headings.index(cell) if cell else position)
    return positions


def _rearranged(row: GridRow, positions: list[int]) -> GridRow:
    cells = [""] * (max(positions) + 1)
    for position, cell in zip(positions, row.cells, strict=False):
        cells[position] = cells[position] or cell
    return GridRow(row.line, cells)
