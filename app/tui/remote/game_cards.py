"""Several people's games, drawn side by side with the largest tiles that fit."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from app.tui.widgets.board.look import GameLook
from app.tui.widgets.board.tiles import BAR, SLIM, SMALL, SQUARE, TOUCHING, Shape, Tile, tile_row
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    beside,
    blank_lines,
    centred,
    gap,
    joined,
    padded,
    shortened,
    stacked,
    width_of,
)
from core import Clue

SPACED_SHAPES = SQUARE, SMALL, BAR._replace(edged=True), SLIM
ALL_SHAPES = *SPACED_SHAPES, *TOUCHING

_LEAST_SPACING = 2
_MOST_SPACING = 6
_NARROWEST_CARD = 15  # columns, for a name and a score
_ROWS_OF_CARDS = 1, 2
_LONGEST_UNSPLIT_GAME = 6  # guesses. A longer game may go on in a second or third column.


class GuessRow(NamedTuple):
    tiles: list[Tile]
    reply: Line
    """What is drawn after the tiles, such as a score or pins."""


class GameCard(NamedTuple):
    """One person's game. Cards that are drawn together must have as many rows, and notes."""

    name: Span
    status: str
    rows: list[GuessRow]
    notes: list[Line]
    """The lines under the guesses."""


class _Layout(NamedTuple):
    shape: Shape
    columns: int
    """How many columns a card's guesses are split into."""
    reply_width: int

    def card_width(self, card: GameCard) -> int:
        column_width = self.shape.row_width(len(card.rows[0].tiles))
        if self.reply_width:
            column_width += 1 + self.reply_width
        if self.columns > 1:
            # This leaves a margin too, so that cards stand further apart than their columns.
            column_width += _LEAST_SPACING
        return max(self.columns * column_width, _NARROWEST_CARD)

    def card_height(self, card: GameCard) -> int:
        name_height = 1 + self.shape.row_spacing
        guesses_height = self.shape.rows_height(ceil(len(card.rows) / self.columns))
        notes_height = self.shape.row_spacing + len(card.notes) if card.notes else 0
        return name_height + guesses_height + notes_height


def clue_row(clue: Clue, look: GameLook) -> GuessRow:
    """Return the row for a guess whose letters may be seen."""
    reply = look.draw_reply(clue.reply, len(clue.guess), roomy=False)
    return GuessRow(look.played_tiles(clue, marks={}), reply)


def filled_up(rows: list[GuessRow], count: int, length: int, *, visible: bool) -> list[GuessRow]:
    """Return the rows with enough unplayed ones after them to make `count`."""
    tile = Tile("", "empty") if visible else Tile(" ", "")
    unplayed = GuessRow([tile] * length, [])
    return rows + [unplayed] * (count - len(rows))


def draw_cards(
    cards: Sequence[GameCard],
    inks: Inks,
    width: int,
    height: int,
    shapes: Sequence[Shape] = ALL_SHAPES,
) -> list[Line]:
    """Draw the cards in one row or two, or return no lines if they can't be made to fit."""
    reply_width = max(width_of(row.reply) for card in cards for row in card.rows)
    sample = cards[0]
    column_counts = (1, 2, 3) if len(sample.rows) > _LONGEST_UNSPLIT_GAME else (1,)
    for rows_of_cards, shape, columns in product(_ROWS_OF_CARDS, shapes, column_counts):
        layout = _Layout(shape, columns, reply_width)
        card_width = layout.card_width(sample)
        per_row = ceil(len(cards) / rows_of_cards)
        total_width = per_row * (card_width + _LEAST_SPACING) - _LEAST_SPACING
        if total_width <= width and rows_of_cards * layout.card_height(sample) <= height:
            drawn = [_draw_card(card, layout, inks) for card in cards]
            return in_rows(drawn, card_width, width, height)
    return []


def _draw_card(card: GameCard, layout: _Layout, inks: Inks) -> list[Line]:
    status = Span(f" {card.status}" if card.status else "", "muted")
    room_for_name = layout.card_width(card) - len(status.text)
    name = card.name._replace(text=shortened(card.name.text, room_for_name))
    space = blank_lines(layout.shape.row_spacing)
    notes = [*space, *card.notes] if card.notes else []
    return [[name, status], *space, *_draw_guesses(card.rows, layout, inks), *notes]


def _draw_guesses(rows: list[GuessRow], layout: _Layout, inks: Inks) -> list[Line]:
    shape = layout.shape
    rows_per_column = ceil(len(rows) / layout.columns)
    columns = []
    for start in range(0, len(rows), rows_per_column):
        lines: list[Line] = []
        for row in rows[start : start + rows_per_column]:
            if lines:
                lines += blank_lines(shape.row_spacing)
            row_lines = tile_row(row.tiles, shape, inks)
            if layout.reply_width:
                row_lines[shape.letter_line] += [gap(1), *padded(row.reply, layout.reply_width)]
            lines += row_lines
        columns.append(lines)
    return beside(columns, _LEAST_SPACING)


def in_rows(cards: list[list[Line]], card_width: int, width: int, height: int) -> list[Line]:
    """Arrange equally tall blocks in as few rows as there is room for, of about the same length."""
    most_across = max((width + _LEAST_SPACING) // (card_width + _LEAST_SPACING), 1)
    row_count = ceil(len(cards) / most_across)
    per_row = ceil(len(cards) / row_count)
    even_spacing = (width - per_row * card_width) // (per_row + 1)
    spacing = gap(min(max(even_spacing, _LEAST_SPACING), _MOST_SPACING))

    padded_cards = [[centred(line, card_width) for line in card] for card in cards]
    rows = []
    for start in range(0, len(cards), per_row):
        lines_across = zip(*padded_cards[start : start + per_row], strict=True)
        rows.append([joined(parts, spacing) for parts in lines_across])
    return stacked(rows, height)
