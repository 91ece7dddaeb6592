"""Two players' record against each other, on the puzzles that both played."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from core.history.league.games import LeagueGame
from core.ledger import GOOD


class Tally(NamedTuple):
    """The number of puzzles on which the first player did better, neither did, and the other."""

    ahead: int
    level: int
    behind: int

    @property
    def total(self) -> int:
        return self.ahead + self.level + self.behind


class HeadToHead(NamedTuple):
    """Every puzzle that two players have both played, from the side of the first."""

    player: str
    other: str
    games: list[tuple[LeagueGame, LeagueGame]]
    """The player's game and the other's for each puzzle, the latest first."""
    better: str | None
    """Whichever of them the whole league shows to score better, or None if it is too close."""
    better_chooser: str | None
    """Whichever of them it shows to lose less to poor choices, or None if it is too close."""

    @property
    def results(self) -> Tally:
        """How often each needed fewer guesses."""
        leads = [theirs.guesses - ours.guesses for ours, theirs in self.games]
        return _tally(leads, smallest_lead=1)

    @property
    def choices(self) -> Tally:
        """How often each chose better guesses, luck aside, where both costs are known."""
        leads = [
            theirs.cost - ours.cost
            for ours, theirs in self.games
            if ours.cost is not None and theirs.cost is not None
        ]
        return _tally(leads, smallest_lead=GOOD)

    @property
    def gap(self) -> float | None:
        """The player's guesses a game less the other's, or None if they share no puzzle."""
        if not self.games:
            return None
        return fmean(ours.guesses - theirs.guesses for ours, theirs in self.games)


def _tally(leads: Iterable[float], smallest_lead: float) -> Tally:
    ahead = 0
    level = 0
    behind = 0
    for lead in leads:
        if lead >= smallest_lead:
            ahead += 1
        elif lead <= -smallest_lead:
            behind += 1
        else:
            level += 1
    return Tally(ahead=ahead, level=level, behind=behind)
