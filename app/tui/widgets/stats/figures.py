"""A few labelled numbers, as large as there is room for."""

from app.tui.widgets.canvas.charts import big
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    centred,
    joined,
    middle,
    width_of,
)

FIGURE_ROW_HEIGHT = 4  # three lines of large digits, and the label

_LEAST_COLUMN_WIDTH = 8
_WIDTH_FOR_FULL_LABELS = 15
_LEAST_SPACING = 2  # any closer, and two numbers in large digits read as one
_BRIEF_LABELS = {"best streak": "best", "mean guesses": "mean"}


def figure_row(figures: dict[str, str], width: int, height: int) -> list[Line]:
    """Draw figures side by side over their labels or, in too small a space, as a list."""
    if height < FIGURE_ROW_HEIGHT or width < _LEAST_COLUMN_WIDTH * len(figures):
        return _as_list(figures, width)

    columns = []
    for label, figure in figures.items():
        if width < _WIDTH_FOR_FULL_LABELS * len(figures):
            label = _BRIEF_LABELS.get(label, label)
        columns.append(_centred_column([*big(figure, "accent"), [Span(label, "muted")]]))
    used_width = sum(width_of(column[0]) for column in columns)
    spacing = (width - used_width) // len(columns)
    if spacing < _LEAST_SPACING:
        return _in_small_digits(figures, width)
    return middle(beside(columns, spacing), width, 0)


def figures_in_words(figures: dict[str, str]) -> Line:
    """Return figures as a phrase, such as "12 played, 90% won"."""
    phrases = []
    for label, figure in figures.items():
        phrases.append([Span(figure, "strong"), Span(f" {label}", "muted")])
    return joined(phrases, Span(", ", "muted"))


def _centred_column(lines: list[Line]) -> list[Line]:
    widest = max(map(width_of, lines))
    return [centred(line, widest) for line in lines]


def _as_list(figures: dict[str, str], width: int) -> list[Line]:
    return [
        apart([Span(label, "muted")], [Span(figure, "strong")], width)
        for label, figure in figures.items()
    ]


def _in_small_digits(figures: dict[str, str], width: int) -> list[Line]:
    """Draw the row in equal columns, with each figure on the line above its label."""
    column_width = width // len(figures)
    columns = []
    for label, figure in figures.items():
        lines = [[], [], [Span(figure, "accent")], [Span(label, "muted")]]
        columns.append([centred(line, column_width) for line in lines])
    return middle(beside(columns, 0), width, 0)
