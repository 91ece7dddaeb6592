"""Matches, as in the board game Mastermind: the side with the fewest guesses in all wins.

A match is several games, and each is stored as its own record.
"""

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
        """The total guesses that each side has used in the finished games."""
        finished = [game.points for game in self.games if game.over]
        return Points(
            player=sum(points.player for points in finished),
            rival=sum(points.rival for points in finished),
        )

    @property
    def lead(self) -> int:
        """How many guesses fewer than the rival the player has needed."""
        guesses_used = self.points
        return guesses_used.rival - guesses_used.player

    @property
    def whole(self) -> bool:
        """Whether the match is over, and none of its games has been deleted or filtered out."""
        if not self.over:
            return False
        # A match always runs to its planned length, so a shortfall means that games are missing.
        planned_game_count = self.games[0].setup.games
        return len(self.games) == planned_game_count

    @property
    def over(self) -> bool:
        """Whether its last game has been finished."""
        latest = self.games[-1]
        return latest.over and not has_next_game(latest)


def has_next_game(record: Record) -> bool:
    """Whether a record is a game of a match, and isn't that match's last game."""
    return record.place is not None and record.place.number < record.setup.games


def in_match(record: Record, place: Place) -> Record:
    """Return a copy of an unplayed record as the game of a match that `place` identifies."""
    # The id isn't random, so two windows that start the same game store it only once.
    game_id = f"{place.match}-{place.number}"
    # The rival guesses first, at a secret that the player has yet to choose.
    rival = Rival(secret="", opens=True)
    return replace(record, id=game_id, place=place, rival=rival)


def next_game(record: Record, secrets: tuple[str, ...], now: datetime) -> Record:
    """Return an unplayed record for the game that follows `record` in its match."""
    assert record.place, "a game of a match has a place: the match's id, and its own number in it"
    place = Place(record.place.match, record.place.number + 1)
    new_record = Record(id="", setup=record.setup, secrets=secrets, started=now)
    return in_match(new_record, place)


def matches(records: Iterable[Record]) -> list[Match]:
    """Group the records that belong to matches, in order of each match's first appearance."""
    games_by_match: dict[str, dict[int, Record]] = defaultdict(dict)
    for record in records:
        if record.place:
            games_by_match[record.place.match][record.place.number] = record
    gathered = []
    for games in games_by_match.values():
        in_order = [games[number] for number in sorted(games)]
        gathered.append(Match(in_order))
    return gathered
