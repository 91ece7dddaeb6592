"""The words that a game is played with."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Self

from core.words.language import Language

LENGTHS = range(4, 12)
"""How many letters a word may have."""

_UNLISTED_WEIGHT = 0.0002  # for a secret that the weights don't name
_PLAUSIBLE_SHARE = 0.03  # of the likeliest secret's weight, which a plausible secret must have
_MOST_PLAUSIBLE = 4_000  # beyond so many, only a tie with the likeliest secret is plausible


class Difficulty(StrEnum):
    """The third of the secrets to draw from, by how often they are used."""

    RANDOM = "random"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


_COMMONEST_FIRST = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A word list: the possible secrets, likeliest first, and the guesses, which include them."""

    secrets: Sequence[str] = field(repr=False)
    guesses: Sequence[str] = field(repr=False)
    frequency: Mapping[str, float] = field(default_factory=dict, repr=False)
    """Zipf values: the base-10 logarithm of uses per billion words."""
    offensive: frozenset[str] = field(default=frozenset(), repr=False)
    """Words that are accepted, but never drawn, and not shown while there is anything else."""
    weights: Mapping[str, float] = field(default_factory=dict, repr=False)
    """How likely each secret is, relative to the others. Without weights, all count equally."""
    everyday: frozenset[str] = field(default=frozenset(), repr=False)
    """The guesses that most people know. Without any, all count as such."""
    language: Language | None = field(default=None, repr=False)
    """The language that has folded these words, if any has."""
    spellings: Mapping[str, str] = field(default_factory=dict, repr=False)
    """How the words that have accents are written, letter for letter."""
    inflected: frozenset[str] = field(default=frozenset(), repr=False)
    """Plain plurals, past tenses and the like, which puzzles avoid."""
    extras: Callable[[], Mapping[str, str]] = field(default=dict, repr=False)
    """A function that loads more words, with their spellings. Only a player may guess them."""

    @classmethod
    def of(cls, secrets: Iterable[str], guesses: Iterable[str] = ()) -> Self:
        """Make a lexicon from any two lists of lower-case words of one length."""
        secrets = _joined_without_duplicates(secrets)
        return cls(secrets, _joined_without_duplicates(secrets, guesses))

    def __contains__(self, word: str) -> bool:
        """Whether a word is one of the listed guesses, which the extras are not."""
        return word in self._guess_index

    def accepts(self, word: str) -> bool:
        """Whether a word may be played. The extras are loaded only for one that isn't listed."""
        return word in self or word in self.extras()

    def spelling(self, word: str) -> str:
        """Return a word with its accents. Anything that isn't a known word stays as it is."""
        if word in self.spellings:
            return self.spellings[word]
        could_be_extra = len(word) == len(self.guesses[0]) and word not in self
        if could_be_extra:
            return self.extras().get(word, word)
        return word

    @cached_property
    def _guess_index(self) -> dict[str, None]:
        """The guesses as keys. The garbage collector would go through a set word by word."""
        return dict.fromkeys(self.guesses)

    def weight(self, secret: str) -> float:
        """Return how likely a secret is, relative to the others."""
        return self.weights.get(secret, _UNLISTED_WEIGHT) if self.weights else 1

    def total_weight(self, secrets: Sequence[str]) -> float:
        """Return the weights of some secrets, added up."""
        return sum(map(self.weight, secrets)) if self.weights else len(secrets)

    @cached_property
    def plausible(self) -> Mapping[str, None]:
        """The secrets that somebody might really set, as keys, the likeliest first."""
        ranked = sorted(self.secrets, key=self.weight, reverse=True)
        top_weight = self.weight(ranked[0])
        plausible: dict[str, None] = {}
        for rank, word in enumerate(ranked):
            share_needed = _PLAUSIBLE_SHARE if rank < _MOST_PLAUSIBLE else 1
            if self.weight(word) < share_needed * top_weight:
                break
            plausible[word] = None
        return plausible

    def is_known(self, word: str) -> bool:
        """Whether a coach may name a word, and expect a player to know it."""
        if word in self.offensive:
            return False
        return not self.everyday or word in self.everyday

    def including(self, *secrets: str) -> Self:
        """Return this lexicon with more secrets, such as one that it lost after a round began."""
        if set(secrets).issubset(self.secrets):
            return self
        return replace(
            self,
            secrets=_joined_without_duplicates(self.secrets, secrets),
            guesses=_joined_without_duplicates(self.guesses, secrets),
        )

    def widened(self, *words: str) -> Self:
        """Return this lexicon with these words and every guess as barely possible secrets."""
        weights = self.weights or dict.fromkeys(self.secrets, 1.0)
        return replace(self.including(*self.guesses, *words), weights=weights)

    def only(self, keep: Callable[[str], bool]) -> Self:
        """Return this lexicon with only the secrets and guesses that pass a test."""
        secrets = tuple(filter(keep, self.secrets))
        guesses = tuple(filter(keep, self.guesses))
        return replace(self, secrets=secrets, guesses=guesses)

    def drawable(self, difficulty: Difficulty = Difficulty.RANDOM) -> Sequence[str]:
        """Return the words from which a secret of this difficulty is drawn."""
        words = [word for word in self.secrets if word not in self.offensive]
        parts = len(_COMMONEST_FIRST)
        if difficulty is Difficulty.RANDOM or len(words) < parts:
            return words
        words.sort(key=lambda word: -self.frequency.get(word, 0))
        part = _COMMONEST_FIRST.index(difficulty)
        start = part * len(words) // parts
        end = (part + 1) * len(words) // parts
        return words[start:end]


def _joined_without_duplicates(*word_lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain(*word_lists)))
