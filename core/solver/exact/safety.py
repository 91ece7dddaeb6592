"""How few of the candidates must be lost in the tries left?

That is much quicker to answer than how few guesses are needed: one guess that loses nothing settles
a position, and one lost group rules a guess out. Most guesses are ruled out without a search, by
the size of a group or by a family of look-alike words in it.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from core.solver.exact.choices import GuessChoices
from core.solver.exact.families import Families
from core.solver.exact.lookahead import Lookahead
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Flags, Indices
from core.solver.tables.groups import count_groups, group_sizes, sum_squares
from core.solver.tables.reply_table import Position, ReplyTable

_SMALL_GROUP = 14  # a larger group is hardly ever split well enough by one of its own members
_MOST_SPLITTING_TRIES = 12  # enough to split any table, so higher powers aren't computed
_TRIED_BEFORE_FILTERING = 2  # guesses, before any effort goes into proving that none will do
_FEWEST_TRIES_TO_ADAPT = 5  # from here, ruling a guess out is so slow that reordering pays
_BATCH_GUESSES = 400
_MOST_REMEMBERED = 300_000  # positions
_STEP_WORK = 40_000


class Safety:
    """Counts the rounds that even the best play must lose. The candidates' weights are ignored.

    A result that is below the `upper_bound` given is exact. Any other result is only a lower bound
    on the true count, and is at least `upper_bound`.
    """

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        """Prepare to count losses among a table's candidates, charging the work to `meter`."""
        self._table = table
        self._meter = meter
        self._families = Families(table, meter)
        self._loss_cost = 4 * len(table.weights)
        """What a loss costs in a lookahead. It outweighs all the guesses that one can count."""
        self._lookahead = Lookahead(self._loss_cost)
        self._lower_bounds: dict[Position, int] = {}
        """The losses that each position is so far known to have at least."""
        self._best_guesses: dict[Position, int] = {}
        """Where a position has a best guess, its lower bound is its exact count."""

    @cached_property
    def _all_choices(self) -> GuessChoices:
        """Every guess that may be advised, since a rare word is better than a loss."""
        return GuessChoices.of_table(self._table, self._meter, include_rare=True)

    def is_winnable(self, position: Position) -> bool:
        """Whether some play finds every candidate in time."""
        return self.losses(position, 1) == 0

    def is_safe(self, position: Position, guess: int) -> bool:
        """Whether the position can still be won after this guess, whatever the reply."""
        return self.losses_after(position, guess, 1) == 0

    def known_losses(self, position: Position) -> int:
        """Return the lower bound on a position's losses that is known without further work."""
        if position.tries <= 1:  # a last try saves one candidate, and the rest are lost
            return len(position.group) - position.tries
        return self._lower_bounds.get(position, 0)

    def evident_losses(self, position: Position) -> int:
        """Return a quick lower bound on a position's losses, without searching its guesses."""
        return self.losses(position, 0)

    def best_guess(self, position: Position) -> int:
        """Return a guess that loses the fewest rounds in a position.

        This is valid only after `losses` has returned an exact count for the position. Until then,
        it returns the likeliest candidate.
        """
        return self._best_guesses.get(position, position.group[0])

    def losses(self, position: Position, upper_bound: int) -> int:
        """Return how many candidates the best play loses, if that is below `upper_bound`.

        Otherwise return a lower bound that is at least `upper_bound`. Results are cached.
        """
        group, tries, _ = position
        if len(group) <= tries or tries <= 1:  # just guess the candidates in turn
            return max(len(group) - tries, 0)
        if position not in self._lower_bounds:
            self._lower_bounds[position] = self._initial_lower_bound(position)
        lower_bound = self._lower_bounds[position]
        # A search with a low upper bound is much quicker, so that bound is raised by about half at
        # each step. Once a best guess has been stored, the count is exact.
        while lower_bound < upper_bound and position not in self._best_guesses:
            next_bound = min(lower_bound + 1 + lower_bound // 2, upper_bound)
            lower_bound = self._search(position, lower_bound, next_bound)
        return lower_bound

    def losses_after(self, position: Position, guess: int, upper_bound: int) -> int:
        """Return how many candidates the best play after a guess loses, if below `upper_bound`.

        Otherwise return a lower bound that is at least `upper_bound`.
        """
        table = self._table
        self._meter.tick(_STEP_WORK + 300 * len(position.group))
        # A group smaller than `tries` is safe: the tries after this one can guess each member.
        at_risk = [
            table.after(position, guess, reply, group)
            for reply, group in table.split(position.group, guess).items()
            if len(group) >= position.tries
        ]
        at_risk.sort(key=lambda after: len(after.group))
        lower_bounds = [self.known_losses(after) for after in at_risk]
        total = sum(lower_bounds)
        # The first pass gets only quick bounds, by asking with an upper bound of 0. They may be
        # enough to rule the guess out, which spares the full searches of the second pass.
        for is_searching in (False, True):
            for index, after in enumerate(at_risk):
                if total >= upper_bound:
                    return total
                other_losses = total - lower_bounds[index]
                group_upper_bound = upper_bound - other_losses if is_searching else 0
                lower_bounds[index] = self.losses(after, group_upper_bound)
                total = other_losses + lower_bounds[index]
        return total

    def guesses_under(self, position: Position, upper_bound: int, among: Flags) -> Iterator[int]:
        """Yield the guesses flagged in `among` that lose fewer than `upper_bound` rounds.

        The most promising are tried first.
        """
        if position.tries < 1 or not among.any() or self.evident_losses(position) >= upper_bound:
            return
        for guess in self._unrefuted_guesses(position, upper_bound, among):
            if self.losses_after(position, guess, upper_bound) < upper_bound:
                yield guess

    def _search(self, position: Position, lower_bound: int, upper_bound: int) -> int:
        """Search a position's guesses for the fewest losses, and store and return the result.

        The result is exact if some guess loses fewer than `upper_bound`, and that guess is stored
        too. Otherwise it is `upper_bound`. A guess that attains the known `lower_bound` ends the
        search.
        """
        legal = self._table.hard_mode.legal(position.limits, include_rare=True)
        best_guess = None
        for guess in self._unrefuted_guesses(position, upper_bound, legal):
            lost = self.losses_after(position, guess, upper_bound)
            if lost < upper_bound:
                best_guess = guess
                upper_bound = lost
                if lost <= lower_bound:
                    break
        if len(self._lower_bounds) > _MOST_REMEMBERED:  # clear the caches, to limit their memory
            self._lower_bounds = {}
            self._best_guesses = {}
        self._lower_bounds[position] = upper_bound
        if best_guess is not None:
            self._best_guesses[position] = best_guess
        return upper_bound

    def _initial_lower_bound(self, position: Position) -> int:
        """Return a first lower bound on a position's losses, from its families of similar words.

        A family is candidates that differ in one place only, such as _ATCH. Any way of playing the
        whole position is also a way of playing just one family, so it loses at least as many of
        that family as the family's own best play does. The families don't overlap, so their losses
        add up.

        If a candidate of a small position is plainly a safe guess, it is stored as the best, and
        the result is 0.
        """
        group, tries, _ = position
        if len(group) <= _SMALL_GROUP:
            self._meter.tick(_STEP_WORK // 4 + 100 * len(group) ** 2)
            part_count, guess = self._table.best_own_split(group)
            # A part is largest when each of the other parts has only one candidate.
            other_part_count = part_count - 1
            largest_possible_part = len(group) - other_part_count
            if largest_possible_part < tries:  # so the later tries can guess each of its members
                self._best_guesses[position] = guess
                return 0
        if tries <= 2:  # the search then counts losses directly, from the sizes of the groups
            return 0
        families = self._families.among(position)
        if families == [group]:  # it is all one family, so the sum below would recurse for ever
            return self._families.trapped(position)
        return sum(self.losses(position._replace(group=family), len(family)) for family in families)

    def _unrefuted_guesses(
        self, position: Position, upper_bound: int, among: Flags
    ) -> Iterator[int]:
        """Yield the guesses flagged in `among` that may lose fewer than `upper_bound` rounds.

        A guess is skipped if its groups are too large to be solved in the tries left, or if a
        slower bound rules it out. Those that split the candidates most evenly come first. If no
        guess splits them at all, only the likeliest candidate is yielded.
        """
        table = self._table
        rows = np.array(position.group)
        self._meter.tick(4 * _STEP_WORK)
        guesses, sizes = table.group_sizes(rows, among, self._meter)
        group_counts = count_groups(sizes)
        is_useful = among[guesses] & (group_counts > 1)
        if not is_useful.any():
            yield position.group[0]
            return

        # Later guesses aren't limited to `among`. So the most groups that these guesses make is a
        # bound for later turns only if they are all the legal guesses.
        legal = table.hard_mode.legal(position.limits, include_rare=True)
        has_every_guess = (among == legal).all()
        branching = len(table.reply_codes)
        if has_every_guess:
            branching = int(group_counts[is_useful].max())
        capacity = _group_capacity(position, branching)
        overflow = (np.maximum(sizes, capacity) - capacity).sum(axis=0)  # these must be lost
        indices = np.flatnonzero(is_useful & (overflow < upper_bound))

        # Even groups are the most promising, and a candidate wins a tie.
        unevenness = sum_squares(sizes, len(rows))
        is_candidate = table.are_candidates(rows)[guesses]
        scores = unevenness * 2.0 - is_candidate  # doubled, so that the 1 only ever breaks a tie
        best_first = scores[indices].argsort(kind="stable")
        queue = guesses[indices[best_first]]
        yield from queue[:_TRIED_BEFORE_FILTERING].tolist()
        later_guesses = queue[_TRIED_BEFORE_FILTERING:]
        if len(later_guesses):
            yield from self._filter_by_bounds(position, upper_bound, later_guesses)

    def _filter_by_bounds(
        self, position: Position, upper_bound: int, guesses: Indices
    ) -> Iterator[int]:
        """Yield the `guesses` that may still lose fewer than `upper_bound`, after slower checks.

        The checks drop a guess if it must lose too many of a family of similar words, or can't be
        better than another guess. With three tries left, its losses are also bounded by looking one
        guess ahead.
        """
        choices = self._all_choices.at(position)
        indices = choices.guesses.searchsorted(guesses)
        losses_in_families = self._families.trapped_counts(position, choices.guesses)
        indices = indices[losses_in_families[indices] < upper_bound]
        indices = choices.without_dominated(indices)
        # The adaptive order may find a safe guess that wastes many guesses. With unequal weights,
        # that is too high a price for saving an unlikely word.
        if position.tries >= _FEWEST_TRIES_TO_ADAPT and self._table.equal_odds:
            yield from self._order_adaptively(position, choices.guesses[indices])
            return
        for start in range(0, len(indices), _BATCH_GUESSES):
            batch = indices[start : start + _BATCH_GUESSES]
            if position.tries == 3:  # looking one guess ahead then gives the exact losses
                # The lookahead measures costs, so the bound on losses is converted to a cost.
                cost_limits = np.full(len(batch), upper_bound * self._loss_cost)
                extra_costs = self._lookahead.excess(choices, position, batch, cost_limits)
                batch = batch[extra_costs < cost_limits]
            yield from choices.guesses[batch].tolist()

    def _order_adaptively(self, position: Position, guesses: Indices) -> Iterator[int]:
        """Yield every guess once, choosing each next one from how the earlier ones failed.

        The caller must search each guess before asking for the next. Groups of candidates that were
        found to lose rounds are likely to trouble other guesses too, so the next guess is the one
        that splits those groups best.
        """
        table = self._table
        penalties = np.zeros(len(guesses))
        for _ in guesses:
            index = penalties.argmin()
            penalties[index] = np.inf  # so that this guess isn't chosen again
            guess = int(guesses[index])
            yield guess
            # The caller has searched the guess by now, so its lost groups are known.
            for reply, group in table.split(position.group, guess).items():
                if self.known_losses(table.after(position, guess, reply, group)):
                    replies = table.replies[np.array(group)].take(guesses, axis=1)
                    sizes = group_sizes(replies, table.reply_codes, self._meter.tick)
                    # Each guess is penalized by the share of this group that it leaves together.
                    penalties += sizes.max(axis=0) / len(group)


def _group_capacity(position: Position, branching: int) -> int:
    """Return the most candidates that can be won in any one group that the next guess leaves.

    The last try wins at most one candidate. Each try between the next guess and the last multiplies
    that by at most `branching`, the most groups that a guess can make.
    """
    splitting_tries = max(position.tries - 2, 0)
    capacity: int = branching ** min(splitting_tries, _MOST_SPLITTING_TRIES)
    return min(capacity, len(position.group))
