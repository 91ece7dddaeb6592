"""Advice for several boards at once: a guess is judged by what it does for all of them.

Looking ahead over every combination of secrets is out of reach, so the guesses to expect are an
estimate. Each board needs its own winning guess; the guesses spent in finding out are shared.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from core.advice import Advice, Strategy, Suggestion, Vocabulary
from core.board import Board
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, indices_of_least
from core.solver.tables.sampling import likely_sample
from core.solver.tables.split import Splitter
from core.solver.tables.strategies import penalty, score_guesses

_SAMPLE_SIZE = 600  # candidates of each board
_SUGGESTIONS = 12
_TIE_BREAK_WEIGHT = 1e-3  # of the guesses to expect, beside a one-step strategy's own scores

_Samples = dict[Board, list[str]]
"""For each board, its likely candidates or a sample of them."""


class _Estimates(NamedTuple):
    """Figures for all the boards together, each an array with a value for every guess."""

    wins: Array
    """The number of boards that the guess is expected to win."""
    expected: Array
    """The guesses that are expected to solve all the boards, this one included."""
    penalties: Array
    """What the strategy wants as low as possible."""


def advise_several(
    boards: Sequence[Board],
    tries: int | None,
    meter: WorkMeter,
    *,
    including: Sequence[str],
    vocabulary: Vocabulary,
    strategy: Strategy = Strategy.SEARCH,
) -> Advice:
    """Return the best guesses for some unsolved boards, and then any in `including`."""
    samples = {board: likely_sample(board, _SAMPLE_SIZE) for board in boards}
    guesses = list(dict.fromkeys([*including, *_playable_words(samples, vocabulary)]))
    wins, expected, penalties = _estimate(boards, samples, guesses, strategy, meter)

    # A sure win is never wasted; and without a try to spare, only a candidate can do.
    sure_wins = [words[0] for words in samples.values() if len(words) == 1]
    if sure_wins:
        penalties[~np.isin(guesses, sure_wins)] = np.inf
    elif tries is not None and tries <= len(boards):
        penalties[wins == 0] = np.inf

    best_places = indices_of_least(penalties, _SUGGESTIONS).tolist()
    included_places = range(len(including))
    splitters = [Splitter(board) for board in boards]
    suggestions = tuple(
        _suggestion(guesses[place], float(expected[place]), splitters)
        for place in dict.fromkeys([*best_places, *included_places])
    )
    return Advice(suggestions, progress=1, sampled=True)


def _playable_words(samples: _Samples, vocabulary: Vocabulary) -> list[str]:
    """Return the words that may be advised, with the boards' own candidates first."""
    lexicon = next(iter(samples)).rules.lexicon
    candidates: list[str] = []
    last_candidates: set[str] = set()
    for words in samples.values():
        candidates += words
        if len(words) <= 2:
            last_candidates.update(words)
    others = [word for word in lexicon.guesses if word not in lexicon.offensive]

    if vocabulary is Vocabulary.EVERYDAY and lexicon.everyday:
        others = [word for word in others if word in lexicon.everyday]
        # A rare word is only played to go for the win, or if every candidate is rare.
        usual = [word for word in candidates if word in lexicon.everyday or word in last_candidates]
        if usual:
            candidates = usual
    return candidates + others


def _estimate(
    boards: Sequence[Board],
    samples: _Samples,
    guesses: Sequence[str],
    strategy: Strategy,
    meter: WorkMeter,
) -> _Estimates:
    """Score every guess on each board, and sum up what it does for them all."""
    wins = np.zeros(len(guesses))
    squared_bits_left = np.zeros(len(guesses))
    penalties = np.zeros(len(guesses))
    for board, copies in Counter(boards).items():
        words = samples[board]
        scores = score_guesses(board.rules, words, guesses, meter.tick)
        may_be_sampled = len(words) >= _SAMPLE_SIZE / 2
        size = len(board.candidates) if may_be_sampled else len(words)
        wins[np.isin(guesses, words)] += copies / size
        bits_left = (np.log2(size) - scores[Strategy.ENTROPY]).clip(min=0)
        squared_bits_left += copies * bits_left**2
        if strategy is not Strategy.SEARCH:
            penalties += copies * penalty(strategy, scores[strategy])

    typical_bits_left = np.sqrt(squared_bits_left / len(boards))
    expected = 1 + len(boards) - wins + _guesses_to_find_out(typical_bits_left, len(boards))
    if strategy is Strategy.SEARCH:
        penalties = expected
    else:
        penalties += expected * _TIE_BREAK_WEIGHT
    return _Estimates(wins, expected, np.round(penalties, 9))


def _guesses_to_find_out(bits_left: Array, boards: int) -> Array:
    """Return the guesses that will win nothing, given the bits that a typical board still lacks.

    The formula is fitted to simulated games. More boards take fewer, since each win is a free
    guess at the others.
    """
    guesses: Array = 0.73 * bits_left**0.6 / boards**0.1
    return guesses


def _suggestion(guess: str, expected: float, splitters: Sequence[Splitter]) -> Suggestion:
    """Return a guess's figures for all the boards. Its chance is that of winning any of them."""
    splits = [splitter.split(guess) for splitter in splitters]
    return Suggestion(
        guess=guess,
        expected=expected,
        risk=0,
        information=sum(split.information for split in splits),
        groups=max(split.groups for split in splits),
        largest_group=max(split.largest_group for split in splits),
        chance=1 - prod(1 - split.chance for split in splits),
    )
