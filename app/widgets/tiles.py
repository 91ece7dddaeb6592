"""Tiles, keys and pegs, in each of the sizes that a terminal may have room for."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from app.widgets.inks import Inks
from app.widgets.lines import Line, Span, gap, joined

_MARKED = {"exact": "[{}]", "misplaced": "({})", "gone": "·"}


class Tile(NamedTuple):
    symbol: str
    ink: str
    target: Any = None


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


def tile_row(tiles: Iterable[Tile], shape: Shape, inks: Inks) -> list[Line]:
    return [list(line) for line in _tile_row(tuple(tiles), shape, inks)]


@lru_cache(maxsize=256)  # a key press changes one row of a board
def _tile_row(tiles: tuple[Tile, ...], shape: Shape, inks: Inks) -> list[Line]:
    drawn = [_tile(tile, shape, inks) for tile in tiles]
    return [joined(([rows[y]] for rows in drawn), gap(shape.spacing)) for y in range(shape.height)]


def _tile(tile: Tile, shape: Shape, inks: Inks) -> list[Span]:
    _, ink, target = tile
    label, width = _label(tile, inks), shape.width
    if shape.height == 1:
        return [Span((label or ("" if inks.fills(ink) else "·")).center(width), ink, target)]
    if not inks.fills(ink):
        rule = "─" * (width - 2)
        rows = f"╭{rule}╮", f"│{label.center(width - 2)}│", f"╰{rule}╯"
        return [Span(row, ink, target) for row in rows]
    face = Span(label.center(width), ink, target)
    if shape.leading:
        blank = Span(" " * width, ink, target)
        return [blank, face, blank]
    return [
        Span("▄" * width, f"{ink}:edge", target),
        face,
        Span("▀" * width, f"{ink}:edge", target),
    ]


def _label(tile: Tile, inks: Inks) -> str:
    letter = capital(tile.symbol)
    if not inks.marks:
        return letter
    if tile.ink in ("miss", "out"):
        return tile.symbol.lower()
    return _MARKED.get(tile.ink, "{}").format(letter)


def capital(text: str) -> str:
    """Upper case, except for letters such as ß that would become two."""
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)
