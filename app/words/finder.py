"""Searching the dictionary for words that match a pattern, for the word finder."""

from collections.abc import Sequence
from typing import NamedTuple

from assets import define, load_lexicon
from core import LENGTHS, Board
from core.coach import Query
from core.words.language import ENGLISH, LENGTH

# The lowest Zipf value that earns each description. A word below all of them is rare.
_FAMILIARITIES = [(4.5, "very common"), (3.5, "common"), (2.5, "uncommon")]


class FoundWord(NamedTuple):
    """A word, with what the dictionary says of it."""

    word: str
    frequency: float
    """How common it is on the Zipf scale, where a word ten times as common scores 1 more."""
    definition: str
    """Its part of speech and its meaning. It is empty if we have none."""

    @classmethod
    def of(cls, word: str, language: str = ENGLISH) -> "FoundWord":
        """Look up a word's frequency and definition. Only English words have definitions."""
        lexicon = load_lexicon(length=len(word), language=language)
        frequency = lexicon.frequency.get(word, 0)
        if language == ENGLISH and (entry := define(word)):
            part_of_speech, meaning = entry
            return cls(word, frequency, f"{part_of_speech}: {meaning}")
        return cls(word, frequency, definition="")

    @property
    def familiarity(self) -> str:
        """How common the word is, from `very common` to `rare`."""
        for lowest_frequency, description in _FAMILIARITIES:
            if self.frequency >= lowest_frequency:
                return description
        return "rare"


def find(query: Query, within: Board | None = None, language: str = ENGLISH) -> Sequence[str]:
    """Return the dictionary's words that match a query, the commonest first.

    If `within` is a game's board, only the words that could still be its secret are searched.
    Offensive words are left out, unless the whole dictionary is searched and the query's pattern is
    exactly that word.
    """
    if within:
        return query.select(within.printable_candidates)
    frequencies: dict[str, float] = {}
    for length in _lengths_to_search(query, language):
        lexicon = load_lexicon(length=length, language=language)
        for word in query.select(lexicon.guesses):
            if word not in lexicon.offensive or word == query.pattern:
                frequencies[word] = lexicon.frequency[word]
    return sorted(frequencies, key=lambda word: frequencies[word], reverse=True)


def _lengths_to_search(query: Query, language: str) -> list[int]:
    """Return the word lengths to search: the query's own, or else all that the language has.

    The list is empty if the query asks for a length that no game supports.
    """
    if query.length is None:
        # English has words of every playable length. The other languages have only one length.
        return list(LENGTHS) if language == ENGLISH else [LENGTH]
    return [query.length] if query.length in LENGTHS else []
