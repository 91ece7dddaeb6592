"""The keyboard grid: what is known of each letter or colour. It takes clicks, never the focus."""

from collections.abc import Sequence
from typing import Any

from textual.message import Message

from app.tui.widgets.board.games import Key
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.tiles import (
    DENSE,
    FLAT,
    NARROW,
    SMALL,
    SQUARE,
    TALL,
    TINY,
    Shape,
    Tile,
    tile_row,
)
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, blank_if, gap, joined, middle
from core import Board, Mark, WordRules

_SHAPES = SQUARE, TALL, FLAT, SMALL, Shape(2, 1, 1, 1), DENSE, TINY, NARROW
_ENTER, _DELETE = Tile("↵", "key", "enter"), Tile("⌫", "key", "backspace")
_BUTTONS = [Span(" ↵ Enter ", "key", "enter"), gap(2), Span(" ⌫ Delete ", "key", "backspace")]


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
        sheet, board = self._sheet, self._sheet.boards[0]
        marks = _on_any(sheet.boards) if len(sheet.boards) > 1 else sheet.marks
        rows = [
            [sheet.look.key(symbol, marks.get(symbol), board) for symbol in row]
            for row in sheet.look.key_rows(board.rules)
        ]
        if not isinstance(board.rules, WordRules):
            lines = self._keys(rows, width, height - 1)
            return middle([*lines, *blank_if(height > len(lines) + 1), _BUTTONS], width, height)
        if len(rows[-1]) <= 8:
            rows[-1] = [Key(_ENTER), *rows[-1], Key(_DELETE)]
        return middle(self._keys(rows, width, height), width, height)

    def _keys(self, rows: list[list[Key]], width: int, height: int) -> list[Line]:
        """The largest that fit. Notes take the room between the rows."""
        noted = rows[0][0].note is not None and height >= 2 * len(rows)

        def fits(shape: Shape) -> bool:
            down = (shape.height + 1) * len(rows) if noted else shape.down(len(rows))
            framed = self.inks.marks and shape.height > 1  # a frame and a symbol take five cells
            room = shape.width >= (5 if framed else 3 if noted else 1)
            return room and down <= height and shape.across(max(map(len, rows))) <= width

        shape, lines = next(filter(fits, _SHAPES), NARROW), list[Line]()
        for row in rows:
            lines += [[]] * (shape.leading if lines and not noted else 0)
            lines += tile_row((key.tile for key in row), shape, self.inks)
            if noted:
                notes = (note or Span("") for _, note in row)
                cells = (
                    [n._replace(text=n.text[: shape.width].center(shape.width))] for n in notes
                )
                lines.append(joined(cells, gap(shape.spacing)))
        return lines


def _on_any(boards: Sequence[Board]) -> dict[str, Mark]:
    """The best that is known of each letter on an unsolved board. Each has its own under it."""
    marks: dict[str, Mark] = {}
    for board in [board for board in boards if not board.solved] or boards:
        for letter, mark in board.marks.items():
            marks[letter] = max(mark, marks.get(letter, mark))
    return marks
