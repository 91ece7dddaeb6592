"""Names, abbreviations and contractions, which some word lists have in lower case."""

from dataclasses import dataclass
from pathlib import Path

from assets import load_lexicon
from core import LENGTHS
from core.words.letters import unaccented

from .sources import PACKAGES, download, read

WELL_KNOWN, HIGHEST = 50, 95


@dataclass(frozen=True)
class Names:
    levels: dict[str, int]
    """SCOWL's, by a name's bare form. Lower levels hold commoner names."""

    @classmethod
    def fetch(cls, folder: Path) -> "Names":
        if not (target := folder / PACKAGES["scowl"].sha256).exists():
            download(PACKAGES["scowl"], target)
        everyday = {word for length in LENGTHS for word in load_lexicon(length=length).everyday}
        levels: dict[str, int] = {}
        lists = (target / "usr/share/dict/scowl").iterdir()
        for path in sorted(lists, key=lambda path: path.suffix, reverse=True):
            level, words = int(path.suffix[1:]), read(path).split()
            short = "abbreviations" in path.name
            names = {bare(word) for word in words if short or "'" in word or not word.islower()}
            # Nearly any word is some rare name, and STOCK and COACH are loan words all the same.
            levels |= dict.fromkeys(names - everyday if level > WELL_KNOWN else names, level)
        return cls(levels)

    def has(self, text: str, level: int) -> bool:
        return self.levels.get(bare(text), HIGHEST + 1) <= level


def bare(text: str) -> str:
    return unaccented(text).lower().replace("'", "")
