"""A language's sources.toml: the packages that it is made from, and what each is used for."""

import re
import textwrap
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .readers import COUNTERS, READERS, Entry
from .sources import CLIENTS, Package, download, read

USES = ("words", "forms", "unaccented", "frequencies", "extras")


@dataclass(frozen=True)
class Source:
    name: str
    client: str
    pin: str
    sha256: str
    file: str
    reader: str
    use: str
    credit: str
    licence_files: list[str]
    licence_excerpt: str = ".*"
    """A pattern, for a licence file that covers much else."""
    capitals: bool = False
    """Whether a word with a capital is more than a name, as German nouns are."""
    names: int = 0
    """For a list that has names in lower case: leave out SCOWL's names up to this level."""
    options: dict[str, Any] = field(default_factory=dict)
    """For the reader."""

    def __post_init__(self) -> None:
        readers = tuple(COUNTERS) if self.use == "frequencies" else tuple(READERS)
        for value, known in (self.client, CLIENTS), (self.use, USES), (self.reader, readers):
            if value not in known:
                raise ValueError(f"{self.name}: {value!r} isn't one of {', '.join(known)}")

    def fetch(self, folder: Path) -> None:
        """Each package goes under its checksum, so sources that share one download it once."""
        if not (target := folder / self.sha256).exists():
            download(Package(CLIENTS[self.client], self.pin, self.sha256), target)

    def entries(self, folder: Path) -> set[Entry]:
        """Its words in lower case, without names and abbreviations."""
        return {
            entry._replace(word=entry.word.lower())
            for entry in READERS[self.reader](folder / self.sha256 / self.file, **self.options)
            if entry.word.islower() or (self.capitals and entry.word.istitle())
        }

    def counts(self, folder: Path) -> dict[str, int]:
        return COUNTERS[self.reader](folder / self.sha256 / self.file, **self.options)

    def terms(self, folder: Path) -> str:
        text = "\n".join(read(folder / self.sha256 / name) for name in self.licence_files)
        if not (found := re.search(self.licence_excerpt, text, re.DOTALL)):
            raise ValueError(f"{self.name}: its licence has no {self.licence_excerpt!r}")
        return f"{self.credit}\n\n{found[0].rstrip()}\n"


@dataclass(frozen=True)
class Recipe:
    licence: str
    """Of the table as a whole."""
    answer_zipf: float
    everyday_zipf: float
    sources: list[Source]

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        fields = tomllib.loads(read(path))
        try:
            sources = [Source(name, **each) for name, each in fields.pop("sources", {}).items()]
            return cls(sources=sources, **fields)
        except TypeError as error:
            raise ValueError(f"{path}: {error}") from error

    def credits(self, language: str) -> str:
        """The comment at the head of the table."""
        return comment(
            f"{language} words, selected and flagged for wordgames-tui. Licence: {self.licence}",
            *(f"{source.credit} See licences/{source.name}.txt." for source in self.sources),
        )


def comment(*paragraphs: str) -> str:
    wrapper = textwrap.TextWrapper(98, break_long_words=False, break_on_hyphens=False)
    return "".join(f"# {line}\n" for text in paragraphs for line in wrapper.wrap(text))
