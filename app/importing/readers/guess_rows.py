"""Joining the rows of a table that has a row for each guess, so that each game has one."""

from app.importing.readers.cells import read_number, read_words
from app.importing.readers.columns import Column, cell_in, group_rows, in_order_of_turns
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.layout import Layout
from app.importing.readers.row_games import BadRow
from core.history.newspaper import TRIES


def rows_of_each_game(rows: list[GridRow], layout: Layout) -> list[list[GridRow]]:
    """Group the rows by player and by day. Without days, go by the turn or the answer."""
    owner_columns = [column for column in (*layout.player, layout.game) if column]
    day_columns = [layout.puzzle] if layout.puzzle else layout.date
    if day_columns:
        return group_rows(rows, day_columns + owner_columns)
    games: list[list[GridRow]] = []
    for owners_rows in group_rows(rows, owner_columns):
        games.append([])
        for row in owners_rows:
            if games[-1] and _begins_another_game(row, games[-1][0], layout):
                games.append([])
            games[-1].append(row)
    return games


def _begins_another_game(row: GridRow, first_row: GridRow, layout: Layout) -> bool:
    """Whether a row without a day is no part of the game that began in `first_row`."""
    if layout.turn:
        return layout.turn.cell_in(row) == layout.turn.cell_in(first_row)
    return cell_in(layout.answer, row) not in ("", cell_in(layout.answer, first_row))


def as_one_row(rows: list[GridRow], layout: Layout) -> GridRow:
    """Join one game's rows into a row that has all its guesses in one cell.

    Raise `BadRow` if it isn't plain which guesses were made, and in which order.
    """
    [guess] = layout.guesses
    played = [row for row in rows if guess.cell_in(row)]
    if not played:
        return GridRow(rows[0].line, _last_filled_cells(rows, layout))
    in_order = _in_order_of_play(played, layout)
    guesses = [guess.cell_in(row) for row in in_order]
    if any(not cell.isalpha() and len(read_words(cell)) > 1 for cell in guesses):
        raise BadRow("one of its game's guesses has several words")
    cells = _last_filled_cells(in_order, layout)
    cells[guess.position] = " ".join(guesses)
    return GridRow(played[0].line, cells)


def _last_filled_cells(rows: list[GridRow], layout: Layout) -> list[str]:
    """Return each column's last cell that isn't blank, as only a game's end tells its outcome."""
    cells = []
    for position in range(len(layout.top.columns)):
        cell = ""
        for row in reversed(rows):
            if cell := row.cell(position):
                break
        cells.append(cell)
    return cells


def _in_order_of_play(rows: list[GridRow], layout: Layout) -> list[GridRow]:
    """Sort a game's rows by their turns, if they have any. Raise `BadRow` if those are unusable."""
    if layout.turn is None:
        return rows
    if in_order := in_order_of_turns(rows, layout.turn):
        return in_order
    if _has_only_a_slip(rows, layout.turn) and _is_a_whole_game(rows, layout):
        return rows
    raise BadRow("its game's guesses aren't numbered 1, 2, 3 and so on")


def _has_only_a_slip(rows: list[GridRow], turn: Column) -> bool:
    """Whether turns such as 1, 2, 3, 3 are in order, and don't suggest that a row is missing."""
    numbers = [read_number(turn.cell_in(row)) for row in rows]
    turns = [number for number in numbers if number is not None]
    return turns == sorted(turns) and max(turns, default=0) <= len(rows)


def _is_a_whole_game(rows: list[GridRow], layout: Layout) -> bool:
    """Whether rows have no guess twice, and either end in their answer or use up every try."""
    guesses = [layout.guesses[0].cell_in(row).lower() for row in rows]
    answers = {cell_in(layout.answer, row).lower() for row in rows} - {""}
    if len(set(guesses)) < len(guesses) or len(answers) != 1:
        return False
    return guesses[-1] in answers or len(guesses) == TRIES
