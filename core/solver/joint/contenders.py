"""The guesses that an exact search has to try, because no lower bound rules them out.

A guess passes two bounds. The first looks at each board by itself. The second plays the guess on
every deal, and charges each fork the chance that even its likeliest word is a miss.
"""

from collections import deque
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.solver.joint.deals import every_deal
from core.solver.joint.first_look import FirstLook
from core.solver.joint.position import Candidates, JointPosition
from core.solver.joint.simulation import Forks, Simulation
from core.solver.joint.table import JointTable
from core.solver.tables.arrays import Array, Indices, indices_of_least

# Each good guess that is found rules out more of the rest, so the early batches are small.
_FIRST_BATCH = 32
_BATCH_GROWTH = 6

_FEWEST_DEALS_FOR_STAGES = 200
_STAGE_ENDS = (1 / 12, 1 / 4, 1 / 2)  # shares of the deals, after which beaten guesses drop out
_GUESSES_TO_FIND_HARD_DEALS = 16


class Contender(NamedTuple):
    """A guess, with lower bounds on the two parts of its cost."""

    guess: int
    miss_chance: float
    cost_of_forks: float


class Contenders:
    """Hands out the guesses of one position that might beat a limit, the most promising first."""

    def __init__(
        self, table: JointTable, first_look: FirstLook, position: JointPosition, loss_price: float
    ) -> None:
        """Take a first look at every guess in a position, which must have a try to spare."""
        self._table = table
        self._position = position
        self._miss_chances = first_look.miss_chances(position)
        self._scores = first_look.scores(position)
        uses_last_spare = position.spare_tries == 1 and not position.has_twins
        self._price_of_second_miss = loss_price if uses_last_spare else 1
        """The least that a miss costs, if it comes after a miss in this position."""
        prices = np.where(self._miss_chances == 1, self._price_of_second_miss, 1)
        self._first_bounds = self._miss_chances + prices * first_look.second_miss_chances(position)

        self._waiting = table.playable_guesses(position)
        """The guesses that haven't been put to the second bound."""
        self._batch_size = _FIRST_BATCH
        # The most promising guess is often as good as any can be, which saves simulating.
        most_promising = int(self._waiting[self._scores[self._waiting].argmin()])
        miss_chance = self._miss_chances[most_promising]
        self._ready = deque([Contender(most_promising, float(miss_chance), cost_of_forks=0)])
        unsplit = tuple((board,) for board in position.boards)
        self._splits_seen: set[tuple[tuple[Candidates, ...], ...]] = {unsplit}

    def next_below(self, limit: float) -> Contender | None:
        """Return another guess that might cost less than `limit`, or None if none is left.

        The limit must never rise from one call to the next.
        """
        while self._ready or self._bound_next_batch(limit):
            contender = self._ready.popleft()
            first_bound = self._first_bounds[contender.guess]
            second_bound = contender.miss_chance + contender.cost_of_forks
            if max(first_bound, second_bound) < limit and self._is_new(contender):
                return contender
        return None

    def _is_new(self, contender: Contender) -> bool:
        """Whether a guess may win, or splits the boards as no earlier guess has. This notes it."""
        if contender.miss_chance < 1:
            return True
        splits = tuple(self._table.split(board, contender.guess) for board in self._position.boards)
        is_new = splits not in self._splits_seen
        self._splits_seen.add(splits)
        return is_new

    def _bound_next_batch(self, limit: float) -> bool:
        """Put waiting guesses to the second bound until some pass, and return whether any did."""
        self._waiting = self._waiting[self._first_bounds[self._waiting] < limit]
        while len(self._waiting) and not self._ready:
            places = indices_of_least(self._scores[self._waiting], self._batch_size)
            self._ready += self._passing_second_bound(self._waiting[places], limit)
            self._waiting = np.delete(self._waiting, places)
            self._batch_size *= _BATCH_GROWTH
        return bool(self._ready)

    def _passing_second_bound(self, guesses: Indices, limit: float) -> list[Contender]:
        """Play these guesses on every deal, and return those whose bound is below `limit`."""
        costs_of_forks = np.zeros(len(guesses))
        for stage in self._stages:
            costs_of_forks += self._least_costs_of_forks(stage, guesses)
            is_passing = self._miss_chances[guesses] + costs_of_forks < limit
            guesses = guesses[is_passing]
            costs_of_forks = costs_of_forks[is_passing]

        miss_chances = self._miss_chances[guesses]
        # The bound ignores how large the forks are, and the first look makes up for that.
        promise = miss_chances + costs_of_forks + self._scores[guesses]
        return [
            Contender(int(guesses[place]), float(miss_chances[place]), float(costs_of_forks[place]))
            for place in promise.argsort(kind="stable")
        ]

    @cached_property
    def _stages(self) -> list[Simulation]:
        """Simulations that together have every deal. The first has those that most often fork."""
        deals = every_deal(self._position)
        whole = Simulation(self._table, self._position, deals)
        if deals.size < _FEWEST_DEALS_FOR_STAGES:
            return [whole]
        good_guesses = indices_of_least(self._scores, _GUESSES_TO_FIND_HARD_DEALS)
        fork_counts = np.zeros(deals.size)
        for forks in whole.forks(self._table.replies.take(good_guesses, axis=1)):
            fork_counts += np.bincount(forks.deals, minlength=deals.size)
        hardest_first = np.argsort(-fork_counts * deals.chances, kind="stable")
        ends = [int(share * deals.size) for share in _STAGE_ENDS]
        stages = np.split(hardest_first, ends)
        return [Simulation(self._table, self._position, deals.only(stage)) for stage in stages]

    def _least_costs_of_forks(self, stage: Simulation, guesses: Indices) -> Array:
        """Return, for each guess, a lower bound on the cost of its forks in some of the deals."""
        totals = np.zeros(len(guesses))
        for forks in stage.forks(self._table.replies.take(guesses, axis=1)):
            costs = self._least_miss_chances(forks)
            if self._price_of_second_miss > 1:
                has_missed = stage.deals.only(forks.deals).are_missed_by(guesses[forks.guesses])
                costs[has_missed] *= self._price_of_second_miss
            chances = stage.deals.chances[forks.deals]
            totals += np.bincount(forks.guesses, chances * costs, minlength=len(guesses))
        return totals

    def _least_miss_chances(self, forks: Forks) -> Array:
        """Return, for each fork, a lower bound on the chance that its next guess is a miss."""
        if not self._position.has_twins:
            return np.asarray(1 - forks.top_chances.max(axis=0))
        boards = self._position.boards
        miss_chances = []
        for board, top_chances in zip(boards, forks.top_chances, strict=True):
            is_twin = [other is board for other in boards]
            # One word may win on all the twins that are still alike. Their chances are then equal.
            alike_counts = (forks.top_chances[is_twin] == top_chances).sum(axis=0)
            miss_chances.append((1 - top_chances) ** alike_counts)
        return np.asarray(np.min(miss_chances, axis=0))
