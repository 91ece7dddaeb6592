"""Tiles, keys and pegs, in each of the sizes that a terminal may have room for."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, gap, joined
from core import capital

_BARE_INKS = {
    "miss": "muted",
    "open": "strong",
    "out": "faint",
    "draft": "accent",
    "present": "accent",
    "empty": "faint",
}
"""The background-free ink that replaces each of these inks when a shape is `bare`."""

_SIGNS = {"exact": "[{}]", "misplaced": "({})", "found": "+{}", "present": "+{}", "gone": "·"}
"""The format of a letter in each of these inks, when tiles must be readable without colour."""
_CURSOR_SIGN = "›{}‹"
_HELD_SIGN = "[{}]"
SIGNED_WIDTH = 3
"""The cells that a letter takes with a sign on each side."""
OUTLINE_WIDTH = 2
"""The cells that the two sides of an outline take from a tile."""


class Tile(NamedTuple):
    """One letter or peg to be drawn, on a board or as a key."""

    symbol: str
    ink: str
    target: object = None
    """What a click on the tile does, as in `Span.target`."""
    face: str = ""
    """The text to display. If it is empty, the symbol is displayed in upper case."""
    cursor: bool = False
    """Whether the cursor is on the tile."""
    held: bool = False
    """Whether the player has locked this peg, so that it is repeated in the following rows."""


class Shape(NamedTuple):
    """The size of a tile in cells, and the room that is left around it."""

    width: int
    height: int
    spacing: int
    """The number of blank columns between tiles."""
    row_spacing: int
    """The number of blank lines between rows. If it is 0, half blocks separate tall tiles."""
    bare: bool = False
    """Whether neutral backgrounds are left out, because those of adjacent rows would merge."""
    edged: bool = False
    """Whether half of each outer cell is left empty, so that touching tiles stand apart."""

    def row_width(self, tile_count: int) -> int:
        """Return the width in cells of a row of this many tiles."""
        return self.left_padding + tile_count * (self.width + self.spacing) - self.spacing

    def rows_height(self, row_count: int) -> int:
        """Return the height in lines of this many rows of tiles, with the blank lines between."""
        return row_count * (self.height + self.row_spacing) - self.row_spacing

    @property
    def left_padding(self) -> int:
        """The number of extra cells of background to draw before a row's first tile.

        In a tile two cells wide, the letter is in the left cell. A continuous bar of such tiles
        ends in a blank cell, so it needs one at the start too, to look symmetrical.
        """
        is_bar = self.spacing == 0 and self.row_spacing > 0  # its tiles touch, but its rows don't
        is_slim_bar = is_bar and self.width == 2
        return 1 if is_slim_bar else 0

    @property
    def letter_line(self) -> int:
        """The index of the line of a tile that its letter is on."""
        return self.height // 2


# These tiles stand apart from each other.
LARGE = Shape(width=7, height=3, spacing=2, row_spacing=1)
SQUARE = Shape(width=5, height=3, spacing=1, row_spacing=0)
TALL = Shape(width=3, height=3, spacing=1, row_spacing=0)
FLAT = Shape(width=5, height=1, spacing=1, row_spacing=1)
SMALL = Shape(width=3, height=1, spacing=1, row_spacing=1)

# These have no gaps, so that a word is one bar.
STRIP = Shape(width=5, height=3, spacing=0, row_spacing=0)
BAR = Shape(width=3, height=1, spacing=0, row_spacing=1)
SLIM = Shape(width=2, height=1, spacing=0, row_spacing=1)

# These are for a row by itself.
DENSE = Shape(width=3, height=1, spacing=1, row_spacing=0)
TINY = Shape(width=3, height=1, spacing=0, row_spacing=0)
NARROW = Shape(width=2, height=1, spacing=0, row_spacing=0)
LETTER = Shape(width=1, height=1, spacing=0, row_spacing=0)

SPACED = LARGE, SQUARE, TALL, FLAT, SMALL, BAR._replace(edged=True), SLIM
"""The usual shapes for rows that have room between them, the largest first."""
ONE_LINE = DENSE, TINY, NARROW, LETTER
"""The shapes for a row on a single line, the widest first."""
TOUCHING = NARROW._replace(bare=True), LETTER._replace(bare=True)
"""The shapes for rows that touch. Any wider, and the letters would read down in columns."""


def first_fitting_shape(tile_count: int, width: int, shapes: Iterable[Shape] = ONE_LINE) -> Shape:
    """Return the first shape in which a row of tiles fits the width, or the last if none does."""
    *larger, smallest = shapes
    for shape in larger:
        if shape.row_width(tile_count) <= width:
            return shape
    return smallest


def tile_row(tiles: Iterable[Tile], shape: Shape, inks: Inks) -> list[Line]:
    """Draw tiles side by side, in as many lines as the shape is high."""
    drawn_tiles = [_draw_tile(tile, shape, inks) for tile in tiles]
    if shape.left_padding:  # only shapes that are one line high have this padding
        [first_tile] = drawn_tiles[0]
        blank_in_same_colour = first_tile._replace(text=" ")
        drawn_tiles.insert(0, [blank_in_same_colour])

    lines = []
    for y in range(shape.height):
        # Signs such as the brackets of [A] take the outer cells, which leaves no room for edges.
        if shape.edged and not inks.shows_signs:
            parts = [_with_half_cell_edges(spans[y], inks) for spans in drawn_tiles]
        else:
            parts = [[spans[y]] for spans in drawn_tiles]
        lines.append(joined(parts, gap(shape.spacing)))
    return lines


def _with_half_cell_edges(tile: Span, inks: Inks) -> Line:
    """Narrow a one-line tile by half a cell on each side, to separate it from its neighbours.

    The first and last cells become half blocks. A tile is left unchanged if it has no background,
    or if either of those cells has text in it.
    """
    outer_cells = tile.text[0] + tile.text[-1]
    if not inks.fills(tile.ink) or not outer_cells.isspace():
        return [tile]
    edge_ink = f"{tile.ink}:edge"
    return [
        Span("▐", edge_ink, tile.target),
        Span(tile.text[1:-1], tile.ink, tile.target),
        Span("▌", edge_ink, tile.target),
    ]


def _draw_tile(tile: Tile, shape: Shape, inks: Inks) -> list[Span]:
    """Draw one tile, and return a span for each of its lines, from top to bottom.

    An ink is the name of a style. A tall tile is solid if its ink has a background colour, and is
    outlined otherwise.
    """
    ink = _ink_in_shape(tile, shape)
    label = _label(tile, shape.width, with_signs=inks.shows_signs)
    if shape.height == 1:
        if not label and not inks.fills(ink):
            label = "·"  # an empty place would otherwise be invisible
        return [Span(_centred(label, shape.width), ink, tile.target)]
    if not ink:  # a tile without an ink is an invisible spacer
        return [gap(shape.width)] * shape.height
    if inks.fills(ink):
        return _draw_solid_tile(label, shape, ink, tile.target)
    return _draw_outlined_tile(label, shape, ink, tile.target)


def _draw_solid_tile(label: str, shape: Shape, ink: str, target: object) -> list[Span]:
    """Draw the three lines of a tile that has a background colour.

    If the shape has no blank line between rows, the top and bottom lines are half blocks, so that
    tiles in neighbouring rows don't touch.
    """
    face = Span(_centred(label, shape.width), ink, target)
    if shape.row_spacing:
        blank = Span(" " * shape.width, ink, target)
        return [blank, face, blank]
    edge_ink = f"{ink}:edge"
    top = Span("▄" * shape.width, edge_ink, target)
    bottom = Span("▀" * shape.width, edge_ink, target)
    return [top, face, bottom]


def _draw_outlined_tile(label: str, shape: Shape, ink: str, target: object) -> list[Span]:
    """Draw the three lines of a tile that has a frame in place of a background."""
    inner_width = shape.width - OUTLINE_WIDTH
    rule = "─" * inner_width
    if cell_len(label) > inner_width:  # a letter's signs take the place of a narrow frame's sides
        middle = _centred(label, shape.width)
    else:
        middle = f"│{_centred(label, inner_width)}│"
    return [
        Span(f"╭{rule}╮", ink, target),
        Span(middle, ink, target),
        Span(f"╰{rule}╯", ink, target),
    ]


def _ink_in_shape(tile: Tile, shape: Shape) -> str:
    """Return the name of the style in which to draw a tile in this shape.

    That is usually the tile's own ink. A shape too narrow for brackets shows the cursor or a held
    peg by a special ink instead. A `bare` shape is for rows that touch, whose backgrounds would
    merge, so it swaps some inks for ones with no background.
    """
    is_too_narrow_for_signs = shape.width < SIGNED_WIDTH
    has_letter = tile.symbol != ""
    if is_too_narrow_for_signs and has_letter:
        if tile.cursor:
            return "selected"
        if tile.held:
            return "held"
    if not shape.bare:
        return tile.ink
    if tile.ink.startswith("peg"):
        return f"{tile.ink}:edge"  # the peg's colour goes on the letter, not behind it
    return _BARE_INKS.get(tile.ink, tile.ink)


def _label(tile: Tile, width: int, *, with_signs: bool) -> str:
    """Return the text on a tile, which is its letter with any signs that fit the width.

    The cursor is shown by arrows around the letter, and a held peg as [A]. With `with_signs`,
    feedback is made readable without colour too: [A] is exact, (A) is misplaced, a lower-case
    letter is a miss, +A is on some of several boards or in a code of digits, and a dot replaces a
    key that is ruled out.
    """
    label = tile.face or capital(tile.symbol)
    if with_signs and tile.ink in ("miss", "out"):
        label = tile.symbol.lower()

    # Each format wraps or replaces the label in turn, unless the result would be too wide.
    sign_formats = []
    if tile.cursor:
        sign_formats.append(_CURSOR_SIGN)
    if tile.held:
        sign_formats.append(_HELD_SIGN)
    elif with_signs and tile.ink in _SIGNS:
        sign_formats.append(_SIGNS[tile.ink])

    for sign_format in sign_formats:
        signed_label = sign_format.format(label)
        if len(signed_label) <= width:
            label = signed_label
    return label


def _centred(label: str, width: int) -> str:
    """Centre a label in this many cells, allowing for characters that aren't one cell wide."""
    extra_cells = cell_len(label) - len(label)
    return label.center(width - extra_cells)
