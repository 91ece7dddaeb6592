"""One position as numbers: the reply to every guess from every candidate."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from math import isqrt
from typing import NamedTuple

import numpy as np

from core.board import Board
from core.solver.groups import group_sizes
from core.solver.limits import Limits, Referee
from core.solver.meter import Meter
from core.solver.sampling import LIKELY, sample, weighed
from core.solver.scorer import Array, scorer_for

Group = tuple[int, ...]
"""Rows of a table, in order, so the likeliest is first."""

_MOST_GUESSES = 50_000  # more than any dictionary has of one length, but not Mastermind


class Position(NamedTuple):
    group: Group
    tries: int
    limits: Limits


class Table:
    """The candidates are also the first guesses: row N and column N are the same word."""

    def __init__(
        self,
        board: Board,
        meter: Meter,
        memory: int,
        *,
        most: int | None = None,
        extra: Sequence[str] = (),
    ) -> None:
        """Takes a sample to stay within `memory` bytes and `most` rows. `extra` are guesses."""
        rules, lexicon = board.rules, board.rules.lexicon
        candidates, guesses = board.candidates, lexicon.guesses
        cells = memory // scorer_for(rules, []).dtype.itemsize
        rows = min(len(candidates), most or len(candidates))
        columns = min(len(guesses), _MOST_GUESSES, max(cells // rows, isqrt(cells)))
        rows = min(rows, cells // columns)
        self.sampled = rows < len(candidates) or columns < len(guesses)

        secrets, weights, self.share = weighed(board, rows)
        meter.tick(100 * len(secrets))
        if columns < len(guesses):
            guesses = sample(guesses, columns - rows)
        self.words = list(dict.fromkeys([*secrets, *extra, *guesses]))
        self.scorer = scorer_for(rules, self.words)
        wanted = self.scorer.distinct()
        wanted[: len(secrets) + len(extra)] = True
        if not wanted.all():
            self.words = list(compress(self.words, wanted.tolist()))
            self.scorer = scorer_for(rules, self.words)
        meter.tick(200 * len(self.words))

        self.codes = self.scorer.codes
        self._every_guess = np.arange(len(self.words))
        self.replies = self.scorer.table(np.arange(len(secrets)), self._every_guess, meter.tick)
        self._cells = self.replies.ravel().data  # quicker than numpy for a few cells at a time
        self.weights = weights / weights[0]
        self.even = bool(self.weights.min() == 1)
        self.allowed = np.array([word not in lexicon.offensive for word in self.words])
        self.referee = Referee(rules, self.scorer, self.allowed)
        self.clues = board.clues

    def column(self, word: str) -> int:
        """Of a word that the table has, or of a candidate that stands for it."""
        return self._columns[self.scorer.rules.identity(word)]

    @cached_property
    def _columns(self) -> dict[str, int]:
        identity = self.scorer.rules.identity
        return {identity(word): column for column, word in reversed(list(enumerate(self.words)))}

    def start(self, tries: int | None) -> Position:
        group = tuple(range(len(self.weights)))
        limits: Limits = frozenset()
        for guess, reply in self.clues:
            limits = self.referee.after(limits, guess, self.scorer.code(reply))
        return Position(group, len(group) + 1 if tries is None else tries, limits)

    def split(self, group: Group, guess: int) -> dict[int, Group]:
        """The groups that a guess leaves, by reply, without the guess itself."""
        groups, cells, width = defaultdict(list), self._cells, len(self.words)
        for row in group:
            if row != guess:
                groups[cells[row * width + guess]].append(row)
        return {reply: tuple(rows) for reply, rows in groups.items()}

    def after(self, position: Position, guess: int, reply: int, group: Group) -> Position:
        """Tries to spare make no difference, so positions that differ only in them are one."""
        limits = self.referee.after(position.limits, self.words[guess], reply)
        return Position(group, min(position.tries - 1, len(group)), limits)

    def likely(self, group: Group, fewest: int = 1) -> Array:
        """The rows of a group that matter most, which quick judgements count as equals."""
        rows = np.array(group)
        weights = self.weights[rows]
        return rows[: max(fewest, np.count_nonzero(weights >= LIKELY * weights[0]))]

    def sizes(self, rows: Array, legal: Array, meter: Meter) -> tuple[Array, Array]:
        """Guesses that include the legal ones, and the groups that each makes of these rows."""
        # The first rows are a view, which spares copying a whole table.
        replies = self.replies[: len(rows)] if rows[-1] == len(rows) - 1 else self.replies[rows]
        guesses = self._every_guess
        if 2 * np.count_nonzero(legal) < len(legal):
            replies = replies.take(guesses := np.flatnonzero(legal), axis=1)
        return guesses, group_sizes(replies, self.codes, meter.tick)
