"""A game's words, taken from the player's own files."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Self

from assets import load_lexicon
from core import LENGTHS, Lexicon


@dataclass(frozen=True)
class OwnWords:
    """Either list may be empty, and the built-in one then stands in for it."""

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]

    @classmethod
    def restored(cls, key: str, stored: Any) -> Self | None:
        """The inverse of `stored`, or None if the value isn't what the key stands for."""
        try:
            lists = (tuple(stored[name].split()) for name in ("answers", "guesses"))
            own = cls(key.rpartition("@")[0], *lists)
            words = own.answers + own.guesses
            sound = own.length in LENGTHS and {*map(len, words)} == {own.length}
            return own if sound and own.key == key else None
        except (AttributeError, LookupError, TypeError, UnicodeError):
            return None

    @property
    def stored(self) -> dict[str, str]:
        return {"answers": " ".join(self.answers), "guesses": " ".join(self.guesses)}

    @cached_property
    def key(self) -> str:
        """Names the content, so that an edited file is another list."""
        digest = hashlib.sha256("/".join(self.stored.values()).encode()).hexdigest()
        return f"{self.name}@{digest[:12]}"

    @property
    def length(self) -> int:
        return len((self.answers or self.guesses)[0])

    @cached_property
    def widened(self) -> Lexicon:
        return self.lexicon.widened()

    @cached_property
    def lexicon(self) -> Lexicon:
        if self.answers and self.guesses:
            return Lexicon.of(self.answers, self.guesses)
        built_in = load_lexicon(length=self.length)
        if self.guesses:
            own = Lexicon.of(built_in.secrets, self.guesses)
            return replace(own, frequency=built_in.frequency)
        latin = not set(ascii_lowercase).isdisjoint("".join(self.answers))
        own = Lexicon.of(self.answers, built_in.guesses if latin else ())
        offensive = built_in.offensive.difference(self.answers)
        everyday = built_in.everyday.union(self.answers)
        return replace(own, frequency=built_in.frequency, offensive=offensive, everyday=everyday)
