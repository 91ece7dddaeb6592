"""The tiles of a board's row: how they look while it is typed, and where each one is."""

from typing import NamedTuple

from app.tui.draft import BLANK, TypedRow
from app.tui.widgets.board.look import GameLook, Marks
from app.tui.widgets.board.sheet import NO_MARKS
from app.tui.widgets.board.tiles import Tile
from app.tui.widgets.canvas.lines import Line

EMPTY_TILE = Tile("", "empty")


class TileAt(NamedTuple):
    """The position of a tile on a board, which is the target of a click on it."""

    row: int
    place: int


def draft_tiles(
    draft: TypedRow, length: int, look: GameLook, marks: Marks = NO_MARKS
) -> list[Tile]:
    """Return the tiles of a row being typed: its symbols, its cursor, and its blank places.

    `marks` says what is known of each symbol. `draft.held` is the places whose pegs the player has
    locked, so that they are repeated in the following rows.
    """
    tiles = []
    for place, symbol in enumerate(draft.text.ljust(length)):
        has_cursor = place == draft.cursor
        if symbol == BLANK:
            tiles.append(Tile("_" if has_cursor else "", "draft"))
            continue
        is_masked = not symbol.isalnum()  # a placeholder that hides a letter of a secret
        tile = Tile(symbol, "draft") if is_masked else look.typed_tile(symbol, marks.get(symbol))
        tiles.append(tile._replace(cursor=has_cursor, held=place in draft.held))
    return tiles


def with_positions(tiles: list[Tile], row: int) -> list[Tile]:
    """Return a row's tiles, each with its own position as the target of a click."""
    return [tile._replace(target=TileAt(row, place)) for place, tile in enumerate(tiles)]


def row_indexes_in(line: Line) -> set[int]:
    """Return the indexes of the board rows that a drawn line is part of.

    They are read from the click targets of the line's tiles.
    """
    return {span.target.row for span in line if isinstance(span.target, TileAt)}


def dot_if_missed(tile: Tile) -> Tile:
    """Return the tile with a dot in place of its letter if it is a miss, or else unchanged."""
    return tile._replace(face="·") if tile.ink == "miss" else tile
