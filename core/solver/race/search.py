"""The search for the guess that is likeliest to win, given what each finishing turn is worth."""

from collections.abc import Sequence
from math import inf, isqrt
from typing import NamedTuple

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, distinct_columns, indices_of_least
from core.solver.tables.reply_table import Group, ReplyTable

MOST_CANDIDATES = 60
"""The most candidates that there is time to search."""
MOST_EXACT = 8
"""Up to this many candidates, every guess is considered, so the result is exact."""

_PRICE_OF_A_GUESS = 1e-6  # in wins; it decides only between guesses that win equally often
_ROUNDING = 1e-12  # a guess must be better by more than this, so every machine picks the same
_FIRST_BREADTH = 10  # the guesses that are compared in the position that was asked about
_LATER_BREADTH = 2
_LEVELS_ESTIMATED = 8  # turns
_WORK_PER_CELL = 20


class Choice(NamedTuple):
    """A guess, and the payoff to expect with it and good play after it."""

    guess: int
    payoff: float


class RaceSearch:
    """Searches one group of a table's candidates."""

    def __init__(
        self, table: ReplyTable, group: Group, payoffs: Sequence[float], meter: WorkMeter
    ) -> None:
        """Prepare to search a group, for which the next guess is turn 0.

        `payoffs` has the worth of finishing on each turn, and never rises. Its last item holds for
        all later turns too. So with only one item, the search looks for the fewest guesses.
        """
        self._table = table
        self._group = group
        self._payoffs = payoffs
        self._meter = meter
        self._weights: list[float] = table.weights.tolist()
        self.is_exact = len(group) <= MOST_EXACT and not table.sampled
        self._known: dict[tuple[Group, int], tuple[float, int]] = {}
        """The greatest total and its guess, for each group and turn that has been searched."""

    def best(self) -> Choice:
        """Return the guess with the greatest payoff, or the quickest of those that have it."""
        total, guess = self._best_total_and_guess(self._group, turn=0)
        return Choice(guess, self._per_weight(total))

    def promising_guesses(self, count: int) -> list[int]:
        """Return some guesses that are worth comparing with the best."""
        return [guess for guess, _ in self._guesses_to_try(self._group, turn=0)[:count]]

    def payoff(self, word: str) -> float:
        """Return the payoff to expect with any guess, which needn't have a column in the table."""
        scorer = self._table.scorer
        replies = scorer.replies(word).tolist()
        winning_reply = scorer.code(scorer.rules.winning_reply(word))
        rows_by_reply: dict[int, list[int]] = {}
        for row in self._group:
            rows_by_reply.setdefault(replies[row], []).append(row)
        won = rows_by_reply.pop(winning_reply, [])
        total = self._weight_of(won) * self._worth(turn=0)
        for rows in rows_by_reply.values():
            total += self._best_total_and_guess(tuple(rows), turn=1)[0]
        return self._per_weight(total)

    def _per_weight(self, total: float) -> float:
        return total / self._weight_of(self._group)

    def _weight_of(self, rows: Sequence[int]) -> float:
        return sum([self._weights[row] for row in rows])

    def _worth(self, turn: int) -> float:
        """Return what it is worth to find the secret on this turn."""
        payoff = self._payoffs[min(turn, len(self._payoffs) - 1)]
        return payoff - _PRICE_OF_A_GUESS * turn

    def _best_total_and_guess(self, group: Group, turn: int) -> tuple[float, int]:
        """Return the most that a group is worth, summed by weight, and the guess that gets it."""
        if len(group) <= 2:  # nothing beats guessing them in turn, the likelier first
            worths = [self._weights[row] * self._worth(turn + i) for i, row in enumerate(group)]
            return sum(worths), group[0]
        if (group, turn) not in self._known:
            self._known[group, turn] = self._compare_guesses(group, turn)
        return self._known[group, turn]

    def _compare_guesses(self, group: Group, turn: int) -> tuple[float, int]:
        best_total = -inf
        best_guess = group[0]
        for guess, upper_bound in self._guesses_to_try(group, turn):
            if upper_bound <= best_total + _ROUNDING:
                continue
            total = self._weights[guess] * self._worth(turn) if guess in group else 0
            for part in self._table.split(group, guess).values():
                total += self._best_total_and_guess(part, turn + 1)[0]
            if total > best_total + _ROUNDING:
                best_total = total
                best_guess = guess
        return best_total, best_guess

    def _guesses_to_try(self, group: Group, turn: int) -> list[tuple[int, float]]:
        """Return the guesses to compare, the most promising first, each with an upper bound."""
        table = self._table
        rows = np.array(group)
        weights = table.weights[rows]
        is_playable = table.in_vocabulary.copy()
        is_playable[group[0]] = True  # the likeliest candidate is played, however rare it is
        guesses = np.flatnonzero(is_playable)
        replies = table.replies[rows].take(guesses, axis=1)
        self._meter.tick(_WORK_PER_CELL * replies.size)

        # Guesses that get the same replies are equally good, and one that tells nothing is useless.
        distinct = distinct_columns(replies)
        distinct = distinct[(replies[:, distinct] != replies[0, distinct]).any(axis=0)]
        guesses = guesses[distinct]
        replies = replies[:, distinct]

        *other_codes, winning_code = table.reply_codes
        weights_won = weights @ (replies == winning_code)
        part_weights = np.array([weights @ (replies == code) for code in other_codes])
        worth_now = weights_won * self._worth(turn)
        estimates = worth_now + self._estimated_totals(part_weights, weights, turn + 1).sum(axis=0)

        # At best, the next guess finds the likeliest of each part, and the one after all the rest.
        found_next = np.minimum(part_weights, weights[0]).sum(axis=0)
        found_later = part_weights.sum(axis=0) - found_next
        upper_bounds = worth_now + found_next * self._worth(turn + 1)
        upper_bounds += found_later * self._worth(turn + 2)

        order = indices_of_least(-estimates.round(12), self._breadth(turn, len(guesses)))
        return list(zip(guesses[order].tolist(), upper_bounds[order].tolist(), strict=True))

    def _breadth(self, turn: int, guess_count: int) -> int:
        if self.is_exact:
            return guess_count
        return _FIRST_BREADTH if turn == 0 else _LATER_BREADTH

    def _estimated_totals(self, part_weights: Array, weights: Array, turn: int) -> Array:
        """Return roughly what parts of these weights are worth, if their next guess is on `turn`.

        A part's first candidate is found on that turn, a few on the next, and ever more after that.
        """
        typical_weight = float(weights @ weights / weights.sum())
        growth = isqrt(len(self._table.reply_codes))  # a cautious count of a guess's useful replies
        weight_by_turn = typical_weight * growth ** np.arange(_LEVELS_ESTIMATED, dtype=float)
        worth_by_turn = [self._worth(turn + later) for later in range(_LEVELS_ESTIMATED)]
        weights_found = np.append(0, weight_by_turn.cumsum())
        totals = np.append(0, (weight_by_turn * worth_by_turn).cumsum())
        return np.asarray(np.interp(part_weights, weights_found, totals))
