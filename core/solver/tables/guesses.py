"""A game's guesses as arrays, worked out once and shared by the tables of all its positions.

Guesses of one kind, such as anagrams in Jotto, split the candidates alike. A table needs only one
of them, so each kind has a representative.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.games.rules import Rules
from core.solver.tables.arrays import Flags, Indices, first_occurrences
from core.solver.tables.scorer import scorer_for


class Guesses:
    """A list of guesses, with their scorer and flags that say which may be advised."""

    def __init__(self, rules: Rules, words: Sequence[str]) -> None:
        words = list(words)
        self.words = np.array(words, object)
        self.scorer = scorer_for(rules, words)
        self.allowed, self.everyday = allowed_and_everyday(rules, words)
        self._places = {word: place for place, word in enumerate(words)}
        self._kinds = self.scorer.kinds()
        self._is_representative = self._choose_representatives()

    def besides(self, words: Sequence[str], *, keep_same_kind: bool) -> Indices:
        """Return the places of the guesses that are worth adding to a table that has these words.

        A guess of the same kind as one of the words is left out, unless `keep_same_kind` is set.
        """
        places = [self._places[word] for word in words if word in self._places]
        wanted = self._is_representative.copy()
        if not keep_same_kind:
            wanted &= ~np.isin(self._kinds, self._kinds[places], kind="table")
        wanted[places] = False
        return np.flatnonzero(wanted)

    def _choose_representatives(self) -> Flags:
        """Flag one guess of each kind: an everyday one if possible, and else an inoffensive one."""
        best_first = np.lexsort((~self.everyday, ~self.allowed))
        chosen = best_first[first_occurrences(self._kinds[best_first])]
        is_representative = np.zeros(len(self.words), bool)
        is_representative[chosen] = True
        return is_representative


def allowed_and_everyday(rules: Rules, words: Sequence[str]) -> tuple[Flags, Flags]:
    """Return whether each word may be advised at all, and whether it is also an everyday one."""
    offensive = rules.lexicon.offensive
    everyday = rules.lexicon.everyday
    is_allowed = np.array([word not in offensive for word in words], bool)
    if not everyday:
        return is_allowed, is_allowed
    is_everyday = np.array([word in everyday for word in words], bool)
    return is_allowed, is_allowed & is_everyday


@lru_cache(maxsize=4)
def every_guess(rules: Rules) -> Guesses:
    """Return all the guesses that a game accepts."""
    return Guesses(rules, rules.lexicon.guesses)
