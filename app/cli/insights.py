"""`insights`: the player's habits."""

import click

from app.cli import options, output
from app.cli.history import local_player
from app.plain.insights import insight_lines
from app.session.coach.insights import analyse
from app.session.history.statistics import Insights, Statistics
from app.session.work import never
from core import Game
from core.history.insights import Habit, Handicap
from core.history.openings import OpeningLine
from core.history.recent_handicap import RecentHandicap


@click.command()
@options.optional_game
@options.as_json
def insights(game: Game | None, as_json: bool) -> None:
    """Show your handicap, habits and openings. Rounds not yet analysed are analysed now."""
    with local_player() as player:
        with output.progress_bar("Analysing") as report:
            for fraction_done in analyse(player, stop=never, game=game):
                report(fraction_done)
        found = Statistics(player).insights(game)
    if as_json:
        output.print_json(_insights_json(found))
    else:
        click.echo("\n".join(insight_lines(found)))


def _insights_json(found: Insights) -> output.JsonObject:
    """Return a player's insights as JSON. `waiting` counts the unanalysed rounds."""
    recent = {game: _recent_json(handicap) for game, handicap in found.recent_handicaps.items()}
    lines = found.book.lines if found.book else []
    return {
        "rounds": found.rounds,
        "waiting": found.unanalysed_count,
        "handicap": {game: _handicap_json(handicap) for game, handicap in found.handicaps.items()},
        "habits": [_habit_json(habit) for habit in found.habits],
        "recent_handicap": recent,
        "openings": [_line_json(line) for line in lines],
    }


def _recent_json(handicap: RecentHandicap) -> output.JsonObject:
    before = _handicap_json(handicap.before) if handicap.before else None
    return {"latest": _handicap_json(handicap.latest), "before": before}


def _line_json(line: OpeningLine) -> output.JsonObject:
    """Return a line of the opening book as JSON. `cost` is that of playing `usual` once."""
    return {
        "opener": line.opener,
        "feedback": line.feedback,
        "games": line.games,
        "usual": line.usual.word,
        "cost": round(line.usual.cost, 4),
        "best": line.best,
        "per_year": round(line.yearly_cost, 2),
    }


def _handicap_json(handicap: Handicap) -> output.JsonObject:
    """Return a handicap as JSON: the mean guesses lost in a round, and its confidence interval."""
    return {
        "value": round(handicap.value, 4),
        "low": round(handicap.low, 4),
        "high": round(handicap.high, 4),
        "rounds": handicap.rounds,
    }


def _habit_json(habit: Habit) -> output.JsonObject:
    """Return a bad habit as JSON. `trained` describes the training for it, or is None."""
    trained = None
    if habit.training_effect:
        trained = habit.training_effect._asdict()
        trained["began"] = habit.training_effect.began.date().isoformat()
    return {
        "game": habit.game,
        "lesson": habit.lesson,
        "turns": len(habit.costly_guesses),
        "guesses_lost": round(habit.guesses_lost, 2),
        "per_round": round(habit.per_round, 4),
        "trend": habit.trend,
        "trained": trained,
    }
