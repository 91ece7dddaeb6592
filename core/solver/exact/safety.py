"""Can every candidate be found in the tries left?

It is a far cheaper question than in how few guesses: one safe guess settles a position, and one
lost group refutes a guess.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from core.solver.exact.bounds import distinct_splits
from core.solver.groups import sum_squares
from core.solver.meter import Meter
from core.solver.scorer import Array
from core.solver.table import Group, Position, Table

_OVERHEAD = 60_000
_AMPLE = 12  # tries, which have room for any table
_HOPEFUL = 3  # guesses that are tried before any effort goes into proving that none will do


class Safety:
    def __init__(self, table: Table, meter: Meter) -> None:
        self._table, self._meter = table, meter
        self._known: dict[Position, bool] = {}
        self._families: dict[Group, Group] = {}

    def winnable(self, position: Position) -> bool:
        group, tries, _ = position
        if len(group) <= tries or tries <= 1:  # a candidate is always a legal guess
            return len(group) <= tries
        if position not in self._known:
            legal = self._table.referee.legal(position.limits, rare=True)
            self._known[position] = next(self.safe_guesses(position, legal), None) is not None
        return self._known[position]

    def is_safe(self, position: Position, guess: int) -> bool:
        """Whether the position can still be won after this guess, whatever the reply."""
        return self._lost_after(position, guess) is None

    def safe_guesses(self, position: Position, among: Array) -> Iterator[int]:
        """The most promising first, and only one of any that make the same groups."""
        table, (group, tries, _) = self._table, position
        rows = np.array(group)
        if tries < 1 or not among.any() or (tries > 2 and self._is_trap(position)):
            return
        guesses, sizes = table.sizes(rows, among, self._meter)
        largest = sizes.max(axis=0)
        hopeful = (
            among[guesses]
            & (largest < len(group))
            & (largest <= _capacity(min(tries - 1, _AMPLE), len(table.codes)))
        )
        promise = (
            sum_squares(sizes, len(group))[hopeful] * 2.0 - table.membership(rows)[guesses[hopeful]]
        )
        queue = guesses[hopeful][promise.argsort(kind="stable")]
        tried = 0
        while len(queue):
            guess, queue, tried = int(queue[0]), queue[1:], tried + 1
            if (lost := self._lost_after(position, guess)) is None:
                yield guess
            elif not table.referee.restricts:  # any guess that leaves those together loses too
                block = table.replies[np.array(lost)[:, None], queue]
                queue = queue[(block != block[0]).any(axis=0)]
                self._meter.tick(8 * block.size)
            if tried == _HOPEFUL and not table.referee.restricts:
                queue = queue[distinct_splits(table, rows, queue, self._meter)]

    def _lost_after(self, position: Position, guess: int) -> Group | None:
        """A group that can't be won after this guess, if there is one."""
        table = self._table
        self._meter.tick(_OVERHEAD + 300 * len(position.group))
        groups = table.split(position.group, guess).items()
        doubtful = [
            table.after(position, guess, r, g) for r, g in groups if len(g) >= position.tries
        ]
        # What is known to be lost is looked up, and traps are quick to see, so they come first.
        doubtful.sort(
            key=lambda after: (self._known.get(after, True), -len(self._family(after.group)))
        )
        return next((after.group for after in doubtful if not self.winnable(after)), None)

    def _is_trap(self, position: Position) -> bool:
        """Whether a family such as _ATCH has too many members to tell apart in time.

        Let the reply to each guess be the one that most of the family give. A guess then rules out
        only those that give another. If even the best guesses together leave two, the last try
        can miss.
        """
        family, table = self._family(position.group), self._table
        if len(family) <= position.tries:
            return False
        legal = table.referee.legal(position.limits, rare=True) | table.membership(position.group)
        guesses, sizes = table.sizes(np.array(family), legal, self._meter)
        ruled_out = np.sort(len(family) - sizes.max(axis=0)[legal[guesses]])
        return int(ruled_out[1 - position.tries :].sum()) < len(family) - 1

    def _family(self, group: Group) -> Group:
        """The most candidates that differ in one place only."""
        if group not in self._families:
            self._meter.tick(_OVERHEAD + 2000 * len(group))
            words, places = (
                [self._table.words[row] for row in group],
                range(self._table.scorer.length),
            )
            patterns = Counter((n, word[:n], word[n + 1 :]) for word in words for n in places)
            [((_, start, end), _)] = patterns.most_common(1)
            alike = (word.startswith(start) and word.endswith(end) for word in words)
            self._families[group] = tuple(
                row for row, is_in in zip(group, alike, strict=True) if is_in
            )
        return self._families[group]


def _capacity(tries: int, replies: int) -> int:
    """The most candidates that so many tries can ever find: one a guess, and one reply is a win."""
    return sum((replies - 1) ** turn for turn in range(tries))
