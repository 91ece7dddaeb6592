"""Readers for the formats in which packages hold their words. None knows any one language."""

import csv
import gzip
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .hunspell import Dictionary
from .sources import read

LENGTH = 5


class Entry(NamedTuple):
    word: str
    base: bool
    """Whether the source has it as a headword."""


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


def counts(path: Path, padding: int = 0) -> dict[str, int]:
    """Gzipped JSON from word to uses. Words that were never seen have the `padding` count."""
    found: dict[str, int] = json.loads(gzip.decompress(path.read_bytes()))
    return {word: count for word, count in found.items() if count > padding}


READERS: dict[str, Callable[..., Iterator[Entry]]] = {
    "lines": lines,
    "json": tree,
    "csv": columns,
    "hunspell": hunspell,
}
