"""Finding the column that says whose each row is, in a table where no heading does."""

import re
from collections.abc import Hashable

from app.importing.readers.calendar_names import are_weekdays
from app.importing.readers.cells import CellKind, read_flag, read_outcome
from app.importing.readers.columns import Column
from app.importing.readers.dates import puzzles_by_order
from app.importing.readers.grid import GridRow
from core.games.squares import HEADING

_LONGEST_NAME = 40
_MOST_WORDS_IN_A_NAME = 3
_FEWEST_NAMED_GAMES = 0.6
"""The share of a table's games that a column of names must have a cell for."""
_SECOND_PLAYERS_SHARE = 0.1
"""The share of rows that repeat a puzzle under another name, above which the names are players."""
_EMAIL_ADDRESS = re.compile(r"\S*@\S+")


def find_player_column(
    rows: list[GridRow],
    spare_columns: list[Column],
    game_columns: list[Column],
    day_column: Column | None,
) -> Column | None:
    """Return the spare column that seems to name the player of each row's game, if one does."""
    played_rows = [row for row in rows if any(column.cell_in(row) for column in game_columns)]
    candidates = [column for column in spare_columns if _could_be_names(column, played_rows)]
    if not played_rows or not candidates:
        return None
    puzzles = [_puzzle_key(row, game_columns[0], day_column) for row in played_rows]
    for column in candidates:
        if _tells_players_of_one_puzzle_apart(column, played_rows, puzzles):
            return column
    for column in candidates:
        if _looks_like_names(column, game_columns):
            return column
    return None


def _could_be_names(column: Column, rows: list[GridRow]) -> bool:
    """Whether most rows have a short text in this column, which is no weekday, yes or no."""
    if column.kind not in (CellKind.TEXT, CellKind.WORD, CellKind.WORDS):
        return False
    names = [column.cell_in(row) for row in rows if column.cell_in(row)]
    return (
        len(names) >= _FEWEST_NAMED_GAMES * len(rows)
        and all(map(_is_short_and_has_letters, names))
        and not are_weekdays(column.sample)
        and not column.reads_as(read_flag)
        and not column.reads_as(read_outcome)
    )


def _is_short_and_has_letters(cell: str) -> bool:
    return len(cell) <= _LONGEST_NAME and any(map(str.isalpha, cell))


def _puzzle_key(row: GridRow, game_column: Column, day_column: Column | None) -> Hashable:
    """Return a value that is equal for rows of the same puzzle, and differs for any others."""
    if heading := HEADING.search(game_column.cell_in(row)):
        return heading["number"]
    if day_column is None:
        return row.line
    day = day_column.cell_in(row)
    if puzzles := puzzles_by_order(day):
        return tuple(puzzles.values())
    return day


def _tells_players_of_one_puzzle_apart(
    column: Column, rows: list[GridRow], puzzles: list[Hashable]
) -> bool:
    """Whether puzzles often have several rows, which differ in this column."""
    names = [column.cell_in(row).casefold() for row in rows]
    puzzles_with_names = set(zip(puzzles, names, strict=True))
    second_players = len(puzzles_with_names) - len(set(puzzles))
    return second_players > _SECOND_PLAYERS_SHARE * len(rows)


def _looks_like_names(column: Column, game_columns: list[Column]) -> bool:
    """Whether a column's place, its capitals and its repeats suggest that it holds names."""
    has_shares = game_columns[0].kind is CellKind.SHARE
    # Five letters with a capital may as well be the day's answer.
    written_as_names = column.kind is not CellKind.WORD and all(
        map(_is_written_as_name, column.sample)
    )

    follows_the_games = column.position > min(game.position for game in game_columns)
    if follows_the_games:
        return written_as_names and not column.heading and (has_shares or _repeats_itself(column))
    if column.heading:
        return written_as_names and len(set(column.sample)) > 1
    if written_as_names:
        return True
    # In a form's replies, what comes before the share text is a name even without its capital.
    if has_shares and column.kind is CellKind.TEXT and all(map(str.isalpha, column.sample)):
        return True
    return column.kind is not CellKind.WORDS and _repeats_itself(column)


def _repeats_itself(column: Column) -> bool:
    """Whether a column has each value twice on average, or has only one or two texts."""
    distinct = len(set(column.sample))
    if column.kind is CellKind.TEXT and distinct <= 2:
        return True
    return distinct <= len(column.sample) / 2


def _is_written_as_name(cell: str) -> bool:
    """Whether a cell is a few words that each have a capital, or is an email address."""
    if _EMAIL_ADDRESS.fullmatch(cell):
        return True
    words = cell.split()
    return len(words) <= _MOST_WORDS_IN_A_NAME and all(word[0].isupper() for word in words)
