"""The guesses that still matter in a position, with their replies side by side.

A guess that is dropped in one position is never needed in those that follow it, so the deeper a
proof goes, the less it has to look at.
"""

from functools import cached_property

import numpy as np

from core.games.wordle import Mode
from core.solver.meter import WorkMeter
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Position, ReplyTable
from core.solver.tables.scorer import Array

_GLIMPSE = 16  # pairs of candidates, which clear most guesses of being coarser than another
_PATIENCE = 8  # comparisons that may be made beyond one for each guess that they drop
_MOST_REMEMBERED = 2_000
_OVERHEAD = 30_000


class Choices:
    """Candidates and guesses are known by their places in `rows` and `guesses`, both in order."""

    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        rows: Array,
        guesses: Array,
        replies: Array,
        rare: bool,
    ) -> None:
        self.table, self.meter = table, meter
        self.rows, self.guesses, self.replies = rows, guesses, replies
        self._rare = rare
        self._legal: dict[Limits, Array] = {}

    @classmethod
    def every(cls, table: ReplyTable, meter: WorkMeter, *, rare: bool = False) -> "Choices":
        """With `rare`, the guesses outside the vocabulary are legal too."""
        rows, guesses = map(np.arange, table.replies.shape)
        return cls(table, meter, rows, guesses, table.coded, rare)

    def at(self, position: Position) -> "Choices":
        """Those that are legal in this position, which is the same one or a later one."""
        rows, legal = np.array(position.group), self.legal(position.limits)
        replies = self.block(self.rows.searchsorted(rows), legal)
        return Choices(self.table, self.meter, rows, self.guesses[legal], replies, self._rare)

    def likeliest(self, position: Position) -> "Choices":
        """Just the likeliest candidate, legal or not."""
        rows = np.array(position.group)
        replies = self.table.coded[rows[:, None], rows[:1]]
        return Choices(self.table, self.meter, rows, rows[:1], replies, self._rare)

    def only(self, places: Array) -> "Choices":
        replies = self.replies.take(places, axis=1)
        return Choices(self.table, self.meter, self.rows, self.guesses[places], replies, self._rare)

    def legal(self, limits: Limits) -> Array:
        """The places of the guesses that these limits allow."""
        if limits not in self._legal:
            if len(self._legal) > _MOST_REMEMBERED:
                self._legal.clear()
            self.meter.tick(_OVERHEAD + 4 * len(self.guesses))
            legal = self.table.referee.legal(limits, rare=self._rare)
            self._legal[limits] = np.flatnonzero(legal[self.guesses])
        return self._legal[limits]

    def block(self, members: Array, places: Array) -> Array:
        """The replies of some of the candidates to some of the guesses."""
        block = self.replies if len(members) == len(self.rows) else self.replies[members]
        if len(places) == len(self.guesses):
            self.meter.tick(_OVERHEAD // 4 + block.size // 4)
            return block
        self.meter.tick(_OVERHEAD // 2 + block.size // 4 + 2 * len(members) * len(places))
        return block.take(places, axis=1)

    @cached_property
    def parts(self) -> Array:
        """How many groups each guess makes."""
        return self.table.count(self.replies, self.meter)

    @cached_property
    def branching(self) -> int:
        """The most groups that any guess makes, here or later."""
        return int(self.parts.max(initial=2))

    @cached_property
    def own(self) -> Array:
        """The replies of the candidates to each other, legal or not."""
        return self.table.coded[self.rows[:, None], self.rows]

    @cached_property
    def candidates(self) -> Array:
        """Whether each guess may win."""
        return self.table.membership(self.rows)[self.guesses]

    def essential(self, places: Array) -> Array:
        """Those of some guesses that the rest can't stand in for. The best should come first."""
        mode = self.table.referee.mode
        if mode is Mode.STRICT or len(places) < 2:
            return places
        places = self._without_twins(places)
        return places if mode is Mode.HARD else self._without_coarser(places)

    def _without_twins(self, places: Array) -> Array:
        """Twins differ only in symbols that no candidate has.

        Such a symbol adds nothing to a reply and sets no limit in hard mode, so twins get the
        same replies, and are legal in the same positions.
        """
        masks = self.table.scorer.masks
        live = masks[masks[:, self.rows].any(axis=1)].take(self.guesses[places], axis=1)
        self.meter.tick(_OVERHEAD + 1000 * len(places))
        spellings = np.ascontiguousarray(live.T).view(f"V{live[:, 0].nbytes}").ravel()
        return places[np.sort(np.unique(spellings, return_index=True)[1])]

    def _without_coarser(self, places: Array) -> Array:
        """A guess is coarser than another if it keeps together whatever the other does.

        Unless it may win, it is no better: whoever plays the finer guess can ignore the difference.
        """
        block, wins = self.replies.take(places, axis=1), self.candidates[places]
        kept, patience = np.ones(len(places), bool), _PATIENCE
        for compared in (place for place in range(len(places)) if kept[place]):
            order = block[:, compared].argsort(kind="stable")
            ordered = block[order, compared]
            together = np.flatnonzero(ordered[1:] == ordered[:-1])
            ones, others, later = order[together], order[together + 1], block[:, compared + 1 :]
            step = len(together) // _GLIMPSE + 1
            same = np.logical_and.reduce(later[ones[::step]] == later[others[::step]])
            suspects = np.flatnonzero(same & kept[compared + 1 :]) + compared + 1
            if step > 1 and len(suspects):
                replies = block.take(suspects, axis=1)
                suspects = suspects[np.logical_and.reduce(replies[ones] == replies[others])]
            kept[suspects] = wins[suspects]
            self.meter.tick(2 * _OVERHEAD + 8 * later.shape[1])
            if (patience := patience + len(suspects) - 1) < 0:
                break
        return places[kept]
