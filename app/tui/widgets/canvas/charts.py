"""Figures as pictures made of characters: big numbers, bar charts and line charts."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from app.tui.widgets.canvas.lines import Line, Span, beside, gap, padded, spaced_out
from core import Stats

# Big numbers

_BIG_SYMBOLS = "0123456789.-"
_BIG_ROWS = (
    "▄▄▄|▄▄ |▄▄▄|▄▄▄|▄ ▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄| |   ",
    "█ █| █ |▄▄█| ▄█|█▄█|█▄▄|█▄▄|  █|█▄█|█▄█| |▄▄▄",
    "█▄█|▄█▄|█▄▄|▄▄█|  █|▄▄█|█▄█|  █|█▄█|▄▄█|▄|   ",
)
_BIG_FONT = [dict(zip(_BIG_SYMBOLS, row.split("|"), strict=True)) for row in _BIG_ROWS]
BIG_HEIGHT = len(_BIG_ROWS)
BIG_DIGIT_WIDTH = 4  # with the space after it


def big(text: str, ink: str) -> list[Line]:
    """Draw a number three rows high, in the same solid blocks as the tiles."""
    symbols = text.replace(",", "")
    lines = []
    for font_row in _BIG_FONT:
        pieces = [font_row[symbol] for symbol in symbols]
        lines.append([Span(" ".join(pieces), ink)])
    return lines


# Bar charts

# A bar chart is folded into two columns only in a space that is this wide and this short.
_TWO_COLUMNS_MIN_WIDTH = 34
_TWO_COLUMNS_MAX_HEIGHT = 11
BAR_GAPS = 2  # the spaces that part a row's label, its bar and its count


def bar(share: float, width: int, ink: str) -> Span:
    """Return a bar that fills this share of the width. Any share above nothing is visible."""
    length = round(share * width)
    if share > 0:
        length = max(length, 1)
    return Span("▇" * length, ink)  # not a full block, which would fuse with the next row's


class _Bin(NamedTuple):
    """The number of wins that took from `first` to `last` guesses."""

    first: int
    last: int
    wins: int

    def merged_with(self, later: "_Bin") -> "_Bin":
        return _Bin(self.first, later.last, self.wins + later.wins)

    @property
    def label(self) -> str:
        if self.first == self.last:
            return str(self.first)
        return f"{self.first}–{self.last}"


class _BarRow(NamedTuple):
    """A row of the chart of results."""

    label: str
    rounds: int
    ink: str


def distribution(stats: Stats, width: int, height: int) -> list[Line]:
    """Draw a bar chart of the wins by number of guesses, and then of the other results."""
    other_rows = _rows_other_than_wins(stats)
    columns = _column_count(len(stats.distribution) + len(other_rows), width, height)
    win_rows = _rows_of_wins(stats, most_rows=columns * height - len(other_rows))
    column_width = (width + 1) // columns - 1  # a space parts the columns
    lines = _draw_bars(win_rows + other_rows, column_width)
    if columns == 1:
        return spaced_out(lines, height)
    half = ceil(len(lines) / 2)
    return beside([lines[:half], lines[half:]], 1)


def _column_count(rows: int, width: int, height: int) -> int:
    """Return 2 if a short, wide space needs two columns to show every row, and otherwise 1."""
    short_and_wide = width >= _TWO_COLUMNS_MIN_WIDTH and height <= _TWO_COLUMNS_MAX_HEIGHT
    if short_and_wide and height < rows <= 2 * height:
        return 2
    return 1


def _rows_other_than_wins(stats: Stats) -> list[_BarRow]:
    """Return a row for the losses, after rows for draws and conceded games if there are any."""
    rows = []
    if stats.drawn:
        rows.append(_BarRow("draw", stats.drawn, "bar"))
    if stats.conceded:
        rows.append(_BarRow("other", stats.conceded, "bar"))
    rows.append(_BarRow("lost", stats.lost, "lost"))
    return rows


def _rows_of_wins(stats: Stats, most_rows: int) -> list[_BarRow]:
    """Return the rows for the wins, highlighting the one that the latest win is in."""
    rows = []
    for bin in _bins(stats, most_rows):
        has_latest = stats.latest is not None and bin.first <= stats.latest <= bin.last
        rows.append(_BarRow(bin.label, bin.wins, "latest" if has_latest else "bar"))
    return rows


def _bins(stats: Stats, most_bins: int) -> list[_Bin]:
    """Return a bin for each possible number of guesses, merging some if there are too many."""
    bins = [_Bin(guesses, guesses, wins) for guesses, wins in stats.distribution.items()]
    bins = bins[stats.fewest - 1 :]
    if len(bins) > most_bins and not any(stats.distribution.values()):
        most_bins = 1  # without a win, no bin is worth keeping apart
    while len(bins) > max(most_bins, 1):
        bins = _with_thinner_end_merged(bins)
    return bins


def _with_thinner_end_merged(bins: list[_Bin]) -> list[_Bin]:
    """Return the bins with the first two or the last two merged, whichever have fewer wins."""
    first_two = bins[0].merged_with(bins[1])
    last_two = bins[-2].merged_with(bins[-1])
    wins = [bin.wins for bin in bins]
    # A tie is settled by reading inwards, so that the longer of two empty ends is merged.
    from_start = [first_two.wins, *wins]
    from_end = [last_two.wins, *reversed(wins)]
    if from_start < from_end:
        return [first_two, *bins[2:]]
    return [*bins[:-2], last_two]


def _draw_bars(rows: list[_BarRow], width: int) -> list[Line]:
    """Draw each row as a label, a bar and a count, so that the longest fills the width."""
    most_rounds = max(row.rounds for row in rows)
    label_width = max(len(row.label) for row in rows)
    bar_width = width - label_width - len(f"{most_rounds:,}") - BAR_GAPS

    lines = []
    for row in rows:
        is_latest = row.ink == "latest"
        line = [Span(f"{row.label:>{label_width}} ", "strong" if is_latest else "muted")]
        if row.rounds:
            line.append(bar(row.rounds / most_rounds, bar_width, row.ink))
            line.append(Span(f" {row.rounds:,}", "strong" if is_latest else ""))
        else:
            line.append(Span("·", "faint"))
        lines.append(padded(line, width))
    return lines


# Line charts

_WHOLE_NUMBERS_FROM = 10  # a chart that spans this much needs no decimals on its scale
_MIDDLE_LABEL_MIN_HEIGHT = 5  # rows, so that the labels don't touch


class _Scale(NamedTuple):
    """The upright scale of a line chart, from `high` in its top row to `low` in its bottom row."""

    low: float
    high: float
    rows: int

    @classmethod
    def covering(cls, values: Sequence[float], least_span: float, rows: int) -> "_Scale":
        """Return a scale that takes in the values, widened about their middle to `least_span`."""
        low = min(values)
        high = max(values)
        if high - low >= least_span:
            return cls(low, high, rows)
        return cls((low + high - least_span) / 2, (low + high + least_span) / 2, rows)

    def row_of(self, value: float) -> int:
        """Return the row that is nearest to a value, counted from the top."""
        share_from_top = (self.high - value) / (self.high - self.low)
        return round(share_from_top * (self.rows - 1))

    def labels(self, decimals: int) -> dict[int, str]:
        """Return the labels by row: at the top, at the bottom, and in a middle row if it fits."""
        values = {0: self.high, self.rows - 1: self.low}
        has_middle_row = self.rows % 2 == 1
        if has_middle_row and self.rows >= _MIDDLE_LABEL_MIN_HEIGHT:
            values[self.rows // 2] = (self.low + self.high) / 2
        return {row: f"{value:.{decimals}f}" for row, value in values.items()}


def line_chart(
    values: Sequence[float],
    width: int,
    height: int,
    span: float = 1,
    ends: tuple[str, str] = ("", ""),
) -> list[Line]:
    """Draw a line through the values, with `ends` as the labels of an axis under it.

    The scale covers at least `span`, since noise would look like a trend on a narrower one.
    """
    has_axis = any(ends)
    scale = _Scale.covering(values, span, rows=height - 1 if has_axis else height)
    labels = scale.labels(decimals=0 if span >= _WHOLE_NUMBERS_FROM else 1)
    label_width = max(map(len, labels.values()))
    plot_width = max(width - label_width - 1, 1)
    levels = [scale.row_of(value) for value in _resampled(values, plot_width)]
    steps = list(pairwise([levels[0], *levels]))

    lines = []
    for row in range(scale.rows):
        label = Span(labels.get(row, "").rjust(label_width), "muted")
        tick = Span("┤" if row in labels else "│", "faint")
        strokes = [_stroke(row, from_row, to_row) for from_row, to_row in steps]
        lines.append([label, tick, Span("".join(strokes), "accent")])
    if has_axis:
        lines.append([gap(label_width), *_bottom_axis(ends, plot_width)])
    return lines


def _resampled(values: Sequence[float], count: int) -> list[float]:
    """Return `count` values at even steps along the straight lines that join the given ones."""
    last_index = len(values) - 1
    samples = []
    for sample in range(count):
        position = sample * last_index / max(count - 1, 1)
        index = int(position)
        left = values[index]
        right = values[min(index + 1, last_index)]
        samples.append(left + (position - index) * (right - left))
    return samples


def _stroke(row: int, from_row: int, to_row: int) -> str:
    """Return the character in one row of a column where the line goes from one row to another."""
    falls = to_row > from_row
    if row == from_row == to_row:
        return "─"
    if row == from_row:
        return "╮" if falls else "╯"
    if row == to_row:
        return "╰" if falls else "╭"
    if min(from_row, to_row) < row < max(from_row, to_row):
        return "│"
    return " "


def _bottom_axis(ends: tuple[str, str], width: int) -> Line:
    """Draw the corner of a line chart and the axis that runs from it, labelled at each end."""
    first, last = ends
    rule = "─" * (width - len(first) - len(last))
    return [Span("└", "faint"), Span(first, "muted"), Span(rule, "faint"), Span(last, "muted")]
