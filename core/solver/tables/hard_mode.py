"""Which guesses hard and strict mode still allow, for many guesses at once."""

from functools import lru_cache, partial

import numpy as np

from core.games.rules import Mark, Rules
from core.games.wordle import Mode, Wordle
from core.solver.tables.scorer import Array, Scorer

Limit = tuple[str, int | str, int]
"""("at", symbol, mask) and ("has", symbol, count) if hard; ("fits", guess, reply) if strict."""
Limits = frozenset[Limit]


class HardModeFilter:
    """Limits are small sets, so that two lines of play under the same limits share their work."""

    def __init__(self, rules: Rules, scorer: Scorer, allowed: Array, usual: Array) -> None:
        """Of the `allowed` guesses, those that aren't `usual` are only played at need."""
        self.mode = rules.mode if isinstance(rules, Wordle) else Mode.NORMAL
        self._allowed, self._usual = allowed, usual
        self.restricts = self.mode is not Mode.NORMAL
        self._meeting = lru_cache(maxsize=1024)(partial(_meet, scorer))
        self._set_by = lru_cache(maxsize=1 << 14)(partial(_limits, scorer, self.mode))

    def after(self, limits: Limits, guess: str, code: int) -> Limits:
        return limits | self._set_by(guess, code) if self.restricts else limits

    def legal(self, limits: Limits, *, rare: bool = False) -> Array:
        """Whether each guess may be played."""
        legal = self._allowed if rare else self._usual
        for limit in limits:
            legal = legal & self._meeting(limit)
        return legal


def _limits(scorer: Scorer, mode: Mode, guess: str, code: int) -> Limits:
    if mode is Mode.STRICT:
        return frozenset([("fits", guess, code)])
    marks, limits = [code // 3**place % 3 for place in range(len(guess))], set[Limit]()
    for symbol, mask in scorer.places(guess).items():
        found = [place for place, mark in enumerate(marks) if mark and mask >> place & 1]
        limits.update(("has", symbol, count + 1) for count in range(len(found)))
        limits.update(("at", symbol, 1 << place) for place in found if marks[place] == Mark.EXACT)
    return frozenset(limits)


def _meet(scorer: Scorer, limit: Limit) -> Array:
    kind, subject, value = limit
    if isinstance(subject, str):
        return np.asarray(scorer.replies(subject) == value)
    masks = scorer.masks[subject]
    return np.asarray(masks & value > 0 if kind == "at" else np.bitwise_count(masks) >= value)
