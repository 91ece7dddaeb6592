"""Mastermind: the hint counts pegs in the right place, and right colours in the wrong one."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import eq

from core.errors import BadReply, BadSetup, Repeat
from core.games.codes import Codes
from core.games.rules import Clue, Mark, Reply, Rules, in_common
from core.words.letters import visible
from core.words.lexicon import Lexicon

COLORS = {
    "R": "red",
    "O": "orange",
    "Y": "yellow",
    "G": "green",
    "B": "blue",
    "P": "purple",
    "W": "white",
    "C": "cyan",
    "M": "magenta",
    "T": "tan",
}
"""Each peg's letter and name. A game of N colours uses the first N."""

Pegs = str | Iterable[str]
"""A code, as a string or a list of letters, in either case."""

_FEW = 500  # codes, which take less room as strings than as a flag for every code
_DIGITS = str.maketrans("1234567890", "".join(COLORS))
_HINT = re.compile(r"[(\[]?\s*([0-9])\s*[,;/ ]?\s*([0-9])\s*[)\]]?")


@dataclass(frozen=True)
class Mastermind(Rules):
    """A reply is (right colour and place, right colour in the wrong place)."""

    symbol_name, secret_name = "peg", "code"
    pegs: int = 4
    colors: int = 6
    repeats: bool = True

    def __post_init__(self) -> None:
        if not 3 <= self.pegs <= 6:
            raise BadSetup(f"A code has 3 to 6 pegs, not {self.pegs}")
        if not 2 <= self.colors <= len(COLORS):
            raise BadSetup(f"There are 2 to {len(COLORS)} colours, not {self.colors}")
        if not self.repeats and self.colors < self.pegs:
            raise BadSetup(f"{self.colors} colours can't fill {self.pegs} pegs without repeats")

    @cached_property
    def alphabet(self) -> str:
        return "".join(COLORS)[: self.colors]

    @property
    def length(self) -> int:
        return self.pegs

    @cached_property
    def lexicon(self) -> Lexicon:
        codes = Codes.every(self.alphabet, self.pegs, repeats=self.repeats)
        return Lexicon(codes, codes)

    def score(self, guess: str, secret: str) -> Reply:
        return generate_hint(guess, secret)

    @property
    def replies(self) -> list[Reply]:
        counts = range(self.pegs + 1)
        hints = [
            (exact, misplaced) for exact in counts for misplaced in counts[: len(counts) - exact]
        ]
        return [hint for hint in hints if hint != (self.pegs - 1, 1)]

    def groups(self, guess: str, secrets: Sequence[str]) -> Mapping[Reply, Sequence[str]]:
        if not isinstance(secrets, Codes):
            return super().groups(guess, secrets)
        return {hint: codes for hint, codes in secrets.groups(guess, self.replies).items() if codes}

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        if not isinstance(secrets, Codes):
            return super().fitting(clue, secrets)
        codes = secrets.groups(clue.guess, [clue.reply])[clue.reply]
        return tuple(codes) if len(codes) < _FEW else codes

    def format_reply(self, reply: Reply) -> str:
        return ",".join(map(str, reply))

    def parse_reply(self, text: str) -> Reply:
        match = _HINT.fullmatch(visible(text).strip())
        if not match or int(match[1]) + int(match[2]) > self.pegs:
            raise BadReply(
                f"{text!r} isn't Mastermind feedback: it takes two numbers such as 1,2 "
                f"(right place, wrong place) that add up to {self.pegs} at most"
            )
        return int(match[1]), int(match[2])

    def normalize(self, text: str) -> str:
        digits = {digit: peg for digit, peg in _DIGITS.items() if chr(peg) in self.alphabet}
        return "".join(visible(text).upper().split()).translate(digits)

    def read(self, text: str) -> str:
        if validate_guess(code := self.normalize(text), self):
            return code
        super().read(text)  # which names any fault but a repeat
        raise Repeat(f"{COLORS[max(code, key=code.count)].title()} can't be repeated")

    def wins(self, guess: str, secret: str) -> bool:
        return check_code_guessed(guess, secret)

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        known: dict[str, Mark] = {}
        for guess, reply in clues:
            if not any(reply):
                known |= dict.fromkeys(guess, Mark.MISS)
            elif sum(reply) == self.pegs:
                known |= dict.fromkeys(self.alphabet, Mark.MISS)
                known |= dict.fromkeys(guess, Mark.MISPLACED)
            elif len(set(guess)) == 1:
                known[guess[0]] = Mark.MISPLACED
        return known

    def name(self, symbol: str) -> str:
        return COLORS[symbol]

    def unknown(self, symbol: str) -> str:
        return f"{symbol!r} isn't a colour: use {' '.join(self.alphabet)}"


def generate_code(rules: Mastermind | None = None, rng: random.Random | None = None) -> list[str]:
    """A random code, as a list of colour letters."""
    rules, rng = rules or Mastermind(), rng or random.Random()
    if rules.repeats:
        return rng.choices(rules.alphabet, k=rules.pegs)
    return rng.sample(rules.alphabet, k=rules.pegs)


def validate_guess(guess: Pegs, rules: Mastermind | None = None) -> bool:
    """Whether a guess is the right number of valid colour letters."""
    rules = rules or Mastermind()
    try:
        pegs = [peg.upper() for peg in (guess.strip() if isinstance(guess, str) else guess)]
    except (AttributeError, TypeError):
        return False
    sound = len(pegs) == rules.pegs and set(pegs) <= set(rules.alphabet)
    return sound and (rules.repeats or len(set(pegs)) == len(pegs))


def check_code_guessed(guess: Pegs, code: Pegs) -> bool:
    """Whether the guess is the code."""
    return _spell(guess) == _spell(code)


def color_count(guess: Pegs, code: Pegs) -> int:
    """How many colours they share, each as often as the lesser of its two counts."""
    return in_common(_spell(guess), _spell(code))


def correct_pos_and_color(guess: Pegs, code: Pegs) -> int:
    """How many pegs have the right colour in the right place."""
    return sum(map(eq, _spell(guess), _spell(code)))


def generate_hint(guess: Pegs, code: Pegs) -> tuple[int, int]:
    """(right colour and place, right colour in the wrong place)."""
    guess, code = _spell(guess), _spell(code)
    exact = correct_pos_and_color(guess, code)
    return exact, color_count(guess, code) - exact


def _spell(pegs: Pegs) -> str:
    return (pegs if isinstance(pegs, str) else "".join(pegs)).strip().upper()
