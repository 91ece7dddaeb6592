"""The extra guesses: words that may be played, but are never secrets, candidates or advice."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log10
from pathlib import Path
from typing import Any
from unicodedata import category

from assets import load_language, load_lexicon
from core import LENGTHS
from core.words.language import ENGLISH
from core.words.letters import unaccented

from .names import HIGHEST, WELL_KNOWN, Names
from .readers import LENGTH, Entry
from .recipe import Recipe, Source, comment
from .sources import read
from .vocabulary import Decisions

Spellings = dict[str, str]
"""Folded words, and how each is written."""

NUMERAL = re.compile("c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")


def wikdict(code: str, pair: str, sha256: str) -> Source:
    """Debian packages every pair of languages alike, so a checksum is all that each one needs."""
    package = f"dict-freedict-{pair}"
    translations = not pair.startswith({"es": "spa", "nl": "nld", "pt": "por"}.get(code, code))
    return Source(
        name="wikdict",
        client="apt",
        pin=f"{package}=2022.12.07-2",
        sha256=sha256,
        file=f"usr/share/dictd/freedict-{pair}.dict.dz",
        reader="wikdict",
        use="extras",
        credit="FreeDict and WikDict, by Karl Bartel, from Wiktionary's contributors by way of "
        "DBnary (CC BY-SA 3.0).",
        licence_files=[f"usr/share/doc/{package}/copyright"],
        licence_excerpt=r"(?<=\n\n)License: CC-BY-SA-3\.0\n.*?(?=\n\n|\Z)",
        names=WELL_KNOWN if translations else 0,  # only a headword is marked as a name
        options={"translations": translations},
    )


@dataclass
class Extras:
    """One language's part of extras.toml."""

    code: str
    names: Names
    sources: list[Source]
    endings: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each part of speech, a headword's ending and those that its regular forms have."""
    borrows: bool = False
    parts: list[tuple[Source, Spellings]] = field(default_factory=list, init=False)
    """What each source has given."""

    @classmethod
    def of(cls, code: str, names: Names, fields: dict[str, Any]) -> "Extras":
        sources = [Source(name, **each) for name, each in fields.pop("sources", {}).items()]
        sources += [wikdict(code, *pinned) for pinned in fields.pop("wikdict", {}).items()]
        return cls(code, names, sources, **fields)

    @property
    def lengths(self) -> Sequence[int]:
        return LENGTHS if self.code == ENGLISH else [LENGTH]

    @cached_property
    def listed(self) -> dict[str, float]:
        """The words that the language's tables have, with their Zipf frequencies."""
        lexicons = (load_lexicon(length=length, language=self.code) for length in self.lengths)
        return {word: zipf for lexicon in lexicons for word, zipf in lexicon.frequency.items()}

    @cached_property
    def stripped(self) -> set[str]:
        """Listed words without their accents, such as NINOS for NIÑOS."""
        return {unaccented(word) for word in self.listed if not word.isascii()}

    def forms(self, entry: Entry) -> Iterator[str]:
        yield entry.word
        for pattern, endings in self.endings.get(entry.part, {}).items():
            if found := re.search(pattern, entry.word):
                yield from (entry.word[: found.start()] + ending for ending in endings.split())

    def playable(self, texts: Iterable[str]) -> Spellings:
        """Of those that fold alike, the first is kept."""
        language, words = load_language(self.code), Spellings()
        for text in texts:
            if len(text) in self.lengths and all(category(letter) == "Ll" for letter in text):
                word = language.fold(text)
                fits = len(word) == len(text) and set(word) <= set(language.alphabet)
                if fits and not NUMERAL.fullmatch(word):
                    words.setdefault(word, word if self.code == ENGLISH else text)
        return words

    def is_suspect(self, text: str, level: int) -> bool:
        """Whether it may be a name, or a listed word that has lost its accents."""
        return self.names.has(text, level) or text in self.stripped

    def offered(self, entries: Iterable[Entry], names: int) -> Spellings:
        """A source's words and their regular forms. `names` is as in `Source`."""

        def is_sound(text: str) -> bool:
            return not (names and self.is_suspect(text, names))

        headwords = (entry for entry in entries if is_sound(entry.word))
        texts = {form for entry in headwords for form in self.forms(entry) if is_sound(form)}
        swiss = {text.replace("ß", "ss") for text in texts if "ß" in text}
        return self.playable(sorted(texts - swiss))

    def known(self) -> dict[str, float]:
        """Every word so far, with its Zipf frequency if it is listed."""
        return {word: 0.0 for _, words in self.parts for word in words} | self.listed

    def loans(self, counts: dict[str, int], abroad: dict[str, dict[str, float]]) -> Spellings:
        """The words in a count of this language's uses that it has taken from other languages."""
        total, loans = sum(counts.values()), {}
        for word, text in self.playable(sorted(counts, key=lambda text: -counts[text])).items():
            homes = {code: words[word] for code, words in abroad.items() if word in words}
            zipf = log10(counts[text] / total * 1e9)
            takers = len(homes.keys() - {ENGLISH})  # English has a word for nearly any spelling
            # Subtitles also quote foreign words, but far less often than those are used at home.
            # The more languages have taken a word, the rarer it may be in this one.
            if takers > 1 and max(homes.values()) - zipf < takers:
                loans[word] = text
        return {word: text for word, text in loans.items() if not self.is_suspect(word, HIGHEST)}

    def table(self, barred: Iterable[str]) -> str:
        """Each word stands once, under the credit of the first source that has it."""
        language, credited = load_language(self.code), dict[str, Spellings]()
        seen = {*self.listed, *map(language.fold, barred)}
        for source, words in self.parts:
            new = {word: text for word, text in words.items() if word not in seen}
            credited.setdefault(f"{source.credit} See licences/{source.name}.txt.", {}).update(new)
            seen.update(new)
        table = comment(
            f"Extra {language.name} guesses, selected and inflected for "
            "wordgames-tui. Each part keeps the licence of the source that heads it."
        )
        for credit, words in credited.items():
            rows = (w if w == text else f"{w}\t{text}" for w, text in sorted(words.items()))
            table += comment(credit) + "".join(f"{row}\n" for row in rows)
        return table


def frequencies(extras: Extras, assets: Path) -> Source:
    """The one in extras.toml, or else that of the language's table."""
    table = Recipe.read(assets / "languages" / extras.code / "sources.toml")
    return next(each for each in extras.sources + table.sources if each.use == "frequencies")


def build(assets: Path, folder: Path) -> dict[str, str]:
    """The text of every generated file, by its path under assets/."""
    recipes = tomllib.loads(read(Path(__file__).with_suffix(".toml")))
    names = Names.fetch(folder)
    languages = [Extras.of(code, names, fields) for code, fields in recipes.items()]
    files = {}
    for extras in languages:
        for source in extras.sources:
            source.fetch(folder)
            files[f"licences/{source.name}.txt"] = source.terms(folder)
            if source.use == "extras":
                extras.parts.append((source, extras.offered(source.entries(folder), source.names)))
    known = {extras.code: extras.known() for extras in languages}
    for extras in languages:
        if extras.borrows:
            (source := frequencies(extras, assets)).fetch(folder)
            abroad = {code: words for code, words in known.items() if code != extras.code}
            extras.parts.append((source, extras.loans(source.counts(folder), abroad)))
        barred = Decisions.read(assets / "labels" / extras.code).not_guesses
        files[f"extras/{extras.code}.tsv"] = extras.table(barred)
    return files
