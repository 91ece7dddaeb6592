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

# The second number of a reply
_WIN = 1
_NO_WIN = 0

_NOTHING_IN_COMMON = (0, _NO_WIN)


@dataclass(frozen=True)
class Jotto(WordRules):
    """Jotto's rules. A reply is a pair: the number of letters in common, and 1 for a win or else 0.

    The second number is needed because an anagram has every letter in common, and yet doesn't win.
    """

    positional = False

    repeats: bool = True
    """Whether a word may have a letter twice. A house rule forbids it."""
    anagram_wins: bool = False
    """Whether any anagram of the secret wins, which is another house rule."""

    @cached_property
    def lexicon(self) -> Lexicon:
        """The word list, without the words that repeat a letter if the rules forbid those."""
        if self.repeats:
            return self.words
        return self.words.only(lambda word: len(set(word)) == len(word))

    def score(self, guess: str, secret: str) -> Reply:
        """Return the number of letters in common, and 1 if the guess wins or else 0."""
        common = in_common(guess, secret)
        if common == len(guess) and self.wins(guess, secret):
            return common, _WIN
        return common, _NO_WIN

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Return the secrets that would have given the clue's guess the clue's reply.

        Letters that aren't in the guess can't affect the reply, so they are stripped from every
        secret first. That leaves far fewer distinct strings, and each is scored only once.
        """
        other_letters = re.compile(f"[^ {re.escape(clue.guess)}]+")
        # One substitution over all the secrets is much quicker than one for each.
        stripped_secrets = other_letters.sub("", " ".join(secrets)).split(" ")
        gives_the_reply = {
            stripped: self.score(clue.guess, stripped) == clue.reply
            for stripped in set(stripped_secrets)
        }
        fits = map(gives_the_reply.get, stripped_secrets)  # a Boolean for each secret
        return tuple(compress(secrets, fits))

    def identity(self, word: str) -> str:
        """Return the key that decides a win: the word, or its sorted letters if anagrams win."""
        return "".join(sorted(word)) if self.anagram_wins else word

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        """Mark as a miss each letter of the guesses that share no letter with the secret."""
        missed = "".join(clue.guess for clue in clues if clue.reply == _NOTHING_IN_COMMON)
        return dict.fromkeys(missed, Mark.MISS)

    def squares(self, reply: Reply) -> list[Mark]:
        """Return a reply as coloured squares: one for each letter in common, and then the misses.

        The letters in common are shown as exact for a win, and otherwise as misplaced.
        """
        common, solved = reply
        mark = Mark.EXACT if solved else Mark.MISPLACED
        return [mark] * common + [Mark.MISS] * (self.length - common)

    def slips(self, typed: Reply, meant: Reply) -> int:
        """Return how many typing mistakes would turn the reply `meant` into the reply `typed`.

        This is the difference between the two counts, where a win counts one higher than an
        anagram.
        """
        typed_count, typed_win = typed  # the second item is 1 for a win, and otherwise 0
        meant_count, meant_win = meant
        return abs((typed_count + typed_win) - (meant_count + meant_win))

    def read(self, text: str) -> str:
        """Return typed text as a word, or raise a `Refusal`, as for a forbidden repeated letter."""
        word = super().read(text)
        if not self.repeats and has_repeats(word):
            commonest_letter = max(word, key=word.count)
            raise Repeat(f"House rule: {self.capital(commonest_letter)} can't be repeated")
        return word

    @property
    def replies(self) -> list[Reply]:
        """Every possible reply: each number of letters in common without a win, and then a win."""
        scores: list[Reply] = [(common, _NO_WIN) for common in range(self.length + 1)]
        win = (self.length, _WIN)
        return [*scores, win]

    def format_reply(self, reply: Reply) -> str:
        common, solved = reply
        return SOLVED if solved else str(common)

    def format_score(self, reply: Reply) -> str:
        """Return the number of letters in common as text, even for a win."""
        common, _solved = reply
        return str(common)

    def parse_reply(self, text: str) -> Reply:
        """Read a count of letters in common, or a word that means a win, or raise `BadReply`."""
        written = visible(text).strip().lower()
        if written in _WAYS_TO_WRITE_A_WIN:
            return self.length, _WIN
        for common in range(self.length + 1):
            if written == str(common):
                return common, _NO_WIN
        raise BadReply(
            f"{text!r} isn't Jotto feedback: "
            f"it takes a number from 0 to {self.length}, or {SOLVED!r}"
        )
