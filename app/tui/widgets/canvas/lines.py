"""Lines of styled text, and ways to arrange them.

A line is a list of spans, and a block is a list of lines. Widths are in terminal cells.
Nothing here is parsed as markup, so any text is safe to show.
"""

import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest
from math import inf
from typing import NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size

T = TypeVar("T")

_NARROWEST_PARAGRAPH = 2  # cells: one letter and an ellipsis


class Span(NamedTuple):
    """A piece of text in one style, which may be clicked."""

    text: str
    ink: str = ""
    """The name of its style in inks.tcss, or "" for the widget's own style."""
    target: object = None
    """What a click on it does: usually a key name to press or a function to call, or else None."""


Line = list[Span]


# Single lines


def width_of(line: Line) -> int:
    """Return the number of cells that a line takes."""
    return cell_len("".join([span.text for span in line]))


@cache
def gap(width: int) -> Span:
    """Return a span of this many spaces, which is empty if the width is negative."""
    return Span(" " * width)


def pointer(is_selected: bool) -> Span:
    """Return the arrow that begins a list's selected row, or equally wide spaces for other rows."""
    return Span("▸ " if is_selected else "  ", "accent")


def clickable(line: Line, target: object) -> Line:
    """Return a copy of the line in which every span has this click target, such as a function."""
    return [span._replace(target=target) for span in line]


def padded(line: Line, width: int) -> Line:
    """Return the line with enough spaces after it to fill the width."""
    return [*line, gap(width - width_of(line))]


def centred(line: Line, width: int) -> Line:
    """Return the line with enough spaces on both sides to fill the width."""
    spare = width - width_of(line)
    before = spare // 2
    return [gap(before), *line, gap(spare - before)]


def apart(left: Line, right: Line, width: int) -> Line:
    """Return a line of this width, with one part at its left edge and the other at its right."""
    return [*padded(left, width - width_of(right)), *right]


def joined(parts: Iterable[Line], separator: Span) -> Line:
    """Return the parts as one line, with the separator between each and the next."""
    line: Line = []
    for part in parts:
        line.append(separator)
        line += part
    return line[1:]  # without the separator that was put before the first part


def first_to_fit(width: int, *choices: Line) -> Line:
    """Return the first of the alternative lines that fits the width, or the last if none does."""
    for line in choices:
        if width_of(line) <= width:
            return line
    return choices[-1]


def shortened(text: str, width: int) -> str:
    """Return the text, cut short with an ellipsis if it is wider than the width."""
    if cell_len(text) <= width:
        return text
    cells_kept = max(width - len("…"), 0)
    return set_cell_size(text, cells_kept).rstrip() + "…"


# Blocks of lines


def blank_lines(count: int) -> list[Line]:
    """Return this many empty lines, or none if the count is negative."""
    return [[]] * count


def blank_if(wanted: bool) -> list[Line]:
    """Return one empty line if it is wanted, and otherwise no lines."""
    return [[]] if wanted else []


def paragraph(text: str, width: int, ink: str = "", most_lines: int | None = None) -> list[Line]:
    """Word-wrap text to a width, in the style named `ink`. Empty text gives no lines.

    Text that needs more than `most_lines` is cut short with an ellipsis.
    """
    width = max(width, _NARROWEST_PARAGRAPH)
    rows = textwrap.wrap(text, width, max_lines=most_lines, placeholder="…")
    return [[Span(row, ink)] for row in rows]


def heading_row(*names: str) -> list[Line]:
    """Return a table's heading row, with one faint cell for each column name."""
    return [[Span(name, "faint")] for name in names]


def table(rows: Sequence[Sequence[Line]], width: int, max_column_gap: int = 3) -> list[Line]:
    """Lay out rows of cells as a table of this width, and return a line for each row.

    The first column is left-aligned at the left edge. The others are right-aligned and grouped at
    the right edge, at most `max_column_gap` spaces apart. The last columns are dropped if there is
    no room for them.
    """
    column_widths = _columns_that_fit(rows, width)
    gap_count = max(len(column_widths) - 1, 1)  # never 0, since it is divided by
    spare_width = width - sum(column_widths)
    spacing = min(spare_width // gap_count, max_column_gap)

    lines = []
    for first_cell, *other_cells in rows:
        right_part: Line = []
        # `zip` stops at the last column that fits, which drops the cells beyond it.
        for cell, column_width in zip(other_cells, column_widths[1:], strict=False):
            padding = gap(spacing + column_width - width_of(cell))
            right_part += [padding, *cell]
        lines.append(apart(first_cell, right_part, width))
    return lines


def _columns_that_fit(rows: Sequence[Sequence[Line]], width: int) -> list[int]:
    """Return the widths of a table's columns, dropping the last ones until the rest fit.

    Columns need one space between them. The first column is always kept.
    """
    widths = []
    for column in range(len(rows[0])):
        cells = [row[column] for row in rows]
        widths.append(max(map(width_of, cells)))
    while len(widths) > 1:
        spaces_between = len(widths) - 1
        if sum(widths) + spaces_between <= width:
            break
        widths.pop()
    return widths


def stacked(blocks: Iterable[Sequence[Line]], height: float = inf) -> list[Line]:
    """Join blocks of lines from top to bottom, skipping any empty block.

    A blank line separates the blocks if the result then still fits `height`. Nothing is ever cut
    off, so the result may be taller than that.
    """
    blocks = [block for block in blocks if block]
    height_with_blanks = sum(map(len, blocks)) + len(blocks) - 1
    has_room = height_with_blanks <= height

    lines: list[Line] = []
    for block in blocks:
        if lines and has_room:
            lines.append([])
        lines += block
    return lines


def spaced_out(lines: Iterable[Line], height: float) -> list[Line]:
    """Return the lines with a blank one between each and the next, if the height allows."""
    return stacked([[line] for line in lines], height)


def around(lines: Sequence[T], kept_index: int, height: int) -> list[T]:
    """Return a slice of at most `height` lines that includes the line at `kept_index`.

    That line is as near to the middle as possible. This scrolls a list to its selected row.
    """
    last_start = len(lines) - height
    start = max(0, min(kept_index - height // 2, last_start))
    return list(lines[start : start + height])


def beside(blocks: Sequence[Sequence[Line]], spacing: int) -> list[Line]:
    """Join blocks of lines side by side, aligned at the top and `spacing` cells apart."""
    widths = [max(map(width_of, block), default=0) for block in blocks]
    empty_line: Line = []
    lines = []
    for parts in zip_longest(*blocks, fillvalue=empty_line):
        padded_parts = map(padded, parts, widths)
        lines.append(joined(padded_parts, gap(spacing)))
    return lines


def centred_block(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Centre a block of lines horizontally and vertically in a space of this size.

    Blank lines are added above but not below. A height of 0 centres it only horizontally.
    """
    above = blank_lines((height - len(lines)) // 2)
    return above + [centred(line, width) for line in lines]
