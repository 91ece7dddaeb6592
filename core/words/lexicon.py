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
    """Which secrets may be drawn: any, or the commonest, middle or rarest third of them."""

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
    """How common each word is, as a Zipf value: the base-10 logarithm of uses per billion."""
    offensive: frozenset[str] = field(default=frozenset(), repr=False)
    """Words that are accepted, but never drawn, and not shown while there is anything else."""
    weights: Mapping[str, float] = field(default_factory=dict, repr=False)
    """How likely each secret is, relative to the others. Without weights, all count equally."""
    everyday: frozenset[str] = field(default=frozenset(), repr=False)
    """The guesses that most people know. If this is empty, every word counts as known."""
    language: Language | None = field(default=None, repr=False)
    """The language to whose alphabet the words are normalized, if there is one."""
    spellings: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The accented spelling of each word that is stored without its accents."""
    inflected: frozenset[str] = field(default=frozenset(), repr=False)
    """Plain plurals, past tenses and the like, which puzzles avoid."""
    extras: Callable[[], Mapping[str, str]] = field(default=dict, repr=False)
    """A function that loads further words, each mapped to its accented spelling.

    A player may guess these words, but they are never secrets or the solver's guesses.
    """

    @classmethod
    def of(cls, secrets: Iterable[str], guesses: Iterable[str] = ()) -> Self:
        """Make a lexicon from any two lists of lower-case words of one length."""
        secrets = _joined_without_duplicates(secrets)
        return cls(secrets, _joined_without_duplicates(secrets, guesses))

    def __contains__(self, word: str) -> bool:
        """Whether a word is in `guesses`. The words from `extras` don't count."""
        return word in self._guess_index

    def accepts(self, word: str) -> bool:
        """Whether a player may guess a word: it is in `guesses`, or among the `extras`.

        The extras are slow to load, so they are consulted last.
        """
        return word in self or word in self.extras()

    def spelling(self, word: str) -> str:
        """Return a stored word with its accents restored. Unknown words are returned unchanged."""
        if word in self.spellings:
            return self.spellings[word]
        # The extra guesses have spellings of their own. They are slow to load, so they are
        # consulted only for a word of the right length that isn't among the ordinary guesses.
        word_length = len(self.guesses[0])
        could_be_extra = len(word) == word_length and word not in self
        if could_be_extra:
            return self.extras().get(word, word)
        return word

    @cached_property
    def _guess_index(self) -> dict[str, None]:
        """The guesses as the keys of a dict, for fast membership tests.

        A set would be slower, because the garbage collector scans every item of a set but skips a
        dict that holds only strings.
        """
        return dict.fromkeys(self.guesses)

    def weight(self, secret: str) -> float:
        """Return a secret's relative probability, which is 1 if the lexicon has no weights."""
        return self.weights.get(secret, _UNLISTED_WEIGHT) if self.weights else 1

    def total_weight(self, secrets: Sequence[str]) -> float:
        """Return the weights of some secrets, added up."""
        return sum(map(self.weight, secrets)) if self.weights else len(secrets)

    @cached_property
    def plausible(self) -> Mapping[str, None]:
        """The secrets that a person might plausibly choose, as dict keys, the likeliest first.

        A secret is plausible if its weight is at least a small share of the highest weight. The
        list stops at `_MOST_PLAUSIBLE` words, except for any more that tie for the highest weight.
        """
        ranked = sorted(self.secrets, key=self.weight, reverse=True)
        top_weight = self.weight(ranked[0])
        plausible: dict[str, None] = {}
        for rank, word in enumerate(ranked):
            is_list_full = rank >= _MOST_PLAUSIBLE
            weight_needed = top_weight if is_list_full else _PLAUSIBLE_SHARE * top_weight
            if self.weight(word) < weight_needed:
                break
            plausible[word] = None
        return plausible

    def is_known(self, word: str) -> bool:
        """Whether a word is fit to suggest to a player: an everyday word, and not offensive.

        If the lexicon has no list of everyday words, every word counts as an everyday one.
        """
        if word in self.offensive:
            return False
        return not self.everyday or word in self.everyday

    def including(self, *secrets: str) -> Self:
        """Return a lexicon in which these words are also possible secrets and legal guesses.

        This lets a saved round go on after its secret has been removed from the word list.
        """
        if set(secrets).issubset(self.secrets):
            return self
        return replace(
            self,
            secrets=_joined_without_duplicates(self.secrets, secrets),
            guesses=_joined_without_duplicates(self.guesses, secrets),
        )

    def widened(self, *words: str) -> Self:
        """Return a lexicon in which every legal guess, and each of `words`, may be the secret.

        The present secrets keep their weights, or get a weight of 1 if there were none. The added
        secrets get no entry in `weights`, and so count as very unlikely.
        """
        weights = self.weights
        if not weights:  # the present secrets are equally likely, and must outweigh the added ones
            weights = dict.fromkeys(self.secrets, 1.0)
        with_added_secrets = self.including(*self.guesses, *words)
        return replace(with_added_secrets, weights=weights)

    def only(self, keep: Callable[[str], bool]) -> Self:
        """Return this lexicon with only the secrets and guesses that pass a test."""
        secrets = tuple(filter(keep, self.secrets))
        guesses = tuple(filter(keep, self.guesses))
        return replace(self, secrets=secrets, guesses=guesses)

    def drawable(self, difficulty: Difficulty = Difficulty.RANDOM) -> Sequence[str]:
        """Return the inoffensive secrets from which one of this difficulty is drawn.

        Easy, medium and hard are the commonest, middle and rarest thirds of the secrets. `RANDOM`,
        or a list too short to divide, gives them all.
        """
        words = [word for word in self.secrets if word not in self.offensive]
        band_count = len(_COMMONEST_FIRST)
        if difficulty is Difficulty.RANDOM or len(words) < band_count:
            return words
        words.sort(key=lambda word: -self.frequency.get(word, 0))
        band = _COMMONEST_FIRST.index(difficulty)
        start = band * len(words) // band_count
        end = (band + 1) * len(words) // band_count
        return words[start:end]


def _joined_without_duplicates(*word_lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain(*word_lists)))
