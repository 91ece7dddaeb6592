"""What a board widget shows, and how its rows are laid out in the room that there is."""

from collections.abc import Callable, Iterable
from types import MappingProxyType
from typing import NamedTuple

from app.tui.draft import TypedRow
from app.tui.widgets.board.games import GameLook, Marks
from app.tui.widgets.board.tiles import TOUCHING, Shape
from core import Board

COLUMN_GAP = 2
_ONE_COLUMN = 10  # rows; no more than this are never split
_PAGES = 6, 12, 14  # rows dealt on a sheet without an end; after these, ten at a time


class Sheet(NamedTuple):
    boards: tuple[Board, ...]
    look: GameLook
    tries: int | None
    draft: TypedRow | None = None
    marks: Marks = MappingProxyType({})
    counts: bool = True
    """Whether to say how many candidates are left."""
    lit: frozenset[int] = frozenset()
    """The rows that a hint or a warning names."""
    secrets: tuple[str, ...] = ()
    """Once the round is over."""
    likely_only: bool = False
    """Whether the counts are of likely candidates, as the coach's are."""

    def left(self, board: Board) -> int:
        """Return the count to show for a board."""
        return len(board.likely if self.likely_only else board.candidates)

    @property
    def played(self) -> int:
        return max(len(board.clues) for board in self.boards)

    @property
    def rows(self) -> int:
        """Played or waiting. A very long sheet is dealt a page at a time."""
        dealt = open_rows(self.played - (self.draft is None))
        return min(self.tries, max(dealt, 20)) if self.tries else dealt

    def is_digest(self, width: int) -> bool:
        """Whether several boards are too narrow for tiles. The guesses then stand once, at the
        left, and each board shows only its hits.
        """
        length, boards = self.boards[0].rules.length, len(self.boards)
        return boards > 1 and (length + 1) * (boards + 1) + 3 <= width < (3 * length + 2) * boards

    def abreast(self, width: int) -> tuple[int, int, list[int]]:
        """For several boards: a margin for row numbers, each board's width, and which are shown.

        If they don't all fit, the others come into view as these are solved.
        """
        boards, narrowest = self.boards, self.boards[0].rules.length + 1
        margin = 3 if width - 3 >= narrowest * len(boards) else 0
        margin += narrowest * self.is_digest(width)
        unsolved_first = sorted(range(len(boards)), key=lambda number: boards[number].solved)
        shown = sorted(unsolved_first[: max((width - margin) // narrowest, 1)])
        share, spare = divmod(width - margin, len(shown))
        return margin and margin + spare // 2, share, shown


def open_rows(played: int) -> int:
    """How many rows to show when there is no limit on tries."""
    return next((rows for rows in _PAGES if played < rows), (played // 10 + 1) * 10)


class Layout(NamedTuple):
    shape: Shape
    columns: int
    depth: int
    """Rows in a column."""
    numbers: int
    counts: int
    """The width that each of these has, if any."""


def lay_out(
    rows: int,
    size: tuple[int, int],
    spaced: Iterable[Shape],
    across: Callable[[Shape], int],
    margins: tuple[int, int],
    *,
    flows: bool = True,
) -> Layout:
    """The largest tiles that show every row, in several columns if the sheet is long and `flows`.

    Room between the rows is worth more than the counts. If nothing fits, the rows will scroll.
    """
    (width, height), (numbers, counts) = size, margins

    def most_columns(shape: Shape, *extras: int) -> int:
        fit = (width + COLUMN_GAP) // (across(shape) + sum(extras) + COLUMN_GAP)
        return fit if flows and rows > _ONE_COLUMN else min(fit, 1)

    for shapes in tuple(spaced), TOUCHING:
        for extras in (numbers, counts), (numbers, 0), (0, 0):
            for shape in shapes:
                depth = (height + shape.leading) // (shape.height + shape.leading)
                columns = -(-rows // max(depth, 1))
                if (
                    depth
                    and columns <= most_columns(shape, *extras)
                    and (extras[0] or columns == 1)
                ):
                    return Layout(shape, columns, -(-rows // columns), *extras)

    shape = next((each for each in TOUCHING if most_columns(each, numbers)), TOUCHING[-1])
    columns = most_columns(shape, numbers)
    return Layout(shape, max(columns, 1), max(height - 1, 1), numbers if columns else 0, 0)
