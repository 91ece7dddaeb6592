"""A game's guesses as arrays, worked out once and shared by the tables of all its positions.

Equivalent guesses, such as anagrams in Jotto, split the candidates in the same way. A table needs
only one of them, so each class of equivalent guesses has a representative.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.games.rules import Rules
from core.solver.tables.arrays import Flags, Indices, first_occurrences
from core.solver.tables.scorer import scorer_for


class Guesses:
    """A list of guesses, with their scorer and flags that say which may be suggested."""

    def __init__(self, rules: Rules, words: Sequence[str]) -> None:
        """Work out what the solver needs to know about each of these words as a guess."""
        words = list(words)
        self.words = np.array(words, object)
        self.scorer = scorer_for(rules, words)
        # Each has a flag for every guess: `allowed` if it is inoffensive, and `everyday` if it is
        # also a familiar word.
        self.allowed, self.everyday = allowed_and_everyday(rules, words)
        self._indices = {word: index for index, word in enumerate(words)}
        self._classes = self.scorer.equivalence_classes()
        """A number for each guess, which is shared by equivalent ones, such as Jotto's anagrams."""
        self._is_representative = self._choose_representatives()

    def indices_to_add(self, words: Sequence[str], *, keep_equivalent: bool) -> Indices:
        """Return the indices of the guesses to add to a table that already has these words.

        There is one guess for each class of equivalent guesses, such as anagrams in Jotto. A class
        that has one of `words` in it is left out, unless `keep_equivalent` is set.
        """
        indices_in_table = [self._indices[word] for word in words if word in self._indices]
        is_wanted = self._is_representative.copy()  # one guess of each class
        if not keep_equivalent:
            classes_in_table = self._classes[indices_in_table]
            has_equivalent_in_table = np.isin(self._classes, classes_in_table, kind="table")
            is_wanted &= ~has_equivalent_in_table
        is_wanted[indices_in_table] = False
        return np.flatnonzero(is_wanted)

    def _choose_representatives(self) -> Flags:
        """Return a flag for each guess, which is set for one guess in each equivalence class.

        An everyday word is preferred, and failing that an inoffensive one.
        """
        is_offensive = ~self.allowed
        is_rare = ~self.everyday
        # These are the guesses' indices: everyday words, then rare ones, then offensive ones.
        best_first = np.lexsort((is_rare, is_offensive))  # the last key is the main one
        classes_in_that_order = self._classes[best_first]
        first_of_each_class = first_occurrences(classes_in_that_order)
        chosen = best_first[first_of_each_class]
        is_representative = np.zeros(len(self.words), bool)
        is_representative[chosen] = True
        return is_representative


def allowed_and_everyday(rules: Rules, words: Sequence[str]) -> tuple[Flags, Flags]:
    """Return two flags for each word: whether it is inoffensive, and whether it is everyday too.

    If the game has no list of everyday words, every inoffensive word counts as everyday.
    """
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
