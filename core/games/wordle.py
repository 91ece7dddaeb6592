"""Wordle: each letter of a guess is marked exact, misplaced or a miss."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product

from core.errors import BadReply, IgnoresClue
from core.games.rules import Clue, Mark, Mode, Reply, WordRules
from core.games.squares import MARKS_BY_SQUARE, with_squares
from core.phrases import number

# A reply holds plain integers, which are quicker than `Mark`s and are written as digits.
_MISS = Mark.MISS.value
_MISPLACED = Mark.MISPLACED.value
_EXACT = Mark.EXACT.value
_LONG_LIST = 1000  # secrets, above which a pattern is tried before scoring
_MOST_SPELLED_OUT = 4  # a message gives a larger count of one letter in digits
_MARKS_BY_CHARACTER = {
    **dict.fromkeys("0bx-._", _MISS),
    **dict.fromkeys("1y", _MISPLACED),
    **dict.fromkeys("2g", _EXACT),
    **MARKS_BY_SQUARE,
}


@dataclass(frozen=True)
class Wordle(WordRules):
    """Wordle's rules. A reply holds one `Mark` for each letter."""

    marks_each_place = True

    mode: Mode = Mode.NORMAL

    def score(self, guess: str, secret: str) -> Reply:
        """Return a mark for each letter of a guess: exact, misplaced or a miss."""
        reply = [_MISS] * len(guess)
        # Exact matches use up their letters first; the rest are handed out left to right.
        unmatched = [
            actual for guessed, actual in zip(guess, secret, strict=True) if guessed != actual
        ]
        for place, letter in enumerate(guess):
            if letter == secret[place]:
                reply[place] = _EXACT
            elif letter in unmatched:
                unmatched.remove(letter)
                reply[place] = _MISPLACED
        return tuple(reply)

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Return the secrets that would have given the clue's guess the clue's reply.

        A long list is first narrowed with a regular expression, which is far quicker than scoring
        each word. Only the words that pass are then scored.
        """
        has_mark_per_letter = len(clue.guess) == len(clue.reply)  # a malformed clue has no pattern
        if len(secrets) > _LONG_LIST and has_mark_per_letter:
            secrets = list(filter(_rough_pattern(clue).match, secrets))
        return super().fitting(clue, secrets)

    @property
    def replies(self) -> list[Reply]:
        return list(product((_MISS, _MISPLACED, _EXACT), repeat=self.length))

    def format_reply(self, reply: Reply) -> str:
        return "".join(map(str, reply))

    def parse_reply(self, text: str) -> Reply:
        """Read a reply written in digits, letters or coloured squares, or raise `BadReply`."""
        characters = "".join(with_squares(text).lower().split())
        if len(characters) != self.length or not set(characters) <= _MARKS_BY_CHARACTER.keys():
            raise BadReply(
                f"{text!r} isn't Wordle feedback: it takes {self.length} marks, "
                "each 2 or G (exact), 1 or Y (misplaced), or 0, B, - or . (miss)"
            )
        return tuple(_MARKS_BY_CHARACTER[character] for character in characters)

    def obey(self, guess: str, clues: Sequence[Clue]) -> None:
        """Check that a guess obeys the clues as the mode demands, or else raise `IgnoresClue`.

        Hard mode requires every green and yellow letter to be reused. Strict mode requires a guess
        that could be the secret.
        """
        if self.mode is Mode.NORMAL:
            return
        for clue in clues:
            if self.mode is Mode.STRICT:
                reason = self.objection(guess, clue)
            else:
                reason = next(self._missing_letter_messages(guess, clue), None)
            if reason:
                raise IgnoresClue(f"{self.mode.title()} mode: {reason}")

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        """Return each letter's best mark so far. Exact beats misplaced, which beats a miss."""
        best: dict[str, Mark] = {}
        for clue in clues:
            for letter, mark in _marked_letters(clue):
                best[letter] = max(Mark(mark), best.get(letter, Mark.MISS))
        return best

    def exact_places(self, clues: Sequence[Clue]) -> list[tuple[int, str]]:
        """Return the position and letter of every green in the clues."""
        greens = []
        for clue in clues:
            for place, (letter, mark) in enumerate(_marked_letters(clue)):
                if mark == _EXACT:
                    greens.append((place, letter))
        return greens

    def keeps_revealed(self, guess: str, clue: Clue) -> bool:
        """Whether a guess has the clue's greens in place and its yellows, as hard mode asks."""
        return not any(self._missing_letter_messages(guess, clue))

    def squares(self, reply: Reply) -> list[Mark]:
        return list(map(Mark, reply))

    def objection(self, guess: str, clue: Clue) -> str | None:
        """Return a message that says how a clue rules `guess` out as the secret, or else None."""
        if self.score(clue.guess, guess) == clue.reply:
            return None
        reasons = chain(
            self._missing_letter_messages(guess, clue), self._forbidden_letter_messages(guess, clue)
        )
        general_reason = f"it doesn't fit {self.capital(clue.guess)}"
        return next(reasons, general_reason)  # the first specific reason, if there is one

    def slips(self, typed: Reply, meant: Reply) -> int:
        """Return the number of places in which two replies differ."""
        return sum(1 for wrong, right in zip(typed, meant, strict=True) if wrong != right)

    def _missing_letter_messages(self, guess: str, clue: Clue) -> Iterator[str]:
        """Yield a message for each green or yellow letter of a clue that a guess fails to reuse."""
        for place, (letter, mark) in enumerate(_marked_letters(clue)):
            if mark == _EXACT and guess[place] != letter:
                yield f"letter {place + 1} must be {self.name(letter)}"
        for letter, count in _revealed_letter_counts(clue).items():
            if guess.count(letter) < count:
                yield f"the word needs {self._describe_count(letter, count)}"

    def _forbidden_letter_messages(self, guess: str, clue: Clue) -> Iterator[str]:
        """Yield a message for each letter that a guess uses too often, or in an excluded position.

        A letter marked as a miss occurs in the secret only as often as the same clue shows it in
        green or yellow, which may be never. A letter that isn't green can't be in that position.
        """
        revealed_counts = _revealed_letter_counts(clue)
        for place, (letter, mark) in enumerate(_marked_letters(clue)):
            revealed_count = revealed_counts[letter]
            if mark == _MISS and guess.count(letter) > revealed_count:
                amount = self._describe_count(letter, revealed_count)  # such as "no E" or "one E"
                if revealed_count == 0:
                    yield f"the word has {amount}"
                else:
                    yield f"the word has only {amount}"
            if mark != _EXACT and guess[place] == letter:
                yield f"letter {place + 1} can't be {self.name(letter)}"

    def _describe_count(self, letter: str, count: int) -> str:
        """Return a phrase such as "no E", "one E" or "two Es"."""
        amount = number(count) if count <= _MOST_SPELLED_OUT else str(count)
        plural = "s" if count > 1 else ""
        return f"{amount} {self.name(letter)}{plural}"


def _marked_letters(clue: Clue) -> Iterator[tuple[str, int]]:
    """Pair each letter of a clue's guess with its mark."""
    return zip(clue.guess, clue.reply, strict=True)


def _revealed_letter_counts(clue: Clue) -> Counter[str]:
    """Return the letters that a clue shows to be in the secret, counting repeats."""
    return Counter(letter for letter, mark in _marked_letters(clue) if mark != _MISS)


def _rough_pattern(clue: Clue) -> re.Pattern[str]:
    """Return a regular expression that matches every word consistent with a clue, and few others.

    A lookahead requires each green or yellow letter somewhere in the word. Each position then
    requires its green letter, or else excludes the letter guessed there and all the absent letters.
    How often a letter is repeated isn't checked.
    """
    revealed = _revealed_letter_counts(clue)
    absent = "".join(letter for letter in clue.guess if letter not in revealed)
    pattern = "".join(f"(?=.*{re.escape(letter)})" for letter in revealed)
    for letter, mark in _marked_letters(clue):
        if mark == _EXACT:
            pattern += re.escape(letter)
        else:
            pattern += f"[^{re.escape(absent + letter)}]"
    return re.compile(pattern)
