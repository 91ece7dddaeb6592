"""Which games have what, for the menus and sentences that list them."""

from collections.abc import Iterable

from core.games.catalog import OPTIONS, Game
from core.games.setup import Setup
from core.phrases import listed


def games_with(option: str) -> list[Game]:
    """Return the games that let a player choose this option."""
    return [game for game in Game if option in OPTIONS[game]]


def games_with_duels() -> list[Game]:
    """Return the games in which two sides make one guess each in turn."""
    return [game for game in Game if Setup(game).among_friends.is_duel]


def games_with_matches() -> list[Game]:
    """Return the games played as matches, where each side plays a whole round in turn."""
    return [game for game in Game if Setup(game).among_friends.is_match]


def setups_for_two() -> list[Setup]:
    """Return the default set-up of each contest for two friends: the duels, then the matches."""
    games = [*games_with_duels(), *games_with_matches()]
    return [Setup(game).among_friends for game in games]


def titles(games: Iterable[Game], joint: str = "and") -> str:
    """Return the names of some games as a phrase, such as "Wordle and Jotto"."""
    return listed([game.title() for game in games], joint)
