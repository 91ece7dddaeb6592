"""Figures as pictures made of characters."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from app.tui.widgets.canvas.lines import Line, Span, beside, padded, stacked
from core import Stats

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


class _Bin(NamedTuple):
    first: int
    last: int
    wins: int

    def joined(self, later: "_Bin") -> "_Bin":
        return _Bin(self.first, later.last, self.wins + later.wins)

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


def _bins(stats: Stats, most: int) -> list[_Bin]:
    """One for each number of guesses. If there are too many, the thinner tail gives way."""
    bins = [_Bin(guesses, guesses, wins) for guesses, wins in stats.distribution.items()]
    most = most if len(bins) <= most or any(stats.distribution.values()) else 1
    while len(bins) > max(most, 1):
        low, high = bins[0].joined(bins[1]), bins[-2].joined(bins[-1])
        wins = [each.wins for each in bins]
        # Compared as lists, so that of two empty tails the longer gives way.
        lower = (low.wins, wins) < (high.wins, wins[::-1])
        bins = [low, *bins[2:]] if lower else [*bins[:-2], high]
    return bins


def distribution(stats: Stats, width: int, height: int) -> list[Line]:
    """The wins by number of guesses, and the losses, each with its count."""
    others = [("draw", stats.drawn, "bar"), ("other", stats.conceded, "bar")]
    others = [row for row in others if row[1]] + [("lost", stats.lost, "lost")]
    # A short, wide space has room for every row in two columns.
    wanted = len(stats.distribution) + len(others)
    abreast = 2 if width >= 34 and height < 12 and height < wanted <= 2 * height else 1
    rows = [
        (
            each.label,
            each.wins,
            "latest" if each.first <= (stats.latest or 0) <= each.last else "bar",
        )
        for each in _bins(stats, abreast * height - len(others))
    ] + others

    most, margin = max(count for _, count, _ in rows), max(len(label) for label, *_ in rows)
    column = (width + 1) // abreast - 1
    room, lines = column - margin - len(f"{most:,}") - 2, []
    for label, count, ink in rows:
        line = [
            Span(f"{label:>{margin}} ", "strong" if ink == "latest" else "muted"),
            bar(count / max(most, 1), room, ink),
            Span(f" {count:,}", "strong" if ink == "latest" else "")
            if count
            else Span("·", "faint"),
        ]
        lines.append(padded(line, column))
    if abreast == 1:
        return stacked([[line] for line in lines], height)
    down = -(-len(lines) // 2)
    return beside([lines[:down], lines[down:]], 1)


def line_chart(values: Sequence[float], width: int, height: int, span: float = 1) -> list[Line]:
    """A line through the values, from the left edge to the right, on a scale of `span` or more."""
    low, high = min(values), max(values)
    if high - low < span:  # noise would look like a trend on a narrower scale
        low, high = (low + high - span) / 2, (low + high + span) / 2
    labels = {0: f"{high:.{span < 10:d}f}", height - 1: f"{low:.{span < 10:d}f}"}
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
