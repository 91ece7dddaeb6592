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

    `guess` is the earlier guess, and `feedback_code` stands for the reply that it got.
    """

    guess: str
    feedback_code: int


Limits = frozenset[LetterLimit | ClueLimit]


class HardModeFilter:
    """Works out which of a table's guesses hard or strict mode allows.

    In normal mode `restricts` is False, and no clue sets any limit.
    """

    def __init__(self, rules: Rules, scorer: Scorer, allowed: Flags, in_vocabulary: Flags) -> None:
        """Prepare to find which of the words of `scorer` the rules' hard or strict mode allows.

        `allowed` has a flag for each word that may ever be suggested. `in_vocabulary` has one for
        each word that the solver normally chooses from.
        """
        self.mode = rules.mode
        self.restricts = self.mode is not Mode.NORMAL
        """Whether clues limit the later guesses at all. In normal mode they don't."""
        self._allowed = allowed
        self._in_vocabulary = in_vocabulary
        # Each filter has its own caches, because the results depend on its scorer.
        self._cached_guesses_meeting = lru_cache(maxsize=1024)(partial(_guesses_meeting, scorer))
        self._cached_limits_set_by = lru_cache(maxsize=1 << 14)(
            partial(_limits_set_by, scorer, self.mode)
        )

    def after(self, limits: Limits, guess: str, feedback_code: int) -> Limits:
        """Return `limits` plus those that are added when `guess` gets this feedback code."""
        if not self.restricts:
            return limits
        return limits | self._cached_limits_set_by(guess, feedback_code)

    def legal(self, limits: Limits, *, include_rare: bool = False) -> Flags:
        """Return a flag for each guess: whether it meets all the limits and may be suggested.

        Only words in the solver's vocabulary may be suggested, unless `include_rare` is set.
        """
        legal = self._allowed if include_rare else self._in_vocabulary
        for limit in limits:
            legal = legal & self._cached_guesses_meeting(limit)
        return legal


def _limits_set_by(scorer: Scorer, mode: Mode, guess: str, feedback_code: int) -> Limits:
    """Return the limits that a guess and its feedback code set on later guesses.

    In strict mode the limit is the clue itself. In hard mode, each letter that was marked as
    present must be used at least as often again, and each exact letter must stay in its place.
    """
    if mode is Mode.STRICT:
        return frozenset([ClueLimit(guess, feedback_code)])
    # A feedback code has one base-3 digit for each place in the word, and that digit is a `Mark`.
    marks = [feedback_code // 3**place % 3 for place in range(len(guess))]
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
        # Strict mode: as the secret, the word must give the earlier guess the same feedback.
        return np.asarray(scorer.replies(limit.guess) == limit.feedback_code)
    masks = scorer.masks[limit.symbol]  # for each word, a bit for each place with this letter
    if limit.kind == "place":  # the letter must stand in the place `limit.number`
        required_place_bit = 1 << limit.number
        return np.asarray((masks & required_place_bit) > 0)
    # Otherwise the word must have at least `limit.number` copies of the letter.
    copies_in_each_word = np.bitwise_count(masks)
    return np.asarray(copies_in_each_word >= limit.number)
