"""The guesses that were worth considering in one row, with the player's among them."""

from collections.abc import Iterable
from typing import NamedTuple

from core.coach.lessons import Judgement


class Alternative(NamedTuple):
    """One guess in a ranking of a row's guesses."""

    judgement: Judgement
    place: int | None
    """Its place from 1. It is None after the last of the coach's, as others may come between."""

    @property
    def guess(self) -> str:
        return self.judgement.played.guess

    @property
    def cost(self) -> float:
        return self.judgement.cost


def ranked(good: Iterable[Judgement], own: Iterable[Judgement]) -> list[Alternative]:
    """Rank the coach's good guesses together with the player's own, the best first.

    The player's guess comes first among equals. In a race, the chance of winning decides.
    """
    coachs = {judgement.played.guess: judgement for judgement in good}
    players = {judgement.played.guess: judgement for judgement in own}
    in_order = sorted((players | coachs).values(), key=_shortfall)
    worst_of_coachs = max(map(_shortfall, coachs.values()))

    alternatives = []
    for place, judgement in enumerate(in_order, start=1):
        is_placed = _shortfall(judgement) <= worst_of_coachs
        alternatives.append(Alternative(judgement, place if is_placed else None))
    return alternatives


def leading(alternatives: list[Alternative], count: int, kept: Iterable[str]) -> list[Alternative]:
    """Cut a ranking down to `count` guesses, without dropping those in `kept`."""
    kept = set(kept)
    others = [each.guess for each in alternatives if each.guess not in kept]
    room_for_others = max(count - len(kept), 0)
    shown = kept.union(others[:room_for_others])
    return [each for each in alternatives if each.guess in shown]


def _shortfall(judgement: Judgement) -> tuple[float, float]:
    """Return what a guess gives up: first any chance of winning a race, and then guesses."""
    race = judgement.race
    if race is None or race.is_as_good_as_best:
        return 0, judgement.cost
    return race.win_cost, judgement.cost
