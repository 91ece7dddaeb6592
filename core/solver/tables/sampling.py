"""Which candidates to work with, and how much each counts."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.board import Board
from core.solver.tables.scorer import Array

LIKELY = 0.1
"""Of the likeliest candidate's weight."""

_GOLDEN = (5**0.5 - 1) / 2


def sample(words: Sequence[str], size: int, weights: Array | None = None) -> list[str]:
    """At most `size` words, evenly spread, and the same ones every time."""
    # Multiples of the golden ratio fall into step with no pattern in the words' order.
    marks = np.arange(1, size + 1) * _GOLDEN % 1
    if weights is None:
        places = (marks * len(words)).astype(int)
    else:
        places = weights.cumsum().searchsorted(marks * weights.sum()).clip(max=len(words) - 1)
    return [words[place] for place in np.unique(places).tolist()]


def likely_sample(board: Board, most: int, least: float = LIKELY) -> list[str]:
    """At most this many candidates with `least` of the likeliest's weight, to count as equals."""
    candidates, lexicon = board.printable_candidates, board.rules.lexicon
    if lexicon.weights:
        bar = least * max(map(lexicon.weight, candidates))
        candidates = [word for word in candidates if lexicon.weight(word) >= bar]
    return sample(candidates, most) if len(candidates) > most else list(candidates)


def weights_of(board: Board) -> Array:
    """Of each candidate."""
    lexicon, candidates = board.rules.lexicon, board.candidates
    if not lexicon.weights:
        return np.ones(len(candidates))
    return np.array([lexicon.weight(word) for word in candidates])


def weighed(board: Board, most: int) -> tuple[list[str], Array, float]:
    """Candidates, their weights, and their share of the weight of all, which a sample lessens.

    The likeliest come first, and among equals the offensive come last.
    """
    lexicon, candidates, weights = board.rules.lexicon, board.candidates, weights_of(board)
    share = 1.0
    if most < len(candidates):  # drawn by weight, so those drawn count equally
        candidates = sample(candidates, most, weights if lexicon.weights else None)
        share = sum(map(lexicon.weight, candidates)) / float(weights.sum())
        weights = np.ones(len(candidates))
    candidates = list(candidates)
    offensive = np.array([word in lexicon.offensive for word in candidates])
    order = np.lexsort((offensive, -weights))
    # Words that win against each other are one candidate, under the name of the first.
    names: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for place, weight in zip(order.tolist(), weights[order].tolist(), strict=True):
        word = candidates[place]
        merged[names.setdefault(board.rules.identity(word), word)] += weight
    words, totals = zip(*merged.most_common(), strict=True)
    return list(words), np.array(totals), share
