"""Jotto: the reply is the number of letters in common, wherever they stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from core.errors import BadReply, Repeat
from core.games.rules import SOLVED, Clue, Mark, Reply, WordRules, has_repeats, in_common
from core.words.letters import visible
from core.words.lexicon import Lexicon

_WAYS_TO_WRITE_A_WIN = (SOLVED, "won", "w")


@dataclass(frozen=True)
class Jotto(WordRules):
    """Jotto's rules. A reply is the letters in common, and then 1 for a win or else 0.

    It takes both numbers because an anagram has every letter in common, and doesn't win.
    """

    positional = False

    repeats: bool = True
    """Whether a word may have a letter twice. A house rule forbids it."""
    anagram_wins: bool = False
    """Whether any anagram of the secret wins, which is another house rule."""

    @cached_property
    def lexicon(self) -> Lexicon:
        if self.repeats:
            return self.words
        return self.words.only(lambda word: len(set(word)) == len(word))

    def score(self, guess: str, secret: str) -> Reply:
        common = in_common(guess, secret)
        if common == len(guess) and self.wins(guess, secret):
            return common, 1
        return common, 0

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Return the secrets that would have produced a clue.

        Only the guess's own letters count. So each secret is cut down to those, and the many
        that are then alike are scored once.
        """
        other_letters = re.compile(f"[^ {re.escape(clue.guess)}]+")
        cut_down = other_letters.sub("", " ".join(secrets)).split(" ")
        fits = {letters: self.score(clue.guess, letters) == clue.reply for letters in set(cut_down)}
        return tuple(compress(secrets, map(fits.get, cut_down)))

    def identity(self, word: str) -> str:
        return "".join(sorted(word)) if self.anagram_wins else word

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        """Return a miss for each letter of the guesses that scored nothing."""
        missed = "".join(clue.guess for clue in clues if not any(clue.reply))
        return dict.fromkeys(missed, Mark.MISS)

    def squares(self, reply: Reply) -> list[Mark]:
        """Return a square for each letter in common, exact only for a win, and then the misses."""
        common, solved = reply
        mark = Mark.EXACT if solved else Mark.MISPLACED
        return [mark] * common + [Mark.MISS] * (self.length - common)

    def slips(self, typed: Reply, meant: Reply) -> int:
        """Return how far apart two scores are, with a win as one more than an anagram."""
        return abs(sum(typed) - sum(meant))

    def read(self, text: str) -> str:
        word = super().read(text)
        if not self.repeats and has_repeats(word):
            repeated = max(word, key=word.count)
            raise Repeat(f"House rule: {self.capital(repeated)} can't be repeated")
        return word

    @property
    def replies(self) -> list[Reply]:
        scores: list[Reply] = [(common, 0) for common in range(self.length + 1)]
        win = (self.length, 1)
        return [*scores, win]

    def format_reply(self, reply: Reply) -> str:
        common, solved = reply
        return SOLVED if solved else str(common)

    def format_score(self, reply: Reply) -> str:
        common, _solved = reply
        return str(common)

    def parse_reply(self, text: str) -> Reply:
        written = visible(text).strip().lower()
        if written in _WAYS_TO_WRITE_A_WIN:
            return self.length, 1
        for common in range(self.length + 1):
            if written == str(common):
                return common, 0
        raise BadReply(
            f"{text!r} isn't Jotto feedback: "
            f"it takes a number from 0 to {self.length}, or {SOLVED!r}"
        )
