"""Lines of styled text. Nothing here is parsed as markup, so any text is safe to show."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from rich.cells import cell_len


class Span(NamedTuple):
    text: str
    ink: str = ""
    """A class in inks.tcss, without its `ink--` prefix."""
    target: Any = None
    """What a click on this span means."""


Line = list[Span]


def width_of(line: Line) -> int:
    return sum([cell_len(span.text) for span in line])


def gap(width: int) -> Span:
    return Span(" " * width)


def padded(line: Line, width: int) -> Line:
    return [*line, gap(width - width_of(line))]


def centred(line: Line, width: int) -> Line:
    return padded([gap((width - width_of(line)) // 2), *line], width)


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
