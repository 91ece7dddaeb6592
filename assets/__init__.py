"""The built-in word data. Its sources, licences and formats are in README.md beside this file."""

from collections import UserDict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import compress
from pathlib import Path

from core import LENGTHS, BadSetup, Lexicon, Words

__all__ = ["daily_words", "define", "load_lexicon"]

_WORDS = Path(__file__).with_name("words")
_KNOWN = 2.2  # the Zipf frequency of a word that about half of all players know
_SHUNNED = 0.02  # puzzles avoid plurals, past tenses and offence
_LEAST = 0.001


def load_lexicon(words: Words | str = Words.COMMON, length: int = 5) -> Lexicon:
    """The lexicon whose secrets are the `common` words, the `scrabble` list, or `all` words.

    `all` is for a secret from elsewhere, and is weighted. The others are drawn from evenly.
    """
    if length not in LENGTHS:
        raise BadSetup(f"Words have {LENGTHS[0]} to {LENGTHS[-1]} letters, not {length}")
    return _lexicon(Words(words), length)


@cache
def _lexicon(words: Words, length: int) -> Lexicon:
    cells = _read(f"words-{length}.tsv").split()
    dictionary, flags = cells[0::3], cells[2::3]
    frequency = _Frequencies(dictionary, cells[1::3])

    def flagged(flag: str) -> tuple[str, ...]:
        kinds = {kind for kind in set(flags) if flag in kind}
        return tuple(compress(dictionary, map(kinds.__contains__, flags)))

    answers = flagged("a")
    offensive, everyday = frozenset(flagged("x")), frozenset(answers + flagged("e"))
    if words is Words.COMMON:
        return Lexicon(answers, tuple(dictionary), frequency, offensive, {}, everyday)
    if words is Words.SCRABBLE:
        return Lexicon(scrabble := flagged("s"), scrabble, frequency, offensive, {}, everyday)
    weights = dict(zip(dictionary, map(_weight, cells[1::3], flags), strict=True))
    secrets = tuple(sorted(weights, key=weights.__getitem__, reverse=True))
    return Lexicon(secrets, secrets, frequency, offensive, weights, everyday)


@cache
def _weight(frequency: str, flags: str) -> float:
    """How likely somebody else is to pick a word, beside one of our answers."""
    if "a" in flags:
        return 1
    known = 0.2 / (1 + 10 ** (1.5 * (_KNOWN - float(frequency))))
    return max(known * (_SHUNNED if "i" in flags or "x" in flags else 1), _LEAST)


class _Frequencies(UserDict[str, float]):
    """Parsed when first read, which starting a round seldom does."""

    def __init__(self, words: list[str], figures: list[str]) -> None:
        self._columns = words, figures

    @cached_property
    def data(self) -> dict[str, float]:  # type: ignore[override]
        return {word: float(figure) for word, figure in zip(*self._columns, strict=True)}


def define(word: str) -> tuple[str, str] | None:
    """A word's part of speech and a short definition, if there is one."""
    part_of_speech, found, definition = _definitions(len(word)).get(word, "").partition("\t")
    return (part_of_speech, definition) if found else None


@cache
def _definitions(length: int) -> dict[str, str]:
    lines = _read(f"definitions-{length}.tsv").splitlines() if length in LENGTHS else []
    return {line[:length]: line[length + 1 :] for line in lines}


def daily_words() -> Sequence[str]:
    """The daily puzzles' secrets. This list is frozen: any change to it would move every day."""
    return _read("daily.txt").split()


def _read(name: str) -> str:
    return (_WORDS / name).read_text(encoding="utf-8")
