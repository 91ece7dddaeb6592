"""A league as the command prints it: in tables, or as JSON."""

from textwrap import fill

import click
from rich.cells import cell_len, set_cell_size

from app.cli import output
from app.cli.output import JsonObject
from app.text import league as wording
from core import Setup
from core.history.league import GAMES_TO_BE_RATED, HeadToHead, League, LeagueDay, Rating, Standing
from core.phrases import percent

_NAME_CELLS = 20  # with the widest figures, this fills 80 columns
_LINE_WIDTH = 79
_DECIMALS = 4

_RATINGS_KEY = """\
rating    guesses a game beside the group on the same puzzles; lower is better
±         the margin that holds the true rating 95 times in 100
posted    share of the days since joining; a loss that isn't posted is missed
ahead of  how many others score worse, by more than luck"""
_RESULTS_KEY = """\
mean      guesses a game, with a loss as one more than the tries
top       puzzles with the best score, alone or shared
streak    days in a row with a win, at the end and at the longest"""
_COST_KEY = "cost      guesses a game lost to poor choices, beside the group"
_DAYS_KEY = "These are the guesses of the group's average player, whoever posted that day."


def print_league(league: League, setup: Setup) -> None:
    game_name = ", ".join([setup.game.title(), *setup.traits])
    click.echo(f"{game_name}: {wording.heading(league)}")
    click.echo()
    _print_ratings(league)
    click.echo()
    _print_results(league)
    click.echo()
    if league.hardest_days:
        _print_days(league)
        click.echo()
    click.secho("To paste in the chat (--summary prints only this):", dim=True)
    click.echo()
    click.echo("\n".join(wording.summary(league)))


def _print_ratings(league: League) -> None:
    month = f"{league.month:%b %Y}"
    has_earlier_months = league.first_day < league.month
    headings = ["player", "rating", "games", "posted", "ahead of"]
    key = _RATINGS_KEY
    if has_earlier_months:
        headings += [month, "games"]
        key += f"\n{month}  that month's games, and its rating once there are {GAMES_TO_BE_RATED}"

    places = wording.places(league)
    place_width = len(str(len(places)))
    rows = []
    for standing in league.standings:
        place = str(places.get(standing.name, "")).rjust(place_width)
        row = [
            f"{place} {_shortened(standing.name)}",
            wording.rating_text(standing.rating),
            f"{standing.games:,}",
            percent(standing.posted),
            str(len(standing.better_than) or "-"),
        ]
        if has_earlier_months:
            row.append(wording.month_text(standing))
            row.append(str(standing.month.games) if standing.month else "-")
        rows.append(row)

    output.print_table(headings, rows)
    for note in wording.unrated_notes(league):
        click.echo(fill(note, _LINE_WIDTH))
    _print_key(key)


def _print_results(league: League) -> None:
    has_costs = any(standing.cost_rating for standing in league.standings)
    headings = ["player", "mean", "won", "lost", "top", "streak", "longest"]
    if has_costs:
        headings.append("cost")
    rows = []
    for standing in league.standings:
        losses = standing.games - standing.wins
        counts = [standing.wins, losses, standing.top_scores, standing.streak, standing.best_streak]
        row = [_shortened(standing.name), f"{standing.mean:.2f}"]
        row += [f"{count:,}" for count in counts]
        if has_costs:
            row.append(wording.rating_text(standing.cost_rating))
        rows.append(row)
    output.print_table(headings, rows)
    _print_key(f"{_RESULTS_KEY}\n{_COST_KEY}" if has_costs else _RESULTS_KEY)


def _print_days(league: League) -> None:
    pairs = zip(league.hardest_days, league.easiest_days, strict=True)
    rows = [[wording.difficulty_text(day) for day in pair] for pair in pairs]
    output.print_table(["hardest days", "easiest days"], rows, text_columns=2)
    _print_key(_DAYS_KEY)


def _print_key(text: str) -> None:
    click.echo()
    click.secho(text, dim=True)


def _shortened(name: str) -> str:
    if cell_len(name) <= _NAME_CELLS:
        return name
    return set_cell_size(name, _NAME_CELLS - 1) + "…"


def as_json(league: League, record: HeadToHead | None) -> JsonObject:
    """Return the whole league as JSON, with the head-to-head if one was asked for."""
    has_games = bool(league.games)
    value: JsonObject = {
        "players": [_player_json(standing) for standing in league.standings],
        "puzzles": league.puzzle_count,
        "first_day": league.first_day.isoformat() if has_games else None,
        "last_day": league.last_day.isoformat() if has_games else None,
        "month": f"{league.month:%Y-%m}",
        "hardest": [_day_json(day) for day in league.hardest_days],
        "easiest": [_day_json(day) for day in league.easiest_days],
        "summary": "\n".join(wording.summary(league)) if has_games else "",
    }
    if record:
        value["versus"] = _head_to_head_json(record)
    return value


def _player_json(standing: Standing) -> JsonObject:
    month = None
    if standing.month:
        month = {
            "games": standing.month.games,
            "mean": _rounded(standing.month.mean),
            "rating": _rounded(standing.month.rating),
        }
    return {
        "name": standing.name,
        "games": standing.games,
        "mean": _rounded(standing.mean),
        **_rating_json(standing.rating),
        "better_than": standing.better_than,
        "wins": standing.wins,
        "top_scores": standing.top_scores,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "posted": _rounded(standing.posted),
        "month": month,
        "cost": _rating_json(standing.cost_rating) if standing.cost_rating else None,
        "chooses_better_than": standing.chooses_better_than,
    }


def _rating_json(rating: Rating | None) -> JsonObject:
    if rating is None:
        return {"rating": None, "low": None, "high": None}
    return {
        "rating": _rounded(rating.value),
        "low": _rounded(rating.low),
        "high": _rounded(rating.high),
    }


def _day_json(day: LeagueDay) -> JsonObject:
    return {
        "date": day.day.isoformat(),
        "players": day.players,
        "mean": _rounded(day.mean),
        "difficulty": _rounded(day.difficulty),
    }


def _head_to_head_json(record: HeadToHead) -> JsonObject:
    return {
        "names": [record.player, record.other],
        "games": len(record.games),
        "results": record.results._asdict(),
        "choices": record.choices._asdict(),
        "gap": _rounded(record.gap),
        "better": record.better,
    }


def _rounded(number: float | None) -> float | None:
    if number is None:
        return None
    return round(number, _DECIMALS) + 0.0  # the addition turns -0.0 into 0.0
