"""The exact search of a position, by branch and bound.

A guess that can't win is one whole miss. So a position that costs less than one miss is settled by
its own candidates, and the thousands of other guesses are looked at only when nothing else will do.
"""

from math import inf
from typing import NamedTuple

from core.solver.joint.contenders import Contenders
from core.solver.joint.first_look import FirstLook
from core.solver.joint.position import JointPosition, Value
from core.solver.joint.table import JointTable

ROUNDING = 1e-9
"""A guess must be better by more than this, so that every machine picks the same one."""

_ONE_MISS = 1.0
_FEW_DEALS = 12  # up to here, a candidate is nearly always the best guess
_WORK_PER_GUESS = 5_000
_WORK_PER_POSITION = 10_000


class Choice(NamedTuple):
    """A guess, and the value of good play that begins with it."""

    guess: int
    value: Value
    cost: float
    """The value as one number, with the price of a loss."""


class Endgame:
    """Finds best guesses and exact values on one table, and remembers every position it solves.

    Its methods take a `limit`, and return None as soon as the cost is known to be no less.
    """

    def __init__(self, table: JointTable, first_look: FirstLook, loss_price: float) -> None:
        """Prepare to search for the least cost, where a loss is worth `loss_price` guesses."""
        self._table = table
        self._first_look = first_look
        self._loss_price = loss_price
        self._solved: dict[JointPosition, Choice] = {}
        self._lower_bounds: dict[JointPosition, float] = {}
        """For each position that isn't solved, the highest limit that it has failed to beat."""

    def best(self, position: JointPosition, limit: float = inf) -> Choice | None:
        """Return the best guess of a position."""
        choice = self._solved.get(position)
        if choice is None and self._lower_bound(position) < limit:
            choice = self._search(position, limit)
            if choice is None:
                self._lower_bounds[position] = limit
            else:
                self._solved[position] = choice
        return choice if choice and choice.cost < limit else None

    def evaluate(
        self, position: JointPosition, guess: int, limit: float = inf, cost_of_forks: float = 0
    ) -> Choice | None:
        """Return the value of one guess, with the best play after it.

        `cost_of_forks` is a lower bound on the cost after this guess, which lets the work stop
        sooner. It must charge no fork more than `_first_bound` does.
        """
        self._table.meter.tick(_WORK_PER_GUESS)
        misses = position.miss_chance(guess)
        risk = 0.0
        slack = limit - misses  # what the forks that haven't been counted may still cost

        # Forks that cost a whole miss are slow to solve, so they wait until all others are counted.
        postponed = []
        for fork, chance in self._table.forks(position, guess):
            if cost_of_forks > 0:
                cost_of_forks = max(cost_of_forks - chance * self._first_bound(fork), 0)
            fork_limit = (slack - cost_of_forks) / chance
            choice = self.best(fork, min(fork_limit, _ONE_MISS))
            if choice:
                misses += chance * choice.value.misses
                risk += chance * choice.value.risk
                slack -= chance * choice.cost
            elif fork_limit > _ONE_MISS:
                postponed.append((fork, chance))
                slack -= chance * _ONE_MISS
            else:
                return None

        for fork, chance in postponed:
            slack += chance * _ONE_MISS
            choice = self.best(fork, slack / chance)
            if not choice:
                return None
            misses += chance * choice.value.misses
            risk += chance * choice.value.risk
            slack -= chance * choice.cost
        return self._choice(guess, Value(misses, risk)) if slack > 0 else None

    def _search(self, position: JointPosition, limit: float) -> Choice | None:
        """Return the best guess of a position that isn't solved yet."""
        self._table.meter.tick(_WORK_PER_POSITION)
        if position.spare_tries < 0:
            lost = Value(position.tries - position.expected_secrets, risk=1)
            return self._choice(position.boards[0].likeliest, lost)
        if position.certain_word is not None:
            return self.evaluate(position, position.certain_word, limit)

        must_try_to_win = position.spare_tries == 0 or limit <= _ONE_MISS
        if must_try_to_win:
            return self._best_candidate(position, limit)
        if position.deal_count > _FEW_DEALS:
            return self._best_of_all_guesses(position, limit)
        candidate = self._best_candidate(position, limit)
        if candidate:
            limit = candidate.cost - ROUNDING
        if limit <= _ONE_MISS:
            return candidate
        return self._best_of_all_guesses(position, limit) or candidate

    def _best_candidate(self, position: JointPosition, limit: float) -> Choice | None:
        """Return the best of the guesses that could win a board."""
        candidates = self._table.playable_candidates(position)
        likeliest_first = sorted((position.miss_chance(row), row) for row in candidates)
        best = None
        for miss_chance, guess in likeliest_first:
            if miss_chance >= limit:
                break
            if choice := self.evaluate(position, guess, limit):
                best = choice
                limit = choice.cost - ROUNDING
        return best

    def _best_of_all_guesses(self, position: JointPosition, limit: float) -> Choice | None:
        """Return the best guess of the whole vocabulary."""
        contenders = Contenders(self._table, self._first_look, position, self._loss_price)
        best = None
        while contender := contenders.next_below(limit):
            if choice := self.evaluate(position, contender.guess, limit, contender.cost_of_forks):
                best = choice
                limit = choice.cost - ROUNDING
        return best

    def _lower_bound(self, position: JointPosition) -> float:
        """Return the best lower bound that is known for the cost of an unsolved position."""
        if position not in self._lower_bounds:
            self._lower_bounds[position] = self._first_bound(position)
        return self._lower_bounds[position]

    def _first_bound(self, position: JointPosition) -> float:
        """Return a lower bound on a position's cost, from the chance that the next guess misses."""
        a_miss_loses = position.tries == len(position.boards) and not position.has_twins
        price_of_miss = self._loss_price if a_miss_loses else _ONE_MISS
        return price_of_miss * position.least_miss_chance

    def _choice(self, guess: int, value: Value) -> Choice:
        return Choice(guess, value, value.cost(self._loss_price))
