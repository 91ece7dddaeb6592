"""A player's opening books, as training reads them."""

from app.session.player import Player
from app.storage.trials import read_trials
from core.history.openings import OpeningBook, opening_books


def books_of(player: Player) -> list[OpeningBook]:
    """Return a book for each set-up of the player's reviewed rounds, with their usual one first.

    A line's position is the one before `SECOND_ROW` in the round `line.usual.record`.
    """
    return opening_books(player.history.finished(), read_trials(player.history))
