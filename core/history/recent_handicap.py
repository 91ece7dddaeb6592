"""The handicap of a player's latest rounds, beside that of the rounds before them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.games.catalog import Game
from core.history.insights import Habit, Handicap, handicap
from core.history.record import Record

RECENT_ROUNDS = 100
"""How many rounds a recent handicap covers, which is about a season of one game a day."""
_FEWEST_TO_COMPARE_WITH = 20  # the mean of fewer rounds is mostly chance
_LEAST_COST_OF_A_HABIT = 0.005  # in guesses a round: any less would be shown as 0.00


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


def recent_habits(habits: Sequence[Habit], records: Sequence[Record]) -> list[Habit]:
    """Return the habits that make up each game's recent handicap, the costliest first.

    `habits` are those of all the `records`. One that now costs nothing is left out, unless the
    player trained it, and so will want to see that.
    """
    rated_by_game: dict[Game, list[Record]] = defaultdict(list)
    for record in records:
        if record.rated:
            rated_by_game[record.setup.game].append(record)

    recent = []
    for habit in habits:
        lately = habit.within(rated_by_game[habit.game][-RECENT_ROUNDS:])
        if lately.per_round >= _LEAST_COST_OF_A_HABIT or lately.training_effect:
            recent.append(lately)
    return sorted(recent, key=lambda habit: habit.per_round, reverse=True)
