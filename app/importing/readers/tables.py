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
from app.importing.readers.columns import (
    Column,
    cell_in,
    date_across,
    with_scores_restored,
    words_across,
)
from app.importing.readers.findings import (
    Exported,
    Found,
    FoundItem,
    Remark,
    Skipped,
    quoted,
    shortened_list,
)
from app.importing.readers.grid import Grid, grid_from_cells, read_grid, without_summaries
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.guess_rows import as_one_row, rows_of_each_game
from app.importing.readers.layout import Layout, find_layout
from app.importing.readers.questions import Answers
from app.importing.readers.row_games import BadRow, build_game, combine_shares_with_guesses
from app.importing.readers.shares import read_message
from app.importing.readers.unreadable import has_squares
from app.storage import spreadsheet
from app.storage.merging import Contents
from core import GameError
from core.history.newspaper import TRIES, Result
from core.phrases import listed

_MOST_COLUMNS_NAMED = 8
_MOST_LOSSES_FRACTION = 0.25
"""Even a weak player loses far fewer games than this."""
_LOSSES_ALWAYS_BELIEVED = 2


def read_table(text: str, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Return an iterator over the findings in the text of a table, such as a CSV file.

    The table is either this program's own CSV export, or in a layout that has to be worked out.
    Raise `GameError` if it can't be read.
    """
    return _read_grid(read_grid(text), today, answers)


def read_rows(
    rows: Iterable[Sequence[str]], today: date, answers: Answers, sheet: str = ""
) -> Iterator[FoundItem]:
    """Return an iterator over the findings in rows of cells, such as those of a workbook's sheet.

    Rows are numbered from 1, so empty ones should be included. `sheet` is the sheet's name, if
    its workbook has several. Raise `GameError` if the table can't be read.
    """
    grid = grid_from_cells(rows)._replace(sheet=sheet)
    return _read_grid(grid, today, answers)


def _read_grid(grid: Grid, today: date, answers: Answers) -> Iterator[FoundItem]:
    headings = [heading.lower() for heading in grid.headings]
    if spreadsheet.is_export(headings):
        return (
            FoundItem(f"line {row.line}", _read_exported_row(row, headings)) for row in grid.rows
        )
    grid = grid._replace(rows=without_summaries(grid.rows))
    grid = with_scores_restored(grid)
    layout = find_layout(grid, answers)
    if layout is None:
        return iter(())
    return _TableReader(grid, layout, today, answers).findings()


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

    def __init__(self, grid: Grid, layout: Layout, today: date, answers: Answers) -> None:
        self._grid = grid
        self._layout = layout
        self._today = today
        self._date_order = answers.dates
        """The order of the parts of a date, such as `dmy`, or None until that is known."""
        self._accepts_any_word = answers.is_new_york_times
        """Whether the player has said that these are the newspaper's games, whatever the words."""
        self._is_zero_a_loss = not (
            _has_other_marks_for_a_loss(layout) or _has_too_many_zeros(layout)
        )

    def findings(self) -> Iterator[FoundItem]:
        """Yield the table's games, a remark on any columns that weren't read, and its top."""
        if self._layout.has_a_row_for_each_guess:
            for rows in rows_of_each_game(self._grid.rows, self._layout):
                yield from self._findings_in_guess_rows(rows)
        else:
            for row in self._grid.rows:
                yield from self._findings_in(row)
        if unread := [column.name for column in self._layout.unread]:
            names = listed(shortened_list(unread, _MOST_COLUMNS_NAMED))
            yield FoundItem("", Remark(f"nothing is taken from {names}"))
        yield FoundItem("", self._layout.top)

    def _findings_in(self, row: GridRow) -> Iterator[FoundItem]:
        """Yield a row's game, or one game for each player if each has a column of scores."""
        layout = self._layout
        place = self._grid.place_of(row)
        if layout.is_another_game(row):
            game_name = quoted(cell_in(layout.game, row))
            yield FoundItem(place, Skipped(f"{game_name} is another game"))
        elif layout.players:
            for player, column in layout.players.items():
                if column.cell_in(row):
                    for found in self._read_game(row, column):
                        yield FoundItem(place, found, player)
        else:
            player = layout.player_in(row)
            for found in self._read_game(row, layout.score or layout.share):
                yield FoundItem(place, found, player)

    def _findings_in_guess_rows(self, rows: list[GridRow]) -> Iterator[FoundItem]:
        """Yield the game whose guesses are in these rows."""
        try:
            row = as_one_row(rows, self._layout)
        except BadRow as error:
            player = self._layout.player_in(rows[0])
            yield FoundItem(self._grid.place_of(rows[0]), Skipped(str(error)), player)
        else:
            yield from self._findings_in(row)

    def _read_game(self, row: GridRow, score_column: Column | None) -> list[Found]:
        """Read one game from a row, taking its score from `score_column` if there is one.

        Return a list of the game and any remarks on it, or of one `Skipped` if the row is invalid.
        The list is empty if the row has no game, as on a day that wasn't played. A shared Wordle
        result in the row takes precedence over its other cells.
        """
        layout = self._layout
        score_cell = cell_in(score_column, row)
        guesses = words_across(layout.guesses, row)
        secret = cell_in(layout.answer, row).lower()

        # A share text may have a column of its own, or be pasted in place of the score.
        share_cell = cell_in(layout.share, row) or score_cell
        if shares := read_message(share_cell, date_across(self._layout.date, row)):
            return combine_shares_with_guesses(shares, guesses, secret)
        if layout.players:
            secret = ""  # Without guesses, it would only bring a remark on each player's score.
        # An answer with a letter beyond A to Z suggests a Wordle in another language.
        secret_has_foreign_letters = secret.isalpha() and not secret.isascii()
        if secret_has_foreign_letters and not self._accepts_any_word:
            return [Skipped(f"{quoted(secret)} can't be one of the newspaper's answers")]

        if not self._is_zero_a_loss and read_number(score_cell) == 0:
            return [Skipped("0 may be a day that wasn't played: write X for a loss")]

        guesses, score = self._apply_loss_marks(row, guesses, read_score(score_cell))
        if not guesses and not score:
            reason = self._why_no_game(row, score_column)
            return [Skipped(reason)] if reason else []

        has_hard_mode_star = score_cell.endswith("*")  # as in "4/6*"
        hard = read_flag(cell_in(layout.hard, row)) is True or has_hard_mode_star
        try:
            return build_game(self._puzzle_of(row), guesses, secret, score, hard=hard)
        except BadRow as error:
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
        score_text = cell_in(score_column, row) or cell_in(layout.share, row)
        if has_squares(score_text):  # the coloured squares of a shared result
            return f"{quoted(score_text)} isn't a whole share text of the newspaper's game"
        # In a column of share texts, any other text is just conversation.
        is_chat_message = score_column is not None and score_column.kind is CellKind.SHARE
        if score_text and not is_chat_message:
            return f"{quoted(score_text)} isn't a score"
        text_in_guess_columns = " ".join(column.cell_in(row) for column in layout.guesses).strip()
        if text_in_guess_columns:
            return f"{quoted(text_in_guess_columns)} has no guesses in it"
        if read_outcome(cell_in(layout.won, row)):
            return "it has neither guesses nor a score"
        return None

    def _is_marked_as_lost(self, row: GridRow, turns: int) -> bool:
        """Whether the table's outcome column, such as `Won?` or `Failed`, marks this row as a loss.

        The column may hold words such as yes and no, or only ticks and blanks. `turns` is the row's
        score or number of guesses.
        """
        column = self._layout.won or self._layout.lost
        if column is None:
            return False
        cell = column.cell_in(row)
        has_only_ticks = all(map(is_a_tick, column.sample))
        if column is self._layout.lost:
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

        Return None if the table has no column for either. Raise `BadRow` if it has one, but this
        row's cell is unusable.
        """
        number = read_number(cell_in(self._layout.puzzle, row))
        if number is not None:
            return number
        if not self._layout.date and not self._layout.puzzle:
            return None
        day = date_across(self._layout.date, row)
        if not day:
            raise BadRow("it has no date or number")
        return self._puzzle_on(day)

    def _puzzle_on(self, day: str) -> int:
        """Return the puzzle number for the date text `day`. Raise `BadRow` if there is none.

        The first time that a date is ambiguous, like 03/04/24, the order of day and month is
        detected from all the table's dates and remembered. That may raise `AmbiguousDates`.
        """
        puzzles = dates.puzzles_by_order(day)
        if not puzzles:
            raise BadRow(f"{quoted(day)} isn't a whole date")
        if not self._date_order and _depends_on_order(puzzles):
            cells = [
                dates.DateCell(row.line, date_across(self._layout.date, row))
                for row in self._grid.rows
            ]
            self._date_order = dates.detect_order(cells, self._today)
        # If the order is still unknown, every order gives the same puzzle, so the first will do.
        order = self._date_order or dates.ORDERS[0]
        puzzle = puzzles.get(order)
        if puzzle is None:
            raise BadRow(f"{quoted(day)} isn't a date in the order of the others")
        if puzzle < 0:
            raise BadRow(f"there was no Wordle yet on {quoted(day)}")
        return puzzle


def _has_other_marks_for_a_loss(layout: Layout) -> bool:
    """Whether a table's scores have a loss that is written as something other than 0."""
    columns = [layout.score] if layout.score else layout.players.values()
    cells = {cell for column in columns for cell in column.sample}
    return any(read_score(cell) == LOST and read_number(cell) != 0 for cell in cells)


def _has_too_many_zeros(layout: Layout) -> bool:
    """Whether one of a group's players has more zeros than anybody has losses."""
    for column in layout.players.values():
        zeros = [cell for cell in column.sample if read_number(cell) == 0]
        if len(zeros) > max(_MOST_LOSSES_FRACTION * len(column.sample), _LOSSES_ALWAYS_BELIEVED):
            return True
    return False


def _depends_on_order(puzzle_by_order: Mapping[str, int]) -> bool:
    """Whether the order of day, month and year changes which puzzle a date means, if any.

    `puzzle_by_order` has the date's puzzle number for each order in which the date is valid.
    """
    is_invalid_in_some_order = len(puzzle_by_order) < len(dates.ORDERS)
    differs_by_order = len(set(puzzle_by_order.values())) > 1
    return is_invalid_in_some_order or differs_by_order
