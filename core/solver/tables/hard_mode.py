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
    """Hard mode's demand that a guess has a letter in some place, or has enough copies of it.

    `symbol` is the letter's index in the alphabet. `number` is the place, counted from 0, or the
    least number of copies, depending on `kind`.
    """

    kind: Literal["place", "copies"]
    symbol: int
    number: int


class ClueLimit(NamedTuple):
    """Strict mode's demand that a guess, if it were the secret, would explain an earlier clue.

    `guess` is the earlier guess, and `code` is the code of the reply that it got.
    """

    guess: str
    code: int


Limits = frozenset[LetterLimit | ClueLimit]


class HardModeFilter:
    """Works out which of a table's guesses hard or strict mode allows.

    In normal mode `restricts` is False, and no clue sets any limit.
    """

    def __init__(self, rules: Rules, scorer: Scorer, allowed: Flags, in_vocabulary: Flags) -> None:
        """Make a filter for the words of `scorer`.

        `allowed` flags the words that may be suggested at all. `in_vocabulary` flags those that the
        solver normally chooses from.
        """
        self.mode = rules.mode
        self.restricts = self.mode is not Mode.NORMAL
        self._allowed = allowed
        self._in_vocabulary = in_vocabulary
        # These are the module's functions of the same names, cached for this table alone.
        self._guesses_meeting = lru_cache(maxsize=1024)(partial(_guesses_meeting, scorer))
        self._limits_set_by = lru_cache(maxsize=1 << 14)(partial(_limits_set_by, scorer, self.mode))

    def after(self, limits: Limits, guess: str, code: int) -> Limits:
        """Return `limits` plus those that are added when `guess` gets the reply with this code."""
        if not self.restricts:
            return limits
        return limits | self._limits_set_by(guess, code)

    def legal(self, limits: Limits, *, include_rare: bool = False) -> Flags:
        """Return a flag for each guess: whether it meets all the limits and may be suggested.

        Words outside the solver's vocabulary count only with `include_rare`. Offensive words never
        do.
        """
        legal = self._allowed if include_rare else self._in_vocabulary
        for limit in limits:
            legal = legal & self._guesses_meeting(limit)
        return legal


def _limits_set_by(scorer: Scorer, mode: Mode, guess: str, code: int) -> Limits:
    """Return the limits that one clue, a guess and the code of its reply, sets on later guesses.

    In strict mode the limit is the clue itself. In hard mode, each letter that was marked as
    present must be used at least as often again, and each exact letter must stay in its place.
    """
    if mode is Mode.STRICT:
        return frozenset([ClueLimit(guess, code)])
    # The code has one base-3 digit for each place in the word, and that digit is a `Mark`.
    marks = [code // 3**place % 3 for place in range(len(guess))]
    limits = []
    for symbol, places_mask in scorer.masks_of(guess).items():
        copies = 0
        for place, mark in enumerate(marks):
            symbol_is_here = places_mask & (1 << place)
            if not symbol_is_here or mark == Mark.MISS:
                continue
            # A second marked E adds "at least two Es" beside the earlier "at least one E".
            copies += 1
            limits.append(LetterLimit("copies", symbol, copies))
            if mark == Mark.EXACT:
                limits.append(LetterLimit("place", symbol, place))
    return frozenset(limits)


def _guesses_meeting(scorer: Scorer, limit: LetterLimit | ClueLimit) -> Flags:
    """Return a flag for each of a scorer's words: whether it meets a limit set by a clue."""
    if isinstance(limit, ClueLimit):
        return np.asarray(scorer.replies(limit.guess) == limit.code)
    masks = scorer.masks[limit.symbol]  # for each word, a bit for each place with this letter
    if limit.kind == "place":
        return np.asarray((masks & (1 << limit.number)) > 0)
    return np.asarray(np.bitwise_count(masks) >= limit.number)
