"""Which words of a language other than English are guesses and answers, and how each is spelt."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from math import log10
from pathlib import Path
from unicodedata import category

from core import Language

from .lexicon import label_lines
from .readers import LENGTH
from .recipe import Recipe


@dataclass(frozen=True)
class Decisions:
    """A language's labels. Each is a file of words, and a missing file is an empty one."""

    extra_answers: set[str]
    extra_guesses: set[str]
    not_answers: set[str]
    not_everyday: set[str]
    not_guesses: set[str]
    offensive: set[str]
    spellings: set[str]

    @classmethod
    def read(cls, folder: Path) -> "Decisions":
        def words(name: str) -> set[str]:
            path = folder / f"{name.replace('_', '-')}.txt"
            return set(" ".join(label_lines(path)).split()) if path.exists() else set()

        return cls(*(words(field.name) for field in fields(cls)))


class Vocabulary:
    """Words are folded unless they are called spellings."""

    def __init__(self, language: Language, recipe: Recipe, folder: Path, labels: Decisions) -> None:
        self.language = language
        self.counts: Counter[str] = Counter()
        self.total = 0
        self.spellings: dict[str, set[str]] = defaultdict(set)
        self.headwords: dict[str, set[str]] = defaultdict(set)
        self.gather(recipe, folder)

        self.extra_guesses = self.folded(labels.extra_guesses)
        for word, spelling in self.playable(labels.extra_guesses):
            self.spellings[word].add(spelling)
        self.check(labels)
        for word in self.folded(labels.not_guesses):
            del self.spellings[word]
        self.chosen = dict(self.playable(labels.spellings))
        self.offensive = self.folded(labels.offensive)

        bases = {word: self.commonest(spellings) for word, spellings in self.headwords.items()}
        common = {word for word in bases if self.zipf(bases[word]) >= recipe.answer_zipf}
        wanted = (common | self.folded(labels.extra_answers)) & self.spellings.keys()
        self.answers = wanted - self.folded(labels.not_answers) - self.offensive

        frequent = {w for w in self.spellings if self.zipf(self.shown(w)) >= recipe.everyday_zipf}
        self.everyday = frequent - self.answers - self.offensive - self.folded(labels.not_everyday)

    def gather(self, recipe: Recipe, folder: Path) -> None:
        unaccented = set()
        for source in recipe.sources:
            if source.use == "frequencies":
                counts = source.counts(folder)
                self.total += sum(counts.values())
                for text, count in counts.items():
                    self.counts[self.spelt(text)] += count
                continue
            entries = source.entries(folder)
            for word, spelling in self.playable(entry.word for entry in entries):
                if source.use == "unaccented":
                    unaccented.add(word)
                else:
                    self.spellings[word].add(spelling)
            if source.use == "words":
                for word, spelling in self.playable(entry.word for entry in entries if entry.base):
                    self.headwords[word].add(spelling)
        if not self.total:
            raise ValueError(f"{self.language.name} has no source of frequencies")
        # A list without accents says that a word exists, and its uses say how it is spelt.
        unaccented -= self.spellings.keys()
        for word, spelling in self.playable([*unaccented, *self.counts]):
            if word in unaccented:
                self.spellings[word].add(spelling)

    def check(self, labels: Decisions) -> None:
        labelled = set().union(*vars(labels).values())
        if unknown := sorted(w for w in labelled if self.language.fold(w) not in self.spellings):
            raise ValueError(
                f"labelled, but not accepted guesses in {self.language.name}: {' '.join(unknown)}"
            )

    def spelt(self, text: str) -> str:
        """With its accents, but with one character for each letter: œ becomes oe."""
        if text.isascii():
            return text
        return "".join(c if len(plain := self.language.fold(c)) == 1 else plain for c in text)

    def playable(self, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The word and the spelling of each text that has the right letters and length."""
        for text in texts:
            # Folding would take an apostrophe for an accent, and a superscript for a letter.
            if len(text) <= LENGTH and all(category(letter) == "Ll" for letter in text):
                word = self.language.fold(text)
                if len(word) == LENGTH and set(word) <= set(self.language.alphabet):
                    yield word, self.spelt(text)

    def folded(self, texts: Iterable[str]) -> set[str]:
        return set(map(self.language.fold, texts))

    def zipf(self, spelling: str) -> float:
        count = self.counts[spelling]
        return round(log10(count / self.total * 1e9), 2) if count else 0

    def commonest(self, spellings: set[str]) -> str:
        return min(spellings, key=lambda spelling: (-self.counts[spelling], spelling))

    def shown(self, word: str) -> str:
        """An answer is shown as the headword that makes it one, however common its look-alikes."""
        headwords = self.headwords.get(word) if word in self.answers else None
        return self.chosen.get(word) or self.commonest(headwords or self.spellings[word])

    def flags(self, word: str) -> str:
        plain = word in self.answers or word in self.headwords or word in self.extra_guesses
        flags = {
            "a": word in self.answers,
            "e": word in self.everyday,
            "x": word in self.offensive,
            "i": not plain,
        }
        return "".join(flag for flag, applies in flags.items() if applies) or "-"

    def rows(self) -> Iterator[list[str]]:
        shown = {word: self.shown(word) for word in self.spellings}
        for word in sorted(shown, key=lambda word: (-self.zipf(shown[word]), word)):
            row = [word, f"{self.zipf(shown[word]):.2f}", self.flags(word)]
            yield row if shown[word] == word else [*row, shown[word]]
