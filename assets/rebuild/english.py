"""Which English words are guesses and answers, and what each one means."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core import LENGTHS

from .files import flags_cell
from .labels import EnglishLabels
from .wordnet import Sense, WordNet, shorten

# SCOWL is a set of word lists in levels, and its higher levels have rarer words. These are the
# highest levels from which guesses and answers are taken.
GUESS_LEVEL = 70
ANSWER_LEVEL = 50
ANSWER_SPELLINGS = ("english", "american")
# The minimum Zipf frequency of an answer, by its length. It is higher at the lengths that have the
# most words to choose from.
ANSWER_ZIPF = {4: 2.5, 5: 2.5, 6: 2.8, 7: 2.8, 8: 2.8, 9: 2.7, 10: 2.5, 11: 2.5}
EVERYDAY_ZIPF = 2.5
# Answers of this length skip the checks for a definition and a suffix: few of them have a suffix,
# and the labels define all those that WordNet doesn't.
FULLY_LABELLED_LENGTH = 5
DEFINITION_LIMIT = 100  # characters
# To keep the files small, rare words of this length or more go undefined.
LONG_WORD = 7
LONG_WORD_ZIPF = 2.5


def stems(word: str, *suffixes: str) -> Iterator[str]:
    """Yield every base word from which `word` could be formed by adding one of these suffixes.

    The suffixes may be `s`, `ed`, `ing`, `er` and `est`. The results needn't be real words: `baked`
    with `ed` gives both `bake` and `bak`.
    """
    for suffix in suffixes:
        without_suffix = word.removesuffix(suffix)
        if without_suffix == word or len(without_suffix) < 2:
            continue
        if suffix == "s":
            yield from _stems_before_s(without_suffix)
        else:
            yield from _stems_before_vowel_suffix(without_suffix)


def _stems_before_s(without_suffix: str) -> Iterator[str]:
    """Yield the possible base words of a word whose final `s` has been removed."""
    if not without_suffix.endswith("s"):
        yield without_suffix  # cats
    if without_suffix.endswith(("se", "xe", "ze", "che", "she", "oe")):
        yield without_suffix[:-1]  # boxes
    if without_suffix.endswith("ie"):
        yield without_suffix[:-2] + "y"  # flies


def _stems_before_vowel_suffix(without_suffix: str) -> Iterator[str]:
    """Yield the possible base words of a word whose `ed`, `ing`, `er` or `est` has been removed."""
    yield without_suffix + "e"  # baked
    yield without_suffix  # asked
    if without_suffix[-1] == without_suffix[-2]:
        yield without_suffix[:-1]  # hopped
    if without_suffix.endswith("i"):
        yield without_suffix[:-1] + "y"  # cried


@dataclass(frozen=True)
class EnglishWords:
    """The source word lists for English, and the rules that build the game's tables from them.

    The `labels` are lists of decisions about single words, which override those rules.
    """

    scrabble: set[str]
    word_list: set[str]
    scowl_levels: dict[str, dict[str, int]]
    frequencies: dict[str, float]
    wordnet: WordNet
    labels: EnglishLabels

    def word_rows(self, length: int) -> Iterator[tuple[str, str, str]]:
        """Yield a row of word, frequency and flags for each guess of this length, commonest first.

        Raise `ValueError` if a file of labels lists a word of this length that isn't a guess.
        """
        unknown = sorted(word for word in self.labels.words() - self.guesses if len(word) == length)
        if unknown:
            raise ValueError(f"labelled, but not accepted guesses: {' '.join(unknown)}")
        words = [word for word in self.guesses if len(word) == length]
        for word in sorted(words, key=lambda word: (-self._zipf(word), word)):
            yield word, f"{self._zipf(word):.2f}", self._flags(word)

    def definition_rows(self, length: int) -> list[tuple[str, str, str]]:
        """Return a row of word, part of speech and meaning for each defined word of this length.

        Raise `ValueError` if an answer has no definition.
        """
        words = sorted(word for word in self.guesses - self.labels.offensive if len(word) == length)
        senses = {word: self._define(word) for word in words if self._is_worth_defining(word)}
        # Every answer is worth defining, so each has an entry in `senses`, if only None.
        missing = [word for word in words if word in self.answers and not senses[word]]
        if missing:
            raise ValueError(f"answers without a definition: {' '.join(missing)}")
        return [(word, sense.part, sense.gloss) for word, sense in senses.items() if sense]

    # Kinds of word

    @cached_property
    def guesses(self) -> set[str]:
        """All the words that are accepted as guesses, of any length.

        Even unplayable lengths are included, so that the stem of an inflected word can be looked
        up.
        """
        return (
            self.scrabble
            | self.word_list
            | self._scowl_words(GUESS_LEVEL)
            | self.labels.extra_guesses
        )

    @cached_property
    def answers(self) -> set[str]:
        """The words that may be drawn as secrets."""
        known = self._scowl_words(ANSWER_LEVEL, *ANSWER_SPELLINGS)
        suitable = set(filter(self._is_suitable_answer, known)) | self.labels.extra_answers
        allowed = suitable - self.labels.not_answers - self.labels.offensive
        return {word for word in allowed if not self._is_inflected(word)}

    @cached_property
    def everyday(self) -> set[str]:
        """The words that most people know: the answers, and other frequent, defined words."""
        labels = self.labels
        # SCOWL is a set of spelling lists. Its commoner words exclude abbreviations and names.
        ordinary_words = self._scowl_words(ANSWER_LEVEL) & self.guesses
        frequent = {word for word in ordinary_words if self._zipf(word) >= EVERYDAY_ZIPF}
        allowed = frequent - labels.offensive - labels.not_answers - labels.not_everyday
        defined = {word for word in allowed if len(word) in LENGTHS and self._define(word)}
        return self.answers | defined

    def _scowl_words(self, max_level: int, *spellings: str) -> set[str]:
        """Return the words in the SCOWL word lists up to this level. Higher levels are rarer.

        `spellings` are SCOWL's categories, such as `american`. If none is given, all are used.
        """
        words: set[str] = set()
        for spelling in spellings or self.scowl_levels:
            levels = self.scowl_levels[spelling]
            words.update(word for word in levels if levels[word] <= max_level)
        return words

    def _zipf(self, word: str) -> float:
        """Return a word's frequency on the logarithmic Zipf scale, or 0 if it is unknown."""
        return self.frequencies.get(word, 0)

    def _is_suitable_answer(self, word: str) -> bool:
        """Whether a word has a playable length, and is frequent enough to be an answer.

        Unless it has five letters, it must also have a definition and not be an -ing, -er or -est
        form.
        """
        if len(word) not in LENGTHS or self._zipf(word) < ANSWER_ZIPF[len(word)]:
            return False
        # Few five-letter words have such a suffix, and the labels define any that WordNet doesn't.
        if len(word) == FULLY_LABELLED_LENGTH:
            return True
        return self._define(word) is not None and not self._is_suffixed(word)

    def _is_suffixed(self, word: str) -> bool:
        """Whether a word is a verb's -ing form, or an adjective's -er or -est form.

        An -er or -est form doesn't count if it is also a noun or a verb in its own right.
        """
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
        """Return the letters for a word's cell of flags in the table.

        They are `a` for an answer, `e` for any other everyday word, `s` for a Scrabble word, `x`
        for an offensive word and `i` for an inflected form.
        """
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
        """Whether a word gets a definition. Long, rare words don't, which keeps the files small."""
        return len(word) < LONG_WORD or self._zipf(word) >= LONG_WORD_ZIPF or word in self.answers

    def _define(self, word: str) -> Sense | None:
        """Return a word's definition, or None if there is none.

        One from labels/definitions.tsv is preferred. Otherwise it is WordNet's, either for the word
        itself or for the base word of which it is an inflection.
        """
        if word in self.labels.definitions:
            return self.labels.definitions[word]
        # WordNet lists many plurals for a rare sense of their own, so the base word comes first.
        if self._is_inflected(word):
            return self._define_as_inflection(word) or self._define_as_headword(word)
        return self._define_as_headword(word) or self._define_as_inflection(word)

    def _define_as_headword(self, word: str) -> Sense | None:
        """Return WordNet's most familiar sense of this exact word, shortened, or None."""
        sense = self.wordnet.best(word)
        if not sense:
            return None
        return Sense(sense.part, shorten(sense.gloss, DEFINITION_LIMIT))

    def _define_as_inflection(self, word: str) -> Sense | None:
        """Define a word through its base word, as in "plural of CAT: ...", or return None.

        The first possible base word that WordNet has, and that isn't offensive, is used. Its
        definition in the labels replaces WordNet's if they have the same part of speech.
        """
        for base, parts_of_speech in self._possible_base_words(word):
            sense = self.wordnet.best(base, *parts_of_speech)
            if not sense or base in self.labels.offensive:
                continue
            labelled_sense = self.labels.definitions.get(base)
            if labelled_sense and labelled_sense.part == sense.part:
                sense = labelled_sense
            kind = "plural" if sense.part == "noun" else "form"
            prefix = f"{kind} of {base.upper()}: "
            return Sense(sense.part, prefix + shorten(sense.gloss, DEFINITION_LIMIT - len(prefix)))
        return None

    def _possible_base_words(self, word: str) -> Iterator[tuple[str, list[str]]]:
        """Yield the words that this one could be an inflection of, the likeliest first.

        Each comes with the parts of speech that it would need to have for that inflection.
        """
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
