"""The keyboard on screen, which shows what is known of each letter or colour."""

from textual.message import Message

from app.tui.widgets.board.look import Key, Marks
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.split_keys import (
    SplitKey,
    largest_split_shape,
    parts_by_symbol,
    split_key_row,
)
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
from core import Board
from core.board import shared_marks, unsolved_among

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
        """Show another sheet's keys. The assistant calls this for every key that is typed."""
        if sheet != self._sheet:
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
            lines = self._draw_split_keys(rows, width, height)
            if not lines:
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
        marks = self._marks()
        found = self._found_on_some_board()
        rows = []
        for symbols in sheet.look.key_rows(board.rules):
            keys = []
            for symbol in symbols:
                if symbol in found:
                    keys.append(Key(sheet.look.tile(symbol, "found", target=symbol)))
                else:
                    keys.append(sheet.look.key(symbol, marks.get(symbol), board))
            rows.append(keys)
        return rows

    @property
    def _boards_shown(self) -> list[Board]:
        """The boards that the keys speak of: the one turned to, or else those still unsolved."""
        sheet = self._sheet
        if sheet.turned_to is not None:
            return [sheet.boards[sheet.turned_to]]
        unsolved = unsolved_among(sheet.boards)
        return unsolved or list(sheet.boards)

    def _marks(self) -> Marks:
        """Return the marks that are true of every board that the keys speak of."""
        if self._sheet.has_several_boards:
            return shared_marks(self._boards_shown)
        return self._sheet.marks  # these include any notes that the player has made

    def _found_on_some_board(self) -> set[str]:
        """Return the symbols that were tried, but have no one mark for all the boards shown."""
        tried = {symbol for board in self._boards_shown for symbol in board.marks}
        return tried.difference(self._marks())

    def _draw_split_keys(self, rows: list[list[Key]], width: int, height: int) -> list[Line]:
        """Draw keys with a part for each board, or nothing if there is one board or no room.

        Keys that speak of a single board of several keep this size, so that turning moves no key.
        """
        if not self._sheet.has_several_boards:
            return []
        boards = self._sheet.boards
        row_lengths = [len(keys) for keys in rows]
        shape = largest_split_shape(len(boards), row_lengths, width, height)
        if shape is None:
            return []

        parts = parts_by_symbol(self._found_on_some_board(), boards)
        lines = []
        for keys in rows:
            split_keys = []
            for key in keys:
                tile = key.tile
                if tile.symbol in parts:  # its parts say where it is, so its face can be plain
                    split_keys.append(SplitKey(tile._replace(ink="key"), parts[tile.symbol]))
                else:
                    split_keys.append(SplitKey(tile))
            lines += split_key_row(split_keys, shape, self.inks)
        return lines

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
