"""Reading the rows of a spreadsheet as games or results."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from app.importing.readers import dates
from app.importing.readers.cells import (
    LOST,
    CellKind,
    is_a_tick,
    read_flag,
    read_number,
    read_outcome,
    read_score,
)
from app.importing.readers.columns import Column, words_across
from app.importing.readers.findings import (
    ONLY_SCORE,
    Exported,
    Found,
    FoundItem,
    Remark,
    Skipped,
    WordGame,
    quoted,
    safe_name,
    shortened_list,
)
from app.importing.readers.grid import Grid, GridRow, grid_from_cells, read_grid
from app.importing.readers.headings import ColumnRole
from app.importing.readers.layout import find_layout, joined_cells
from app.importing.readers.layout_checks import check_layout
from app.importing.readers.questions import Answers
from app.importing.readers.shares import read_message
from app.importing.readers.unreadable import has_squares
from app.storage import spreadsheet
from app.storage.merging import Contents
from core import GameError
from core.history.newspaper import TRIES, Result
from core.phrases import listed

_ROWS_COMPARED_WITH_DATES = 2000
"""How many rows are looked at, to judge whether a table's numbers are those of puzzles."""
_MOST_COLUMNS_NAMED = 8
_ASSUMED_WON = Remark("the table has no answers or scores, so a sixth guess is taken to have won")


class _BadRow(Exception):
    """Raised for a row that can't be imported. Only that row is skipped."""


def read_table(text: str, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Return an iterator over the findings in the text of a table, such as a CSV file.

    The table is either this program's own CSV export, or in a layout that has to be worked out.
    Raise `GameError` if it can't be read.
    """
    return _read_grid(read_grid(text), today, answers)


def read_rows(rows: Iterable[Sequence[str]], today: date, answers: Answers) -> Iterator[FoundItem]:
    """Return an iterator over the findings in rows of cells, such as those of a workbook's sheet.

    Rows are numbered from 1, so empty ones should be included. Raise `GameError` if the table
    can't be read.
    """
    return _read_grid(grid_from_cells(rows), today, answers)


def _read_grid(grid: Grid, today: date, answers: Answers) -> Iterator[FoundItem]:
    headings = [heading.lower() for heading in grid.headings]
    if spreadsheet.is_export(headings):
        return (
            FoundItem(f"line {row.line}", _read_exported_row(row, headings)) for row in grid.rows
        )
    return _TableReader(grid, today, answers).findings()


def _read_exported_row(row: GridRow, headings: list[str]) -> Exported | Skipped:
    """Return the round or the result in a row of our own CSV, or why it is skipped."""
    cells_by_heading = dict(zip(headings, row.cells, strict=False))
    try:
        played = spreadsheet.from_row(cells_by_heading)
    except GameError as error:
        return Skipped(str(error))
    if isinstance(played, Result):
        return Exported(Contents(results=[played]), faults=[])
    return Exported(Contents(records=[played]), faults=[])


class _TableReader:
    """A reader for a table that somebody has kept in a layout of their own."""

    def __init__(self, grid: Grid, today: date, answers: Answers) -> None:
        """Work out what each column holds. Raise `GameError` if the table can't be imported.

        `answers` has the player's replies to earlier questions about this table.
        """
        self._rows = grid.rows
        self._today = today
        self._date_order = answers.dates
        """The order of the parts of a date, such as `dmy`, or None until that is known."""
        self._accepts_any_word = answers.is_new_york_times
        """Whether the player has said that these are the newspaper's games, whatever the words."""
        self._layout = find_layout(grid, answers)
        check_layout(self._layout, grid, answers)
        self._puzzle_column = self._layout.puzzle if self._numbers_are_puzzles() else None

    def findings(self) -> Iterator[FoundItem]:
        """Yield what each row holds, and then a remark on any columns that weren't read."""
        for row in self._rows:
            yield from self._findings_in(row)
        if unread := [column.name for column in self._layout.unread]:
            names = listed(shortened_list(unread, _MOST_COLUMNS_NAMED))
            yield FoundItem("", Remark(f"nothing is taken from {names}"))

    def _findings_in(self, row: GridRow) -> Iterator[FoundItem]:
        """Yield a row's game, or one game for each player if each has a column of scores."""
        layout = self._layout
        place = f"line {row.line}"
        if layout.is_another_game(row):
            game_name = quoted(_cell(layout.game, row))
            yield FoundItem(place, Skipped(f"{game_name} is another game"))
            return
        score_columns: list[Column | None] = list(layout.scores)
        if layout.guesses and not layout.scores:
            # The row still has one game, which is read from its guesses alone.
            score_columns = [None]
        for score_column in score_columns:
            player = self._player_of(row, score_column)
            for found in self._read_game(row, score_column):
                yield FoundItem(place, found, safe_name(player))

    def _player_of(self, row: GridRow, score_column: Column | None) -> str:
        """Return the name of a game's player, or an empty string if the table doesn't give names.

        If the table has a score column for each player, the name is that column's heading.
        """
        if score_column and len(self._layout.scores) > 1:
            return score_column.heading or f"column {score_column.number}"
        return _cell(self._layout.player, row)

    def _numbers_are_puzzles(self) -> bool:
        """Whether the table's column of numbers holds Wordle puzzle numbers, and not row numbers.

        It does if most of the numbers match their rows' dates. Numbers that don't match the dates
        are trusted only under a heading such as `Puzzle`, or if the table has no dates. Even then
        they mustn't begin at 0 or 1, as row numbers do.
        """
        column = self._layout.puzzle
        if column is None:
            return False
        numbers = []
        agreeing_row_count = 0
        for row in self._rows[:_ROWS_COMPARED_WITH_DATES]:
            number = read_number(column.cell_in(row))
            if number is None:
                continue
            numbers.append(number)
            if _is_within_a_day(number, self._date_text_of(row)):
                agreeing_row_count += 1
        if agreeing_row_count > len(numbers) / 2:
            return True
        is_headed_as_puzzles = column.role is ColumnRole.PUZZLE
        if self._layout.date and not is_headed_as_puzzles:
            return False
        return bool(numbers) and min(numbers) > 1

    def _date_text_of(self, row: GridRow) -> str:
        """Return a row's date as one string, or an empty string if it has none.

        Separate columns for year, month and day are joined as `2024-5-3`, or as `3 May 2024` if the
        month is a name.
        """
        parts = [column.cell_in(row) for column in self._layout.date]
        if len(parts) == 1:  # one column has the whole date
            return parts[0]
        # The parts are in the order year, month, day. There are none if the table has no dates.
        if all(map(str.isdigit, parts)):
            return "-".join(parts)
        return " ".join(reversed(parts))

    def _read_game(self, row: GridRow, score_column: Column | None) -> list[Found]:
        """Read one game from a row, taking its score from `score_column` if there is one.

        Return a list of the game and any remarks on it, or of one `Skipped` if the row is invalid.
        The list is empty if the row has no game, as on a day that wasn't played. A shared Wordle
        result in the row takes precedence over its other cells.
        """
        layout = self._layout
        score_cell = _cell(score_column, row)
        guesses = words_across(layout.guesses, row)
        secret = _cell(layout.secret, row).lower()

        # A share text may have a column of its own, or be pasted in place of the score.
        share_cell = _cell(layout.share, row) or score_cell
        if shares := read_message(share_cell, self._date_text_of(row)):
            return _combine_shares_with_guesses(shares, guesses, secret)
        # An answer with a letter beyond A to Z suggests a Wordle in another language.
        secret_has_foreign_letters = secret.isalpha() and not secret.isascii()
        if secret_has_foreign_letters and not self._accepts_any_word:
            return [Skipped(f"{quoted(secret)} can't be one of the newspaper's answers")]

        guesses, score = self._apply_loss_marks(row, guesses, read_score(score_cell))
        if not guesses and not score:
            reason = self._why_no_game(row, score_column)
            return [Skipped(reason)] if reason else []

        has_hard_mode_star = score_cell.endswith("*")  # as in "4/6*"
        hard = read_flag(_cell(layout.hard, row)) is True or has_hard_mode_star
        try:
            return _build_game(self._puzzle_of(row), guesses, secret, score, hard=hard)
        except _BadRow as error:
            return [Skipped(str(error))]

    def _apply_loss_marks(
        self, row: GridRow, guesses: list[str], score: int | None
    ) -> tuple[list[str], int | None]:
        """Return a row's guesses and score, with the score `LOST` if something else marks a loss.

        The mark may be in an outcome column. Or it may be a word such as "fail" after the sixth
        guess, which is then dropped from the guesses.
        """
        turns_taken = score if score else len(guesses)
        if self._is_marked_as_lost(row, turns_taken):
            score = LOST
        if len(guesses) > TRIES and read_score(guesses[-1]) == LOST:
            return guesses[:-1], LOST
        return guesses, score

    def _why_no_game(self, row: GridRow, score_column: Column | None) -> str | None:
        """Return the reason that a row with no usable guesses or score is skipped.

        Return None if there is nothing to report, because the row is a day that wasn't played or an
        ordinary chat message.
        """
        layout = self._layout
        score_text = _cell(score_column, row) or _cell(layout.share, row)
        if has_squares(score_text):  # the coloured squares of a shared result
            return f"{quoted(score_text)} isn't a whole share text of the newspaper's game"
        # In a column of share texts, any other text is just conversation.
        is_chat_message = score_column is not None and score_column.kind is CellKind.SHARE
        if score_text and not is_chat_message:
            return f"{quoted(score_text)} isn't a score"
        text_in_guess_columns = joined_cells(layout.guesses, row).strip()
        if text_in_guess_columns:
            return f"{quoted(text_in_guess_columns)} has no guesses in it"
        is_marked_as_won = read_outcome(_cell(layout.outcome, row))
        # With a column for each player, the win may be somebody else's.
        has_several_players = len(layout.scores) > 1
        if is_marked_as_won and not has_several_players:
            return "it has neither guesses nor a score"
        return None

    def _is_marked_as_lost(self, row: GridRow, turns: int) -> bool:
        """Whether the table's outcome column, such as `Won?` or `Failed`, marks this row as a loss.

        The column may hold words such as yes and no, or only ticks and blanks. `turns` is the row's
        score or number of guesses.
        """
        column = self._layout.outcome
        if column is None:
            return False
        cell = column.cell_in(row)
        has_only_ticks = all(map(is_a_tick, column.sample))
        if column.role is ColumnRole.FAILURE:
            # Under a heading such as `Failed`, a tick or a yes is a loss.
            return bool(cell) if has_only_ticks else read_flag(cell) is True
        # Under a heading such as `Won?`, a missing tick or a no is a loss.
        if has_only_ticks:
            # A game that ended early was won, even if its tick was forgotten.
            is_unticked = not cell
            used_every_try = turns == TRIES
            return is_unticked and used_every_try
        return read_outcome(cell) is False

    def _puzzle_of(self, row: GridRow) -> int | None:
        """Return a row's puzzle number, from its own number or else from its date.

        Return None if the table has no column for either. Raise `_BadRow` if it has one, but this
        row's cell is unusable.
        """
        number = read_number(_cell(self._puzzle_column, row))
        if number is not None:
            return number
        if not self._layout.date and not self._puzzle_column:
            return None
        day = self._date_text_of(row)
        if not day:
            raise _BadRow("it has no date or number")
        return self._puzzle_on(day)

    def _puzzle_on(self, day: str) -> int:
        """Return the puzzle number for the date text `day`. Raise `_BadRow` if there is none.

        The first time that a date is ambiguous, like 03/04/24, the order of day and month is
        detected from all the table's dates and remembered. That may raise `AmbiguousDates`.
        """
        puzzles = dates.puzzles_by_order(day)
        if not puzzles:
            raise _BadRow(f"{quoted(day)} isn't a whole date")
        if not self._date_order and _depends_on_order(puzzles):
            cells = [dates.DateCell(row.line, self._date_text_of(row)) for row in self._rows]
            self._date_order = dates.detect_order(cells, self._today)
        # If the order is still unknown, every order gives the same puzzle, so the first will do.
        order = self._date_order or dates.ORDERS[0]
        puzzle = puzzles.get(order)
        if puzzle is None:
            raise _BadRow(f"{quoted(day)} isn't a date in the order of the others")
        if puzzle < 0:
            raise _BadRow(f"there was no Wordle yet on {quoted(day)}")
        return puzzle


def _cell(column: Column | None, row: GridRow) -> str:
    """Return a row's cell in a column, or an empty string if the table has no such column."""
    return column.cell_in(row) if column else ""


def _is_within_a_day(puzzle: int, day: str) -> bool:
    """Whether any reading of the date text `day` is within one day of this puzzle number's date."""
    puzzles_of_the_date = dates.puzzles_by_order(day).values()
    return any(abs(puzzle - other) <= 1 for other in puzzles_of_the_date)


def _depends_on_order(puzzle_by_order: Mapping[str, int]) -> bool:
    """Whether the order of day, month and year changes which puzzle a date means, if any.

    `puzzle_by_order` has the date's puzzle number for each order in which the date is valid.
    """
    is_invalid_in_some_order = len(puzzle_by_order) < len(dates.ORDERS)
    differs_by_order = len(set(puzzle_by_order.values())) > 1
    return is_invalid_in_some_order or differs_by_order


def _combine_shares_with_guesses(
    shares: list[Found], guesses: list[str], secret: str
) -> list[Found]:
    """Combine the shared results in a row with the guesses and secret from its other columns.

    A share text gives a `Result`, which has a score but no words. If the row's guesses complete it,
    a `WordGame` is added after it. If they don't, a remark says why they aren't used.
    """
    if not guesses:
        return shares
    result = shares[0]
    # The guesses can only be matched to a single result that was read successfully.
    if len(shares) > 1 or not isinstance(result, Result):
        return shares
    score = result.turns if result.won else LOST
    try:
        game, *_remarks = _build_game(result.puzzle, guesses, secret, score, hard=result.hard)
    except _BadRow as error:
        return [result, Remark(f"{error}, so only its share text is taken")]
    if isinstance(game, WordGame):
        return [result, game]
    return [result, ONLY_SCORE]  # a remark that the row's words don't make a whole game


def _build_game(
    puzzle: int | None, guesses: list[str], secret: str, score: int | None, *, hard: bool
) -> list[Found]:
    """Build a game from a row's cells, and return a list of it and any remark on it.

    The game is a `WordGame` if all of its words are known, and otherwise a `Result` with only the
    score. `secret` is empty if the row doesn't give the answer. `score` is the number of guesses,
    `LOST` for a loss, or None if it isn't given. Raise `_BadRow` if these contradict each other, or
    aren't enough for a game.
    """
    if _omits_the_winning_guess(guesses, secret, score):
        guesses = [*guesses, secret]
    if _is_a_complete_win(guesses, secret, score) or _is_a_complete_loss(guesses, secret, score):
        game = WordGame(puzzle, tuple(guesses), secret=secret or guesses[-1], hard=hard)
        # With neither a secret nor a score, nothing shows whether a sixth guess was right.
        may_be_lost = not secret and not score and len(guesses) >= TRIES
        return [game, _ASSUMED_WON] if may_be_lost else [game]
    return _build_result(puzzle, guesses, secret, score, hard=hard)


def _build_result(
    puzzle: int | None, guesses: list[str], secret: str, score: int | None, *, hard: bool
) -> list[Found]:
    """Build a `Result`, which has only a score, from a row whose words aren't a whole game.

    If the row has some words, a remark follows to say that they aren't kept. Raise `_BadRow` if the
    score or the puzzle is missing, or if the guesses contradict the score.
    """
    if not score:
        # Only the guesses could have given the score, and they don't reach the secret.
        raise _BadRow(f"its guesses don't end in {quoted(secret)}")
    # A row may give the winning word alone. With other guesses, it should have been a whole game.
    lists_a_win = secret in guesses and len(guesses) > 1
    if len(guesses) > score or lists_a_win:
        raise _BadRow("its guesses and its score don't agree")
    if puzzle is None:
        raise _BadRow("a score needs a date or a puzzle's number")
    try:
        won = score != LOST
        turns = min(score, TRIES)  # `LOST` is 7, but a lost game took all 6 tries
        result = Result(puzzle, won=won, turns=turns, hard=hard)
    except GameError as error:
        raise _BadRow(error) from None
    has_words = bool(guesses or secret)
    return [result, ONLY_SCORE] if has_words else [result]


def _omits_the_winning_guess(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether a row lists only a win's wrong guesses, and leaves out the last, correct one."""
    if not secret or secret in guesses:
        return False
    return len(guesses) < TRIES and score == len(guesses) + 1


def _is_a_complete_win(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether these are all the guesses of a won game.

    The last guess must be the secret, and the number of guesses must be the score. Each check is
    skipped if the row doesn't give that value.
    """
    if not guesses:
        return False
    agrees_with_secret = secret == "" or guesses[-1] == secret
    agrees_with_score = score is None or score == len(guesses)
    return agrees_with_secret and agrees_with_score


def _is_a_complete_loss(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether these are all six guesses of a lost game whose secret is known.

    The score may be missing, a loss, or 6, which some people write for six wrong guesses.
    """
    if not secret or secret in guesses:
        return False
    return len(guesses) == TRIES and score in (None, TRIES, LOST)
