"""A finished game in a few lines, with what each guess cost and its luck."""

from typing import NamedTuple

from app.text.friends import cost_and_luck
from app.text.story import signed
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.board.tiles import NARROW, TOUCHING, Shape, fitting, tile_row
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
_FIGURE_WIDTH = 7
_FIGURES_WIDTH = len(_HEADINGS) * _FIGURE_WIDTH
_TICK_WIDTH = len(" ✓")
_LINES_BESIDES_ROWS = 3  # the headings, the totals and a blank line over them
_NOTABLE = 0.25  # guesses: a cost or a piece of luck this large is coloured


class _Layout(NamedTuple):
    """The shape of a played game's tiles, its whole width, and whether its figures fit."""

    shape: Shape
    width: int
    has_figures: bool

    def with_figures(self, line: Line, *figures: Span) -> Line:
        """Return a line with figures in the columns at its right, if there is room for them."""
        if not self.has_figures:
            return line
        cells = [figure._replace(text=figure.text.rjust(_FIGURE_WIDTH)) for figure in figures]
        return apart(line, cells, self.width)


def played_game(
    record: Record, round: Round, look: GameLook, inks: Inks, size: tuple[int, int], rows: int
) -> list[Line]:
    """Draw a game's guesses, each with its cost and luck, under headings and over the totals.

    It takes the room of `rows` guesses, so that two games read across, and may be too tall.
    """
    layout = _lay_out(round, look, size, rows)
    shape = layout.shape
    verdicts = record.verdicts or ()

    lines = [layout.with_figures([], *_HEADINGS)]
    for row in range(rows):
        if row < record.turns:
            row_lines = _draw_guess(round, row, look, inks, shape)
        else:
            row_lines = blank_lines(shape.height)
        if row < len(verdicts):
            cost = _cost_figure(verdicts[row].guesses_lost)
            luck = _luck_figure(verdicts[row].saved)
            letters = row_lines[shape.letter_line]
            row_lines[shape.letter_line] = layout.with_figures(letters, cost, luck)
        lines += row_lines + blank_lines(shape.leading)

    lines += blank_if(not shape.leading)
    lines.append(_draw_totals(record, layout))
    return [padded(line, layout.width) for line in lines]


def _lay_out(round: Round, look: GameLook, size: tuple[int, int], rows: int) -> _Layout:
    """Choose the largest tiles that fit, after leaving room for the figures if they can have it."""
    width, height = size
    length = round.rules.length
    after_tiles = _reply_width(round, look)
    has_figures = NARROW.across(length) + after_tiles + _FIGURES_WIDTH <= width
    if has_figures:
        after_tiles += _FIGURES_WIDTH

    rows_height = height - _LINES_BESIDES_ROWS
    short_enough = [shape for shape in look.shapes if shape.down(rows) <= rows_height]
    shape = fitting(length, width - after_tiles, [*short_enough, *TOUCHING])
    return _Layout(shape, shape.across(length) + after_tiles, has_figures)


def _reply_width(round: Round, look: GameLook) -> int:
    """Return the width after a row's tiles for its reply, and for a tick with several boards."""
    width = width_of(look.reply(None, round.rules.length, roomy=False))
    if width:
        width += 1  # the gap before it
    if len(round.boards) > 1:
        width += _TICK_WIDTH
    return width


def _draw_guess(round: Round, row: int, look: GameLook, inks: Inks, shape: Shape) -> list[Line]:
    """Draw a guess with its reply or, with several boards, only with whether it solved one."""
    guess = round.guesses[row]
    if len(round.boards) > 1:
        solved_one = guess in round.secrets
        tiles = look.revealed(guess, won=solved_one)
        reply = [Span("✓", "good")] if solved_one else []
    else:
        clue = round.boards[0].clues[row]
        tiles = look.played(clue, {})
        reply = look.reply(clue.reply, len(guess), roomy=False)

    lines = tile_row(tiles, shape, inks)
    if reply:
        lines[shape.letter_line] += [gap(1), *reply]
    return lines


def _draw_totals(record: Record, layout: _Layout) -> Line:
    """Draw the whole game's cost and luck, or nothing if it hasn't been judged."""
    totals = [Span(figure.value, "strong") for figure in cost_and_luck(record)]
    if not totals:
        return []
    return layout.with_figures([Span("in all", "muted")], *totals)


def _cost_figure(cost: float) -> Span:
    """Return a guess's cost, faint if the guess was good and in alert if it was costly."""
    text = f"{cost:.2f}"
    if cost < GOOD:
        return Span(text, "faint")
    if cost >= _NOTABLE:
        return Span(text, "alert")
    return Span(text)


def _luck_figure(guesses_saved: float) -> Span:
    """Return a guess's luck, coloured only if it was notably good or bad."""
    text = signed(guesses_saved)
    if guesses_saved >= _NOTABLE:
        return Span(text, "good")
    if guesses_saved <= -_NOTABLE:
        return Span(text, "near")
    return Span(text, "faint")
