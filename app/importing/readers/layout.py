"""Working out which column of a table holds each part of a game, from its cells and heading."""

from typing import NamedTuple

from app.importing.readers.calendar_names import are_weekdays
from app.importing.readers.cells import CellKind, read_flag, read_outcome, read_words
from app.importing.readers.columns import SAMPLE_SIZE, Column, Columns, columns_of
from app.importing.readers.grid import Grid, GridRow
from app.importing.readers.headings import ColumnRole, guess_number_in, names_another_game
from app.importing.readers.player_column import find_player_column
from app.importing.readers.questions import Answers
from app.importing.readers.score_columns import chosen_column, likeliest_scores
from core import GameError

_MIN_ROWS_TO_EXPECT_VARIATION = 3
"""The fewest games that are expected to differ in their numbers of guesses."""


class ColumnLayout(NamedTuple):
    """The columns that hold each part of a game. A part is None or empty if the table lacks it."""

    columns: Columns
    """All the columns that were considered."""
    date: list[Column]
    """One column of dates, or else those of the year, the month and the day."""
    puzzle: Column | None
    """A column of numbers, which may be the puzzles'."""
    guesses: list[Column]
    secret: Column | None
    scores: list[Column]
    """One column of scores or share texts, or several if each person has one."""
    share: Column | None
    """A column of share texts, beside one of scores."""
    outcome: Column | None
    """A column that says whether each game was won or lost."""
    hard: Column | None
    """A column that says whether each game was played in hard mode."""
    player: Column | None
    game: Column | None
    """A column with the name of each row's game, where Wordle is one of several."""

    @property
    def unread(self) -> list[Column]:
        """The columns that weren't recognised as any part of a game, and so are ignored."""
        read: list[Column | None] = [*self.date, *self.guesses, *self.scores]
        read += [self.puzzle, self.secret, self.share, self.outcome]
        read += [self.hard, self.player, self.game]
        return [column for column in self.columns if column not in read]

    def is_another_game(self, row: GridRow) -> bool:
        """Whether the table has a column for the game's name, and this row's name isn't Wordle."""
        return self.game is not None and self.game.cell_in(row).lower() != "wordle"


class _WordColumns(NamedTuple):
    """The columns of a table that hold words of its games."""

    guesses: list[Column]
    """The columns of guesses, in the order in which they were played."""
    secrets: list[Column]
    """The columns that may hold the secret, the likeliest first."""


def find_layout(grid: Grid, answers: Answers) -> ColumnLayout:
    """Work out which of a table's columns hold the date, the guesses, the score and so on.

    `answers` are the player's replies to the import's questions, and may name the score column.
    Raise `GameError` if that column doesn't exist, or if the grid is several tables side by side.
    """
    columns = Columns(column for column in columns_of(grid) if not _holds_weekdays(column))
    guesses, secrets = _find_word_columns(grid, columns)
    outcomes = _find_outcome_columns(columns)

    has_headed_guesses = bool(guesses and grid.headings)
    scores, shares = _find_score_and_share_columns(
        columns, answers, outcomes, has_headed_guesses=has_headed_guesses
    )

    # A column of first guesses, with no answers or scores, isn't enough to make games from.
    if are_only_openers(guesses) and not secrets and not scores:
        guesses = []

    date = _find_date_columns(columns)
    puzzle = _find_puzzle_column(columns, taken=date + scores)
    day_column = date[-1] if date else puzzle  # of year, month and day, the day is last
    player = _find_people_column(grid, columns, scores + guesses, secrets, day_column)
    return ColumnLayout(
        columns=columns,
        date=date,
        puzzle=puzzle,
        guesses=guesses,
        secret=_first(secrets),
        scores=scores,
        share=_first(shares),
        outcome=_first(outcomes),
        hard=_find_hard_mode_column(columns),
        player=player,
        game=_find_game_name_column(columns),
    )


def _find_people_column(
    grid: Grid,
    columns: Columns,
    game_columns: list[Column],
    secret_columns: list[Column],
    day_column: Column | None,
) -> Column | None:
    """Return the column that names the player of each row's game, if there is one.

    `game_columns` hold the scores and guesses, and `day_column` the date or the puzzle's number.
    """
    known_by_heading = columns.having(ColumnRole.PLAYER)
    if known_by_heading:
        return known_by_heading[0]
    # Without a heading such as "Player", look for names under the unrecognised headings.
    taken = game_columns + secret_columns
    spare_columns = [column for column in columns.having(None) if column not in taken]
    return find_player_column(grid.rows, spare_columns, game_columns, day_column)


def _find_game_name_column(columns: Columns) -> Column | None:
    """Return the column that says which game each row is of, such as "Wordle", if there is one."""
    # The heading "Game" has the role COUNT, since it often numbers the games instead.
    return _first([column for column in columns.having(ColumnRole.COUNT) if _names_games(column)])


def are_only_openers(guesses: list[Column]) -> bool:
    """Whether these guess columns give only each game's first guess: one column of single words."""
    return len(guesses) == 1 and guesses[0].kind is CellKind.WORD


def last_word(columns: list[Column], row: GridRow) -> str | None:
    """Return the last word that a row has in these columns, or None if it has none."""
    words = read_words(joined_cells(columns, row))
    return words[-1] if words else None


def joined_cells(columns: list[Column], row: GridRow) -> str:
    """Return a row's cells in these columns, with spaces between them."""
    return " ".join(column.cell_in(row) for column in columns)


def _holds_weekdays(column: Column) -> bool:
    """Whether a column holds the names of weekdays.

    Such a column is ignored, because five-letter names such as `mardi` could be taken for guesses.
    """
    if column.kind not in (CellKind.TEXT, CellKind.WORD):
        return False
    # The heading must be unrecognised, or be one such as "Day", which has the role COUNT.
    if column.role not in (None, ColumnRole.COUNT):
        return False
    # `are_weekdays` ignores all but letters, so alone it would accept a cell such as "3 Mar".
    all_begin_with_letters = all(cell[0].isalpha() for cell in column.sample)
    return all_begin_with_letters and are_weekdays(column.sample)


def _names_games(column: Column) -> bool:
    """Whether a column has the name of Wordle, or of a game like it, in any cell."""
    return any(cell.lower() == "wordle" or names_another_game(cell) for cell in column.sample)


def _find_score_and_share_columns(
    columns: Columns, answers: Answers, outcomes: list[Column], *, has_headed_guesses: bool
) -> tuple[list[Column], list[Column]]:
    """Return the columns of scores, and any others with results pasted from Wordle's Share button.

    `answers.score` is the score column that the player has chosen, if any. Otherwise the likeliest
    are picked, apart from the `outcomes`, which only say whether each game was won.
    """
    shares = columns.of_kind(CellKind.SHARE)
    if answers.score:
        scores = [chosen_column(columns, answers.score)]
    else:
        non_outcome_columns = Columns(column for column in columns if column not in outcomes)
        scores = likeliest_scores(non_outcome_columns, has_guesses=has_headed_guesses)
        # Shared results are more reliable than numbers under an unrecognised heading.
        if shares and all(column.role is None for column in scores):
            return shares, []  # they serve as the scores, and so aren't read a second time
    # The role OTHER marks a heading that is known to be no part of a game, such as a note.
    return scores, [column for column in shares if column.role is not ColumnRole.OTHER]


def _find_outcome_columns(columns: Columns) -> list[Column]:
    """Return the columns that say whether each game was won or lost, the likeliest first."""
    candidates = [
        *columns.having(ColumnRole.OUTCOME),
        *columns.having(ColumnRole.FAILURE),
        *columns.having(ColumnRole.SCORE, CellKind.TEXT),
    ]
    return [column for column in candidates if column.is_readable_by(read_outcome)]


def _find_hard_mode_column(columns: Columns) -> Column | None:
    """Return the column that says which games were in hard mode, if there is one.

    A column is known by its heading or, failing that, by having the word "hard" as a cell. Its
    cells must read as yes or no, where "hard" counts as yes.
    """
    known_by_heading = columns.having(ColumnRole.HARD)
    known_by_cells = [column for column in columns if _has_cell(column, "hard")]
    candidates = known_by_heading + known_by_cells
    return _first([column for column in candidates if column.is_readable_by(read_flag)])


def _has_cell(column: Column, word: str) -> bool:
    """Whether one of a column's sampled cells is this word, in any letter case."""
    return any(cell.lower() == word for cell in column.sample)


def _find_puzzle_column(columns: Columns, taken: list[Column]) -> Column | None:
    """Return the column that is likeliest to hold puzzles' numbers, of those not yet `taken`."""
    candidates = [
        *columns.having(ColumnRole.PUZZLE, CellKind.NUMBER),
        *columns.having(ColumnRole.COUNT, CellKind.NUMBER),  # it may only number the rows
        *columns.having(None, CellKind.NUMBER),  # its heading is unknown
    ]
    return _first([column for column in candidates if column not in taken])


def _find_date_columns(columns: Columns) -> list[Column]:
    """Return the columns that give each row's date.

    That is one column of whole dates, or separate columns for the year (if present), the month and
    the day, or an empty list. Raise `GameError` if two date columns have the same heading, which
    means that the file has several tables side by side.
    """
    named_dates = columns.having(ColumnRole.DATE, CellKind.DATE)
    headings = {column.heading for column in named_dates}
    if len(headings) < len(named_dates):
        raise GameError("it has several tables side by side: put one under the other")
    dates = named_dates + columns.of_kind(CellKind.DATE)  # a heading such as "Date" is preferred
    if dates:
        return [dates[0]]

    years = columns.having(ColumnRole.YEAR)
    months = columns.having(ColumnRole.MONTH)
    # The heading "Day" has the role COUNT, because elsewhere it may number the puzzles.
    days = [
        column for column in columns.having(ColumnRole.COUNT) if column.heading.lower() == "day"
    ]
    if months and days:
        return years[:1] + months[:1] + days[:1]
    # If its cells aren't dates after all, each row will be skipped with that reason.
    return columns.having(ColumnRole.DATE)[:1]


def _find_word_columns(grid: Grid, columns: Columns) -> _WordColumns:
    """Find the columns that hold the guesses, and those that may hold the secret (the answer).

    Headings such as `Guess 1` and `Answer` are used if there are any. Otherwise the guesses are
    inferred from the remaining columns of five-letter words.
    """
    secrets = columns.having(ColumnRole.SECRET, CellKind.WORD)
    secrets += columns.having(ColumnRole.PUZZLE, CellKind.WORD)  # as under the heading "Wordle"
    named_guesses = columns.having(ColumnRole.GUESS, CellKind.WORD, CellKind.WORDS)
    if named_guesses:
        in_order = sorted(named_guesses, key=lambda column: guess_number_in(column.heading))
        return _WordColumns(in_order, secrets)

    # A column with several words in a cell can't hold the secret, whatever its heading says.
    unnamed = columns.having(ColumnRole.SECRET, CellKind.WORDS)
    unnamed += columns.having(None, CellKind.WORD, CellKind.WORDS)
    unnamed.sort(key=lambda column: column.position)
    return _infer_word_columns(grid, unnamed, secrets)


def _infer_word_columns(grid: Grid, unnamed: list[Column], secrets: list[Column]) -> _WordColumns:
    """Tell guesses from secrets by their cells, in a table where no heading names the guesses.

    `unnamed` are the columns of words to sort out, from left to right. `secrets` are the columns
    whose headings already say that they hold the secret.
    """
    if not unnamed:
        return _WordColumns([], secrets)
    # The first column, if any, that has all of a game's guesses in one cell.
    whole_games = [column for column in unnamed if column.kind is CellKind.WORDS][:1]
    rows = grid.rows[:SAMPLE_SIZE]

    # The first or the last column holds the secret, if it usually equals the row's last guess.
    for end_column in (unnamed[0], unnamed[-1]):
        other_columns = [column for column in unnamed if column != end_column]
        guesses = whole_games or other_columns
        if end_column in guesses:  # it has whole games, so it can't be the secret too
            continue
        if _mostly_repeats_last_guess(end_column, guesses, rows):
            return _WordColumns(guesses, [*secrets, end_column])

    if whole_games:
        return _WordColumns(whole_games, secrets)
    if _could_be_guesses(grid, unnamed, has_secret_column=bool(secrets)):
        return _WordColumns(unnamed, secrets)
    return _WordColumns([], secrets)


def _could_be_guesses(grid: Grid, columns: list[Column], *, has_secret_column: bool) -> bool:
    """Whether columns with one word in each cell could hold each game's guesses, in order."""
    if len(columns) == 1:  # one word a row can't be a game's guesses
        return False
    # Beside a column of secrets, or with no headings to say otherwise, words are taken as guesses.
    if has_secret_column or not grid.headings:
        return True
    sampled_rows = grid.rows[:SAMPLE_SIZE]
    if len(sampled_rows) < _MIN_ROWS_TO_EXPECT_VARIATION:
        return True
    # Games differ in length, so real guess columns have blank cells. Columns that are always
    # full hold something else, such as a fixed pair of opening words.
    return not all(column.is_full for column in columns)


def _mostly_repeats_last_guess(column: Column, guesses: list[Column], rows: list[GridRow]) -> bool:
    """Whether, in most rows, this column's cell equals the last word in the `guesses` columns.

    That suggests that the column holds the answers, since a won game ends with its answer.
    """
    matching_rows = [row for row in rows if last_word(guesses, row) == column.cell_in(row).lower()]
    return len(matching_rows) > len(rows) / 2


def _first(columns: list[Column]) -> Column | None:
    return columns[0] if columns else None
