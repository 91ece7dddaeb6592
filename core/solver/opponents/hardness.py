"""How many guesses each familiar word takes to find in Jotto, when the guesser expects hard ones.

It is found by fictitious play. A guesser plays against every word, a hider then favours the words
that have been hardest so far, and the next guesser takes the hider's favourites as its odds.
"""

from collections.abc import Hashable, Mapping, Sequence
from hashlib import sha256
from threading import Lock
from typing import Protocol

import numpy as np

from core.games.rules import Rules
from core.solver.tables.arrays import Array, Indices, Replies, log2_or_zero
from core.solver.tables.scorer import scorer_for

_EDITION = 1  # raise it whenever the method changes, so that stored results are worked out again
_MOST_WORDS = 5_000
_ROUNDS = 12
_GUESSES_PER_ROUND = 400  # each round's guesser knows other ones, so that luck evens out
_LIKING_FOR_HARD_WORDS = 0.4  # so a word that takes one guess more is 1.5 times as likely
_OWN_GUESSES = 20  # candidates that are considered as guesses too
_BITS_FOR_A_WIN = 2  # about what one guess tells
_BITS_DIGITS = 4  # rounding makes equally good guesses tie on every machine
_DIGITS = 3
_SEED = 0


class HardnessStore(Hashable, Protocol):
    """A store that keeps results between runs, since they take a second or two to work out."""

    def get(self, key: str, /) -> Sequence[float] | None: ...
    def __setitem__(self, key: str, guess_counts: Sequence[float], /) -> None: ...


_in_memory: dict[str, Mapping[str, float]] = {}
_lock = Lock()  # a second thread waits for the first one's result, and doesn't start afresh


def hardness(rules: Rules, store: HardnessStore | None = None) -> Mapping[str, float]:
    """Return the mean number of guesses that each familiar word of a game takes to find."""
    words = _familiar_words(rules)
    identities = " ".join(map(rules.identity, words))  # these also show whether anagrams win
    key = sha256(f"{_EDITION} {identities}".encode()).hexdigest()[:16]
    with _lock:
        if key not in _in_memory:
            guess_counts = None if store is None else store.get(key)
            if guess_counts is None or len(guess_counts) != len(words):
                guess_counts = _play_fictitiously(rules, words)
                if store is not None:
                    store[key] = guess_counts
            _in_memory[key] = dict(zip(words, guess_counts, strict=True))
        return _in_memory[key]


def odds(guess_counts: Array) -> Array:
    """Return how likely a hider is to choose words of this hardness. The likeliest gets 1."""
    return np.asarray(np.exp(_LIKING_FOR_HARD_WORDS * (guess_counts - guess_counts.max())))


def _familiar_words(rules: Rules) -> list[str]:
    """Return the words that a person might hide, the likeliest first."""
    lexicon = rules.lexicon
    familiar = [word for word in lexicon.secrets if lexicon.is_known(word)]
    return list(familiar or lexicon.secrets)[:_MOST_WORDS]


def _play_fictitiously(rules: Rules, words: Sequence[str]) -> list[float]:
    """Return each word's mean number of guesses over all the rounds."""
    # No guess but the secret tells anagrams apart, so the guesser looks for a set of letters.
    scorer = scorer_for(rules, words)
    _, first_words, set_by_word = np.unique(
        scorer.equivalence_classes(), return_index=True, return_inverse=True
    )
    identities_by_set: list[set[str]] = [set() for _ in first_words]
    for word, letter_set in zip(words, set_by_word.tolist(), strict=True):
        identities_by_set[letter_set].add(rules.identity(word))
    anagram_counts = np.array([len(identities) for identities in identities_by_set])
    wrong_anagrams = (anagram_counts - 1) / 2  # on average, as they are tried in a random order

    letters_in_common = scorer.table(first_words, first_words, tick=lambda work: None)
    np.minimum(letters_in_common, rules.length, out=letters_in_common)  # a win has 1 added
    generator = np.random.RandomState(_SEED)  # numpy promises never to change this one's numbers
    totals = np.zeros(len(first_words))
    means = wrong_anagrams
    for round_number in range(1, _ROUNDS + 1):
        known_guesses = generator.permutation(len(first_words))[:_GUESSES_PER_ROUND]
        weights = odds(means) * anagram_counts
        totals += _Guesser(letters_in_common, known_guesses, weights).guess_counts()
        means = totals / round_number + wrong_anagrams
    return list(means[set_by_word].round(_DIGITS).tolist())


class _Guesser:
    """Plays against every set of letters, always with the guess that tells it most."""

    def __init__(self, replies: Replies, known_guesses: Indices, weights: Array) -> None:
        """`replies` has a row and a column for each set, and `weights` has their odds."""
        self._replies = replies
        self._known_guesses = known_guesses
        self._replies_to_known = replies.take(known_guesses, axis=1)
        self._reply_codes = np.arange(replies.max() + 1, dtype=replies.dtype)
        self._weights = weights.astype(np.float32)

    def guess_counts(self) -> Array:
        """Return the guess on which each set is first played."""
        counts = np.zeros(len(self._replies))
        waiting = [(np.arange(len(counts)), 1)]
        while waiting:
            rows, turn = waiting.pop()
            if len(rows) <= 2:
                likeliest_first = rows[np.argsort(-self._weights[rows], kind="stable")]
                counts[likeliest_first] = turn + np.arange(len(rows))
                continue
            guess = self._best_guess(rows)
            counts[rows[rows == guess]] = turn
            others = rows[rows != guess]
            replies = self._replies[others, guess]
            waiting += [(others[replies == reply], turn + 1) for reply in set(replies.tolist())]
        return counts

    def _best_guess(self, rows: Indices) -> int:
        """Return the best of the known guesses and of some of the candidates themselves."""
        own_guesses = rows[:_OWN_GUESSES]
        guesses = np.concatenate([own_guesses, self._known_guesses])
        replies = np.hstack(
            [self._replies[np.ix_(rows, own_guesses)], self._replies_to_known[rows]]
        )
        chances = self._weights[rows] / self._weights[rows].sum()
        reply_chances = chances @ (replies == self._reply_codes[:, None, None])
        bits = -(reply_chances * log2_or_zero(reply_chances)).sum(axis=0)
        bits[: len(own_guesses)] += _BITS_FOR_A_WIN * chances[: len(own_guesses)]
        return int(guesses[bits.round(_BITS_DIGITS).argmax()])
