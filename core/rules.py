"""What the three games have in common: a guess is scored against a secret."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from core.errors import NotAWord, WrongLength, WrongSymbol
from core.lexicon import Lexicon

Reply = tuple[int, ...]
"""The codemaker's answer to a guess. Each game says what its numbers mean."""


class Clue(NamedTuple):
    guess: str
    reply: Reply


class Mark(IntEnum):
    """What is known of a letter or a colour, from worst to best."""

    MISS = 0
    MISPLACED = 1
    EXACT = 2


def in_common(guess: str, secret: str) -> int:
    """How many symbols two words or codes share, each matched at most once."""
    return sum([min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess)])


class Rules(ABC):
    """A game: its symbols, its possible secrets and legal guesses, and its scorer."""

    symbol_name: ClassVar[str]

    @property
    @abstractmethod
    def alphabet(self) -> str: ...

    @property
    @abstractmethod
    def length(self) -> int: ...

    @property
    @abstractmethod
    def lexicon(self) -> Lexicon: ...

    @abstractmethod
    def score(self, guess: str, secret: str) -> Reply:
        """The reply to a guess. Both arguments are as `read` returns them."""

    @abstractmethod
    def format_reply(self, reply: Reply) -> str:
        """A reply as text that `parse_reply` reads back."""

    @abstractmethod
    def parse_reply(self, text: str) -> Reply:
        """A reply as people write it. Raises `BadReply`."""

    @abstractmethod
    def normalize(self, text: str) -> str:
        """Typed text in the game's own spelling, valid or not."""

    def read(self, text: str) -> str:
        """Typed text as a word or code of the right shape. Raises a `Refusal`."""
        guess = self.normalize(text)
        for symbol in guess:
            if symbol not in self.alphabet:
                raise WrongSymbol(self.unknown(symbol))
        if len(guess) != self.length:
            amount = "Not enough" if len(guess) < self.length else "Too many"
            raise WrongLength(f"{amount} {self.symbol_name}s: it takes {self.length}")
        return guess

    def accept(self, text: str, clues: Sequence[Clue] = ()) -> str:
        """Typed text as a guess that may follow these clues. Raises a `Refusal`."""
        return self.read(text)

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        """What the clues say outright of each symbol, leaving deduction to the player."""
        return {}

    def unknown(self, symbol: str) -> str:
        """Why a symbol that isn't in the alphabet is refused."""
        return f"{symbol!r} isn't a {self.symbol_name} in this game"


@dataclass(frozen=True)
class WordRules(Rules):
    """A game whose secrets and guesses come from a word list."""

    symbol_name = "letter"
    words: Lexicon

    @property
    def lexicon(self) -> Lexicon:
        return self.words

    @cached_property
    def alphabet(self) -> str:
        letters = "".join(self.words.guesses)
        if letters.isascii():
            return ascii_lowercase
        return "".join(sorted(set(letters)))

    @property
    def length(self) -> int:
        return len(self.words.guesses[0])

    def normalize(self, text: str) -> str:
        return unicodedata.normalize("NFC", text.strip().lower())

    def accept(self, text: str, clues: Sequence[Clue] = ()) -> str:
        guess = self.read(text)
        if guess not in self.words:
            raise NotAWord(f"{guess.upper()} isn't in the word list")
        return guess
