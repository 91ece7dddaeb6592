"""Advice for several boards at once: a guess is judged by what it does for all of them.

Looking ahead over every combination of secrets would take too long, so the expected number of
guesses is an estimate. Each board needs its own winning guess, while the guesses that only gather
information serve all the boards at once.
"""

from collections import Counter
from collections.abc import Container, Sequence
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
_TIE_BREAK_WEIGHT = 1e-3  # small, so that expected guesses only break a one-step strategy's ties
_PENALTY_DIGITS = 9  # rounding makes equally good guesses tie on every machine

# The formula for the guesses that only gather information, as fitted to simulated games.
_PROBES_FOR_ONE_BIT = 0.73
_BITS_EXPONENT = 0.6
_BOARDS_EXPONENT = 0.1

_Samples = dict[Board, list[str]]
"""For each board, its likely candidates or a sample of them."""


class _Estimates(NamedTuple):
    """Estimates for all the boards together. Each is an array with a value for every guess."""

    wins: Array
    """The number of boards that the guess is expected to win."""
    expected: Array
    """The guesses that are expected to solve all the boards, this one included."""
    penalties: Array
    """The score by which the guesses are ranked. Lower is better."""


def advise_several(
    boards: Sequence[Board],
    tries: int | None,
    meter: WorkMeter,
    *,
    including: Sequence[str],
    vocabulary: Vocabulary,
    strategy: Strategy = Strategy.SEARCH,
) -> Advice:
    """Return advice for a game in which each guess is played on several unsolved boards.

    The best guesses come first, followed by those in `including`, which are evaluated however poor
    they are. `tries` is the number of guesses left, or None for no limit.
    """
    samples = {board: likely_sample(board, _SAMPLE_SIZE) for board in boards}
    guesses = list(dict.fromkeys([*including, *_playable_words(samples, vocabulary)]))
    wins, expected, penalties = _estimate(boards, samples, guesses, strategy, meter)

    # Guesses are ranked by penalty, the lowest first, so an infinite penalty puts a guess last.
    sure_wins = [words[0] for words in samples.values() if len(words) == 1]
    must_win_every_try = tries is not None and tries <= len(boards)
    if sure_wins:  # a board's last candidate has to be played at some time, so it is played now
        penalties[~np.isin(guesses, sure_wins)] = np.inf
    elif must_win_every_try:
        penalties[wins == 0] = np.inf

    best_indices = indices_of_least(penalties, _SUGGESTIONS).tolist()
    included_indices = range(len(including))  # they were put at the start of `guesses`
    splitters = [Splitter(board) for board in boards]
    suggestions = tuple(
        _suggestion_for_all_boards(guesses[index], float(expected[index]), splitters)
        for index in dict.fromkeys([*best_indices, *included_indices])
    )
    return Advice(suggestions, progress=1, sampled=True)


def _playable_words(samples: _Samples, vocabulary: Vocabulary) -> list[str]:
    """Return the words that may be suggested, the boards' candidates first. Some may repeat."""
    any_board = next(iter(samples))
    lexicon = any_board.rules.lexicon
    candidates = [word for words in samples.values() for word in words]
    others = [word for word in lexicon.guesses if word not in lexicon.offensive]

    has_everyday_list = bool(lexicon.everyday)  # without one, no word counts as rare
    if vocabulary is Vocabulary.EVERYDAY and has_everyday_list:
        candidates = _without_rare_candidates(candidates, samples, lexicon.everyday)
        others = [word for word in others if word in lexicon.everyday]
    return candidates + others


def _without_rare_candidates(
    candidates: list[str], samples: _Samples, everyday: Container[str]
) -> list[str]:
    """Return the candidates that are everyday words, or all of them if none would be left.

    A rare word also stays if it is one of a board's last two candidates, since it may well win.
    """
    last_candidates = {word for words in samples.values() if len(words) <= 2 for word in words}
    kept = [word for word in candidates if word in everyday or word in last_candidates]
    return kept if kept else candidates


def _estimate(
    boards: Sequence[Board],
    samples: _Samples,
    guesses: Sequence[str],
    strategy: Strategy,
    meter: WorkMeter,
) -> _Estimates:
    """Estimate, for every guess, the boards that it wins and the guesses needed to win them all.

    The guesses needed are this one, one for each board that it doesn't win, and some that only
    gather information. Identical boards are scored only once.

    Each guess also gets a penalty, by which it is ranked. For `Strategy.SEARCH` that is the guesses
    needed. Any other strategy has its own measure, with the guesses needed as a tie-break.
    """
    wins = np.zeros(len(guesses))
    squared_bits_left = np.zeros(len(guesses))
    penalties = np.zeros(len(guesses))
    for board, board_count in Counter(boards).items():
        words = samples[board]
        scores = score_guesses(board.rules, words, guesses, meter.tick)
        candidate_count = _count_represented(board, words)
        wins[np.isin(guesses, words)] += board_count / candidate_count
        bits_left = (np.log2(candidate_count) - scores[Strategy.ENTROPY]).clip(min=0)
        squared_bits_left += board_count * bits_left**2
        if strategy is not Strategy.SEARCH:
            penalties += board_count * penalty(strategy, scores[strategy])

    # A root mean square, so that the boards with the most left to learn count for more.
    typical_bits_left = np.sqrt(squared_bits_left / len(boards))
    probing_guesses = _estimate_probing_guesses(typical_bits_left, len(boards))
    expected = 1 + len(boards) - wins + probing_guesses
    if strategy is Strategy.SEARCH:
        penalties = expected
    else:
        penalties += expected * _TIE_BREAK_WEIGHT
    return _Estimates(wins, expected, np.round(penalties, _PENALTY_DIGITS))


def _count_represented(board: Board, sample: Sequence[str]) -> int:
    """Return how many candidates a board's sample stands for.

    A small sample is the complete list of likely candidates, and stands only for itself. A large
    one may have been drawn at random, so it stands for all of the board's candidates.
    """
    # A word that is drawn twice appears once, so a random sample can be well below its full size.
    may_be_partial = len(sample) >= _SAMPLE_SIZE / 2
    return len(board.candidates) if may_be_partial else len(sample)


def _estimate_probing_guesses(bits_left: Array, board_count: int) -> Array:
    """Estimate how many further guesses will only gather information, and win no board.

    `bits_left` is the information that a typical board still lacks. The constants are fitted to
    simulated games. More boards need fewer such guesses, since a guess that wins one board also
    gives information about the others.
    """
    guesses: Array = _PROBES_FOR_ONE_BIT * bits_left**_BITS_EXPONENT / board_count**_BOARDS_EXPONENT
    return guesses


def _suggestion_for_all_boards(
    guess: str, expected: float, splitters: Sequence[Splitter]
) -> Suggestion:
    """Return a `Suggestion` that combines a guess's statistics on all the boards.

    There is one splitter for each board. The suggestion's `chance` is that of winning at least one
    board, and its `risk` isn't estimated here.
    """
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
