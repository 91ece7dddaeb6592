"""`stats`: the history in figures."""

import click
from rich.columns import Columns
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from app.cli import options, output
from app.cli.files import local_player
from app.session.history.statistics import Report, Statistics
from app.text.habits import left_out
from core import Game

_BAR_WIDTH = 24


@click.command()
@click.argument("game", type=options.EnumChoice(Game), required=False)
@options.as_json
def stats(game: str | None, as_json: bool) -> None:
    """Show the statistics of each variant of every game, or of one."""
    with local_player() as player:
        games = Statistics(player).reports()
    played = [report for each in games if game in (None, each) for report in games[each]]
    if as_json:
        output.print_json({"stats": [report.to_dict() for report in played]})
    elif played:
        _print_panels(played)
    else:
        click.echo("No finished rounds yet. Run wordgames-tui to play one.")


def _print_panels(played: list[Report]) -> None:
    panels = []
    for report in played:
        figures = Table.grid(expand=True)
        figures.add_column(style="dim")
        figures.add_column(justify="right", style="bold")
        for row in report.figures.items():
            figures.add_row(*row)
        wins = {
            str(n): count
            for n, count in report.stats.distribution.items()
            if n >= report.stats.fewest
        }
        wins["X"] = report.stats.lost
        chart = Text()
        for guesses, count in wins.items():
            length = -(-_BAR_WIDTH * count // max(*wins.values(), 1))
            style = {str(report.stats.latest): "green", "X": "red"}.get(guesses, "blue")
            chart += Text.assemble(f"\n{guesses:>2} ", ("▇" * length, style))
            chart.append(f" {count:,}" if count else "0")
        if report.handicap and report.waiting:
            note = f"{left_out(report.waiting)} Run insights to finish."
            chart.append(f"\n\n{note}", "yellow")
        name = Text(report.name, "cyan")
        title = report.variant.setup.game.title()
        panels.append(Panel(Group(name, figures, chart), title=title, width=38, border_style="dim"))
    Console().print(Columns(panels))
