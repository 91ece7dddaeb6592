"""The words that a game is played with."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from core.words.language import Language

LENGTHS = range(4, 12)
"""How many letters a word may have."""

_OUTSIDER = 0.0002  # the weight of a secret that the weights don't name
_PLAUSIBLE = 0.03  # of the likeliest secret's weight
_MOST_PLAUSIBLE = 4_000


class Difficulty(StrEnum):
    """Which third of the secrets to draw from, by how often they are used."""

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
    weights: Mapping[str, float] = field(default_factory=dict, repr=False)
    """How likely each secret is, relative to the others. Without weights, all count equally."""
    everyday: frozenset[str] = field(default=frozenset(), repr=False)
    """The guesses that most people know. Without any, all count as such."""
    language: Language | None = field(default=None, repr=False)
    """If it has one, its words are folded as that language folds them."""
    spellings: Mapping[str, str] = field(default_factory=dict, repr=False)
    """How the words that have accents are written, letter for letter."""
    inflected: frozenset[str] = field(default=frozenset(), repr=False)
    """Plain plurals, past tenses and the like, which puzzles avoid."""
    extras: Callable[[], Mapping[str, str]] = field(default=dict, repr=False)
    """Loads more words that may be played, with their spellings. They are guesses and no more."""

    @classmethod
    def of(cls, secrets: Iterable[str], guesses: Iterable[str] = ()) -> Self:
        """A lexicon from any two lists of lower-case words of one length."""
        secrets = tuple(dict.fromkeys(secrets))
        return cls(secrets, tuple(dict.fromkeys((*secrets, *guesses))))

    def __contains__(self, word: str) -> bool:
        return word in self._accepted

    def accepts(self, word: str) -> bool:
        """Whether it may be played. The extras are loaded only for a word that isn't listed."""
        return word in self or word in self.extras()

    def spelling(self, word: str) -> str:
        """With its accents."""
        if word in self.spellings:
            return self.spellings[word]
        listed = len(word) != len(self.guesses[0]) or word in self
        return word if listed else self.extras().get(word, word)

    @cached_property
    def _accepted(self) -> dict[str, None]:
        """Not a set, which the garbage collector would go through word by word."""
        return dict.fromkeys(self.guesses)

    def weight(self, secret: str) -> float:
        return self.weights.get(secret, _OUTSIDER) if self.weights else 1

    @cached_property
    def plausible(self) -> Mapping[str, None]:
        """Of weighted secrets, those that somebody might really set, the likeliest first."""
        ranked = sorted(self.secrets, key=self.weight, reverse=True)
        top = self.weight(ranked[0])
        return dict.fromkeys(
            word
            for place, word in enumerate(ranked)
            if self.weight(word) >= (_PLAUSIBLE * top if place < _MOST_PLAUSIBLE else top)
        )

    def is_known(self, word: str) -> bool:
        """Whether a coach may name it, and expect a player to know it."""
        return word not in self.offensive and (not self.everyday or word in self.everyday)

    def including(self, *secrets: str) -> Self:
        """This lexicon with more secrets, such as one that it has lost since a round began."""
        if not set(secrets).difference(self.secrets):
            return self
        more = tuple(dict.fromkeys((*self.secrets, *secrets)))
        return replace(self, secrets=more, guesses=tuple(dict.fromkeys((*self.guesses, *secrets))))

    def widened(self, *words: str) -> Self:
        """For a secret from elsewhere: these words and every guess become barely possible."""
        weights = self.weights or dict.fromkeys(self.secrets, 1.0)
        return replace(self.including(*self.guesses, *words), weights=weights)

    def only(self, keep: Callable[[str], bool]) -> Self:
        secrets, guesses = (tuple(filter(keep, words)) for words in (self.secrets, self.guesses))
        return replace(self, secrets=secrets, guesses=guesses)

    def drawable(self, difficulty: Difficulty = Difficulty.RANDOM) -> Sequence[str]:
        """The words from which a secret of this difficulty is drawn."""
        words = [word for word in self.secrets if word not in self.offensive]
        if difficulty is Difficulty.RANDOM or len(words) < 3:
            return words
        words.sort(key=lambda word: -self.frequency.get(word, 0))
        third = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD).index(difficulty)
        return words[third * len(words) // 3 : (third + 1) * len(words) // 3]
