"""The keyboard grid: what is known of each letter or colour. It takes clicks, never the focus."""

from typing import Any

from textual.message import Message

from app.tui.widgets.board import Sheet
from app.tui.widgets.drawing import Drawing
from app.tui.widgets.games import Marks
from app.tui.widgets.lines import Line, Span, blank_if, gap, joined, middle
from app.tui.widgets.tiles import DENSE, FLAT, NARROW, SMALL, SQUARE, TINY, Shape, Tile, tile_row
from core import Mark, WordRules

_SHAPES = (SQUARE, FLAT, SMALL, DENSE, TINY, NARROW)
_ENTER, _DELETE = Tile("↵", "key", "enter"), Tile("⌫", "key", "backspace")
_STRIPES = {
    None: (" ", ""),
    Mark.MISS: ("·", "miss:edge"),
    Mark.MISPLACED: ("○", "near"),
    Mark.EXACT: ("●", "latest"),
}
_KNOWN = {Mark.MISS: "out", Mark.MISPLACED: "in"}


class Keyboard(Drawing):
    class RightClicked(Message):
        def __init__(self, symbol: str) -> None:
            super().__init__()
            self.symbol = symbol

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet

    def show(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.redraw()

    async def clicked(self, target: Any, button: int) -> None:
        if button == 3 and len(target) == 1:
            self.post_message(self.RightClicked(target))
        else:
            await super().clicked(target, button)

    def draw(self, width: int, height: int) -> list[Line]:
        sheet, first = self._sheet, self._sheet.boards[0]
        used = {symbol for board in sheet.boards for symbol in "".join(board.guesses)}
        rows = [
            [sheet.look.key(key, sheet.marks.get(key), used=key in used) for key in row]
            for row in sheet.look.key_rows(first.rules)
        ]
        if not isinstance(first.rules, WordRules):
            return middle(self._palette(rows[0], width, height), width, height)
        if len(rows[-1]) <= 8:
            rows[-1] = [_ENTER, *rows[-1], _DELETE]
        if len(sheet.boards) > 1:
            return middle(self._striped(rows, width), width, height)
        shape = _largest(max(map(len, rows)), len(rows), width, height)
        lines = [
            line for row in rows for line in tile_row(row, shape, self.inks) + [[]] * shape.leading
        ]
        return middle(lines[: len(lines) - shape.leading], width, height)

    def _striped(self, rows: list[list[Tile]], width: int) -> list[Line]:
        """Under each key, a stripe for each board, from left to right."""
        boards, keys = self._sheet.boards, max(map(len, rows))
        shape = Shape(4, 1, int(5 * keys - 1 <= width), 0)
        known = [None if board.solved else board.marks for board in boards]

        def stripe(symbol: str, marks: Marks | None) -> Span:
            mark = marks.get(symbol) if marks else None
            sign, ink = _STRIPES[mark]
            sign = sign if self.inks.marks or mark is None else "▀"
            return Span(sign * (shape.width // len(boards)), ink)

        lines = []
        for row in rows:
            stripes = ([stripe(key.symbol, marks) for marks in known] for key in row)
            lines += [*tile_row(row, shape, self.inks), joined(stripes, gap(shape.spacing))]
        return lines

    def _palette(self, pegs: list[Tile], width: int, height: int) -> list[Line]:
        """One row of colours, each over its digit and what is known of it."""
        shape = _largest(len(pegs), 1, width, height - 2)
        captions = []
        for digit, peg in enumerate(pegs, 1):
            mark = self._sheet.marks.get(peg.symbol)
            caption = f"{digit % 10} {_KNOWN[mark]}" if mark is not None else str(digit % 10)
            caption = caption if len(caption) <= shape.width else caption[2:]
            ink = "good" if mark is Mark.MISPLACED else "muted"
            captions.append([Span(caption.center(shape.width), ink, peg.target)])
        lines = [*tile_row(pegs, shape, self.inks), joined(captions, gap(shape.spacing))]
        buttons = [
            Span(" ↵ Enter ", "key", "enter"),
            gap(2),
            Span(" ⌫ Delete ", "key", "backspace"),
        ]
        return [*lines, *blank_if(height > len(lines) + 1), buttons]


def _largest(keys: int, rows: int, width: int, height: int) -> Shape:
    fitting = (s for s in _SHAPES if s.across(keys) <= width and s.down(rows) <= height)
    return next(fitting, _SHAPES[-2 if TINY.across(keys) <= width else -1])
