"""The board game's match: several games, and the fewest guesses in all wins.

Each game is a record of its own, whose id is its match's, a hyphen and its number.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.record import Record


class Match(NamedTuple):
    games: Sequence[Record]
    """So far, in order."""

    @property
    def points(self) -> tuple[int, int]:
        """The player's and the rival's, over the games that are finished."""
        scores = [game.points for game in self.games if game.over]
        return sum(ours for ours, _ in scores), sum(theirs for _, theirs in scores)

    @property
    def lead(self) -> int:
        """The player's."""
        ours, theirs = self.points
        return theirs - ours

    @property
    def whole(self) -> bool:
        """Whether it is over, and none of its games has been deleted or filtered out."""
        return self.over and len(self.games) == self.games[0].setup.games

    @property
    def over(self) -> bool:
        return self.games[-1].over and not leads_on(self.games[-1])


def place_in_match(record: Record) -> tuple[str, int]:
    """Its match's id, and its number. One that has no number is a match by itself."""
    match, _, number = record.id.rpartition("-")
    if number in map(str, range(1, record.setup.games + 1)):
        return match, int(number)
    return record.id, record.setup.games


def leads_on(record: Record) -> bool:
    """Whether it is a game of a match that has another to follow."""
    return record.setup.is_match and place_in_match(record)[1] < record.setup.games


def matches(records: Iterable[Record]) -> list[Match]:
    games = defaultdict(list)
    for record in records:
        if record.setup.is_match:
            games[place_in_match(record)[0]].append(record)
    return [Match(sorted(each, key=place_in_match)) for each in games.values()]
