"""A compact drawing of a finished game, with the cost and luck of each guess.

Both are measured in guesses. Cost is how much longer a guess was expected to make the game than the
best guess would have. Luck is how much its feedback saved, compared with average feedback.
"""

from typing import NamedTuple

from app.text.figures import guess_cost_text, signed
from app.text.friends import cost_and_luck
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.board.tiles import NARROW, TOUCHING, Shape, first_fitting_shape, tile_row
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    blank_if,
    blank_lines,
    gap,
    padded,
    width_of,
)
from core import Record, Round
from core.ledger import GOOD

_HEADINGS = Span("cost", "faint"), Span("luck", "faint")
_COLUMN_WIDTH = 7
_COST_AND_LUCK_WIDTH = len(_HEADINGS) * _COLUMN_WIDTH
_TICK_WIDTH = len(" ✓")
_LINES_BESIDES_ROWS = 3  # the headings, the totals and a blank line over them
_NOTABLE = 0.25  # guesses: a cost or a piece of luck this large is coloured


class _Layout(NamedTuple):
    """The tile shape and total width of a drawn game, and whether its cost and luck columns fit."""

    shape: Shape
    width: int
    shows_cost_and_luck: bool

    def with_columns(self, line: Line, *values: Span) -> Line:
        """Return the line with these values right-aligned in the cost and luck columns.

        If the layout has no room for those columns, the line is returned unchanged.
        """
        if not self.shows_cost_and_luck:
            return line
        cells = [value._replace(text=value.text.rjust(_COLUMN_WIDTH)) for value in values]
        return apart(line, cells, self.width)


def played_game(
    record: Record, round: Round, look: GameLook, inks: Inks, size: tuple[int, int], rows: int
) -> list[Line]:
    """Draw a finished game as a table of its guesses, each with its cost and luck, and totals.

    `round` is the replayed `record`, and `size` is the available width and height. The table is
    padded to `rows` guesses, so that two games drawn side by side line up. If even the smallest
    tiles don't fit, the result is taller than `size`.
    """
    layout = _lay_out(round, look, size, rows)
    shape = layout.shape
    verdicts = record.verdicts or ()

    lines = [layout.with_columns([], *_HEADINGS)]
    for row in range(rows):
        if row < record.turns:
            row_lines = _draw_guess(round, row, look, inks, shape)
        else:
            row_lines = blank_lines(shape.height)
        if row < len(verdicts):
            cost = _cost_span(verdicts[row].guesses_lost)
            luck = _luck_span(verdicts[row].saved)
            letter_line = row_lines[shape.letter_line]
            row_lines[shape.letter_line] = layout.with_columns(letter_line, cost, luck)
        lines += row_lines + blank_lines(shape.row_spacing)

    ends_in_a_blank_line = shape.row_spacing > 0
    lines += blank_if(not ends_in_a_blank_line)
    lines.append(_draw_totals(record, layout))
    return [padded(line, layout.width) for line in lines]


def _lay_out(round: Round, look: GameLook, size: tuple[int, int], row_count: int) -> _Layout:
    """Choose the largest tile shape in which a game of `row_count` guesses fits `size`.

    Room is kept for the cost and luck columns, unless they wouldn't fit even beside narrow tiles.
    """
    width, height = size
    length = round.rules.length
    width_after_tiles = _reply_width(round, look)
    narrow_row_width = NARROW.row_width(length) + width_after_tiles
    shows_cost_and_luck = narrow_row_width + _COST_AND_LUCK_WIDTH <= width
    if shows_cost_and_luck:
        width_after_tiles += _COST_AND_LUCK_WIDTH

    rows_height = height - _LINES_BESIDES_ROWS
    shapes_short_enough = [
        shape for shape in look.shapes if shape.rows_height(row_count) <= rows_height
    ]
    # The last resort is the TOUCHING shapes, which leave no line between rows.
    shapes = [*shapes_short_enough, *TOUCHING]
    shape = first_fitting_shape(length, width - width_after_tiles, shapes)
    return _Layout(shape, shape.row_width(length) + width_after_tiles, shows_cost_and_luck)


def _reply_width(round: Round, look: GameLook) -> int:
    """Return the width needed to the right of a row's tiles, for the guess's feedback.

    In a round with several boards, this includes the tick for a guess that solved one.
    """
    blank_feedback = look.draw_reply(reply=None, length=round.rules.length, roomy=False)
    width = width_of(blank_feedback)
    if width:  # it is 0 in a game whose tiles show the feedback by their colours
        width += 1  # the gap before it
    if len(round.boards) > 1:
        width += _TICK_WIDTH
    return width


def _draw_guess(round: Round, row: int, look: GameLook, inks: Inks, shape: Shape) -> list[Line]:
    """Draw one guess as tiles, with its feedback.

    In a round with several boards the feedback differs by board, so it is left out, and a guess
    that solved a board gets a tick instead.
    """
    guess = round.guesses[row]
    if len(round.boards) > 1:
        solved_one = guess in round.secrets
        tiles = look.secret_tiles(guess, won=solved_one)
        reply = [Span("✓", "good")] if solved_one else []
    else:
        clue = round.boards[0].clues[row]
        tiles = look.played_tiles(clue, marks={})  # no letter is marked as known to be in or out
        reply = look.draw_reply(clue.reply, len(guess), roomy=False)

    lines = tile_row(tiles, shape, inks)
    if reply:
        lines[shape.letter_line] += [gap(1), *reply]
    return lines


def _draw_totals(record: Record, layout: _Layout) -> Line:
    """Draw the whole game's cost and luck, or an empty line if it hasn't been reviewed."""
    totals = [Span(figure.value, "strong") for figure in cost_and_luck(record)]
    if not totals:
        return []
    return layout.with_columns([Span("in all", "muted")], *totals)


def _cost_span(cost: float) -> Span:
    """Format a guess's cost, which is faint if negligible and in the alert colour if large."""
    text = guess_cost_text(cost)
    is_negligible = cost < GOOD  # such a guess counts as being as good as the best
    if is_negligible:
        return Span(text, "faint")
    if cost >= _NOTABLE:
        return Span(text, "alert")
    return Span(text)


def _luck_span(guesses_saved: float) -> Span:
    """Return a guess's luck, coloured only if it was notably good or bad."""
    text = signed(guesses_saved)
    if guesses_saved >= _NOTABLE:
        return Span(text, "good")
    if guesses_saved <= -_NOTABLE:
        return Span(text, "near")
    return Span(text, "faint")
