"""A game's guesses as numbers, worked out once for all its positions."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.games.rules import Rules
from core.solver.tables.scorer import Array, scorer_for


class Guesses:
    def __init__(self, rules: Rules, words: Sequence[str]) -> None:
        self.words = np.array(words := list(words), object)
        self._places = {word: place for place, word in enumerate(words)}
        self.scorer = scorer_for(rules, words)
        self.allowed, self.everyday = standing(rules, words)
        self._kinds = self.scorer.kinds()
        # Of guesses that are alike to the scorer, the most presentable stands for all.
        order = np.lexsort((~self.everyday, ~self.allowed))
        self._stands = np.zeros(len(words), bool)
        self._stands[order[np.unique(self._kinds[order], return_index=True)[1]]] = True

    def besides(self, words: Sequence[str], *, twins: bool) -> Array:
        """The places of the guesses worth having beside these: with or without their `twins`."""
        places = [self._places[word] for word in words if word in self._places]
        wanted = self._stands.copy()
        if not twins:
            wanted &= ~np.isin(self._kinds, self._kinds[places], kind="table")
        wanted[places] = False
        return np.flatnonzero(wanted)


def standing(rules: Rules, words: Sequence[str]) -> tuple[Array, Array]:
    """Whether each word may be advised at all, and whether it is also an everyday one."""
    offensive, everyday = rules.lexicon.offensive, rules.lexicon.everyday
    allowed = np.array([word not in offensive for word in words], bool)
    known = np.array([word in everyday for word in words], bool)
    return allowed, allowed & known if everyday else allowed


@lru_cache(maxsize=4)
def every_guess(rules: Rules) -> Guesses:
    return Guesses(rules, rules.lexicon.guesses)
