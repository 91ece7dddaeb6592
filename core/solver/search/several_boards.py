"""Advice for several boards at once: a guess is judged by what it does for all of them.

Looking ahead over every combination of secrets is out of reach, so the guesses to expect are an
estimate. Each board needs its own winning guess; the guesses spent in finding out are shared.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod

import numpy as np

from core.advice import Advice, Strategy, Suggestion, Vocabulary
from core.board import Board
from core.solver.meter import WorkMeter
from core.solver.search.race import ENTRANTS
from core.solver.tables.groups import least
from core.solver.tables.sampling import likely_sample
from core.solver.tables.scorer import Array
from core.solver.tables.split import Splitter
from core.solver.tables.strategies import penalty, survey

_MOST = 600  # candidates of each board


def advise_several(
    boards: Sequence[Board],
    tries: int | None,
    strategy: Strategy,
    including: Sequence[str],
    meter: WorkMeter,
    vocabulary: Vocabulary,
) -> Advice:
    rules, lexicon = boards[0].rules, boards[0].rules.lexicon
    samples = {board: likely_sample(board, _MOST) for board in boards}
    hopes = [word for words in samples.values() for word in words]
    allowed = (word for word in lexicon.guesses if word not in lexicon.offensive)
    if vocabulary is Vocabulary.EVERYDAY and lexicon.everyday:
        allowed = (word for word in allowed if word in lexicon.everyday)
        last = [word for words in samples.values() for word in words if len(words) <= 2]
        hopes = [word for word in hopes if word in lexicon.everyday or word in last] or hopes
    guesses = list(dict.fromkeys([*including, *hopes, *allowed]))
    wins, doubt, penalties = (np.zeros(len(guesses)) for _ in range(3))
    for board, copies in Counter(boards).items():
        words = samples[board]
        scores = survey(rules, words, guesses, meter.tick)
        size = len(words) if len(words) < _MOST / 2 else len(board.candidates)
        wins += copies * np.isin(guesses, words) / size
        doubt += copies * (np.log2(size) - scores[Strategy.ENTROPY]).clip(min=0) ** 2
        if strategy is not Strategy.SEARCH:
            penalties += copies * penalty(strategy, scores[strategy])
    expected = 1 + len(boards) - wins + _finding_out(np.sqrt(doubt / len(boards)), len(boards))
    order = np.round(penalties + expected * (1 if strategy is Strategy.SEARCH else 1e-3), 9)
    # A sure win is never wasted; and without a try to spare, only a candidate can do.
    if sure := [words[0] for words in samples.values() if len(words) == 1]:
        order[~np.isin(guesses, sure)] = np.inf
    elif tries is not None and tries <= len(boards):
        order[wins == 0] = np.inf
    best = least(order, ENTRANTS).tolist()
    splitters = [Splitter(board) for board in boards]
    suggestions = []
    for place in dict.fromkeys([*best, *range(len(including))]):
        splits = [split(guesses[place]) for split in splitters]
        suggestions.append(
            Suggestion(
                guess=guesses[place],
                expected=float(expected[place]),
                risk=0,
                information=sum(split.information for split in splits),
                groups=max(len(split.sizes) for split in splits),
                largest_group=max(split.sizes[0] for split in splits),
                chance=1 - prod(1 - split.winning for split in splits),
            )
        )
    return Advice(tuple(suggestions), 1, sampled=True)


def _finding_out(bits: Array, boards: int) -> Array:
    """Guesses that win nothing, for the doubt left on a typical board. Fitted to simulated games.

    More boards take fewer, since each win is a free guess at the others.
    """
    guesses: Array = 0.73 * bits**0.6 / boards**0.1
    return guesses
