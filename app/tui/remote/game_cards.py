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

_SHAPES = SQUARE, SMALL, BAR._replace(edged=True), SLIM, *TOUCHING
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
    rows_of_cards: int
    shape: Shape
    columns: int
    """How many columns a card's guesses are split into."""


def clue_row(clue: Clue, look: GameLook) -> GuessRow:
    """Return the row for a guess whose letters may be seen."""
    reply = look.draw_reply(clue.reply, len(clue.guess), roomy=False)
    return GuessRow(look.played_tiles(clue, marks={}), reply)


def filled_up(rows: list[GuessRow], count: int, length: int, *, visible: bool) -> list[GuessRow]:
    """Return the rows with enough unplayed ones after them to make `count`."""
    tile = Tile("", "empty") if visible else Tile(" ", "")
    unplayed = GuessRow([tile] * length, [])
    return rows + [unplayed] * (count - len(rows))


def draw_cards(cards: Sequence[GameCard], inks: Inks, width: int, height: int) -> list[Line]:
    """Draw the cards in one row or two, or return no lines if they can't be made to fit."""
    reply_width = max(width_of(row.reply) for card in cards for row in card.rows)
    for layout in _layouts(len(cards[0].rows)):
        # All the cards are of one size, so the first shows whether they will fit.
        sample = _draw_card(cards[0], layout, reply_width, inks)
        card_width = width_of(sample[0])
        per_row = ceil(len(cards) / layout.rows_of_cards)
        fits_across = card_width <= width and per_row <= _most_across(card_width, width)
        if fits_across and layout.rows_of_cards * len(sample) <= height:
            drawn = [_draw_card(card, layout, reply_width, inks) for card in cards]
            return in_rows(drawn, card_width, width, height)
    return []


def _layouts(guess_count: int) -> list[_Layout]:
    """Return the ways to lay the cards out, the best first."""
    column_counts = (1, 2, 3) if guess_count > _LONGEST_UNSPLIT_GAME else (1,)
    return [_Layout(*choices) for choices in product(_ROWS_OF_CARDS, _SHAPES, column_counts)]


def _draw_card(card: GameCard, layout: _Layout, reply_width: int, inks: Inks) -> list[Line]:
    guesses = _draw_guesses(card.rows, layout, reply_width, inks)
    width = max(width_of(guesses[0]), _NARROWEST_CARD)
    status = Span(f" {card.status}" if card.status else "", "muted")
    name = card.name._replace(text=shortened(card.name.text, width - len(status.text)))
    space = blank_lines(layout.shape.row_spacing)
    notes = [*space, *card.notes] if card.notes else []
    return [centred(line, width) for line in [[name, status], *space, *guesses, *notes]]


def _draw_guesses(
    rows: list[GuessRow], layout: _Layout, reply_width: int, inks: Inks
) -> list[Line]:
    shape = layout.shape
    rows_per_column = ceil(len(rows) / layout.columns)
    columns = []
    for start in range(0, len(rows), rows_per_column):
        lines: list[Line] = []
        for row in rows[start : start + rows_per_column]:
            if lines:
                lines += blank_lines(shape.row_spacing)
            row_lines = tile_row(row.tiles, shape, inks)
            if reply_width:
                row_lines[shape.letter_line] += [gap(1), *padded(row.reply, reply_width)]
            lines += row_lines
        columns.append(lines)
    return beside(columns, _LEAST_SPACING)


def _most_across(card_width: int, width: int) -> int:
    return max((width + _LEAST_SPACING) // (card_width + _LEAST_SPACING), 1)


def in_rows(cards: list[list[Line]], card_width: int, width: int, height: int) -> list[Line]:
    """Arrange equally tall blocks in as few rows as there is room for, of about the same length."""
    row_count = ceil(len(cards) / _most_across(card_width, width))
    per_row = ceil(len(cards) / row_count)
    even_spacing = (width - per_row * card_width) // (per_row + 1)
    spacing = gap(min(max(even_spacing, _LEAST_SPACING), _MOST_SPACING))

    padded_cards = [[centred(line, card_width) for line in card] for card in cards]
    rows = []
    for start in range(0, len(cards), per_row):
        lines_across = zip(*padded_cards[start : start + per_row], strict=True)
        rows.append([joined(parts, spacing) for parts in lines_across])
    return stacked(rows, height)
