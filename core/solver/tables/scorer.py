"""Many guesses scored against many secrets at once, each reply as a number: its feedback code.

A symbol is a letter or a colour. Its mask in a word has a bit for each place where it stands, so E
in GEESE is 0b10110. In our games, a feedback code is a sum of one contribution from each symbol,
which depends only on the symbol's mask in the guess and its mask in the secret. So a row of a table
is a sum of a few precomputed rows.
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

_MOST_CACHED_BYTES = 16 << 20  # for the ready-made rows that are kept while a table is built


class Scorer:
    """A list of words that can be scored in bulk. A word is known by its index in `words`."""

    def __init__(self, rules: Rules, words: Sequence[str]) -> None:
        """Prepare to score these words, by finding each symbol's mask in each of them.

        A symbol is a letter or a colour. Its mask has a bit for each place where it stands.
        """
        self.rules = rules
        self.words = words
        self.length = rules.length
        self._symbol_numbers = {symbol: number for number, symbol in enumerate(rules.alphabet)}
        self.masks = self._mask_array(words)
        """A row for each symbol and a column for each word. A cell is the symbol's mask."""
        highest_feedback_code = self.codes[-1]
        self.dtype = np.min_scalar_type(highest_feedback_code)
        """The smallest type of integer that holds any feedback code."""
        self._every_mask = np.arange(1 << self.length)
        self._contributions_by_guess_mask: dict[int, Array] = {}
        """The cache of `_contributions_for_guess_mask`."""
        self._contributions_by_secret_mask: dict[int, Array] = {}
        """The cache of `_contributions_for_secret_mask`."""

    @property
    def codes(self) -> Sequence[int]:
        """The code of every reply in rising order, whether or not any two words can produce it."""
        return sorted(map(self.code, self.rules.replies))

    def code(self, reply: Reply) -> int:
        """Return the number that stands for a reply."""
        return _counts_as_digits(reply, self.length)

    def masks_of(self, word: str) -> dict[int, int]:
        """Return a bit mask of the places where each symbol stands in a word.

        The keys are the symbols' indices in the alphabet. For example, E in GEESE has the mask
        0b10110.
        """
        masks: dict[int, int] = {}
        for place, symbol in enumerate(word):
            number = self._symbol_numbers[symbol]
            masks[number] = masks.get(number, 0) | (1 << place)
        return masks

    def equivalence_classes(self) -> Array:
        """Return a class number for each word. Words of one class are interchangeable as guesses.

        By default every word is in a class of its own.
        """
        return np.arange(len(self.words))

    def extend(self, other: "Scorer", indices: Indices, words: Iterable[str]) -> None:
        """Append `words`, which another scorer has at these indices, reusing its masks."""
        self.words = [*self.words, *words]
        new_columns = other.masks.take(indices, axis=1)  # `masks` has a column for each word
        self.masks = np.hstack([self.masks, new_columns])

    def keep_only(self, indices: Indices) -> None:
        """Drop every word but those at these indices."""
        self.words = [self.words[index] for index in indices.tolist()]
        self.masks = self.masks.take(indices, axis=1)  # it has a column for each word

    def replies(self, guess: str) -> Array:
        """Return the feedback code that a guess would get if each word were the secret.

        The guess needn't be one of the words. A code is the sum of a contribution from each symbol
        of the guess, which is looked up by where that symbol stands in the secret.
        """
        replies = np.zeros(len(self.words), self.dtype)
        for symbol, mask in self.masks_of(guess).items():
            masks_in_secrets = self.masks[symbol]
            replies += self._contributions_for_guess_mask(mask).take(masks_in_secrets)
        return replies

    def table(self, secrets: Indices, guesses: Indices, tick: Tick) -> Replies:
        """Return a table of feedback codes, with a row for each secret and a column per guess.

        `secrets` and `guesses` are indices into `words`, and `tick` is called with the work done.
        Each symbol of a secret adds a row of contributions to the secret's row. Those rows are
        cached, because many secrets have the same symbol in the same places.
        """

        @cache
        def masks_in_guesses(symbol: int) -> Array:
            masks: Array = self.masks[symbol].take(guesses)
            return masks.astype(np.intp)

        table = np.empty((len(secrets), len(guesses)), self.dtype)
        contribution_rows: dict[tuple[int, int], Array] = {}
        for row, secret in zip(table, secrets.tolist(), strict=True):
            if len(contribution_rows) * row.nbytes > _MOST_CACHED_BYTES:
                contribution_rows.clear()
            row[:] = 0  # quicker than fresh zeros, whose pages are read before they are written
            for symbol, mask in self.masks_of(self.words[secret]).items():
                if (symbol, mask) not in contribution_rows:
                    contributions = self._contributions_for_secret_mask(mask)
                    contribution_rows[symbol, mask] = contributions.take(masks_in_guesses(symbol))
                row += contribution_rows[symbol, mask]
            tick(len(row))
        return table

    def _mask_array(self, words: Sequence[str]) -> Array:
        """Return an array with a row for each symbol of the alphabet and a column for each word.

        A cell is a bit mask of the places where the symbol stands in the word.
        """
        # For speed, the words become one string of bytes, each a symbol's index in the alphabet.
        to_bytes = {ord(symbol): number for symbol, number in self._symbol_numbers.items()}
        text = "".join(words).translate(to_bytes)
        symbols = np.frombuffer(text.encode("latin-1"), np.uint8)
        masks = np.zeros((len(self._symbol_numbers), len(words)), np.uint16)
        for place in range(self.length):
            symbols_at_place = symbols[place :: self.length]
            masks[symbols_at_place, np.arange(len(words))] |= 1 << place
        return masks

    def _contributions_for_guess_mask(self, guess_mask: int) -> Array:
        """Return what a symbol with this mask in the guess adds to a feedback code.

        A mask has a bit for each place where the symbol stands in a word. The result has an item
        for each mask that the symbol could have in the secret.
        """
        known = self._contributions_by_guess_mask
        if guess_mask not in known:
            contributions = self._contribution(np.array(guess_mask), self._every_mask)
            known[guess_mask] = contributions.astype(self.dtype)
        return known[guess_mask]

    def _contributions_for_secret_mask(self, secret_mask: int) -> Array:
        """Return what a symbol with this mask in the secret adds to a feedback code.

        A mask has a bit for each place where the symbol stands in a word. The result has an item
        for each mask that the symbol could have in the guess.
        """
        known = self._contributions_by_secret_mask
        if secret_mask not in known:
            contributions = self._contribution(self._every_mask, np.array(secret_mask))
            known[secret_mask] = contributions.astype(self.dtype)
        return known[secret_mask]

    def _contribution(self, guess_masks: Array, secret_masks: Array) -> Array:
        """Return what a symbol adds to a feedback code, given bit masks of its places."""
        contributions: Array = _contributions_from_rules(self.rules)[guess_masks, secret_masks]
        return contributions


def _counts_as_digits(reply: Reply, length: int) -> int:
    """Encode a reply's counts as one number, using them as digits in base `length + 1`."""
    code = 0
    for count in reply:
        code = code * (length + 1) + count
    return code


@lru_cache(maxsize=8)
def _contributions_from_rules(rules: Rules) -> Array:
    """Return what one symbol adds to a feedback code, for every way it can stand in two words.

    The row is a bit mask of the symbol's places in the guess, and the column is its mask in the
    secret. Each cell is found by having the rules score a made-up pair of words, such as "abba" and
    "cacc", that have only the symbol "a" in common.
    """

    def word_for_each_mask(filler: str) -> list[str]:
        """Return words with "a" at the places of mask 0, 1, 2 and so on: "bb", "ab", "ba", "aa"."""
        # `product` counts in binary with its lowest digit last, but a mask's lowest bit is place 0.
        spellings = product(filler + "a", repeat=rules.length)
        return ["".join(reversed(spelling)) for spelling in spellings]

    secrets = word_for_each_mask("c")
    rows = []
    for guess in word_for_each_mask("b"):
        replies = [rules.score(guess, secret) for secret in secrets]
        rows.append([_counts_as_digits(reply, rules.length) for reply in replies])
    return np.array(rows)


class _WordleScorer(Scorer):
    """A scorer for Wordle, where a feedback code has one base-3 digit for the mark in each place.

    Contributions are calculated directly, since long words have too many masks to tabulate.
    """

    @property
    def codes(self) -> Sequence[int]:
        return range(3**self.length)

    def code(self, reply: Reply) -> int:
        return int(sum(mark * 3**place for place, mark in enumerate(reply)))

    def _contribution(self, guess_masks: Array, secret_masks: Array) -> Array:
        """Return what a letter adds to a feedback code, given bit masks of its places.

        Each place is a base-3 digit: 2 for an exact match, and 1 for a misplaced letter. Copies in
        the guess are marked as misplaced from the left, for as long as the secret has unmatched
        copies.
        """
        in_both = guess_masks & secret_masks
        only_in_guess = guess_masks & ~secret_masks
        only_in_secret = secret_masks & ~guess_masks
        unmatched = np.bitwise_count(only_in_secret).astype(int)  # the secret's spare copies
        contribution = np.array(0)
        for place in range(self.length):
            # These are arrays of 1 for yes and 0 for no, with an item for each pair of masks.
            exact = (in_both >> place) & 1
            guessed_wrongly_here = (only_in_guess >> place) & 1
            misplaced = np.where(unmatched > 0, guessed_wrongly_here, 0)
            digit = 2 * exact + misplaced
            contribution = contribution + digit * 3**place
            unmatched = unmatched - misplaced
        return contribution


class _JottoScorer(Scorer):
    """A scorer for Jotto, whose feedback code is the number of common letters, plus 1 for a win.

    A win depends on the whole word, so it is added after the letters' contributions are summed.
    """

    def code(self, reply: Reply) -> int:
        return sum(reply)

    def equivalence_classes(self) -> Array:
        """Return a number for each word, which is the same for anagrams."""
        # This has a row for each word, which counts each letter in it. Anagrams have equal rows.
        letter_counts = np.bitwise_count(self.masks).T
        _, classes = np.unique(pack_rows(letter_counts), return_inverse=True)
        return classes

    def replies(self, guess: str) -> Array:
        """Return each word's count of letters in common with a guess, plus 1 for a win.

        The extra 1 tells a win from an anagram of the secret that doesn't win.
        """
        replies = super().replies(guess)
        anagrams = np.flatnonzero(replies == self.length)  # the words with every letter in common
        for anagram in anagrams.tolist():
            if self.rules.wins(guess, self.words[anagram]):
                replies[anagram] += 1
        return replies

    def table(self, secrets: Indices, guesses: Indices, tick: Tick) -> Replies:
        """Return the table of counts of common letters, with 1 added wherever the guess wins.

        The extra 1 tells a win from an anagram of the secret that doesn't win.
        """
        table = super().table(secrets, guesses, tick)
        if anagrams_win(self.rules):
            # Any guess that has all of the secret's letters wins.
            is_anagram = table == self.length
            table += is_anagram.view(np.uint8)  # this reads True as 1, without making a copy
        else:
            # Only the secret itself wins, so find the cells whose row and column are the same word.
            _, rows, columns = np.intersect1d(secrets, guesses, return_indices=True)
            table[rows, columns] += 1
        return table

    def _contribution(self, guess_masks: Array, secret_masks: Array) -> Array:
        """Return how many copies of a letter both words have, given bit masks of its places."""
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
