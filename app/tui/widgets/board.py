"""The rows of guesses, with the row being typed."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import NamedTuple

from textual import events
from textual.timer import Timer

from app.tui.widgets.drawing import Drawing
from app.tui.widgets.games import Look, Marks
from app.tui.widgets.lines import Line, Span, beside, gap, padded, width_of
from app.tui.widgets.tiles import DENSE, LARGE, SHAPES, TINY, Shape, Tile, fitting, tile_row
from core import Board

_FIRST_PAGE, _PAGE = 6, 10  # rows dealt at a time, on a sheet that is long or has no end
_FRAME = 0.05  # seconds


class Sheet(NamedTuple):
    """What a board widget shows."""

    boards: tuple[Board, ...]
    look: Look
    tries: int | None
    draft: str | None = None
    """The row being typed, if there is one. A space is a place still to fill."""
    marks: Marks = MappingProxyType({})

    @property
    def played(self) -> int:
        return max(len(board.clues) for board in self.boards)


class _Frame(NamedTuple):
    turned: int | None = None
    """How many tiles of the last guess show their colour, while they turn over."""
    shift: int = 0
    """How far the draft is shaken."""


class BoardView(Drawing):
    """Takes the largest tiles that fit. Animations change the picture and never hold up a key."""

    def __init__(self, sheet: Sheet, id: str | None = None, classes: str = "") -> None:
        self._drawn: dict[tuple[Board, int, Shape, int], list[Line]] = {}
        """Rows, kept while only the draft changes."""
        super().__init__(id=id, classes=classes)
        self.sheet = sheet
        self._frame = _Frame()
        self._timer: Timer | None = None
        self._scrolled = 0

    def show(self, sheet: Sheet) -> None:
        before, self.sheet, self._scrolled = self.sheet, sheet, 0
        if sheet.boards != before.boards:
            self._play([])
        self.redraw()

    def edit(self, draft: str) -> None:
        self.sheet, self._scrolled = self.sheet._replace(draft=draft), 0
        super().redraw()

    def redraw(self) -> None:
        self._drawn.clear()
        super().redraw()

    def notify_style_update(self) -> None:
        self._drawn.clear()
        super().notify_style_update()

    def reveal(self) -> None:
        self._play(_Frame(turned=count) for count in range(self.sheet.boards[0].rules.length))

    def shake(self) -> None:
        self._play(_Frame(shift=shift) for shift in (-1, 1, -1, 1))

    def scroll_rows(self, rows: int) -> None:
        """Look back through a sheet that is taller than the widget."""
        hidden = max(0, self.current_row + 1 - self.size.height)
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

    @property
    def current_row(self) -> int:
        """The one that must be in view."""
        return self.sheet.played - (self.sheet.draft is None)

    def draw(self, width: int, height: int) -> list[Line]:
        sheet = self.sheet
        last = max(sheet.played - (sheet.draft is None), 0)
        rows = sheet.tries or open_rows(last)
        if rows > _PAGE + 2:
            rows = min(rows, (last // _PAGE + 1) * _PAGE)
        boards, fit = sheet.boards, max(width // (sheet.boards[0].rules.length + 1), 1)
        if fit < len(boards):  # the others come into view as these are solved
            boards = tuple(sorted(boards, key=lambda board: board.solved)[:fit])
        if len(boards) == 1:
            return self._board(boards[0], rows, width, height)
        share = width // len(boards)
        blocks = [self._board(board, rows, share, height) for board in boards]
        return beside([[padded(line, share) for line in block] for block in blocks], 0)

    def _board(self, board: Board, rows: int, width: int, height: int) -> list[Line]:
        asides = {s.spacing: width_of(self._aside(board, None, s)) for s in (TINY, DENSE, LARGE)}

        def across(shape: Shape) -> int:
            return shape.across(board.rules.length) + asides[shape.spacing]

        # Room for the number of candidates after a guess, which is seldom above half of them.
        gutter = 2 + len(str(board.counts[0] // 2))
        room = width if len(self.sheet.boards) == 1 else width - 1 - width // 10
        shapes = [s for s in SHAPES if s.down(rows) <= max(height, rows) and across(s) <= room]
        # Square tiles are worth going without the counts, and flat ones aren't.
        roomy = (s for s in shapes if s.height > 1 or (across(s) + gutter < room and s.spacing))
        shape = next(roomy, shapes[0] if shapes else fitting(1, 1))
        gutter = gutter if across(shape) + gutter <= room else 0
        # The counts hang in the margin, and push the tiles off centre only as far as they must.
        spare = width - across(shape)
        margin = min(spare // 2, spare - gutter)
        current = self.current_row
        first = max(0, min(current + 1, rows) - height - self._scrolled)
        lines: list[Line] = [[]] * ((height - shape.down(rows)) // 2)
        for row in range(first, min(rows, first + height)):
            indent = gap(margin + (self._frame.shift if row == current else 0))
            if (key := (board, row, shape, gutter)) not in self._drawn or row == len(board.clues):
                self._drawn[key] = self._row(*key)
            lines += [[indent, *line] for line in self._drawn[key]]
            lines += [[]] * shape.leading
        return lines

    def _turning(self, row: int) -> int | None:
        return self._frame.turned if row == self.sheet.played - 1 else None

    def _aside(self, board: Board, row: int | None, shape: Shape) -> Line:
        line = self.reply(board, row, roomy=shape.spacing > 0)
        return [gap(1 + shape.spacing), *line] if line else []

    def _row(self, board: Board, row: int, shape: Shape, gutter: int) -> list[Line]:
        scored = row < len(board.clues) and self._turning(row) is None
        aside = self._aside(board, row if self._turning(row) is None else None, shape)
        if gutter and scored and not (board.solved and row == len(board.clues) - 1):
            aside.append(Span(str(board.counts[row + 1]).rjust(gutter - 1), "faint"))
        tiles = self.tiles(board, row)
        if shape.height + shape.leading == 1 and tiles[0].ink == "empty":
            tiles = [Tile("·", "faint")] * len(tiles)  # rows that touch would make one slab
        lines = tile_row(tiles, shape, self.inks)
        lines[shape.height // 2] += aside
        return lines

    def reply(self, board: Board, row: int | None, *, roomy: bool) -> Line:
        reply = board.clues[row].reply if row is not None and row < len(board.clues) else None
        return self.sheet.look.reply(reply, board.rules.length, roomy=roomy)

    def tiles(self, board: Board, row: int) -> list[Tile]:
        sheet, clues, length = self.sheet, board.clues, board.rules.length
        if row < len(clues):
            tiles = sheet.look.played(clues[row], sheet.marks)
            if (turned := self._turning(row)) is not None:
                tiles[turned:] = map(sheet.look.typed, clues[row].guess[turned:])
            return tiles
        if row == len(clues) and sheet.draft is not None and not board.solved:
            return draft_tiles(sheet.draft, length, sheet.look)
        return [Tile("", "empty")] * length


def open_rows(played: int) -> int:
    """How many rows to show when there is no limit on tries."""
    return _FIRST_PAGE if played < _FIRST_PAGE else (played // _PAGE + 1) * _PAGE


def draft_tiles(draft: str, length: int, look: Look) -> list[Tile]:
    """A row being typed: what it has so far, the cursor, and the places still to fill."""
    places = draft.ljust(length).replace(" ", "_", 1)
    return [look.typed(s) if s.isalpha() else Tile(s.strip(), "draft") for s in places]
