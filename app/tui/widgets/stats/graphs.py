"""Graphs of a report's rounds over time."""

from collections.abc import Callable
from typing import NamedTuple

from app.session.history.reports import Report
from app.tui.widgets.canvas.charts import line_chart
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.parts import placeholder
from core import trend
from core.history.stats import handicap_trend

FEWEST_ROUNDS = 2  # one round would be a point, and no line

_ROUNDS_PER_POINT = 5  # each point is a mean of several rounds, so that the line isn't all noise
_FEWEST_POINTS = 5
_COLUMNS_PER_POINT = 3
_WIDTH_FOR_MONTHS = 24

# An axis spans at least this many guesses, so that a change too small to matter looks small.
# The handicap's spans less near zero, or it would reach below that.
_LEAST_RANGE = 0.2
_LEAST_RANGE_AT_ZERO = 0.1
_LEAST_GUESSES_IN_A_ROW = 0.06  # or luck would look like a trend on a tall graph


class Graph(NamedTuple):
    """A graph's title, and the function that draws it for a report, a width and a height."""

    title: str
    draw: Callable[[Report, int, int], list[Line]]


def guesses_graph(report: Report, width: int, height: int) -> list[Line]:
    """Draw a line chart of the mean guesses per round over time."""
    round_count = len(report.played)
    if round_count < FEWEST_ROUNDS:
        return placeholder("Two rounds make a line", width, height)
    guesses = trend(report.played, _point_count(round_count, width))
    least_range = max(_LEAST_RANGE, _LEAST_GUESSES_IN_A_ROW * height)
    return line_chart(guesses, width, height, least_range, ends=_date_labels(report, width))


def _least_axis_range(lowest_cost: float) -> float:
    """Return the least range for the vertical axis of a chart of costs.

    The chart pads its axis to this range, equally above and below the costs. The padding below
    must not reach past zero, so the range is at most twice the lowest cost.
    """
    if lowest_cost == 0:  # the axis needs some height all the same
        return _LEAST_RANGE_AT_ZERO
    return min(2 * lowest_cost, _LEAST_RANGE)


def handicap_graph(report: Report, width: int, height: int) -> list[Line]:
    """Draw a line chart of the guesses per round that the player's decisions cost, over time."""
    round_count = sum(1 for record in report.records if record.rated)
    if round_count < FEWEST_ROUNDS:
        return placeholder("Two reviewed rounds make a line", width, height)
    costs = handicap_trend(report.records, _point_count(round_count, width))
    least_range = _least_axis_range(lowest_cost=min(costs))
    return line_chart(
        costs, width, height, least_range=least_range, ends=_date_labels(report, width)
    )


GRAPHS = (
    Graph("Guesses over time", guesses_graph),
    Graph("Handicap over time", handicap_graph),
)


def _date_labels(report: Report, width: int) -> tuple[str, str]:
    """Return the months of the first and the last round, with their years if there is room.

    A narrow graph that spans several years has the years alone.
    """
    first = report.played[0].day
    last = report.played[-1].day
    narrow_pattern = "%b" if first.year == last.year else "%Y"
    pattern = "%b %Y" if width >= _WIDTH_FOR_MONTHS else narrow_pattern
    return f"{first:{pattern}} ", f" {last:{pattern}}"


def _point_count(round_count: int, width: int) -> int:
    """Return how many points to plot: one for every few rounds, as far as the width allows."""
    wanted = max(round_count // _ROUNDS_PER_POINT, _FEWEST_POINTS)
    return min(wanted, width // _COLUMNS_PER_POINT)
