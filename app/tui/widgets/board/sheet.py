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
    """The boards of one side in a round, with the row being typed and what to show beside them."""

    boards: tuple[Board, ...]
    look: GameLook
    tries: int | None
    """The most rows to show, or None if there is no limit."""
    draft: TypedRow | None = None
    """The row being typed, if there is one."""
    marks: Marks = NO_MARKS
    counts: bool = True
    """Whether to say how many candidates are left."""
    lit: frozenset[int] = frozenset()
    """The rows to highlight, because a hint or a warning names them."""
    secrets: tuple[str, ...] = ()
    """Each board's secret, once the round is over."""
    likely_only: bool = False
    """Whether the counts are of likely candidates, as the coach's are."""

    @property
    def has_several_boards(self) -> bool:
        return len(self.boards) > 1

    @property
    def word_length(self) -> int:
        return self.boards[0].rules.length

    @property
    def played(self) -> int:
        """The number of guesses that have been played."""
        return max(len(board.clues) for board in self.boards)

    @property
    def last_row_in_use(self) -> int:
        """The index of the row being typed or, if there is none, of the last guess."""
        if self.draft is None:
            return self.played - 1
        return self.played

    @property
    def rows(self) -> int:
        """The number of rows to show, both played and empty."""
        rows_so_far = open_rows(self.last_row_in_use)
        if not self.tries:
            return rows_so_far
        return min(self.tries, max(rows_so_far, _MOST_ROWS_AT_FIRST))

    def candidates_left(self, board: Board) -> int:
        """Return the number of a board's candidates, or of its likely ones if the sheet says so."""
        return len(board.likely if self.likely_only else board.candidates)


def open_rows(played: int) -> int:
    """Return how many rows a sheet with no limit on tries shows after this many guesses."""
    for rows in _FIRST_SIZES:
        if played < rows:
            return rows
    return (played // _LATER_GROWTH + 1) * _LATER_GROWTH
