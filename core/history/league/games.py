"""The games that a league is made of."""

from collections.abc import Hashable, Iterable
from datetime import date
from typing import NamedTuple

MOST_PLAYERS = 1000
"""The most players in a league. Every pair is compared, so the work grows faster than they do."""


class LeagueGame(NamedTuple):
    """One person's finished game of a puzzle that others may have played too."""

    player: str
    puzzle: Hashable
    day: date
    guesses: int
    """A loss counts as one more than the tries."""
    won: bool
    cost: float | None = None
    """The guesses that the review says were lost to poor choices, where the words are known."""


def first_attempts(games: Iterable[LeagueGame]) -> list[LeagueGame]:
    """Return each player's first game of each puzzle, given games in the order of posting."""
    first_games: dict[tuple[str, Hashable], LeagueGame] = {}
    for game in games:
        first_games.setdefault((game.player, game.puzzle), game)
    return list(first_games.values())
