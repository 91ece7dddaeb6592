"""Which words of a language other than English are guesses and answers, and how each is spelt.

Here a word is always folded, as the games compare it, and a spelling has all its accents.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log10
from pathlib import Path
from unicodedata import category

from core import Language
from core.words.language import LENGTH

from .files import flags_cell
from .labels import LanguageLabels
from .recipe import Recipe, Use


def is_lower_case_word(text: str) -> bool:
    """Whether a text has nothing but lower-case letters.

    Folding would take an apostrophe for an accent, and a superscript for a letter.
    """
    return all(category(letter) == "Ll" for letter in text)


def zipf_value(uses: int, total: int) -> float:
    """Return the base-10 logarithm of a word's uses per billion words."""
    return log10(uses / total * 1e9)


class LanguageWords:
    """One language's sources and labels, and the table that follows from them."""

    def __init__(
        self, language: Language, recipe: Recipe, labels: LanguageLabels, downloads: Path
    ) -> None:
        self._language = language
        self._recipe = recipe
        self._labels = labels
        self._uses: Counter[str] = Counter()
        """How often each spelling is used."""
        self._spellings: dict[str, set[str]] = defaultdict(set)
        """Every accepted word, with the ways in which it is spelt."""
        self._headwords: dict[str, set[str]] = defaultdict(set)
        """The words that a source has as headwords, with their spellings as such."""

        self._read_frequencies(downloads)
        self._total_uses = self._uses.total()
        if not self._total_uses:
            raise ValueError(f"{language.name} has no source of frequencies")
        self._read_words(downloads)
        self._apply_labelled_guesses()

        self._extra_guesses = self._folded(labels.extra_guesses)
        self._offensive = self._folded(labels.offensive)
        self._labelled_spellings = dict(self._playable(labels.spellings))
        self.answers = self._choose_answers()
        self._everyday = self._choose_everyday_words()

    def rows(self) -> Iterator[list[str]]:
        """Yield each word with its frequency, its flags and any accents, the commonest first."""
        shown = {word: self._shown_spelling(word) for word in self._spellings}
        for word in sorted(shown, key=lambda word: (-self._zipf(shown[word]), word)):
            spelling = shown[word]
            row = [word, f"{self._zipf(spelling):.2f}", self._flags(word)]
            if spelling != word:
                row.append(spelling)
            yield row

    # Gathering words

    def _read_frequencies(self, downloads: Path) -> None:
        for source in self._recipe.sources:
            if source.use == Use.FREQUENCIES:
                for text, count in source.counts(downloads).items():
                    self._uses[self._spelling_of(text)] += count

    def _read_words(self, downloads: Path) -> None:
        unaccented: set[str] = set()
        for source in self._recipe.sources:
            if source.use == Use.FREQUENCIES:
                continue
            entries = source.words(downloads)
            texts = [entry.word for entry in entries]
            if source.use == Use.UNACCENTED:
                unaccented.update(word for word, _ in self._playable(texts))
            else:
                self._accept(texts)
            if source.use == Use.WORDS:
                headwords = [entry.word for entry in entries if entry.is_headword]
                for word, spelling in self._playable(headwords):
                    self._headwords[word].add(spelling)
        self._accept_unaccented(unaccented - self._spellings.keys())

    def _accept(self, texts: Iterable[str]) -> None:
        for word, spelling in self._playable(texts):
            self._spellings[word].add(spelling)

    def _accept_unaccented(self, words: set[str]) -> None:
        """Accept words from a list without accents, in every spelling that they are used in."""
        for word, spelling in self._playable([*words, *self._uses]):
            if word in words:
                self._spellings[word].add(spelling)

    def _apply_labelled_guesses(self) -> None:
        """Add and remove the labelled guesses. Raise `ValueError` if any label names no word."""
        self._accept(self._labels.extra_guesses)
        fold = self._language.fold
        unknown = sorted(text for text in self._labels.words() if fold(text) not in self._spellings)
        if unknown:
            raise ValueError(
                f"labelled, but not accepted guesses in {self._language.name}: {' '.join(unknown)}"
            )
        for word in self._folded(self._labels.not_guesses):
            del self._spellings[word]

    # Kinds of word

    def _choose_answers(self) -> set[str]:
        """Return the common headwords, as the labels amend them."""
        common = {
            word
            for word, spellings in self._headwords.items()
            if self._zipf(self._commonest(spellings)) >= self._recipe.answer_zipf
        }
        wanted = common | self._folded(self._labels.extra_answers)
        accepted = wanted & self._spellings.keys()
        return accepted - self._folded(self._labels.not_answers) - self._offensive

    def _choose_everyday_words(self) -> set[str]:
        """Return the frequent words that aren't answers, as the labels amend them."""
        frequent = {
            word
            for word in self._spellings
            if self._zipf(self._shown_spelling(word)) >= self._recipe.everyday_zipf
        }
        return frequent - self.answers - self._offensive - self._folded(self._labels.not_everyday)

    def _flags(self, word: str) -> str:
        is_base_form = (
            word in self.answers or word in self._headwords or word in self._extra_guesses
        )
        return flags_cell(
            {
                "a": word in self.answers,
                "e": word in self._everyday,
                "x": word in self._offensive,
                "i": not is_base_form,
            }
        )

    # Spellings

    def _playable(self, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yield the word and the spelling of each text that has the right letters and length."""
        alphabet = set(self._language.alphabet)
        for text in texts:
            if len(text) <= LENGTH and is_lower_case_word(text):
                word = self._language.fold(text)
                if len(word) == LENGTH and alphabet.issuperset(word):
                    yield word, self._spelling_of(text)

    def _spelling_of(self, text: str) -> str:
        """Return a text with its accents, but with one character for each letter: œ becomes oe."""
        if text.isascii():
            return text
        spelling = ""
        for character in text:
            folded = self._language.fold(character)
            spelling += character if len(folded) == 1 else folded
        return spelling

    def _folded(self, texts: Iterable[str]) -> set[str]:
        return set(map(self._language.fold, texts))

    def _zipf(self, spelling: str) -> float:
        """Return a spelling's frequency as the table gives it, or 0 if it was never used."""
        uses = self._uses[spelling]
        return round(zipf_value(uses, self._total_uses), 2) if uses else 0

    def _commonest(self, spellings: set[str]) -> str:
        return min(spellings, key=lambda spelling: (-self._uses[spelling], spelling))

    def _shown_spelling(self, word: str) -> str:
        """Return the spelling in which a word is shown to a player."""
        if word in self._labelled_spellings:
            return self._labelled_spellings[word]
        # An answer is shown as the headword that makes it one, however common its look-alikes.
        if word in self.answers and word in self._headwords:
            return self._commonest(self._headwords[word])
        return self._commonest(self._spellings[word])
