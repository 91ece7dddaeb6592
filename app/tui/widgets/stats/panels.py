"""The dashboard's panels, each a picture of a report."""

from datetime import date
from math import inf

from app.session.history.statistics import Report, record_against
from app.text.figures import mean
from app.text.habits import handicap_figure
from app.text.rounds import order_figure
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.charts import big, distribution, line_chart
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    centred,
    first_to_fit,
    gap,
    joined,
    middle,
    paragraph,
    shortened,
    stacked,
    table,
    width_of,
)
from core import Record, get_win_percentage, openers, skill_trend, trend
from core.history.insights import handicap, opener_costs
from core.history.rankings import Order, ranked
from core.history.stats import Played, handicap_trend

_RECORDS = {
    Order.BEST: "Best game",
    Order.LUCKIEST: "Luckiest",
    Order.NARROWEST: "Narrowest escape",
}
_BRIEF = {"best streak": "best", "mean guesses": "mean"}
_FEWEST_FOR_A_TREND = 2
_TALLEST_CHART = 13  # rows; a card with more to spare has a trend too
_ROUNDS_A_POINT = 5  # with enough rounds, each point is a mean, so that the line isn't all noise


def waiting(text: str, width: int, height: int) -> list[Line]:
    return middle(paragraph(text, width, "faint"), width, height)


def figures(values: dict[str, str], width: int, height: int) -> list[Line]:
    """Labelled numbers in a row: three rows high if there is room, and a plain list if not."""
    if height < 4 or width < 8 * len(values):
        return [apart([Span(k, "muted")], [Span(v, "strong")], width) for k, v in values.items()]
    columns = []
    for label, value in values.items():
        brief = _BRIEF.get(label, label) if width < 15 * len(values) else label
        columns.append([*big(value, "accent"), [Span(brief, "muted")]])
    widths = [max(map(width_of, column)) for column in columns]
    spacing = (width - sum(widths)) // len(columns)
    if spacing < 2:  # too many digits for the large type
        columns = [[[], [], [Span(v, "accent")], [Span(k, "muted")]] for k, v in values.items()]
        widths, spacing = [width // len(values)] * len(values), 0
    blocks = [[centred(line, w) for line in c] for c, w in zip(columns, widths, strict=True)]
    return middle(beside(blocks, spacing), width, 0)


def guesses_panel(report: Report, width: int, height: int) -> list[Line]:
    return middle(distribution(report.stats, width, height), width, height)


def trend_panel(report: Report, width: int, height: int) -> list[Line]:
    rounds = len(report.played)
    if rounds < _FEWEST_FOR_A_TREND:
        return waiting("Two rounds make a line", width, height)
    return line_chart(
        trend(report.played, _points(rounds, width)), width, height, ends=_ends(report, width)
    )


def skill_panel(report: Report, width: int, height: int) -> list[Line]:
    rounds = sum(record.skill is not None for record in report.records)
    if rounds < _FEWEST_FOR_A_TREND:
        return waiting("Two reviewed rounds make a line", width, height)
    return line_chart(
        skill_trend(report.records, _points(rounds, width)),
        width,
        height,
        ends=_ends(report, width),
    )


def handicap_panel(report: Report, width: int, height: int) -> list[Line]:
    rounds = report.handicap.rounds if report.handicap else 0
    if rounds < _FEWEST_FOR_A_TREND:
        return waiting("Two reviewed rounds make a line", width, height)
    costs = handicap_trend(report.records, _points(rounds, width))
    return line_chart(
        costs, width, height, span=min(2 * min(costs), 0.4) or 0.1, ends=_ends(report, width)
    )


def _ends(report: Report, width: int) -> tuple[str, str]:
    """The first and the last month or, where those don't fit, their years."""
    form = "%b %Y" if width >= 24 else "%Y"
    return f"{report.played[0].day:{form}} ", f" {report.played[-1].day:{form}}"


def _points(rounds: int, width: int) -> int:
    return min(width // 3, max(rounds // _ROUNDS_A_POINT, _ROUNDS_A_POINT))


def duels_panel(game: list[Report], width: int, height: int) -> list[Line]:
    """The record against each opponent, under whatever house rules."""
    results = record_against(game)
    names = ["won", *(["drawn"] if any(r.drawn for r in results.values()) else []), "lost"]
    rows = [[[], *([Span(name, "faint")] for name in names)]]
    for opponent, result in results.items():
        counts = (getattr(result, name) for name in names)
        cells = ([Span(f"{n:,}", "strong") if any(result) else Span("·", "faint")] for n in counts)
        rows.append([[Span(opponent.title(), "muted")], *cells])
    return middle(stacked([[line] for line in table(rows, width, 5)], height), width, height)


def openers_panel(report: Report, look: GameLook, width: int, height: int) -> list[Line]:
    favourites = openers(report.records, height - 1)
    if not favourites:
        return waiting("Your first guesses will show here", width, height)
    step = max(5, (width - 7) // 3)

    def columns(*cells: str) -> str:
        return "".join(cell.rjust(step) for cell in cells)

    costs = opener_costs(report.records)
    lines = [apart([], [Span(columns("used", "mean", "cost"), "faint")], width)]
    for guess in sorted(favourites, key=lambda guess: costs.get(guess, inf)):
        stats, cost = favourites[guess], f"{costs[guess]:.2f}" if guess in costs else "…"
        results = Span(columns(str(stats.played), mean(stats.mean_guesses)), "muted")
        lines.append(apart(look.spelled(guess), [results, Span(columns(cost), "strong")], width))
    return lines


def records_of(report: Report) -> dict[Order, Record]:
    firsts = {order: ranked(report.played, order)[:1] for order in _RECORDS}
    return {
        order: first[0] for order, first in firsts.items() if first and isinstance(first[0], Record)
    }


def records_panel(report: Report, look: GameLook, width: int, height: int) -> list[Line]:
    """Each opens its review, by its number."""
    if not (records := records_of(report)):
        return waiting(
            "Your records will show here, once some games have been reviewed", width, height
        )
    blocks = []
    for number, (order, record) in enumerate(records.items(), 1):
        key, figure = str(number), " ".join(order_figure(record, order))
        name = [Span(f"{number} ", "accent", key), Span(_RECORDS[order], "strong", key)]
        game = [gap(2), *look.spelled(record.secrets[0]), Span(f" {record.result}")]
        day = [Span(f"{record.day.day} {record.day:%b %Y}", "muted")]
        blocks.append(
            [
                first_to_fit(
                    width, apart(name, [Span(figure, "muted")], width), apart(name, [], width)
                ),
                first_to_fit(
                    width, apart([*game, gap(1)], day, width), apart(game[1:], day, width), game
                ),
            ]
        )
    return middle(stacked(blocks, height), width, height)


def overview_card(game: list[Report], daily: int, width: int, height: int) -> list[Line]:
    """A game's totals and its latest results, over its most played variant's distribution."""
    played, won = (sum(getattr(r.stats, name) for r in game) for name in ("played", "won"))
    if not played:
        return waiting("No rounds yet", width, height)

    # The large figure is never a zero: it is the daily streak for those who have one going.
    totals = {"daily streak": f"{daily:,}"} if daily else {}
    totals |= {"played": f"{played:,}", "won": f"{get_win_percentage(won, played)}%"}
    headline = dict([next(iter(totals.items()))])
    details = {name: figure for name, figure in totals.items() if name not in headline}

    favourite = game[0]
    average = f"mean {mean(favourite.stats.mean_guesses)}"
    name = shortened(favourite.name, width - len(average) - 1)
    blocks = [
        figures(headline, width, 4),
        [centred(_in_words(details), width), centred(_form(game, width), width)],
    ]
    if found := handicap([record for report in game for record in report.records]):
        figure = handicap_figure(found, sum(report.waiting for report in game))
        blocks[1].insert(1, centred(_in_words(figure), width))
    heading = apart([Span(name, "accent")], [Span(average, "muted")], width)
    room = height - sum(len(block) + 1 for block in blocks) - 1
    if room < _TALLEST_CHART + 7 or len(favourite.played) < _FEWEST_FOR_A_TREND:
        return stacked([*blocks, [heading, *distribution(favourite.stats, width, room)]])
    chart = distribution(favourite.stats, width, _TALLEST_CHART)
    chart += [[]] * (_TALLEST_CHART - len(chart))
    over_time = trend_panel(favourite, width, room - _TALLEST_CHART - 2)
    return stacked([*blocks, [heading, *chart], [[Span("guesses over time", "muted")], *over_time]])


def _in_words(figures: dict[str, str]) -> Line:
    parts = (
        [Span(figure, "strong"), Span(f" {name}", "muted")] for name, figure in figures.items()
    )
    return joined(parts, Span(", ", "muted"))


def _when(played: Played) -> tuple[date, float]:
    return played.day, played.started.timestamp() if isinstance(played, Record) else 0


def _form(game: list[Report], width: int) -> Line:
    """The latest rounds of any variant, the oldest on the left."""
    most = min((width + 1) // 2, 15)
    latest = sorted((r for report in game for r in report.played[-most:]), key=_when)
    won, lost = Span("■", "latest"), Span("×", "alert")
    return joined(
        ([won if r.won else Span("=") if r.drawn else lost] for r in latest[-most:]), gap(1)
    )
