"""What the three games have in common: a guess is scored against a secret."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import chain
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from core.errors import NotAWord, Refusal, WrongLength, WrongSymbol
from core.words.letters import capital as capital
from core.words.letters import fold, has_dotless_i, unaccented
from core.words.lexicon import Lexicon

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
    secret_name: ClassVar[str]
    positional: ClassVar[bool] = True
    """Whether a reply depends on where the symbols stand."""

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

    @property
    @abstractmethod
    def replies(self) -> Sequence[Reply]:
        """Every reply that the game has, the win last."""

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

    def listed(self, text: str) -> str:
        """Typed text as a word that may be a secret or the solver's guess. Raises a `Refusal`."""
        if (word := self.accept(text)) not in self.lexicon:
            raise NotAWord(f"{self.capital(word)} is only accepted as a player's guess")
        return word

    def wins(self, guess: str, secret: str) -> bool:
        return self.identity(guess) == self.identity(secret)

    def identity(self, word: str) -> str:
        """The same for any two words that win against each other."""
        return word

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Those of the secrets that would have produced a clue."""
        guess, reply = clue
        return tuple([secret for secret in secrets if self.score(guess, secret) == reply])

    def groups(self, guess: str, secrets: Sequence[str]) -> Mapping[Reply, Sequence[str]]:
        """The secrets, divided by the reply that each gives to a guess."""
        groups = defaultdict(list)
        for secret in secrets:
            groups[self.score(guess, secret)].append(secret)
        return dict(groups)

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        """What the clues say outright of each symbol, leaving deduction to the player."""
        return {}

    def squares(self, reply: Reply) -> list[Mark]:
        """A reply as a mark for each place, as it is shared."""
        exact, misplaced = reply
        marks = [Mark.EXACT] * exact + [Mark.MISPLACED] * misplaced
        return marks + [Mark.MISS] * (self.length - len(marks))

    def objection(self, guess: str, clue: Clue) -> str | None:
        """Why a clue rules a guess out as the secret, if it does."""
        if (reply := self.score(clue.guess, guess)) == clue.reply:
            return None
        theirs, ours = self.format_reply(clue.reply), self.format_reply(reply)
        return f"{self.capital(clue.guess)} would have scored {ours}, not {theirs}"

    def obey(self, guess: str, clues: Sequence[Clue]) -> None:
        """Raises `IgnoresClue` if the mode forbids this guess after these clues."""
        return  # most games have no such mode

    def slips(self, typed: Reply, meant: Reply) -> int:
        """How many mistakes it takes to enter one reply for another."""
        if typed == meant[::-1] != meant:
            return 1
        return sum(abs(ours - theirs) for ours, theirs in zip(typed, meant, strict=True))

    def name(self, symbol: str) -> str:
        """A symbol in a sentence."""
        return self.capital(symbol)

    def written(self, text: str) -> str:
        """With the accents of any whole words in it, which play no part in the game."""
        return text

    def capital(self, text: str) -> str:
        """As it is written, in upper case."""
        text = self.written(text)
        return capital(
            text.replace("i", "İ").replace("ı", "I") if has_dotless_i(self.alphabet) else text
        )

    def unknown(self, symbol: str) -> str:
        """Why a symbol that isn't in the alphabet is refused."""
        return f"{symbol!r} isn't a {self.symbol_name} in this game"


@dataclass(frozen=True)
class WordRules(Rules):
    """A game whose secrets and guesses come from a word list."""

    symbol_name, secret_name = "letter", "word"
    words: Lexicon

    @property
    def lexicon(self) -> Lexicon:
        return self.words

    @cached_property
    def alphabet(self) -> str:
        if self.words.language:
            return self.words.language.alphabet
        letters = "".join(self.words.guesses)
        if letters.isascii():
            return ascii_lowercase
        latin = "" if set(ascii_lowercase).isdisjoint(letters) else ascii_lowercase
        return "".join(sorted({*latin, *letters}))

    @property
    def length(self) -> int:
        return len(self.words.guesses[0])

    def normalize(self, text: str) -> str:
        language = self.words.language
        return (language.fold(text) if language else fold(text, self.alphabet)).strip()

    def written(self, text: str) -> str:
        if not self.words.spellings:
            return text
        return re.sub(r"\w+", lambda word: self.words.spelling(word[0]), text)

    def accept(self, text: str, clues: Sequence[Clue] = ()) -> str:
        try:
            if self.words.accepts(guess := self.read(text)):
                self.obey(guess, clues)
                return guess
            refusal: Refusal = NotAWord(f"{self.capital(guess)} isn't in the word list")
        except (WrongSymbol, WrongLength) as error:
            guess, refusal = self.normalize(text), error
        if meant := self._with_other_accents(guess) or self._with_sharp_s(guess):
            typed, meant = self.capital(guess), self.capital(meant)
            raise type(refusal)(f"{typed} isn't in the word list, but {meant} is")
        if isinstance(refusal, NotAWord) and "ss" in guess and "ß" in self.alphabet:
            raise NotAWord(f"{refusal}: ß is one letter here, not SS")
        raise refusal

    def _with_other_accents(self, guess: str) -> str | None:
        if len(guess) != self.length:
            return None
        alike = ["".join(s for s in self.alphabet if unaccented(s) == unaccented(c)) for c in guess]
        if not all(alike) or "".join(alike) == guess:
            return None
        pattern = re.compile("".join(f"[{re.escape(letters)}]" for letters in alike))
        return next(
            filter(pattern.fullmatch, chain(self.lexicon.guesses, self.words.extras())), None
        )

    def _with_sharp_s(self, guess: str) -> str | None:
        meant = guess.replace("ss", "ß")
        return (
            meant if meant != guess and "ß" in self.alphabet and self.words.accepts(meant) else None
        )
