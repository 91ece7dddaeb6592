"""Looking words up by what is known of them."""

import fnmatch
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from core.errors import GameError
from core.words.letters import fold

_TO_QUESTION_MARKS = str.maketrans("._", "??")
_WILDCARDS_BY_PART = {"pattern": "?*", "including": "", "excluding": "", "anagram": "?"}


@dataclass(frozen=True)
class Query:
    """What is known of a word. Any part may be left empty.

    A character that has no meaning raises `GameError`.
    """

    pattern: str = ""
    """`?`, `.` or `_` stands for one letter, and `*` for any number."""
    including: str = ""
    """The letters that it has. A letter given twice must be there twice."""
    excluding: str = ""
    """The letters that it lacks."""
    anagram: str = ""
    """Every letter of the word, in any order, with `?` for any that isn't known."""

    def __post_init__(self) -> None:
        for part, wildcards in _WILDCARDS_BY_PART.items():
            object.__setattr__(self, part, _normalize_part(getattr(self, part), wildcards))

    @property
    def length(self) -> int | None:
        """The length of the words that it can match, or None if that isn't fixed."""
        if self.anagram:
            return len(self.anagram)
        if self.pattern and "*" not in self.pattern:
            return len(self.pattern)
        return None

    def select(self, words: Iterable[str]) -> list[str]:
        """Return the words that match every part of the query, in their original order."""
        found = fnmatch.filter(list(words), self.pattern or "*")
        excluded = set(self.excluding)
        found = list(filter(excluded.isdisjoint, found))
        known_anagram_letters = self.anagram.replace("?", "")
        # A word needs the letters to include, and the anagram's. For a letter that is in both, `|`
        # takes the greater of the two counts.
        required_letter_counts = Counter(self.including) | Counter(known_anagram_letters)
        for letter, count in required_letter_counts.items():
            found = [word for word in found if word.count(letter) >= count]
        length = self.length  # set by the anagram or the pattern, or None for any length
        if length:
            found = [word for word in found if len(word) == length]
        return found


def _normalize_part(typed: str, wildcards: str) -> str:
    """Normalize one typed part of a query to lower-case letters and the allowed wildcards.

    `.` and `_` become `?`, and commas and spaces are removed. Raise `GameError` for any other
    character that is neither a letter nor in `wildcards`.
    """
    text = fold(typed).translate(_TO_QUESTION_MARKS)
    text = "".join(text.replace(",", " ").split())
    for character in text:
        if not character.isalpha() and character not in wildcards:
            wanted = "a letter or a wildcard" if wildcards else "a letter"
            raise GameError(f"{character!r} isn't {wanted}")
    return text
