"""One account of a round, in guesses: its score is par, plus what decisions cost, less luck."""

from math import erf
from typing import NamedTuple

LOSS = 4
"""A lost round scores its tries and this many guesses more: 10, in the standard Wordle."""
GOOD = 0.05
"""A guess that costs less than this is as good as the best."""

_TOP_MARK = 99  # for skill and for luck
_AVERAGE_LUCK = 50
_LUCK_SCALE = 1.1  # guesses; a reply that saves half a guess gets about 75, and a whole one 90


class Ledger(NamedTuple):
    """A round's score, split into par, the cost of the player's decisions, and luck."""

    par: float
    """The score that the coach expects of its own play."""
    cost: float
    """The guesses that the player's decisions cost."""
    saved: float
    """The guesses that the replies saved, beside average ones."""

    @property
    def score(self) -> float:
        return self.par + self.cost - self.saved


def skill(cost: float) -> int:
    """Return a mark for a guess: 99 for the best, and 0 for one that costs a whole guess."""
    return round(_TOP_MARK * max(1 - cost, 0))


def luck(saved: float) -> int:
    """Return a mark from 0 to 99 for a reply that saved so many guesses. The average is 50."""
    mark = _AVERAGE_LUCK + _AVERAGE_LUCK * erf(saved / _LUCK_SCALE)
    return min(round(mark), _TOP_MARK)
