"""Finding the columns of a table that hold its scores, and asking if that is in doubt."""

import re

from app.importing.readers.cells import LOST, CellKind, read_number, read_score
from app.importing.readers.columns import SAMPLE_SIZE, Column, Columns, words_across
from app.importing.readers.grid import Grid
from app.importing.readers.headings import ColumnRole, names_a_score, names_another_game, turn_of
from app.importing.readers.questions import DoubtfulScore
from core import GameError
from core.history.newspaper import TRIES
from core.phrases import listed

_BARE_FIGURE = re.compile(r"\d(?:[.,]0+)?")
_LEADING_POSSESSIVE = re.compile(r"^\w+['’]s ")
_MOST_OVERLARGE_SCORES = 0.2
"""The share of a column of scores that may be figures too large for one."""
_SHORTEST_ROW_COUNT = 4
"""The fewest rows in which a run of 1, 2, 3 and so on is taken for numbering, and not for luck."""


def chosen_column(columns: list[Column], heading_or_number: str) -> Column:
    """Return the column that the player has named. Raise `GameError` if there is no such column."""
    by_heading = {column.heading.casefold(): column for column in columns if column.heading}
    by_number = {str(column.number): column for column in columns}
    by_either = by_heading | by_number
    if column := by_either.get(heading_or_number.strip().casefold()):
        return column
    message = f"it has no column {heading_or_number!r}"
    if columns:
        message += f", only {listed([column.name for column in columns])}"
    raise GameError(message)


def likeliest_scores(columns: Columns, has_guesses: bool) -> list[Column]:
    """Return the columns with the best claim to hold scores. Each person may have one.

    A table with guesses needs no scores, so its figures are taken only if a heading says so.
    """
    figures = Columns(columns.of_kind(CellKind.SCORE))
    named = Columns(column for column in figures if names_a_score(column.heading))
    unexplained = _without_row_numbers(figures.having(None))
    guess_counts = [
        column for column in figures.having(ColumnRole.GUESS) if not turn_of(column.heading)
    ]
    claims_from_best_to_worst = [
        _mentioning_wordle(named),
        named.having(ColumnRole.GUESS)[:1],
        named,
        _mentioning_wordle(unexplained),
        guess_counts[:1],
        figures.having(ColumnRole.SCORE),
        figures.having(ColumnRole.OUTCOME)[:1],
    ]
    for claim in claims_from_best_to_worst:
        if claim:
            return claim
    return [] if has_guesses else unexplained


def _mentioning_wordle(columns: list[Column]) -> list[Column]:
    """Return the columns that have Wordle in their headings."""
    return [column for column in columns if "wordle" in column.heading.lower()]


def _without_row_numbers(columns: list[Column]) -> list[Column]:
    """Return the columns that don't just number the rows, or all of them if none would be left."""
    others = [column for column in columns if not _numbers_the_rows(column)]
    return others if others else columns


def _numbers_the_rows(column: Column) -> bool:
    """Whether a column runs 1, 2, 3, 4 and on, as scores hardly ever do."""
    rows = len(column.sample)
    row_numbers = [str(number) for number in range(1, rows + 1)]
    return rows >= _SHORTEST_ROW_COUNT and column.sample == row_numbers


def require_surely_scores(
    column: Column, grid: Grid, all_columns: Columns, guesses: list[Column]
) -> None:
    """Raise `DoubtfulScore` unless a column's heading or its values show that it holds scores."""
    if not _is_surely_scores(column, grid, all_columns, guesses):
        raise DoubtfulScore(column.name, column.number)


def _is_surely_scores(
    column: Column, grid: Grid, all_columns: Columns, guesses: list[Column]
) -> bool:
    """Whether a column's heading or its values leave no doubt that it holds Wordle scores."""
    if names_another_game(column.heading):
        return False
    if _is_written_as_scores(column) or _agrees_with_guesses(column, grid, guesses):
        return True
    if _is_on_another_scale(column):
        return False
    if column.heading:
        # "Ann's score" is judged as "score".
        return names_a_score(_LEADING_POSSESSIVE.sub("", column.heading))
    if _numbers_the_rows(column):
        return False
    # Beside a word, a figure may count its vowels or the like, but then it never reaches six.
    if all_columns.of_kind(CellKind.WORD):
        return any(read_score(cell) == TRIES for cell in column.sample)
    return True


def _is_written_as_scores(column: Column) -> bool:
    """Whether a column has the likes of `4/6`, or has wins in figures with `X` for a loss."""
    if any("/" in cell and read_score(cell) for cell in column.sample):
        return True
    spelled_out = [cell for cell in column.sample if not _BARE_FIGURE.fullmatch(cell)]
    if any(map(_is_a_win, spelled_out)):
        return True
    has_a_spelled_loss = any(read_score(cell) == LOST for cell in spelled_out)
    has_a_win = any(map(_is_a_win, column.sample))
    return has_a_spelled_loss and has_a_win and not _is_on_another_scale(column)


def _is_a_win(cell: str) -> bool:
    return read_score(cell) not in (None, LOST)


def _agrees_with_guesses(column: Column, grid: Grid, guesses: list[Column]) -> bool:
    """Whether most rows have several guesses, and as many as the figure in this column says."""
    rows = grid.rows[:SAMPLE_SIZE]
    agreeing = 0
    for row in rows:
        guess_count = len(words_across(guesses, row))
        if guess_count > 1 and guess_count == read_score(column.cell_in(row)):
            agreeing += 1
    return agreeing > len(rows) / 2


def _is_on_another_scale(column: Column) -> bool:
    """Whether a column is only noughts and ones, or often has a figure too large for a score."""
    numbers = [read_number(cell) for cell in column.sample]
    if len(numbers) > 1 and set(numbers) <= {0, 1}:
        return True
    too_large = [number for number in numbers if number is not None and number > LOST]
    # One such figure may always be a slip.
    return len(too_large) > max(_MOST_OVERLARGE_SCORES * len(numbers), 1)
