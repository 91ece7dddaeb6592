"""The extra guesses: words that may be played, but are never secrets, candidates or advice."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from assets import load_language, load_lexicon
from core import LENGTHS
from core.words.language import ENGLISH, LENGTH
from core.words.letters import unaccented

from .files import comment, read, tab_separated
from .labels import LanguageLabels
from .names import HIGHEST_LEVEL, WELL_KNOWN_LEVEL, Names
from .other_languages import is_lower_case_word, zipf_value
from .readers import SourceWord
from .recipe import Recipe, Use, WordSource

Spellings = dict[str, str]
"""Folded words, and how each is written."""
Frequencies = dict[str, float]
"""Folded words, and the Zipf frequency of each."""

_ROMAN_NUMERAL = re.compile("c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
# FreeDict's codes have three letters. The other languages' begin with our own two.
_FREEDICT_CODES = {"es": "spa", "nl": "nld", "pt": "por"}


def build(assets: Path, downloads: Path) -> dict[str, str]:
    """Return the text of every generated file, by its path under assets/."""
    sections = tomllib.loads(read(Path(__file__).with_suffix(".toml")))
    names = Names.fetch(downloads)
    languages = [Extras.of(code, names, section) for code, section in sections.items()]

    files: dict[str, str] = {}
    for extras in languages:
        extras.gather(downloads)
        files |= {source.licence_path: source.terms(downloads) for source in extras.sources}

    words_by_language = {extras.code: extras.all_words() for extras in languages}
    for extras in languages:
        if extras.borrows:
            abroad = {
                code: words for code, words in words_by_language.items() if code != extras.code
            }
            source = _source_of_frequencies(extras, assets)
            extras.parts.append((source, extras.loans(source.counts(downloads), abroad)))
        labels = LanguageLabels.read(assets / "labels" / extras.code)
        files[f"extras/{extras.code}.tsv"] = extras.table(barred=labels.not_guesses)
    return files


@dataclass
class Extras:
    """One language's section of extras.toml, and the words that have been gathered for it."""

    code: str
    names: Names
    sources: list[WordSource]
    endings: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each part of speech, a headword's ending and those that its regular forms have."""
    borrows: bool = False
    """Whether loan words are added."""
    parts: list[tuple[WordSource, Spellings]] = field(default_factory=list, init=False)
    """What each source has given."""

    @classmethod
    def of(cls, code: str, names: Names, section: Mapping[str, Any]) -> Self:
        """Read a language's section of extras.toml."""
        settings = dict(section)
        sources = []
        for name, source_section in settings.pop("sources", {}).items():
            sources.append(WordSource(name, **source_section))
        for pair, sha256 in settings.pop("wikdict", {}).items():
            sources.append(_wikdict_source(code, pair, sha256))
        return cls(code, names, sources, **settings)

    def gather(self, downloads: Path) -> None:
        """Add a part for each source of words."""
        for source in self.sources:
            if source.use == Use.EXTRAS:
                self.parts.append((source, self.offered(source.words(downloads), source.names)))

    def offered(self, entries: Iterable[SourceWord], names_level: int) -> Spellings:
        """Return a source's words and their regular forms.

        Unless `names_level` is 0, names up to that level and misspellings are left out.
        """

        def is_sound(text: str) -> bool:
            return not names_level or not self._is_suspect(text, names_level)

        texts: set[str] = set()
        for entry in entries:
            if is_sound(entry.word):
                texts.update(filter(is_sound, self._forms(entry)))
        swiss_spellings = {text.replace("ß", "ss") for text in texts if "ß" in text}
        return self._playable(sorted(texts - swiss_spellings))

    def all_words(self) -> Frequencies:
        """Return the listed words, and at a frequency of 0 those that have been gathered."""
        gathered = {word: 0.0 for _, words in self.parts for word in words}
        return gathered | self._listed

    def loans(self, counts: dict[str, int], abroad: dict[str, Frequencies]) -> Spellings:
        """Return the words in a count of this language's uses that it has taken from others."""
        total = sum(counts.values())
        commonest_first = sorted(counts, key=lambda text: -counts[text])
        return {
            word: text
            for word, text in self._playable(commonest_first).items()
            if _is_loan(word, zipf_value(counts[text], total), abroad)
            and not self._is_suspect(word, HIGHEST_LEVEL)
        }

    def table(self, barred: Iterable[str]) -> str:
        """Return the file's text. Each word is under the credit of the first source to have it."""
        language = load_language(self.code)
        seen = {*self._listed, *map(language.fold, barred)}
        words_by_credit: dict[str, Spellings] = defaultdict(dict)
        for source, words in self.parts:
            new_words = {word: text for word, text in words.items() if word not in seen}
            words_by_credit[source.full_credit] |= new_words
            seen.update(new_words)

        table = comment(
            f"Extra {language.name} guesses, selected and inflected for "
            "wordgames-tui. Each part keeps the licence of the source that heads it."
        )
        for credit, words in words_by_credit.items():
            rows = [
                [word] if word == text else [word, text] for word, text in sorted(words.items())
            ]
            table += comment(credit) + tab_separated(rows)
        return table

    @property
    def _lengths(self) -> Sequence[int]:
        return LENGTHS if self.code == ENGLISH else [LENGTH]

    @cached_property
    def _listed(self) -> Frequencies:
        """The words that the language's tables have."""
        listed: Frequencies = {}
        for length in self._lengths:
            listed.update(load_lexicon(length=length, language=self.code).frequency)
        return listed

    @cached_property
    def _listed_without_accents(self) -> set[str]:
        """The misspellings of listed words that lack their accents, such as NINOS for NIÑOS."""
        return {unaccented(word) for word in self._listed if not word.isascii()}

    def _is_suspect(self, text: str, names_level: int) -> bool:
        """Whether a text may be a name, or a listed word that has lost its accents."""
        return self.names.has(text, names_level) or text in self._listed_without_accents

    def _forms(self, entry: SourceWord) -> Iterator[str]:
        """Yield a headword, and the regular forms of its part of speech."""
        yield entry.word
        for pattern, endings in self.endings.get(entry.part, {}).items():
            match = re.search(pattern, entry.word)
            if match:
                stem = entry.word[: match.start()]
                yield from (stem + ending for ending in endings.split())

    def _playable(self, texts: Iterable[str]) -> Spellings:
        """Return the texts with the right letters and length. Of any that fold alike, one stays."""
        language = load_language(self.code)
        alphabet = set(language.alphabet)
        words: Spellings = {}
        for text in texts:
            if len(text) not in self._lengths or not is_lower_case_word(text):
                continue
            word = language.fold(text)
            is_in_alphabet = len(word) == len(text) and alphabet.issuperset(word)
            if is_in_alphabet and not _ROMAN_NUMERAL.fullmatch(word):
                spelling = word if self.code == ENGLISH else text
                words.setdefault(word, spelling)
        return words


def _is_loan(word: str, zipf: float, abroad: dict[str, Frequencies]) -> bool:
    """Whether several other languages have a word, and this one uses it too often to be quoting."""
    zipf_abroad = {code: words[word] for code, words in abroad.items() if word in words}
    languages = len(zipf_abroad.keys() - {ENGLISH})  # English has a word for nearly any spelling
    if languages < 2:
        return False
    # Subtitles also quote foreign words, but far less often than those are used at home.
    # The more languages have taken a word, the rarer it may be in this one.
    return max(zipf_abroad.values()) - zipf < languages


def _wikdict_source(code: str, pair: str, sha256: str) -> WordSource:
    """Return the source for a language's side of a bilingual dictionary.

    Debian packages every pair of languages alike, so a checksum is all that each one needs.
    """
    package = f"dict-freedict-{pair}"
    is_translated_into = not pair.startswith(_FREEDICT_CODES.get(code, code))
    return WordSource(
        name="wikdict",
        client="apt",
        pin=f"{package}=2022.12.07-2",
        sha256=sha256,
        file=f"usr/share/dictd/freedict-{pair}.dict.dz",
        reader="wikdict",
        use=Use.EXTRAS,
        credit="FreeDict and WikDict, by Karl Bartel, from Wiktionary's contributors by way of "
        "DBnary (CC BY-SA 3.0).",
        licence_files=[f"usr/share/doc/{package}/copyright"],
        licence_excerpt=r"(?<=\n\n)License: CC-BY-SA-3\.0\n.*?(?=\n\n|\Z)",
        names=WELL_KNOWN_LEVEL if is_translated_into else 0,  # only a headword is marked as a name
        options={"translations": is_translated_into},
    )


def _source_of_frequencies(extras: Extras, assets: Path) -> WordSource:
    """Return a language's source of frequencies in extras.toml, or else that of its table."""
    recipe = Recipe.read(assets / "languages" / extras.code / "sources.toml")
    sources = extras.sources + recipe.sources
    return next(source for source in sources if source.use == Use.FREQUENCIES)
