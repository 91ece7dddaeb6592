"""Readers for the formats in which packages hold their words. None knows any one language."""

import csv
import gzip
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from core.words.language import LENGTH

from .files import read
from .hunspell import Dictionary

_MULTIWORDNET_ROW = re.compile(r'VALUES \("[^"]*","(?P<part>\w)","(?P<word>\w+)"')
_WIKDICT_ENTRY = re.compile(
    r"^(?P<headword>.+?)(?: /.*/)? <(?P<part>\w+).*>\n"  # the slashes hold its pronunciation
    r"(?:1\. )?(?P<meanings>.*)",
    re.MULTILINE,
)
_WIKDICT_PARTS = ("n", "adj", "v", "adv", "interjection")  # which leaves out names
_USES_OF_COMMONEST_WORD = 10**9  # any large number would do, since only the shares matter


class SourceWord(NamedTuple):
    """A word as a source has it."""

    word: str
    is_headword: bool = True
    """Whether the source lists it in its own right, and not as another word's form."""
    part: str = ""
    """Its part of speech, such as `n`, `adj` or `v`, from the sources that say."""


def plain_words(text: str) -> set[str]:
    """Return a list's words that are spelt with a-z alone: no names, accents or apostrophes."""
    return set(re.findall(r"^[a-z]+$", text, re.MULTILINE))


def read_lines(path: Path) -> Iterator[SourceWord]:
    """Read a word from each line."""
    return map(SourceWord, read(path).splitlines())


def read_json(path: Path) -> Iterator[SourceWord]:
    """Read a list of words, or an object from each headword to its forms at any depth."""
    data = json.loads(read(path))
    for word in data:
        yield SourceWord(word)
    for word in _strings_in(data):
        yield SourceWord(word, is_headword=False)


def _strings_in(value: object) -> Iterator[str]:
    """Yield every string in some JSON, except for its keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _strings_in(item)


def read_csv(path: Path, base: str, forms: str, skip: dict[str, str]) -> Iterator[SourceWord]:
    """Read a table that has headwords in the column `base`.

    `forms` is a pattern for the titles of the columns that hold their forms. A row is left out
    if it matches the pattern that `skip` gives for any column.
    """
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file)
        form_titles = [title for title in rows.fieldnames or () if re.search(forms, title)]
        for row in rows:
            if any(re.search(pattern, row[title]) for title, pattern in skip.items()):
                continue
            yield SourceWord(row[base])
            for title in form_titles:
                if row[title]:
                    yield SourceWord(row[title], is_headword=False)


def read_hunspell(path: Path) -> Iterator[SourceWord]:
    """Read a .dic file, with the .aff file beside it."""
    for word, is_stem in Dictionary(path).forms(longest=LENGTH):
        yield SourceWord(word, is_headword=is_stem)


def read_glossary(path: Path, skip: str = "") -> Iterator[SourceWord]:
    """Read gzipped lines of a word, a tab and a gloss, except where the gloss matches `skip`."""
    for line in _read_gzipped(path).splitlines():
        word, _, gloss = line.partition("\t")
        if not skip or not re.search(skip, gloss):
            yield SourceWord(word)


def read_scowl(path: Path, level: int, longest: int = 99) -> Iterator[SourceWord]:
    """Read the lower-case words of one level in SCOWL's folder, in all spellings."""
    for file in path.glob(f"*-words.{level}"):
        for word in plain_words(read(file)):
            if len(word) <= longest:
                yield SourceWord(word)


def read_multiwordnet(path: Path) -> Iterator[SourceWord]:
    """Read the SQL that fills MultiWordNet's table of lemmas."""
    for row in _MULTIWORDNET_ROW.finditer(read(path)):
        part = "adj" if row["part"] == "a" else row["part"]
        yield SourceWord(row["word"], part=part)


def read_wikdict(path: Path, translations: bool) -> Iterator[SourceWord]:
    """Read the headwords, or else the translations, of a bilingual dictionary in dictd's format."""
    for entry in _WIKDICT_ENTRY.finditer(_read_gzipped(path)):
        if entry["part"] not in _WIKDICT_PARTS:
            continue
        if translations:
            words = entry["meanings"].removesuffix(" 2.").split(", ")
        else:
            words = [entry["headword"]]
        for word in words:
            yield SourceWord(word, part=entry["part"])


def read_counts(path: Path, padding: int = 0) -> dict[str, int]:
    """Read gzipped JSON from word to uses. Words that were never seen have the `padding` count."""
    counts: dict[str, int] = json.loads(_read_gzipped(path))
    return {word: count for word, count in counts.items() if count > padding}


def read_ranks(path: Path) -> dict[str, int]:
    """Read a JSON list of words, the commonest first, and estimate their uses by Zipf's law."""
    words = json.loads(read(path))
    return {word: _USES_OF_COMMONEST_WORD // rank for rank, word in enumerate(words, 1)}


def _read_gzipped(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


WORD_READERS: dict[str, Callable[..., Iterator[SourceWord]]] = {
    "lines": read_lines,
    "json": read_json,
    "csv": read_csv,
    "hunspell": read_hunspell,
    "glossary": read_glossary,
    "scowl": read_scowl,
    "multiwordnet": read_multiwordnet,
    "wikdict": read_wikdict,
}
FREQUENCY_READERS: dict[str, Callable[..., dict[str, int]]] = {
    "counts": read_counts,
    "ranks": read_ranks,
}
