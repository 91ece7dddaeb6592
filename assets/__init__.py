"""The built-in word data. Its sources, licences and formats are in README.md beside this file."""

from collections import UserDict
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from core import Lexicon, Words

__all__ = ["daily_words", "define", "load_lexicon"]

_WORDS = Path(__file__).with_name("words")
_FLAGS = {Words.COMMON: "a", Words.SCRABBLE: "s", Words.ALL: ""}


def load_lexicon(words: Words | str = Words.COMMON) -> Lexicon:
    """The lexicon whose secrets are the `common` words, the `scrabble` list, or `all` words."""
    return _lexicon(Words(words))


@cache
def _lexicon(words: Words) -> Lexicon:
    cells = _read("words-5.tsv").split()
    dictionary, flags = cells[0::3], cells[2::3]

    def flagged(flag: str) -> tuple[str, ...]:
        return tuple([word for word, has in zip(dictionary, flags, strict=True) if flag in has])

    secrets = flagged(_FLAGS[words])
    if words is Words.ALL:  # a word that people know is the likelier secret, however frequent
        secrets = tuple(dict.fromkeys(flagged(_FLAGS[Words.COMMON]) + secrets))
    return Lexicon(
        secrets=secrets,
        guesses=tuple(dictionary) if words is Words.COMMON else secrets,
        frequency=_Frequencies(dictionary, cells[1::3]),
        offensive=frozenset(flagged("x")),
    )


class _Frequencies(UserDict[str, float]):
    """Parsed when first read, which starting a round seldom does."""

    def __init__(self, words: list[str], figures: list[str]) -> None:
        self._columns = words, figures

    @cached_property
    def data(self) -> dict[str, float]:  # type: ignore[override]
        return {word: float(figure) for word, figure in zip(*self._columns, strict=True)}


def define(word: str) -> tuple[str, str] | None:
    """A word's part of speech and a short definition, if there is one."""
    _, found, rest = f"\n{_read('definitions-5.tsv')}".partition(f"\n{word}\t")
    if not found:
        return None
    part_of_speech, definition = rest[: rest.index("\n")].split("\t")
    return part_of_speech, definition


def daily_words() -> Sequence[str]:
    """The daily puzzles' secrets. This list is frozen: any change to it would move every day."""
    return _read("daily.txt").split()


def _read(name: str) -> str:
    return (_WORDS / name).read_text(encoding="utf-8")
