"""A group's league: fair ratings, wins, streaks, head-to-heads, and the hardest days."""

from core.history.league.games import MOST_PLAYERS, LeagueGame
from core.history.league.head_to_head import HeadToHead, Tally
from core.history.league.league import League, LeagueDay, MonthForm, Standing
from core.history.league.ratings import GAMES_TO_BE_RATED, Rating, Unrated

__all__ = [
    "GAMES_TO_BE_RATED",
    "MOST_PLAYERS",
    "HeadToHead",
    "League",
    "LeagueDay",
    "LeagueGame",
    "MonthForm",
    "Rating",
    "Standing",
    "Tally",
    "Unrated",
]
