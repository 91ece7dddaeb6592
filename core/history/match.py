"""The board game's match: several games, each a record, and the fewest guesses in all wins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from core.history.record import Place, Points, Record, Rival


class Match(NamedTuple):
    """A match, as far as it has been played."""

    games: Sequence[Record]
    """Its games, in order."""

    @property
    def points(self) -> Points:
        """Each side's guesses, over the games that are finished."""
        finished = [game.points for game in self.games if game.over]
        return Points(
            player=sum(points.player for points in finished),
            rival=sum(points.rival for points in finished),
        )

    @property
    def lead(self) -> int:
        """How many guesses fewer than the rival the player has needed."""
        points = self.points
        return points.rival - points.player

    @property
    def whole(self) -> bool:
        """Whether it is over, and none of its games has been deleted or filtered out."""
        return self.over and len(self.games) == self.games[0].setup.games

    @property
    def over(self) -> bool:
        """Whether its last game has been finished."""
        latest = self.games[-1]
        return latest.over and not leads_on(latest)


def leads_on(record: Record) -> bool:
    """Whether a record is a game of a match that has another game to follow."""
    return record.place is not None and record.place.number < record.setup.games


def in_match(record: Record, place: Place) -> Record:
    """Return a new record as the game at this place in a match, with the rival to open.

    Its id is the same in every window, so that a match has each of its games once.
    """
    id = f"{place.match}-{place.number}"
    return replace(record, id=id, place=place, rival=Rival(secret="", opens=True))


def next_game(record: Record, secrets: tuple[str, ...], now: datetime) -> Record:
    """Return the new record of the game that follows this one in its match."""
    assert record.place
    place = Place(record.place.match, record.place.number + 1)
    new_record = Record(id="", setup=record.setup, secrets=secrets, started=now)
    return in_match(new_record, place)


def matches(records: Iterable[Record]) -> list[Match]:
    """Gather the records into matches, in the order in which each match first turns up."""
    games_by_match: dict[str, dict[int, Record]] = defaultdict(dict)
    for record in records:
        if record.place:
            games_by_match[record.place.match][record.place.number] = record
    gathered = []
    for games in games_by_match.values():
        in_order = [games[number] for number in sorted(games)]
        gathered.append(Match(in_order))
    return gathered
