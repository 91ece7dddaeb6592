"""Checking that a table holds games of the New York Times's Wordle, with one game in each row."""

import re
from collections import defaultdict

from app.importing.readers.cells import CellKind, read_outcome, read_score, read_words
from app.importing.readers.columns import SAMPLE_SIZE, Column, sampling_step
from app.importing.readers.findings import quoted
from app.importing.readers.grid import Grid, GridRow
from app.importing.readers.headings import ColumnRole, names_another_game
from app.importing.readers.layout import ColumnLayout, are_only_openers, joined_cells
from app.importing.readers.questions import Answers, ForeignWords, reject_foreign_words
from app.importing.readers.score_columns import require_score_column
from app.importing.readers.unreadable import ONE_ROW_A_GAME
from core import GameError

_FEWEST_ANSWERS_OF_ONE_LENGTH = 3
"""The fewest words whose equal length is taken for a sign that they are a game's answers."""


def check_layout(layout: ColumnLayout, grid: Grid, answers: Answers) -> None:
    """Raise `GameError` unless a table holds the New York Times's Wordle, one game to a row.

    If the table is only ambiguous, the error is a `Question` for the player. `answers` has their
    replies to earlier questions, which aren't asked again. A table with no recognisable columns at
    all passes, and yields no games.
    """
    has_shares = bool(layout.columns.of_kind(CellKind.SHARE))
    if not has_shares and _has_a_row_for_each_guess(layout, grid):
        raise GameError(f"it has a row for each guess, which can't be read: {ONE_ROW_A_GAME}")

    has_games = bool(layout.scores or layout.guesses)
    has_days = bool(layout.date or layout.puzzle)
    if has_games:
        _require_the_newspapers_game(layout, grid, answers)
    elif has_days:
        _refuse_games_without_scores(layout)

    # A lone column of small numbers may count something else, unless the player has named it.
    has_one_score_column = len(layout.scores) == 1
    if has_one_score_column and not has_shares and not answers.score:
        require_score_column(layout.scores[0], grid, layout.columns, layout.guesses)


def _refuse_games_without_scores(layout: ColumnLayout) -> None:
    """Raise `GameError` if a table that lacks guesses and scores still seems to be about games.

    The message says what the table has instead, such as only outcomes or only answers.
    """
    columns = layout.columns
    if layout.outcome:
        raise GameError("it says which games were won, but not in how many guesses")
    if columns.having(ColumnRole.SECRET):
        raise GameError("it lists answers, but no column has a player's guesses or scores")
    if named_as_scores := columns.having(ColumnRole.SCORE):
        raise GameError(
            f"{named_as_scores[0].name} doesn't hold Wordle scores, such as 4, 4/6 or X"
        )
    has_headed_column_of_words = any(column.heading for column in columns.of_kind(CellKind.WORD))
    if has_headed_column_of_words:
        raise GameError("it lists words, but doesn't say how each game went")


def _require_the_newspapers_game(layout: ColumnLayout, grid: Grid, answers: Answers) -> None:
    """Raise `ForeignWords` if a table seems to be from a game other than the New York Times's.

    It seems so if its title names another game, or if its words aren't everyday English. `answers`
    has the player's replies to the import's questions, which can overrule that.
    """
    player_says_it_is_wordle = answers.is_new_york_times
    if names_another_game(grid.title) and not player_says_it_is_wordle:
        raise ForeignWords(f"it seems to be from another game: its title is {quoted(grid.title)}")
    played_rows = [row for row in grid.rows if _was_played(layout, row)]
    rows = played_rows[:: sampling_step(len(played_rows))]
    if secrets := _secrets_in(rows, layout):
        reject_foreign_words(secrets, answers)
    else:
        # If the table records only first guesses, rare words are no sign of another game: people
        # often open with one such as "soare".
        may_be_rare = are_only_openers(layout.guesses)
        reject_foreign_words(_last_words_in(rows, layout), answers, may_be_rare=may_be_rare)


def _was_played(layout: ColumnLayout, row: GridRow) -> bool:
    """Whether a row is for Wordle, and has a score or a guess. A missed day's row has neither."""
    if layout.is_another_game(row):
        return False
    return any(column.cell_in(row) for column in layout.scores + layout.guesses)


def _secrets_in(rows: list[GridRow], layout: ColumnLayout) -> list[str]:
    """Return the secret words (the answers) in these rows, or an empty list if the table has none.

    If no column of five-letter secrets was found, any text column with a heading such as `Answer`
    is used, so that another game's answers can be recognised.
    """
    columns = (
        [layout.secret]
        if layout.secret
        else layout.columns.having(ColumnRole.SECRET, CellKind.TEXT)
    )
    secrets: list[str] = []
    for column in columns:
        cells = [column.cell_in(row) for row in rows]
        secrets += filter(_could_be_a_secret, cells)
    return secrets


def _could_be_a_secret(cell: str) -> bool:
    """Whether a cell could be the answer to a Wordle-like game, rather than a comment or `won`.

    An answer is one word in any alphabet, or a run of digits and signs, like Nerdle's `12+35=47`.
    """
    states_an_outcome = read_outcome(cell) is not None
    has_letters_or_digits = any(map(str.isalnum, cell))
    if states_an_outcome or not has_letters_or_digits:
        return False
    if cell.isalpha():
        return True
    looks_like_a_comment = " " in cell or re.search("[A-Za-z]", cell)
    return not looks_like_a_comment


def _last_words_in(rows: list[GridRow], layout: ColumnLayout) -> list[str]:
    """Return the last guess of each row, which is usually its secret word.

    Words that state an outcome, such as `lost`, are ignored.
    """
    columns = _columns_for_language_check(layout)
    last_words = []
    for row in rows:
        words = read_words(joined_cells(columns, row))
        guesses = [word for word in words if read_outcome(word) is None]
        if guesses:
            last_words.append(guesses[-1])
    return last_words


def _columns_for_language_check(layout: ColumnLayout) -> list[Column]:
    """Return the columns whose words show which language and word length a table's game has.

    The guesses are used if there are any. Otherwise, one unrecognised column that may hold the
    secret words is.
    """
    if layout.guesses:
        return layout.guesses
    # Words that don't have five letters are classed as mere text, and aren't in `layout.guesses`.
    if guesses_of_another_length := layout.columns.having(ColumnRole.GUESS, CellKind.TEXT):
        return guesses_of_another_length
    # A column of secrets may have a heading in a language that we don't know, or none.
    for unrecognised_column in layout.unread:
        if _could_be_secrets(unrecognised_column):
            return [unrecognised_column]
    return []


def _could_be_secrets(column: Column) -> bool:
    """Whether a column with an unrecognised heading looks like a game's secret words.

    It must have no blank cells, and hold either five-letter words, or words of another single
    length that are all different.
    """
    if column.role is not None or not column.is_full:
        return False
    if column.kind is CellKind.WORD:
        return True
    cells = column.sample
    if len(cells) < _FEWEST_ANSWERS_OF_ONE_LENGTH:
        return False
    are_words = all(map(str.isalpha, cells))
    are_all_different = len(set(cells)) == len(cells)
    have_one_length = len({len(cell) for cell in cells}) == 1
    return are_words and are_all_different and have_one_length


def _has_a_row_for_each_guess(layout: ColumnLayout, grid: Grid) -> bool:
    """Whether a table spreads each game over several rows, with one guess in each row."""
    columns = layout.columns
    word_columns = [
        column for column in columns.of_kind(CellKind.WORD) if column.role is not ColumnRole.PLAYER
    ]
    # Such a table has a column for the guess, and perhaps one for the secret.
    if len(word_columns) not in (1, 2):
        return False
    has_several_guesses_in_a_cell = any(column.kind is CellKind.WORDS for column in layout.guesses)
    if has_several_guesses_in_a_cell:
        return False
    return _most_rows_are_single_turns(grid.rows[:SAMPLE_SIZE], layout, word_columns)


def _most_rows_are_single_turns(
    rows: list[GridRow], layout: ColumnLayout, word_columns: list[Column]
) -> bool:
    """Whether most of these rows are each one turn of a game that spans several rows."""
    # A column that numbers the turns from 1 to 6 looks just like a column of scores.
    number_columns = layout.columns.of_kind(CellKind.SCORE)
    guess_row_count = 0
    for rows_of_a_game in _group_by_game(rows, layout):
        if _are_turns_of_one_game(rows_of_a_game, word_columns, number_columns):
            guess_row_count += len(rows_of_a_game)
    return guess_row_count > len(rows) / 2


def _group_by_game(rows: list[GridRow], layout: ColumnLayout) -> list[list[GridRow]]:
    """Group the rows that would belong to one game, if a game could span several rows.

    Rows are grouped by player and by date or puzzle number. If the table has neither dates nor
    numbers, the secret word is used instead. If it lacks that too, return no groups.
    """
    key_columns = list(layout.date)
    if layout.puzzle:
        key_columns.append(layout.puzzle)
    if not key_columns:
        key_columns = layout.columns.having(ColumnRole.SECRET)
    if not key_columns:
        return []
    key_columns += layout.columns.having(ColumnRole.PLAYER)

    games: dict[tuple[str, ...], list[GridRow]] = defaultdict(list)
    for row in rows:
        key = tuple(column.cell_in(row) for column in key_columns)
        if any(key):
            games[key].append(row)
    return list(games.values())


def _are_turns_of_one_game(
    rows: list[GridRow], word_columns: list[Column], number_columns: list[Column]
) -> bool:
    """Whether these rows look like the successive guesses of a single game.

    They do if one of the `word_columns` differs between the rows and, if there are any
    `number_columns`, one of those numbers the rows from 1.
    """
    if not any(_varies(column, rows) for column in word_columns):
        return False
    return not number_columns or any(_counts_from_one(column, rows) for column in number_columns)


def _varies(column: Column, rows: list[GridRow]) -> bool:
    """Whether these rows have different cells in this column."""
    return len({column.cell_in(row) for row in rows}) > 1


def _counts_from_one(column: Column, rows: list[GridRow]) -> bool:
    """Whether this column numbers these rows 1, 2, 3 and so on, in any order."""
    numbers = {read_score(column.cell_in(row)) for row in rows}
    return numbers == set(range(1, len(rows) + 1))
