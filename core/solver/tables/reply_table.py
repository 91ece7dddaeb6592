"""One position as numbers: the reply to every guess from every candidate."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import isqrt
from typing import NamedTuple

import numpy as np

from core.advice import Vocabulary
from core.board import Board
from core.games.rules import WordRules
from core.solver.meter import WorkMeter
from core.solver.tables.counting import count_bits, count_replies
from core.solver.tables.groups import FEW_REPLIES, distinct_columns, group_sizes
from core.solver.tables.guesses import Guesses, every_guess, standing
from core.solver.tables.hard_mode import HardModeFilter, Limits
from core.solver.tables.sampling import LIKELY, sample, weighed
from core.solver.tables.scorer import Array, scorer_for

Group = tuple[int, ...]
"""Rows of a table, in order, so the likeliest is first."""

_FEW_ROWS = 200
_MOST_BITS = 1 << 22  # cells
_MOST_GUESSES = 50_000  # more than any dictionary has of one length, but not Mastermind


class Position(NamedTuple):
    group: Group
    tries: int
    limits: Limits


def fits(board: Board, memory: int) -> bool:
    return _shape(board, memory) == (len(board.candidates), len(board.rules.lexicon.guesses))


def _shape(board: Board, memory: int, most: int | None = None) -> tuple[int, int]:
    """How many candidates and guesses a table of this many bytes has room for."""
    cells = memory // scorer_for(board.rules, []).dtype.itemsize
    rows = min(len(board.candidates), most or len(board.candidates))
    columns = min(len(board.rules.lexicon.guesses), _MOST_GUESSES, max(cells // rows, isqrt(cells)))
    return min(rows, cells // columns), columns


class ReplyTable:
    """The candidates are also the first guesses: row N and column N are the same word."""

    def __init__(
        self,
        board: Board,
        meter: WorkMeter,
        memory: int,
        *,
        most: int | None = None,
        extra: Sequence[str] = (),
        vocabulary: Vocabulary = Vocabulary.ALL,
        lean: bool = False,
    ) -> None:
        """Takes a sample to stay within `memory` bytes and `most` rows. `extra` are guesses.

        A `lean` table may leave out a guess that gets the very same replies as an earlier one.
        """
        rules, lexicon = board.rules, board.rules.lexicon
        rows, columns = _shape(board, memory, most)
        self.sampled = (rows, columns) != (len(board.candidates), len(lexicon.guesses))

        secrets, weights, self.share = weighed(board, rows)
        meter.tick(100 * len(secrets))
        named = list(dict.fromkeys([*secrets, *extra]))
        self._columns = {rules.identity(word): n for n, word in reversed(list(enumerate(named)))}
        if columns < len(lexicon.guesses):
            guesses = Guesses(rules, sample(lexicon.guesses, columns - rows))
        else:
            guesses = every_guess(rules)
        everyday = vocabulary is Vocabulary.EVERYDAY and bool(lexicon.everyday)
        # An anagram tells no more than a candidate does, but may be the one that people know.
        others = guesses.besides(named, twins=everyday and not rules.wins("ab", "ba"))
        self.scorer = scorer_for(rules, named)
        self.scorer.extend(guesses.scorer, others, guesses.words[others].tolist())
        self.codes = self.scorer.codes
        meter.tick(200 * len(self.scorer.words))

        every = np.arange(len(self.scorer.words))
        self.replies = self.scorer.table(every[: len(secrets)], every, meter.tick)
        self.weights = weights / weights[0]
        self.even = bool(self.weights.min() == 1)
        allowed, known = standing(rules, named)
        self.allowed = np.concatenate([allowed, guesses.allowed[others]])
        self.usual = np.concatenate([known, guesses.everyday[others]]) if everyday else self.allowed
        """The guesses of the vocabulary. The other allowed ones are for when none is safe."""
        # Where places don't count, most guesses are alike to a few candidates.
        if lean and not rules.positional and isinstance(rules, WordRules) and rows <= _FEW_ROWS:
            self._drop_copies(len(named))
        self.words, self._every_guess = self.scorer.words, every[: len(self.allowed)]
        self._cells = self.replies.ravel().data  # quicker than numpy for a few cells at a time
        self._usual = self.usual[: len(secrets)].tolist()
        self.referee = HardModeFilter(rules, self.scorer, self.allowed, self.usual)
        self.clues = board.clues

    def _drop_copies(self, named: int) -> None:
        traits = np.vstack([self.replies, self.allowed, self.usual])
        distinct = distinct_columns(traits)
        kept = np.concatenate([np.arange(named), distinct[distinct >= named]])
        self.scorer.keep(kept)
        self.replies = self.replies.take(kept, axis=1)
        self.allowed, self.usual = self.allowed[kept], self.usual[kept]

    def column(self, word: str) -> int:
        """Of a candidate or an `extra` word, or of a candidate that stands for it."""
        return self._columns[self.scorer.rules.identity(word)]

    @cached_property
    def coded(self) -> Array:
        """The replies, as `count` wants them. If they are few, each is a bit of its own."""
        if not self._has_bits:
            return self.replies
        bits = np.zeros(self.codes[-1] + 1, np.min_scalar_type(1 << len(self.codes) - 1))
        bits[list(self.codes)] = 1 << np.arange(len(self.codes))
        return bits.take(self.replies)

    def count(self, block: Array, meter: WorkMeter) -> Array:
        """How many groups each guess makes, in a block of `coded`."""
        return (count_bits if self._has_bits else count_replies)(block, meter)

    @property
    def _has_bits(self) -> bool:
        return len(self.codes) <= FEW_REPLIES and self.replies.size <= _MOST_BITS

    def membership(self, rows: Group | Array) -> Array:
        """Whether each guess is one of these candidates."""
        among = np.zeros(len(self.words), bool)
        among[np.asarray(rows)] = True
        return among

    def start(self, tries: int | None) -> Position:
        group = tuple(range(len(self.weights)))
        limits: Limits = frozenset()
        for guess, reply in self.clues:
            limits = self.referee.after(limits, guess, self.scorer.code(reply))
        return Position(group, len(group) + 1 if tries is None else tries, limits)

    def replies_to(self, guess: int) -> Sequence[int]:
        """From each candidate."""
        return self._cells[guess :: len(self.words)]

    def split(self, group: Group, guess: int) -> dict[int, Group]:
        """The groups that a guess leaves, by reply, without the guess itself."""
        groups, replies = defaultdict(list), self.replies_to(guess)
        for row in group:
            if row != guess:
                groups[replies[row]].append(row)
        return {reply: tuple(rows) for reply, rows in groups.items()}

    def own_split(self, group: Group) -> tuple[int, int]:
        """The most groups that one of the likeliest candidates makes, and the first that does."""
        cells, starts, best = self._cells, [row * len(self.words) for row in group], (0, group[0])
        for guess in group if self.even else group[:1]:
            parts = len({cells[start + guess] for start in starts}) if self._usual[guess] else 0
            if parts > best[0]:
                best = parts, guess
            if parts == len(group):
                break
        return best

    def after(self, position: Position, guess: int, reply: int, group: Group) -> Position:
        """Tries to spare make no difference, so positions that differ only in them are one."""
        limits = self.referee.after(position.limits, self.words[guess], reply)
        return Position(group, min(position.tries - 1, len(group)), limits)

    def likely(self, group: Group, fewest: int = 1) -> Array:
        """The rows of a group that matter most, which quick judgements count as equals."""
        rows = np.array(group)
        weights = self.weights[rows]
        return rows[: max(fewest, np.count_nonzero(weights >= LIKELY * weights[0]))]

    def sizes(self, rows: Array, legal: Array, meter: WorkMeter) -> tuple[Array, Array]:
        """Guesses that include the legal ones, and the groups that each makes of these rows."""
        # The first rows are a view, which spares copying a whole table.
        replies = self.replies[: len(rows)] if rows[-1] == len(rows) - 1 else self.replies[rows]
        guesses = self._every_guess
        if 2 * np.count_nonzero(legal) < len(legal):
            replies = replies.take(guesses := np.flatnonzero(legal), axis=1)
        return guesses, group_sizes(replies, self.codes, meter.tick)
