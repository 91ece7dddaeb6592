"""A sheet: everything that the board and keyboard widgets are given to show."""

from types import MappingProxyType
from typing import NamedTuple

from app.tui.draft import TypedRow
from app.tui.widgets.board.look import GameLook, Marks
from core import Board

NO_MARKS: Marks = MappingProxyType({})

# A sheet without a limit on tries grows through these numbers of rows, and then by tens.
_FIRST_SIZES = 6, 12, 14
_LATER_GROWTH = 10
_MOST_ROWS_AT_FIRST = 20  # a sheet with a higher limit on tries grows to it as it is filled


class Sheet(NamedTuple):
    """Everything that the board and keyboard widgets need to display one side of a round."""

    boards: tuple[Board, ...]
    look: GameLook
    max_rows: int | None
    """The most rows to show, or None if there is no limit."""
    draft: TypedRow | None = None
    """The row being typed, if there is one."""
    marks: Marks = NO_MARKS
    shows_counts: bool = True
    """Whether to say how many candidates are left."""
    highlighted_rows: frozenset[int] = frozenset()
    """The indexes of the rows to highlight, because a hint or a warning refers to them."""
    secrets: tuple[str, ...] = ()
    """Each board's secret, once the round is over."""
    likely_only: bool = False
    """Whether to count only the likely candidates, as the coach does, and not the rare words."""
    turned_to: int | None = None
    """The index of the one board of several whose letters the keyboard is to show."""

    @property
    def has_several_boards(self) -> bool:
        return len(self.boards) > 1

    @property
    def word_length(self) -> int:
        return self.boards[0].rules.length

    @property
    def guess_count(self) -> int:
        """The number of guesses that have been played."""
        # A solved board takes no more guesses, so only the longest has them all.
        return max(len(board.clues) for board in self.boards)

    @property
    def last_row_in_use(self) -> int:
        """The index of the row being typed or, if there is none, of the last guess."""
        if self.draft is None:  # no row is open for typing
            return self.guess_count - 1
        return self.guess_count

    @property
    def row_count(self) -> int:
        """The number of rows to show, both played and empty.

        That is the limit on tries, if it is small. With a high limit or none, rows are added as the
        guesses fill them.
        """
        rows_above_last_in_use = self.last_row_in_use  # an index counts the rows before it
        rows_needed = rows_without_limit(rows_above_last_in_use)
        if not self.max_rows:  # there is no limit on tries
            return rows_needed
        if self.max_rows <= _MOST_ROWS_AT_FIRST:
            return self.max_rows
        # A high limit starts with `_MOST_ROWS_AT_FIRST` rows, and grows until it is reached.
        rows_wanted = max(rows_needed, _MOST_ROWS_AT_FIRST)
        return min(rows_wanted, self.max_rows)

    def candidates_left(self, board: Board) -> int:
        """Count the secrets still possible on a board, or only the likely ones if `likely_only`."""
        return len(board.likely if self.likely_only else board.candidates)


def rows_without_limit(guess_count: int) -> int:
    """Return how many rows to show after this many guesses, if there is no limit on tries.

    The board grows in steps, so that its layout seldom changes, and always has an empty row.
    """
    for row_count in _FIRST_SIZES:
        if guess_count < row_count:
            return row_count
    # Beyond those sizes, use the first multiple of `_LATER_GROWTH` that is above the count.
    return (guess_count // _LATER_GROWTH + 1) * _LATER_GROWTH
