"""The panels of a report: its distribution, its records, its openers and its opponents."""

from math import inf

from app.session.history.reports import Report, record_against
from app.text.figures import figures_text, mean_text
from app.text.rounds import order_figure
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.charts import distribution
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    centred_block,
    first_to_fit,
    gap,
    heading_row,
    stacked,
    table,
)
from app.tui.widgets.stats.parts import placeholder
from core import Record, openers
from core.history.insights import opener_costs
from core.history.rankings import Order, ranked

_RECORD_TITLES = {
    Order.BEST: "Best game",
    Order.LUCKIEST: "Luckiest",
    Order.NARROWEST: "Narrowest escape",
}
_OPENER_WIDTH = 7  # the columns kept for an opener's word, at the left of its figures
_LEAST_FIGURE_WIDTH = 5


def guesses_panel(report: Report, width: int, height: int) -> list[Line]:
    """Draw how many rounds took each number of guesses."""
    return centred_block(distribution(report.stats, width, height), width, height)


def opponents_panel(reports: list[Report], width: int, height: int) -> list[Line]:
    """Draw a table of the wins, draws and losses against each opponent, over all the reports."""
    results = record_against(reports)
    has_draws = any(result.drawn for result in results.values())
    headings = ("won", "drawn", "lost") if has_draws else ("won", "lost")
    rows = [heading_row("", *headings)]
    for opponent, (won, drawn, lost) in results.items():
        counts = (won, drawn, lost) if has_draws else (won, lost)
        has_played_opponent = any(counts)
        if has_played_opponent:
            cells = [[Span(f"{count:,}", "strong")] for count in counts]
        else:
            cells = [[Span("·", "faint")] for _ in counts]
        rows.append([[Span(opponent.title(), "muted")], *cells])
    lines = table(rows, width, max_column_gap=5)
    spaced = stacked([[line] for line in lines], height)
    return centred_block(spaced, width, height)


def openers_panel(report: Report, look: GameLook, width: int, height: int) -> list[Line]:
    """Draw a table of the player's most used first guesses, the least costly first.

    The columns are how often each was used, the mean guesses in the wins that began with it, and
    its cost: the expected extra guesses, compared with the coach's first guess.
    """
    lines_under_headings = height - 1
    stats_by_opener = openers(report.records, lines_under_headings)
    if not stats_by_opener:
        return placeholder("Your first guesses will show here", width, height)
    headings = "used", "mean", "cost"
    column_width = max(_LEAST_FIGURE_WIDTH, (width - _OPENER_WIDTH) // len(headings))

    def in_columns(*cells: str) -> str:
        return "".join(cell.rjust(column_width) for cell in cells)

    costs = opener_costs(report.records)
    lines = [apart([], [Span(in_columns(*headings), "faint")], width)]
    # A guess has no cost until a round with it has been reviewed. Such guesses go last.
    least_costly_first = sorted(stats_by_opener, key=lambda guess: costs.get(guess, inf))
    for guess in least_costly_first:
        stats = stats_by_opener[guess]
        cost = f"{costs[guess]:.2f}" if guess in costs else "…"
        columns = [
            Span(in_columns(str(stats.played), mean_text(stats.mean_guesses)), "muted"),
            Span(in_columns(cost), "strong"),
        ]
        lines.append(apart(look.draw_word(guess), columns, width))
    return lines


def personal_bests(report: Report) -> dict[Order, Record]:
    """Return the player's best game, luckiest game and narrowest escape, keyed by sort order.

    An order in which no round can be ranked is left out.
    """
    records = {}
    for order in _RECORD_TITLES:
        ranking = ranked(report.played, order)
        # A past game may also be a bare score, which has no guesses to show or review.
        if ranking and isinstance(ranking[0], Record):
            records[order] = ranking[0]
    return records


def records_panel(report: Report, look: GameLook, width: int, height: int) -> list[Line]:
    """Draw the player's personal bests, each beside the digit key that opens its review."""
    best_round_by_order = personal_bests(report)
    if not best_round_by_order:
        note = "Your records will show here, once some games have been reviewed"
        return placeholder(note, width, height)
    blocks = []
    for digit, (order, best_round) in enumerate(best_round_by_order.items(), 1):
        title_line = _record_title_line(str(digit), order, best_round, width)
        game_line = _record_game_line(best_round, look, width)
        blocks.append([title_line, game_line])
    return centred_block(stacked(blocks, height), width, height)


def _record_title_line(key: str, order: Order, record: Record, width: int) -> Line:
    """Draw a personal best's key and title and, if it fits, the value that it was ranked by."""
    # A click on either part of the title acts as a press of the key.
    title = [
        Span(f"{key} ", "accent", target=key),
        Span(_RECORD_TITLES[order], "strong", target=key),
    ]
    figure = [Span(figures_text([order_figure(record, order)]), "muted")]
    return first_to_fit(width, apart(title, figure, width), apart(title, [], width))


def _record_game_line(record: Record, look: GameLook, width: int) -> Line:
    """Draw an indented line with a round's secret, score and date.

    If that is too wide, the indent is dropped. If it still is, the date is dropped instead.
    """
    game = [*look.draw_word(record.secrets[0]), Span(f" {record.result}")]
    played_on = record.day
    day = [Span(f"{played_on.day} {played_on:%b %Y}", "muted")]  # such as "3 Jan 2025"
    indented_with_day = apart([gap(2), *game, gap(1)], day, width)
    with_day = apart(game, day, width)
    return first_to_fit(width, indented_with_day, with_day, [gap(2), *game])
