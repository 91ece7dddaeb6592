"""Reading the rows of a spreadsheet as games or results."""

from collections.abc import Iterator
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
    Finding,
    Found,
    Remark,
    Skipped,
    WordGame,
    quoted,
    safe_name,
    shortened_list,
)
from app.importing.readers.grid import Grid, GridRow, read_grid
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
    """A row that can't be taken, which is no reason to refuse the others."""


def read_table(text: str, today: date, answers: Answers) -> Iterator[Finding]:
    """Return what each row of a table holds. Raise `GameError` if the table can't be read."""
    grid = read_grid(text)
    headings = [heading.lower() for heading in grid.headings]
    if spreadsheet.is_export(headings):
        return (Finding(f"line {row.line}", _read_exported_row(row, headings)) for row in grid.rows)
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
        self._rows = grid.rows
        self._today = today
        self._date_order = answers.dates
        self._accepts_any_word = answers.newspaper
        self._layout = find_layout(grid, answers)
        check_layout(self._layout, grid, answers)
        self._puzzle_column = self._layout.puzzle if self._numbers_are_puzzles() else None

    def findings(self) -> Iterator[Finding]:
        """Yield what each row holds, and then a remark on any columns that weren't read."""
        for row in self._rows:
            yield from self._findings_in(row)
        if unread := [column.name for column in self._layout.unread]:
            names = listed(shortened_list(unread, _MOST_COLUMNS_NAMED))
            yield Finding("", Remark(f"nothing is taken from {names}"))

    def _findings_in(self, row: GridRow) -> Iterator[Finding]:
        """Yield a row's game, or each person's if they have a column of scores each."""
        layout = self._layout
        place = f"line {row.line}"
        if layout.is_another_game(row):
            yield Finding(place, Skipped(f"{quoted(_cell(layout.game, row))} is another game"))
            return
        score_columns: list[Column | None] = list(layout.scores)
        if layout.guesses and not layout.scores:
            score_columns = [None]
        for score_column in score_columns:
            player = self._player_of(row, score_column)
            for outcome in self._read_game(row, score_column):
                yield Finding(place, outcome, safe_name(player))

    def _player_of(self, row: GridRow, score_column: Column | None) -> str:
        """Return whose game this is. Where each person has a column, its heading says."""
        if score_column and len(self._layout.scores) > 1:
            return score_column.heading or f"column {score_column.number}"
        return _cell(self._layout.player, row)

    def _numbers_are_puzzles(self) -> bool:
        """Whether the table's column of numbers holds puzzles' numbers, and not those of rows."""
        column = self._layout.puzzle
        if column is None:
            return False
        numbers = []
        agreeing_with_dates = 0
        for row in self._rows[:_ROWS_COMPARED_WITH_DATES]:
            number = read_number(column.cell_in(row))
            if number is None:
                continue
            numbers.append(number)
            if _is_within_a_day(number, self._date_of(row)):
                agreeing_with_dates += 1
        if agreeing_with_dates > len(numbers) / 2:
            return True
        # Where dates disagree with the numbers, only the numbers' heading can overrule them.
        if self._layout.date and column.role is not ColumnRole.PUZZLE:
            return False
        # A count of rows would begin at 0 or 1.
        return bool(numbers) and min(numbers) > 1

    def _date_of(self, row: GridRow) -> str:
        """Return a row's date as one text, even if its year, month and day have a column each."""
        parts = [column.cell_in(row) for column in self._layout.date]
        if all(map(str.isdigit, parts)):
            return "-".join(parts)
        return " ".join(reversed(parts))

    def _read_game(self, row: GridRow, score_column: Column | None) -> list[Found]:
        """Return the game that a row holds, with any remarks, or the reason that it is skipped."""
        layout = self._layout
        score_cell = _cell(score_column, row)
        guesses = words_across(layout.guesses, row)
        secret = _cell(layout.secret, row).lower()

        share_cell = _cell(layout.share, row) or score_cell
        if shares := read_message(share_cell, self._date_of(row)):
            return _shares_with_words(shares, guesses, secret)
        if secret.isalpha() and not secret.isascii() and not self._accepts_any_word:
            return [Skipped(f"{quoted(secret)} can't be one of the newspaper's answers")]

        score = read_score(score_cell)
        if self._is_marked_as_lost(row, turns=score or len(guesses)):
            score = LOST
        # People write a word such as "fail" after their sixth guess.
        if len(guesses) > TRIES and read_score(guesses[-1]) == LOST:
            guesses.pop()
            score = LOST
        if not guesses and not score:
            reason = self._why_no_game(row, score_column)
            return [Skipped(reason)] if reason else []

        hard = read_flag(_cell(layout.hard, row)) is True or score_cell.endswith("*")
        try:
            return _game_from(self._puzzle_of(row), guesses, secret, score, hard=hard)
        except _BadRow as error:
            return [Skipped(str(error))]

    def _why_no_game(self, row: GridRow, score_column: Column | None) -> str | None:
        """Say what is wrong with a row that gives no game, or None for a missed day or talk."""
        layout = self._layout
        written = _cell(score_column, row) or _cell(layout.share, row)
        if has_squares(written):
            return f"{quoted(written)} isn't a whole share text of the newspaper's game"
        is_talk = score_column is not None and score_column.kind is CellKind.SHARE
        if written and not is_talk:
            return f"{quoted(written)} isn't a score"
        if in_place_of_guesses := joined_cells(layout.guesses, row).strip():
            return f"{quoted(in_place_of_guesses)} has no guesses in it"
        is_marked_as_won = read_outcome(_cell(layout.outcome, row))
        if is_marked_as_won and len(layout.scores) <= 1:
            return "it has neither guesses nor a score"
        return None

    def _is_marked_as_lost(self, row: GridRow, turns: int) -> bool:
        """Whether the table's column of wins, or of losses, says that this row's game was lost."""
        column = self._layout.outcome
        if column is None:
            return False
        cell = column.cell_in(row)
        has_only_ticks = all(map(is_a_tick, column.sample))
        if column.role is ColumnRole.FAILURE:
            return bool(cell) if has_only_ticks else read_flag(cell) is True
        if has_only_ticks:
            # A game that ended early was won, even if its tick was forgotten.
            return not cell and turns == TRIES
        return read_outcome(cell) is False

    def _puzzle_of(self, row: GridRow) -> int | None:
        """Return a row's puzzle, or None if the whole table has neither dates nor numbers.

        Raise `_BadRow` if this row has no usable date or number.
        """
        number = read_number(_cell(self._puzzle_column, row))
        if number is not None:
            return number
        if not self._layout.date and not self._puzzle_column:
            return None
        day = self._date_of(row)
        if not day:
            raise _BadRow("it has no date or number")
        return self._puzzle_on(day)

    def _puzzle_on(self, day: str) -> int:
        """Return a date's puzzle, read in the table's order. Raise `_BadRow` if it has none."""
        puzzles = dates.puzzles_by_order(day)
        if not puzzles:
            raise _BadRow(f"{quoted(day)} isn't a whole date")
        order_matters = len(puzzles) < len(dates.ORDERS) or len(set(puzzles.values())) > 1
        if order_matters and not self._date_order:
            cells = [dates.DateCell(row.line, self._date_of(row)) for row in self._rows]
            self._date_order = dates.order_of(cells, self._today)
        puzzle = puzzles.get(self._date_order or dates.ORDERS[0])
        if puzzle is None:
            raise _BadRow(f"{quoted(day)} isn't a date in the order of the others")
        if puzzle < 0:
            raise _BadRow(f"there was no Wordle yet on {quoted(day)}")
        return puzzle


def _cell(column: Column | None, row: GridRow) -> str:
    """Return a row's cell in a column, or an empty string if the table has no such column."""
    return column.cell_in(row) if column else ""


def _is_within_a_day(puzzle: int, day: str) -> bool:
    """Whether a date, read in any order, is this puzzle's day or one next to it."""
    return any(abs(puzzle - other) <= 1 for other in dates.puzzles_by_order(day).values())


def _shares_with_words(shares: list[Found], guesses: list[str], secret: str) -> list[Found]:
    """Return a row's share texts. A single one is followed by the game that its words make."""
    result = shares[0]
    if not guesses or len(shares) > 1 or not isinstance(result, Result):
        return shares
    score = result.turns if result.won else LOST
    try:
        game, *_remarks = _game_from(result.puzzle, guesses, secret, score, hard=result.hard)
    except _BadRow as error:
        return [result, Remark(f"{error}, so only its share text is taken")]
    if isinstance(game, WordGame):
        return [result, game]
    return [result, ONLY_SCORE]


def _game_from(
    puzzle: int | None, guesses: list[str], secret: str, score: int | None, *, hard: bool
) -> list[Found]:
    """Return a row's game and any remark: with its words if they are complete, else as a result.

    Raise `_BadRow` if its guesses, its secret and its score don't agree.
    """
    if _omits_the_winning_guess(guesses, secret, score):
        guesses = [*guesses, secret]
    if _is_a_whole_win(guesses, secret, score) or _is_a_whole_loss(guesses, secret, score):
        game = WordGame(puzzle, tuple(guesses), secret=secret or guesses[-1], hard=hard)
        may_be_lost = not secret and not score and len(guesses) >= TRIES
        return [game, _ASSUMED_WON] if may_be_lost else [game]

    if not score:
        raise _BadRow(f"its guesses don't end in {quoted(secret)}")
    if len(guesses) > score or (secret in guesses and len(guesses) > 1):
        raise _BadRow("its guesses and its score don't agree")
    if puzzle is None:
        raise _BadRow("a score needs a date or a puzzle's number")
    try:
        result = Result(puzzle, won=score != LOST, turns=min(score, TRIES), hard=hard)
    except GameError as error:
        raise _BadRow(error) from None
    return [result, ONLY_SCORE] if guesses or secret else [result]


def _omits_the_winning_guess(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether a row has all the guesses of a win but the last, which is the secret itself."""
    if not secret or secret in guesses:
        return False
    return len(guesses) < TRIES and score == len(guesses) + 1


def _is_a_whole_win(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether there are guesses, and they fit a win as far as a secret or a score is given."""
    if not guesses:
        return False
    ends_in_the_secret = not secret or guesses[-1] == secret
    return ends_in_the_secret and score in (None, len(guesses))


def _is_a_whole_loss(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether all six guesses miss a secret that is given, and no score says otherwise."""
    if not secret or secret in guesses:
        return False
    return len(guesses) == TRIES and score in (None, TRIES, LOST)
