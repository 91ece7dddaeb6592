"""Readers for the formats in which packages hold their words. None knows any one language."""

import csv
import gzip
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .hunspell import Dictionary
from .sources import plain_words, read

LENGTH = 5


class Entry(NamedTuple):
    word: str
    base: bool
    """Whether the source has it as a headword."""
    part: str = ""
    """`n`, `adj` or `v`, from the sources that say."""


def lines(path: Path) -> Iterator[Entry]:
    return (Entry(word, True) for word in read(path).splitlines())


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def tree(path: Path) -> Iterator[Entry]:
    """JSON: a list of words, or an object from each headword to its forms at any depth."""
    data = json.loads(read(path))
    yield from (Entry(word, True) for word in data)
    yield from (Entry(word, False) for word in strings(data))


def columns(path: Path, base: str, forms: str, skip: dict[str, str]) -> Iterator[Entry]:
    """CSV: the headwords' column, a pattern for the forms' columns, and rows to skip."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file)
        titles = [title for title in rows.fieldnames or () if re.search(forms, title)]
        for row in rows:
            if not any(re.search(pattern, row[title]) for title, pattern in skip.items()):
                yield Entry(row[base], True)
                yield from (Entry(row[title], False) for title in titles if row[title])


def hunspell(path: Path) -> Iterator[Entry]:
    """A .dic file, with the .aff file beside it."""
    return (Entry(*form) for form in Dictionary(path).forms(LENGTH))


def unzipped(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def glossary(path: Path, skip: str = "") -> Iterator[Entry]:
    """Gzipped lines of a word, a tab and anything else, and a pattern for the latter to skip."""
    for line in unzipped(path).splitlines():
        word, _, gloss = line.partition("\t")
        if not (skip and re.search(skip, gloss)):
            yield Entry(word, True)


def scowl(path: Path, level: int, longest: int = 99) -> Iterator[Entry]:
    """The lower-case words of one level in SCOWL's folder, in all spellings."""
    for file in path.glob(f"*-words.{level}"):
        yield from (Entry(word, True) for word in plain_words(read(file)) if len(word) <= longest)


def multiwordnet(path: Path) -> Iterator[Entry]:
    """The SQL that fills MultiWordNet's table of lemmas."""
    for part, word in re.findall(r'VALUES \("[^"]*","(\w)","(\w+)"', read(path)):
        yield Entry(word, True, "adj" if part == "a" else part)


def wikdict(path: Path, translations: bool) -> Iterator[Entry]:
    """One side of a bilingual dictionary in dictd's format, without what it marks as names."""
    entries = re.findall(r"^(.+?)(?: /.*/)? <(\w+).*>\n(?:1\. )?(.*)", unzipped(path), re.MULTILINE)
    for headword, part, meanings in entries:
        if part in ("n", "adj", "v", "adv", "interjection"):
            words = meanings.removesuffix(" 2.").split(", ") if translations else [headword]
            yield from (Entry(word, True, part) for word in words)


def counts(path: Path, padding: int = 0) -> dict[str, int]:
    """Gzipped JSON from word to uses. Words that were never seen have the `padding` count."""
    found: dict[str, int] = json.loads(unzipped(path))
    return {word: count for word, count in found.items() if count > padding}


def ranks(path: Path) -> dict[str, int]:
    """A JSON list, commonest first. Uses are estimated by Zipf's law."""
    return {word: 10**9 // rank for rank, word in enumerate(json.loads(read(path)), 1)}


COUNTERS: dict[str, Callable[..., dict[str, int]]] = {"counts": counts, "ranks": ranks}
READERS: dict[str, Callable[..., Iterator[Entry]]] = {
    "lines": lines,
    "json": tree,
    "csv": columns,
    "hunspell": hunspell,
    "glossary": glossary,
    "scowl": scowl,
    "multiwordnet": multiwordnet,
    "wikdict": wikdict,
}
