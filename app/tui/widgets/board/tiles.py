"""Tiles, keys and pegs, in each of the sizes that a terminal may have room for."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rich.cells import cell_len

from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, gap, joined
from core import capital

_BARE = {"miss": "muted", "open": "strong", "out": "faint", "draft": "accent", "empty": "faint"}
_MARKED = {"exact": "[{}]", "misplaced": "({})", "gone": "·"}


class Tile(NamedTuple):
    symbol: str
    ink: str
    target: Any = None
    face: str = ""
    """The symbol as it is shown, by default its usual capital."""
    cursor: bool = False
    held: bool = False


class Shape(NamedTuple):
    width: int
    height: int
    spacing: int
    """Columns between tiles."""
    leading: int
    """Rows between rows of tiles. Three rows without it become two half rows and a whole one."""
    bare: bool = False
    """For rows that touch: backgrounds would fuse, so only those that say something are drawn."""
    edged: bool = False
    """For tiles that touch: half of each outer cell is left empty, so that they stand apart."""

    def across(self, tiles: int) -> int:
        return tiles * (self.width + self.spacing) - self.spacing + self.lip

    @property
    def lip(self) -> int:
        """A letter stands at the left of two cells, so a bar of them begins with one more."""
        return int(self.width == 2 and self.leading > 0 and not self.spacing)

    def down(self, rows: int) -> int:
        return rows * (self.height + self.leading) - self.leading


LARGE = Shape(7, 3, 2, 1)
SQUARE = Shape(5, 3, 1, 0)
TALL = Shape(3, 3, 1, 0)
FLAT = Shape(5, 1, 1, 1)
SMALL = Shape(3, 1, 1, 1)
# Without gaps, so that a word is one bar.
STRIP = Shape(5, 3, 0, 0)
BAR = Shape(3, 1, 0, 1)
SLIM = Shape(2, 1, 0, 1)
# For a row by itself.
DENSE = Shape(3, 1, 1, 0)
TINY = Shape(3, 1, 0, 0)
NARROW = Shape(2, 1, 0, 0)
LETTER = Shape(1, 1, 0, 0)

SPACED = LARGE, SQUARE, TALL, FLAT, SMALL, BAR._replace(edged=True), SLIM
TOUCHING = NARROW._replace(bare=True), LETTER._replace(bare=True)
"""A cell is twice as high as wide, so any wider and rows that touch would read as columns."""


def fitting(
    tiles: int, width: int, shapes: Iterable[Shape] = (DENSE, TINY, NARROW, LETTER)
) -> Shape:
    """The first of the shapes in which a row fits, or else the last."""
    *larger, smallest = shapes
    return next((shape for shape in larger if shape.across(tiles) <= width), smallest)


def tile_row(tiles: Iterable[Tile], shape: Shape, inks: Inks) -> list[Line]:
    drawn = [_tile(tile, shape, inks) for tile in tiles]
    if shape.lip:
        drawn.insert(0, [drawn[0][0]._replace(text=" ")])
    cut = _edged if shape.edged and not inks.marks else lambda span, *_: [span]
    return [
        joined((cut(rows[y], inks) for rows in drawn), gap(shape.spacing))
        for y in range(shape.height)
    ]


def _edged(span: Span, inks: Inks) -> Line:
    """A tile of one line, unless it has a sign at its ends or no background."""
    if not inks.fills(span.ink) or (span.text[0] + span.text[-1]).strip():
        return [span]
    edge = span._replace(ink=f"{span.ink}:edge")
    return [edge._replace(text="▐"), span._replace(text=span.text[1:-1]), edge._replace(text="▌")]


def _tile(tile: Tile, shape: Shape, inks: Inks) -> list[Span]:
    ink, target = tile.ink, tile.target
    label, width = _label(tile, inks, shape), shape.width
    if shape.bare:
        ink = f"{ink}:edge" if ink.startswith("peg") else _BARE.get(ink, ink)
    if width < 3 and tile.symbol and (tile.cursor or tile.held):  # too narrow for their signs
        ink = "selected" if tile.cursor else "held"
    if shape.height == 1:
        return [Span(_centred(label or ("" if inks.fills(ink) else "·"), width), ink, target)]
    if not ink:
        return [gap(width)] * shape.height
    if not inks.fills(ink):
        rule = "─" * (width - 2)
        rows = f"╭{rule}╮", f"│{_centred(label, width - 2)}│", f"╰{rule}╯"
        return [Span(row, ink, target) for row in rows]
    face = Span(_centred(label, width), ink, target)
    if shape.leading:
        blank = Span(" " * width, ink, target)
        return [blank, face, blank]
    return [
        Span("▄" * width, f"{ink}:edge", target),
        face,
        Span("▀" * width, f"{ink}:edge", target),
    ]


def _centred(label: str, width: int) -> str:
    return label.center(width - cell_len(label) + len(label))


def _label(tile: Tile, inks: Inks, shape: Shape) -> str:
    label, forms = tile.face or capital(tile.symbol), []
    if inks.marks and tile.ink in ("miss", "out"):
        label = tile.symbol.lower()
    if tile.cursor:
        forms.append("›{}‹")
    if tile.held:
        forms.append("[{}]")
    elif inks.marks and tile.ink in _MARKED:
        forms.append(_MARKED[tile.ink])
    for form in forms:
        label = form.format(label) if len(form.format(label)) <= shape.width else label
    return label
