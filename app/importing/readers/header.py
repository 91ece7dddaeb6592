"""Finding the header, which is the row of column names, among a table's first rows."""

from collections import Counter

from app.importing.readers.cells import CellKind, kind_of
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.headings import Topic, topic_of

HEADER_ROWS_WITHOUT_A_GAME = 5
"""How many of the first rows may be the header, when no dated game shows where the body begins."""
DAY_KINDS = CellKind.DATE, CellKind.NUMBER


def find_header(rows: list[GridRow]) -> int | None:
    """Return the index of the row of column names among a table's first rows, or None.

    The candidates are the rows above the first game, or the top few rows if no game is recognised.
    The one with the most recognised column names, such as `Date` or `Score`, is chosen. If none has
    any, the fullest is chosen, provided that it has several cells and is above a game.
    """
    first_game_index = next((index for index, row in enumerate(rows) if holds_a_game(row)), None)
    if first_game_index is None:
        top_row_count = min(len(rows), HEADER_ROWS_WITHOUT_A_GAME)
        candidates = list(range(top_row_count))
    else:
        game_row = rows[first_game_index]
        candidates = [
            index for index in range(first_game_index) if not _is_missed_day(rows[index], game_row)
        ]
        # A title such as `Wordle` has a known name, which a row of players' names may lack.
        wide_rows = [index for index in candidates if _count_filled_cells(rows[index]) > 1]
        candidates = wide_rows or candidates
    if not candidates:
        return None

    def likeness_to_a_header(index: int) -> tuple[int, int, int]:
        # The index breaks ties in favour of the later row, because a title comes above a header.
        return count_known_headings(rows[index]), _count_filled_cells(rows[index]), index

    best = max(candidates, key=likeness_to_a_header)
    if count_known_headings(rows[best]):
        return best
    # Several cells above the games are headings, even if we know none of them.
    if first_game_index is not None and _count_filled_cells(rows[best]) > 1:
        return best
    return None


def _is_missed_day(row: GridRow, game_row: GridRow) -> bool:
    """Whether a row without a game is a day that wasn't played, and so can't be the header.

    Such a row has no recognised column name. It has a date or a number in a column where
    `game_row`, which does hold a game, has one too.
    """
    if count_known_headings(row) > 0:
        return False
    for cell, cell_of_game_row in zip(row.cells, game_row.cells, strict=False):
        kind = kind_of(cell)
        if kind in DAY_KINDS and kind is kind_of(cell_of_game_row):
            return True
    return False


def holds_a_game(row: GridRow) -> bool:
    """Whether a row has a shared Wordle result, or a date or number with a score or guesses."""
    kinds = Counter(kind_of(cell) for cell in row.cells if cell)
    if CellKind.SHARE in kinds:
        return True
    has_a_day = CellKind.DATE in kinds or CellKind.NUMBER in kinds
    has_guesses = CellKind.WORDS in kinds or kinds[CellKind.WORD] > 1
    return has_a_day and (CellKind.SCORE in kinds or has_guesses)


def count_known_headings(row: GridRow) -> int:
    """Return how many of a row's cells are recognised column names, such as `Date` or `Score`."""
    # A row with a date is no header, and a word such as `hard` in it is a value.
    if any(kind_of(cell) is CellKind.DATE for cell in row.cells):
        return 0
    # A bare number could as well be a value, so it is no evidence of a header.
    texts = [cell for cell in row.cells if not cell.isdigit()]
    return sum(1 for text in texts if topic_of(text) is not None)


def _count_filled_cells(row: GridRow) -> int:
    return sum(1 for cell in row.cells if cell)


def with_names_from_above(headings: list[str], above: GridRow) -> list[str]:
    """Turn repeated headings such as `Score` into `Ana Score`, if the row above has the names.

    A name spans the columns up to the next, as a merged cell does.
    """
    repeated = [
        position
        for position, heading in enumerate(headings)
        if heading and headings.count(heading) > 1
    ]
    names = [above.cell(position) for position in repeated if above.cell(position)]
    if len(names) < 2 or not all(name[0].isalpha() for name in names):
        return headings
    named = list(headings)
    name = ""
    for position in repeated:
        name = above.cell(position) or name
        if topic_of(headings[position]) is Topic.DATE:
            return headings  # these are tables side by side
        named[position] = f"{name} {headings[position]}".strip()
    return named
