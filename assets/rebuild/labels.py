"""Reading the labels: lists of single words, kept in labels/, that override the general rules."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

from .files import data_lines
from .wordnet import Sense


@dataclass(frozen=True)
class EnglishLabels:
    """The exceptions to the rules for English, such as words to add as answers or to exclude.

    Each field is read from a file of the same name in labels/.
    """

    extra_answers: set[str]
    extra_guesses: set[str]
    not_answers: set[str]
    not_everyday: set[str]
    not_inflected: set[str]
    offensive: set[str]
    definitions: dict[str, Sense]

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Read the files in a folder. definitions.tsv has a word, part of speech and meaning."""
        rows = [line.split("\t") for line in data_lines(folder / "definitions.tsv")]
        return cls(
            extra_answers=_read_words(folder / "extra-answers.txt"),
            extra_guesses=_read_words(folder / "extra-guesses.txt"),
            not_answers=_read_words(folder / "not-answers.txt"),
            not_everyday=_read_words(folder / "not-everyday.txt"),
            not_inflected=_read_words(folder / "not-inflected.txt"),
            offensive=_read_words(folder / "offensive.txt"),
            definitions={word: Sense(part, gloss) for word, part, gloss in rows},
        )

    def words(self) -> set[str]:
        """Return every word that appears in any of the files of labels."""
        return self.offensive.union(
            self.extra_answers,
            self.extra_guesses,
            self.not_answers,
            self.not_everyday,
            self.not_inflected,
            self.definitions,
        )


@dataclass(frozen=True)
class LanguageLabels:
    """The exceptions to the rules for a language other than English, such as words to exclude.

    Each field is read from a file of the same name, and is empty if that file is missing.
    """

    extra_answers: set[str]
    extra_guesses: set[str]
    not_answers: set[str]
    not_everyday: set[str]
    not_guesses: set[str]
    offensive: set[str]
    spellings: set[str]

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Read each field from its file in a folder: `not_answers` from not-answers.txt.

        A field whose file is missing is empty.
        """
        labels = {}
        for field in fields(cls):
            path = folder / f"{field.name.replace('_', '-')}.txt"
            labels[field.name] = _read_words(path) if path.exists() else set()
        return cls(**labels)

    def words(self) -> set[str]:
        """Return every word that appears in any of the files of labels."""
        return {word for words in vars(self).values() for word in words}


def _read_words(path: Path) -> set[str]:
    return {word for line in data_lines(path) for word in line.split()}
