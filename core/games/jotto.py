"""Jotto: the reply is the number of letters in common, wherever they stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from core.errors import BadReply, Repeat
from core.games.rules import Clue, Mark, Reply, WordRules, in_common
from core.words.letters import visible
from core.words.lexicon import Lexicon

SOLVED = "solved"


@dataclass(frozen=True)
class Jotto(WordRules):
    """A reply is (letters in common, 1 if solved): an anagram scores five and doesn't win."""

    positional = False
    repeats: bool = True
    """A house rule: without them, no word may have a letter twice."""
    anagram_wins: bool = False
    """Another house rule."""

    @cached_property
    def lexicon(self) -> Lexicon:
        if self.repeats:
            return self.words
        return self.words.only(lambda word: len(set(word)) == len(word))

    def score(self, guess: str, secret: str) -> Reply:
        common = in_common(guess, secret)
        return common, int(common == len(guess) and self.wins(guess, secret))

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Only the guess's own letters count, so words that have the same of them score once."""
        others = re.compile(f"[^ {re.escape(clue.guess)}]+")
        kept = others.sub("", " ".join(secrets)).split(" ")
        fits = {letters: self.score(clue.guess, letters) == clue.reply for letters in set(kept)}
        return tuple(compress(secrets, map(fits.get, kept)))

    def identity(self, word: str) -> str:
        return "".join(sorted(word)) if self.anagram_wins else word

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        return {letter: Mark.MISS for guess, reply in clues if not any(reply) for letter in guess}

    def squares(self, reply: Reply) -> list[Mark]:
        common, solved = reply
        return super().squares((common, 0) if solved else (0, common))

    def slips(self, typed: Reply, meant: Reply) -> int:
        return abs(sum(typed) - sum(meant))

    def read(self, text: str) -> str:
        word = super().read(text)
        if not self.repeats and len(set(word)) < len(word):
            raise Repeat(f"House rule: {self.capital(max(word, key=word.count))} can't be repeated")
        return word

    @property
    def replies(self) -> list[Reply]:
        return [*((common, 0) for common in range(self.length + 1)), (self.length, 1)]

    def format_reply(self, reply: Reply) -> str:
        common, solved = reply
        return SOLVED if solved else str(common)

    def parse_reply(self, text: str) -> Reply:
        replies = {str(common): (common, 0) for common in range(self.length + 1)}
        replies |= dict.fromkeys((SOLVED, "won", "w"), (self.length, 1))
        try:
            return replies[visible(text).strip().lower()]
        except KeyError:
            raise BadReply(
                f"{text!r} isn't Jotto feedback: "
                f"it takes a number from 0 to {self.length}, or {SOLVED!r}"
            ) from None


class Notes(NamedTuple):
    """A player's scratch alphabet: the letters they believe are in the secret, and out of it."""

    inside: str = ""
    outside: str = ""

    def cycled(self, letter: str) -> "Notes":
        """These notes with one letter moved on: from unmarked to out, to in, to unmarked."""
        inside, outside = self
        if letter in outside:
            return Notes(inside + letter, outside.replace(letter, ""))
        if letter in inside:
            return Notes(inside.replace(letter, ""), outside)
        return Notes(inside, outside + letter)

    def marks(self) -> dict[str, Mark]:
        return dict.fromkeys(self.outside, Mark.MISS) | dict.fromkeys(self.inside, Mark.EXACT)
