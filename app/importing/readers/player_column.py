"""Finding the column of players' names in a table, when no heading identifies it."""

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
_MIN_NAMED_FRACTION = 0.6
"""The fraction of a table's games for which a column of names must have a cell."""
_EXTRA_PLAYERS_FRACTION = 0.1
"""If over this fraction of rows repeat a puzzle under another name, the names are players'."""
_EMAIL_ADDRESS = re.compile(r"\S*@\S+")


def find_player_column(
    rows: list[GridRow],
    spare_columns: list[Column],
    game_columns: list[Column],
    day_column: Column | None,
) -> Column | None:
    """Return the column that seems to name the player of each row's game, or None.

    `spare_columns` are the candidates, which have no other known use. `game_columns` hold the
    scores or guesses, and `day_column` the date or puzzle number. A column that distinguishes rows
    of the same puzzle is preferred to one that only looks like names.
    """
    played_rows = [row for row in rows if any(column.cell_in(row) for column in game_columns)]
    candidates = [column for column in spare_columns if _could_be_names(column, played_rows)]
    if not played_rows or not candidates:
        return None
    puzzle_keys = [_puzzle_key(row, game_columns[0], day_column) for row in played_rows]
    for column in candidates:
        if _distinguishes_players_of_one_puzzle(column, played_rows, puzzle_keys):
            return column
    for column in candidates:
        if _looks_like_names(column, game_columns):
            return column
    return None


def _could_be_names(column: Column, rows: list[GridRow]) -> bool:
    """Whether a column could hold names: most rows have a short text that isn't a stock word."""
    if column.kind not in (CellKind.TEXT, CellKind.WORD, CellKind.WORDS):
        return False
    names = [column.cell_in(row) for row in rows if column.cell_in(row)]
    most_rows_are_filled = len(names) >= _MIN_NAMED_FRACTION * len(rows)
    if not most_rows_are_filled:
        return False
    return all(map(_is_short_and_has_letters, names)) and not _holds_stock_words(column)


def _holds_stock_words(column: Column) -> bool:
    """Whether a column holds weekdays, yes and no, or won and lost."""
    return (
        are_weekdays(column.sample)
        or column.is_readable_by(read_flag)
        or column.is_readable_by(read_outcome)
    )


def _is_short_and_has_letters(cell: str) -> bool:
    return len(cell) <= _LONGEST_NAME and any(map(str.isalpha, cell))


def _puzzle_key(row: GridRow, game_column: Column, day_column: Column | None) -> Hashable:
    """Return a key that is equal for two rows only if they are about the same day's puzzle.

    The key is the puzzle number of a shared result in `game_column`, or else comes from the date.
    """
    if heading := HEADING.search(game_column.cell_in(row)):
        return heading["number"]
    if day_column is None:
        return row.line  # nothing identifies the puzzle, so use a key that no other row has
    day = day_column.cell_in(row)
    # A date such as 1/2/24 may be read in several ways, so the key has the puzzle for each.
    if puzzles := puzzles_by_order(day):
        return tuple(puzzles.values())
    return day  # it isn't a date, but equal text still means the same puzzle


def _distinguishes_players_of_one_puzzle(
    column: Column, rows: list[GridRow], puzzle_keys: list[Hashable]
) -> bool:
    """Whether the same puzzle often appears in several rows with different values in this column.

    That suggests that the values are the names of different players. `puzzle_keys` identifies the
    puzzle of each of the `rows`.
    """
    names = [column.cell_in(row).casefold() for row in rows]
    puzzle_and_name_pairs = set(zip(puzzle_keys, names, strict=True))
    # With one player there is one pair for each puzzle. Each pair beyond that is another player.
    extra_player_count = len(puzzle_and_name_pairs) - len(set(puzzle_keys))
    return extra_player_count > _EXTRA_PLAYERS_FRACTION * len(rows)


def _looks_like_names(column: Column, game_columns: list[Column]) -> bool:
    """Guess whether a column holds players' names, from its position, capitals and repetition.

    `game_columns` are the columns of scores or guesses. Names usually come before those and
    comments after, so a column that comes after them needs stronger evidence.
    """
    has_shares = game_columns[0].kind is CellKind.SHARE
    first_game_position = min(game.position for game in game_columns)
    if column.position > first_game_position:
        return _looks_like_names_after_games(column, has_shares=has_shares)
    return _looks_like_names_before_games(column, has_shares=has_shares)


def _looks_like_names_after_games(column: Column, *, has_shares: bool) -> bool:
    """Guess whether a column to the right of the games holds names, rather than comments.

    `has_shares` says that the games are pasted share texts, such as `Wordle 1,234 4/6`.
    """
    is_probably_comments = bool(column.heading) or not _has_only_name_like_cells(column)
    if is_probably_comments:
        return False
    return has_shares or _has_few_distinct_values(column)


def _looks_like_names_before_games(column: Column, *, has_shares: bool) -> bool:
    """Guess whether a column to the left of the games holds players' names.

    It does if its cells are written like names, or if a few values recur as players' names would.
    `has_shares` says that the games are pasted share texts, such as `Wordle 1,234 4/6`.
    """
    if column.heading:
        # The heading wasn't recognised as one for names, so the values must be convincing.
        has_several_values = len(set(column.sample)) > 1
        return _has_only_name_like_cells(column) and has_several_values
    if _has_only_name_like_cells(column):
        return True
    # In the responses to an online form, a single word before a shared result is a name, even
    # if it isn't capitalised.
    has_single_words = column.kind is CellKind.TEXT and all(map(str.isalpha, column.sample))
    if has_shares and has_single_words:
        return True
    has_lists_of_guesses = column.kind is CellKind.WORDS
    return not has_lists_of_guesses and _has_few_distinct_values(column)


def _has_only_name_like_cells(column: Column) -> bool:
    """Whether each sampled cell of a column is written as a person's name would be."""
    if column.kind is CellKind.WORD:
        return False  # a capitalised five-letter word could just as well be the day's answer
    return all(map(_is_written_as_name, column.sample))


def _has_few_distinct_values(column: Column) -> bool:
    """Whether a column's values repeat as the names of a few players would.

    They do if each value appears at least twice on average, or if the column is free text with only
    one or two different values.
    """
    distinct_count = len(set(column.sample))
    if column.kind is CellKind.TEXT and distinct_count <= 2:
        return True
    return distinct_count <= len(column.sample) / 2


def _is_written_as_name(cell: str) -> bool:
    """Whether a cell is a few words that each have a capital, or is an email address."""
    if _EMAIL_ADDRESS.fullmatch(cell):
        return True
    words = cell.split()
    return len(words) <= _MOST_WORDS_IN_A_NAME and all(word[0].isupper() for word in words)
