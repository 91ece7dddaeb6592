"""Keys that have a part for each board, in the boards' own order from left to right."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.tui.widgets.board.tiles import Shape, Tile, tile_row
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, blank_if, gap, joined
from core import Board, Mark

_PART_WIDTHS = 2, 1  # cells, the widest first
_WIDEST_KEY = 9  # cells: any wider, and a key looks like a board's row
_MIDDLE_WIDTH = 1  # the cell between the left and the right half of the boards
_KEY_SPACING = 1
_LINES_WITH_STRIP = 2


class Part(NamedTuple):
    """The look of one board's part of a key."""

    ink: str
    """The colour of its piece of the strip."""
    pip: str
    """What stands beside the letter on a key that has no strip."""
    sign: str
    """What takes the place of either, when keys must be readable without colour."""
    text_ink: str
    """The ink of the pip and of the sign."""


_PARTS = {
    Mark.EXACT: Part(ink="exact", pip="■", sign="●", text_ink="good"),
    Mark.MISPLACED: Part(ink="misplaced", pip="■", sign="○", text_ink="near"),
    Mark.MISS: Part(ink="miss", pip="·", sign="·", text_ink="muted"),
}
# Its sign is not a space, which would look like the gap between two keys.
_BLANK_PART = Part(ink="key", pip=" ", sign="_", text_ink="faint")


class SplitKey(NamedTuple):
    """A key, and its parts if the boards have anything to say of it one by one."""

    tile: Tile
    parts: Sequence[Part] = ()


class SplitShape(NamedTuple):
    """The size of a split key."""

    board_count: int
    part_width: int
    is_tall: bool
    """Whether it has a second line, in which the parts can be a strip under the letter."""

    @property
    def face(self) -> Shape:
        """The shape of the line that has the letter."""
        width = self.board_count * self.part_width + _MIDDLE_WIDTH
        return Shape(width=width, height=1, spacing=_KEY_SPACING, row_spacing=0)


def parts_by_symbol(symbols: Iterable[str], boards: Sequence[Board]) -> dict[str, list[Part]]:
    """Return what each board says of each symbol. A solved board says nothing."""
    parts: dict[str, list[Part]] = {symbol: [] for symbol in symbols}
    for board in boards:
        marks = {} if board.solved else board.marks
        for symbol, symbols_parts in parts.items():
            mark = marks.get(symbol)
            symbols_parts.append(_BLANK_PART if mark is None else _PARTS[mark])
    return parts


def largest_split_shape(
    board_count: int, row_lengths: Sequence[int], width: int, height: int
) -> SplitShape | None:
    """Return the largest split key in which rows of these lengths fit, or None if none does."""
    is_tall = height >= _LINES_WITH_STRIP * len(row_lengths)
    for part_width in _PART_WIDTHS:
        shape = SplitShape(board_count, part_width, is_tall)
        face = shape.face
        if face.width <= _WIDEST_KEY and face.row_width(max(row_lengths)) <= width:
            return shape
    return None


def split_key_row(keys: Sequence[SplitKey], shape: SplitShape, inks: Inks) -> list[Line]:
    """Draw a row of keys, in one line or in two."""
    spacing = gap(_KEY_SPACING)
    if not shape.is_tall or _needs_signs(inks):
        line = joined((_draw_in_one_line(key, shape, inks) for key in keys), spacing)
        return [line, *blank_if(shape.is_tall)]
    [faces] = tile_row([key.tile for key in keys], shape.face, inks)
    strips = joined((_draw_strip(key, shape) for key in keys), spacing)
    return [faces, strips]


def _needs_signs(inks: Inks) -> bool:
    """Whether parts are signs: to do without colour, or as keys have no background to hold them."""
    return inks.shows_signs or not inks.fills("key")


def _draw_in_one_line(key: SplitKey, shape: SplitShape, inks: Inks) -> Line:
    """Draw a key with its letter in the middle, and half of the boards on each side."""
    tile = key.tile
    if not key.parts:
        [whole_key] = tile_row([tile], shape.face, inks)
        return whole_key
    spans = []
    for part in key.parts:
        text = part.sign if _needs_signs(inks) else part.pip
        spans.append(Span(text, f"{part.text_ink}:on-key", tile.target))
    spare_width = shape.face.width - len(spans) - _MIDDLE_WIDTH
    padding = Span(" " * (spare_width // 2), tile.ink, tile.target)
    letter = Span(tile.face, tile.ink, tile.target)
    return [padding, *_around(letter, spans), padding]


def _draw_strip(key: SplitKey, shape: SplitShape) -> Line:
    """Draw the line under a key's letter. Its lower half is empty, to keep the rows apart."""
    tile = key.tile

    def half_blocks(count: int, ink: str) -> Span:
        return Span("▀" * count, f"{ink}:edge", tile.target)

    if not key.parts:
        return [half_blocks(shape.face.width, tile.ink)]
    spans = [half_blocks(shape.part_width, part.ink) for part in key.parts]
    return _around(half_blocks(_MIDDLE_WIDTH, tile.ink), spans)


def _around(middle: Span, parts: Line) -> Line:
    """Return the parts with a span between their two halves."""
    half = len(parts) // 2
    return [*parts[:half], middle, *parts[half:]]
