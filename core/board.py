"""What the guesser can see. A board has no secret, so nothing that reads one can cheat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from core.games.notes import Notes
from core.games.rules import Clue, Mark, Reply, Rules

_HUGE_GAME = 100_000  # secrets, from which each set of candidates may take a megabyte


@dataclass(frozen=True)
class Board:
    """A game's rules and the clues so far. A clue is a guess and its reply (its feedback)."""

    rules: Rules
    clues: tuple[Clue, ...] = ()

    def with_clue(self, guess: str, reply: Reply) -> Self:
        """Return a copy of this board with one more guess and its reply."""
        return replace(self, clues=(*self.clues, Clue(guess, reply)))

    def rewound(self, guesses: int) -> Self:
        """Return the board as it stood after this many guesses."""
        return replace(self, clues=self.clues[:guesses])

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(clue.guess for clue in self.clues)

    @cached_property
    def solved(self) -> bool:
        """Whether the last guess got the winning reply."""
        if not self.clues:
            return False
        guess, reply = self.clues[-1]
        return reply == self.rules.winning_reply(guess)

    @property
    def candidates(self) -> Sequence[str]:
        """The secrets that are consistent with every clue, the likeliest first."""
        return _candidates(self.rules, self.clues)

    @cached_property
    def likely(self) -> Sequence[str]:
        """The candidates that a person might plausibly have chosen, the most probable first.

        If the clues have ruled out every plausible word, these are all the remaining candidates. If
        the word list has no weights, every candidate counts as likely.
        """
        lexicon = self.rules.lexicon
        if not lexicon.weights:
            return self.candidates
        plausible = [word for word in self.candidates if word in lexicon.plausible]
        return sorted(plausible or self.candidates, key=lexicon.weight, reverse=True)

    @property
    def surprising(self) -> bool:
        """Whether only implausible candidates, such as obscure words, are left."""
        lexicon = self.rules.lexicon
        all_equally_likely = not lexicon.weights
        if all_equally_likely or not self.likely:
            return False
        likeliest = self.likely[0]
        return likeliest not in lexicon.plausible

    @property
    def likely_noun(self) -> str:
        """What to call one of the `likely` candidates, such as "code" or "likely word".

        It is "unlikely word" once the clues have ruled out all but obscure words.
        """
        noun = self.rules.secret_name
        all_equally_likely = not self.rules.lexicon.weights
        if all_equally_likely:
            return noun
        only_obscure_words_left = self.surprising
        return f"unlikely {noun}" if only_obscure_words_left else f"likely {noun}"

    def chance(self, word: str) -> float:
        """Return the probability that a word is the secret, from 0 to 1.

        The probability is shared among the `likely` candidates in proportion to their weights. Any
        other word gets 0.
        """
        if word not in self.likely:
            return 0
        return self.rules.lexicon.weight(word) / self._likely_weight

    @cached_property
    def _likely_weight(self) -> float:
        """The sum of the weights of the `likely` candidates."""
        return self.rules.lexicon.total_weight(self.likely)

    @property
    def odds(self) -> Iterator[tuple[str, float]]:
        """An iterator of each likely candidate and its probability of being the secret."""
        weight = self.rules.lexicon.weight
        return ((word, weight(word) / self._likely_weight) for word in self.likely)

    @property
    def printable_candidates(self) -> Sequence[str]:
        """The candidates without offensive words, unless nothing else is left."""
        offensive = self.rules.lexicon.offensive
        if not offensive:
            return self.candidates
        inoffensive = [word for word in self.candidates if word not in offensive]
        return inoffensive or self.candidates

    @cached_property
    def counts(self) -> list[int]:
        """How many candidates there were at the start, and after each clue."""
        return [
            len(self.rewound(guess_count).candidates) for guess_count in range(len(self.clues) + 1)
        ]

    @property
    def marks(self) -> dict[str, Mark]:
        """The mark (exact, misplaced or miss) of each symbol that the replies reveal directly."""
        return self.rules.marks(self.clues)


def _candidates(rules: Rules, clues: tuple[Clue, ...]) -> Sequence[str]:
    """Return the secrets that are consistent with all the clues.

    Recent results are cached. A game with very many secrets has very large results, so it gets a
    cache that holds fewer of them.
    """
    secrets = rules.lexicon.secrets
    if not clues:
        return secrets
    if len(secrets) < _HUGE_GAME:
        return _filter_with_large_cache(rules, clues)
    return _filter_with_small_cache(rules, clues)


def _filter_by_last_clue(rules: Rules, clues: tuple[Clue, ...]) -> Sequence[str]:
    """Return the candidates left by the earlier clues that also agree with the last clue."""
    return rules.fitting(clues[-1], _candidates(rules, clues[:-1]))


_filter_with_large_cache = lru_cache(maxsize=256)(_filter_by_last_clue)
_filter_with_small_cache = lru_cache(maxsize=32)(_filter_by_last_clue)


def unsolved_among(boards: Sequence[Board]) -> list[Board]:
    return [board for board in boards if not board.solved]


def shared_marks(boards: Sequence[Board]) -> Mapping[str, Mark]:
    """Return one mark for each symbol that holds for all the boards, as a keyboard shows it.

    A single board gives its own marks. With several boards, a symbol is included only if it is a
    miss on every unsolved board, or on every board once all are solved.
    """
    if len(boards) == 1:
        return boards[0].marks
    unsolved = unsolved_among(boards)
    boards_that_count = unsolved if unsolved else boards
    marks_by_board = [board.marks for board in boards_that_count]
    return {
        symbol: Mark.MISS
        for symbol in marks_by_board[0]
        if all(marks.get(symbol) is Mark.MISS for marks in marks_by_board)
    }


def with_notes(boards: Sequence[Board], notes: Notes) -> Mapping[str, Mark]:
    """Return each symbol's mark from the clues, overridden by the player's own letter notes."""
    return {**shared_marks(boards), **notes.marks()}


class FoundSymbols(NamedTuple):
    """The symbols that the clues have shown to be in the secret."""

    placed: list[str]
    """The symbol in each place, or an empty string where it isn't known."""
    unplaced: str
    """The symbols whose place isn't known, in alphabetical order."""


def found_so_far(board: Board) -> FoundSymbols:
    """Return the symbols known to be in the secret, split by whether their position is known."""
    placed = [""] * board.rules.length
    for place, symbol in board.rules.exact_places(board.clues):
        placed[place] = symbol
    unplaced = [symbol for symbol, mark in board.marks.items() if mark is Mark.MISPLACED]
    return FoundSymbols(placed, "".join(sorted(unplaced)))
