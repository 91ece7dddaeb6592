"""The panels of the opening book: its lines, and the words that were played in one of them."""

from collections.abc import Callable
from functools import partial

from app.text import openings
from app.tui.widgets.canvas.charts import bar
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    around,
    clickable,
    heading_row,
    padded,
    paragraph,
    pointer,
    stacked,
    table,
)
from core import capital
from core.history.openings import OpeningBook, OpeningLine

SECOND_GUESSES_SHOWN = 3

_WIDTH_FOR_ALL_COLUMNS = 60
_COLUMNS_FOR_EACH_CELL_OF_A_BAR = 7
_FEWEST_TABLE_LINES = 5  # the sentences above the table give way to these


def book_panel(
    book: OpeningBook,
    covered: list[OpeningLine],
    draw_clue: Callable[[OpeningLine], Line],
    cursor: int,
    select: Callable[[int], None],
    size: tuple[int, int],
) -> list[Line]:
    """Draw what second guesses cost, above a table of the book's lines.

    `draw_clue` draws a line's opener with its reply. The row at index `cursor` is kept in view, and
    a click on a row calls `select` with its index. The best word of a `covered` line is hidden.
    """
    width, height = size
    cost = paragraph(openings.book_cost_text(book), width, "strong")
    progress = paragraph(openings.progress_text(book), width, "muted")
    advice = paragraph(openings.opener_advice(book), width)
    if not book.lines:
        return stacked([cost + progress, advice], height)

    summary = cost + progress + advice
    if len(summary) + _FEWEST_TABLE_LINES > height:
        summary = []
    heading, *rows = _table_of_lines(book, covered, draw_clue, cursor, width)
    rows = [clickable(row, partial(select, index)) for index, row in enumerate(rows)]
    height_for_rows = height - len(stacked([summary, [heading]]))
    return stacked([summary, [heading, *around(rows, cursor, height_for_rows)]], height)


def _table_of_lines(
    book: OpeningBook,
    covered: list[OpeningLine],
    draw_clue: Callable[[OpeningLine], Line],
    cursor: int,
    width: int,
) -> list[Line]:
    """Draw a heading, and a row for each line. A narrow table has no bars and counts no games."""
    is_wide = width >= _WIDTH_FOR_ALL_COLUMNS
    bar_width = width // _COLUMNS_FOR_EACH_CELL_OF_A_BAR if is_wide else 0
    highest_cost = max(line.yearly_cost for line in book.lines)
    if is_wide:
        rows = [heading_row("  after", "games", "you play", "best", "guesses a year")]
    else:
        rows = [heading_row("  after", "you play", "best", "a year")]
    for index, line in enumerate(book.lines):
        is_selected = index == cursor
        cells = [[pointer(is_selected), *draw_clue(line)]]
        if is_wide:
            cells.append([Span(f"{line.games:,}", "muted")])
        cells.append([Span(capital(line.usual.word), "strong" if is_selected else "")])
        cells.append(_best_cell(line, is_covered=line in covered))
        cells.append(_cost_cell(line, highest_cost, bar_width))
        rows.append(cells)
    return table(rows, width, max_column_gap=width)


def _best_cell(line: OpeningLine, *, is_covered: bool) -> Line:
    if is_covered:
        return [Span("?" * len(line.best), "muted")]
    if line.is_worth_learning:
        return [Span(capital(line.best), "accent")]
    return [Span("✓", "good")]


def _cost_cell(line: OpeningLine, highest_cost: float, bar_width: int) -> Line:
    """Draw a line's yearly cost as a bar and a number, or nothing if there is nothing to learn."""
    if not line.is_worth_learning:
        return []
    figure = Span(f" {openings.yearly_figure(line.yearly_cost):>4}")
    if not bar_width:
        return [figure]
    cost_bar = bar(line.yearly_cost / highest_cost, bar_width, "accent")
    return [*padded([cost_bar], bar_width), figure]


def line_panel(line: OpeningLine, width: int, height: int) -> list[Line]:
    """Draw how a line's cost is reckoned, above its words and the digit keys that review them."""
    reckoning = paragraph(openings.reckoning_text(line), width, "muted")
    words = []
    for number, guess in enumerate(line.second_guesses[:SECOND_GUESSES_SHOWN], 1):
        key = str(number)
        text = openings.second_guess_text(line, guess)
        # A click anywhere on the row presses its key.
        words.append([Span(f"{key} ", "accent", target=key), Span(text, target=key)])
    return stacked([reckoning, words], height)
