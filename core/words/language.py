"""How a language writes its words, and which letters it tells apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.words.letters import fold, unaccented

ENGLISH = "en"
LENGTH = 5
"""Of the words of every built-in language but English."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    """In English, as the interface is."""
    alphabet: str
    """The letters that count as different. An accent on any other is ignored."""
    keyboard: tuple[str, ...]
    """Its rows, from the top."""
    folding: Mapping[str, str] = field(default_factory=dict)
    """What else stands for its letters: œ for oe, or n~ for ñ on a keyboard that lacks it."""

    def fold(self, text: str) -> str:
        """As words are compared."""
        text = fold(text, self.alphabet)
        for written, letters in self.folding.items():
            text = text.replace(written, letters)
        return "".join(c if c in self.alphabet else unaccented(c) for c in text)
