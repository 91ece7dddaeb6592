"""`insights`: the player's habits."""

import click

from app.cli import options, output
from app.cli.files import local_player
from app.plain.reviewing import insight_lines
from app.session.coach.insights import analyse
from app.session.history.statistics import Statistics
from app.session.work import never
from core import Game


@click.command()
@click.argument("game", type=options.EnumChoice(Game), required=False)
@options.as_json
def insights(game: str | None, as_json: bool) -> None:
    """Show your handicap and your habits. Rounds not yet analysed are analysed now."""
    chosen = Game(game) if game else None
    with local_player() as player:
        with output.progress_bar("Analysing") as report:
            for share in analyse(player, never, chosen):
                report(share)
        found = Statistics(player).insights(chosen)
    if as_json:
        habits = [
            {
                "game": habit.game,
                "lesson": habit.lesson,
                "turns": len(habit.slips),
                "guesses_lost": round(habit.guesses_lost, 2),
                "per_round": round(habit.per_round, 4),
                "trend": habit.trend,
                "trained": habit.cure
                and habit.cure._asdict() | {"began": str(habit.cure.began.date())},
            }
            for habit in found.habits
        ]
        handicaps = {
            game: {name: round(figure, 4) for name, figure in each._asdict().items()}
            for game, each in found.handicaps.items()
        }
        output.print_json(
            {
                "rounds": found.rounds,
                "waiting": found.waiting,
                "handicap": handicaps,
                "habits": habits,
            }
        )
    else:
        click.echo("\n".join(insight_lines(found)))
