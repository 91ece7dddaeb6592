"""A player's own word list, in whatever shape they saved it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import name

from app.words.prose import from_lines
from app.words.published import from_hunspell, from_json, from_source
from app.words.textfile import Decoded, decode
from core import GameError
from core.phrases import counted
from core.words.letters import composed, fold

MAX_BYTES = 64 * 2**20
MOST_LETTERS = 48
"""In an alphabet: four rows of the keyboard grid."""
MOSTLY_SKIPPED = "MOST OF THIS FILE WAS SKIPPED"

_LONGEST = 30  # letters: anything longer is no length to offer
_FOREIGN = 0.1  # the largest share of a list that may be left out for its letters
_EXAMPLES = 3
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # as a chat puts around a list
_DOCUMENTS = (b"PK\3\4", b"PK\5\6", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x1f\x8b")


class BadWordFile(GameError):
    """A file that gives no word list. The message names the cause."""


class WordFile(NamedTuple):
    words: tuple[str, ...]
    """Folded, all of one length, each once, in the file's order."""
    skipped: dict[str, int]
    """How many were left out, by reason."""
    examples: tuple[str, ...] = ()
    """Of those, if they are most of the file."""
    old_encoding: str = ""
    """The file's encoding, unless that is Unicode."""

    @property
    def summary(self) -> str:
        taken = f"{counted(len(self.words), 'word')} taken"
        reasons = ", ".join(
            f"{count:,} {reason[:-1] if count == 1 and reason.isalpha() else reason}"
            for reason, count in self.skipped.items()
        )
        summary = (
            f"{taken}; {sum(self.skipped.values()):,} skipped: {reasons}" if reasons else taken
        )
        if self.old_encoding:
            summary += f"; read as {self.old_encoding}"
        examples = ", ".join(repr(example[:_LONGEST]) for example in self.examples)
        return f"{MOSTLY_SKIPPED}, such as {examples}. {summary}" if examples else summary


def read_words(path: Path, length: int | None = None) -> WordFile:
    """Raises `BadWordFile`, with a message that starts with the file's name."""
    try:
        if path.is_dir():
            raise BadWordFile("it's a folder, not a file")
        if path.exists() and not (path.is_file() or path.is_fifo()):
            raise BadWordFile("it isn't an ordinary file")
        with path.open("rb") as file:
            return parse_words(file.read(MAX_BYTES + 1), length)
    except FileNotFoundError:
        cause = "there is no such file"
    except OSError as error:
        cause = f"it can't be read ({error.strerror})"
    except BadWordFile as error:
        cause = str(error)
    raise BadWordFile(f"{path}: {cause}")


def parse_words(data: bytes, length: int | None = None) -> WordFile:
    """Without a length, the file's evident one. Raises `BadWordFile`."""
    try:
        text, old_encoding = _text(data)
        entries, names, headings = _entries(text)
    except GameError as error:
        raise BadWordFile(str(error)) from None
    spelt = list(filter(str.isalpha, entries))
    unique = list(dict.fromkeys(spelt))
    native = _native(unique)
    lengths = {n: count for n, count in Counter(map(len, native)).items() if 1 < n <= _LONGEST}
    length = _choose(lengths, length)
    sized = [word for word in native if len(word) == length]
    words = _within_alphabet(sized)
    others = [entry for entry in entries if not entry.isalpha()]
    left_out = {
        f"not {length} letters long": [word for word in native if len(word) != length],
        "with digits or signs": [entry for entry in others if " " not in entry],
        "phrases": [entry for entry in others if " " in entry],
        "with foreign letters": _without(unique, native) + _without(sized, words),
        "names": names,
    }
    skipped = {reason: len(found) for reason, found in left_out.items()}
    examples = (
        max(left_out.values(), key=len)[:_EXAMPLES] if sum(skipped.values()) > len(words) else []
    )
    skipped = {"duplicates": len(spelt) - len(unique), **skipped, "headings": headings}
    skipped = {reason: count for reason, count in skipped.items() if count}
    return WordFile(tuple(words), skipped, tuple(examples), old_encoding)


def _text(data: bytes) -> Decoded:
    if len(data) > MAX_BYTES:
        raise GameError(f"it's too big: the limit is {MAX_BYTES >> 20} MB")
    if data.startswith(_DOCUMENTS):
        raise GameError("it's a document or an archive: save the words as plain text")
    text, old_encoding = decode(data)
    if not text.strip():
        raise GameError("it's empty")
    return Decoded(_FENCE.sub("", composed(text)), old_encoding)


def _entries(text: str) -> tuple[list[str], list[str], int]:
    """What stands where a word should, folded; any names; and how many headings there were."""
    turkish = sum(map(text.count, "İıĞğ"))
    alphabet = "ı" if 10 * turkish > text.count("I") else ""  # and not just a stray name
    names: list[str] = []
    if (entries := from_json(text)) is None and (entries := from_source(text)) is None:
        if not (hunspell := from_hunspell(text)):
            entries, headings = from_lines(fold(text, alphabet))
            return entries, names, headings
        entries, names = hunspell
    return list(filter(None, fold("\0".join(entries), alphabet).split("\0"))), names, 0


def _native(words: list[str]) -> list[str]:
    """Less a few in another script, as a list gathered from real texts has."""
    script: Callable[[str], str] = cache(lambda letter: name(letter, "?").split()[0])
    letters = Counter("".join(words[:: len(words) // 5000 + 1]))
    if all(map(str.isascii, words)):
        return words
    [(main, _)] = Counter(map(script, letters.elements())).most_common(1)
    foreign = {letter for letter in set("".join(words)) if script(letter) != main}
    return _if_few(words, foreign)


def _within_alphabet(words: list[str]) -> list[str]:
    """Less a few with the rarest letters, if the keyboard grid has no room for them all."""
    if len(set(text := "".join(words))) <= MOST_LETTERS:
        return words
    return _if_few(words, {letter for letter, _ in Counter(text).most_common()[MOST_LETTERS:]})


def _if_few(words: list[str], foreign: set[str]) -> list[str]:
    kept = list(filter(foreign.isdisjoint, words))
    return kept if len(kept) >= (1 - _FOREIGN) * len(words) else words


def _without(words: list[str], kept: list[str]) -> list[str]:
    taken = set(kept) if len(kept) < len(words) else None
    return [word for word in words if word not in taken] if taken else []


def _choose(lengths: dict[int, int], wanted: int | None) -> int:
    if not lengths:
        raise BadWordFile("it has no words")
    found = ", ".join(f"{count:,} of {n} letters" for n, count in sorted(lengths.items()))
    if wanted is not None:
        if wanted not in lengths:
            raise BadWordFile(f"it has no words of {wanted} letters, only {found}")
        return wanted
    commonest = max(lengths, key=lengths.__getitem__)
    if lengths[commonest] >= 0.75 * sum(lengths.values()):
        return commonest
    if lengths.get(5, 0) >= min(100, lengths[commonest] / 10):  # more than strays
        return 5
    raise BadWordFile(f"its words differ in length ({found}): choose a length with --length")
