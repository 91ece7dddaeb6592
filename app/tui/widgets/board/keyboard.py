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
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    blank_if,
    blank_lines,
    centred_block,
    gap,
    joined,
)
from core import Board, Mark

_KEY_SHAPES = SQUARE, TALL, FLAT, SMALL, SMALL._replace(width=2), DENSE, TINY, NARROW
_ENTER_KEY = Key(Tile("↵", "key", "enter"))
_DELETE_KEY = Key(Tile("⌫", "key", "backspace"))
_BUTTONS = [Span(" ↵ Enter ", "key", "enter"), gap(2), Span(" ⌫ Delete ", "key", "backspace")]
_LONGEST_FLANKED_ROW = 8  # keys, which with Enter and Delete make a usual row of ten
_CAPTION_WIDTH = len("out")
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
        """Post `RightClicked` for a right click on a letter or colour, or else press the key."""
        # `target` is the key's name. A letter's or colour's is one character, unlike "enter".
        if button == _RIGHT_BUTTON and isinstance(target, str) and len(target) == 1:
            self.post_message(self.RightClicked(target))
        else:
            await super().follow_click(target, button)

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the keyboard, centred in the space.

        Depending on the game, Enter and Delete are either buttons under the keys, or keys at the
        two ends of the last row. In the second case they are left out if that row is too long.
        """
        rows = self._key_rows()
        if self._sheet.look.enter_among_keys:
            if len(rows[-1]) <= _LONGEST_FLANKED_ROW:
                rows[-1] = [_ENTER_KEY, *rows[-1], _DELETE_KEY]
            lines = self._draw_keys(rows, width, height)
        else:
            height_over_buttons = height - 1
            lines = self._draw_keys(rows, width, height_over_buttons)
            has_room_for_a_gap = len(lines) < height_over_buttons
            lines += blank_if(has_room_for_a_gap)
            lines.append(_BUTTONS)
        return centred_block(lines, width, height)

    def _key_rows(self) -> list[list[Key]]:
        """Return the rows of keys for the letters or colours, marked with what is known of each."""
        sheet = self._sheet
        board = sheet.boards[0]  # all the boards have the same rules
        # A single board's marks are on the sheet, with any notes that the player has made.
        marks = _best_marks(sheet.boards) if sheet.has_several_boards else sheet.marks
        rows = []
        for symbols in sheet.look.key_rows(board.rules):
            keys = [sheet.look.key(symbol, marks.get(symbol), board) for symbol in symbols]
            rows.append(keys)
        return rows

    def _draw_keys(self, rows: list[list[Key]], width: int, height: int) -> list[Line]:
        """Draw the rows of keys at the largest size that fits.

        If the keys have captions (`Key.note`) and there is room, each row gets a line of captions
        under it, in place of the blank line between rows.
        """
        first_key = rows[0][0]
        has_two_lines_per_row = height >= 2 * len(rows)
        with_captions = first_key.note is not None and has_two_lines_per_row
        shape = self._largest_shape(rows, width, height, with_captions=with_captions)

        lines: list[Line] = []
        for keys in rows:
            if lines and not with_captions:
                lines += blank_lines(shape.row_spacing)
            lines += tile_row([key.tile for key in keys], shape, self.inks)
            if with_captions:
                lines.append(_draw_captions(keys, shape))
        return lines

    def _largest_shape(
        self, rows: list[list[Key]], width: int, height: int, *, with_captions: bool
    ) -> Shape:
        """Return the largest key shape in which the keyboard fits, or the smallest if none does.

        Shapes that are too narrow for what a key has to show are skipped.
        """
        most_keys_in_row = max(map(len, rows))
        for shape in _KEY_SHAPES:
            # If signs stand in for colours, a tall key needs room for brackets and an outline.
            may_be_outlined = self.inks.shows_signs and shape.height > 1
            if may_be_outlined and shape.width < SIGNED_WIDTH + OUTLINE_WIDTH:
                continue
            if with_captions and shape.width < _CAPTION_WIDTH:
                continue
            if with_captions:  # each row has one line of captions under it
                height_needed = (shape.height + 1) * len(rows)
            else:
                height_needed = shape.rows_height(len(rows))
            if height_needed <= height and shape.row_width(most_keys_in_row) <= width:
                return shape
        return _KEY_SHAPES[-1]


def _draw_captions(keys: list[Key], shape: Shape) -> Line:
    """Draw the line under a row of keys, with each key's caption centred under it."""
    cells = []
    for key in keys:
        caption = key.note or Span("")  # a key's `note` is its caption, and may be None
        text = caption.text[: shape.width].center(shape.width)
        cells.append([caption._replace(text=text)])
    return joined(cells, gap(shape.spacing))


def _best_marks(boards: Sequence[Board]) -> dict[str, Mark]:
    """Merge several boards' knowledge of each letter: exact beats misplaced, which beats a miss.

    Solved boards are ignored, unless every board is solved.
    """
    unsolved = [board for board in boards if not board.solved]
    best: dict[str, Mark] = {}
    for board in unsolved or boards:
        for letter, mark in board.marks.items():
            if letter not in best or mark > best[letter]:
                best[letter] = mark
    return best
