"""How each of today's daily puzzles stands for a player."""

from typing import NamedTuple

from app.session.play.dealer import Dealer
from app.session.player import Player
from core import Record, Series, daily_number, daily_streak


class DailyStatus(NamedTuple):
    """Today's puzzle in one series of dailies."""

    series: Series
    record: Record | None
    """Today's round, if it has been begun."""
    streak: int
    """The days won in a row, up to today or yesterday."""


def daily_statuses(player: Player) -> list[DailyStatus]:
    """Return the status of every series in the player's language, each game's one board first."""
    today = player.today
    dailies = player.dailies()
    statuses = []
    for series in Dealer(player).every_series():
        record = dailies[series].get(daily_number(today))
        streak = daily_streak(dailies[series].values(), today)
        statuses.append(DailyStatus(series, record, streak.current))
    return statuses
