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
from core.solver.tables.arrays import Array, Flags, GroupSizes, Indices
from core.solver.tables.groups import count_groups, group_sizes, sum_squares
from core.solver.tables.reply_table import Group, Position, ReplyTable

_SMALL_GROUP = 14  # a larger group is hardly ever split well enough by one of its own members
_MOST_SPLITTING_TRIES = 12  # enough to split any table, so higher powers aren't computed
_TRIED_BEFORE_FILTERING = 2  # guesses, before any effort goes into proving that none will do
_FEWEST_TRIES_TO_ADAPT = 5  # from here, ruling a guess out is so slow that reordering pays
_BATCH_GUESSES = 400
_MOST_REMEMBERED = 300_000  # positions
_MORE_THAN_GUESSES_IN_A_LOOKAHEAD = 4  # for each candidate

# Estimates of the time taken, in the work meter's units.
_STEP_WORK = 40_000
_WORK_PER_CANDIDATE = 300
_WORK_PER_PAIR = 100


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
        self._loss_cost = _MORE_THAN_GUESSES_IN_A_LOOKAHEAD * len(table.weights)
        """The cost of one loss, for `Lookahead`. No saving in guesses can make up for it."""
        self._lookahead = Lookahead(self._loss_cost)
        self._lower_bounds: dict[Position, int] = {}
        """The losses that each position is so far known to have at least."""
        self._best_guesses: dict[Position, int] = {}
        """The best guess in each fully searched position, whose lower bound is then exact."""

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

    def losses_proved_so_far(self, position: Position) -> int:
        """Return the lower bound on a position's losses that is known without further work."""
        if position.tries <= 1:
            # With one try left, all the candidates but one are lost. With none left, all are.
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
            step = 1 + lower_bound // 2
            next_bound = min(lower_bound + step, upper_bound)
            lower_bound = self._search(position, lower_bound, next_bound)
        return lower_bound

    def losses_after(self, position: Position, guess: int, upper_bound: int) -> int:
        """Return how many candidates the best play after a guess loses, if below `upper_bound`.

        Otherwise return a lower bound that is at least `upper_bound`.
        """
        table = self._table
        self._meter.tick(_STEP_WORK + _WORK_PER_CANDIDATE * len(position.group))
        # A group smaller than `tries` is safe: the tries after this one can guess each member.
        at_risk = [
            table.after(position, guess, reply, group)
            for reply, group in table.split(position.group, guess).items()
            if len(group) >= position.tries
        ]
        at_risk.sort(key=lambda after: len(after.group))
        lower_bounds = [self.losses_proved_so_far(after) for after in at_risk]
        total = sum(lower_bounds)

        # Quick bounds come first. They may rule the guess out, and so spare the searches.
        for index, after in enumerate(at_risk):
            if total >= upper_bound:
                return total
            other_losses = total - lower_bounds[index]
            lower_bounds[index] = self.evident_losses(after)
            total = other_losses + lower_bounds[index]

        # Then search each position, within the losses that the others leave room for.
        for after, lower_bound in zip(at_risk, lower_bounds, strict=True):
            if total >= upper_bound:
                return total
            other_losses = total - lower_bound
            total = other_losses + self.losses(after, upper_bound - other_losses)
        return total

    def guesses_under(self, position: Position, upper_bound: int, among: Flags) -> Iterator[int]:
        """Yield the guesses flagged in `among` that lose fewer than `upper_bound` rounds.

        The most promising are tried first.
        """
        can_guess = position.tries >= 1 and among.any()
        if not can_guess:
            return
        if self.evident_losses(position) >= upper_bound:  # every guess loses too many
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
        losses_to_beat = upper_bound
        for guess in self._unrefuted_guesses(position, upper_bound, legal):
            lost = self.losses_after(position, guess, losses_to_beat)
            if lost < losses_to_beat:
                best_guess = guess
                losses_to_beat = lost
                if lost <= lower_bound:
                    break
        self._store(position, losses_to_beat, best_guess)
        return losses_to_beat

    def _store(self, position: Position, losses: int, best_guess: int | None) -> None:
        """Cache a position's losses. Without a `best_guess`, they are only a lower bound."""
        if len(self._lower_bounds) > _MOST_REMEMBERED:  # clear the caches, to limit their memory
            self._lower_bounds = {}
            self._best_guesses = {}
        self._lower_bounds[position] = losses
        if best_guess is not None:
            self._best_guesses[position] = best_guess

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
            safe_guess = self._plainly_safe_candidate(position)
            if safe_guess is not None:
                self._best_guesses[position] = safe_guess
                return 0
        if tries <= 2:  # the search then counts losses directly, from the sizes of the groups
            return 0
        families = self._families.among(position)
        if families == [group]:  # it is all one family, so the sum below would recurse for ever
            return self._families.fewest_losses(position)
        return sum(self.losses(position._replace(group=family), len(family)) for family in families)

    def _plainly_safe_candidate(self, position: Position) -> int | None:
        """Return a candidate that loses nothing as a guess, or None if a quick check finds none.

        It is safe if it splits the candidates into parts so small that the later tries can simply
        guess each member of a part in turn.
        """
        group, tries, _ = position
        self._meter.tick(_STEP_WORK // 4 + _WORK_PER_PAIR * len(group) ** 2)
        # `guess` is the candidate that splits the group into the most parts.
        part_count, guess = self._table.best_own_split(group)
        # A part is largest when each of the other parts has only one candidate.
        other_part_count = part_count - 1
        largest_possible_part = len(group) - other_part_count
        later_tries = tries - 1
        return guess if largest_possible_part <= later_tries else None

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

        branching = self._most_groups_later(position, among, group_counts[is_useful])
        certain_losses = _overflow(sizes, _group_capacity(position, branching))
        indices = np.flatnonzero(is_useful & (certain_losses < upper_bound))

        best_first = self._promise_scores(rows, guesses, sizes)[indices].argsort(kind="stable")
        queue = guesses[indices[best_first]]
        # One of the first few often ends the caller's search, so they skip the slower bounds.
        yield from queue[:_TRIED_BEFORE_FILTERING].tolist()
        later_guesses = queue[_TRIED_BEFORE_FILTERING:]
        if len(later_guesses):
            yield from self._filter_by_bounds(position, upper_bound, later_guesses)

    def _promise_scores(self, candidates: Indices, guesses: Indices, sizes: GroupSizes) -> Array:
        """Return a score for each guess, which is lowest for the most promising.

        `sizes` has the sizes of the groups into which each guess splits the candidates. Even groups
        are the most promising. Of two equally even guesses, one that is a candidate is better.
        """
        unevenness = sum_squares(sizes, len(candidates))
        is_candidate = self._table.are_candidates(candidates)[guesses]
        scores: Array = unevenness * 2.0 - is_candidate  # doubled, so that the 1 only breaks a tie
        return scores

    def _most_groups_later(self, position: Position, among: Flags, group_counts: Array) -> int:
        """Return an upper bound on the groups into which a later guess can split the candidates.

        `group_counts` says how many groups the guesses flagged in `among` make now. A guess can't
        make more of them later, when fewer candidates are left.
        """
        legal = self._table.hard_mode.legal(position.limits, include_rare=True)
        has_every_legal_guess = (among == legal).all()
        if has_every_legal_guess:
            return int(group_counts.max())
        return len(self._table.reply_codes)  # an uncounted guess might get every possible reply

    def _filter_by_bounds(
        self, position: Position, upper_bound: int, guesses: Indices
    ) -> Iterator[int]:
        """Yield the `guesses` that may still lose fewer than `upper_bound`, after slower checks.

        The checks drop a guess if it must lose too many of a family of similar words, or can't be
        better than another guess. With three tries left, its losses are also bounded by looking one
        guess ahead. With many tries left, the order instead adapts to how earlier guesses failed.
        """
        choices = self._all_choices.at(position)
        indices = choices.guesses.searchsorted(guesses)  # where each guess is among the choices
        losses_in_families = self._families.fewest_losses_by_guess(position, choices.guesses)
        indices = indices[losses_in_families[indices] < upper_bound]
        indices = choices.without_dominated(indices)
        # Adapting needs equal odds. It may settle on a safe but slow guess, which is too high a
        # price for saving an unlikely word.
        if position.tries >= _FEWEST_TRIES_TO_ADAPT and self._table.equal_odds:
            yield from self._order_adaptively(position, choices.guesses[indices])
            return
        for start in range(0, len(indices), _BATCH_GUESSES):
            batch = indices[start : start + _BATCH_GUESSES]
            if position.tries == 3:  # looking one guess ahead then gives the exact losses
                batch = self._filter_by_lookahead(position, upper_bound, choices, batch)
            yield from choices.guesses[batch].tolist()

    def _filter_by_lookahead(
        self, position: Position, upper_bound: int, choices: GuessChoices, indices: Indices
    ) -> Indices:
        """Return those indices into `choices` whose guesses may lose fewer than `upper_bound`."""
        # The lookahead measures costs, so the bound on losses is converted to a cost.
        cost_limits = np.full(len(indices), upper_bound * self._loss_cost)
        extra_costs = self._lookahead.excess(choices, position, indices, cost_limits)
        kept: Indices = indices[extra_costs < cost_limits]
        return kept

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
                after_reply = table.after(position, guess, reply, group)
                if self.losses_proved_so_far(after_reply) != 0:
                    penalties += self._shares_left_together(group, guesses)

    def _shares_left_together(self, group: Group, guesses: Indices) -> Array:
        """Return, for each guess, the largest share of a group that gives it the same reply."""
        # `replies` has a row for each member, and `sizes` a row for each part. Columns are guesses.
        replies = self._table.replies[np.array(group)].take(guesses, axis=1)
        sizes = group_sizes(replies, self._table.reply_codes, self._meter.tick)
        largest_parts: Array = sizes.max(axis=0)
        return largest_parts / len(group)


def _overflow(sizes: GroupSizes, capacity: int) -> Array:
    """Return, for each guess, the total by which its groups exceed `capacity` candidates each."""
    excess_by_group = np.maximum(sizes, capacity) - capacity  # a column for each guess
    excess_by_guess: Array = excess_by_group.sum(axis=0)
    return excess_by_guess


def _group_capacity(position: Position, branching: int) -> int:
    """Return the most candidates that can be won in any one group that the next guess leaves.

    A group is the candidates that give the same reply. The last try wins at most one of them.
    Each earlier try multiplies that by at most `branching`, the most groups that a guess can make.
    """
    splitting_tries = max(position.tries - 2, 0)  # all but the next and the last
    # The limit on the exponent only saves computing a huge power.
    capacity: int = branching ** min(splitting_tries, _MOST_SPLITTING_TRIES)
    return min(capacity, len(position.group))
