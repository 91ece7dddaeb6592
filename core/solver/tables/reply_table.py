"""One board as numbers: the reply to every guess from every candidate.

The rest of the solver works on this table and never scores a word again. A candidate is a row, a
guess is a column, and every later position of the game is just a group of the rows.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import isqrt
from typing import NamedTuple

import numpy as np

from core.advice import Vocabulary
from core.board import Board
from core.games.rules import Rules
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Flags, GroupSizes, Indices, Replies, distinct_columns
from core.solver.tables.counting import count_bits, count_replies
from core.solver.tables.groups import FEW_REPLIES, group_sizes
from core.solver.tables.guesses import Guesses, allowed_and_everyday, every_guess
from core.solver.tables.hard_mode import HardModeFilter, Limits
from core.solver.tables.sampling import LIKELY, sample, weighted_candidates
from core.solver.tables.scorer import anagrams_win, scorer_for

Group = tuple[int, ...]
"""Some rows of a table, in rising order, so the likeliest candidate is first."""

_MOST_ROWS_TO_DROP_COPIES = 200  # with more candidates, few guesses get the very same replies
_MOST_CELLS_AS_BITS = 1 << 22  # a larger table isn't worth a second, wider copy
_MOST_GUESSES = 50_000  # more than any dictionary has of one length, but not Mastermind
_WORK_PER_ROW = 100
_WORK_PER_COLUMN = 200


class Position(NamedTuple):
    """The candidates that are left, the tries that are left, and what hard mode now demands."""

    group: Group
    tries: int
    limits: Limits


def fits(board: Board, memory: int) -> bool:
    """Whether a table of all a board's candidates and guesses fits in this many bytes."""
    return _shape_within(board, memory) == _full_shape(board)


def _full_shape(board: Board) -> tuple[int, int]:
    """Return how many candidates and guesses a board has."""
    return len(board.candidates), len(board.rules.lexicon.guesses)


def _shape_within(board: Board, memory: int, most_rows: int | None = None) -> tuple[int, int]:
    """Return how many candidates and guesses a table of this many bytes has room for."""
    cells = memory // scorer_for(board.rules, []).dtype.itemsize
    rows, columns = _full_shape(board)
    if most_rows:
        rows = min(rows, most_rows)
    # Where both must be cut, the table is square.
    room_for_columns = max(cells // rows, isqrt(cells))
    columns = min(columns, room_for_columns, _MOST_GUESSES)
    return min(rows, cells // columns), columns


def _guesses_within(rules: Rules, rows: int, columns: int) -> Guesses:
    """Return every guess, or else a sample that leaves a column for each candidate."""
    if columns < len(rules.lexicon.guesses):
        return Guesses(rules, sample(rules.lexicon.guesses, columns - rows))
    return every_guess(rules)


class ReplyTable:
    """The replies of a board's candidates to its guesses.

    The candidates are also the first guesses: row N and column N are the same word.
    """

    words: Sequence[str]
    """The word of each column."""
    replies: Replies
    reply_codes: Sequence[int]
    """The code of every reply that the game has, in rising order."""
    has_few_replies: bool
    """Whether a reply says little, as in Jotto and Mastermind."""
    weights: Array
    """For each row, how likely the candidate is. The first is the likeliest, and weighs 1."""
    equal_odds: bool
    """Whether all the candidates are equally likely."""
    sampled: bool
    """Whether some candidates or guesses were left out for want of room."""
    weight_share: float
    """The rows' share of the weight of all the board's candidates."""
    allowed: Flags
    """For each column, whether it may be advised at all. An offensive word may not."""
    in_vocabulary: Flags
    """For each column, whether it may be advised freely. The others are for when none is safe."""

    def __init__(
        self,
        board: Board,
        meter: WorkMeter,
        memory: int,
        *,
        most_rows: int | None = None,
        extra: Sequence[str] = (),
        vocabulary: Vocabulary = Vocabulary.ALL,
        lean: bool = False,
    ) -> None:
        """Score a board, or a sample of it that stays within `memory` bytes and `most_rows`.

        The `extra` guesses are sure to have columns. A `lean` table may leave out a guess that
        gets the very same replies as an earlier one.
        """
        rules = board.rules
        rows, columns = _shape_within(board, memory, most_rows)
        self.sampled = (rows, columns) != _full_shape(board)
        self.clues = board.clues

        candidates, weights, self.weight_share = weighted_candidates(board, rows)
        self.weights = weights / weights[0]
        self.equal_odds = bool(self.weights.min() == 1)
        meter.tick(_WORK_PER_ROW * len(candidates))

        required = list(dict.fromkeys([*candidates, *extra]))
        self._choose_columns(rules, required, _guesses_within(rules, rows, columns), vocabulary)
        self.reply_codes = self.scorer.codes
        self.has_few_replies = len(self.reply_codes) <= FEW_REPLIES
        meter.tick(_WORK_PER_COLUMN * len(self.scorer.words))

        every_row = np.arange(len(candidates))
        every_column = np.arange(len(self.scorer.words))
        self.replies = self.scorer.table(every_row, every_column, meter.tick)
        # Where places don't count, most guesses are alike to a few candidates.
        ignores_places = rules.has_words and not rules.positional
        if lean and ignores_places and rows <= _MOST_ROWS_TO_DROP_COPIES:
            self._drop_copies(len(required))

        self.words = self.scorer.words
        self.hard_mode = HardModeFilter(rules, self.scorer, self.allowed, self.in_vocabulary)
        self._every_column = every_column[: len(self.words)]
        self._counts_by_bits = self.has_few_replies and self.replies.size <= _MOST_CELLS_AS_BITS
        # These are quicker than numpy for a few values at a time.
        self._cells = self.replies.ravel().data
        self._row_in_vocabulary = self.in_vocabulary[: len(candidates)].tolist()

    def _choose_columns(
        self, rules: Rules, required: list[str], guesses: Guesses, vocabulary: Vocabulary
    ) -> None:
        """Give columns to the required words, and then to the other guesses that add something."""
        self._column_by_identity: dict[str, int] = {}
        for column, word in enumerate(required):
            self._column_by_identity.setdefault(rules.identity(word), column)

        everyday_only = vocabulary is Vocabulary.EVERYDAY and bool(rules.lexicon.everyday)
        # An anagram tells no more than a candidate does, but may be the one that people know.
        keep_anagrams = everyday_only and not anagrams_win(rules)
        others = guesses.besides(required, keep_same_kind=keep_anagrams)
        self.scorer = scorer_for(rules, required)
        self.scorer.extend(guesses.scorer, others, guesses.words[others].tolist())

        allowed, everyday = allowed_and_everyday(rules, required)
        self.allowed = np.concatenate([allowed, guesses.allowed[others]])
        if everyday_only:
            self.in_vocabulary = np.concatenate([everyday, guesses.everyday[others]])
        else:
            self.in_vocabulary = self.allowed

    def _drop_copies(self, required_count: int) -> None:
        """Drop the columns that repeat an earlier one's replies and flags, unless required."""
        distinct = distinct_columns(np.vstack([self.replies, self.allowed, self.in_vocabulary]))
        kept = np.concatenate([np.arange(required_count), distinct[distinct >= required_count]])
        self.scorer.keep_only(kept)
        self.replies = self.replies.take(kept, axis=1)
        self.allowed = self.allowed[kept]
        self.in_vocabulary = self.in_vocabulary[kept]

    def column(self, word: str) -> int:
        """Return the column of a candidate or an `extra` word, or of one that wins against it."""
        return self._column_by_identity[self.scorer.rules.identity(word)]

    def are_candidates(self, rows: Group | Indices) -> Flags:
        """Return whether each guess is one of these candidates."""
        is_member = np.zeros(len(self.words), bool)
        is_member[np.asarray(rows)] = True
        return is_member

    def likely(self, group: Group, fewest: int = 1) -> Indices:
        """Return the rows of a group that matter most, which quick judgements count as equals."""
        rows = np.array(group)
        weights = self.weights[rows]
        count = np.count_nonzero(weights >= LIKELY * weights[0])
        return rows[: max(fewest, count)]

    # Positions

    def start(self, tries: int | None) -> Position:
        """Return the board's own position. Without a limit, it has more tries than it can need."""
        group = tuple(range(len(self.weights)))
        limits: Limits = frozenset()
        for guess, reply in self.clues:
            limits = self.hard_mode.after(limits, guess, self.scorer.code(reply))
        if tries is None:
            tries = len(group) + 1
        return Position(group, tries, limits)

    def after(self, position: Position, guess: int, reply: int, group: Group) -> Position:
        """Return the position that follows when a guess gets a reply that leaves this group.

        Tries to spare make no difference, so positions that differ only in them become one.
        """
        limits = self.hard_mode.after(position.limits, self.words[guess], reply)
        return Position(group, min(position.tries - 1, len(group)), limits)

    # One guess at a time

    def replies_to(self, guess: int) -> Sequence[int]:
        """Return each candidate's reply to a guess."""
        return self._cells[guess :: len(self.words)]

    def split(self, group: Group, guess: int) -> dict[int, Group]:
        """Return the groups that a guess leaves, by reply, without the guess itself."""
        replies = self.replies_to(guess)
        groups = defaultdict(list)
        for row in group:
            if row != guess:
                groups[replies[row]].append(row)
        return {reply: tuple(rows) for reply, rows in groups.items()}

    def best_own_split(self, group: Group) -> tuple[int, int]:
        """Return the most parts that one of a group's own words makes of it, and that word.

        Among unequal candidates, only the likeliest is tried.
        """
        cells = self._cells
        row_starts = [row * len(self.words) for row in group]
        guesses = group if self.equal_odds else group[:1]
        most_parts = 0
        best_guess = group[0]
        for guess in guesses:
            if not self._row_in_vocabulary[guess]:
                continue
            parts = len({cells[start + guess] for start in row_starts})
            if parts > most_parts:
                most_parts = parts
                best_guess = guess
            if parts == len(group):
                break
        return most_parts, best_guess

    # Many guesses at a time

    @cached_property
    def countable_replies(self) -> Replies:
        """The replies as `count_groups` wants them. If they are few, each is a bit of its own."""
        if not self._counts_by_bits:
            return self.replies
        codes = list(self.reply_codes)
        highest_bit = 1 << (len(codes) - 1)
        bit_of_code = np.zeros(codes[-1] + 1, np.min_scalar_type(highest_bit))
        bit_of_code[codes] = 1 << np.arange(len(codes))
        return bit_of_code.take(self.replies)

    def count_groups(self, block: Replies, meter: WorkMeter) -> Array:
        """Return how many groups each guess makes, in a block cut from `countable_replies`."""
        if self._counts_by_bits:
            return count_bits(block, meter)
        return count_replies(block, meter)

    def group_sizes(
        self, rows: Indices, wanted: Flags, meter: WorkMeter
    ) -> tuple[Indices, GroupSizes]:
        """Return some guesses, and the sizes of the groups that each makes of these rows.

        They include the `wanted` guesses. If most are wanted, it is quicker to return them all.
        """
        # The first rows can be a view, which spares copying a whole table.
        are_first_rows = rows[-1] == len(rows) - 1
        replies = self.replies[: len(rows)] if are_first_rows else self.replies[rows]
        guesses = self._every_column
        if 2 * np.count_nonzero(wanted) < len(wanted):
            guesses = np.flatnonzero(wanted)
            replies = replies.take(guesses, axis=1)
        return guesses, group_sizes(replies, self.reply_codes, meter.tick)
