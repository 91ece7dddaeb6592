"""Phrases about one board, which name only words that the player would know."""

from collections.abc import Iterable, Sequence

from core import Board
from core.coach.families import Family, largest_family
from core.phrases import listed, spelled_out

_MOST_NAMED = 5
"""The most words that a sentence lists. More than that are only counted."""

_MOST_SEARCHED = 40
"""How many candidates are searched for known words. Among more, a player always knows many."""


def sentence(text: str) -> str:
    """Return a clause as a sentence, with a capital letter and a full stop."""
    return f"{text[0].upper()}{text[1:]}."


class BoardPhrases:
    """Builds phrases about one board for reviews and hints, without naming obscure words.

    A word is "known" if the player can be expected to know it. That includes the words in `seen`,
    however rare they are.
    """

    def __init__(self, board: Board, seen: Iterable[str] = ()) -> None:
        """Prepare to write phrases about `board`, which avoid naming obscure words.

        `seen` has words that the player has met, such as their guesses. Those are named even if
        they are obscure.
        """
        self.board = board
        self.rules = board.rules
        self.noun = board.rules.secret_name
        """What the game calls a secret: "word" or "code"."""
        self._seen = set(seen)

    # What the player knows

    def is_known(self, word: str) -> bool:
        """Whether a word may be named, because the player can be expected to know it.

        They know a word that is common, or that they have seen. If they chose the word list, every
        inoffensive word in it counts too.
        """
        lexicon = self.rules.lexicon
        # A word list without weights was chosen by the player, so any of its words may be named.
        if not lexicon.weights and word not in lexicon.offensive:
            return True
        return word in self._seen or lexicon.is_known(word)

    def known_among(self, words: Sequence[str]) -> list[str]:
        """Return those of the words that the player is likely to know.

        Only the first few dozen are examined, so the list should have the likeliest words first.
        """
        return [word for word in words[:_MOST_SEARCHED] if self.is_known(word)]

    @property
    def known_left(self) -> list[str]:
        """The likely candidates that the player would know.

        The list may be incomplete, because `known_among` examines only a few dozen words.
        """
        return self.known_among(self.board.likely)

    @property
    def few_are_left(self) -> bool:
        """Whether the player would know at least one candidate, and few enough to list."""
        return 0 < len(self.known_left) <= _MOST_NAMED

    # Names

    def name(self, word: str) -> str:
        """Return a word in capitals, or "another rare word" if the player wouldn't know it."""
        if self.is_known(word):
            return self.rules.capital(word)
        return f"another rare {self.noun}"

    def list_words(self, words: Sequence[str]) -> str:
        """Return words as a list in a sentence: "BATCH, CATCH and HATCH"."""
        return listed(map(self.name, words))

    def list_symbols(self, symbols: Iterable[str], conjunction: str = "and") -> str:
        """Return letters or colours as a list in a sentence: "B, C and H"."""
        return listed(map(self.rules.name, symbols), conjunction)

    def count_family(self, family: Family) -> str:
        """Return a phrase that counts a family of similar words, such as "five _ATCH words".

        A family without a pattern consists of anagrams, which gives "five anagrams".
        """
        if not family.pattern:
            return spelled_out(len(family.words), "anagram")
        pattern = self.rules.capital(family.pattern)
        return spelled_out(len(family.words), f"{pattern} {self.noun}")

    # What is left

    @property
    def count_left(self) -> str:
        """How many likely candidates there are, in words: "seven likely words"."""
        return spelled_out(len(self.board.likely), self.board.likely_noun)

    def what_was_left(self) -> str:
        """Return a sentence on the candidates that remained on this board.

        If only rare words fit: "No likely word was left, only two rare ones."
        If they are few: "Two likely words were left, BATCH and CATCH."
        If they form a family of similar words: "Seven _ATCH words were left."
        Otherwise: "Nine likely words were left."
        """
        only_rare_words_fit = self.board.surprising
        if only_rare_words_fit:
            rare_ones = spelled_out(len(self.board.likely), "rare one")
            return f"No likely {self.noun} was left, only {rare_ones}."
        if self.few_are_left:
            return self._list_what_was_left()

        family = self._family_covering_candidates()
        if family:
            return sentence(f"{self.count_family(family)} were left{self._rarer_words_clause()}")
        return sentence(f"{self.count_left} were left")

    def _list_what_was_left(self) -> str:
        """Return a sentence that names the familiar candidates, and counts the rest.

        With some unfamiliar ones: "BATCH and CATCH were left, and a rarer word."
        With just two: "Two likely words were left, BATCH and CATCH."
        Otherwise: "Three likely words were left: BATCH, CATCH and HATCH."
        """
        known = self.known_left
        names = self.list_words(known)
        if len(known) < len(self.board.likely):
            verb = "was" if len(known) == 1 else "were"
            return f"{names} {verb} left{self._rarer_words_clause()}."
        if len(known) == 2:
            return sentence(f"{self.count_left} were left, {names}")
        return sentence(f"{self.count_left} were left: {names}")

    def _family_covering_candidates(self) -> Family | None:
        """Return a family of similar words, such as _ATCH, that has all the familiar candidates.

        Return None if there is no such family, or if there are too many candidates to check.
        """
        known = self.known_left
        if not known or len(self.board.likely) > _MOST_SEARCHED:
            return None
        family = largest_family(self.rules, self.board.likely)
        # A family has only words that the player would know, so equal counts mean equal words.
        return family if len(family.words) == len(known) else None

    def _rarer_words_clause(self) -> str:
        """Return a clause such as ", and two rarer words" for the unfamiliar candidates, or ""."""
        count = len(self.board.likely) - len(self.known_left)
        if count == 0:
            return ""
        if count == 1:
            return ", and a rarer word"
        return f", and {spelled_out(count, 'rarer word')}"
