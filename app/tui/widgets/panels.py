"""The dashboard's panels, each a picture of a report."""

from app.session.report import Report
from app.text.figures import mean
from app.tui.widgets.charts import big, distribution, line_chart, upright_distribution
from app.tui.widgets.games import Look
from app.tui.widgets.lines import (
    Line,
    Span,
    apart,
    beside,
    blank_if,
    centred,
    middle,
    paragraph,
    shortened,
    stacked,
    table,
    width_of,
)
from core import Opponent, get_win_percentage, openers, skill_trend, trend

_FEWEST_FOR_A_TREND = 2
_ROUNDS_A_POINT = 5  # with enough rounds, each point is a mean, so that the line isn't all noise


def waiting(text: str, width: int, height: int) -> list[Line]:
    return middle(paragraph(text, width, "faint"), width, height)


def figures(values: dict[str, str], width: int, height: int) -> list[Line]:
    """Labelled numbers in a row: three rows high if there is room, and a plain list if not."""
    if height < 4 or width < 8 * len(values):
        return [apart([Span(k, "muted")], [Span(v, "strong")], width) for k, v in values.items()]
    columns = []
    for label, value in values.items():
        columns.append([*big(value, "accent"), [Span(label, "muted")]])
    widths = [max(map(width_of, column)) for column in columns]
    spacing = (width - sum(widths)) // len(columns)
    if spacing < 2:  # too many digits for the large type
        columns = [[[], [], [Span(v, "accent")], [Span(k, "muted")]] for k, v in values.items()]
        widths, spacing = [width // len(values)] * len(values), 0
    blocks = [[centred(line, w) for line in c] for c, w in zip(columns, widths, strict=True)]
    return middle(beside(blocks, spacing), width, 0)


def guesses_panel(report: Report, width: int, height: int) -> list[Line]:
    chart = distribution if len(report.stats.distribution) <= height else upright_distribution
    return middle(chart(report.stats, width, height), width, height)


def trend_panel(report: Report, width: int, height: int) -> list[Line]:
    rounds = len(report.records)
    if rounds < _FEWEST_FOR_A_TREND:
        return waiting("Two rounds make a line", width, height)
    return line_chart(trend(report.records, _points(rounds, width)), width, height)


def skill_panel(report: Report, width: int, height: int) -> list[Line]:
    rounds = sum(record.skill is not None for record in report.records)
    if rounds < _FEWEST_FOR_A_TREND:
        return waiting("Two reviewed rounds make a line", width, height)
    return line_chart(skill_trend(report.records, _points(rounds, width)), width, height)


def _points(rounds: int, width: int) -> int:
    return min(width // 3, max(rounds // _ROUNDS_A_POINT, _ROUNDS_A_POINT))


def duels_panel(game: list[Report], width: int, height: int) -> list[Line]:
    """The record against each opponent, under whatever house rules."""
    rows = [[[], *([Span(name, "faint")] for name in ("won", "lost", "win %"))]]
    for opponent in Opponent:
        stats = [report.stats for report in game if report.variant.setup.opponent is opponent]
        played, won = sum(each.played for each in stats), sum(each.won for each in stats)
        cells = (won, played - won, get_win_percentage(won, played)) if played else "···"
        ink = "strong" if played else "faint"
        rows.append(
            [[Span(opponent.title(), "muted")], *([Span(str(cell), ink)] for cell in cells)]
        )
    lines = table(rows, width)
    return middle(stacked([[line] for line in lines], height), width, height)


def openers_panel(report: Report, look: Look, width: int, height: int) -> list[Line]:
    favourites = openers(report.with_words, height - 1)
    if not favourites:
        return waiting("Your first guesses will show here", width, height)
    step = max(5, (width - 7) // 3)

    def columns(*cells: str) -> str:
        return "".join(cell.rjust(step) for cell in cells)

    lines = [apart([], [Span(columns("used", "won", "mean"), "faint")], width)]
    for guess, stats in favourites.items():
        cells = columns(str(stats.played), f"{stats.win_percent}%", mean(stats.mean_guesses))
        lines.append(apart(look.spelled(guess), [Span(cells, "muted")], width))
    return lines


def overview_card(game: list[Report], daily: int, width: int, height: int) -> list[Line]:
    """A game's totals, over the distribution of its most played variant."""
    played, won = (sum(getattr(r.stats, name) for r in game) for name in ("played", "won"))
    favourite = game[0]
    totals = {"played": f"{played:,}", "win %": str(get_win_percentage(won, played))}
    details = {
        "streak": f"{favourite.streak.current:,}",
        "mean guesses": mean(favourite.stats.mean_guesses),
    }
    lines = [
        *figures({"daily streak": f"{daily:,}"}, width, 4),
        *blank_if(height > 18),
        *figures(totals, width, 0),
        [],
        [Span(shortened(favourite.variant.name, width), "accent")],
        *figures(details, width, 0),
        *blank_if(height > 19),
    ]
    return lines + guesses_panel(favourite, width, height - len(lines))
