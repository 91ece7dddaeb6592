"""How few of the candidates must be lost in the tries left?

It is a far cheaper question than in how few guesses the rest are found: one safe guess settles a
position, and one lost group refutes a guess. Most guesses are refuted without a search, by the
size of a group or by a family in it.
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

_SMALL_GROUP = 14  # candidates; more are hardly ever split well enough by one of their own
_AMPLE_TRIES = 12  # have room for any table, so higher powers needn't be worked out
_TRIED_BEFORE_SIFTING = 2  # guesses, before any effort goes into proving that none will do
_FEWEST_TRIES_TO_LEARN = 5  # from here a guess is so dear to refute that it pays to learn from each
_BATCH_GUESSES = 400
_MOST_REMEMBERED = 300_000  # positions
_STEP_WORK = 40_000


class Safety:
    """A counter of the losses that no play can avoid. Candidates count equally here.

    A count is exact if it is under the ceiling. Otherwise it is a floor, and at least the ceiling.
    """

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self._table = table
        self._meter = meter
        self._families = Families(table, meter)
        self._loss_cost = 4 * len(table.weights)  # more than the guesses that a lookahead counts
        self._lookahead = Lookahead(self._loss_cost)
        self._floors: dict[Position, int] = {}
        self._best_guesses: dict[Position, int] = {}
        """Where a position has a best guess, its floor is its exact count."""

    @cached_property
    def _all_choices(self) -> GuessChoices:
        """Every guess that may be advised, since a rare word is better than a loss."""
        return GuessChoices.of_table(self._table, self._meter, rare=True)

    def is_winnable(self, position: Position) -> bool:
        """Whether some play finds every candidate in time."""
        return self.losses(position, 1) == 0

    def is_safe(self, position: Position, guess: int) -> bool:
        """Whether the position can still be won after this guess, whatever the reply."""
        return self.losses_after(position, guess, 1) == 0

    def known_losses(self, position: Position) -> int:
        """Return the losses that are proved so far, without any further work."""
        if position.tries <= 1:
            return len(position.group) - position.tries
        return self._floors.get(position, 0)

    def evident_losses(self, position: Position) -> int:
        """Return the losses that can be proved without searching the position itself."""
        return self.losses(position, 0)

    def best_guess(self, position: Position) -> int:
        """Return a guess that loses the fewest, once `losses` has come under a ceiling."""
        return self._best_guesses.get(position, position.group[0])

    def losses(self, position: Position, ceiling: int) -> int:
        """Return how many candidates the best play loses, or a floor at or above the ceiling."""
        group, tries, _ = position
        if len(group) <= tries or tries <= 1:  # a candidate is always a legal guess
            return max(len(group) - tries, 0)
        if position not in self._floors:
            self._floors[position] = self._first_floor(position)
        floor = self._floors[position]
        # A low ceiling refutes guesses much sooner, so it is raised by steps.
        while floor < ceiling and position not in self._best_guesses:
            next_ceiling = min(floor + 1 + floor // 2, ceiling)
            floor = self._search(position, floor, next_ceiling)
        return floor

    def losses_after(self, position: Position, guess: int, ceiling: int) -> int:
        """Return how many are lost after a guess, or a floor at or above the ceiling."""
        table = self._table
        self._meter.tick(_STEP_WORK + 300 * len(position.group))
        at_risk = [
            table.after(position, guess, reply, group)
            for reply, group in table.split(position.group, guess).items()
            if len(group) >= position.tries
        ]
        at_risk.sort(key=lambda after: len(after.group))
        floors = [self.known_losses(after) for after in at_risk]
        total = sum(floors)
        # Evident losses come first, since a family in any group may refute the guess.
        for searching in (False, True):
            for place, after in enumerate(at_risk):
                if total >= ceiling:
                    return total
                elsewhere = total - floors[place]
                group_ceiling = ceiling - elsewhere if searching else 0
                floors[place] = self.losses(after, group_ceiling)
                total = elsewhere + floors[place]
        return total

    def guesses_under(self, position: Position, ceiling: int, among: Flags) -> Iterator[int]:
        """Yield those of some guesses that lose fewer than the ceiling, most promising first."""
        if position.tries < 1 or not among.any() or self.evident_losses(position) >= ceiling:
            return
        for guess in self._unrefuted_guesses(position, ceiling, among):
            if self.losses_after(position, guess, ceiling) < ceiling:
                yield guess

    def _search(self, position: Position, floor: int, ceiling: int) -> int:
        """Raise the position's floor to its exact count or to the ceiling, and return it."""
        legal = self._table.hard_mode.legal(position.limits, rare=True)
        best_guess = None
        for guess in self._unrefuted_guesses(position, ceiling, legal):
            lost = self.losses_after(position, guess, ceiling)
            if lost < ceiling:
                best_guess = guess
                ceiling = lost
                if lost <= floor:
                    break
        if len(self._floors) > _MOST_REMEMBERED:
            self._floors = {}
            self._best_guesses = {}
        self._floors[position] = ceiling
        if best_guess is not None:
            self._best_guesses[position] = best_guess
        return ceiling

    def _first_floor(self, position: Position) -> int:
        """Return the losses of a position's families, and settle it if one of its words is safe.

        Play for the whole would serve each family alone, so it loses at least what they do.
        """
        group, tries, _ = position
        if len(group) <= _SMALL_GROUP:
            self._meter.tick(_STEP_WORK // 4 + 100 * len(group) ** 2)
            parts, guess = self._table.best_own_split(group)
            largest_possible_part = len(group) - parts + 1
            if largest_possible_part < tries:
                self._best_guesses[position] = guess
                return 0
        if tries <= 2:
            return 0
        families = self._families.among(position)
        if families == [group]:
            return self._families.trapped(position)
        return sum(self.losses(position._replace(group=family), len(family)) for family in families)

    def _unrefuted_guesses(self, position: Position, ceiling: int, among: Flags) -> Iterator[int]:
        """Yield those of some guesses that no bound refutes, the most promising first."""
        table = self._table
        rows = np.array(position.group)
        self._meter.tick(4 * _STEP_WORK)
        guesses, sizes = table.group_sizes(rows, among, self._meter)
        group_counts = count_groups(sizes)
        is_useful = among[guesses] & (group_counts > 1)
        if not is_useful.any():
            yield position.group[0]  # only a word that is kept back would tell these apart
            return

        # A rare word that follows may make more groups than any of those that are asked about.
        has_every_guess = (among == table.hard_mode.legal(position.limits, rare=True)).all()
        branching = len(table.reply_codes)
        if has_every_guess:
            branching = int(group_counts[is_useful].max())
        capacity = _group_capacity(position, branching)
        overflow = (np.maximum(sizes, capacity) - capacity).sum(axis=0)
        places = np.flatnonzero(is_useful & (overflow < ceiling))

        # Even groups are the most promising, and a candidate wins a tie.
        scores = sum_squares(sizes, len(rows)) * 2.0
        scores -= table.are_candidates(rows)[guesses]
        queue = guesses[places[scores[places].argsort(kind="stable")]]
        yield from queue[:_TRIED_BEFORE_SIFTING].tolist()
        if len(queue) > _TRIED_BEFORE_SIFTING:
            yield from self._sifted(position, ceiling, queue[_TRIED_BEFORE_SIFTING:])

    def _sifted(self, position: Position, ceiling: int, guesses: Indices) -> Iterator[int]:
        """Yield those of some guesses that the dearer bounds don't refute either."""
        choices = self._all_choices.at(position)
        places = choices.guesses.searchsorted(guesses)
        trapped_counts = self._families.trapped_counts(position, choices.guesses)
        places = choices.without_dominated(places[trapped_counts[places] < ceiling])
        # Learning may settle on a poor guess, which is too dear a way to save an unlikely word.
        if position.tries >= _FEWEST_TRIES_TO_LEARN and self._table.equal_odds:
            yield from self._learning_from_losses(position, choices.guesses[places])
            return
        for start in range(0, len(places), _BATCH_GUESSES):
            batch = places[start : start + _BATCH_GUESSES]
            if position.tries == 3:  # looking one guess ahead then tells just how many are lost
                slack = np.full(len(batch), ceiling * self._loss_cost)
                excess = self._lookahead.excess(choices, position, batch, slack)
                batch = batch[excess < slack]
            yield from choices.guesses[batch].tolist()

    def _learning_from_losses(self, position: Position, guesses: Indices) -> Iterator[int]:
        """Yield every guess, each time the one that best breaks up the groups lost so far."""
        table = self._table
        penalties = np.zeros(len(guesses))
        for _ in guesses:
            place = penalties.argmin()
            penalties[place] = np.inf
            guess = int(guesses[place])
            yield guess
            # The caller has searched the guess by now, so its lost groups are known.
            for reply, group in table.split(position.group, guess).items():
                if self.known_losses(table.after(position, guess, reply, group)):
                    replies = table.replies[np.array(group)].take(guesses, axis=1)
                    sizes = group_sizes(replies, table.reply_codes, self._meter.tick)
                    penalties += sizes.max(axis=0) / len(group)


def _group_capacity(position: Position, branching: int) -> int:
    """Return the most candidates that can be saved in any one group that a guess leaves.

    Each later try but the last multiplies them by no more than `branching`.
    """
    splitting_tries = max(position.tries - 2, 0)
    capacity: int = branching ** min(splitting_tries, _AMPLE_TRIES)
    return min(capacity, len(position.group))
