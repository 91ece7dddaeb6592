"""Which words are guesses and answers, and what each one means."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .wordnet import Sense, WordNet, shorten

LENGTHS = range(4, 12)
GUESS_LEVEL = 70
ANSWER_LEVEL = 50
ANSWER_SPELLINGS = ("english", "american")
# The cut is higher at the lengths that have the most words to choose from.
ANSWER_ZIPF = {4: 2.5, 5: 2.5, 6: 2.8, 7: 2.8, 8: 2.8, 9: 2.7, 10: 2.5, 11: 2.5}
EVERYDAY_ZIPF = 2.5
DEFINITION_LIMIT = 100
# To keep the files small, rare words of this length or more go undefined.
LONG_WORD = 7
LONG_WORD_ZIPF = 2.5


def label_lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


@dataclass(frozen=True)
class Labels:
    extra_answers: set[str]
    extra_guesses: set[str]
    not_answers: set[str]
    not_everyday: set[str]
    not_inflected: set[str]
    offensive: set[str]
    definitions: dict[str, Sense]

    @classmethod
    def read(cls, folder: Path) -> "Labels":
        def words(name: str) -> set[str]:
            return {word for line in label_lines(folder / f"{name}.txt") for word in line.split()}

        rows = (line.split("\t") for line in label_lines(folder / "definitions.tsv"))
        return cls(
            extra_answers=words("extra-answers"),
            extra_guesses=words("extra-guesses"),
            not_answers=words("not-answers"),
            not_everyday=words("not-everyday"),
            not_inflected=words("not-inflected"),
            offensive=words("offensive"),
            definitions={word: Sense(part, gloss) for word, part, gloss in rows},
        )

    def words(self) -> set[str]:
        return self.offensive.union(
            self.extra_answers,
            self.not_answers,
            self.not_everyday,
            self.not_inflected,
            self.definitions,
        )


def stems(word: str, suffix: str) -> Iterator[str]:
    """What `word` could be a regular form of, given that it ends in -s, -ed, -ing, -er or -est."""
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < 2:
        return
    if suffix == "s":
        if not stem.endswith("s"):
            yield stem
        if stem.endswith(("se", "xe", "ze", "che", "she", "oe")):
            yield stem[:-1]
        if stem.endswith("ie"):
            yield stem[:-2] + "y"
        return
    yield stem + "e"
    yield stem
    if stem[-1] == stem[-2]:
        yield stem[:-1]
    if stem.endswith("i"):
        yield stem[:-1] + "y"


@dataclass(frozen=True)
class Lexicon:
    scrabble: set[str]
    word_list: set[str]
    levels: dict[str, dict[str, int]]
    zipf: dict[str, float]
    wordnet: WordNet
    labels: Labels

    def scowl(self, level: int, *spellings: str) -> set[str]:
        lists = (self.levels[spelling] for spelling in spellings or self.levels)
        return {word for words in lists for word in words if words[word] <= level}

    @cached_property
    def guesses(self) -> set[str]:
        """Accepted words of every length, since stems are shorter than their forms."""
        return self.scrabble | self.word_list | self.scowl(GUESS_LEVEL) | self.labels.extra_guesses

    @cached_property
    def answers(self) -> set[str]:
        known = self.scowl(ANSWER_LEVEL, *ANSWER_SPELLINGS)
        common = set(filter(self.makes_the_cut, known))
        wanted = (common | self.labels.extra_answers) - self.labels.not_answers
        return {word for word in wanted - self.labels.offensive if not self.is_inflected(word)}

    @cached_property
    def everyday(self) -> set[str]:
        """SCOWL's lower levels have no abbreviations, and its lower-case words are no names."""
        known = self.scowl(ANSWER_LEVEL) & self.guesses
        labels = self.labels
        frequent = {word for word in known if self.zipf.get(word, 0) >= EVERYDAY_ZIPF}
        wanted = frequent - labels.offensive - labels.not_answers - labels.not_everyday
        return self.answers | {
            word for word in wanted if len(word) in LENGTHS and self.define(word)
        }

    def makes_the_cut(self, word: str) -> bool:
        if len(word) not in LENGTHS or self.zipf.get(word, 0) < ANSWER_ZIPF[len(word)]:
            return False
        # Five letters have few such forms, and the labels fill WordNet's gaps at that length.
        return len(word) == 5 or (self.define(word) is not None and not self.is_suffixed(word))

    def is_suffixed(self, word: str) -> bool:
        """Whether this is a verb's -ing form, or an adjective's -er or -est form and no more."""
        best = self.wordnet.best
        if any(best(stem, "verb") for stem in stems(word, "ing")):
            return True
        return not best(word, "noun", "verb") and any(
            best(stem, "adjective") for suffix in ("er", "est") for stem in stems(word, suffix)
        )

    def is_inflected(self, word: str) -> bool:
        """Whether this is a plain plural, a third-person -s form or a regular past tense."""
        return word not in self.labels.not_inflected and any(
            stem in self.guesses for suffix in ("s", "ed") for stem in stems(word, suffix)
        )

    def flags(self, word: str) -> str:
        flags = {
            "a": word in self.answers,
            "e": word in self.everyday and word not in self.answers,
            "s": word in self.scrabble,
            "x": word in self.labels.offensive,
            "i": self.is_inflected(word),
        }
        return "".join(flag for flag, applies in flags.items() if applies) or "-"

    def bases(self, word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """The words that this one may be a form of, likeliest first, with their parts of speech."""
        yield from ((base, (part,)) for base, part in self.wordnet.irregular.get(word, ()))
        if self.is_inflected(word):
            yield from ((stem, ("noun", "verb")) for stem in stems(word, "s"))
            yield from ((stem, ("verb",)) for stem in stems(word, "ed"))
        yield from ((stem, ("verb",)) for stem in stems(word, "ing"))
        for suffix in ("er", "est"):
            yield from ((stem, ("adjective",)) for stem in stems(word, suffix))
        if word.endswith("men"):
            yield word.removesuffix("men") + "man", ("noun",)

    def as_form(self, word: str) -> Sense | None:
        for base, parts in self.bases(word):
            sense, label = self.wordnet.best(base, *parts), self.labels.definitions.get(base)
            if sense and base not in self.labels.offensive:
                sense = label if label and label.part == sense.part else sense
                prefix = f"{'plural' if sense.part == 'noun' else 'form'} of {base.upper()}: "
                gloss = shorten(sense.gloss, DEFINITION_LIMIT - len(prefix))
                return Sense(sense.part, prefix + gloss)
        return None

    def as_headword(self, word: str) -> Sense | None:
        sense = self.wordnet.best(word)
        return sense and Sense(sense.part, shorten(sense.gloss, DEFINITION_LIMIT))

    def define(self, word: str) -> Sense | None:
        if word in self.labels.definitions:
            return self.labels.definitions[word]
        # WordNet lists many plurals for a rare sense of their own, so the base word comes first.
        if self.is_inflected(word):
            return self.as_form(word) or self.as_headword(word)
        return self.as_headword(word) or self.as_form(word)

    def is_worth_defining(self, word: str) -> bool:
        frequent = self.zipf.get(word, 0) >= LONG_WORD_ZIPF
        return len(word) < LONG_WORD or frequent or word in self.answers

    def word_rows(self, length: int) -> Iterator[tuple[str, str, str]]:
        if unknown := sorted(w for w in self.labels.words() - self.guesses if len(w) == length):
            raise ValueError(f"labelled, but not accepted guesses: {' '.join(unknown)}")
        words = (word for word in self.guesses if len(word) == length)
        for word in sorted(words, key=lambda word: (-self.zipf.get(word, 0), word)):
            yield word, f"{self.zipf.get(word, 0):.2f}", self.flags(word)

    def definition_rows(self, length: int) -> Iterator[tuple[str, str, str]]:
        words = sorted(w for w in self.guesses - self.labels.offensive if len(w) == length)
        senses = {word: self.define(word) for word in words if self.is_worth_defining(word)}
        if missing := [word for word in words if word in self.answers and not senses[word]]:
            raise ValueError(f"answers without a definition: {' '.join(missing)}")
        return ((word, *sense) for word, sense in senses.items() if sense)
