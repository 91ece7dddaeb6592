"""Looking words up by what is known of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import filter as matching

from core.errors import GameError
from core.words.letters import fold

_WILDCARDS = str.maketrans("._", "??")


@dataclass(frozen=True)
class Query:
    """Any part may be left empty. Raises `GameError` for a character that has no meaning."""

    pattern: str = ""
    """`?`, `.` or `_` stands for one letter, and `*` for any number."""
    including: str = ""
    """A letter given twice must be there twice."""
    excluding: str = ""
    anagram: str = ""
    """Every letter of the word, in any order, with `?` for any that isn't known."""

    def __post_init__(self) -> None:
        signs = {"pattern": "?*", "including": "", "excluding": "", "anagram": "?"}
        for name, allowed in signs.items():
            text = fold(getattr(self, name)).translate(_WILDCARDS)
            text = "".join(text.replace(",", " ").split())
            for character in text:
                if not character.isalpha() and character not in allowed:
                    wanted = "a letter or a wildcard" if allowed else "a letter"
                    raise GameError(f"{character!r} isn't {wanted}")
            object.__setattr__(self, name, text)

    @property
    def length(self) -> int | None:
        """Of the words that it can match, if that is fixed."""
        return len(self.anagram) or ("*" not in self.pattern and len(self.pattern)) or None

    def select(self, words: Iterable[str]) -> list[str]:
        needed = Counter(self.including) | Counter(self.anagram.replace("?", ""))
        found = matching(list(words), self.pattern or "*")
        found = list(filter(set(self.excluding).isdisjoint, found))
        for letter, count in needed.items():
            found = [word for word in found if word.count(letter) >= count]
        return [word for word in found if len(word) == (self.length or len(word))]
