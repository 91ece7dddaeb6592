"""The breakdown of a round's score into expected play, mistakes and luck.

Every quantity is measured in guesses. The score is par (what the coach expects to need), plus the
guesses that the player's decisions cost, minus the guesses that lucky replies saved.
"""

from math import erf
from typing import NamedTuple

LOSS = 4
"""The penalty for a lost round, in guesses added to its tries. A lost Wordle scores 6 + 4."""
GOOD = 0.05
"""A guess that adds fewer expected guesses than this counts as being as good as the best."""

_TOP_RATING = 99  # for skill and for luck
_AVERAGE_LUCK = 50
_LUCK_SCALE = 1.1  # guesses; a reply that saves half a guess gets about 75, and a whole one 90


class Ledger(NamedTuple):
    """A round's score, split into par, the cost of the player's decisions, and luck."""

    par: float
    """The score that the coach expects of its own play."""
    cost: float
    """The guesses that the player's decisions cost."""
    saved: float
    """The guesses that the replies saved compared with average ones. Bad luck is negative."""

    @property
    def score(self) -> float:
        """The guesses that the round took, with the penalty if it was lost.

        That is the coach's expected score, plus what mistakes cost, minus what luck saved.
        """
        return self.par + self.cost - self.saved


def skill(cost: float) -> int:
    """Rate a guess from 0 to 99 by its cost, the expected guesses that it adds to the round.

    The best guess costs nothing and gets 99. The rating falls linearly to 0 at a cost of 1.
    """
    return round(_TOP_RATING * max(1 - cost, 0))


def luck(guesses_saved: float) -> int:
    """Rate a reply from 0 to 99 by the guesses that it saved compared with an average reply.

    An average reply gets 50, and an unlucky one, whose saving is negative, gets less. The error
    function squeezes a saving of any size into that range.
    """
    relative_luck = erf(guesses_saved / _LUCK_SCALE)  # from -1 to 1
    rating = _AVERAGE_LUCK + _AVERAGE_LUCK * relative_luck  # from 0 to 100
    return min(round(rating), _TOP_RATING)
