"""The keyboard grid: what is known of each letter or colour. It takes clicks, never the focus."""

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
from app.tui.widgets.canvas.lines import Line, Span, beside, blank_if, centred, gap, joined, middle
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
        if len(sheet.boards) > 1:
            margin, share, numbers = sheet.abreast(width)
            each = (self._miniature(sheet.boards[n], share - 1, height) for n in numbers)
            blocks = [[centred(line, share) for line in block] for block in each]
            return beside([[[gap(margin)]], *blocks], 0)

        rows = [
            [sheet.look.key(symbol, sheet.marks.get(symbol), board) for symbol in row]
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

    def _miniature(self, board: Board, width: int, height: int) -> list[Line]:
        """One of several boards' own letters, without those that are out."""
        if board.solved:
            return [[]]
        look, marks, alphabet = self._sheet.look, board.marks, board.rules.alphabet
        step = -(-len(alphabet) // max(height, 1))
        in_order = [alphabet[start : start + step] for start in range(0, len(alphabet), step)]
        # Room between the letters does more for reading them than the familiar layout does.
        choices = ((rows, s) for s in (1, 0) for rows in (look.key_rows(board.rules), in_order))
        rows, spacing = next(
            (
                (rows, spacing)
                for rows, spacing in choices
                if len(rows) <= height and max(map(len, rows)) * (1 + spacing) - spacing <= width
            ),
            ([], 0),
        )

        def letter(symbol: str) -> Line:
            if (mark := marks.get(symbol)) is Mark.MISS:
                return [Span("·", "empty", symbol)]
            return [
                Span(look.capital(symbol), "plate" if mark is None else mark.name.lower(), symbol)
            ]

        keys = [[letter(symbol) for symbol in row] for row in rows]
        for key in (_ENTER, _DELETE):
            if keys and len(keys[-1]) < len(keys[0]):
                keys[-1].append([Span(key.symbol, "empty", key.target)])
        blank = [Span(" ", "plate")]
        keys = [row + [blank] * (max(map(len, keys)) - len(row)) for row in keys]
        return [joined(row, Span(" " * spacing, "plate")) for row in keys] or [[]]
