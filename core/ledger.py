"""One account of a round, in guesses: its score is par, plus what decisions cost, less luck."""

from math import erf
from typing import NamedTuple

LOSS = 4
"""A lost round scores its tries and this many guesses more: 10, in the standard Wordle."""
GOOD = 0.05
"""A guess that costs less is as good as makes no difference."""
TOP = 99


class Ledger(NamedTuple):
    par: float
    """The score that the coach expects of its own play."""
    cost: float
    saved: float

    @property
    def score(self) -> float:
        return self.par + self.cost - self.saved


def skill(cost: float) -> int:
    """Top for the best guess, and nothing for one that throws a whole guess away."""
    return round(TOP * max(1 - cost, 0))


def luck(saved: float) -> int:
    """50 for an average reply, about 75 for one that saves half a guess, and 90 for a whole one."""
    return min(round(50 + 50 * erf(saved / 1.1)), TOP)
