"""Mastermind in digits. With four different digits from 0 to 9, it is Bulls and Cows."""

import re
from functools import cached_property
from typing import Any

from core.errors import BadReply
from core.games.mastermind import COLOR_DIGITS, COLORS, Mastermind
from core.games.rules import Reply
from core.phrases import counted
from core.words.letters import visible

BULLS_AND_COWS: dict[str, Any] = {"pegs": 4, "colors": 10, "repeats": False, "digits": True}
"""The options that make Mastermind the classic game of Bulls and Cows."""

_NAMED_REPLY = re.compile(
    r"(?:(?P<bulls>[0-9])\s*b(?:ulls?)?)?[\s,]*(?:and\s*)?(?:(?P<cows>[0-9])\s*c(?:ows?)?)?",
    re.IGNORECASE,
)


def digits_for(count: int) -> str:
    """Return the digits of a game that has this many: from 1 upwards, with 0 as well for ten.

    Each is the digit that types a colour in a game of as many colours.
    """
    return "".join(sorted(COLOR_DIGITS[:count]))


def digit_range(count: int) -> str:
    """Return the digits of a game that has this many, as a phrase such as "0 to 9"."""
    digits = digits_for(count)
    return f"{digits[0]} to {digits[-1]}"


class DigitMastermind(Mastermind):
    """Mastermind whose pegs are digits. A bull is one in its place, and a cow is one elsewhere.

    The digits are the game's alphabet, so a code is the same text wherever it is typed, shown or
    stored, and nothing translates it.
    """

    symbol_name = "digit"
    symbols_are_colors = False

    @cached_property
    def alphabet(self) -> str:
        return digits_for(self.colors)

    def normalize(self, text: str) -> str:
        """Return typed text without spaces. A whole code of colours becomes its digits.

        Any other letter is left to be refused, so that an O typed for 0 doesn't become orange's 2.
        """
        pegs = "".join(visible(text).upper().split())
        color_letters = "".join(COLORS)[: self.colors]
        is_code_of_colors = len(pegs) == self.pegs and set(pegs) <= set(color_letters)
        if not is_code_of_colors:
            return pegs
        colors_to_digits = str.maketrans(color_letters, COLOR_DIGITS[: self.colors])
        return pegs.translate(colors_to_digits)

    def parse_reply(self, text: str) -> Reply:
        """Read a reply such as "1,2", "1B 2C" or "1 bull and 2 cows", or raise `BadReply`."""
        numbers = text
        named = _NAMED_REPLY.fullmatch(visible(text).strip())
        if named and (named["bulls"] or named["cows"]):
            numbers = f"{named['bulls'] or 0},{named['cows'] or 0}"
        try:
            return super().parse_reply(numbers)
        except BadReply:
            raise BadReply(
                f"{text!r} isn't a count of bulls and cows: it takes two numbers such as 1,2 "
                f"or 1B2C that add up to {self.pegs} at most"
            ) from None

    def name_reply(self, reply: Reply) -> str:
        bulls, cows = reply
        return f"{counted(bulls, 'bull')} and {counted(cows, 'cow')}"

    def name(self, symbol: str) -> str:
        return symbol

    def unknown(self, symbol: str) -> str:
        return f"{symbol!r} isn't a digit from {digit_range(self.colors)}"
