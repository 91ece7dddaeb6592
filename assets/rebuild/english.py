"""Which English words are guesses and answers, and what each one means."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core import LENGTHS

from .files import flags_cell
from .labels import EnglishLabels
from .wordnet import Sense, WordNet, shorten

# The highest of SCOWL's levels that each kind of word may have.
GUESS_LEVEL = 70
ANSWER_LEVEL = 50
ANSWER_SPELLINGS = ("english", "american")
# The cut is higher at the lengths that have the most words to choose from.
ANSWER_ZIPF = {4: 2.5, 5: 2.5, 6: 2.8, 7: 2.8, 8: 2.8, 9: 2.7, 10: 2.5, 11: 2.5}
EVERYDAY_ZIPF = 2.5
# This length has few forms with a suffix, and the labels fill all of WordNet's gaps in it.
FULLY_LABELLED_LENGTH = 5
DEFINITION_LIMIT = 100  # characters
# To keep the files small, rare words of this length or more go undefined.
LONG_WORD = 7
LONG_WORD_ZIPF = 2.5


def stems(word: str, *suffixes: str) -> Iterator[str]:
    """Yield what a word could be a regular form of, by any of s, ed, ing, er and est."""
    for suffix in suffixes:
        rest = word.removesuffix(suffix)
        if rest == word or len(rest) < 2:
            continue
        if suffix == "s":
            yield from _stems_before_s(rest)
        else:
            yield from _stems_before_vowel(rest)


def _stems_before_s(rest: str) -> Iterator[str]:
    if not rest.endswith("s"):
        yield rest  # cats
    if rest.endswith(("se", "xe", "ze", "che", "she", "oe")):
        yield rest[:-1]  # boxes
    if rest.endswith("ie"):
        yield rest[:-2] + "y"  # flies


def _stems_before_vowel(rest: str) -> Iterator[str]:
    yield rest + "e"  # baked
    yield rest  # asked
    if rest[-1] == rest[-2]:
        yield rest[:-1]  # hopped
    if rest.endswith("i"):
        yield rest[:-1] + "y"  # cried


@dataclass(frozen=True)
class EnglishWords:
    """English's sources and labels, and the tables that follow from them."""

    scrabble: set[str]
    word_list: set[str]
    scowl_levels: dict[str, dict[str, int]]
    frequencies: dict[str, float]
    wordnet: WordNet
    labels: EnglishLabels

    def word_rows(self, length: int) -> Iterator[tuple[str, str, str]]:
        """Yield each guess of a length with its frequency and its flags, the commonest first."""
        unknown = sorted(word for word in self.labels.words() - self.guesses if len(word) == length)
        if unknown:
            raise ValueError(f"labelled, but not accepted guesses: {' '.join(unknown)}")
        words = [word for word in self.guesses if len(word) == length]
        for word in sorted(words, key=lambda word: (-self._zipf(word), word)):
            yield word, f"{self._zipf(word):.2f}", self._flags(word)

    def definition_rows(self, length: int) -> list[tuple[str, str, str]]:
        """Return each defined word of a length with its part of speech and its meaning."""
        words = sorted(word for word in self.guesses - self.labels.offensive if len(word) == length)
        senses = {word: self._define(word) for word in words if self._is_worth_defining(word)}
        missing = [word for word in words if word in self.answers and not senses[word]]
        if missing:
            raise ValueError(f"answers without a definition: {' '.join(missing)}")
        return [(word, sense.part, sense.gloss) for word, sense in senses.items() if sense]

    # Kinds of word

    @cached_property
    def guesses(self) -> set[str]:
        """The accepted words of every length, since stems are shorter than their forms."""
        return self.scrabble | self.word_list | self._scowl(GUESS_LEVEL) | self.labels.extra_guesses

    @cached_property
    def answers(self) -> set[str]:
        """The words that may be drawn as secrets."""
        known = self._scowl(ANSWER_LEVEL, *ANSWER_SPELLINGS)
        suitable = set(filter(self._suits_as_answer, known)) | self.labels.extra_answers
        allowed = suitable - self.labels.not_answers - self.labels.offensive
        return {word for word in allowed if not self._is_inflected(word)}

    @cached_property
    def everyday(self) -> set[str]:
        """The words that most people know, the answers among them."""
        labels = self.labels
        # SCOWL's lower levels have no abbreviations, and its lower-case words are no names.
        known = self._scowl(ANSWER_LEVEL) & self.guesses
        frequent = {word for word in known if self._zipf(word) >= EVERYDAY_ZIPF}
        allowed = frequent - labels.offensive - labels.not_answers - labels.not_everyday
        defined = {word for word in allowed if len(word) in LENGTHS and self._define(word)}
        return self.answers | defined

    def _scowl(self, level: int, *spellings: str) -> set[str]:
        """Return SCOWL's words up to a level, in these spelling categories or else in all."""
        words: set[str] = set()
        for spelling in spellings or self.scowl_levels:
            levels = self.scowl_levels[spelling]
            words.update(word for word in levels if levels[word] <= level)
        return words

    def _zipf(self, word: str) -> float:
        return self.frequencies.get(word, 0)

    def _suits_as_answer(self, word: str) -> bool:
        """Whether a word is common enough, has a meaning, and isn't just another's form."""
        if len(word) not in LENGTHS or self._zipf(word) < ANSWER_ZIPF[len(word)]:
            return False
        if len(word) == FULLY_LABELLED_LENGTH:
            return True
        return self._define(word) is not None and not self._is_suffixed(word)

    def _is_suffixed(self, word: str) -> bool:
        """Whether this is a verb's -ing form, or an adjective's -er or -est form and no more."""
        if any(self.wordnet.best(stem, "verb") for stem in stems(word, "ing")):
            return True
        if self.wordnet.best(word, "noun", "verb"):
            return False
        return any(self.wordnet.best(stem, "adjective") for stem in stems(word, "er", "est"))

    def _is_inflected(self, word: str) -> bool:
        """Whether this is a plain plural, a third-person -s form or a regular past tense."""
        if word in self.labels.not_inflected:
            return False
        return any(stem in self.guesses for stem in stems(word, "s", "ed"))

    def _flags(self, word: str) -> str:
        return flags_cell(
            {
                "a": word in self.answers,
                "e": word in self.everyday and word not in self.answers,
                "s": word in self.scrabble,
                "x": word in self.labels.offensive,
                "i": self._is_inflected(word),
            }
        )

    # Definitions

    def _is_worth_defining(self, word: str) -> bool:
        return len(word) < LONG_WORD or self._zipf(word) >= LONG_WORD_ZIPF or word in self.answers

    def _define(self, word: str) -> Sense | None:
        """Return a word's meaning from the labels or else from WordNet, if either has one."""
        if word in self.labels.definitions:
            return self.labels.definitions[word]
        # WordNet lists many plurals for a rare sense of their own, so the base word comes first.
        if self._is_inflected(word):
            return self._define_as_form(word) or self._define_as_headword(word)
        return self._define_as_headword(word) or self._define_as_form(word)

    def _define_as_headword(self, word: str) -> Sense | None:
        sense = self.wordnet.best(word)
        if not sense:
            return None
        return Sense(sense.part, shorten(sense.gloss, DEFINITION_LIMIT))

    def _define_as_form(self, word: str) -> Sense | None:
        """Return a meaning such as "plural of CAT: ...", if the word is a form of a defined one."""
        for base, parts in self._bases(word):
            sense = self.wordnet.best(base, *parts)
            if not sense or base in self.labels.offensive:
                continue
            label = self.labels.definitions.get(base)
            if label and label.part == sense.part:
                sense = label
            kind = "plural" if sense.part == "noun" else "form"
            prefix = f"{kind} of {base.upper()}: "
            return Sense(sense.part, prefix + shorten(sense.gloss, DEFINITION_LIMIT - len(prefix)))
        return None

    def _bases(self, word: str) -> Iterator[tuple[str, list[str]]]:
        """Yield the words that this may be a form of, likeliest first, with parts of speech."""
        for base, part in self.wordnet.irregular.get(word, ()):
            yield base, [part]
        if self._is_inflected(word):
            for stem in stems(word, "s"):
                yield stem, ["noun", "verb"]
            for stem in stems(word, "ed"):
                yield stem, ["verb"]
        for stem in stems(word, "ing"):
            yield stem, ["verb"]
        for stem in stems(word, "er", "est"):
            yield stem, ["adjective"]
        if word.endswith("men"):
            yield word.removesuffix("men") + "man", ["noun"]
