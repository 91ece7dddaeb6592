"""The handicap of a player's latest rounds, beside that of the rounds before them."""

from collections.abc import Sequence
from typing import NamedTuple

from core.history.insights import Handicap, handicap
from core.history.record import Record

RECENT_ROUNDS = 100
"""How many rounds a recent handicap covers, which is about a season of one game a day."""
_FEWEST_TO_COMPARE_WITH = 20  # the mean of fewer rounds is mostly chance


class RecentHandicap(NamedTuple):
    """The handicap of the latest hundred rounds, and of the hundred before if there are enough."""

    latest: Handicap
    before: Handicap | None


def recent_handicap(records: Sequence[Record]) -> RecentHandicap | None:
    """Return the recent handicap in one game's rounds, which are given oldest first.

    Only rated rounds count. Return None if there are none.
    """
    rated = [record for record in records if record.rated]
    latest = handicap(rated[-RECENT_ROUNDS:])
    if latest is None:
        return None
    earlier = rated[-2 * RECENT_ROUNDS : -RECENT_ROUNDS]
    before = handicap(earlier) if len(earlier) >= _FEWEST_TO_COMPARE_WITH else None
    return RecentHandicap(latest, before)
