"""Jotto: the reply is the number of letters in common, wherever they stand."""

from dataclasses import dataclass
from typing import NamedTuple

from core.errors import BadReply
from core.rules import Mark, Reply, WordRules, in_common

_SOLVED = "solved"


@dataclass(frozen=True)
class Jotto(WordRules):
    """A reply is (letters in common, 1 if solved): an anagram scores five and doesn't win."""

    def score(self, guess: str, secret: str) -> Reply:
        return in_common(guess, secret), int(guess == secret)

    def format_reply(self, reply: Reply) -> str:
        common, solved = reply
        return _SOLVED if solved else str(common)

    def parse_reply(self, text: str) -> Reply:
        replies = {str(common): (common, 0) for common in range(self.length + 1)}
        replies[_SOLVED] = (self.length, 1)
        try:
            return replies[text.strip().lower()]
        except KeyError:
            raise BadReply(
                f"{text!r} isn't Jotto feedback: "
                f"it takes a number from 0 to {self.length}, or {_SOLVED!r}"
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
