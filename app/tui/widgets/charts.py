"""Figures as pictures made of characters."""

from collections.abc import Sequence
from itertools import pairwise

from app.tui.widgets.lines import Line, Span, beside, gap
from core import Stats

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_NARROWEST_COLUMN = 9
_FONT = [
    dict(zip("0123456789.-", row.split("|"), strict=True))
    for row in (
        "▄▄▄|▄▄ |▄▄▄|▄▄▄|▄ ▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄| |   ",
        "█ █| █ |▄▄█| ▄█|█▄█|█▄▄|█▄▄|  █|█▄█|█▄█| |▄▄▄",
        "█▄█|▄█▄|█▄▄|▄▄█|  █|▄▄█|█▄█|  █|█▄█|▄▄█|▄|   ",
    )
]


def big(text: str, ink: str) -> list[Line]:
    """A number three rows high, in the same solid blocks as the tiles."""
    return [[Span(" ".join(row[symbol] for symbol in text if symbol != ","), ink)] for row in _FONT]


def bar(share: float, width: int, ink: str) -> Span:
    """Anything above nothing is visible. The bar stops short of the next row's, to stand apart."""
    return Span("▇" * max(round(share * width), share > 0), ink)


def distribution(stats: Stats, width: int, height: int) -> list[Line]:
    """A row for each number of guesses, in as many columns as it takes; upright if too narrow."""
    bins = list(stats.distribution.items())
    abreast = -(-len(bins) // max(height, 1))
    column_width = (width + 1) // abreast - 1
    if column_width < _NARROWEST_COLUMN:
        return upright_distribution(stats, width, height)
    most, digits = max(stats.distribution.values()), len(str(len(bins)))
    room = column_width - digits - len(str(most)) - 2 - (abreast > 1)
    rows = []
    for guesses, wins in bins:
        latest = guesses == stats.latest
        row = [
            Span(f"{guesses:>{digits}} ", "strong" if latest else "muted"),
            bar(wins / max(most, 1), room, "latest" if latest else "bar"),
            Span(f" {wins}", "strong" if latest else "") if wins else Span("·", "faint"),
        ]
        rows.append([*row, gap(column_width - sum(len(span.text) for span in row))])
    down = -(-len(rows) // abreast)
    if 2 * down - 1 <= height - 2:
        return [line for row in rows for line in (row, [])][:-1]
    return beside([rows[start : start + down] for start in range(0, len(rows), down)], 1)


def columns(values: Sequence[int], picked: int | None, step: int, rows: int) -> list[Line]:
    """An upright bar for each value, `step` cells apart."""
    most, lines = max(*values, 1), []
    for level in reversed(range(rows)):
        line = []
        for place, value in enumerate(values):
            eighths = -(-8 * rows * value // most) - 8 * level
            block = _EIGHTHS[max(0, min(eighths, 8))] if value or level else "."
            ink = "latest" if place == picked else "bar" if value else "faint"
            line.append(Span((block * max(step - 1, 1)).ljust(step), ink))
        lines.append(line)
    return lines


def upright_distribution(stats: Stats, width: int, height: int) -> list[Line]:
    """A column for each number of guesses."""
    bins = stats.distribution
    step = max(1, width // len(bins))
    lines = columns([*bins.values()], stats.latest and stats.latest - 1, step, max(height - 1, 1))
    axis = "1"
    for tick in range(5, len(bins) + 1, 5):
        axis = axis.ljust((tick - 1) * step + 1 - len(str(tick))) + str(tick)
    return [*lines, [Span(axis.ljust(len(bins) * step), "muted")]]


def line_chart(values: Sequence[float], width: int, height: int) -> list[Line]:
    """A line through the values, from the left edge to the right."""
    low, high = min(values), max(values)
    if high - low < 1:  # noise would look like a trend on a narrower scale
        low, high = (low + high - 1) / 2, (low + high + 1) / 2
    labels = {0: f"{high:.1f}", height - 1: f"{low:.1f}"}
    margin = max(map(len, labels.values()))
    across = max(width - margin - 1, 1)
    levels = []
    for x in range(across):
        index, part = divmod(x * (len(values) - 1) / max(across - 1, 1), 1)
        left, right = [*values, values[-1]][int(index) : int(index) + 2]
        levels.append(round((high - left - part * (right - left)) / (high - low) * (height - 1)))

    def stroke(y: int, before: int, after: int) -> str:
        if before == after:
            return "─" if y == after else " "
        ends = {before: "╮", after: "╰"} if after > before else {before: "╯", after: "╭"}
        return ends.get(y, "│" if min(before, after) < y < max(before, after) else " ")

    steps = list(pairwise([levels[0], *levels]))
    return [
        [
            Span(labels.get(y, "").rjust(margin) + " ", "muted"),
            Span("".join(stroke(y, *step) for step in steps), "accent"),
        ]
        for y in range(height)
    ]
