"""A few labelled numbers, as large as there is room for."""

from app.text.figures import Figure
from app.tui.widgets.canvas.charts import big_digits
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    centred,
    centred_block,
    joined,
    width_of,
)

FIGURE_ROW_HEIGHT = 4  # three lines of large digits, and the label

_LEAST_COLUMN_WIDTH = 8
_WIDTH_FOR_FULL_LABELS = 15
_LEAST_SPACING = 2  # any closer, and two numbers in large digits read as one


def figure_row(figures: list[Figure], width: int, height: int) -> list[Line]:
    """Draw numbers side by side in large digits, each above its label.

    If the large digits would be too close together, ordinary digits are used. In a space too small
    for the row, each label and number gets a line of its own.
    """
    if height < FIGURE_ROW_HEIGHT or width < _LEAST_COLUMN_WIDTH * len(figures):
        return _as_list(figures, width)

    has_room_for_full_labels = width >= _WIDTH_FOR_FULL_LABELS * len(figures)
    columns = []
    for figure in figures:
        label = figure.label
        if figure.brief_label and not has_room_for_full_labels:
            label = figure.brief_label
        columns.append(
            _centred_column([*big_digits(figure.value, "accent"), [Span(label, "muted")]])
        )
    used_width = sum(width_of(column[0]) for column in columns)
    spacing = (width - used_width) // len(columns)
    if spacing < _LEAST_SPACING:
        return _in_small_digits(figures, width)
    return centred_block(beside(columns, spacing), width, 0)


def figures_in_words(figures: list[Figure]) -> Line:
    """Return figures as a phrase, such as "12 played, 90% won"."""
    phrases = [
        [Span(figure.value, "strong"), Span(f" {figure.label}", "muted")] for figure in figures
    ]
    return joined(phrases, Span(", ", "muted"))


def _centred_column(lines: list[Line]) -> list[Line]:
    """Centre each line on the widest of them."""
    widest = max(map(width_of, lines))
    return [centred(line, widest) for line in lines]


def _as_list(figures: list[Figure], width: int) -> list[Line]:
    """Draw a line for each number, with its label at the left and its value at the right."""
    return [
        apart([Span(figure.label, "muted")], [Span(figure.value, "strong")], width)
        for figure in figures
    ]


def _in_small_digits(figures: list[Figure], width: int) -> list[Line]:
    """Draw numbers as ordinary text above their labels, in columns of equal width."""
    column_width = width // len(figures)
    columns = []
    for figure in figures:
        # Two blank lines keep the label where it would be under large digits.
        lines = [[], [], [Span(figure.value, "accent")], [Span(figure.label, "muted")]]
        columns.append([centred(line, column_width) for line in lines])
    return centred_block(beside(columns, 0), width, 0)
