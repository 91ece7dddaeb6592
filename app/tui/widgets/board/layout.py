"""How a sheet is fitted to its room: the size of its tiles, its columns, and its boards' places."""

from collections.abc import Callable, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.tiles import BAR, TOUCHING, Shape

COLUMN_GAP = 2
"""The fewest cells between two columns of rows, or between two boards that have tiles."""
_SHARED_NUMBERS_WIDTH = 3  # two digits and a space, for the row numbers of several boards


class Margins(NamedTuple):
    """The widths of what stands on each side of a row's tiles. A width of 0 leaves it out."""

    numbers: int = 0
    """The width for the row's number, at the left."""
    counts: int = 0
    """The width for the count of candidates, at the right."""


class BoardLayout(NamedTuple):
    """The way in which one board's rows are arranged."""

    shape: Shape
    columns: int
    rows_per_column: int
    margins: Margins


class BoardSpace(NamedTuple):
    """The room for one board, and what has to go in it."""

    width: int
    height: int
    rows: int
    row_width: Callable[[Shape], int]
    """Gives the width of a row's tiles and reply in a shape."""
    may_split: bool
    """Whether the rows may run on in further columns."""

    def best_layout(self, spaced_shapes: Sequence[Shape], wanted: Margins) -> BoardLayout:
        """Return the best layout that shows every row or, if there is none, one that scrolls.

        Room between the rows matters most, then the margins, and then the size of the tiles.
        """
        margin_choices = wanted, Margins(numbers=wanted.numbers), Margins()
        for shapes in spaced_shapes, TOUCHING:
            for margins, shape in product(margin_choices, shapes):
                layout = self._layout_of_every_row(shape, margins)
                if layout:
                    return layout
        return self._scrolling_layout(Margins(numbers=wanted.numbers))

    def _layout_of_every_row(self, shape: Shape, margins: Margins) -> BoardLayout | None:
        """Return a layout with this shape and these margins, or None if the rows don't all fit."""
        rows_that_fit = (self.height + shape.leading) // (shape.height + shape.leading)
        if rows_that_fit < 1:
            return None
        columns = ceil(self.rows / rows_that_fit)
        if columns > self._most_columns(shape, margins):
            return None
        if columns > 1 and not margins.numbers:  # only numbers show the order of the columns
            return None
        return BoardLayout(shape, columns, ceil(self.rows / columns), margins)

    def _scrolling_layout(self, margins: Margins) -> BoardLayout:
        """Return a layout of touching rows, which leaves a line to say how many are out of view."""
        rows_per_column = max(self.height - 1, 1)
        for shape in TOUCHING:
            columns = self._most_columns(shape, margins)
            if columns:
                return BoardLayout(shape, columns, rows_per_column, margins)
        return BoardLayout(TOUCHING[-1], 1, rows_per_column, Margins())

    def _most_columns(self, shape: Shape, margins: Margins) -> int:
        """Return how many columns of rows there may be, which is 0 if not even one fits."""
        column_width = margins.numbers + self.row_width(shape) + margins.counts
        columns = (self.width + COLUMN_GAP) // (column_width + COLUMN_GAP)
        return columns if self.may_split else min(columns, 1)


class SideBySide(NamedTuple):
    """The way in which several boards share a width."""

    margin: int
    """The width at the left, for the row numbers and a digest's guesses."""
    board_width: int
    shown: list[int]
    """The indexes of the boards that there is room for."""
    is_digest: bool
    """Whether the guesses stand once, at the left, and each board shows only its hits."""


def side_by_side(sheet: Sheet, width: int) -> SideBySide:
    """Share a width among a sheet's boards. Any that don't fit appear as others are solved."""
    board_count = len(sheet.boards)
    narrowest_board = sheet.word_length + 1
    is_digest = _suits_digest(sheet, width)

    margin = 0
    if _SHARED_NUMBERS_WIDTH + narrowest_board * board_count <= width:
        margin += _SHARED_NUMBERS_WIDTH
    if is_digest:
        margin += narrowest_board

    boards_that_fit = max((width - margin) // narrowest_board, 1)
    unsolved_first = sorted(range(board_count), key=lambda index: sheet.boards[index].solved)
    shown = sorted(unsolved_first[:boards_that_fit])
    board_width, spare = divmod(width - margin, len(shown))
    if margin:
        margin += spare // 2
    return SideBySide(margin=margin, board_width=board_width, shown=shown, is_digest=is_digest)


def _suits_digest(sheet: Sheet, width: int) -> bool:
    """Whether a width is too small for the boards' tiles, but has room for a column of guesses."""
    board_count = len(sheet.boards)
    narrowest_board = sheet.word_length + 1
    digest_width = _SHARED_NUMBERS_WIDTH + narrowest_board * (board_count + 1)
    width_with_tiles = (BAR.across(sheet.word_length) + COLUMN_GAP) * board_count
    return digest_width <= width < width_with_tiles
