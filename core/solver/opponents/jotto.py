"""The computer's guesses in a Jotto duel.

People play words that come easily to mind, and the solver plays those that give the most
information. Each level weighs the one against the other, and picks at random among its best few.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from core.advice import Strategy
from core.board import Board
from core.coach import anagram_groups
from core.games.duel import Opponent
from core.solver.meter import WorkMeter
from core.solver.opponents import sleuth
from core.solver.tables.arrays import Array, indices_of_least
from core.solver.tables.sampling import likely_sample
from core.solver.tables.strategies import score_guesses


class _Style(NamedTuple):
    """How one level plays."""

    familiarity: float
    """From 0 to 1, how much a guess's commonness counts. The rest goes to its information."""
    ignores_below: float
    """For now it ignores candidates whose weight is below this share of the likeliest's."""
    go_for_win_at: int
    """It guesses a candidate when at most this many are left, counting anagrams as one."""
    top_choices: int
    """It chooses at random among this many of the best guesses."""


_STYLES = {
    Opponent.NOVICE: _Style(familiarity=0.95, ignores_below=0, go_for_win_at=1, top_choices=40),
    Opponent.CASUAL: _Style(familiarity=0.8, ignores_below=0.02, go_for_win_at=2, top_choices=40),
    Opponent.STRONG: _Style(familiarity=0.45, ignores_below=0.1, go_for_win_at=2, top_choices=2),
    Opponent.SLEUTH: _Style(familiarity=0.2, ignores_below=0.1, go_for_win_at=3, top_choices=3),
}
_FEWEST_OPENERS = 10  # to choose among, so that no level always starts alike
# With this much familiarity, a level may play a word that rules nothing out, but not twice running.
_CARELESS_FAMILIARITY = 0.9
# A frequent word that isn't a likely secret is often a name, or somebody's misspelling.
_UNLIKELY_WORD_DISCOUNT = 0.75
_SAMPLE_SIZE = 500  # candidates
_MERIT_DIGITS = 9  # rounding makes equally good guesses tie on every machine
_NO_INFORMATION = 1e-9  # bits, which is no more than rounding leaves


def choose_guess(board: Board, level: Opponent, rng: Random) -> str:
    """Return the next Jotto guess of an opponent of this level.

    If few candidates are left, it is the commonest of them. Otherwise it is a probe: a word that is
    chosen to gain information. A candidate that is an anagram of the probe is played in its place.
    """
    style = _STYLES[level]
    likely = likely_sample(board, _SAMPLE_SIZE, least_share=style.ignores_below)
    letter_set_count = len(anagram_groups(likely))  # no probe can tell anagrams apart
    if len(likely) <= 2 or letter_set_count <= style.go_for_win_at:
        return _commonest(board, likely)
    probe = _choose_probe(board, level, likely, rng)
    # A candidate with the same letters gives as much information, and may win.
    anagrams = [word for word in likely if sorted(word) == sorted(probe)]
    return _commonest(board, anagrams) if anagrams else probe


def _commonest(board: Board, words: list[str]) -> str:
    """Return the word that people use most."""
    frequency = board.rules.lexicon.frequency
    return max(words, key=lambda word: frequency.get(word, 0))


def _choose_probe(board: Board, level: Opponent, likely: list[str], rng: Random) -> str:
    """Choose a word that hasn't been played, to gain information about the `likely` candidates.

    One of the best few, by the level's own measure of merit, is picked at random. If no word is
    playable, the first candidate is returned.
    """
    style = _STYLES[level]
    words = _inoffensive_guesses(board)
    if not words:  # a player's own list may have nothing but offensive words
        words = likely
    frequencies = _discounted_frequencies(board, words)
    bits = score_guesses(board.rules, likely, words, WorkMeter().tick)[Strategy.ENTROPY]
    merits = _merits(frequencies, bits, style.familiarity)

    playable = ~np.isin(words, board.guesses)  # for each word, whether it is yet to be guessed
    is_informative = bits > _NO_INFORMATION
    if level is Opponent.SLEUTH:  # this level likes to vary an earlier guess by a letter or two
        playable = sleuth.preferred_words(board, words, playable, is_informative, frequencies)
    elif not _may_waste_a_guess(board, style):
        playable &= is_informative

    best_indices = _indices_of_best(merits, playable, _shortlist_length(board, style))
    if not best_indices:
        return likely[0]
    return str(words[rng.choice(best_indices)])


def _inoffensive_guesses(board: Board) -> list[str]:
    """Return the valid guesses of a board's game, except for the offensive ones."""
    lexicon = board.rules.lexicon
    return [word for word in lexicon.guesses if word not in lexicon.offensive]


def _shortlist_length(board: Board, style: _Style) -> int:
    """Return how many of the best words an opponent picks its next guess from, at random."""
    is_first_guess = not board.clues
    if is_first_guess:  # a longer list, so that no level always opens with the same word
        return max(style.top_choices, _FEWEST_OPENERS)
    return style.top_choices


def _indices_of_best(merits: Array, playable: Array, count: int) -> list[int]:
    """Return the indices of up to `count` playable words, those with the highest merits."""
    rounded_merits = merits.round(_MERIT_DIGITS)  # so that equal words tie on every machine
    # The best word gets the least penalty. A word with an infinite penalty is never returned.
    penalties = np.where(playable, -rounded_merits, np.inf)
    return list(indices_of_least(penalties, count).tolist())


def _merits(frequencies: Array, bits: Array, familiarity: float) -> Array:
    """Return each word's merit: a weighted mean of its frequency and its bits of information.

    Each of the two is first scaled so that it is at most 1. `familiarity` is the frequency's
    weight, from 0 to 1.
    """
    highest_frequency = max(frequencies.max(), 1)  # neither divisor may be zero
    most_bits = max(bits.max(), _NO_INFORMATION)
    commonness = frequencies / highest_frequency
    merit_from_frequency = familiarity * commonness
    merit_from_information = (1 - familiarity) * bits / most_bits
    merits: Array = merit_from_frequency + merit_from_information
    return merits


def _discounted_frequencies(board: Board, words: list[str]) -> Array:
    """Return each word's frequency on the Zipf scale, reduced if it isn't a likely secret."""
    lexicon = board.rules.lexicon
    frequencies = np.array([lexicon.frequency.get(word, 0) for word in words], float)
    # A weight of 1 marks the likely secrets, which are the words on the list of answers.
    is_unlikely = np.array([lexicon.weight(word) != 1 for word in words])
    frequencies[is_unlikely] *= _UNLIKELY_WORD_DISCOUNT
    return frequencies


def _may_waste_a_guess(board: Board, style: _Style) -> bool:
    """Whether the opponent may play a word that gives no information this turn.

    Only a careless level may, which is one that strongly favours familiar words. It never wastes
    its first guess, or two guesses running.
    """
    is_careless = style.familiarity >= _CARELESS_FAMILIARITY
    if not is_careless or not board.clues:
        return False
    candidates_before_last_guess, candidates_now = board.counts[-2:]
    last_guess_was_wasted = candidates_now >= candidates_before_last_guess
    return not last_guess_was_wasted
