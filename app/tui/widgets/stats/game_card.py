"""A game's card on the dashboard's overview."""

from collections.abc import Sequence
from datetime import date

from app.session.history.reports import Report
from app.text.figures import Figure, mean_text
from app.text.habits import handicap_figure
from app.tui.widgets.canvas.charts import distribution
from app.tui.widgets.canvas.lines import Line, Span, apart, centred, gap, joined, shortened, stacked
from app.tui.widgets.stats.figures import FIGURE_ROW_HEIGHT, figure_row, figures_in_words
from app.tui.widgets.stats.graphs import FEWEST_ROUNDS, guesses_graph
from app.tui.widgets.stats.parts import placeholder
from core import Record, get_win_percentage
from core.history.recent_handicap import recent_handicap
from core.history.stats import Played

_TALLEST_DISTRIBUTION = 13  # lines
_LINES_ABOVE_GRAPH = 2  # a blank line and a caption
_LEAST_GRAPH_HEIGHT = 5
_MOST_RECENT_RESULTS = 15


def game_card(reports: Sequence[Report], daily_streak: int, width: int, height: int) -> list[Line]:
    """Draw a game's totals and latest results, above the charts of its most played variant.

    `reports` has a report for each variant of the game, the most played first.
    """
    played_count = sum(report.stats.played for report in reports)
    if not played_count:
        return placeholder("No rounds yet", width, height)
    won_count = sum(report.stats.won for report in reports)

    # The large figure is never a zero: it is the daily streak only for those who have one going.
    played_figure = Figure("played", f"{played_count:,}")
    won_figure = Figure("won", f"{get_win_percentage(won_count, played_count)}%")
    if daily_streak:
        large_figure = Figure("daily streak", f"{daily_streak:,}")
        small_figures = [played_figure, won_figure]
    else:
        large_figure = played_figure
        small_figures = [won_figure]

    headline = figure_row([large_figure], width, FIGURE_ROW_HEIGHT)
    summary = [figures_in_words(small_figures)]
    if handicap_line := _handicap_line(reports):
        summary.append(handicap_line)
    summary.append(_recent_results(reports, width))
    summary = [centred(line, width) for line in summary]

    blank_line_count = 2  # one under the headline, and one under the summary
    charts_height = height - len(headline) - len(summary) - blank_line_count
    return stacked([headline, summary, _draw_charts(reports[0], width, charts_height)])


def _handicap_line(reports: Sequence[Report]) -> Line:
    """Draw the player's recent handicap in all these reports, or nothing if no round is analysed.

    The handicap is the mean number of guesses per round that the player's decisions cost.
    """
    records = [record for report in reports for record in report.records]
    records.sort(key=_day_and_time)
    overall = recent_handicap(records)
    if overall is None:
        return []
    unanalysed_count = sum(report.unanalysed_count for report in reports)
    return figures_in_words([handicap_figure(overall, unanalysed_count)])


def _draw_charts(report: Report, width: int, height: int) -> list[Line]:
    """Draw a variant's name, its bar chart of results and, if it fits, its guesses over time."""
    average = f"mean {mean_text(report.stats.mean_guesses)}"
    name = shortened(report.name, width - len(average) - 1)
    heading = apart([Span(name, "accent")], [Span(average, "muted")], width)

    height_under_heading = height - 1
    graph_height = height_under_heading - _TALLEST_DISTRIBUTION - _LINES_ABOVE_GRAPH
    has_room_for_graph = graph_height >= _LEAST_GRAPH_HEIGHT
    has_enough_rounds_to_graph = len(report.played) >= FEWEST_ROUNDS
    if not (has_room_for_graph and has_enough_rounds_to_graph):
        return [heading, *distribution(report.stats, width, height_under_heading)]

    bars = distribution(report.stats, width, _TALLEST_DISTRIBUTION)
    # The padding puts the graphs of all the cards on one level.
    padding: list[Line] = [[] for _ in range(_TALLEST_DISTRIBUTION - len(bars))]
    caption = [Span("guesses over time", "muted")]
    graph = guesses_graph(report, width, graph_height)
    return [heading, *bars, *padding, [], caption, *graph]


def _recent_results(reports: Sequence[Report], width: int) -> Line:
    """Draw a win, draw or loss sign for each of the latest rounds, the oldest on the left."""
    signs_that_fit = (width + 1) // 2  # each sign but the last has a gap after it
    sign_count = min(signs_that_fit, _MOST_RECENT_RESULTS)
    recent = [played for report in reports for played in report.played[-sign_count:]]
    recent.sort(key=_day_and_time)
    signs = [[_result_sign(played)] for played in recent[-sign_count:]]
    return joined(signs, gap(1))


def _day_and_time(played: Played) -> tuple[date, float]:
    """Return a key that sorts rounds by when they were played.

    An imported result has only a day, so it sorts before that day's other rounds.
    """
    time = played.started.timestamp() if isinstance(played, Record) else 0
    return played.day, time


def _result_sign(played: Played) -> Span:
    """Return the sign for a win, a draw or a loss."""
    if played.won:
        return Span("■", "latest")  # this ink has the colour of an exact tile
    if played.drawn:
        return Span("=")
    return Span("×", "alert")
