"""Building the lists of extra guesses, which are accepted but never secrets or suggestions.

A folded word is in the form in which the games compare it: in lower case, and without any accents
that its language ignores.
"""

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
_KEEP_ALL_NAMES = 0  # as the SCOWL level up to which proper names are filtered out
# FreeDict's codes have three letters. The other languages' begin with our own two.
_FREEDICT_CODES = {"es": "spa", "nl": "nld", "pt": "por"}


def build(assets: Path, downloads: Path) -> dict[str, str]:
    """Build every language's file of extra guesses, and the licence files of their sources.

    Return the text of each file, by its path under `assets`. Source packages are downloaded to the
    folder `downloads`.
    """
    sections = tomllib.loads(read(Path(__file__).with_suffix(".toml")))
    names = Names.fetch(downloads)
    languages = [Extras.of(code, names, section) for code, section in sections.items()]

    files: dict[str, str] = {}
    for extras in languages:
        extras.gather(downloads)
        files |= {source.licence_path: source.terms(downloads) for source in extras.sources}

    # Loan words are found by comparing languages, so all of them must have been gathered first.
    words_by_language = {extras.code: extras.all_words() for extras in languages}
    for extras in languages:
        if extras.borrows:
            other_languages = {
                code: words for code, words in words_by_language.items() if code != extras.code
            }
            _add_loan_words(extras, other_languages, assets, downloads)
        labels = LanguageLabels.read(assets / "labels" / extras.code)
        files[f"extras/{extras.code}.tsv"] = extras.table(barred=labels.not_guesses)
    return files


@dataclass
class Extras:
    """The builder of one language's extra guesses, configured by its section of extras.toml."""

    code: str
    names: Names
    sources: list[WordSource]
    endings: dict[str, dict[str, str]] = field(default_factory=dict)
    """The rules for regular inflections, by part of speech.

    Each rule maps a pattern for a headword's ending to the space-separated endings that replace it.
    """
    borrows: bool = False
    """Whether loan words are added."""
    words_by_source: list[tuple[WordSource, Spellings]] = field(default_factory=list, init=False)
    """Each source that has been read so far, with the words that were taken from it."""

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
        """Download each source of extra guesses, and add its words to `words_by_source`."""
        for source in self.sources:
            if source.use == Use.EXTRAS:
                words = self.offered(source.words(downloads), names_level=source.names)
                self.words_by_source.append((source, words))

    def offered(self, entries: Iterable[SourceWord], names_level: int) -> Spellings:
        """Return the playable words among a source's entries and their regular inflections.

        Each word is mapped to its spelling with accents.

        Some sources mix in proper names, and words that have lost their accents. `names_level` says
        how rare a name to filter out, as a level of the SCOWL word lists. 0 filters out nothing.
        """

        def is_acceptable(text: str) -> bool:
            if names_level == _KEEP_ALL_NAMES:
                return True
            return not self._may_be_name_or_misspelling(text, names_level)

        texts: set[str] = set()
        for entry in entries:
            if is_acceptable(entry.word):
                texts.update(filter(is_acceptable, self._forms(entry)))
        # Swiss German writes ß as ss. Where a word has both spellings, only the ß one is kept.
        swiss_spellings = {text.replace("ß", "ss") for text in texts if "ß" in text}
        return self._playable_spellings(sorted(texts - swiss_spellings))

    def all_words(self) -> Frequencies:
        """Return the frequency of every word in the language's main table or gathered as an extra.

        A word that is only an extra has a frequency of 0.
        """
        gathered = {word: 0.0 for _, words in self.words_by_source for word in words}
        return gathered | self._main_table_words

    def loans(self, counts: dict[str, int], other_languages: dict[str, Frequencies]) -> Spellings:
        """Return the playable words that this language has borrowed from others, with spellings.

        `counts` says how often each word occurs in this language's subtitles. `other_languages` has
        the words and frequencies of each other language, by its code. Likely names are left out.
        """
        total = sum(counts.values())
        commonest_first = sorted(counts, key=lambda text: -counts[text])
        loans: Spellings = {}
        for word, spelling in self._playable_spellings(commonest_first).items():
            zipf = zipf_value(counts[spelling], total)
            if not _is_loan(word, zipf, other_languages):
                continue
            # Subtitles are full of names, so even the rarest known ones are filtered out.
            if not self._may_be_name_or_misspelling(word, HIGHEST_LEVEL):
                loans[word] = spelling
        return loans

    def table(self, barred: Iterable[str]) -> str:
        """Return the text of the language's file of extra guesses.

        It has a section for each source, headed by that source's credit, and each word appears
        under the first source that has it. Words in the main table, and the `barred` ones, are left
        out.
        """
        language = load_language(self.code)
        seen = {*self._main_table_words, *map(language.fold, barred)}
        words_by_credit: dict[str, Spellings] = defaultdict(dict)
        for source, words in self.words_by_source:
            new_words = {word: text for word, text in words.items() if word not in seen}
            words_by_credit[source.full_credit] |= new_words
            seen.update(new_words)

        table = comment(
            f"Extra {language.name} guesses, selected and inflected for "
            "wordgames-tui. Each part keeps the licence of the source that heads it."
        )
        for credit, words in words_by_credit.items():
            rows = []
            for word, spelling in sorted(words.items()):
                # A second column gives the spelling with accents, if that differs.
                rows.append([word] if word == spelling else [word, spelling])
            table += comment(credit) + tab_separated(rows)
        return table

    @property
    def _lengths(self) -> Sequence[int]:
        return LENGTHS if self.code == ENGLISH else [LENGTH]

    @cached_property
    def _main_table_words(self) -> Frequencies:
        """The words that are already ordinary guesses in this language, with their frequencies."""
        words: Frequencies = {}
        for length in self._lengths:
            words.update(load_lexicon(length=length, language=self.code).frequency)
        return words

    @cached_property
    def _main_table_words_unaccented(self) -> set[str]:
        """The accented words of the main table with their accents removed, as NINOS for NIÑOS."""
        return {unaccented(word) for word in self._main_table_words if not word.isascii()}

    def _may_be_name_or_misspelling(self, text: str, names_level: int) -> bool:
        """Whether a text may be a proper name, or an ordinary guess that has lost its accents.

        Names count up to the SCOWL level `names_level`. Higher levels include rarer names.
        """
        return self.names.has(text, names_level) or text in self._main_table_words_unaccented

    def _forms(self, entry: SourceWord) -> Iterator[str]:
        """Yield an entry's word, and then its regular inflections by the rules in `endings`.

        The rules depend on the part of speech. Each replaces what a pattern matches at the end of
        the word. For example, the rule `"y$" = "ies ied"` would give "tries" and "tried" for "try".
        """
        yield entry.word
        for pattern, endings in self.endings.get(entry.part, {}).items():
            match = re.search(pattern, entry.word)
            if match:
                stem = entry.word[: match.start()]
                yield from (stem + ending for ending in endings.split())

    def _playable_spellings(self, texts: Iterable[str]) -> Spellings:
        """Map each playable text's folded form (without ignored accents) to its spelling.

        A text is playable if it has a supported length, is in lower case, uses only the language's
        letters and isn't a Roman numeral. If several texts fold to the same word, the first is
        kept.
        """
        language = load_language(self.code)
        alphabet = set(language.alphabet)
        words: Spellings = {}
        for text in texts:
            if len(text) not in self._lengths or not is_lower_case_word(text):
                continue
            word = language.fold(text)
            keeps_length = len(word) == len(text)  # folding may make one letter two, as œ to oe
            if keeps_length and alphabet.issuperset(word) and not _ROMAN_NUMERAL.fullmatch(word):
                # English words are shown without accents, as CAFE for "café".
                spelling = word if self.code == ENGLISH else text
                words.setdefault(word, spelling)
        return words


def _is_loan(word: str, zipf: float, other_languages: dict[str, Frequencies]) -> bool:
    """Whether a foreign word is used often enough in a language to count as a loan word there.

    `zipf` is its frequency in that language, on a scale where 1 more means ten times as common.
    `other_languages` has the same frequencies for each other language's words. At least two of
    those, besides English, must have the word.
    """
    zipf_by_language = {
        code: words[word] for code, words in other_languages.items() if word in words
    }
    # English is no evidence, because it has a word for nearly any spelling.
    language_count = len(zipf_by_language.keys() - {ENGLISH})
    if language_count < 2:
        return False

    # A foreign word that is merely quoted is far rarer here than in its own language. The more
    # languages have the word, the rarer it may be: 100 times for two, 1,000 times for three.
    powers_of_ten_rarer = max(zipf_by_language.values()) - zipf
    return powers_of_ten_rarer < language_count


def _wikdict_source(code: str, pair: str, sha256: str) -> WordSource:
    """Return a source that reads one language's words from a WikDict bilingual dictionary.

    `pair` names the dictionary, as in `deu-spa`, and `code` is the language that is wanted. Its
    words are the headwords if it comes first in the pair, and otherwise the translations. Debian
    packages all these dictionaries alike, so only the checksum has to be given.
    """
    package = f"dict-freedict-{pair}"
    # FreeDict's code for a language begins with ours, as `deu` does with `de`, bar a few.
    freedict_code = _FREEDICT_CODES.get(code, code)
    is_translated_into = not pair.startswith(freedict_code)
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
        # The dictionary marks proper names only among its headwords. So well-known names are
        # filtered out of translations, and headwords need no filter.
        names=WELL_KNOWN_LEVEL if is_translated_into else _KEEP_ALL_NAMES,
        options={"translations": is_translated_into},
    )


def _add_loan_words(
    extras: Extras, other_languages: dict[str, Frequencies], assets: Path, downloads: Path
) -> None:
    """Add to a language's extra guesses the words that it has borrowed from `other_languages`."""
    source = _source_of_frequencies(extras, assets)
    loans = extras.loans(source.counts(downloads), other_languages)
    extras.words_by_source.append((source, loans))


def _source_of_frequencies(extras: Extras, assets: Path) -> WordSource:
    """Return a language's source of word frequencies, from extras.toml or else its sources.toml."""
    recipe = Recipe.from_file(assets / "languages" / extras.code / "sources.toml")
    sources = extras.sources + recipe.sources
    return next(source for source in sources if source.use == Use.FREQUENCIES)
