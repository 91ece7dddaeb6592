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
    """A player's own answers and guesses. If either is empty, the built-in list stands in."""

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]

    @classmethod
    def restored(cls, key: str, stored: Any) -> Self | None:
        """Rebuild a list from its `stored` form. Return None if that doesn't match its key."""
        name, _, _digest = key.rpartition("@")
        try:
            answers = tuple(stored["answers"].split())
            guesses = tuple(stored["guesses"].split())
            own = cls(name, answers, guesses)
            lengths = {len(word) for word in answers + guesses}
            is_sound = len(lengths) == 1 and own.length in LENGTHS and own.key == key
        except (AttributeError, LookupError, TypeError, UnicodeError):
            return None
        return own if is_sound else None

    @property
    def stored(self) -> dict[str, str]:
        """The words in the form in which the history and its exports keep them."""
        return {"answers": " ".join(self.answers), "guesses": " ".join(self.guesses)}

    @cached_property
    def key(self) -> str:
        """The list's name with a digest of its words, so that an edited file is another list."""
        words = "/".join(self.stored.values())
        digest = hashlib.sha256(words.encode()).hexdigest()
        return f"{self.name}@{digest[:_DIGEST_CHARACTERS]}"

    @property
    def length(self) -> int:
        """The number of letters that each of the words has."""
        words = self.answers if self.answers else self.guesses
        return len(words[0])

    @cached_property
    def widened(self) -> Lexicon:
        """The lexicon in which every guess may be the secret."""
        return self.lexicon.widened()

    @cached_property
    def lexicon(self) -> Lexicon:
        """The words to play with, including the built-in ones for a list that is empty."""
        if self.answers and self.guesses:
            return Lexicon.of(self.answers, self.guesses)
        built_in = load_lexicon(length=self.length)
        if self.guesses:
            lexicon = Lexicon.of(built_in.secrets, self.guesses)
            return replace(lexicon, frequency=built_in.frequency)
        return self._answers_with_guesses_from(built_in)

    def _answers_with_guesses_from(self, built_in: Lexicon) -> Lexicon:
        """Return a lexicon of the own answers, with the built-in guesses if their script suits."""
        letters = set("".join(self.answers))
        if letters.isdisjoint(ascii_lowercase):
            lexicon = Lexicon.of(self.answers)
        else:
            lexicon = Lexicon.of(self.answers, built_in.guesses)
            lexicon = replace(lexicon, extras=built_in.extras)
        # A word that the player has listed is neither hidden as offensive nor avoided as rare.
        return replace(
            lexicon,
            frequency=built_in.frequency,
            offensive=built_in.offensive.difference(self.answers),
            everyday=built_in.everyday.union(self.answers),
        )
