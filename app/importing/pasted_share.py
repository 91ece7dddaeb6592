"""Reading one pasted share text of the New York Times's Wordle."""

from datetime import date
from typing import NamedTuple

from app.importing.readers.findings import Skipped
from app.importing.readers.shares import last_line, read_share, result_of
from app.session.history.elsewhere import read_day
from core import GameError
from core.games.squares import find_shares
from core.history.newspaper import Result


class PastedShare(NamedTuple):
    """The puzzle, mode, score and squares of a shared game, and any words beside its rows."""

    result: Result
    guesses: tuple[str, ...]


def read_pasted_share(text: str, today: date) -> PastedShare | None:
    """Return the newspaper's game that a text shares, or None if it has no numbered puzzle.

    Raise `GameError` if it has several, or one that is impossible or from another game.
    """
    shares = [share for share in find_shares(text) if share.number is not None]
    if not shares:
        return None
    if len({(share.heading, share.rows) for share in shares}) > 1:
        raise GameError("That has several games: paste one, or import them in the statistics")
    share = shares[0]
    found = read_share(share, last_line(share.lead), today.isoformat())
    if isinstance(found, Skipped):
        raise GameError(f"That can't be logged: {found.why}")
    result = result_of(share, share.number or 0)
    read_day(str(result.puzzle), today)  # this refuses a puzzle that isn't out yet
    has_every_word = all(row.guess for row in share.rows)
    guesses = tuple(row.guess.lower() for row in share.rows) if has_every_word else ()
    return PastedShare(result, guesses)
