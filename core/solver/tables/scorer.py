"""Many guesses scored against many secrets at once, each reply as one small number: its code.

A symbol's mask in a word has a bit for each place where it stands, so E in GEESE is 0b10110.
In every game, a symbol's share of a reply depends only on its mask in the guess and its mask
in the secret. A reply is the sum of its shares, so a table's row is a sum of a few ready-made rows.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import product

import numpy as np

from core.games.jotto import Jotto
from core.games.rules import Reply, Rules
from core.games.wordle import Wordle
from core.solver.meter import Tick
from core.solver.tables.arrays import Array, Indices, Replies, pack_rows

_MOST_SHARE_BYTES = 16 << 20  # for the ready-made rows that are kept while a table is built


class Scorer:
    """A list of words that can be scored in bulk. A word is known by its place in `words`."""

    def __init__(self, rules: Rules, words: Sequence[str]) -> None:
        self.rules = rules
        self.words = words
        self.length = rules.length
        self._symbol_numbers = {symbol: number for number, symbol in enumerate(rules.alphabet)}
        self.masks = self._mask_array(words)
        """A row for each symbol and a column for each word. A cell is the symbol's mask."""
        self.dtype = np.min_scalar_type(self.codes[-1])
        """The smallest type of integer that holds any reply's code."""
        self._every_mask = np.arange(1 << self.length)
        self._known_shares: dict[tuple[int | None, int | None], Array] = {}

    @property
    def codes(self) -> Sequence[int]:
        """The code of every reply in rising order, whether or not any two words can produce it."""
        return sorted(map(self.code, self.rules.replies))

    def code(self, reply: Reply) -> int:
        """Return the number that stands for a reply."""
        return _counts_as_digits(reply, self.length)

    def masks_of(self, word: str) -> dict[int, int]:
        """Return the mask of each symbol in a word, by the symbol's number."""
        masks: dict[int, int] = {}
        for place, symbol in enumerate(word):
            number = self._symbol_numbers[symbol]
            masks[number] = masks.get(number, 0) | (1 << place)
        return masks

    def kinds(self) -> Array:
        """Return a number for each word, the same for two that split any other secrets alike."""
        return np.arange(len(self.words))

    def extend(self, other: "Scorer", places: Indices, words: Iterable[str]) -> None:
        """Add the words that another scorer has at these places, and reuse its masks for them."""
        self.words = [*self.words, *words]
        self.masks = np.hstack([self.masks, other.masks.take(places, axis=1)])

    def keep_only(self, places: Indices) -> None:
        """Drop every word but those at these places."""
        self.words = [self.words[place] for place in places.tolist()]
        self.masks = self.masks.take(places, axis=1)

    def replies(self, guess: str) -> Array:
        """Return the code of each word's reply to a guess, which needn't be among the words."""
        replies = np.zeros(len(self.words), self.dtype)
        for symbol, mask in self.masks_of(guess).items():
            replies += self._shares_by_mask(mask, None).take(self.masks[symbol])
        return replies

    def table(self, secrets: Indices, guesses: Indices, tick: Tick) -> Replies:
        """Return the replies of some of the words, as secrets, to some of them as guesses."""

        @cache
        def masks_in_guesses(symbol: int) -> Array:
            masks: Array = self.masks[symbol].take(guesses)
            return masks.astype(np.intp)

        table = np.empty((len(secrets), len(guesses)), self.dtype)
        share_rows: dict[tuple[int, int], Array] = {}
        for row, secret in zip(table, secrets.tolist(), strict=True):
            if len(share_rows) * row.nbytes > _MOST_SHARE_BYTES:
                share_rows.clear()
            row[:] = 0  # quicker than fresh zeros, whose pages are read before they are written
            for symbol, mask in self.masks_of(self.words[secret]).items():
                if (symbol, mask) not in share_rows:
                    shares = self._shares_by_mask(None, mask)
                    share_rows[symbol, mask] = shares.take(masks_in_guesses(symbol))
                row += share_rows[symbol, mask]
            tick(len(row))
        return table

    def _mask_array(self, words: Sequence[str]) -> Array:
        """Return the mask of every symbol (a row) in each of these words (a column)."""
        to_bytes = {ord(symbol): number for symbol, number in self._symbol_numbers.items()}
        text = "".join(words).translate(to_bytes)
        symbols = np.frombuffer(text.encode("latin-1"), np.uint8)
        masks = np.zeros((len(self._symbol_numbers), len(words)), np.uint16)
        for place in range(self.length):
            symbols_at_place = symbols[place :: self.length]
            masks[symbols_at_place, np.arange(len(words))] |= 1 << place
        return masks

    def _shares_by_mask(self, guess_mask: int | None, secret_mask: int | None) -> Array:
        """Return a symbol's share for every mask that it may have in the word given as None."""
        key = guess_mask, secret_mask
        if key not in self._known_shares:
            guess_masks = self._every_mask if guess_mask is None else np.array(guess_mask)
            secret_masks = self._every_mask if secret_mask is None else np.array(secret_mask)
            self._known_shares[key] = self._share(guess_masks, secret_masks).astype(self.dtype)
        return self._known_shares[key]

    def _share(self, guess_masks: Array, secret_masks: Array) -> Array:
        """Return what a symbol with these masks adds to the code of a reply."""
        shares: Array = _shares_from_rules(self.rules)[guess_masks, secret_masks]
        return shares


def _counts_as_digits(reply: Reply, length: int) -> int:
    """Return the number whose digits are a reply's counts, each of which is at most `length`."""
    code = 0
    for count in reply:
        code = code * (length + 1) + count
    return code


@lru_cache(maxsize=8)
def _shares_from_rules(rules: Rules) -> Array:
    """Return a symbol's share for each mask in the guess (a row) and in the secret (a column).

    The game's own rules score pairs of words that have only the symbol "a" in common.
    """

    def word_for_each_mask(filler: str) -> list[str]:
        spellings = product(filler + "a", repeat=rules.length)
        return ["".join(reversed(spelling)) for spelling in spellings]

    secrets = word_for_each_mask("c")
    rows = []
    for guess in word_for_each_mask("b"):
        replies = [rules.score(guess, secret) for secret in secrets]
        rows.append([_counts_as_digits(reply, rules.length) for reply in replies])
    return np.array(rows)


class _WordleScorer(Scorer):
    """Wordle has too many masks to score one by one. A code has the marks as digits in base 3."""

    @property
    def codes(self) -> Sequence[int]:
        return range(3**self.length)

    def code(self, reply: Reply) -> int:
        return int(sum(mark * 3**place for place, mark in enumerate(reply)))

    def _share(self, guess_masks: Array, secret_masks: Array) -> Array:
        """Return the digits that a letter earns. Its unmatched copies are used up from the left."""
        in_both = guess_masks & secret_masks
        only_in_guess = guess_masks & ~secret_masks
        unmatched = np.bitwise_count(secret_masks & ~guess_masks).astype(int)
        share = np.array(0)
        for place in range(self.length):
            exact = (in_both >> place) & 1
            misplaced = np.where(unmatched > 0, (only_in_guess >> place) & 1, 0)
            share = share + (2 * exact + misplaced) * 3**place
            unmatched = unmatched - misplaced
        return share


class _JottoScorer(Scorer):
    """A code is the letters in common, and one more for a win, which is no symbol's share."""

    def code(self, reply: Reply) -> int:
        return sum(reply)

    def kinds(self) -> Array:
        """Return a number for each word, which is the same for anagrams."""
        letter_counts = np.bitwise_count(self.masks).T
        _, kinds = np.unique(pack_rows(letter_counts), return_inverse=True)
        return kinds

    def replies(self, guess: str) -> Array:
        replies = super().replies(guess)
        for anagram in np.flatnonzero(replies == self.length).tolist():
            if self.rules.wins(guess, self.words[anagram]):
                replies[anagram] += 1
        return replies

    def table(self, secrets: Indices, guesses: Indices, tick: Tick) -> Replies:
        table = super().table(secrets, guesses, tick)
        if anagrams_win(self.rules):
            is_anagram = table == self.length
            table += is_anagram.view(np.uint8)
        else:
            _, rows, columns = np.intersect1d(secrets, guesses, return_indices=True)
            table[rows, columns] += 1
        return table

    def _share(self, guess_masks: Array, secret_masks: Array) -> Array:
        common: Array = np.minimum(np.bitwise_count(guess_masks), np.bitwise_count(secret_masks))
        return common


_SCORERS: dict[type[Rules], type[Scorer]] = {Wordle: _WordleScorer, Jotto: _JottoScorer}
"""The games that need a scorer of their own. `Scorer` suits any whose reply is a few counts."""


def anagrams_win(rules: Rules) -> bool:
    """Whether a guess with the secret's letters in another order wins."""
    return rules.wins("ab", "ba")


def scorer_for(rules: Rules, words: Sequence[str]) -> Scorer:
    """Return a scorer of these words: the game's own if it has one, and else the general one."""
    for rules_class, scorer_class in _SCORERS.items():
        if isinstance(rules, rules_class):
            return scorer_class(rules, words)
    return Scorer(rules, words)
