"""Choosing the guesses and answers of a language other than English, and their spellings.

In this module a word is always folded, which is the form that the games compare: in lower case, and
without any accents that its language ignores. A spelling keeps all its accents.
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

    Check this before normalising a text with `fold`, which could turn an apostrophe into an accent,
    or a superscript into a letter.
    """
    return all(category(letter) == "Ll" for letter in text)


def zipf_value(use_count: int, total: int) -> float:
    """Return the base-10 logarithm of a word's uses per billion words."""
    return log10(use_count / total * 1e9)


class LanguageWords:
    """The builder of the word table for one language other than English.

    The constructor does the work, and `rows` then gives the table.
    """

    def __init__(
        self, language: Language, recipe: Recipe, labels: LanguageLabels, downloads: Path
    ) -> None:
        """Read the sources that `recipe` lists, and choose the guesses, answers and everyday words.

        `labels` has the exceptions that were made by hand. `downloads` is the sources' folder.
        """
        self._language = language
        self._recipe = recipe
        self._labels = labels
        self._use_counts: Counter[str] = Counter()
        """How often each spelling is used."""
        self._spellings: dict[str, set[str]] = defaultdict(set)
        """Every accepted word, with the ways in which it is spelt."""
        self._headwords: dict[str, set[str]] = defaultdict(set)
        """The words that a source lists as dictionary entries, with those entries' spellings."""

        self._read_frequencies(downloads)
        self._total_use_count = self._use_counts.total()
        if not self._total_use_count:
            raise ValueError(f"{language.name} has no source of frequencies")
        self._read_words(downloads)
        self._apply_labelled_guesses()

        self._extra_guesses = self._folded(labels.extra_guesses)
        self._offensive = self._folded(labels.offensive)
        self._labelled_spellings = dict(self._playable_pairs(labels.spellings))
        self.answers = self._choose_answers()
        self._everyday = self._choose_everyday_words()

    def rows(self) -> Iterator[list[str]]:
        """Yield the table's row for each word, the commonest first.

        A row has the word, its frequency, its flags and, only if it differs, its spelling with
        accents.
        """
        shown_spellings = {word: self._shown_spelling(word) for word in self._spellings}
        frequencies = {word: self._zipf(spelling) for word, spelling in shown_spellings.items()}
        commonest_first = sorted(frequencies, key=lambda word: (-frequencies[word], word))
        for word in commonest_first:
            spelling = shown_spellings[word]
            row = [word, f"{frequencies[word]:.2f}", self._flags(word)]
            if spelling != word:
                row.append(spelling)
            yield row

    # Gathering words

    def _read_frequencies(self, downloads: Path) -> None:
        """Add up how often each spelling is used, over all the sources of frequencies."""
        for source in self._recipe.sources:
            if source.use == Use.FREQUENCIES:
                for text, count in source.counts(downloads).items():
                    self._use_counts[self._spelling_of(text)] += count

    def _read_words(self, downloads: Path) -> None:
        """Accept the playable words of every source as guesses, and note the dictionary entries.

        A source that lacks accents is used only for the words that no other source has.
        """
        unaccented: set[str] = set()
        for source in self._recipe.sources:
            if source.use == Use.FREQUENCIES:
                continue
            entries = source.words(downloads)
            texts = [entry.word for entry in entries]
            if source.use == Use.UNACCENTED:
                unaccented.update(word for word, _ in self._playable_pairs(texts))
            else:
                self._add_guesses(texts)
            if source.use == Use.WORDS:
                self._add_headwords(entry.word for entry in entries if entry.is_headword)
        found_only_without_accents = unaccented - self._spellings.keys()
        self._add_unaccented_guesses(found_only_without_accents)

    def _add_headwords(self, texts: Iterable[str]) -> None:
        """Record each playable text as a dictionary entry, as opposed to an inflected form."""
        for word, spelling in self._playable_pairs(texts):
            self._headwords[word].add(spelling)

    def _add_guesses(self, texts: Iterable[str]) -> None:
        """Accept each playable text as a guess, and record its spelling."""
        for word, spelling in self._playable_pairs(texts):
            self._spellings[word].add(spelling)

    def _add_unaccented_guesses(self, words: set[str]) -> None:
        """Accept as guesses some words that come from a source without accents.

        Each word is recorded with its plain spelling, and with every accented spelling that the
        frequency data has for it.
        """
        spellings_in_use = self._use_counts.keys()
        # The word "arbol" gets its own spelling from `words`, and "árbol" from those in use.
        for word, spelling in self._playable_pairs([*words, *spellings_in_use]):
            if word in words:
                self._spellings[word].add(spelling)

    def _apply_labelled_guesses(self) -> None:
        """Add and remove the guesses that the labels, which are hand-made lists of words, name.

        Raise `ValueError` if any of those lists has a word that isn't an accepted guess.
        """
        self._add_guesses(self._labels.extra_guesses)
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
        """Return the answers: the dictionary headwords that are frequent enough, with exceptions.

        The labels add some words, and remove those that are unsuitable or offensive.
        """
        common = {
            word
            for word, spellings in self._headwords.items()
            if self._zipf(self._commonest_spelling(spellings)) >= self._recipe.answer_zipf
        }
        wanted = common | self._folded(self._labels.extra_answers)
        accepted = wanted & self._spellings.keys()
        return accepted - self._folded(self._labels.not_answers) - self._offensive

    def _choose_everyday_words(self) -> set[str]:
        """Return the frequent words that aren't answers, without any that the labels exclude."""
        frequent = {
            word
            for word in self._spellings
            if self._zipf(self._shown_spelling(word)) >= self._recipe.everyday_zipf
        }
        return frequent - self.answers - self._offensive - self._folded(self._labels.not_everyday)

    def _flags(self, word: str) -> str:
        """Return the letters for a word's cell of flags in the table.

        They are `a` for an answer, `e` for any other everyday word, `x` for an offensive word and
        `i` for an inflected form.
        """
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

    def _playable_pairs(self, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yield a pair for each text that is a five-letter word in the language's alphabet.

        The pair is the word as the game compares it, without ignored accents, and its full
        spelling.
        """
        alphabet = set(self._language.alphabet)
        for text in texts:
            # A shorter text may still do, because folding makes two letters of one such as œ.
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
        """Return a spelling's frequency on the Zipf scale, or 0 if it was never used.

        It is rounded to the two decimal places that the table has.
        """
        use_count = self._use_counts[spelling]
        return round(zipf_value(use_count, self._total_use_count), 2) if use_count else 0

    def _commonest_spelling(self, spellings: set[str]) -> str:
        """Return the most used of these spellings. A tie goes to the first in sorted order."""
        return min(spellings, key=lambda spelling: (-self._use_counts[spelling], spelling))

    def _shown_spelling(self, word: str) -> str:
        """Return the spelling, with accents, in which a word is shown to a player."""
        if word in self._labelled_spellings:  # a spelling that was chosen by hand comes first
            return self._labelled_spellings[word]
        # An answer is spelt as its dictionary entry, even if an inflected form with other accents
        # is commoner.
        if word in self.answers and word in self._headwords:
            return self._commonest_spelling(self._headwords[word])
        return self._commonest_spelling(self._spellings[word])
