"""Mastermind: the hint counts pegs in the right place, and right colours in the wrong one."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import eq

from core.errors import BadReply, BadSetup, Repeat
from core.games.codes import Codes
from core.games.rules import Clue, Mark, Reply, Rules, has_repeats, in_common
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
COLOR_DIGITS = "1234567890"
"""The digit that stands for each colour, in the same order."""

Pegs = str | Iterable[str]
"""A code, as a string or a list of letters, in either case."""

PEG_COUNTS = range(3, 7)
COLOR_COUNTS = range(2, len(COLORS) + 1)
USUAL_PEGS = 4
USUAL_COLORS = 6

_FEW_CODES = 500  # fewer take less room as strings than as a flag for every code
_TYPED_REPLY = re.compile(r"[(\[]?\s*(?P<exact>[0-9])\s*[,;/ ]?\s*(?P<misplaced>[0-9])\s*[)\]]?")


@dataclass(frozen=True)
class Mastermind(Rules):
    """Mastermind's rules. A reply is (right colour and place, right colour in the wrong place)."""

    symbol_name = "peg"
    secret_name = "code"
    symbols_are_colors = True

    pegs: int = USUAL_PEGS
    colors: int = USUAL_COLORS
    repeats: bool = True

    def __post_init__(self) -> None:
        if self.pegs not in PEG_COUNTS:
            raise BadSetup(f"A code has {PEG_COUNTS[0]} to {PEG_COUNTS[-1]} pegs, not {self.pegs}")
        if self.colors not in COLOR_COUNTS:
            raise BadSetup(
                f"There are {COLOR_COUNTS[0]} to {COLOR_COUNTS[-1]} colours, not {self.colors}"
            )
        if not self.repeats:
            require_enough_colors(self.pegs, self.colors)

    @cached_property
    def alphabet(self) -> str:
        return "".join(COLORS)[: self.colors]

    @property
    def length(self) -> int:
        return self.pegs

    @cached_property
    def lexicon(self) -> Lexicon:
        """Every code that these rules allow. Each can be both a secret and a guess."""
        codes = Codes.every(self.alphabet, self.pegs, repeats=self.repeats)
        return Lexicon(secrets=codes, guesses=codes)

    def score(self, guess: str, secret: str) -> Reply:
        return generate_hint(guess, secret)

    @property
    def replies(self) -> list[Reply]:
        """Every possible reply, as a pair of exact and misplaced pegs. The win comes last."""
        pairs: list[Reply] = []
        for exact in range(self.pegs + 1):
            pairs += [(exact, misplaced) for misplaced in range(self.pegs - exact + 1)]
        # If every other peg is exact, the last can't be misplaced: no other position is free.
        pairs.remove((self.pegs - 1, 1))
        return pairs

    def groups(self, guess: str, secrets: Sequence[str]) -> Mapping[Reply, Sequence[str]]:
        """Return the secrets, grouped by the reply that each would give to a guess.

        Secrets in the compact `Codes` form are scored all at once, which is much quicker.
        """
        if not isinstance(secrets, Codes):
            return super().groups(guess, secrets)
        groups = secrets.groups(guess, self.replies)
        return {reply: codes for reply, codes in groups.items() if codes}

    def fitting(self, clue: Clue, secrets: Sequence[str]) -> Sequence[str]:
        """Return the secrets that would have given the clue's guess the clue's reply.

        Secrets in the compact `Codes` form are scored all at once. If few remain, they are returned
        as a tuple, which then takes less memory.
        """
        if not isinstance(secrets, Codes):
            return super().fitting(clue, secrets)
        groups = secrets.groups(clue.guess, [clue.reply])
        codes = groups[clue.reply]
        return tuple(codes) if len(codes) < _FEW_CODES else codes

    def format_reply(self, reply: Reply) -> str:
        return ",".join(map(str, reply))

    def parse_reply(self, text: str) -> Reply:
        """Read the exact and misplaced counts from text such as "1,2", or raise `BadReply`."""
        match = _TYPED_REPLY.fullmatch(visible(text).strip())
        if match:
            exact = int(match["exact"])
            misplaced = int(match["misplaced"])
            if exact + misplaced <= self.pegs:
                return exact, misplaced
        raise BadReply(
            f"{text!r} isn't Mastermind feedback: it takes two numbers such as 1,2 "
            f"(right place, wrong place) that add up to {self.pegs} at most"
        )

    def normalize(self, text: str) -> str:
        """Return typed text in upper case and without spaces, with digits turned into colours.

        A colour may be typed as its number, so "1 2 y g" becomes "ROYG".
        """
        digits_to_colors = str.maketrans(COLOR_DIGITS[: self.colors], self.alphabet)
        pegs = "".join(visible(text).upper().split())
        return pegs.translate(digits_to_colors)

    def read(self, text: str) -> str:
        """Return typed text as a valid code, or raise the `Refusal` that says what is wrong."""
        code = self.normalize(text)
        if validate_guess(code, self):
            return code
        # The code is invalid, so what remains is to find out why.
        super().read(text)  # raises if a symbol or the length is wrong
        # The only other possible fault is a colour that is used twice.
        repeated = max(code, key=code.count)
        raise Repeat(f"{self.name(repeated).title()} can't be repeated")

    def wins(self, guess: str, secret: str) -> bool:
        return check_code_guessed(guess, secret)

    def marks(self, clues: Sequence[Clue]) -> dict[str, Mark]:
        """Return the colours that a single reply shows directly to be in the code, or not in it.

        A colour that is in the code is marked `MISPLACED`, since replies never give positions.
        """
        marks: dict[str, Mark] = {}
        for guess, reply in clues:
            matched_pegs = sum(reply)
            if matched_pegs == 0:
                marks |= dict.fromkeys(guess, Mark.MISS)
            elif matched_pegs == self.pegs:
                # The guess has all the code's colours, so every other colour is absent.
                marks |= dict.fromkeys(self.alphabet, Mark.MISS)
                marks |= dict.fromkeys(guess, Mark.MISPLACED)
            elif len(set(guess)) == 1:
                # The guess has only one colour, so that is the one which matched.
                marks[guess[0]] = Mark.MISPLACED
        return marks

    def name(self, symbol: str) -> str:
        return COLORS[symbol]

    def unknown(self, symbol: str) -> str:
        """Return the error message for a symbol that isn't one of the game's colours."""
        return f"{symbol!r} isn't a colour: use {' '.join(self.alphabet)}"


def require_enough_colors(pegs: int, colors: int, *, digits: bool = False) -> None:
    """Raise `BadSetup` unless each peg can have a colour, or a digit, of its own."""
    if colors >= pegs:
        return
    if digits:
        raise BadSetup(f"{colors} digits can't fill {pegs} places without repeats")
    raise BadSetup(f"{colors} colours can't fill {pegs} pegs without repeats")


def generate_code(rules: Mastermind | None = None, rng: random.Random | None = None) -> list[str]:
    """Return a random code, as a list of colour letters."""
    rules = rules or Mastermind()
    rng = rng or random.Random()
    if rules.repeats:
        return rng.choices(rules.alphabet, k=rules.pegs)
    return rng.sample(rules.alphabet, k=rules.pegs)


def validate_guess(guess: Pegs, rules: Mastermind | None = None) -> bool:
    """Whether a guess is the right number of valid colour letters.

    A colour may be repeated only if the rules allow it. Without `rules`, the standard ones apply.
    """
    rules = rules or Mastermind()
    if isinstance(guess, str):
        guess = guess.strip()
    try:
        pegs = [peg.upper() for peg in guess]
    except (AttributeError, TypeError):  # it isn't a string or a list of strings
        return False
    if len(pegs) != rules.pegs or not set(pegs) <= set(rules.alphabet):
        return False
    return rules.repeats or not has_repeats(pegs)


def check_code_guessed(guess: Pegs, code: Pegs) -> bool:
    """Whether the guess is the code."""
    return _as_string(guess) == _as_string(code)


def color_count(guess: Pegs, code: Pegs) -> int:
    """Return how many pegs of the guess have a colour in the code, each matched at most once."""
    return in_common(_as_string(guess), _as_string(code))


def correct_pos_and_color(guess: Pegs, code: Pegs) -> int:
    """Return how many pegs have the right colour in the right place."""
    return sum(map(eq, _as_string(guess), _as_string(code)))


def generate_hint(guess: Pegs, code: Pegs) -> tuple[int, int]:
    """Return how many pegs are in the right place, and how many more have a right colour."""
    guess = _as_string(guess)
    code = _as_string(code)
    exact = correct_pos_and_color(guess, code)
    misplaced = color_count(guess, code) - exact
    return exact, misplaced


def _as_string(pegs: Pegs) -> str:
    """Return a code as one string in upper case."""
    text = pegs if isinstance(pegs, str) else "".join(pegs)
    return text.strip().upper()
