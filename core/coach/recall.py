"""Which words come to a person's mind at a board, and how readily."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

from core.board import Board
from core.errors import IgnoresClue
from core.games.rules import Clue, Reply, Rules

_UNSEEN_COUNT = 2  # is added to each count of a letter in a place, so that none is zero


class Recall(NamedTuple):
    """What makes a word come to mind. Each number adds to the logarithm of its readiness."""

    frequency: float
    """This is added for being ten times as common."""
    spelling: float
    """This multiplies the logarithm of how usual each letter is in its place."""
    repeat: float
    """This is added for each letter that repeats an earlier one."""
    inflection: float
    """This is added for a plain plural, past tense or the like."""

    def readiness(self, rules: Rules, word: str) -> float:
        """Return how readily a word comes to mind, relative to others. Codes are all alike."""
        if not rules.has_words:
            return 1
        lexicon = rules.lexicon
        typicality = _typicality_by_place(rules)
        spelling = sum(typicality[place][letter] for place, letter in enumerate(word))
        repeat_count = len(word) - len(set(word))
        return exp(
            self.frequency * lexicon.frequency.get(word, 0)
            + self.spelling * spelling
            + self.repeat * repeat_count
            + self.inflection * (word in lexicon.inflected)
        )


PEOPLES_RECALL = Recall(frequency=0.338, spelling=0.262, repeat=-0.154, inflection=-0.278)
"""These numbers were fitted to people's Wordle scores, by `tests/benchmarks/crowd.py`."""

BY_FREQUENCY_ALONE = Recall(frequency=log(10) / 4, spelling=0, repeat=0, inflection=0)
"""The day's puzzle is made with this, so that it stays the same whenever people are refitted."""


@lru_cache(maxsize=8)
def _typicality_by_place(rules: Rules) -> list[dict[str, float]]:
    """Return the logarithm of how many familiar secrets have each letter, for each place."""
    secrets = familiar_secrets(rules)
    typicality = []
    for place in range(rules.length):
        counts = Counter(secret[place] for secret in secrets)
        typicality.append(
            {letter: log(counts[letter] + _UNSEEN_COUNT) for letter in rules.alphabet}
        )
    return typicality


class WeightedWords(NamedTuple):
    """Words to draw from, with running totals of their weights as `Random.choices` takes them."""

    words: Sequence[str]
    cumulative_weights: list[float]


def cumulative_recall_weights(
    rules: Rules, words: Sequence[str], recall: Recall = PEOPLES_RECALL
) -> list[float]:
    """Return cumulative weights for `Random.choices`, by which words come to people's minds."""
    return list(accumulate(map(_cached_readiness(rules, recall), words)))


@lru_cache(maxsize=8)
def _cached_readiness(rules: Rules, recall: Recall) -> Callable[[str], float]:
    readiness = partial(recall.readiness, rules)
    return cache(readiness) if rules.has_words else readiness  # there may be a million codes


def familiar_candidates(board: Board) -> list[str]:
    """Return the likely candidates that most people know."""
    return list(filter(board.rules.lexicon.is_known, board.likely))


@lru_cache(maxsize=8)
def familiar_secrets(rules: Rules) -> list[str]:
    """Return the likely secrets that a player can be expected to know."""
    return familiar_candidates(Board(rules))


@lru_cache(maxsize=8)
def everyday_guesses(rules: Rules) -> list[str]:
    """Return the legal guesses that most people know."""
    return list(filter(rules.lexicon.is_known, rules.lexicon.guesses))


def closeness_to_win(rules: Rules, reply: Reply) -> int:
    """Score 2 for each exact square in a reply, and 1 for each misplaced one."""
    return sum(mark.value for mark in rules.squares(reply))


def words_fitting_best_row(board: Board, recall: Recall = PEOPLES_RECALL) -> WeightedWords:
    """Return the well-known words that are consistent with the best row, weighted for recall.

    The best row is the one whose reply is closest to a win, or the latest of several such. If no
    well-known word fits it, the board's likely candidates are returned instead.
    """

    latest_first = reversed(board.clues)  # `max` keeps the first of equals
    best_clue = max(latest_first, key=lambda clue: closeness_to_win(board.rules, clue.reply))
    fitting = _familiar_words_fitting(board.rules, best_clue, recall)
    if fitting.words:
        return fitting
    weights = cumulative_recall_weights(board.rules, board.likely, recall)
    return WeightedWords(board.likely, weights)


@lru_cache(maxsize=32)
def _familiar_words_fitting(rules: Rules, clue: Clue, recall: Recall) -> WeightedWords:
    """Return the well-known secrets that are consistent with one clue, weighted for recall."""
    words = rules.fitting(clue, familiar_secrets(rules))
    return WeightedWords(words, cumulative_recall_weights(rules, words, recall))


def allowed_by_mode(board: Board, words: Sequence[str]) -> list[str]:
    """Return the words that may be guessed next, without any that hard or strict mode forbids."""
    legal = []
    for word in words:
        with suppress(IgnoresClue):
            board.rules.obey(word, board.clues)
            legal.append(word)
    return legal


def best_splitters_first(words: Sequence[str], *candidates_by_board: Sequence[str]) -> list[str]:
    """Sort words by how evenly their letters split the candidates, the best first.

    Each letter divides a board's candidates into those that have it and those that don't. A word
    scores the size of the smaller side, summed over its distinct letters and over the boards.
    """
    smaller_sides: Counter[str] = Counter()
    for candidates in candidates_by_board:
        counts = Counter(symbol for candidate in candidates for symbol in set(candidate))
        for symbol, count in counts.items():
            smaller_sides[symbol] += min(count, len(candidates) - count)

    def split_score(word: str) -> int:
        return sum([smaller_sides.get(symbol, 0) for symbol in set(word)])

    return sorted(words, key=split_score, reverse=True)
