"""A language's sources.toml: the packages that it is made from, and what each is used for."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Self

from .files import comment, read
from .packages import CLIENTS, Package
from .readers import FREQUENCY_READERS, WORD_READERS, SourceWord


class Use(StrEnum):
    """What is taken from a source."""

    WORDS = "words"
    FORMS = "forms"
    """Words, from a list that doesn't distinguish headwords from inflected forms."""
    UNACCENTED = "unaccented"
    """Words, from a list that has no accents."""
    FREQUENCIES = "frequencies"
    EXTRAS = "extras"


@dataclass(frozen=True)
class WordSource:
    """One file in a pinned package, and how to read it."""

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
    """A pattern for the part to keep, of a licence file that covers much else."""
    capitals: bool = False
    """Whether capitalised words are kept, as German nouns must be, rather than dropped as names."""
    names: int = 0
    """For a list that has names in lower case, the SCOWL level up to which they are left out.

    With 0, none are left out.
    """
    options: dict[str, object] = field(default_factory=dict)
    """The reader's arguments."""

    def __post_init__(self) -> None:
        """Check that the source's client, use and reader are all ones that exist."""
        readers = FREQUENCY_READERS if self.use == Use.FREQUENCIES else WORD_READERS
        self._require_one_of(self.client, CLIENTS)
        self._require_one_of(self.use, list(Use))
        self._require_one_of(self.reader, readers)

    def _require_one_of(self, value: str, known: Collection[str]) -> None:
        if value not in known:
            raise ValueError(f"{self.name}: {value!r} isn't one of {', '.join(known)}")

    @property
    def package(self) -> Package:
        return Package(self.client, self.pin, self.sha256)

    @property
    def licence_path(self) -> str:
        """The path under assets/ of the file that holds this source's licence."""
        return f"licences/{self.name}.txt"

    @property
    def full_credit(self) -> str:
        """The source's credit, followed by the path of its licence file."""
        return f"{self.credit} See {self.licence_path}."

    def words(self, downloads: Path) -> set[SourceWord]:
        """Download the source, and return its entries with their words in lower case.

        A word with a capital letter is left out, as a name or an abbreviation. But if the source
        has `capitals` set, as for German nouns, a word may begin with one.
        """
        path = self.package.fetch(downloads) / self.file
        return {
            entry._replace(word=entry.word.lower())
            for entry in WORD_READERS[self.reader](path, **self.options)
            if entry.word.islower() or (self.capitals and entry.word.istitle())
        }

    def counts(self, downloads: Path) -> dict[str, int]:
        """Download a source of frequencies, and return how often each word is used."""
        path = self.package.fetch(downloads) / self.file
        return FREQUENCY_READERS[self.reader](path, **self.options)

    def terms(self, downloads: Path) -> str:
        """Return the text for this source's licence file: its credit, and then its licence.

        Only the part of the licence that matches `licence_excerpt` is included. Raise `ValueError`
        if nothing matches.
        """
        folder = self.package.fetch(downloads)
        text = "\n".join(read(folder / name) for name in self.licence_files)
        excerpt = re.search(self.licence_excerpt, text, re.DOTALL)
        if not excerpt:
            raise ValueError(f"{self.name}: its licence has no {self.licence_excerpt!r}")
        return f"{self.credit}\n\n{excerpt.group().rstrip()}\n"


@dataclass(frozen=True)
class Recipe:
    """The contents of a language's sources.toml: the sources and thresholds for its word table."""

    licence: str
    """The licence of the table as a whole."""
    answer_zipf: float
    """The minimum frequency of an answer, on the Zipf scale."""
    everyday_zipf: float
    """The minimum frequency of an everyday word, on the Zipf scale."""
    sources: list[WordSource]

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """Read a sources.toml, or raise `ValueError` if it has the wrong keys."""
        settings = tomllib.loads(read(path))
        sections = settings.pop("sources", {})
        try:
            sources = [WordSource(name, **section) for name, section in sections.items()]
            return cls(sources=sources, **settings)
        except TypeError as error:
            raise ValueError(f"{path}: {error}") from error

    def credits(self, language: str) -> str:
        """Return the comment for the top of a word table, with its licence and its sources."""
        return comment(
            f"{language} words, selected and flagged for wordgames-tui. Licence: {self.licence}",
            *(source.full_credit for source in self.sources),
        )
