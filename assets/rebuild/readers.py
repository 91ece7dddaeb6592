"""Readers for the file formats in which source packages hold their words, in any language."""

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
_USES_OF_COMMONEST_WORD = 10**9  # any large number would do, since only ratios matter


class SourceWord(NamedTuple):
    """A word as it appears in a source, before it is normalised."""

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
    """Yield the words in a JSON file: a list of words, or an object that maps words to their forms.

    For example, `{"go": ["goes"]}` gives the headword "go" and the inflected form "goes". Every
    string value at any depth is such a form, so the words of a plain list are yielded as both.
    """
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
    """Yield the headwords in a CSV file, each followed by its inflected forms.

    `base` is the title of the column of headwords, and `forms` is a pattern for the titles of the
    columns of inflected forms. `skip` maps column titles to patterns, and a row is left out if any
    of those matches its cell.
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
    """Yield the stems and inflected words of a Hunspell .dic file, up to five letters long."""
    for word, is_stem in Dictionary(path).forms(longest=LENGTH):
        yield SourceWord(word, is_headword=is_stem)


def read_glossary(path: Path, skip: str = "") -> Iterator[SourceWord]:
    """Yield the words of a gzipped file whose lines have a word, a tab and a definition.

    If `skip` isn't empty, it is a pattern, and words whose definitions match it are left out.
    """
    for line in _read_gzipped(path).splitlines():
        word, _, gloss = line.partition("\t")
        if not skip or not re.search(skip, gloss):
            yield SourceWord(word)


def read_scowl(path: Path, level: int, longest: int = 99) -> Iterator[SourceWord]:
    """Yield the lower-case words at exactly this level of the SCOWL lists in the folder `path`.

    Every regional spelling is included, and words of more than `longest` letters are left out.
    """
    for file in path.glob(f"*-words.{level}"):
        for word in plain_words(read(file)):
            if len(word) <= longest:
                yield SourceWord(word)


def read_multiwordnet(path: Path) -> Iterator[SourceWord]:
    """Yield each word, with its part of speech, from the SQL dump of MultiWordNet's lemmas."""
    for row in _MULTIWORDNET_ROW.finditer(read(path)):
        part = "adj" if row["part"] == "a" else row["part"]
        yield SourceWord(row["word"], part=part)


def read_wikdict(path: Path, translations: bool) -> Iterator[SourceWord]:
    """Yield the words of one side of a gzipped bilingual dictionary in dictd's format.

    These are the translations if `translations` is true, and otherwise the headwords. Entries for
    proper names are left out.
    """
    for entry in _WIKDICT_ENTRY.finditer(_read_gzipped(path)):
        if entry["part"] not in _WIKDICT_PARTS:
            continue
        if translations:
            # The line of the first meaning may end with the number of the second.
            words = entry["meanings"].removesuffix(" 2.").split(", ")
        else:
            words = [entry["headword"]]
        for word in words:
            yield SourceWord(word, part=entry["part"])


def read_counts(path: Path, padding: int = 0) -> dict[str, int]:
    """Read a gzipped JSON object that maps each word to its number of uses.

    Some sources pad their list with words that they never saw, and give each a made-up count such
    as 50. `padding` is that count. Only words with a higher one are returned.
    """
    counts: dict[str, int] = json.loads(_read_gzipped(path))
    return {word: count for word, count in counts.items() if count > padding}


def read_ranks(path: Path) -> dict[str, int]:
    """Read a JSON list of words in order of frequency, and estimate each one's number of uses.

    The estimate follows Zipf's law, by which a word's uses are inversely proportional to its rank.
    """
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
