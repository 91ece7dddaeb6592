"""A share text's rows of squares, with the player's words in them as they are typed."""

from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.tiles import SMALL, TINY, tile_row
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, blank_lines, centred_block
from core import Clue, Notes
from core.history.newspaper import GAME, LENGTH, Result


def shared_squares(shared: Result, typed: str, inks: Inks, width: int, height: int) -> list[Line]:
    """Draw the squares, filled in order with the typed letters. A height of 0 is unlimited."""
    letters = "".join(filter(str.isalpha, typed))
    has_room = height == 0 or SMALL.rows_height(len(shared.replies)) <= height
    shape = SMALL if has_room else TINY
    lines: list[Line] = []
    for row, squares in enumerate(shared.replies):
        word = letters[row * LENGTH : (row + 1) * LENGTH].ljust(LENGTH)
        clue = Clue(word, tuple(map(int, squares)))
        if lines:
            lines += blank_lines(shape.row_spacing)
        lines += tile_row(LOOKS[GAME].played_tiles(clue, Notes().marks()), shape, inks)
    return centred_block(lines, width, height)
