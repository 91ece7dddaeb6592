"""Fitting boards into the available space: their tile size, their columns and their positions."""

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
    """The widths reserved on each side of a row's tiles. A width of 0 leaves that margin out."""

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
    """The space available to one board, and the number and width of the rows to fit in it."""

    width: int
    height: int
    row_count: int
    row_width: Callable[[Shape], int]
    """A function that returns the width of a row's tiles and feedback, given the tiles' shape."""
    may_split: bool
    """Whether the rows may be split among several columns, side by side."""

    def best_layout(self, spaced_shapes: Sequence[Shape], wanted: Margins) -> BoardLayout:
        """Return the best layout that shows every row or, if there is none, one that scrolls.

        `spaced_shapes` are the tile shapes that keep rows apart, the largest first. When space is
        short, the tiles shrink first, then the `wanted` margins are dropped (candidate counts
        before row numbers), and only then do the rows touch.
        """
        only_row_numbers = Margins(numbers=wanted.numbers)
        no_margins = Margins()
        margin_choices = [wanted, only_row_numbers, no_margins]
        for shapes in [spaced_shapes, TOUCHING]:  # TOUCHING shapes leave no line between rows
            for margins, shape in product(margin_choices, shapes):
                layout = self._layout_of_every_row(shape, margins)
                if layout is not None:  # every row fits
                    return layout
        return self._scrolling_layout(only_row_numbers)

    def _layout_of_every_row(self, shape: Shape, margins: Margins) -> BoardLayout | None:
        """Return a layout with this shape and these margins, or None if the rows don't all fit."""
        rows_that_fit = _how_many_fit(self.height, size=shape.height, gap=shape.row_spacing)
        if rows_that_fit < 1:
            return None
        column_count = ceil(self.row_count / rows_that_fit)
        if column_count > self._most_columns(shape, margins):
            return None
        if column_count > 1 and not margins.numbers:  # only numbers show the order of the columns
            return None
        return BoardLayout(shape, column_count, ceil(self.row_count / column_count), margins)

    def _scrolling_layout(self, margins: Margins) -> BoardLayout:
        """Return the most compact kind of layout, for a board whose rows can't all be shown.

        One line is kept free for the note of how many rows are out of view. If not even the
        narrowest tiles fit beside the margins, the margins are dropped.
        """
        rows_per_column = max(self.height - 1, 1)
        for shape in TOUCHING:  # the shapes that leave no line between rows, the widest first
            column_count = self._most_columns(shape, margins)
            if column_count:
                return BoardLayout(shape, column_count, rows_per_column, margins)
        narrowest_shape = TOUCHING[-1]
        return BoardLayout(narrowest_shape, 1, rows_per_column, Margins())

    def _most_columns(self, shape: Shape, margins: Margins) -> int:
        """Return how many columns of guesses fit side by side, which may be 0.

        A board that may not be split gets at most one.
        """
        column_width = margins.numbers + self.row_width(shape) + margins.counts
        columns = _how_many_fit(self.width, size=column_width, gap=COLUMN_GAP)
        return columns if self.may_split else min(columns, 1)


def _how_many_fit(space: int, *, size: int, gap: int) -> int:
    """Return how many things of this size fit in a space, with a gap between neighbours."""
    # Each thing is counted with a gap after it. The last needs none, so one gap is given for free.
    return (space + gap) // (size + gap)


class SideBySide(NamedTuple):
    """The horizontal arrangement of several boards that are drawn next to each other."""

    margin: int
    """The width at the left for the row numbers and, in a digest, the column of guesses."""
    board_width: int
    shown: list[int]
    """The indexes of the boards that there is room for."""
    is_digest: bool
    """Whether the compact "digest" form is used.

    In a digest, each guess is written once, at the left, and each board shows dots in place of the
    letters that missed.
    """

    def board_at(self, x: int) -> int | None:
        """Return the index of the board in this column of cells, or None for a margin."""
        position = (x - self.margin) // self.board_width
        return self.shown[position] if 0 <= position < len(self.shown) else None


def side_by_side(sheet: Sheet, width: int) -> SideBySide:
    """Divide a width among a sheet's boards, and choose which of them to show.

    If they don't all fit, unsolved boards are preferred, so a hidden board comes into view when
    another is solved. The boards that are shown keep their original order.
    """
    board_count = len(sheet.boards)
    min_board_width = sheet.word_length + 1  # one cell for each letter, and a space
    # A digest is a compact form that writes each guess only once, in a column at the left.
    is_digest = _suits_digest(sheet, width)

    margin = 0  # the width to the left of the first board
    has_room_for_row_numbers = _SHARED_NUMBERS_WIDTH + min_board_width * board_count <= width
    if has_room_for_row_numbers:
        margin += _SHARED_NUMBERS_WIDTH
    if is_digest:
        margin += min_board_width  # the column of guesses is as wide as the narrowest board

    boards_that_fit = max((width - margin) // min_board_width, 1)
    shown = _indexes_to_show(sheet, boards_that_fit)
    board_width, spare = divmod(width - margin, len(shown))
    if margin > 0:  # an existing margin takes half of the spare cells, to centre the boards
        margin += spare // 2
    return SideBySide(margin=margin, board_width=board_width, shown=shown, is_digest=is_digest)


def _indexes_to_show(sheet: Sheet, board_limit: int) -> list[int]:
    """Return the indexes of up to `board_limit` boards, in order, preferring unsolved boards.

    The board that the player has turned to is always among them.
    """
    unsolved = [index for index, board in enumerate(sheet.boards) if not board.solved]
    solved = [index for index, board in enumerate(sheet.boards) if board.solved]
    unsolved_first = unsolved + solved
    shown = unsolved_first[:board_limit]
    if sheet.turned_to is not None and sheet.turned_to not in shown:
        shown[-1] = sheet.turned_to
    return sorted(shown)


def _suits_digest(sheet: Sheet, width: int) -> bool:
    """Whether several boards should be drawn in the compact "digest" form at this width.

    A digest writes each guess once, in an extra column, and uses dots for missed letters. It is
    used when the width is too small for proper tiles, but has room for that extra column.
    """
    board_count = len(sheet.boards)
    min_board_width = sheet.word_length + 1  # one cell for each letter, and a space
    guess_column_width = min_board_width
    digest_width = _SHARED_NUMBERS_WIDTH + guess_column_width + min_board_width * board_count
    tiled_board_width = BAR.row_width(sheet.word_length)  # `BAR` is a tile of 3 cells by 1
    width_with_tiles = (tiled_board_width + COLUMN_GAP) * board_count
    return digest_width <= width < width_with_tiles
