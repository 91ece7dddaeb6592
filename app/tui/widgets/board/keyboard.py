"""The keyboard on screen, which shows what is known of each letter or colour."""

from collections.abc import Sequence

from textual.message import Message

from app.tui.widgets.board.look import Key
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.tiles import (
    DENSE,
    FLAT,
    NARROW,
    OUTLINE_WIDTH,
    SIGNED_WIDTH,
    SMALL,
    SQUARE,
    TALL,
    TINY,
    Shape,
    Tile,
    tile_row,
)
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, blank_if, blank_lines, gap, joined, middle
from core import Board, Mark

_KEY_SHAPES = SQUARE, TALL, FLAT, SMALL, SMALL._replace(width=2), DENSE, TINY, NARROW
_ENTER_KEY = Key(Tile("↵", "key", "enter"))
_DELETE_KEY = Key(Tile("⌫", "key", "backspace"))
_BUTTONS = [Span(" ↵ Enter ", "key", "enter"), gap(2), Span(" ⌫ Delete ", "key", "backspace")]
_LONGEST_FLANKED_ROW = 8  # keys, which with Enter and Delete make a usual row of ten
_NOTE_WIDTH = len("out")
_RIGHT_BUTTON = 3


class Keyboard(Drawing):
    """A grid of keys that can be clicked, and that never takes the focus."""

    class RightClicked(Message):
        """The key of a letter or colour was clicked with the right button."""

        def __init__(self, symbol: str) -> None:
            super().__init__()
            self.symbol = symbol

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet

    def show(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.redraw()

    async def follow_click(self, target: object, button: int) -> None:
        """Report a right click on a letter or colour, and take any other click as a key press."""
        if button == _RIGHT_BUTTON and isinstance(target, str) and len(target) == 1:
            self.post_message(self.RightClicked(target))
        else:
            await super().follow_click(target, button)

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the keys, with Enter and Delete where the game's look puts them."""
        rows = self._key_rows()
        if self._sheet.look.enter_among_keys:
            if len(rows[-1]) <= _LONGEST_FLANKED_ROW:
                rows[-1] = [_ENTER_KEY, *rows[-1], _DELETE_KEY]
            lines = self._draw_keys(rows, width, height)
        else:
            height_over_buttons = height - 1
            lines = self._draw_keys(rows, width, height_over_buttons)
            lines += blank_if(len(lines) < height_over_buttons)
            lines.append(_BUTTONS)
        return middle(lines, width, height)

    def _key_rows(self) -> list[list[Key]]:
        """Return the rows of keys for the letters or colours, marked with what is known of each."""
        sheet = self._sheet
        board = sheet.boards[0]
        marks = _best_marks(sheet.boards) if sheet.has_several_boards else sheet.marks
        rows = []
        for symbols in sheet.look.key_rows(board.rules):
            keys = [sheet.look.key(symbol, marks.get(symbol), board) for symbol in symbols]
            rows.append(keys)
        return rows

    def _draw_keys(self, rows: list[list[Key]], width: int, height: int) -> list[Line]:
        """Draw the keys as large as fits. Their notes take the room between the rows."""
        first_key = rows[0][0]
        with_notes = first_key.note is not None and height >= 2 * len(rows)
        shape = self._largest_shape(rows, width, height, with_notes=with_notes)

        lines: list[Line] = []
        for keys in rows:
            if lines and not with_notes:
                lines += blank_lines(shape.leading)
            lines += tile_row([key.tile for key in keys], shape, self.inks)
            if with_notes:
                lines.append(_draw_notes(keys, shape))
        return lines

    def _largest_shape(
        self, rows: list[list[Key]], width: int, height: int, *, with_notes: bool
    ) -> Shape:
        """Return the largest shape in which all the keys fit and can be read."""
        longest_row = max(map(len, rows))
        for shape in _KEY_SHAPES:
            may_be_outlined = self.inks.marks and shape.height > 1
            if may_be_outlined and shape.width < SIGNED_WIDTH + OUTLINE_WIDTH:
                continue
            if with_notes and shape.width < _NOTE_WIDTH:
                continue
            height_needed = shape.down(len(rows))
            if with_notes:
                height_needed = (shape.height + 1) * len(rows)
            if height_needed <= height and shape.across(longest_row) <= width:
                return shape
        return _KEY_SHAPES[-1]


def _draw_notes(keys: list[Key], shape: Shape) -> Line:
    """Draw the line under a row of keys, with each key's note centred under it."""
    cells = []
    for key in keys:
        note = key.note or Span("")
        text = note.text[: shape.width].center(shape.width)
        cells.append([note._replace(text=text)])
    return joined(cells, gap(shape.spacing))


def _best_marks(boards: Sequence[Board]) -> dict[str, Mark]:
    """Return each letter's best mark on any unsolved board, or on any board once all are solved."""
    unsolved = [board for board in boards if not board.solved]
    best: dict[str, Mark] = {}
    for board in unsolved or boards:
        for letter, mark in board.marks.items():
            best[letter] = max(mark, best.get(letter, mark))
    return best
