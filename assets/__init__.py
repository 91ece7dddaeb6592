"""The built-in word data. Its sources, licences and formats are in README.md beside this file."""

from collections import UserDict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import compress
from pathlib import Path
from string import ascii_lowercase

from core import LENGTHS, BadSetup, Language, Lexicon, Words
from core.words.language import ENGLISH, LENGTH

__all__ = ["daily_words", "define", "languages", "load_language", "load_lexicon"]

_WORDS = Path(__file__).with_name("words")
_LANGUAGES = Path(__file__).with_name("languages")
_EXTRAS = Path(__file__).with_name("extras")
# The odds of a word that isn't one of our answers, beside one that is: see docs/word-lists.md.
_FAMILIAR = 0.18
_HALFWAY = 2.9  # the Zipf frequency at which a word has half of that
_UNDEFINED = 0.25  # most such words owe their frequency to a name or to slang
_SHUNNED = 0.01  # puzzles avoid plurals, past tenses and offence
_LEAST = 0.0002


@cache
def languages() -> Sequence[str]:
    """The built-in languages' codes, with English first."""
    return (ENGLISH, *sorted(path.parent.name for path in _LANGUAGES.glob("*/language.toml")))


@cache
def load_language(code: str, /) -> Language:
    """A built-in language's name, letters and keyboard."""
    if code == ENGLISH:
        return Language(code, "English", ascii_lowercase, ("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    import tomllib  # only here, so that a start in English doesn't pay for it

    fields = tomllib.loads(_read(_folder(code) / "language.toml"))
    return Language(code, **{**fields, "keyboard": tuple(fields["keyboard"])})


def load_lexicon(
    words: Words | str = Words.COMMON, length: int = 5, language: str = ENGLISH
) -> Lexicon:
    """The lexicon whose secrets are the `common` words, the `scrabble` list, or `all` words.

    `all` is for a secret from elsewhere, and is weighted. The others are drawn from evenly.
    """
    words = Words(words)
    if language != ENGLISH:
        name = load_language(language).name
        if length != LENGTH:
            raise BadSetup(f"{name} words have {LENGTH} letters, not {length}")
        if words is Words.SCRABBLE:
            raise BadSetup(f"There is no Scrabble list in {name}")
    elif length not in LENGTHS:
        raise BadSetup(f"Words have {LENGTHS[0]} to {LENGTHS[-1]} letters, not {length}")
    return _lexicon(words, length, language)


@cache
def _lexicon(words: Words, length: int, code: str) -> Lexicon:
    if code == ENGLISH:
        cells = _read(_WORDS / f"words-{length}.tsv").split()
        language, spellings = None, {}
    else:
        rows = [line.split() for line in _read(_folder(code) / "words.tsv").splitlines()]
        cells = [cell for row in rows for cell in row[:3]]
        language, spellings = load_language(code), {row[0]: row[3] for row in rows if len(row) > 3}
    dictionary, flags = cells[0::3], cells[2::3]
    frequency = _Frequencies(dictionary, cells[1::3])

    def flagged(flag: str) -> tuple[str, ...]:
        kinds = {kind for kind in set(flags) if flag in kind}
        return tuple(compress(dictionary, map(kinds.__contains__, flags)))

    answers = flagged("a")
    offensive, everyday = frozenset(flagged("x")), frozenset(answers + flagged("e"))
    inflected = frozenset(flagged("i"))
    weights: dict[str, float] = {}
    if words is Words.COMMON:
        secrets, guesses = answers, tuple(dictionary)
    elif words is Words.SCRABBLE:
        secrets = guesses = flagged("s")
    else:
        defined = (code != ENGLISH or word in _definitions(length) for word in dictionary)
        weights = dict(zip(dictionary, map(_weight, cells[1::3], flags, defined), strict=True))
        secrets = guesses = tuple(sorted(weights, key=weights.__getitem__, reverse=True))
    lexicon = Lexicon(
        secrets, guesses, frequency, offensive, weights, everyday, language, spellings, inflected
    )
    if words is Words.SCRABBLE:
        return lexicon
    return replace(lexicon, extras=partial(_extras, code, length))


@cache
def _extras(code: str, length: int) -> Mapping[str, str]:
    rows = (line.split("\t") for line in _read(_EXTRAS / f"{code}.tsv").splitlines())
    return {row[0]: row[-1] for row in rows if len(row[0]) == length and row[0].isalpha()}


@cache
def _weight(frequency: str, flags: str, defined: bool) -> float:
    """How likely somebody else is to pick a word, beside one of our answers."""
    if "a" in flags:
        return 1
    odds = _FAMILIAR / (1 + 10 ** (_HALFWAY - float(frequency))) * (1 if defined else _UNDEFINED)
    return max(odds * (_SHUNNED if "i" in flags or "x" in flags else 1), _LEAST)


class _Frequencies(UserDict[str, float]):
    """Parsed when first read, which starting a round seldom does."""

    def __init__(self, words: list[str], figures: list[str]) -> None:
        self._columns = tuple(words), tuple(figures)  # which the garbage collector learns to skip

    @cached_property
    def data(self) -> dict[str, float]:  # type: ignore[override]
        return {word: float(figure) for word, figure in zip(*self._columns, strict=True)}


def define(word: str) -> tuple[str, str] | None:
    """A word's part of speech and a short definition, if there is one."""
    part_of_speech, found, definition = _definitions(len(word)).get(word, "").partition("\t")
    return (part_of_speech, definition) if found else None


@cache
def _definitions(length: int) -> dict[str, str]:
    lines = _read(_WORDS / f"definitions-{length}.tsv").splitlines() if length in LENGTHS else []
    return {line[:length]: line[length + 1 :] for line in lines}


def daily_words(language: str = ENGLISH) -> Sequence[str]:
    """The daily puzzles' secrets. These lists are frozen: any change would move every day."""
    return _read(_folder(language) / "daily.txt").split()


def _folder(code: str) -> Path:
    if code == ENGLISH:
        return _WORDS
    if code not in languages():
        raise BadSetup(f"There is no language {code!r}: choose from {', '.join(languages())}")
    return _LANGUAGES / code


def _read(path: Path) -> str:
    """A file's text, without the credits at its head."""
    text, start = path.read_text(encoding="utf-8"), 0
    while text.startswith("#", start):
        start = text.index("\n", start) + 1
    return text[start:]
