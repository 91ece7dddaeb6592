"""A language's alphabet, and how typed text is normalized to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.words import letters

ENGLISH = "en"
LENGTH = 5
"""The length of the words in every built-in language but English."""


@dataclass(frozen=True, eq=False)
class Language:
    """A language's alphabet and keyboard, and the other ways of writing its letters."""

    code: str
    name: str
    """Its name in English, which is the language of the interface."""
    own_name: str
    """What its speakers call it."""
    alphabet: str
    """The letters that count as distinct. An accent on any other letter is ignored."""
    keyboard: tuple[str, ...]
    """The rows of its keyboard, from the top."""
    folding: Mapping[str, str] = field(default_factory=dict)
    """Replacements made in typed text, such as œ by oe, or n~ by ñ for keyboards without it."""

    def fold(self, text: str) -> str:
        """Normalize text to the form in which words are stored and compared.

        The result is in lower case, has the `folding` replacements made, and keeps an accent only
        if the accented letter is in the alphabet. In Spanish, "CAÑÓN" becomes "cañon".
        """
        text = letters.fold(text, self.alphabet)  # the module's function, shared by all languages
        for written, replacement in self.folding.items():
            text = text.replace(written, replacement)
        return "".join(
            letter if letter in self.alphabet else letters.unaccented(letter) for letter in text
        )
