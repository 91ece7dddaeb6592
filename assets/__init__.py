"""The built-in word data. Its sources, licences and formats are in README.md beside this file."""

from collections import UserDict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import compress
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from core import LENGTHS, BadSetup, Language, Lexicon, Words
from core.words.language import ENGLISH, LENGTH

__all__ = ["daily_words", "define", "languages", "load_language", "load_lexicon"]

_WORDS = Path(__file__).with_name("words")
_LANGUAGES = Path(__file__).with_name("languages")
_EXTRAS = Path(__file__).with_name("extras")
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

# A word table has these columns: the word, its frequency and its flags.
_COLUMN_COUNT = 3
_ANSWER_FLAG = "a"
_EVERYDAY_FLAG = "e"
_SCRABBLE_FLAG = "s"
_OFFENSIVE_FLAG = "x"
_INFLECTED_FLAG = "i"

# These weigh the odds that somebody else picks a word that isn't one of our answers as a secret,
# relative to one that is. See docs/word-lists.md.
_FAMILIAR_WEIGHT = 0.18  # the weight of a very common word
_HALFWAY_ZIPF = 2.9  # the frequency at which a word has half of that weight
_UNDEFINED_FACTOR = 0.25  # most such words owe their frequency to a name or to slang
_AVOIDED_FACTOR = 0.01  # puzzles avoid plurals, past tenses and offence
_MIN_WEIGHT = 0.0002


@cache
def languages() -> Sequence[str]:
    """Return the built-in languages' codes, with English first."""
    others = sorted(path.parent.name for path in _LANGUAGES.glob("*/language.toml"))
    return (ENGLISH, *others)


@cache
def load_language(code: str, /) -> Language:
    """Return a built-in language's name, letters and keyboard."""
    if code == ENGLISH:
        return Language(
            code, name="English", own_name="English", alphabet=ascii_lowercase, keyboard=_QWERTY
        )
    import tomllib  # only here, so that a start in English doesn't pay for it

    fields = tomllib.loads(_read_without_credits(_language_folder(code) / "language.toml"))
    keyboard = tuple(fields.pop("keyboard"))
    return Language(code, keyboard=keyboard, **fields)


def load_lexicon(
    words: Words | str = Words.COMMON, length: int = 5, language: str = ENGLISH
) -> Lexicon:
    """Return the built-in word lists for one word length and language.

    `words` chooses the possible secrets. With `common` they are the usual answers, and with
    `scrabble` the Scrabble list, all equally likely. With `all`, every guess is a possible secret,
    weighted by how likely a person or another game is to pick it. Raise `BadSetup` if there is no
    such list.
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
    return _build_lexicon(words, length, language)


@cache
def _build_lexicon(words: Words, length: int, language_code: str) -> Lexicon:
    """Build and cache the lexicon for a choice of secrets, a word length and a language's code."""
    table = _read_word_table(language_code, length)
    answers = table.flagged(_ANSWER_FLAG)
    common = Lexicon(
        secrets=answers,
        guesses=table.words,
        frequency=_LazyFrequencies(table),
        offensive=frozenset(table.flagged(_OFFENSIVE_FLAG)),
        everyday=frozenset(answers + table.flagged(_EVERYDAY_FLAG)),
        language=None if language_code == ENGLISH else load_language(language_code),
        spellings=table.spellings,
        inflected=frozenset(table.flagged(_INFLECTED_FLAG)),
        extras=partial(_load_extra_guesses, language_code, length),
    )
    if words is Words.COMMON:
        return common
    if words is Words.SCRABBLE:
        scrabble = table.flagged(_SCRABBLE_FLAG)
        return replace(common, secrets=scrabble, guesses=scrabble, extras=_no_extra_guesses)
    # With `Words.ALL`, every word may be the secret, though some are far likelier than others.
    weights = _secret_weights(table, language_code, length)
    likeliest_first = tuple(sorted(weights, key=weights.__getitem__, reverse=True))
    return replace(common, secrets=likeliest_first, guesses=likeliest_first, weights=weights)


class _WordTable(NamedTuple):
    """A file of words, held as parallel columns: the words, their frequencies and their flags.

    Each flag is a letter, such as `a` for an answer. The columns are tuples, because the garbage
    collector stops tracking a tuple of strings.
    """

    words: tuple[str, ...]
    frequencies: tuple[str, ...]
    flags: tuple[str, ...]
    spellings: dict[str, str]
    """How the words that have accents are written."""

    def flagged(self, flag: str) -> tuple[str, ...]:
        """Return the words whose flags include this letter, in the table's order."""
        # There are few combinations of flags, so it is quicker to test each of those once.
        combinations_with_flag = {flags for flags in set(self.flags) if flag in flags}
        # This is `flags in combinations_with_flag` for each word, without a loop in Python.
        has_flag = map(combinations_with_flag.__contains__, self.flags)
        return tuple(compress(self.words, has_flag))


def _read_word_table(language_code: str, length: int) -> _WordTable:
    """Read the file of words for a language's code and a word length.

    Each line has a word, its frequency and its flags. Outside English, a fourth column may give the
    word's spelling with accents.
    """
    spellings = {}
    if language_code == ENGLISH:
        cells = _read_without_credits(_WORDS / f"words-{length}.tsv").split()
    else:
        text = _read_without_credits(_language_folder(language_code) / "words.tsv")
        rows = [line.split() for line in text.splitlines()]
        cells = [cell for row in rows for cell in row[:_COLUMN_COUNT]]
        spellings = {row[0]: row[-1] for row in rows if len(row) > _COLUMN_COUNT}
    # `cells` runs word, frequency, flags, word, frequency, flags, and so on.
    return _WordTable(
        words=tuple(cells[0::_COLUMN_COUNT]),
        frequencies=tuple(cells[1::_COLUMN_COUNT]),
        flags=tuple(cells[2::_COLUMN_COUNT]),
        spellings=spellings,
    )


class _LazyFrequencies(UserDict[str, float]):
    """A mapping from each word to its frequency, which parses the numbers on first use.

    Starting a round seldom needs them, so this makes start-up faster.
    """

    def __init__(self, table: _WordTable) -> None:
        self._words = table.words
        self._frequency_texts = table.frequencies

    @cached_property
    def data(self) -> dict[str, float]:  # type: ignore[override]
        return dict(zip(self._words, map(float, self._frequency_texts), strict=True))


def _secret_weights(table: _WordTable, language_code: str, length: int) -> dict[str, float]:
    """Return each word's relative likelihood of being picked as a secret by somebody else."""
    # Only English has definitions, so the lack of one says nothing about other words.
    definitions = _load_definitions(length) if language_code == ENGLISH else None
    weights = {}
    for word, frequency, flags in zip(table.words, table.frequencies, table.flags, strict=True):
        is_defined = definitions is None or word in definitions
        weights[word] = _secret_weight(frequency, flags, is_defined)
    return weights


@cache
def _secret_weight(frequency: str, flags: str, is_defined: bool) -> float:
    """Return how likely somebody else is to pick a word as a secret, where our answers have 1.

    `frequency` and `flags` are the word's cells in the word table. The frequency is on the Zipf
    scale, which is logarithmic. The weight rises with it along a logistic curve, and is reduced for
    a word that has no definition, is inflected or is offensive.
    """
    if _ANSWER_FLAG in flags:
        return 1
    weight = _FAMILIAR_WEIGHT / (1 + 10 ** (_HALFWAY_ZIPF - float(frequency)))
    if not is_defined:
        weight *= _UNDEFINED_FACTOR
    if _INFLECTED_FLAG in flags or _OFFENSIVE_FLAG in flags:
        weight *= _AVOIDED_FACTOR
    return max(weight, _MIN_WEIGHT)


def _no_extra_guesses() -> Mapping[str, str]:
    """Stand in for `_load_extra_guesses`, in a list that accepts no words but its own."""
    return {}


@cache
def _load_extra_guesses(language_code: str, length: int) -> Mapping[str, str]:
    """Return a language's extra guesses of one length, each mapped to its spelling with accents.

    An extra guess is accepted when a player types it, but is never a secret or a suggestion.
    """
    extras = {}
    for line in _read_without_credits(_EXTRAS / f"{language_code}.tsv").splitlines():
        word, _, spelling = line.partition("\t")
        # The file has comment lines between its sections, which `isalpha` rejects.
        if len(word) == length and word.isalpha():
            extras[word] = spelling or word
    return extras


def define(word: str) -> tuple[str, str] | None:
    """Return a word's part of speech and a short definition, if there is one."""
    entry = _load_definitions(len(word)).get(word)
    if entry is None:
        return None
    part_of_speech, _, definition = entry.partition("\t")
    return part_of_speech, definition


@cache
def _load_definitions(length: int) -> dict[str, str]:
    """Map each defined word of this length to its part of speech and definition, tab-separated."""
    if length not in LENGTHS:
        return {}
    lines = _read_without_credits(_WORDS / f"definitions-{length}.tsv").splitlines()
    entry_start = length + len("\t")  # each line is the word, a tab, and then its entry
    return {line[:length]: line[entry_start:] for line in lines}


def daily_words(language: str = ENGLISH) -> Sequence[str]:
    """Return the words from which the daily puzzles' secrets are drawn.

    These lists must never be edited, because any change would alter the secret of every day.
    """
    return _read_without_credits(_language_folder(language) / "daily.txt").split()


def _language_folder(language_code: str) -> Path:
    """Return the folder of a language's data, or raise `BadSetup` if it isn't built in."""
    if language_code == ENGLISH:
        return _WORDS
    if language_code not in languages():
        choices = ", ".join(languages())
        raise BadSetup(f"There is no language {language_code!r}: choose from {choices}")
    return _LANGUAGES / language_code


def _read_without_credits(path: Path) -> str:
    """Return a data file's text, without the `#` lines of credits at its top."""
    text = path.read_text(encoding="utf-8")
    start = 0
    while text.startswith("#", start):
        start = text.index("\n", start) + 1
    return text[start:]
