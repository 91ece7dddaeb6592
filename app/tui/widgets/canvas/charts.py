"""Charts drawn with text characters: numbers in large digits, bar charts and line charts."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from app.tui.widgets.canvas.lines import Line, Span, beside, gap, padded, spaced_out
from core import Stats

# Big numbers

_BIG_SYMBOLS = "0123456789.-"
# Each string is one row of the font, with a piece for each symbol above, separated by "|".
_BIG_ROWS = (
    "▄▄▄|▄▄ |▄▄▄|▄▄▄|▄ ▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄| |   ",
    "█ █| █ |▄▄█| ▄█|█▄█|█▄▄|█▄▄|  █|█▄█|█▄█| |▄▄▄",
    "█▄█|▄█▄|█▄▄|▄▄█|  █|▄▄█|█▄█|  █|█▄█|▄▄█|▄|   ",
)
_BIG_FONT = [dict(zip(_BIG_SYMBOLS, row.split("|"), strict=True)) for row in _BIG_ROWS]
BIG_HEIGHT = len(_BIG_ROWS)
BIG_DIGIT_WIDTH = 4  # with the space after it


def big_digits(text: str, ink: str) -> list[Line]:
    """Draw a number in block digits that are three lines high, in the style named `ink`.

    The text may contain digits, a decimal point and a minus sign. Commas are left out.
    """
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
BAR_GAPS = 2  # the spaces that separate a row's label, its bar and its count


def bar(fraction: float, width: int, ink: str) -> Span:
    """Return a horizontal bar whose length is `fraction` of the width.

    Any fraction above zero gets at least one cell, so that it is visible.
    """
    length = round(fraction * width)
    if fraction > 0:
        length = max(length, 1)
    return Span("▇" * length, ink)  # not a full block, which would fuse with the next row's


class _Bin(NamedTuple):
    """A histogram bin that counts the wins that took from `first` to `last` guesses, inclusive."""

    first: int
    last: int
    wins: int

    def merged_with(self, later: "_Bin") -> "_Bin":
        """Return one bin that covers both this bin and the one that follows it."""
        return _Bin(self.first, later.last, self.wins + later.wins)

    @property
    def label(self) -> str:
        """The numbers of guesses that the bin covers: a single number, or a range."""
        if self.first == self.last:
            return str(self.first)
        return f"{self.first}–{self.last}"


class _BarRow(NamedTuple):
    """One row of the bar chart of results: its label, its number of rounds and its bar's style."""

    label: str
    round_count: int
    ink: str


def distribution(stats: Stats, width: int, height: int) -> list[Line]:
    """Draw a bar chart of the wins by number of guesses, followed by the draws and losses.

    If the height is too small for every row, the chart is split into two columns, or neighbouring
    numbers of guesses share a row.
    """
    other_rows = _rows_other_than_wins(stats)
    column_count = _column_count(len(stats.distribution) + len(other_rows), width, height)
    win_rows = _rows_of_wins(stats, most_rows=column_count * height - len(other_rows))
    spaces_between_columns = column_count - 1
    column_width = (width - spaces_between_columns) // column_count
    lines = _draw_bars(win_rows + other_rows, column_width)
    if column_count == 1:
        return spaced_out(lines, height)
    left_column_height = ceil(len(lines) / 2)
    return beside([lines[:left_column_height], lines[left_column_height:]], spacing=1)


def _column_count(row_count: int, width: int, height: int) -> int:
    """Return 2 if a short, wide space needs two columns to show every row, and otherwise 1."""
    is_short_and_wide = width >= _TWO_COLUMNS_MIN_WIDTH and height <= _TWO_COLUMNS_MAX_HEIGHT
    if is_short_and_wide and height < row_count <= 2 * height:
        return 2
    return 1


def _rows_other_than_wins(stats: Stats) -> list[_BarRow]:
    """Return the chart's rows for draws, for duels that the rival resigned, and for losses.

    The first two are left out if they would be zero. A duel that the rival resigned is a win with
    no number of guesses, so its row is labelled "other".
    """
    rows = []
    if stats.drawn:
        rows.append(_BarRow("draw", stats.drawn, "bar"))
    if stats.conceded:
        rows.append(_BarRow("other", stats.conceded, "bar"))
    rows.append(_BarRow("lost", stats.lost, "lost"))
    return rows


def _rows_of_wins(stats: Stats, most_rows: int) -> list[_BarRow]:
    """Return the chart's rows for wins, by number of guesses, merged to fit in `most_rows`.

    If the latest round was won, the row that counts it is highlighted.
    """
    rows = []
    for bin in _bins(stats, most_rows):
        has_latest = stats.latest is not None and bin.first <= stats.latest <= bin.last
        rows.append(_BarRow(bin.label, bin.wins, "latest" if has_latest else "bar"))
    return rows


def _bins(stats: Stats, most_bins: int) -> list[_Bin]:
    """Return a histogram of the wins by number of guesses, with at most `most_bins` bins.

    There is always at least one bin. To keep within the limit, bins are merged at the two ends of
    the range, where there are fewest wins.
    """
    bins = []
    for guesses, wins in stats.possible_wins.items():
        bins.append(_Bin(first=guesses, last=guesses, wins=wins))
    if len(bins) > most_bins and not any(stats.distribution.values()):
        most_bins = 1  # without a win, no bin is worth keeping apart
    while len(bins) > max(most_bins, 1):
        bins = _with_two_end_bins_merged(bins)
    return bins


def _with_two_end_bins_merged(bins: list[_Bin]) -> list[_Bin]:
    """Return the bins with the first two or the last two merged, whichever have fewer wins."""
    if _start_has_fewer_wins_than_end([bin.wins for bin in bins]):
        return [bins[0].merged_with(bins[1]), *bins[2:]]
    return [*bins[:-2], bins[-2].merged_with(bins[-1])]


def _start_has_fewer_wins_than_end(wins_by_bin: list[int]) -> bool:
    """Whether a histogram's first two bins have fewer wins than its last two.

    A tie is settled by comparing single bins, from each end inwards. So if both ends are empty, the
    one with the longer run of empty bins counts as having fewer.
    """
    in_first_two = sum(wins_by_bin[:2])
    in_last_two = sum(wins_by_bin[-2:])
    if in_first_two != in_last_two:
        return in_first_two < in_last_two
    for from_start, from_end in zip(wins_by_bin, reversed(wins_by_bin), strict=True):
        if from_start != from_end:
            return from_start < from_end
    return False


def _draw_bars(rows: list[_BarRow], width: int) -> list[Line]:
    """Draw each row as a label, a bar and a count, scaled so that the longest fills the width."""
    most_rounds = max(row.round_count for row in rows)
    label_width = max(len(row.label) for row in rows)
    count_width = len(f"{most_rounds:,}")
    bar_width = width - label_width - count_width - BAR_GAPS  # a space on each side of the bar

    lines = []
    for row in rows:
        is_latest = row.ink == "latest"  # the row that counts the player's latest round stands out
        line = [Span(f"{row.label:>{label_width}} ", "strong" if is_latest else "muted")]
        if row.round_count:
            line.append(bar(row.round_count / most_rounds, bar_width, row.ink))
            line.append(Span(f" {row.round_count:,}", "strong" if is_latest else ""))
        else:
            line.append(Span("·", "faint"))
        lines.append(padded(line, width))
    return lines


# Line charts

_WHOLE_NUMBERS_FROM = 10  # a chart that spans this much needs no decimals on its scale
_TWO_DECIMALS_UNDER = 0.5  # on a narrower scale, labels with one decimal could be the same
_MIDDLE_LABEL_MIN_HEIGHT = 5  # rows, so that the labels don't touch


class _Scale(NamedTuple):
    """The vertical axis of a line chart, from `high` in its top row to `low` in its bottom row."""

    low: float
    high: float
    row_count: int

    @classmethod
    def covering(cls, values: Sequence[float], least_range: float, row_count: int) -> "_Scale":
        """Return a scale that runs from the lowest of the values to the highest.

        If that range is less than `least_range`, it is extended equally at both ends to that size.
        """
        low = min(values)
        high = max(values)
        if high - low >= least_range:
            return cls(low, high, row_count)
        extended_low = (low + high - least_range) / 2
        extended_high = (low + high + least_range) / 2
        return cls(extended_low, extended_high, row_count)

    def row_of(self, value: float) -> int:
        """Return the row that is nearest to a value, counted from the top."""
        fraction_from_top = (self.high - value) / (self.high - self.low)
        return round(fraction_from_top * (self.row_count - 1))

    @property
    def _decimals(self) -> int:
        span = self.high - self.low
        if span >= _WHOLE_NUMBERS_FROM:
            return 0
        return 2 if span < _TWO_DECIMALS_UNDER else 1

    def labels(self) -> dict[int, str]:
        """Return the axis labels by row index: top, bottom and, if there is room, middle."""
        values = {0: self.high, self.row_count - 1: self.low}
        has_middle_row = self.row_count % 2 == 1
        if has_middle_row and self.row_count >= _MIDDLE_LABEL_MIN_HEIGHT:
            values[self.row_count // 2] = (self.low + self.high) / 2
        return {row: f"{value:.{self._decimals}f}" for row, value in values.items()}


def line_chart(
    values: Sequence[float],
    width: int,
    height: int,
    least_range: float = 1,
    ends: tuple[str, str] = ("", ""),
) -> list[Line]:
    """Draw a line chart of the values, evenly spaced from left to right.

    The vertical axis covers at least `least_range`, because on a narrower range noise
    would look like a trend. `ends` holds the labels for the left and right ends of the horizontal
    axis. If both are empty, that axis is left out.
    """
    has_axis = any(ends)
    plot_height = height - 1 if has_axis else height
    scale = _Scale.covering(values, least_range, plot_height)
    labels = scale.labels()
    label_width = max(map(len, labels.values()))
    plot_width = max(width - label_width - 1, 1)  # the vertical axis takes one cell
    row_by_column = [scale.row_of(value) for value in _resampled(values, plot_width)]
    # In each column, the line steps from the previous column's row to this column's own.
    steps = list(pairwise([row_by_column[0], *row_by_column]))

    lines = []
    for row in range(plot_height):
        label = Span(labels.get(row, "").rjust(label_width), "muted")
        tick = Span("┤" if row in labels else "│", "faint")
        strokes = [_stroke(row, from_row, to_row) for from_row, to_row in steps]
        lines.append([label, tick, Span("".join(strokes), "accent")])
    if has_axis:
        lines.append([gap(label_width), *_bottom_axis(ends, plot_width)])
    return lines


def _resampled(values: Sequence[float], count: int) -> list[float]:
    """Stretch or shrink a series to `count` evenly spaced values, by linear interpolation."""
    last_index = len(values) - 1
    samples = []
    for sample in range(count):
        position = sample * last_index / max(count - 1, 1)  # runs from 0 to `last_index`
        index = int(position)
        left = values[index]
        right = values[min(index + 1, last_index)]
        fraction_towards_right = position - index
        samples.append(left + fraction_towards_right * (right - left))
    return samples


def _stroke(row: int, from_row: int, to_row: int) -> str:
    """Return the box-drawing character for one cell of a line chart.

    In the cell's column, the line enters at `from_row` and leaves at `to_row`. The cell itself is
    in `row`. Rows are counted from the top.
    """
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
    """Draw a line chart's horizontal axis, with the two labels in `ends` at its left and right."""
    first, last = ends
    rule = "─" * (width - len(first) - len(last))
    return [Span("└", "faint"), Span(first, "muted"), Span(rule, "faint"), Span(last, "muted")]
