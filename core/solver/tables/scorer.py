"""Many guesses scored against many secrets at once, each reply as one small number.

In all three games, a symbol's share of a reply depends only on two bit masks: the places where
it stands in the guess, and those where it stands in the secret. A reply is the sum of its shares.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.games.jotto import Jotto
from core.games.rules import Reply, Rules
from core.games.wordle import Wordle

Array = NDArray[Any]

_SHARE_BYTES = 16 << 20  # rows of shares kept while a table is built


class Scorer:
    """Words are known by their places in `words`."""

    def __init__(self, rules: Rules, words: Sequence[str]) -> None:
        self.rules, self.words, self.length = rules, words, rules.length
        self._symbols = {symbol: number for number, symbol in enumerate(rules.alphabet)}
        numbers = str.maketrans({symbol: chr(number) for symbol, number in self._symbols.items()})
        spelled = np.frombuffer("".join(words).translate(numbers).encode("latin-1"), np.uint8)
        self.masks = np.zeros((len(self._symbols), len(words)), np.uint16)
        """For each symbol and word, the places where the symbol stands."""
        for place in range(self.length):
            self.masks[spelled[place :: self.length], np.arange(len(words))] |= 1 << place
        self.dtype = np.min_scalar_type(self.codes[-1])
        self._every_mask = np.arange(1 << self.length)
        self._known: dict[tuple[int | None, int | None], Array] = {}

    def _shares(self, guess: int | None, secret: int | None) -> Array:
        """For one word's mask, against every mask that the other word may have."""
        if (guess, secret) not in self._known:
            masks = (self._every_mask if m is None else np.array(m) for m in (guess, secret))
            self._known[guess, secret] = self._share(*masks).astype(self.dtype)
        return self._known[guess, secret]

    @property
    def codes(self) -> Sequence[int]:
        """Every reply's number, whether or not any two words can produce it."""
        return sorted(map(self.code, self.rules.replies))

    def _share(self, guess: Array, secret: Array) -> Array:
        """From the game's own scorer, on two words that have only this symbol in common."""
        shares: Array = _by_masks(self.rules)[guess, secret]
        return shares

    def code(self, reply: Reply) -> int:
        return _code(reply, self.length)

    def places(self, word: str) -> dict[int, int]:
        """The mask of each symbol in a word."""
        masks: dict[int, int] = {}
        for place, symbol in enumerate(word):
            number = self._symbols[symbol]
            masks[number] = masks.get(number, 0) | 1 << place
        return masks

    def kinds(self) -> Array:
        """A number for each word, the same for two that split any other secrets alike."""
        return np.arange(len(self.words))

    def extend(self, other: "Scorer", places: Array, words: Iterable[str]) -> None:
        """Takes on some of another scorer's words."""
        self.words = [*self.words, *words]
        self.masks = np.hstack([self.masks, other.masks.take(places, axis=1)])

    def keep(self, places: Array) -> None:
        """Drops all its other words."""
        self.words = [self.words[place] for place in places.tolist()]
        self.masks = self.masks.take(places, axis=1)

    def replies(self, guess: str) -> Array:
        """One guess, which needn't be among the words, against each of them."""
        replies = np.zeros(len(self.words), self.dtype)
        for symbol, mask in self.places(guess).items():
            replies += self._shares(mask, None).take(self.masks[symbol])
        return replies

    def table(self, secrets: Array, guesses: Array, tick: Callable[[int], None]) -> Array:
        """A row for each secret and a column for each guess."""
        masks = cache(lambda symbol: self.masks[symbol].take(guesses).astype(np.intp))
        table = np.empty((len(secrets), len(guesses)), self.dtype)
        shares: dict[tuple[int, int], Array] = {}
        for row, secret in zip(table, secrets.tolist(), strict=True):
            if len(shares) * row.nbytes > _SHARE_BYTES:
                shares.clear()
            row[:] = 0  # quicker than fresh zeros, whose pages are read before they are written
            for pair in self.places(self.words[secret]).items():
                if pair not in shares:
                    shares[pair] = self._shares(None, pair[1]).take(masks(pair[0]))
                row += shares[pair]
            tick(len(row))
        return table


def _code(reply: Reply, length: int) -> int:
    return reduce(lambda code, count: code * (length + 1) + count, reply)


@lru_cache(maxsize=8)
def _by_masks(rules: Rules) -> Array:
    def words(other: str) -> list[str]:
        return ["".join(reversed(word)) for word in product(other + "a", repeat=rules.length)]

    rows = ((rules.score(guess, secret) for secret in words("c")) for guess in words("b"))
    return np.array([[_code(reply, rules.length) for reply in row] for row in rows])


class _Wordle(Scorer):
    """A reply's number has its marks as digits in base 3."""

    @property
    def codes(self) -> Sequence[int]:
        return range(3**self.length)

    def _share(self, guess: Array, secret: Array) -> Array:
        share, spare = np.array(0), np.bitwise_count(secret & ~guess).astype(int)
        for place in range(self.length):
            exact = (guess & secret) >> place & 1
            misplaced = ((guess & ~secret) >> place & 1) * (spare > 0)
            share, spare = share + (2 * exact + misplaced) * 3**place, spare - misplaced
        return share

    def code(self, reply: Reply) -> int:
        return int(sum(mark * 3**place for place, mark in enumerate(reply)))


class _Jotto(Scorer):
    """A reply's number is the letters in common, and one more for a win."""

    def _share(self, guess: Array, secret: Array) -> Array:
        common: Array = np.minimum(np.bitwise_count(guess), np.bitwise_count(secret))
        return common

    def code(self, reply: Reply) -> int:
        return sum(reply)

    def kinds(self) -> Array:
        counts = np.ascontiguousarray(np.bitwise_count(self.masks).T)
        return np.unique(counts.view(f"V{counts.shape[1]}").ravel(), return_inverse=True)[1]

    def replies(self, guess: str) -> Array:
        replies = super().replies(guess)
        for anagram in np.flatnonzero(replies == self.length).tolist():
            replies[anagram] += self.rules.wins(guess, self.words[anagram])
        return replies

    def table(self, secrets: Array, guesses: Array, tick: Callable[[int], None]) -> Array:
        table = super().table(secrets, guesses, tick)
        if self.rules.wins("ab", "ba"):
            table += table == self.length
        else:
            _, rows, columns = np.intersect1d(secrets, guesses, return_indices=True)
            table[rows, columns] += 1
        return table


def scorer_for(rules: Rules, words: Sequence[str]) -> Scorer:
    """Wordle has too many masks to score one by one, and Jotto's win is no symbol's share."""
    if isinstance(rules, Wordle):
        return _Wordle(rules, words)
    return _Jotto(rules, words) if isinstance(rules, Jotto) else Scorer(rules, words)
