"""What a player has played, found without reading their whole history."""

from app.session.player import Player
from core import Game
from core.history import newspaper, openings

_ROUNDS_SEARCHED_FOR_OPENINGS = 100


def games_played(player: Player) -> list[Game]:
    """Return the games that have any statistics: a finished round, or an imported result."""
    return [game for game in Game if _has_statistics(player, game)]


def _has_statistics(player: Player, game: Game) -> bool:
    history = player.history
    if history.latest_finished(game, limit=1):
        return True
    return game is newspaper.GAME and bool(history.totals() or history.results())


def has_openings(player: Player) -> bool:
    """Whether the player's latest rounds will make an opening book, once they are reviewed."""
    latest = player.history.latest_finished(openings.GAME, _ROUNDS_SEARCHED_FOR_OPENINGS)
    suitable = [record for record in latest if openings.suits_a_book(record)]
    return len(suitable) >= openings.FEWEST_ROUNDS_TO_SHOW
