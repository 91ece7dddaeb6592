"""Lines of styled text. Nothing here is parsed as markup, so any text is safe to show."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest
from math import inf
from typing import Any, NamedTuple

from rich.cells import cell_len


class Span(NamedTuple):
    text: str
    ink: str = ""
    """One of the names in `inks`."""
    target: Any = None
    """What a click on this span means."""


Line = list[Span]


def width_of(line: Line) -> int:
    return cell_len("".join([span.text for span in line]))


@cache
def gap(width: int) -> Span:
    return Span(" " * width)


def blank_if(wanted: bool) -> list[Line]:
    return [[]] if wanted else []


def padded(line: Line, width: int) -> Line:
    return [*line, gap(width - width_of(line))]


def centred(line: Line, width: int) -> Line:
    spare = width - width_of(line)
    return [gap(spare // 2), *line, gap(spare - spare // 2)]


def apart(left: Line, right: Line, width: int) -> Line:
    """One line at each edge."""
    return [*padded(left, width - width_of(right)), *right]


def joined(parts: Iterable[Line], separator: Span) -> Line:
    return [span for part in parts for span in (separator, *part)][1:]


def first_to_fit(width: int, *choices: Line) -> Line:
    return next((line for line in choices if width_of(line) <= width), choices[-1])


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else text[: max(width - 1, 0)].rstrip() + "…"


def paragraph(text: str, width: int, ink: str = "", most: int | None = None) -> list[Line]:
    rows = textwrap.wrap(text, max(width, 2), max_lines=most, placeholder="…")
    return [[Span(row, ink)] for row in rows]


def table(rows: Sequence[Sequence[Line]], width: int, most_spacing: int = 3) -> list[Line]:
    """The first column to the left and the others to the right, less the last ones if need be."""
    widths = [max(width_of(row[column]) for row in rows) for column in range(len(rows[0]))]
    while len(widths) > 1 and sum(widths) + len(widths) - 1 > width:
        widths.pop()
    spacing = min((width - sum(widths)) // max(len(widths) - 1, 1), most_spacing)
    lines = []
    for first, *rest in rows:
        cells = [
            apart([], cell, room + spacing) for cell, room in zip(rest, widths[1:], strict=False)
        ]
        lines.append(apart(first, [span for cell in cells for span in cell], width))
    return lines


def stacked(blocks: Iterable[Sequence[Line]], height: float = inf) -> list[Line]:
    """One under another, with a blank line between them if there is room."""
    blocks = [block for block in blocks if block]
    space = blank_if(sum(map(len, blocks)) + len(blocks) - 1 <= height)
    return [line for block in blocks for line in (*space, *block)][len(space) :]


def around(lines: Sequence[Line], keep: int, height: int) -> list[Line]:
    """As many lines as fit, the one at `keep` among them."""
    first = max(0, min(keep - height // 2, len(lines) - height))
    return list(lines[first : first + height])


def beside(blocks: Sequence[Sequence[Line]], spacing: int) -> list[Line]:
    """Blocks of lines side by side."""
    widths = [max(map(width_of, block), default=0) for block in blocks]
    nothing: Line = []
    rows = zip_longest(*blocks, fillvalue=nothing)
    return [joined(map(padded, row, widths), gap(spacing)) for row in rows]


def middle(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Each line centred, and all of them halfway down."""
    above: list[Line] = [[]] * ((height - len(lines)) // 2)
    return above + [centred(line, width) for line in lines]
