"""Tiles, keys and pegs, in each of the sizes that a terminal may have room for."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len

from app.tui.widgets.inks import Inks
from app.tui.widgets.lines import Line, Span, gap, joined
from core import capital

_MARKED = {"exact": "[{}]", "misplaced": "({})", "gone": "·"}


class Tile(NamedTuple):
    symbol: str
    ink: str
    target: Any = None
    face: str = ""
    """The symbol as it is shown, by default its usual capital."""


class Shape(NamedTuple):
    width: int
    height: int
    spacing: int
    """Columns between tiles."""
    leading: int
    """Rows between rows of tiles. Three rows without it become two half rows and a whole one."""

    def across(self, tiles: int) -> int:
        return tiles * (self.width + self.spacing) - self.spacing

    def down(self, rows: int) -> int:
        return rows * (self.height + self.leading) - self.leading


LARGE = Shape(7, 3, 2, 1)
SQUARE = Shape(5, 3, 1, 0)
FLAT = Shape(5, 1, 1, 1)
SMALL = Shape(3, 1, 1, 1)
DENSE = Shape(3, 1, 1, 0)
TINY = Shape(3, 1, 0, 0)
NARROW = Shape(2, 1, 0, 0)
LETTER = Shape(1, 1, 0, 0)
SHAPES = (LARGE, SQUARE, FLAT, SMALL, DENSE, TINY, NARROW, LETTER)


def fitting(tiles: int, width: int, shapes: Iterable[Shape] = SHAPES[4:]) -> Shape:
    """The first of the shapes in which a row fits."""
    return next((shape for shape in shapes if shape.across(tiles) <= width), LETTER)


def tile_row(tiles: Iterable[Tile], shape: Shape, inks: Inks) -> list[Line]:
    return [list(line) for line in _tile_row(tuple(tiles), shape, inks)]


@lru_cache(maxsize=256)  # a key press changes one row of a board
def _tile_row(tiles: tuple[Tile, ...], shape: Shape, inks: Inks) -> list[Line]:
    drawn = [_tile(tile, shape, inks) for tile in tiles]
    return [joined(([rows[y]] for rows in drawn), gap(shape.spacing)) for y in range(shape.height)]


def _tile(tile: Tile, shape: Shape, inks: Inks) -> list[Span]:
    ink, target = tile.ink, tile.target
    label, width = _label(tile, inks, shape), shape.width
    if shape.height == 1:
        return [Span(_centred(label or ("" if inks.fills(ink) else "·"), width), ink, target)]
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
    letter = tile.face or capital(tile.symbol)
    if not inks.marks:
        return letter
    if tile.ink in ("miss", "out"):
        return tile.symbol.lower()
    marked = _MARKED.get(tile.ink, "{}").format(letter)
    return marked if len(marked) <= shape.width else letter
