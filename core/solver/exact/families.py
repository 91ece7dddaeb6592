"""Families: candidates that differ in one place only, such as _ATCH. They cause most losses.

One guess can distinguish only a few members of a family. So counting how many the best guesses
could rule out often proves a loss, without any search.
"""

from functools import cached_property

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Indices
from core.solver.tables.groups import group_sizes
from core.solver.tables.reply_table import Group, Position, ReplyTable

# Estimates of the time taken, in the work meter's units.
_STEP_WORK = 40_000
_WORK_PER_CANDIDATE = 50
_WORK_PER_PATTERN = 2_000


class Families:
    """The families among a table's candidates, and the losses that they make certain."""

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self._table = table
        self._meter = meter

    def among(self, position: Position) -> list[Group]:
        """Return the families in a position that have more members than tries, the largest first.

        A family is candidates that differ in one place only, such as _ATCH. A candidate is put in
        at most one of the families returned.
        """
        rows = np.array(position.group)
        families = []
        while len(rows) > position.tries:
            self._meter.tick(_STEP_WORK + _WORK_PER_CANDIDATE * len(rows))
            # A candidate is in one family for each place: BATCH is in _ATCH, B_TCH and so on.
            family_numbers = self._family_numbers[rows]  # a row for each candidate
            size_by_family = np.bincount(family_numbers.ravel())
            largest_family = size_by_family.argmax()
            if size_by_family[largest_family] <= position.tries:
                break
            is_member = (family_numbers == largest_family).any(axis=1)  # at any of its places
            families.append(tuple(rows[is_member].tolist()))
            rows = rows[~is_member]
        return families

    def fewest_losses(self, position: Position) -> int:
        """Return a lower bound on the rounds lost in a position whose candidates are one family.

        A family is words that differ in one place only, such as _ATCH. Suppose that each guess gets
        the reply that most members give, so that it rules out only the others. The tries before the
        last can then rule out only so many. The last try finds one of those that remain, and the
        rest are lost.
        """
        family = position.group
        is_legal = self._table.hard_mode.legal(position.limits, include_rare=True)
        legal_guesses = np.flatnonzero(is_legal)
        largest_parts = self._largest_parts(family, legal_guesses)
        tries_before_last = position.tries - 1
        ruled_out = _most_ruled_out(family, largest_parts, tries_before_last)
        left_for_last_try = len(family) - ruled_out
        missed_by_last_try = left_for_last_try - 1
        return max(missed_by_last_try, 0)

    def fewest_losses_by_guess(self, position: Position, legal_guesses: Indices) -> Array:
        """Return, for each of the legal guesses, a lower bound on the rounds lost after it.

        A family is candidates that differ in one place only, such as _ATCH. A guess splits a family
        into parts, one for each reply. Suppose that the secret is in the largest part. The tries
        before the last rule out at most `ruled_out` of its words. The last try wins against one of
        the others, and each of the rest is a lost round. Families don't overlap, so losses add up.
        """
        lost = np.zeros(len(legal_guesses), np.int64)
        tries_after = position.tries - 1
        if tries_after <= 1:
            # No guess could come between this one and the last, so the argument doesn't apply.
            return lost
        tries_before_last = tries_after - 1
        for family in self.among(position._replace(tries=tries_after)):
            largest_parts = self._largest_parts(family, legal_guesses)
            ruled_out = _most_ruled_out(family, largest_parts, tries_before_last)
            left_for_last_try = largest_parts - ruled_out
            missed_by_last_try = left_for_last_try - 1
            lost += missed_by_last_try.clip(min=0)
        return lost

    def _largest_parts(self, family: Group, guesses: Indices) -> Array:
        """Return, for each guess, the most members of a family that give it the same reply."""
        self._meter.tick(2 * _STEP_WORK)
        # `replies` has a row for each member, and `sizes` a row for each part. Columns are guesses.
        replies = self._table.replies[np.array(family)].take(guesses, axis=1)
        sizes = group_sizes(replies, self._table.reply_codes, self._meter.tick)
        return np.asarray(sizes.max(axis=0), np.int64)

    @cached_property
    def _family_numbers(self) -> Array:
        """An array of family numbers, with a row for each candidate and a column for each place.

        Two candidates have the same number in a column if they are the same except at that place.
        For example, BATCH and MATCH share a number in column 0.
        """
        candidate_count = len(self._table.weights)
        candidates = self._table.words[:candidate_count]  # the table lists its candidates first
        length = self._table.scorer.length
        self._meter.tick(_WORK_PER_PATTERN * length * len(candidates))
        number_by_pattern: dict[tuple[str, str], int] = {}
        numbers = []
        for word in candidates:
            for place in range(length):
                pattern = word[:place], word[place + 1 :]
                numbers.append(number_by_pattern.setdefault(pattern, len(number_by_pattern)))
        return np.array(numbers).reshape(len(candidates), length)


def _most_ruled_out(family: Group, largest_parts: Array, turns: int) -> int:
    """Return an upper bound on how many words of a family, such as _ATCH, `turns` guesses rule out.

    Each guess is assumed to get its commonest reply. `largest_parts` has, for each guess, the
    number of words that give that reply. The guess rules out the other words. At best, different
    guesses rule out different words, so the bound is the sum over the `turns` best guesses.
    """
    ruled_out_by_guess = len(family) - largest_parts
    highest_counts = np.sort(ruled_out_by_guess)[-turns:]
    # Any turn can rule out one member, by guessing it. That holds even if the list of guesses is
    # too short to have a count for that turn.
    turns_without_a_count = turns - len(highest_counts)
    return int(highest_counts.clip(min=1).sum()) + turns_without_a_count
