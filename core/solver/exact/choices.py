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

_FIRST_PAIRS = 16  # pairs of candidates that are enough to show that most guesses aren't coarser
_SPARE_COMPARISONS = 8  # that may be made beyond one for each guess that they drop
_MOST_REMEMBERED = 2_000  # sets of limits

# Estimates of the time that each step takes, in the units of `WorkMeter`.
_STEP_WORK = 30_000  # the fixed part of any step
_WORK_PER_LEGALITY_CHECK = 4
_WORK_PER_TWIN_CHECK = 1000
_WORK_PER_COARSENESS_CHECK = 8
_WORK_TO_SELECT_ROWS = _STEP_WORK // 4
_WORK_TO_SELECT_COLUMNS = _STEP_WORK // 4
_ROW_CELLS_PER_UNIT_OF_WORK = 4
_WORK_PER_COLUMN_CELL = 2


class GuessChoices:
    """A part of a table of replies: some of its `rows` and `guesses`, both in ascending order.

    `rows` and `guesses` hold the table's row and column numbers. In the methods, `members` are
    indices into `rows`, and `indices` are indices into `guesses`.
    """

    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        rows: Indices,
        guesses: Indices,
        replies: Replies,
        *,
        include_rare: bool,
    ) -> None:
        """Hold a part of a table of replies, which the caller has already cut out as `replies`.

        Work is charged to `meter`. With `include_rare`, rare words may be guessed too, even if the
        solver otherwise keeps to everyday ones.
        """
        self.table = table
        self.meter = meter
        self.rows = rows
        """The candidates, as row numbers of the table."""
        self.guesses = guesses
        """The guesses, as column numbers of the table."""
        self.replies = replies
        """The part of the table's `countable_replies` for these rows and guesses."""
        self._include_rare = include_rare
        self._legal_indices: dict[Limits, Indices] = {}

    @classmethod
    def of_table(
        cls, table: ReplyTable, meter: WorkMeter, *, include_rare: bool = False
    ) -> "GuessChoices":
        """Return choices that have every candidate and every guess of a table.

        With `include_rare`, words outside the vocabulary are legal.
        """
        rows = np.arange(len(table.weights))
        guesses = np.arange(len(table.words))
        return cls(table, meter, rows, guesses, table.countable_replies, include_rare=include_rare)

    def at(self, position: Position) -> "GuessChoices":
        """Return these choices narrowed to a position's candidates and its legal guesses.

        The position's candidates must all be among `rows`.
        """
        rows = np.array(position.group)
        indices = self.legal_indices(position.limits)
        members = self.rows.searchsorted(rows)  # where each of those rows is in `self.rows`
        replies = self.block(members, indices)
        return self._narrowed(rows, self.guesses[indices], replies)

    def only_likeliest(self, position: Position) -> "GuessChoices":
        """Return choices whose one guess is a position's likeliest candidate, legal or not."""
        rows = np.array(position.group)
        # The likeliest candidate comes first. A candidate's row number is its guess number too.
        guesses = rows[:1]
        replies = self.table.countable_replies[rows[:, None], guesses]  # a row for each candidate
        return self._narrowed(rows, guesses, replies)

    def only(self, indices: Indices) -> "GuessChoices":
        """Return choices with the same candidates, and only the guesses at these indices."""
        return self._narrowed(self.rows, self.guesses[indices], self.replies.take(indices, axis=1))

    def _narrowed(self, rows: Indices, guesses: Indices, replies: Replies) -> "GuessChoices":
        """Return new choices on the same table, with these rows, guesses and replies."""
        return GuessChoices(
            self.table, self.meter, rows, guesses, replies, include_rare=self._include_rare
        )

    def legal_indices(self, limits: Limits) -> Indices:
        """Return the indices into `guesses` of those that hard mode's limits allow.

        Results are cached. A new one charges an estimate of its time to the meter.
        """
        if limits not in self._legal_indices:
            if len(self._legal_indices) > _MOST_REMEMBERED:
                self._legal_indices.clear()
            self.meter.tick(_STEP_WORK + _WORK_PER_LEGALITY_CHECK * len(self.guesses))
            legal = self.table.hard_mode.legal(limits, include_rare=self._include_rare)
            self._legal_indices[limits] = np.flatnonzero(legal[self.guesses])
        return self._legal_indices[limits]

    def block(self, members: Indices, indices: Indices) -> Replies:
        """Return the replies of some candidates (rows) to some guesses (columns).

        `members` are indices into `rows`, and `indices` into `guesses`, both in ascending order.
        The meter is charged an estimate of the copying time: a fixed part, and a part for each
        cell.
        """
        wants_every_row = len(members) == len(self.rows)
        wants_every_column = len(indices) == len(self.guesses)
        block = self.replies if wants_every_row else self.replies[members]
        row_work = _WORK_TO_SELECT_ROWS + block.size // _ROW_CELLS_PER_UNIT_OF_WORK
        if wants_every_column:
            self.meter.tick(row_work)
            return block
        column_work = _WORK_TO_SELECT_COLUMNS + _WORK_PER_COLUMN_CELL * len(members) * len(indices)
        self.meter.tick(row_work + column_work)
        return block.take(indices, axis=1)

    @cached_property
    def group_counts(self) -> Array:
        """The number of different replies that the candidates give to each guess."""
        return self.table.count_groups(self.replies, self.meter)

    @cached_property
    def branching(self) -> int:
        """The most groups into which any one guess splits the candidates, but at least 2.

        Later positions have only some of these candidates, so no guess makes more groups there.
        """
        return int(self.group_counts.max(initial=2))

    @cached_property
    def own_replies(self) -> Replies:
        """A square table of each candidate's reply (row) to each candidate as a guess (column).

        It includes the candidates that aren't legal guesses.
        """
        return self.table.countable_replies[self.rows[:, None], self.rows]

    @cached_property
    def may_win(self) -> Flags:
        """Whether each guess is one of the candidates."""
        is_candidate = self.table.are_candidates(self.rows)  # a flag for every guess in the table
        return is_candidate[self.guesses]

    def without_dominated(self, indices: Indices) -> Indices:
        """Return `indices` without the guesses that can't be better than an earlier one of them.

        Two kinds are dropped. A "twin" is equivalent to an earlier guess. A "coarser" guess reveals
        no more than an earlier guess.

        In hard and strict mode, a guess also decides which later guesses are legal. So hard mode
        drops only twins, and strict mode drops nothing.
        """
        mode = self.table.hard_mode.mode
        if mode is Mode.STRICT or len(indices) < 2:
            return indices
        indices = self._without_twins(indices)
        if mode is Mode.HARD:
            return indices
        return self._without_coarser(indices)

    def _without_twins(self, indices: Indices) -> Indices:
        """Return `indices` with only the first of any guesses that are twins of each other.

        Twins differ only in symbols that no candidate has. Such a symbol adds nothing to a reply
        and sets no limit in hard mode, so twins get the same replies, and are legal in the same
        positions.
        """
        self.meter.tick(_STEP_WORK + _WORK_PER_TWIN_CHECK * len(indices))
        # `masks[symbol, word]` has a bit set for each place where the word has that symbol.
        masks = self.table.scorer.masks
        in_some_candidate = masks[:, self.rows].any(axis=1)  # a flag for each symbol
        relevant_masks = masks[in_some_candidate].take(self.guesses[indices], axis=1)
        key_of_each_guess = pack_rows(relevant_masks.T)  # twins have equal keys
        return indices[first_occurrences(key_of_each_guess)]

    def _without_coarser(self, indices: Indices) -> Indices:
        """Return `indices` without the guesses that are coarser than an earlier one.

        Guess B is coarser than guess A if any candidates that give A the same reply also give B
        the same reply. B then reveals nothing more than A. It is still kept if it could be the
        secret. The comparing stops early once it drops too few guesses to be worth its time.
        """
        replies = self.replies.take(indices, axis=1)
        may_win = self.may_win[indices]
        kept = np.ones(len(indices), bool)
        comparisons_left = _SPARE_COMPARISONS
        for column in range(len(indices)):
            if not kept[column]:
                continue
            coarser = _coarser_columns(replies, column, kept)
            kept[coarser] = may_win[coarser]  # a coarser guess stays only if it may win
            later_columns = len(indices) - column - 1
            self.meter.tick(2 * _STEP_WORK + _WORK_PER_COARSENESS_CHECK * later_columns)
            comparisons_left -= 1
            comparisons_left += len(coarser)  # each coarser guess found earns another comparison
            if comparisons_left < 0:
                break
        return indices[kept]


def _coarser_columns(replies: Replies, column: int, among: Flags) -> Indices:
    """Return the later columns in which rows are equal whenever they are equal in `column`.

    For example, if `column` holds 1, 1, 2, then 5, 5, 5 and 5, 5, 6 qualify, but 5, 6, 6 doesn't.
    Only the columns flagged in `among` are considered.
    """
    first_rows, second_rows = _pairs_of_equal_rows(replies, column)

    # A sample of the pairs rules out most columns.
    first_later_column = column + 1
    stride = len(first_rows) // _FIRST_PAIRS + 1
    later_replies = replies[:, first_later_column:]
    passes_sample = _are_pairs_equal(later_replies, first_rows[::stride], second_rows[::stride])
    survivors = np.flatnonzero(passes_sample & among[first_later_column:]) + first_later_column
    tried_every_pair = stride == 1
    if tried_every_pair or not len(survivors):
        return survivors

    passes_all = _are_pairs_equal(replies.take(survivors, axis=1), first_rows, second_rows)
    return survivors[passes_all]


def _are_pairs_equal(replies: Replies, first_rows: Indices, second_rows: Indices) -> Flags:
    """Return, for each column, whether row `first_rows[n]` equals `second_rows[n]` for every n."""
    is_pair_equal = replies[first_rows] == replies[second_rows]  # a row for each pair
    are_all_equal: Flags = np.logical_and.reduce(is_pair_equal, axis=0)
    return are_all_equal


def _pairs_of_equal_rows(replies: Replies, column: int) -> tuple[Indices, Indices]:
    """Pair each row with the next one that is equal to it in `column`.

    Return the first row of every pair, and the second. For 7, 3, 7, 7 that is [0, 2] and [2, 3].
    """
    order = replies[:, column].argsort(kind="stable")
    ordered = replies[order, column]
    equals_next = np.flatnonzero(ordered[1:] == ordered[:-1])
    return order[equals_next], order[equals_next + 1]
