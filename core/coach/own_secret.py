"""How hard the secret that a player chose is to find, and the words that it hides among."""

from dataclasses import dataclass
from functools import cached_property

from core.games.rules import Rules, in_common

_NOTABLE_DIFFERENCE = 0.4  # guesses; the estimates for single words are about this uncertain


@dataclass(frozen=True)
class SecretRating:
    """The guesses that a strong opponent needs for one secret, beside those for a usual one."""

    rules: Rules
    secret: str
    expected: float
    usual: float

    @property
    def is_hard(self) -> bool:
        return self._extra_guesses >= _NOTABLE_DIFFERENCE

    @property
    def is_easy(self) -> bool:
        return self._extra_guesses <= -_NOTABLE_DIFFERENCE

    @property
    def _extra_guesses(self) -> float:
        """The difference between the two figures as they are shown, to one decimal place."""
        return round(round(self.expected, 1) - round(self.usual, 1), 1)

    @property
    def is_familiar(self) -> bool:
        return self.rules.lexicon.is_known(self.secret)

    @property
    def anagrams(self) -> list[str]:
        """The familiar words that have all the secret's letters, and yet wouldn't win."""
        words = self._familiar_words_sharing(len(self.secret))
        return [word for word in words if not self.rules.wins(word, self.secret)]

    @property
    def neighbours(self) -> list[str]:
        """The familiar words that have all but one of the secret's letters, the likeliest first."""
        return self._familiar_words_sharing(len(self.secret) - 1)

    def _familiar_words_sharing(self, count: int) -> list[str]:
        return [word for word, shared in self._letters_shared.items() if shared == count]

    @cached_property
    def _letters_shared(self) -> dict[str, int]:
        """The number of letters that each familiar word has in common with the secret."""
        lexicon = self.rules.lexicon
        familiar = filter(lexicon.is_known, lexicon.secrets)
        return {word: in_common(word, self.secret) for word in familiar}

    @property
    def neighbours_share(self) -> float:
        """The share of all the familiar words that are the secret's neighbours."""
        return len(self.neighbours) / max(len(self._letters_shared), 1)

    def share_with(self, letter: str) -> float:
        """Return the share of the familiar words that have a letter."""
        count = sum(letter in word for word in self._letters_shared)
        return count / max(len(self._letters_shared), 1)
