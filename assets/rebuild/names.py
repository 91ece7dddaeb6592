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
    """The names that SCOWL knows."""

    levels: dict[str, int]
    """Each name's level, by its form in lower case without accents or apostrophes."""

    @classmethod
    def fetch(cls, downloads: Path) -> Self:
        everyday = {word for length in LENGTHS for word in load_lexicon(length=length).everyday}
        levels: dict[str, int] = {}
        # The lower levels come last, so that a name keeps its lowest.
        for path in sorted(scowl_lists(downloads).iterdir(), key=_level_of_list, reverse=True):
            level = _level_of_list(path)
            names = _names_in_list(path)
            # Nearly any word is some rare name, and STOCK and COACH are loan words all the same.
            if level > WELL_KNOWN_LEVEL:
                names -= everyday
            levels |= dict.fromkeys(names, level)
        return cls(levels)

    def has(self, text: str, level: int) -> bool:
        """Whether a text is a name at this level or a commoner one."""
        name = _bare(text)
        return name in self.levels and self.levels[name] <= level


def _level_of_list(path: Path) -> int:
    return int(path.suffix.removeprefix("."))


def _names_in_list(path: Path) -> set[str]:
    """Return all of a list of abbreviations, or else the words with a capital or an apostrophe."""
    words = read(path).split()
    if "abbreviations" not in path.name:
        words = [word for word in words if "'" in word or not word.islower()]
    return set(map(_bare, words))


def _bare(text: str) -> str:
    return unaccented(text).lower().replace("'", "")
