"""The word finder's search, for the app and the command alike."""

from collections.abc import Sequence
from typing import NamedTuple

from assets import define, load_lexicon
from core import LENGTHS, Board
from core.coach import Query
from core.words.language import ENGLISH, LENGTH

_FAMILIARITY = {4.5: "very common", 3.5: "common", 2.5: "uncommon", 0: "rare"}


class FoundWord(NamedTuple):
    word: str
    frequency: float
    """Its Zipf value."""
    definition: str

    @classmethod
    def of(cls, word: str, language: str = ENGLISH) -> "FoundWord":
        frequency = load_lexicon(length=len(word), language=language).frequency.get(word, 0)
        return cls(word, frequency, ": ".join((language == ENGLISH and define(word)) or ()))

    @property
    def familiarity(self) -> str:
        return next(name for least, name in _FAMILIARITY.items() if self.frequency >= least)


def find(query: Query, within: Board | None = None, language: str = ENGLISH) -> Sequence[str]:
    """The commonest first. Offensive words are found only if spelled out."""
    if within:
        return query.select(within.printable_candidates)
    found: dict[str, float] = {}
    lengths = [length for length in LENGTHS if query.length in (None, length)]
    for length in lengths if language == ENGLISH or query.length else [LENGTH]:
        lexicon = load_lexicon(length=length, language=language)
        for word in query.select(lexicon.guesses):
            if word not in lexicon.offensive or word == query.pattern:
                found[word] = lexicon.frequency[word]
    return sorted(found, key=found.__getitem__, reverse=True)
