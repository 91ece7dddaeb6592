"""The value of guesses in a position that is too large to search, from a look one guess ahead.

Each guess is played on many deals, followed by the words that it makes certain. Only the forks
where that ends are estimated.
"""

from collections.abc import Sequence

import numpy as np

from core.solver.joint.deals import some_deals
from core.solver.joint.fork_estimate import expected_misses, mean_value
from core.solver.joint.position import JointPosition, Value
from core.solver.joint.simulation import Simulation
from core.solver.joint.table import JointTable

_DEALS = 1_500


class Lookahead:
    """Estimates the values of guesses in one position. Every guess meets the same deals."""

    guess_count = 32
    """How many guesses there is time to compare."""

    def __init__(self, table: JointTable, position: JointPosition) -> None:
        self._table = table
        self._position = position
        self._simulation = Simulation(table, position, some_deals(position, _DEALS))

    def values(self, guesses: Sequence[int]) -> list[Value]:
        """Return the estimated value of each guess."""
        table = self._table
        deals = self._simulation.deals
        replies = np.array([table.replies_to(guess) for guess in guesses], table.replies.dtype)
        misses_to_come = np.zeros((len(guesses), deals.size))
        for forks in self._simulation.forks(replies.T):
            estimates = expected_misses(forks.top_chances, table.reply_count)
            misses_to_come[forks.guesses, forks.deals] = estimates
        return [
            mean_value(self._position.tries, deals, deals.are_missed_by(guess), to_come)
            for guess, to_come in zip(guesses, misses_to_come, strict=True)
        ]
