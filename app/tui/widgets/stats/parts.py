"""Small pieces that several of the dashboard's panels draw."""

from collections.abc import Callable
from functools import partial

from app.tui.widgets.canvas.lines import Line, Span, centred_block, paragraph


def placeholder(text: str, width: int, height: int) -> list[Line]:
    """Return a faint note in the middle of a panel that has nothing to show yet."""
    return centred_block(paragraph(text, width, "faint"), width, height)


def selectable_name(name: str, index: int, cursor: int, select: Callable[[int], None]) -> Line:
    """Return a name as the first cell of a list's row, with an arrow if the row is selected.

    `index` is this row's index, and `cursor` is the selected row's. A click on the name calls
    `select(index)`.
    """
    on_click = partial(select, index)
    if index == cursor:
        return [Span("▸ ", "accent"), Span(name, "strong", on_click)]
    return [Span("  ", "accent"), Span(name, "", on_click)]
