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
from core.games.rules import Rules
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Flags, GroupSizes, Indices, Replies, distinct_columns
from core.solver.tables.counting import count_bits, count_replies
from core.solver.tables.groups import FEW_REPLIES
from core.solver.tables.groups import group_sizes as sizes_by_reply
from core.solver.tables.guesses import Guesses, allowed_and_everyday, every_guess
from core.solver.tables.hard_mode import HardModeFilter, Limits
from core.solver.tables.sampling import LIKELY, HasCandidates, sample, weighted_candidates
from core.solver.tables.scorer import anagrams_win, scorer_for

Group = tuple[int, ...]
"""Some candidates, as row numbers of a table in ascending order. The likeliest is first."""

_MOST_ROWS_TO_DROP_COPIES = 200  # with more candidates, few guesses get the very same replies
_MOST_BYTES_AS_BITS = 4  # for one cell, in a game with few replies
_MOST_GUESSES = 50_000  # more than any dictionary has of one length, but not Mastermind
_WORK_PER_ROW = 100
_WORK_PER_COLUMN = 200


class Position(NamedTuple):
    """The candidates that are left, the tries that are left, and what hard mode now demands."""

    group: Group
    tries: int
    limits: Limits


def table_fits(board: HasCandidates, memory: int) -> bool:
    """Whether a table of all a board's candidates and guesses fits in this many bytes."""
    return _shape_within(board, memory) == _full_shape(board)


def _full_shape(board: HasCandidates) -> tuple[int, int]:
    """Return how many candidates and guesses a board has."""
    return len(board.candidates), len(board.rules.lexicon.guesses)


def _shape_within(
    board: HasCandidates, memory: int, most_rows: int | None = None
) -> tuple[int, int]:
    """Return how many candidates (rows) and guesses (columns) fit in a table of `memory` bytes.

    If they don't all fit, the longer side is cut first. `most_rows` is a further limit on the rows.
    """
    reply_type = scorer_for(board.rules, []).dtype  # it depends on the rules, and not on any words
    cell_count = memory // reply_type.itemsize
    row_count, column_count = _full_shape(board)
    if most_rows:
        row_count = min(row_count, most_rows)
    # Columns are cut to make room for every row, but only until the table is square. After that,
    # rows are cut.
    columns_with_every_row = cell_count // row_count
    side_of_square = isqrt(cell_count)
    room_for_columns = max(columns_with_every_row, side_of_square)
    column_count = min(column_count, room_for_columns, _MOST_GUESSES)
    return min(row_count, cell_count // column_count), column_count


def _first_column_by_identity(rules: Rules, words: Sequence[str]) -> dict[str, int]:
    """Map each word's identity to the index of the first word that has it.

    Words that win against each other, as anagrams may in Jotto, have the same identity.
    """
    columns: dict[str, int] = {}
    for column, word in enumerate(words):
        columns.setdefault(rules.identity(word), column)
    return columns


def _guesses_within(rules: Rules, row_count: int, column_count: int) -> Guesses:
    """Return the guesses for a table of this shape: all of them if they fit, or else a sample.

    The sample leaves room for the candidates, since each of them gets a column too.
    """
    if column_count < len(rules.lexicon.guesses):
        return Guesses(rules, sample(rules.lexicon.guesses, column_count - row_count))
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
    """Whether the game has few possible replies, as Jotto and Mastermind do."""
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
    """For each column, whether it is in the vocabulary. Others are played only to avoid a loss."""

    def __init__(
        self,
        board: HasCandidates,
        meter: WorkMeter,
        memory: int,
        *,
        most_rows: int | None = None,
        extra: Sequence[str] = (),
        vocabulary: Vocabulary = Vocabulary.ALL,
        drop_duplicates: bool = False,
    ) -> None:
        """Compute a table of feedback codes, with a row for each candidate and a column per guess.

        If the table would exceed `memory` bytes or `most_rows` candidates, a sample is used. The
        `extra` guesses are sure to have columns. With `drop_duplicates`, a guess may be left out if
        it gets exactly the same replies as an earlier one.
        """
        rules = board.rules
        row_count, column_count = _shape_within(board, memory, most_rows)
        self.sampled = (row_count, column_count) != _full_shape(board)
        self.clues = board.clues

        candidates = self._choose_rows(board, row_count)
        meter.tick(_WORK_PER_ROW * len(candidates))

        # The candidates get the first columns, so that row N and column N are the same word.
        required_words = list(dict.fromkeys([*candidates, *extra]))
        guesses = _guesses_within(rules, row_count, column_count)
        # This sets `scorer`, `allowed` and `in_vocabulary`.
        self._choose_columns(rules, required_words, guesses, vocabulary)
        self.reply_codes = self.scorer.codes
        self.has_few_replies = len(self.reply_codes) <= FEW_REPLIES
        meter.tick(_WORK_PER_COLUMN * len(self.scorer.words))

        every_row = np.arange(len(candidates))
        every_column = np.arange(len(self.scorer.words))
        self.replies = self.scorer.table(every_row, every_column, meter.tick)
        # If the letters' places don't count and candidates are few, most columns are duplicates.
        ignores_places = rules.has_words and not rules.positional
        if drop_duplicates and ignores_places and row_count <= _MOST_ROWS_TO_DROP_COPIES:
            self._drop_duplicate_columns(len(required_words))

        # The columns are final now, so set up what the searches look up in them.
        self.words = self.scorer.words
        self.hard_mode = HardModeFilter(rules, self.scorer, self.allowed, self.in_vocabulary)
        self._every_column = np.arange(len(self.words))
        has_room_for_bits = _MOST_BYTES_AS_BITS * self.replies.size <= memory
        self._counts_by_bits = self.has_few_replies and has_room_for_bits
        """Whether `countable_replies` encodes each reply as a bit, which is quicker to count."""
        # A flat view of the replies, and a list, are quicker than numpy for a few values at a time.
        self._cells = self.replies.ravel().data
        self._row_in_vocabulary = self.in_vocabulary[: len(candidates)].tolist()

    def _choose_rows(self, board: HasCandidates, row_count: int) -> Sequence[str]:
        """Return the candidate for each row, the likeliest first, and set the rows' weights.

        If the rows are a sample, `weight_share` is their part of all the candidates' weight.
        """
        candidates, weights, self.weight_share = weighted_candidates(board, row_count)
        highest_weight = weights[0]
        self.weights = weights / highest_weight
        self.equal_odds = bool(weights.min() == highest_weight)
        return candidates

    def _choose_columns(
        self, rules: Rules, required_words: list[str], guesses: Guesses, vocabulary: Vocabulary
    ) -> None:
        """Decide which guess each column stands for, and set the scorer and the columns' flags.

        The required words come first. The other `guesses` follow, without those that are equivalent
        to an earlier one, such as anagrams in Jotto.
        """
        self._column_by_identity = _first_column_by_identity(rules, required_words)

        everyday_only = vocabulary is Vocabulary.EVERYDAY and bool(rules.lexicon.everyday)
        # A candidate's anagram gives no more information, so it is normally left out. It is kept if
        # only everyday words are advised, since it may be the better-known word. That doesn't apply
        # where anagrams win, because the two are then the same guess.
        keep_anagrams = everyday_only and not anagrams_win(rules)
        other_indices = guesses.indices_to_add(required_words, keep_equivalent=keep_anagrams)
        self.scorer = scorer_for(rules, required_words)
        self.scorer.extend(guesses.scorer, other_indices, guesses.words[other_indices].tolist())

        allowed, everyday = allowed_and_everyday(rules, required_words)
        self.allowed = np.concatenate([allowed, guesses.allowed[other_indices]])
        if everyday_only:
            self.in_vocabulary = np.concatenate([everyday, guesses.everyday[other_indices]])
        else:
            self.in_vocabulary = self.allowed

    def _drop_duplicate_columns(self, required_count: int) -> None:
        """Drop each column that has the same replies and flags as an earlier one.

        The first `required_count` columns are always kept.
        """
        # The flags go under the replies as two more rows, so that they are compared too.
        distinct = distinct_columns(np.vstack([self.replies, self.allowed, self.in_vocabulary]))
        required = np.arange(required_count)
        distinct_others = distinct[distinct >= required_count]
        kept = np.concatenate([required, distinct_others])
        self.scorer.keep_only(kept)
        self.replies = self.replies.take(kept, axis=1)
        self.allowed = self.allowed[kept]
        self.in_vocabulary = self.in_vocabulary[kept]

    def column(self, word: str) -> int:
        """Return the column number of a candidate or of an `extra` guess.

        Words that win against each other, as anagrams may in Jotto, share one column.
        """
        return self._column_by_identity[self.scorer.rules.identity(word)]

    def are_candidates(self, rows: Group | Indices) -> Flags:
        """Return a flag for each guess: whether it is the word of one of these rows."""
        is_member = np.zeros(len(self.words), bool)
        # Row N and column N are the same word, so rows can index the guesses.
        is_member[np.asarray(rows)] = True
        return is_member

    def likely_rows(self, group: Group, fewest: int = 1) -> Indices:
        """Return the rows of a group whose weight is at least `LIKELY` times its likeliest one's.

        The next likeliest rows are added if that makes fewer than `fewest`. Quick estimates count
        only these rows, and treat them as equally likely.
        """
        rows = np.array(group)
        weights = self.weights[rows]
        highest_weight = weights[0]  # a group is sorted likeliest first
        count = np.count_nonzero(weights >= LIKELY * highest_weight)
        return rows[: max(fewest, count)]

    # Positions

    def start(self, tries: int | None) -> Position:
        """Return the starting position: every candidate, and the limits set by the board's clues.

        The limits are what hard mode demands of the next guess. If `tries` is None, the position
        gets more tries than it can ever need.
        """
        every_row = tuple(range(len(self.weights)))
        limits: Limits = frozenset()
        for guess, reply in self.clues:
            limits = self.hard_mode.after(limits, guess, self.scorer.code(reply))
        if tries is None:
            tries = len(every_row) + 1
        return Position(every_row, tries, limits)

    def after(self, position: Position, guess: int, reply: int, group: Group) -> Position:
        """Return the position after `guess` gets `reply`, which leaves the candidates in `group`.

        The tries left are capped at the number of candidates. More would make no difference, and
        the cap lets equivalent positions share cached results.
        """
        limits = self.hard_mode.after(position.limits, self.words[guess], reply)
        return Position(group, min(position.tries - 1, len(group)), limits)

    # One guess at a time

    def replies_to(self, guess: int) -> Sequence[int]:
        """Return the code of each candidate's reply to the guess in this column, indexed by row."""
        return self._cells[guess :: len(self.words)]

    def split(self, group: Group, guess: int) -> dict[int, Group]:
        """Divide a group of candidates by their replies to a guess, and return the parts by reply.

        If the guess is itself one of the candidates, it is left out, since that game is won.
        """
        replies = self.replies_to(guess)
        groups = defaultdict(list)
        for row in group:
            if row != guess:  # row N and column N are the same word
                groups[replies[row]].append(row)
        return {reply: tuple(rows) for reply, rows in groups.items()}

    def best_own_split(self, group: Group) -> tuple[int, int]:
        """Find the candidate that, as a guess, gets the most different replies from its group.

        Return that number of replies, and the candidate's row. Only candidates in the vocabulary
        are tried, and only the likeliest if the weights differ. If none can be tried, the number is
        0.
        """
        # The table is flat here: a candidate's reply is at its row's start plus the guess's column.
        # Row N and column N are the same word, so a candidate's row also serves as its column.
        cells = self._cells
        row_starts = [row * len(self.words) for row in group]
        likeliest_only = group[:1]
        guesses = group if self.equal_odds else likeliest_only
        most_replies = 0
        best_guess = group[0]
        for guess in guesses:
            if not self._row_in_vocabulary[guess]:
                continue
            reply_count = len({cells[start + guess] for start in row_starts})
            if reply_count > most_replies:
                most_replies = reply_count
                best_guess = guess
            if reply_count == len(group):  # no guess can do better
                break
        return most_replies, best_guess

    # Many guesses at a time

    @cached_property
    def countable_replies(self) -> Replies:
        """The table of replies, in the encoding that `count_groups` expects.

        If the game has few possible replies, and there is room for a copy, each reply becomes a
        different bit. The OR of a column then has one bit set for each different reply in it.
        Otherwise this is `replies` itself.
        """
        if not self._counts_by_bits:
            return self.replies
        codes = list(self.reply_codes)
        highest_bit = 1 << (len(codes) - 1)
        highest_code = max(codes)
        # Make a lookup array from feedback code to bit, of the narrowest type that holds them.
        bit_of_code = np.zeros(highest_code + 1, np.min_scalar_type(highest_bit))
        bit_of_code[codes] = 1 << np.arange(len(codes))  # the codes get 1, 2, 4, 8 and so on
        bits: Replies = bit_of_code[self.replies]  # `take` would first widen every cell to 8 bytes
        return bits

    def count_groups(self, block: Replies, meter: WorkMeter) -> Array:
        """Count the different replies in each column of a part of `countable_replies`."""
        if self._counts_by_bits:
            return count_bits(block, meter)
        return count_replies(block, meter)

    def group_sizes(
        self, rows: Indices, wanted: Flags, meter: WorkMeter
    ) -> tuple[Indices, GroupSizes]:
        """Return some guesses' columns, and the sizes of the groups that each makes of `rows`.

        `wanted` flags the guesses that the caller needs. If at least half are wanted, all the
        guesses are returned, because that is quicker than selecting them.
        """
        # The rows ascend, so the last one shows whether they are just 0, 1, 2 and so on. If so, a
        # slice takes them without copying.
        are_first_rows = rows[-1] == len(rows) - 1
        replies = self.replies[: len(rows)] if are_first_rows else self.replies[rows]
        guesses = self._every_column
        wants_under_half = np.count_nonzero(wanted) < len(wanted) / 2
        if wants_under_half:
            guesses = np.flatnonzero(wanted)
            replies = replies.take(guesses, axis=1)
        return guesses, sizes_by_reply(replies, self.reply_codes, meter.tick)
