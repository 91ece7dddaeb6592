"""Which columns of a table are its scores, and whether that is beyond doubt."""

import re

from app.importing.readers.cells import LOST, Kind, read_number, read_score, read_words
from app.importing.readers.columns import Column
from app.importing.readers.grid import Grid
from app.importing.readers.headings import Role, names_a_score, names_another_game, turn_of
from app.importing.readers.questions import DoubtfulScore
from core import GameError
from core.history.newspaper import TRIES
from core.phrases import listed

_BARE_FIGURE = re.compile(r"\d(?:[.,]0+)?")
_SOMEBODYS = re.compile(r"^\w+['’]s ")
_STRAYS = 0.2  # the share of a column of scores that may be figures too large for one
_CHECKED = 200  # rows
_A_RUN = 4  # rows


def chosen_column(columns: list[Column], wanted: str) -> Column:
    """The column with this heading or number. Raises `GameError`."""
    by_number = {str(column.place + 1): column for column in columns}
    by_heading = {column.heading.casefold(): column for column in columns if column.heading}
    found = (by_heading | by_number).get(wanted.strip().casefold())
    if found is None:
        names = listed([column.name for column in columns])
        raise GameError(f"it has no column {wanted!r}" + (f", only {names}" if names else ""))
    return found


def likeliest_scores(columns: list[Column], has_guesses: bool) -> list[Column]:
    """The columns that best claim to be scores. A table with guesses needs none."""
    figures = [column for column in columns if column.kind is Kind.SCORE]
    plain = [column for column in figures if names_a_score(column.heading)]
    unexplained = [column for column in figures if column.role is None]
    unexplained = [column for column in unexplained if not _counts_rows(column)] or unexplained
    choices = (
        [column for column in plain if "wordle" in column.heading.lower()],
        [column for column in plain if column.role is Role.GUESS][:1],
        plain,
        [column for column in unexplained if "wordle" in column.heading.lower()],
        [column for column in figures if _counts_guesses(column)][:1],
        [column for column in figures if column.role is Role.SCORE],
        [column for column in figures if column.role is Role.OUTCOME][:1],
        [] if has_guesses else unexplained,
    )
    return next(filter(None, choices), [])


def _counts_guesses(column: Column) -> bool:
    return column.role is Role.GUESS and not turn_of(column.heading)


def _counts_rows(column: Column) -> bool:
    """Whether it runs 1, 2, 3, 4 and on, as scores hardly ever do."""
    counting = [str(number) for number in range(1, len(column.cells) + 1)]
    return len(counting) >= _A_RUN and column.cells == counting


def require_sure(score: Column, grid: Grid, columns: list[Column], guesses: list[Column]) -> None:
    """Raises `DoubtfulScore` unless the heading or the values show that these are scores."""
    if names_another_game(score.heading):
        raise DoubtfulScore(score.name, score.place + 1)
    if _is_written_as_scores(score) or _agrees_with_guesses(score, grid, guesses):
        return
    if score.heading:
        sure = names_a_score(_SOMEBODYS.sub("", score.heading))
    else:
        # Beside a word, a figure may count its vowels or the like, but then it never reaches six.
        has_words = any(column.kind is Kind.WORD for column in columns)
        reaches_six = TRIES in map(read_score, score.cells)
        sure = (reaches_six or not has_words) and not _counts_rows(score)
    if not sure or _is_on_another_scale(score):
        raise DoubtfulScore(score.name, score.place + 1)


def _is_written_as_scores(column: Column) -> bool:
    """Whether it has the likes of `4/6`, or wins in figures with `X` for a loss."""
    spelled = {read_score(cell) for cell in column.cells if not _BARE_FIGURE.fullmatch(cell)}
    if spelled - {None, LOST} or any("/" in cell and read_score(cell) for cell in column.cells):
        return True
    has_wins = any(read_score(cell) not in (None, LOST) for cell in column.cells)
    return LOST in spelled and has_wins and not _is_on_another_scale(column)


def _agrees_with_guesses(score: Column, grid: Grid, guesses: list[Column]) -> bool:
    rows = grid.rows[:_CHECKED]
    agreeing = 0
    for row in rows:
        count = sum(len(read_words(column.of(row))) for column in guesses)
        agreeing += count > 1 and count == read_score(score.of(row))
    return 2 * agreeing > len(rows)


def _is_on_another_scale(column: Column) -> bool:
    """Whether it is only noughts and ones, or often goes beyond a loss."""
    numbers = [read_number(cell) for cell in column.cells]
    too_large = sum(number is not None and number > LOST for number in numbers)
    is_yes_or_no = len(numbers) > 1 and set(numbers) <= {0, 1}
    return is_yes_or_no or too_large > max(_STRAYS * len(numbers), 1)
