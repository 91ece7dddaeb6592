"""A drawing of a table's first rows, under the role that each column is taken to have."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len, set_cell_size

from app.importing.readers.roles import Role, ShownColumn, TableTop
from app.tui.widgets.canvas.lines import Line, Span, shortened

ROLE_NAMES = {
    Role.DATE: "date",
    Role.PUZZLE: "puzzle",
    Role.PLAYER: "player",
    Role.SCORE: "score",
    Role.SHARE: "share text",
    Role.PLAYER_SCORES: "scores of",
    Role.GUESSES: "guesses",
    Role.GUESS: "a guess",
    Role.TURN: "guess number",
    Role.ANSWER: "answer",
    Role.HARD: "hard mode",
    Role.WON: "won",
    Role.LOST: "lost",
    Role.GAME: "game",
    Role.IGNORED: "ignored",
}
_WIDEST_CELL = 18
_GAP = " "
_MORE_TO_THE_LEFT = "‹"
_MORE_TO_THE_RIGHT = "›"


def draw_table_top(
    table: TableTop, selected: int, select: Callable[[int], None], width: int
) -> list[Line]:
    """Draw the columns that fit beside the `selected` one. A click calls `select` with a place."""
    blocks = []
    for position, column in enumerate(table.columns):
        block = _column_spans(column, table.has_headings, is_selected=position == selected)
        blocks.append([span._replace(target=partial(select, position)) for span in block])
    widths = [cell_len(block[0].text) for block in blocks]
    room = width - len(_MORE_TO_THE_LEFT + _MORE_TO_THE_RIGHT)
    shown = _page_with(selected, widths, room)

    rows = zip(*(blocks[position] for position in shown), strict=True)
    lines = [[Span(_GAP), *row] for row in rows]
    roles = lines[0]
    if shown.start > 0:
        roles[0] = Span(_MORE_TO_THE_LEFT, "accent", partial(select, shown.start - 1))
    if shown.stop < len(blocks):
        roles.append(Span(_MORE_TO_THE_RIGHT, "accent", partial(select, shown.stop)))
    return lines


def _column_spans(column: ShownColumn, with_heading: bool, *, is_selected: bool) -> list[Span]:
    """Return a column's role, heading and cells from the top down, all of one width."""
    is_ignored = column.role is Role.IGNORED
    role_ink = "faint" if is_ignored else "accent"
    spans = [Span(ROLE_NAMES[column.role], "chosen" if is_selected else role_ink)]
    if with_heading:
        spans.append(Span(column.heading, "faint" if is_ignored else "strong"))
    spans += [Span(cell, "faint" if is_ignored else "muted") for cell in column.cells]
    width = min(max(cell_len(span.text) for span in spans), _WIDEST_CELL)

    def fitted(span: Span) -> Span:
        text = set_cell_size(shortened(span.text, width), width)
        return span._replace(text=f"{_GAP}{text}{_GAP}")

    return [fitted(span) for span in spans]


def _page_with(selected: int, widths: list[int], room: int) -> range:
    """Split columns of these widths into pages that fit the room, and return the selected one's."""
    start = 0
    for position in range(1, len(widths)):
        overflows = sum(widths[start : position + 1]) > room
        if overflows and position > selected:
            return range(start, position)
        if overflows:
            start = position
    return range(start, len(widths))
