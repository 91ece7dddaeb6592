"""`stats`: the history in figures."""

import click
from rich.columns import Columns
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from app.cli import options, output
from app.cli.history import local_player
from app.session.history.statistics import Report, Statistics
from app.text.habits import left_out
from core import Game, Stats

_PANEL_WIDTH = 38  # two fit side by side in 80 columns
_BAR_WIDTH = 24  # this leaves room in a panel for a bar's label and its count


@click.command()
@options.optional_game
@options.as_json
def stats(game: Game | None, as_json: bool) -> None:
    """Show the statistics of each variant of every game, or of one."""
    with local_player() as player:
        reports_by_game = Statistics(player).reports()
    reports = []
    for played_game, its_reports in reports_by_game.items():
        if game is None or played_game == game:
            reports.extend(its_reports)

    if as_json:
        output.print_json({"stats": [report.to_dict() for report in reports]})
    elif reports:
        panels = [_panel(report) for report in reports]
        Console().print(Columns(panels))
    else:
        click.echo("No finished rounds yet. Run wordgames-tui to play one.")


def _panel(report: Report) -> Panel:
    """Return a box with a variant's name, its figures and its chart."""
    figures = Table.grid(expand=True)
    figures.add_column(style="dim")
    figures.add_column(justify="right", style="bold")
    for figure in report.figures:
        figures.add_row(figure.label, figure.value)

    chart = _chart(report.stats)
    if report.handicap and report.waiting:
        chart.append(f"\n\n{left_out(report.waiting)} Run insights to finish.", "yellow")

    contents = Group(Text(report.name, "cyan"), figures, chart)
    title = report.variant.setup.game.title()
    return Panel(contents, title=title, width=_PANEL_WIDTH, border_style="dim")


def _chart(stats: Stats) -> Text:
    """Return a bar for the wins in each possible number of guesses, and one for the losses."""
    wins = {
        guesses: count for guesses, count in stats.distribution.items() if guesses >= stats.fewest
    }
    largest = max(*wins.values(), stats.lost, 1)
    chart = Text()

    def add_bar(label: str, count: int, colour: str) -> None:
        chart.append(f"\n{label:>2} ")
        chart.append(output.chart_bar(count, largest, _BAR_WIDTH), colour)
        chart.append(f" {count:,}" if count else "0")

    for guesses, count in wins.items():
        add_bar(str(guesses), count, "green" if guesses == stats.latest else "blue")
    add_bar("X", stats.lost, "red")
    return chart
