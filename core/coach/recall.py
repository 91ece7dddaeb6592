"""Which words come to a person's mind at a board, and how readily."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from core.board import Board
from core.errors import IgnoresClue
from core.games.rules import Clue, Rules

_READINESS_EXPONENT = 0.25  # how readily a word comes to mind goes by this power of its frequency


class WeightedWords(NamedTuple):
    """Words to draw from, with running totals of their weights as `Random.choices` takes them."""

    words: Sequence[str]
    cumulative_weights: list[float]


def cumulative_recall_weights(rules: Rules, words: Sequence[str]) -> list[float]:
    """Return cumulative weights for `Random.choices`, which favour the commoner words.

    A word's weight models how readily a person recalls it. It is the word's frequency raised to a
    power below 1, so a far commoner word is recalled only somewhat more often.
    """
    zipf = rules.lexicon.frequency  # a word's frequency is 10 ** its Zipf value
    weights = [10 ** (zipf.get(word, 0) * _READINESS_EXPONENT) for word in words]
    return list(accumulate(weights))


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


def words_fitting_best_row(board: Board) -> WeightedWords:
    """Return the well-known words that are consistent with the best row, weighted for recall.

    The best row is the one whose reply is closest to a win, or the latest of several such. If no
    well-known word fits it, the board's likely candidates are returned instead.
    """

    def closeness_to_win(clue: Clue) -> int:
        """Score 2 for each exact square in the clue's reply, and 1 for each misplaced one."""
        return sum(mark.value for mark in board.rules.squares(clue.reply))

    latest_first = reversed(board.clues)  # `max` keeps the first of equals
    best_clue = max(latest_first, key=closeness_to_win)
    fitting = _familiar_words_fitting(board.rules, best_clue)
    if fitting.words:
        return fitting
    return WeightedWords(board.likely, cumulative_recall_weights(board.rules, board.likely))


@lru_cache(maxsize=32)
def _familiar_words_fitting(rules: Rules, clue: Clue) -> WeightedWords:
    """Return the well-known secrets that are consistent with one clue, weighted for recall."""
    words = rules.fitting(clue, familiar_secrets(rules))
    return WeightedWords(words, cumulative_recall_weights(rules, words))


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
