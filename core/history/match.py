"""The board game's match: several games, each a record, and the fewest guesses in all wins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from core.history.record import Place, Record, Rival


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


def leads_on(record: Record) -> bool:
    """Whether it is a game of a match that has another to follow."""
    return record.place is not None and record.place.number < record.setup.games


def in_match(record: Record, place: Place) -> Record:
    """Its id is the same in every window, so that a match has each of its games once."""
    id = f"{place.match}-{place.number}"
    return replace(record, id=id, place=place, rival=Rival("", opens=True))


def next_game(record: Record, secrets: tuple[str, ...], now: datetime) -> Record:
    assert record.place
    place = record.place._replace(number=record.place.number + 1)
    return in_match(Record("", record.setup, secrets, now), place)


def matches(records: Iterable[Record]) -> list[Match]:
    """In the order in which their games first come."""
    found: dict[str, dict[int, Record]] = defaultdict(dict)
    for record in records:
        if record.place:
            found[record.place.match][record.place.number] = record
    return [Match([games[number] for number in sorted(games)]) for games in found.values()]
