"""Whether a guess doubled a symbol or tested rare letters, where replies are only counts."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from core.advice import Suggestion
from core.board import Board

_MOST_COUNTED = 5_000  # candidates; more are judged by an even sample
_SELDOM_DOUBLED = 0.25  # of the candidates, for a letter that few of them have twice
_RARE_SHARE = 0.12  # of the candidates, for a letter that is in few of them
_FAR_COMMONER = 2  # a common letter is in this many times more candidates than a rare one
_FEWEST_FOR_COMMON = 3  # candidates that a letter must be in to be called common
_FEWEST_FOR_LETTERS = 6  # candidates; with fewer, it is words that a player thinks of


@dataclass(frozen=True)
class SymbolUse:
    """The symbols of a guess, beside those of the best guess and of the candidates."""

    board: Board
    played: Suggestion
    best: Suggestion

    @cached_property
    def counts(self) -> Counter[str]:
        """For each symbol, the number of candidates that contain it, in a sample if need be."""
        return Counter(symbol for word in self._sample for symbol in set(word))

    @cached_property
    def doubled(self) -> str:
        """A symbol that the guess repeats although few candidates repeat it, or else "".

        It is reported only if the best guess has more distinct symbols and gains more information.
        """
        played = self.played.guess
        best = self.best.guess
        best_has_more_symbols = len(set(best)) > len(set(played))
        if not best_has_more_symbols or not self._gains_less_information:
            return ""

        # Of the symbols that the guess has more often than the best guess, take its most repeated.
        surplus = [symbol for symbol in played if played.count(symbol) > best.count(symbol)]
        symbol = max(surplus, key=played.count)
        copies = played.count(symbol)
        if copies == 1:  # what the guess repeats, the best guess repeats as often
            return ""
        repeating_count = sum(word.count(symbol) >= copies for word in self._sample)
        return symbol if repeating_count < _SELDOM_DOUBLED * len(self._sample) else ""

    @cached_property
    def rare_letters(self) -> list[str]:
        """The untried letters of the guess that few candidates have.

        The list is empty unless the best guess gains more information, and has untried letters that
        are far commoner.
        """
        candidate_count = len(self._sample)
        letters_matter = self.board.rules.has_words and candidate_count >= _FEWEST_FOR_LETTERS
        if not letters_matter or not self._gains_less_information:
            return []
        most_for_rare = max(_RARE_SHARE * candidate_count, 1)
        own_letters = self._new_symbols_only_in(self.played, unlike=self.best)
        rare = [letter for letter in own_letters if self.counts[letter] <= most_for_rare]
        if not rare:
            return []

        fewest_for_common = max(
            _FAR_COMMONER * max(self.counts[letter] for letter in rare),
            _FAR_COMMONER * _RARE_SHARE * candidate_count,
            _FEWEST_FOR_COMMON,
        )
        passed_over = self._new_symbols_only_in(self.best, unlike=self.played)
        has_commoner = any(self.counts[letter] >= fewest_for_common for letter in passed_over)
        return rare if has_commoner else []

    @cached_property
    def _sample(self) -> list[str]:
        step = ceil(len(self.board.likely) / _MOST_COUNTED)
        return list(self.board.likely[::step])

    @property
    def _gains_less_information(self) -> bool:
        return self.played.information < self.best.information

    def _new_symbols_only_in(self, suggestion: Suggestion, unlike: Suggestion) -> list[str]:
        """Return the symbols of a guess that are neither in `unlike` nor in any earlier row."""
        tried = "".join([*self.board.guesses, unlike.guess])
        return [symbol for symbol in dict.fromkeys(suggestion.guess) if symbol not in tried]
