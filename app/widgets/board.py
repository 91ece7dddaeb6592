"""The rows of guesses, with the row being typed."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import NamedTuple

from textual import events
from textual.timer import Timer

from app.widgets.drawing import Drawing
from app.widgets.lines import Line, Span, gap, width_of
from app.widgets.looks import Look, Marks
from app.widgets.tiles import DENSE, FLAT, LARGE, SMALL, SQUARE, TINY, Shape, Tile, tile_row
from core import Board

_SHAPES = (LARGE, SQUARE, FLAT, SMALL, DENSE, TINY)
_PAGE = 10  # a long sheet is dealt out this many rows at a time
_FRAME = 0.05  # seconds


class Sheet(NamedTuple):
    """What a board widget shows."""

    board: Board
    look: Look
    tries: int
    draft: str | None = None
    """The row being typed, if there is one."""
    marks: Marks = MappingProxyType({})


class _Frame(NamedTuple):
    turned: int | None = None
    """How many tiles of the last guess show their colour, while they turn over."""
    shift: int = 0
    """How far the draft is shaken."""


class BoardView(Drawing):
    """Takes the largest tiles that fit. Animations change the picture and never hold up a key."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet
        self._frame = _Frame()
        self._timer: Timer | None = None
        self._scrolled = 0

    def show(self, sheet: Sheet) -> None:
        before, self._sheet, self._scrolled = self._sheet, sheet, 0
        if sheet.board != before.board:
            self._play([])
        self.redraw()

    def edit(self, draft: str) -> None:
        self.show(self._sheet._replace(draft=draft))

    def reveal(self) -> None:
        self._play(_Frame(turned=count) for count in range(self._sheet.board.rules.length))

    def shake(self) -> None:
        self._play(_Frame(shift=shift) for shift in (-1, 1, -1, 1))

    def scroll_rows(self, rows: int) -> None:
        """Look back through a sheet that is taller than the widget."""
        hidden = max(0, len(self._sheet.board.clues) + 1 - self.size.height)
        self._scrolled = max(0, min(self._scrolled - rows, hidden))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_rows(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_rows(1)

    def _play(self, frames: Iterable[_Frame]) -> None:
        if self._timer:
            self._timer.stop()
        remaining = iter(frames)

        def step() -> None:
            frame = next(remaining, None)
            self._frame = frame or _Frame()
            self._timer = self.set_timer(_FRAME, step) if frame else None
            self.redraw()

        step()

    def draw(self, width: int, height: int) -> list[Line]:
        sheet, played = self._sheet, len(self._sheet.board.clues)
        current = played - (sheet.draft is None)
        rows = min(sheet.tries, (max(current, 0) // _PAGE + 1) * _PAGE)
        fitting = (
            s
            for s in _SHAPES
            if self._width(s) + self._gutter < width and s.down(rows) <= max(height, rows)
        )
        shape = next(fitting, DENSE if self._width(DENSE) <= width else TINY)
        gutter = self._gutter if self._width(shape) + self._gutter <= width else 0
        # The counts hang in the margin, and push the tiles off centre only as far as they must.
        spare = width - self._width(shape)
        margin = min(spare // 2, spare - gutter)
        first = max(0, min(current + 1, rows) - height - self._scrolled)
        lines: list[Line] = [[]] * ((height - shape.down(rows)) // 2)
        for row in range(first, min(rows, first + height)):
            shift = self._frame.shift if row == played else 0
            lines += [[gap(margin + shift), *line] for line in self._row(row, shape, gutter)]
            lines += [[]] * shape.leading
        return lines

    @property
    def _gutter(self) -> int:
        """Room for the number of candidates after a guess, which is seldom above half of them."""
        return 2 + len(str(self._sheet.board.counts[0] // 2))

    def _width(self, shape: Shape) -> int:
        return shape.across(self._sheet.board.rules.length) + width_of(self._reply(None, shape))

    def _reply(self, row: int | None, shape: Shape) -> Line:
        board = self._sheet.board
        reply = None if row is None else board.clues[row].reply
        line = self._sheet.look.reply(reply, board.rules.length, roomy=shape.spacing > 0)
        return [gap(1 + shape.spacing), *line] if line else []

    def _row(self, row: int, shape: Shape, gutter: int) -> list[Line]:
        board = self._sheet.board
        last = row == len(board.clues) - 1
        scored = row < len(board.clues) and not (last and self._frame.turned is not None)
        aside = self._reply(row if scored else None, shape)
        if gutter and scored and not (last and board.solved):
            aside.append(Span(str(board.counts[row + 1]).rjust(gutter - 1), "faint"))
        tiles = self._tiles(row)
        if shape.height + shape.leading == 1 and tiles[0].ink == "empty":
            tiles = [Tile("·", "faint")] * len(tiles)  # rows that touch would make one slab
        lines = tile_row(tiles, shape, self.inks)
        lines[shape.height // 2] += aside
        return lines

    def _tiles(self, row: int) -> list[Tile]:
        sheet, clues = self._sheet, self._sheet.board.clues
        length = sheet.board.rules.length
        if row < len(clues):
            tiles = sheet.look.played(clues[row], sheet.marks)
            if row == len(clues) - 1 and (turned := self._frame.turned) is not None:
                tiles[turned:] = map(sheet.look.typed, clues[row].guess[turned:])
            return tiles
        if row == len(clues) and sheet.draft is not None:
            return draft_tiles(map(sheet.look.typed, sheet.draft), length)
        return [Tile("", "empty")] * length


def draft_tiles(typed: Iterable[Tile], length: int) -> list[Tile]:
    """A row being typed: what it has so far, the cursor, and the places still to fill."""
    return [*typed, Tile("_", "draft"), *[Tile("", "draft")] * length][:length]
