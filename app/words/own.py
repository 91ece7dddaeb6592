"""A game's words, taken from the player's own files."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Self

from assets import load_lexicon
from core import LENGTHS, Lexicon

_DIGEST_CHARACTERS = 12
"""How much of the words' digest a key has. Stored rounds name their lists by it."""


@dataclass(frozen=True)
class OwnWords:
    """A player's own lists of answers and guesses. If one is empty, the built-in list is used."""

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]

    @classmethod
    def restored(cls, key: str, stored: Any) -> Self | None:
        """Rebuild a word list from its `key` and the JSON value that its `stored` property gave.

        Return None if the value is malformed, its words aren't all of one playable length, or their
        digest doesn't match the one in the key.
        """
        name, _, _digest = key.rpartition("@")
        try:
            answers = tuple(stored["answers"].split())
            guesses = tuple(stored["guesses"].split())
            own = cls(name, answers, guesses)
            lengths = {len(word) for word in answers + guesses}
            is_valid = len(lengths) == 1 and own.length in LENGTHS and own.key == key
        except (AttributeError, LookupError, TypeError, UnicodeError):
            return None
        return own if is_valid else None

    @property
    def stored(self) -> dict[str, str]:
        """The words in the form in which the history and its exports keep them."""
        return {"answers": " ".join(self.answers), "guesses": " ".join(self.guesses)}

    @cached_property
    def key(self) -> str:
        """The list's identifier, as `name@digest`. Editing the words gives a different key."""
        stored = self.stored
        words = f"{stored['answers']}/{stored['guesses']}"
        digest = hashlib.sha256(words.encode()).hexdigest()
        return f"{self.name}@{digest[:_DIGEST_CHARACTERS]}"

    @property
    def length(self) -> int:
        """The number of letters that each of the words has."""
        words = self.answers if self.answers else self.guesses
        return len(words[0])

    @cached_property
    def widened(self) -> Lexicon:
        """A version of `lexicon` in which every allowed guess is also a possible secret."""
        return self.lexicon.widened()

    @cached_property
    def lexicon(self) -> Lexicon:
        """The words to play with. Built-in ones fill in for missing answers or guesses."""
        if self.answers and self.guesses:
            return Lexicon.of(self.answers, self.guesses)
        built_in = load_lexicon(length=self.length)
        if self.guesses:  # only the answers are missing
            lexicon = Lexicon.of(built_in.secrets, self.guesses)
            return replace(lexicon, frequency=built_in.frequency)
        return self._answers_with_guesses_from(built_in)  # only the guesses are missing

    def _answers_with_guesses_from(self, built_in: Lexicon) -> Lexicon:
        """Return a lexicon with the player's answers as its secrets, and the built-in guesses.

        If the answers have none of the letters a to z, the built-in English guesses would be
        useless, so only the answers can be guessed.
        """
        letters = set("".join(self.answers))
        if letters.isdisjoint(ascii_lowercase):
            lexicon = Lexicon.of(self.answers)
        else:
            lexicon = Lexicon.of(self.answers, built_in.guesses)
            # The `extras` are further words that a player may guess, but the solver never does.
            lexicon = replace(lexicon, extras=built_in.extras)
        # A word that the player has listed is neither hidden as offensive nor avoided as rare.
        return replace(
            lexicon,
            frequency=built_in.frequency,
            offensive=built_in.offensive.difference(self.answers),
            everyday=built_in.everyday.union(self.answers),
        )
