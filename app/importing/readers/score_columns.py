"""Finding the columns of a table that hold Wordle scores, and checking that they really do."""

import re

from app.importing.readers.cells import LOST, CellKind, read_number, read_score
from app.importing.readers.columns import SAMPLE_SIZE, Column, Columns, words_across
from app.importing.readers.grid import Grid
from app.importing.readers.headings import (
    ColumnRole,
    guess_number_in,
    names_a_score,
    names_another_game,
)
from app.importing.readers.questions import DoubtfulScore
from core import GameError
from core.history.newspaper import TRIES
from core.phrases import listed

_BARE_DIGIT = re.compile(r"\d(?:[.,]0+)?")
_LEADING_POSSESSIVE = re.compile(r"^\w+['’]s ")
_MAX_TOO_LARGE_FRACTION = 0.2
"""The fraction of a score column's cells that may be numbers too large to be a score."""
_MIN_NUMBERED_ROWS = 4
"""The fewest rows in which a run of 1, 2, 3 and so on is taken for numbering, and not for luck."""


def chosen_column(columns: list[Column], heading_or_number: str) -> Column:
    """Return the column that the player has chosen, by its heading or its number counted from 1.

    Raise `GameError` if there is no such column.
    """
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
    """Return the columns most likely to hold Wordle scores, or an empty list if none does.

    There can be several, if each player has a column. Only columns whose cells look like scores
    are considered, and their headings decide among them. `has_guesses` says whether the table also
    has the guessed words. If it hasn't, columns with unknown headings are the last resort.
    """
    score_like = Columns(columns.of_kind(CellKind.SCORE))
    headed_as_scores = Columns(column for column in score_like if names_a_score(column.heading))
    with_unknown_heading = _without_row_numbers(score_like.having(role=None))
    # A heading such as "Guesses" may be over a count, but "Guess 2" isn't.
    guess_counts = [
        column
        for column in score_like.having(ColumnRole.GUESS)
        if not guess_number_in(column.heading)
    ]
    # Each item is one way to pick the columns, and the first that finds any is used. Of several
    # columns that are headed as guesses or as outcomes, only the first is taken.
    candidates_best_first = [
        _mentioning_wordle(headed_as_scores),
        headed_as_scores.having(ColumnRole.GUESS)[:1],
        headed_as_scores,
        _mentioning_wordle(with_unknown_heading),
        guess_counts[:1],
        score_like.having(ColumnRole.SCORE),
        score_like.having(ColumnRole.OUTCOME)[:1],
    ]
    for candidates in candidates_best_first:
        if candidates:
            return candidates
    if has_guesses:  # counting the guesses is safer than trusting an unknown heading
        return []
    return with_unknown_heading


def _mentioning_wordle(columns: list[Column]) -> list[Column]:
    """Return the columns that have Wordle in their headings."""
    return [column for column in columns if "wordle" in column.heading.lower()]


def _without_row_numbers(columns: list[Column]) -> list[Column]:
    """Drop the columns that only number the rows 1, 2, 3 and so on, unless that drops them all."""
    others = [column for column in columns if not _numbers_the_rows(column)]
    return others if others else columns


def _numbers_the_rows(column: Column) -> bool:
    """Whether a column runs 1, 2, 3, 4 and on, as scores hardly ever do."""
    row_count = len(column.sample)
    row_numbers = [str(number) for number in range(1, row_count + 1)]
    return row_count >= _MIN_NUMBERED_ROWS and column.sample == row_numbers


def require_score_column(
    column: Column, grid: Grid, all_columns: Columns, guesses: list[Column]
) -> None:
    """Raise `DoubtfulScore` unless a column's heading or its values show that it holds scores."""
    if not _surely_holds_scores(column, grid, all_columns, guesses):
        raise DoubtfulScore(column.name, column.number)


def _surely_holds_scores(
    column: Column, grid: Grid, all_columns: Columns, guesses: list[Column]
) -> bool:
    """Whether a column's heading or its values leave no doubt that it holds Wordle scores.

    `all_columns` are all the columns of the table in `grid`, and `guesses` are those that hold
    guessed words. The checks go from the strongest evidence to the weakest.
    """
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
    # Next to a five-letter word, the number could count its vowels or the like. Such a count is
    # at most 5, so a 6 shows that the numbers are scores.
    if all_columns.of_kind(CellKind.WORD):
        return any(read_score(cell) == TRIES for cell in column.sample)
    return True


def _is_written_as_scores(column: Column) -> bool:
    """Whether a column uses notation that only scores have, and not just bare digits.

    That is either a form such as `4/6` or `4 guesses`, or a mix of digits for wins and a marker
    such as `X` for losses.
    """
    not_bare_digits = [cell for cell in column.sample if not _BARE_DIGIT.fullmatch(cell)]
    has_a_score_with_a_slash = any("/" in cell and read_score(cell) for cell in column.sample)
    has_a_win_in_words = any(map(_is_a_win, not_bare_digits))
    if has_a_score_with_a_slash or has_a_win_in_words:
        return True

    has_a_loss_marker = any(read_score(cell) == LOST for cell in not_bare_digits)
    has_a_win = any(map(_is_a_win, column.sample))
    mixes_wins_and_losses = has_a_loss_marker and has_a_win
    # Even in such a mix, numbers that are only 0 and 1, or often above 7, measure something else.
    return mixes_wins_and_losses and not _is_on_another_scale(column)


def _is_a_win(cell: str) -> bool:
    """Whether a cell is the score of a game that was won, such as `4` or `4/6`."""
    return read_score(cell) not in (None, LOST)


def _agrees_with_guesses(column: Column, grid: Grid, guesses: list[Column]) -> bool:
    """Whether, in most rows, this column's number equals the count of words in the guess columns.

    A row with a single word isn't counted as agreeing, since that word may be just the answer.
    """
    rows = grid.rows[:SAMPLE_SIZE]
    agreeing_row_count = 0
    for row in rows:
        guess_count = len(words_across(guesses, row))
        if guess_count > 1 and guess_count == read_score(column.cell_in(row)):
            agreeing_row_count += 1
    return agreeing_row_count > len(rows) / 2


def _is_on_another_scale(column: Column) -> bool:
    """Whether a column's numbers can't be Wordle scores: they are all 0 or 1, or often above 7."""
    numbers = [read_number(cell) for cell in column.sample]
    if len(numbers) > 1 and set(numbers) <= {0, 1}:
        return True
    # `LOST`, which is 7, is the highest score.
    too_large = [number for number in numbers if number is not None and number > LOST]
    # A single such number is always tolerated as a typing mistake.
    return len(too_large) > max(_MAX_TOO_LARGE_FRACTION * len(numbers), 1)
