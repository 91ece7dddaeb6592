"""The guesses that still matter in a position, with their replies side by side.

A guess is dropped if it is illegal, or if another is sure to be as good. A guess that is dropped
in one position is never needed in those that follow it, so the deeper a proof goes, the less it
has to look at.
"""

from functools import cached_property

import numpy as np

from core.games.rules import Mode
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Flags, Indices, Replies, first_occurrences, pack_rows
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Position, ReplyTable

_FIRST_PAIRS = 16  # pairs of candidates, which clear most guesses of being coarser than another
_SPARE_COMPARISONS = 8  # that may be made beyond one for each guess that they drop
_MOST_REMEMBERED = 2_000  # sets of limits
_STEP_WORK = 30_000


class GuessChoices:
    """A part of a table: some of its `rows` and `guesses`, both in rising order.

    A member is a place in `rows`, and a place on its own is one in `guesses`.
    """

    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        rows: Indices,
        guesses: Indices,
        replies: Replies,
        *,
        rare: bool,
    ) -> None:
        self.table = table
        self.meter = meter
        self.rows = rows
        self.guesses = guesses
        self.replies = replies
        """The part of the table's `countable_replies` for these rows and guesses."""
        self._rare = rare
        self._legal_places: dict[Limits, Indices] = {}

    @classmethod
    def of_table(cls, table: ReplyTable, meter: WorkMeter, *, rare: bool = False) -> "GuessChoices":
        """Return all of a table. With `rare`, the guesses outside the vocabulary are legal too."""
        rows = np.arange(len(table.weights))
        guesses = np.arange(len(table.words))
        return cls(table, meter, rows, guesses, table.countable_replies, rare=rare)

    def at(self, position: Position) -> "GuessChoices":
        """Return the choices that are legal in a position, which is this one or a later one."""
        rows = np.array(position.group)
        places = self.legal_places(position.limits)
        replies = self.block(self.rows.searchsorted(rows), places)
        return self._narrowed(rows, self.guesses[places], replies)

    def only_likeliest(self, position: Position) -> "GuessChoices":
        """Return choices whose one guess is a position's likeliest candidate, legal or not."""
        rows = np.array(position.group)
        guesses = rows[:1]
        return self._narrowed(rows, guesses, self.table.countable_replies[rows[:, None], guesses])

    def only(self, places: Indices) -> "GuessChoices":
        """Return the same candidates with only the guesses at these places."""
        return self._narrowed(self.rows, self.guesses[places], self.replies.take(places, axis=1))

    def _narrowed(self, rows: Indices, guesses: Indices, replies: Replies) -> "GuessChoices":
        """Return another part of the same table."""
        return GuessChoices(self.table, self.meter, rows, guesses, replies, rare=self._rare)

    def legal_places(self, limits: Limits) -> Indices:
        """Return the places of the guesses that these limits allow."""
        if limits not in self._legal_places:
            if len(self._legal_places) > _MOST_REMEMBERED:
                self._legal_places.clear()
            self.meter.tick(_STEP_WORK + 4 * len(self.guesses))
            legal = self.table.hard_mode.legal(limits, rare=self._rare)
            self._legal_places[limits] = np.flatnonzero(legal[self.guesses])
        return self._legal_places[limits]

    def block(self, members: Indices, places: Indices) -> Replies:
        """Return the replies of some of the candidates to some of the guesses."""
        block = self.replies if len(members) == len(self.rows) else self.replies[members]
        if len(places) == len(self.guesses):
            self.meter.tick(_STEP_WORK // 4 + block.size // 4)
            return block
        self.meter.tick(_STEP_WORK // 2 + block.size // 4 + 2 * len(members) * len(places))
        return block.take(places, axis=1)

    @cached_property
    def group_counts(self) -> Array:
        """How many groups each guess makes."""
        return self.table.count_groups(self.replies, self.meter)

    @cached_property
    def branching(self) -> int:
        """The most groups that any guess makes, here or later."""
        return int(self.group_counts.max(initial=2))

    @cached_property
    def own_replies(self) -> Replies:
        """The replies of the candidates to each other, whether or not they are legal guesses."""
        return self.table.countable_replies[self.rows[:, None], self.rows]

    @cached_property
    def may_win(self) -> Flags:
        """Whether each guess is one of the candidates."""
        return self.table.are_candidates(self.rows)[self.guesses]

    def without_dominated(self, places: Indices) -> Indices:
        """Return these guesses without any that an earlier one of them is sure to be as good as."""
        mode = self.table.hard_mode.mode
        if mode is Mode.STRICT or len(places) < 2:
            return places
        places = self._without_twins(places)
        if mode is Mode.HARD:
            return places
        return self._without_coarser(places)

    def _without_twins(self, places: Indices) -> Indices:
        """Keep the first of any guesses that differ only in symbols that no candidate has.

        Such a symbol adds nothing to a reply and sets no limit in hard mode, so twins get the
        same replies, and are legal in the same positions.
        """
        self.meter.tick(_STEP_WORK + 1000 * len(places))
        masks = self.table.scorer.masks
        in_some_candidate = masks[:, self.rows].any(axis=1)
        telling_masks = masks[in_some_candidate].take(self.guesses[places], axis=1)
        return places[first_occurrences(pack_rows(telling_masks.T))]

    def _without_coarser(self, places: Indices) -> Indices:
        """Drop the guesses that keep together whatever an earlier one does, unless they may win.

        Such a guess is no better, since whoever plays the finer one can ignore the difference.
        The comparing stops when it no longer drops enough to pay for itself.
        """
        replies = self.replies.take(places, axis=1)
        may_win = self.may_win[places]
        kept = np.ones(len(places), bool)
        comparisons_left = _SPARE_COMPARISONS
        for column in range(len(places)):
            if not kept[column]:
                continue
            coarser = _coarser_columns(replies, column, kept)
            kept[coarser] = may_win[coarser]
            later_columns = len(places) - column - 1
            self.meter.tick(2 * _STEP_WORK + 8 * later_columns)
            comparisons_left += len(coarser) - 1
            if comparisons_left < 0:
                break
        return places[kept]


def _coarser_columns(replies: Replies, column: int, among: Flags) -> Indices:
    """Return the later columns, `among` some, that keep together every pair that this one does."""
    order = replies[:, column].argsort(kind="stable")
    ordered = replies[order, column]
    together = np.flatnonzero(ordered[1:] == ordered[:-1])
    # The column gives the same reply to the Nth of `lefts` as to the Nth of `rights`.
    lefts = order[together]
    rights = order[together + 1]

    # A few of the pairs rule out most columns, and only the others are tried on all of them.
    start = column + 1
    later = replies[:, start:]
    step = len(together) // _FIRST_PAIRS + 1
    keeps_first_pairs = np.logical_and.reduce(later[lefts[::step]] == later[rights[::step]])
    suspects = np.flatnonzero(keeps_first_pairs & among[start:]) + start
    if step == 1 or not len(suspects):
        return suspects
    block = replies.take(suspects, axis=1)
    coarser: Indices = suspects[np.logical_and.reduce(block[lefts] == block[rights])]
    return coarser
