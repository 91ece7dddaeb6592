"""Wordle: each letter of a guess is marked exact, misplaced or a miss."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, product

from core.errors import BadReply, IgnoresClue
from core.games.rules import Clue, Mark, Reply, WordRules
from core.games.squares import with_squares

_MISS, _MISPLACED, _EXACT = map(int, Mark)
_MANY = 1000  # secrets
_SPELLINGS = {
    **dict.fromkeys("0bx-._⬛⬜", _MISS),
    **dict.fromkeys("1y🟨🟦", _MISPLACED),
    **dict.fromkeys("2g🟩🟧", _EXACT),
}


class Mode(StrEnum):
    """How far a guess must respect the clues before it."""

    NORMAL = "normal"
    HARD = "hard"
    STRICT = "strict"


@dataclass(frozen=True)
class Wordle(WordRules):
    """A reply holds one `Mark` for each letter."""

    mode: Mode = Mode.NORMAL

    def score(self, guess: str, secret: str) -> Reply:
        reply = [_MISS] * len(guess)
        # Exact matches use up their letters first; the rest are handed out left to right.
        spare = [theirs for ours, theirs in zip(guess, secret, strict=True) if ours != theirs]
        for place, letter in enumerate(guess):
            if letter == secret[place]:
                reply[place] = _EXACT
            elif letter in spare:
                spare.remove(letter)
                reply[place] = _MISPLACED
        return tuple(reply)

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Scoring decides, but a pattern first sets aside most of a long list, far more quickly."""
        if len(secrets) > _MANY and len(clue.guess) == len(clue.reply):
            shown = _revealed(clue)
            absent = "".join(letter for letter in clue.guess if letter not in shown)
            somewhere = "".join(f"(?=.*{re.escape(letter)})" for letter in shown)
            places = (
                re.escape(letter) if mark == _EXACT else f"[^{re.escape(absent + letter)}]"
                for letter, mark in zip(*clue, strict=True)
            )
            secrets = list(filter(re.compile(somewhere + "".join(places)).match, secrets))
        return super().fitting(clue, secrets)

    @property
    def replies(self) -> list[Reply]:
        return list(product(map(int, Mark), repeat=self.length))

    def format_reply(self, reply: Reply) -> str:
        return "".join(map(str, reply))

    def parse_reply(self, text: str) -> Reply:
        marks = "".join(with_squares(text).lower().split())
        if len(marks) != self.length or not set(marks) <= _SPELLINGS.keys():
            raise BadReply(
                f"{text!r} isn't Wordle feedback: it takes {self.length} marks, "
                "each 2 or G (exact), 1 or Y (misplaced), or 0, B, - or . (miss)"
            )
        return tuple(_SPELLINGS[mark] for mark in marks)

    def obey(self, guess: str, clues: Sequence[Clue]) -> None:
        strict = self.mode is Mode.STRICT
        for clue in clues if self.mode is not Mode.NORMAL else ():
            reason = (
                self.objection(guess, clue) if strict else next(_left_out(self, guess, clue), None)
            )
            if reason:
                raise IgnoresClue(f"{self.mode.title()} mode: {reason}")

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        best: dict[str, Mark] = {}
        for guess, reply in clues:
            for letter, mark in zip(guess, reply, strict=True):
                best[letter] = max(Mark(mark), best.get(letter, Mark.MISS))
        return best

    def squares(self, reply: Reply) -> list[Mark]:
        return list(map(Mark, reply))

    def objection(self, guess: str, clue: Clue) -> str | None:
        if self.score(clue.guess, guess) == clue.reply:
            return None
        reasons = chain(_left_out(self, guess, clue), _ruled_out(self, guess, clue))
        return next(reasons, f"it doesn't fit {self.capital(clue.guess)}")

    def slips(self, typed: Reply, meant: Reply) -> int:
        return sum(ours != theirs for ours, theirs in zip(typed, meant, strict=True))


def keeps_revealed(rules: Wordle, guess: str, clue: Clue) -> bool:
    """Whether a guess has the clue's greens in their places and its yellows, as hard mode asks."""
    return not any(_left_out(rules, guess, clue))


def _revealed(clue: Clue) -> Counter[str]:
    """The letters that a clue shows to be in the secret, counting repeats."""
    return Counter(letter for letter, mark in zip(*clue, strict=True) if mark != _MISS)


def _left_out(rules: Wordle, guess: str, clue: Clue) -> Iterator[str]:
    for place, (letter, mark) in enumerate(zip(*clue, strict=True)):
        if mark == _EXACT and guess[place] != letter:
            yield f"letter {place + 1} must be {rules.name(letter)}"
    for letter, count in _revealed(clue).items():
        if guess.count(letter) < count:
            yield f"it needs {_so_many(count, rules.name(letter))}"


def _ruled_out(rules: Wordle, guess: str, clue: Clue) -> Iterator[str]:
    counts = _revealed(clue)
    for place, (letter, mark) in enumerate(zip(*clue, strict=True)):
        if mark == _MISS and guess.count(letter) > (count := counts[letter]):
            yield f"the word has {'only ' if count else ''}{_so_many(count, rules.name(letter))}"
        if mark != _EXACT and guess[place] == letter:
            yield f"letter {place + 1} can't be {rules.name(letter)}"


def _so_many(count: int, letter: str) -> str:
    number = ("no", "one", "two", "three", "four")[count] if count < 5 else count
    return f"{number} {letter}{'s' if count > 1 else ''}"
