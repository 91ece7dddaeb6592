"""The column that says whose each row is, in a table where no heading does."""

import re

from app.importing.readers.calendar import are_weekdays
from app.importing.readers.cells import Kind, read_flag, read_outcome
from app.importing.readers.columns import Column
from app.importing.readers.dates import readings
from app.importing.readers.grid import GridRow
from core.games.squares import HEADING

_LONGEST_NAME = 40
_MOST_WORDS = 3
_FILLED = 0.6  # the share of the games that must have a name
_ADDRESS = re.compile(r"\S*@\S+")


def unnamed_player(
    rows: list[GridRow], spare: list[Column], games: list[Column], day: Column | None
) -> Column | None:
    """One of the `spare` columns, if it seems to name the players of the `games` columns."""
    rows = [row for row in rows if any(game.of(row) for game in games)]
    candidates = [column for column in spare if _could_be_names(column, rows)]
    if not rows or not candidates:
        return None
    puzzles = [_puzzle(row, games[0], day) for row in rows]
    for column in candidates:
        if _parts_one_puzzles_rows(column, rows, puzzles):
            return column
    return next((column for column in candidates if _stands_as_names_do(column, games)), None)


def _could_be_names(column: Column, rows: list[GridRow]) -> bool:
    names = [name for row in rows if (name := column.of(row))]
    return (
        column.kind in (Kind.TEXT, Kind.WORD, Kind.WORDS)
        and len(names) >= _FILLED * len(rows)
        and all(len(name) <= _LONGEST_NAME and any(map(str.isalpha, name)) for name in names)
        and not are_weekdays(column.cells)
        and not column.reads_as(read_flag)
        and not column.reads_as(read_outcome)
    )


def _puzzle(row: GridRow, game: Column, day: Column | None) -> object:
    """Something that is equal for the rows of one puzzle."""
    if heading := HEADING.search(game.of(row)):
        return heading["number"]
    if day is None:
        return row.number
    return tuple(readings(day.of(row)).values()) or day.of(row)


def _parts_one_puzzles_rows(column: Column, rows: list[GridRow], puzzles: list[object]) -> bool:
    """Whether puzzles often have several rows, which this column tells apart."""
    entries = {
        (puzzle, column.of(row).casefold()) for puzzle, row in zip(puzzles, rows, strict=True)
    }
    further_entries = len(entries) - len(set(puzzles))
    return 10 * further_entries > len(rows)


def _stands_as_names_do(column: Column, games: list[Column]) -> bool:
    """Whether it is where a form would put the name, and is written as names are or repeats."""
    has_shares = games[0].kind is Kind.SHARE
    capitalised = all(map(_is_a_name, column.cells))
    # Five letters with a capital may as well be the day's answer.
    written_as_names = capitalised and column.kind is not Kind.WORD
    distinct = len(set(column.cells))
    repeats = 2 * distinct <= len(column.cells) or (distinct <= 2 and column.kind is Kind.TEXT)
    if column.place > min(game.place for game in games):
        return written_as_names and (has_shares or repeats) and not column.heading
    if column.heading:
        return written_as_names and distinct > 1
    # In a form, what comes before the share text is a name even without its capital.
    is_form = has_shares and column.kind is Kind.TEXT and all(map(str.isalpha, column.cells))
    return written_as_names or is_form or (repeats and column.kind is not Kind.WORDS)


def _is_a_name(cell: str) -> bool:
    words = cell.split()
    capitalised = all(word[0].isupper() for word in words)
    return (capitalised and len(words) <= _MOST_WORDS) or bool(_ADDRESS.fullmatch(cell))
