"""Which guesses hard and strict mode still allow, for many guesses at once.

Each clue sets a few limits, such as "has an E". A position carries the set of them and not its
clues, so two lines of play that lead to the same limits share their work.
"""

from functools import lru_cache, partial
from typing import Literal, NamedTuple

import numpy as np

from core.games.rules import Mark, Mode, Rules
from core.solver.tables.arrays import Flags
from core.solver.tables.scorer import Scorer


class LetterLimit(NamedTuple):
    """Hard mode's demand that a guess has a letter in some place, or has so many copies of it."""

    kind: Literal["place", "copies"]
    symbol: int
    number: int


class ClueLimit(NamedTuple):
    """Strict mode's demand that a guess would give the reply that an earlier guess got."""

    guess: str
    code: int


Limits = frozenset[LetterLimit | ClueLimit]


class HardModeFilter:
    """The legal guesses of a table. In a game without such modes, no clue sets any limit."""

    def __init__(self, rules: Rules, scorer: Scorer, allowed: Flags, in_vocabulary: Flags) -> None:
        self.mode = rules.mode
        self.restricts = self.mode is not Mode.NORMAL
        self._allowed = allowed
        self._in_vocabulary = in_vocabulary
        self._guesses_meeting = lru_cache(maxsize=1024)(partial(_guesses_meeting, scorer))
        self._limits_set_by = lru_cache(maxsize=1 << 14)(partial(_limits_set_by, scorer, self.mode))

    def after(self, limits: Limits, guess: str, code: int) -> Limits:
        """Return the limits that hold once a guess has got the reply with this code."""
        if not self.restricts:
            return limits
        return limits | self._limits_set_by(guess, code)

    def legal(self, limits: Limits, *, rare: bool = False) -> Flags:
        """Return whether each guess may be played. With `rare`, it needn't be in the vocabulary."""
        legal = self._allowed if rare else self._in_vocabulary
        for limit in limits:
            legal = legal & self._guesses_meeting(limit)
        return legal


def _limits_set_by(scorer: Scorer, mode: Mode, guess: str, code: int) -> Limits:
    """Return the limits that one clue sets on later guesses."""
    if mode is Mode.STRICT:
        return frozenset([ClueLimit(guess, code)])
    marks = [code // 3**place % 3 for place in range(len(guess))]
    limits = []
    for symbol, mask in scorer.masks_of(guess).items():
        copies = 0
        for place, mark in enumerate(marks):
            if not mark or not mask & (1 << place):
                continue
            copies += 1
            limits.append(LetterLimit("copies", symbol, copies))
            if mark == Mark.EXACT:
                limits.append(LetterLimit("place", symbol, place))
    return frozenset(limits)


def _guesses_meeting(scorer: Scorer, limit: LetterLimit | ClueLimit) -> Flags:
    """Return whether each of a scorer's words meets one limit."""
    if isinstance(limit, ClueLimit):
        return np.asarray(scorer.replies(limit.guess) == limit.code)
    masks = scorer.masks[limit.symbol]
    if limit.kind == "place":
        return np.asarray((masks & (1 << limit.number)) > 0)
    return np.asarray(np.bitwise_count(masks) >= limit.number)
