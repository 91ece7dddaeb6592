"""A player's runs of days with a win."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from core.history.league.games import LeagueGame

_ONE_DAY = timedelta(days=1)


class Streaks(NamedTuple):
    current: int
    longest: int


def streaks_of(games: Sequence[LeagueGame], latest_day: date) -> Streaks:
    """Return one player's streaks as they stood on `latest_day`, which they may have yet to play.

    A day without a posted win ends a streak, since it may hide a loss.
    """
    winning_days = sorted({game.day for game in games if game.won})
    run = 0
    longest = 0
    last_win = None
    for day in winning_days:
        run = run + 1 if last_win == day - _ONE_DAY else 1
        longest = max(longest, run)
        last_win = day

    last_played = max(game.day for game in games)
    is_alive = last_win == last_played and last_played >= latest_day - _ONE_DAY
    return Streaks(current=run if is_alive else 0, longest=longest)
