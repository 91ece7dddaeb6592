"""What all the games have in common: a guess is scored against a secret.

A symbol is a letter, a digit or a peg's colour. Where this module says "word", a Mastermind code is
meant too. A reply is the feedback to a guess, and a clue is a guess together with its reply.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property
from itertools import chain
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from core.errors import NotAWord, WrongLength, WrongSymbol
from core.words import letters
from core.words.letters import fold, has_dotless_i, unaccented
from core.words.lexicon import Lexicon

Reply = tuple[int, ...]
"""The feedback to a guess. Each game defines what its numbers mean."""

SOLVED = "solved"
"""How a win is written in a game where a guess can win without being the secret itself."""


class Clue(NamedTuple):
    """A guess and the reply that it got."""

    guess: str
    reply: Reply


class Mark(IntEnum):
    """What is known of a letter or a colour, from worst to best."""

    MISS = 0
    MISPLACED = 1
    EXACT = 2


class Mode(StrEnum):
    """How far a guess must respect the clues before it."""

    NORMAL = "normal"
    HARD = "hard"
    """A guess must keep the greens in their places, and use the yellows."""
    STRICT = "strict"
    """A guess must fit every clue, so that it could be the secret."""


def in_common(guess: str, secret: str) -> int:
    """Return how many symbols two words or codes share, each matched at most once."""
    return sum([min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess)])


def has_repeats(symbols: Sequence[str]) -> bool:
    """Whether any symbol is there more than once."""
    return len(set(symbols)) < len(symbols)


class Rules(ABC):
    """A game: its symbols, its possible secrets and legal guesses, and its scorer."""

    symbol_name: ClassVar[str]
    """What a sentence calls one place of a guess, such as "letter"."""
    secret_name: ClassVar[str]
    """What a sentence calls a secret, such as "word"."""
    positional: ClassVar[bool] = True
    """Whether a reply depends on where the symbols stand."""
    marks_each_place: ClassVar[bool] = False
    """Whether a reply is a `Mark` for each place of the guess, rather than a count."""
    has_words: ClassVar[bool] = False
    """Whether the secrets come from a word list, rather than being any row of symbols."""
    symbols_are_colors: ClassVar[bool] = False
    """Whether each symbol is the letter of one of the `COLORS`."""

    mode: Mode = Mode.NORMAL
    """Only a game that marks each place can have another mode."""

    @property
    @abstractmethod
    def alphabet(self) -> str:
        """The symbols that a guess may have."""

    @property
    @abstractmethod
    def length(self) -> int:
        """The number of symbols in a guess."""

    @property
    @abstractmethod
    def lexicon(self) -> Lexicon:
        """The possible secrets and the accepted guesses."""

    # Scoring

    @abstractmethod
    def score(self, guess: str, secret: str) -> Reply:
        """Return the reply (the feedback) to a guess. Both words must already be normalized."""

    @property
    @abstractmethod
    def replies(self) -> Sequence[Reply]:
        """Every reply that the game has. The winning reply comes last."""

    def winning_reply(self, guess: str) -> Reply:
        """Return the reply that a guess gets when it is the secret."""
        return self.score(guess, guess)

    def wins(self, guess: str, secret: str) -> bool:
        """Whether a guess wins against a secret."""
        return self.identity(guess) == self.identity(secret)

    def identity(self, word: str) -> str:
        """Return the key by which a win is decided: a guess wins if its key is the secret's.

        This is the word itself, except in a game where other words win too, such as anagrams.
        """
        return word

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Return the secrets that would have given the clue's guess the clue's reply."""
        guess, reply = clue
        return tuple([secret for secret in secrets if self.score(guess, secret) == reply])

    def groups(self, guess: str, secrets: Sequence[str]) -> Mapping[Reply, Sequence[str]]:
        """Return the secrets, grouped by the reply that each gives to a guess."""
        groups = defaultdict(list)
        for secret in secrets:
            groups[self.score(guess, secret)].append(secret)
        return dict(groups)

    # Reading what a player types

    @abstractmethod
    def normalize(self, text: str) -> str:
        """Return typed text in the game's own case and spelling, without validating it."""

    def read(self, text: str) -> str:
        """Return typed text normalized. Raise a `Refusal` for a wrong symbol or length."""
        guess = self.normalize(text)
        for symbol in guess:
            if symbol not in self.alphabet:
                message = self.unknown(symbol)
                raise WrongSymbol(message)
        if len(guess) != self.length:
            amount = "Not enough" if len(guess) < self.length else "Too many"
            raise WrongLength(f"{amount} {self.symbol_name}s: it takes {self.length}")
        return guess

    def accept(self, text: str, clues: Sequence[Clue] = ()) -> str:
        """Return typed text as a guess that may follow these clues, or raise a `Refusal`."""
        return self.read(text)

    def listed(self, text: str) -> str:
        """Return typed text as a word of the main list, or raise a `Refusal`.

        This is for secrets and the solver's guesses. It is stricter than `accept`, which also
        allows the lexicon's extra words that only a player may guess.
        """
        word = self.accept(text)
        if word not in self.lexicon:
            raise NotAWord(f"{self.capital(word)} is only accepted as a player's guess")
        return word

    def obey(self, guess: str, clues: Sequence[Clue]) -> None:
        """Raise `IgnoresClue` if hard or strict mode forbids this guess after these clues."""
        return  # most games have no such mode

    @abstractmethod
    def parse_reply(self, text: str) -> Reply:
        """Read a reply as people write it, or raise `BadReply`."""

    def slips(self, typed: Reply, meant: Reply) -> int:
        """Return how many typing mistakes would turn the reply `meant` into the reply `typed`.

        Swapping the numbers is one mistake. Otherwise each unit of difference in a number is one.
        """
        swapped = typed != meant and typed == meant[::-1]
        if swapped:
            return 1
        return sum(abs(wrong - right) for wrong, right in zip(typed, meant, strict=True))

    # What clues say

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        """Return a mark for each symbol that the replies reveal directly, without any deduction.

        By default there are none.
        """
        return {}

    def exact_places(self, clues: Sequence[Clue]) -> list[tuple[int, str]]:
        """Return the position and symbol of everything that the replies have marked as exact.

        By default there are none, since a reply that is only a count gives no positions.
        """
        return []

    def keeps_revealed(self, guess: str, clue: Clue) -> bool:
        """Whether a guess reuses every symbol that a clue revealed to be in the secret.

        By default this is true, since a reply that is only a count reveals no particular symbol.
        """
        return True

    def objection(self, guess: str, clue: Clue) -> str | None:
        """Return a message that says how a clue rules `guess` out as the secret, or else None."""
        reply_if_secret = self.score(clue.guess, guess)
        if reply_if_secret == clue.reply:
            return None
        return (
            f"{self.capital(clue.guess)} would have scored {self.name_reply(reply_if_secret)}, "
            f"not {self.name_reply(clue.reply)}"
        )

    # Writing for a player

    @abstractmethod
    def format_reply(self, reply: Reply) -> str:
        """Return a reply as text that `parse_reply` reads back."""

    def format_score(self, reply: Reply) -> str:
        """Return a reply for machine-readable output: always in digits, even for a win."""
        return self.format_reply(reply)

    def name_reply(self, reply: Reply) -> str:
        """Return what a sentence calls a reply, such as "1,2" or "1 bull and 2 cows"."""
        return self.format_reply(reply)

    def squares(self, reply: Reply) -> list[Mark]:
        """Return a reply as the row of coloured squares in which it is shared."""
        exact, misplaced = reply
        misses = self.length - exact - misplaced
        return [Mark.EXACT] * exact + [Mark.MISPLACED] * misplaced + [Mark.MISS] * misses

    def name(self, symbol: str) -> str:
        """Return what a sentence calls a symbol, such as "E" or "red"."""
        return self.capital(symbol)

    def written(self, text: str) -> str:
        """Return text with the accents restored to its words, for display.

        By default the text is unchanged. Games with a word list override this.
        """
        return text

    def capital(self, text: str) -> str:
        """Return text for display: in upper case, with the accents restored to its words."""
        text = self.written(text)
        if has_dotless_i(self.alphabet):
            # In Turkish, the capital of i keeps its dot, and I is the capital of the dotless i.
            text = text.replace("i", "İ").replace("ı", "I")
        return letters.capital(text)

    def unknown(self, symbol: str) -> str:
        """Return the error message for a symbol that isn't in the game's alphabet."""
        return f"{symbol!r} isn't a {self.symbol_name} in this game"


@dataclass(frozen=True)
class WordRules(Rules):
    """A game whose secrets and guesses come from a word list."""

    symbol_name = "letter"
    secret_name = "word"
    has_words = True

    words: Lexicon

    @property
    def lexicon(self) -> Lexicon:
        return self.words

    @cached_property
    def alphabet(self) -> str:
        """The letters that a guess may have.

        These are the language's letters if the word list has a language. Otherwise they are the
        letters that occur in the list, plus all of a to z if any of those occurs.
        """
        if self.words.language:
            return self.words.language.alphabet
        text = "".join(self.words.guesses)
        if text.isascii():  # a shortcut for the usual case
            return ascii_lowercase
        alphabet = set(text)
        if not alphabet.isdisjoint(ascii_lowercase):
            alphabet.update(ascii_lowercase)
        return "".join(sorted(alphabet))

    @property
    def length(self) -> int:
        return len(self.words.guesses[0])

    def normalize(self, text: str) -> str:
        """Return typed text trimmed and in lower case, as the word list spells its words.

        A language may ignore some accents: in Spanish, "CAÑÓN" becomes "cañon". A list with no
        language keeps them all.
        """
        language = self.words.language
        folded = language.fold(text) if language else fold(text, self.alphabet)
        return folded.strip()

    def written(self, text: str) -> str:
        """Return text with each known word in its accented spelling: "cañon" becomes "cañón"."""
        if not self.words.spellings:
            return text
        return re.sub(r"\w+", lambda match: self.words.spelling(match.group()), text)

    def accept(self, text: str, clues: Sequence[Clue] = ()) -> str:
        """Return typed text as a word that may follow these clues, or raise a `Refusal`.

        If an accepted word differs from the text only in its accents, or by ß for ss, the refusal's
        message suggests that word.
        """
        try:
            guess = self.read(text)
        except (WrongSymbol, WrongLength) as refusal:
            suggestion = self._suggest_spelling(self.normalize(text))
            if suggestion:
                raise type(refusal)(suggestion) from None
            raise
        if not self.words.accepts(guess):
            raise NotAWord(self._suggest_spelling(guess) or self._explain_unlisted(guess))
        self.obey(guess, clues)  # raises if hard or strict mode forbids the guess
        return guess

    def _explain_unlisted(self, guess: str) -> str:
        """Return the error message for a guess that isn't in the word list."""
        message = f"{self.capital(guess)} isn't in the word list"
        if "ss" in guess and "ß" in self.alphabet:
            return f"{message}: ß is one letter here, not SS"
        return message

    def _suggest_spelling(self, guess: str) -> str | None:
        """Return a message suggesting an accepted spelling of a refused guess, or else None."""
        meant = self._with_other_accents(guess) or self._with_sharp_s(guess)
        if not meant:
            return None
        return f"{self.capital(guess)} isn't in the word list, but {self.capital(meant)} is"

    def _with_other_accents(self, guess: str) -> str | None:
        """Return an accepted word that differs from the guess only in its accents, or else None.

        The word list is searched with a pattern that allows each letter in any of its accented
        forms.
        """
        if len(guess) != self.length:
            return None
        forms_by_place = [self._accent_variants(letter) for letter in guess]
        has_foreign_letter = not all(forms_by_place)
        if has_foreign_letter:
            return None  # no choice of accents puts that letter in the alphabet
        has_one_spelling = "".join(forms_by_place) == guess
        if has_one_spelling:
            return None  # no letter has another form, so there is no other word to find
        pattern = re.compile("".join(f"[{re.escape(forms)}]" for forms in forms_by_place))
        accepted = chain(self.lexicon.guesses, self.words.extras())
        return next(filter(pattern.fullmatch, accepted), None)

    def _accent_variants(self, letter: str) -> str:
        """Return the alphabet's letters that equal this one when accents are ignored.

        In Spanish, both n and ñ give "nñ". A letter that is foreign to the alphabet gives "".
        """
        base = unaccented(letter)
        return "".join(form for form in self.alphabet if unaccented(form) == base)

    def _with_sharp_s(self, guess: str) -> str | None:
        """Return the guess with "ss" replaced by "ß" if that is an accepted word, or else None."""
        if "ss" not in guess or "ß" not in self.alphabet:
            return None
        meant = guess.replace("ss", "ß")
        return meant if self.words.accepts(meant) else None
