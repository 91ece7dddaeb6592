"""Which candidates to work with, and how much each counts.

Where there are too many, the solver takes a sample. It is spread evenly and not drawn at random,
so the same question always gets the same answer.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log2
from operator import itemgetter
from typing import NamedTuple, Protocol

import numpy as np

from core.board import Board
from core.games.rules import Clue, Rules
from core.solver.tables.arrays import Array

LIKELY = 0.1
"""A candidate is likely if it has this share of the likeliest one's weight."""

_GOLDEN_RATIO = (5**0.5 - 1) / 2
_USUAL_INFORMATION = 0.7  # a good guess's bits, as a fraction of the most that a reply can give


class HasCandidates(Protocol):
    """What a table needs to know of a board. Several boards can be merged into one of these."""

    @property
    def rules(self) -> Rules: ...
    @property
    def clues(self) -> tuple[Clue, ...]: ...
    @property
    def candidates(self) -> Sequence[str]: ...


class WeightedCandidates(NamedTuple):
    """The candidates for a table, the likeliest first. Offensive words come last in a tie."""

    words: list[str]
    weights: Array
    weight_share: float
    """Their share of the weight of all the board's candidates, which is under 1 for a sample."""


def sample(words: Sequence[str], size: int, weights: Array | None = None) -> list[str]:
    """Return an evenly spread sample of at most `size` words, which is the same every time.

    With `weights`, a word's chance of being picked is in proportion to its weight. The words keep
    their order, and a word that is picked twice appears once.
    """
    # Multiples of the golden ratio spread evenly over 0 to 1, and unlike a fixed stride they
    # can't coincide with a repeating pattern in the list.
    fractions = (np.arange(1, size + 1) * _GOLDEN_RATIO) % 1
    if weights is None:
        indices = (fractions * len(words)).astype(int)
    else:
        # Lay the weights end to end, and pick the word that lies at each fraction of the total.
        running_totals = weights.cumsum()
        indices = running_totals.searchsorted(fractions * weights.sum())
        indices = indices.clip(max=len(words) - 1)  # rounding may overshoot the last word
    return [words[index] for index in np.unique(indices).tolist()]


def likely_sample(board: Board, size: int, least_share: float = LIKELY) -> list[str]:
    """Return a board's likely candidates, or a sample of them if there are more than `size`.

    A candidate is likely if its weight is at least `least_share` times the greatest weight.
    Offensive words are left out, unless nothing else is left.
    """
    lexicon = board.rules.lexicon
    candidates = board.printable_candidates
    if lexicon.weights:
        least_weight = least_share * max(map(lexicon.weight, candidates))
        candidates = [word for word in candidates if lexicon.weight(word) >= least_weight]
    if len(candidates) > size:
        return sample(candidates, size)
    return list(candidates)


def guesses_for_unsampled(sampled_share: float, reply_count: int) -> float:
    """Estimate the extra guesses that are needed for the candidates which a sample leaves out.

    If the sample holds a quarter of the candidates, by probability, two more bits of information
    are needed. A guess is assumed to give a fixed fraction of the most bits that one of the game's
    `reply_count` replies can carry. If nothing is left out, the result is 0.
    """
    missing_bits = -log2(sampled_share)
    bits_per_guess = _USUAL_INFORMATION * log2(reply_count)
    return missing_bits / bits_per_guess


def candidate_weights(board: HasCandidates) -> Array:
    """Return the weight of each of a board's candidates."""
    lexicon = board.rules.lexicon
    if not lexicon.weights:
        return np.ones(len(board.candidates))
    return np.array([lexicon.weight(word) for word in board.candidates])


def weighted_candidates(board: HasCandidates, most_candidates: int) -> WeightedCandidates:
    """Return a board's candidates with their weights, the likeliest first.

    If there are more than `most_candidates`, a sample is returned. Words that win against each
    other, as anagrams may in Jotto, are merged into one candidate with the sum of their weights.
    """
    lexicon = board.rules.lexicon
    words = board.candidates
    weights = candidate_weights(board)
    weight_share = 1.0  # the fraction of the total weight that the returned words have
    if most_candidates < len(words):
        words = sample(words, most_candidates, weights if lexicon.weights else None)
        weight_share = sum(map(lexicon.weight, words)) / float(weights.sum())
        weights = np.ones(len(words))  # they were drawn by weight, so now they count equally

    ordered_words, ordered_weights = _sort_by_weight(board, list(words), weights)
    heaviest_first = _merge_equivalent_words(board, ordered_words, ordered_weights)
    merged_weights = np.array(list(heaviest_first.values()))
    return WeightedCandidates(list(heaviest_first), merged_weights, weight_share)


def _sort_by_weight(
    board: HasCandidates, words: list[str], weights: Array
) -> tuple[list[str], list[float]]:
    """Return words and their weights, the heaviest first. In a tie, offensive words come last."""
    offensive = board.rules.lexicon.offensive
    is_offensive = np.array([word in offensive for word in words])
    order = np.lexsort((is_offensive, -weights))  # its last key is the main one
    return [words[index] for index in order.tolist()], weights[order].tolist()


def _merge_equivalent_words(
    board: HasCandidates, words: list[str], weights: list[float]
) -> dict[str, float]:
    """Merge the words that win against each other, and return each one's weight, heaviest first.

    The first of such words stands for them all, and has the sum of their weights.
    """
    first_by_identity: dict[str, str] = {}
    merged: dict[str, float] = defaultdict(float)
    for word, weight in zip(words, weights, strict=True):
        first = first_by_identity.setdefault(board.rules.identity(word), word)
        merged[first] += weight
    return dict(sorted(merged.items(), key=itemgetter(1), reverse=True))
