"""The words that a game is played with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self


class Difficulty(StrEnum):
    """Which third of the secrets to draw from, by frequency in English."""

    RANDOM = "random"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Possible secrets, likeliest first, and the accepted guesses, which include them."""

    secrets: Sequence[str] = field(repr=False)
    guesses: Sequence[str] = field(repr=False)
    frequency: Mapping[str, float] = field(default_factory=dict, repr=False)
    """Zipf values: the base-10 logarithm of uses per billion words."""
    offensive: frozenset[str] = field(default=frozenset(), repr=False)
    """Accepted as guesses, but never drawn, and not shown while there is anything else."""

    @classmethod
    def of(cls, secrets: Iterable[str], guesses: Iterable[str] = ()) -> Self:
        """A lexicon from any two lists of lower-case words of one length."""
        secrets = tuple(dict.fromkeys(secrets))
        return cls(secrets, tuple(dict.fromkeys((*secrets, *guesses))))

    def __contains__(self, word: str) -> bool:
        return word in self._accepted

    @cached_property
    def _accepted(self) -> frozenset[str]:
        return frozenset(self.guesses)

    def including(self, secret: str) -> Self:
        """This lexicon, with a secret that it may have lost since a round began."""
        if secret in self.secrets:
            return self
        guesses = self.guesses if secret in self else (*self.guesses, secret)
        return replace(self, secrets=(*self.secrets, secret), guesses=guesses)

    def drawable(self, difficulty: Difficulty = Difficulty.RANDOM) -> Sequence[str]:
        """The words from which a secret of this difficulty is drawn."""
        words = [word for word in self.secrets if word not in self.offensive]
        if difficulty is Difficulty.RANDOM or len(words) < 3:
            return words
        words.sort(key=lambda word: -self.frequency.get(word, 0))
        third = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD).index(difficulty)
        return words[third * len(words) // 3 : (third + 1) * len(words) // 3]
