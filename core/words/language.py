"""How a language writes its words, and which letters it tells apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.words.letters import fold, unaccented

ENGLISH = "en"
LENGTH = 5
"""The length of the words in every built-in language but English."""


@dataclass(frozen=True, eq=False)
class Language:
    """A language's alphabet and keyboard, and the other ways of writing its letters."""

    code: str
    name: str
    """Its name in English, which is the language of the interface."""
    alphabet: str
    """The letters that count as different. An accent on any other is ignored."""
    keyboard: tuple[str, ...]
    """The rows of its keyboard, from the top."""
    folding: Mapping[str, str] = field(default_factory=dict)
    """What else stands for its letters: œ for oe, or n~ for ñ on a keyboard that lacks it."""

    def fold(self, text: str) -> str:
        """Return text as words are compared: in lower case, with only the alphabet's accents."""
        text = fold(text, self.alphabet)
        for written, letters in self.folding.items():
            text = text.replace(written, letters)
        return "".join(letter if letter in self.alphabet else unaccented(letter) for letter in text)
