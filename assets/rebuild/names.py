"""Names, abbreviations and contractions, which some word lists have in lower case."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from assets import load_lexicon
from core import LENGTHS
from core.words.letters import unaccented

from .english_sources import scowl_lists
from .files import read

# SCOWL's lower levels hold commoner names.
WELL_KNOWN_LEVEL = 50
HIGHEST_LEVEL = 95


@dataclass(frozen=True)
class Names:
    """The proper names, abbreviations and contractions in the SCOWL word lists."""

    levels: dict[str, int]
    """The SCOWL level of each name, in lower case without accents or apostrophes. Higher is rarer.
    """

    @classmethod
    def fetch(cls, downloads: Path) -> Self:
        """Download the SCOWL word lists, and collect their names with the level of each."""
        everyday = {word for length in LENGTHS for word in load_lexicon(length=length).everyday}
        levels: dict[str, int] = {}
        # The lower levels come last, so that a name keeps its lowest.
        for path in sorted(scowl_lists(downloads).iterdir(), key=_level_of_list, reverse=True):
            level = _level_of_list(path)
            names = _names_in_list(path)
            # Many everyday words, such as STOCK and COACH, are also rare names. Counting them as
            # names would keep them from being accepted as loan words in other languages.
            if level > WELL_KNOWN_LEVEL:
                names -= everyday
            levels |= dict.fromkeys(names, level)
        return cls(levels)

    def has(self, text: str, max_level: int) -> bool:
        """Whether a text is a name whose SCOWL level is at most `max_level`. Higher is rarer."""
        name = _normalised(text)
        return name in self.levels and self.levels[name] <= max_level


def _level_of_list(path: Path) -> int:
    """Return the level of a SCOWL file, which is its extension, as in `english-words.35`."""
    return int(path.suffix.removeprefix("."))


def _names_in_list(path: Path) -> set[str]:
    """Return the names, abbreviations and contractions in one SCOWL file, normalised.

    In a file of abbreviations, that is every word. In any other, it is the words that have a
    capital letter or an apostrophe.
    """
    words = read(path).split()
    if "abbreviations" not in path.name:
        words = [word for word in words if "'" in word or not word.islower()]
    return set(map(_normalised, words))


def _normalised(text: str) -> str:
    """Return a text in lower case, without accents or apostrophes."""
    return unaccented(text).lower().replace("'", "")
