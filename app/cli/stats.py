"""`stats`: the statistics of the player's finished rounds."""

import click
from rich.columns import Columns
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from app.cli import options, output
from app.cli.history import local_player
from app.session.history.reports import Report
from app.session.history.statistics import Statistics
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
    """Return a box with one game variant's name, its statistics and its chart of guesses."""
    grid = Table.grid(expand=True)
    grid.add_column(style="dim")
    grid.add_column(justify="right", style="bold")
    for figure in report.figures:
        grid.add_row(figure.label, figure.value)

    chart = _chart(report.stats)
    if report.handicap and report.unanalysed_count:
        chart.append(f"\n\n{left_out(report.unanalysed_count)} Run insights to finish.", "yellow")

    contents = Group(Text(report.name, "cyan"), grid, chart)
    title = report.variant.setup.game.title()
    return Panel(contents, title=title, width=_PANEL_WIDTH, border_style="dim")


def _chart(stats: Stats) -> Text:
    """Return a bar chart of the wins by number of guesses, with a last bar for the losses.

    If the latest round was a win, its bar is green.
    """
    wins_by_guesses = stats.possible_wins
    largest = max(*wins_by_guesses.values(), stats.lost, 1)
    chart = Text()

    def add_bar(label: str, count: int, colour: str) -> None:
        chart.append(f"\n{label:>2} ")
        chart.append(output.chart_bar(count, largest, _BAR_WIDTH), colour)
        chart.append(f" {count:,}" if count else "0")  # a zero has no bar to be spaced from

    for guesses, count in wins_by_guesses.items():
        latest_win_took_this_many = guesses == stats.latest
        add_bar(str(guesses), count, "green" if latest_win_took_this_many else "blue")
    add_bar("X", stats.lost, "red")
    return chart
