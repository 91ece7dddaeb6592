"""All that differs between the games on Discord."""

from collections.abc import Callable
from typing import NamedTuple

from core import COLORS, Clue, Game, Rules

_SQUARES = "⬛🟨🟩"
_PEGS = dict(zip(COLORS, "🔴🟠🟡🟢🔵🟣⚪💠🌸🟤", strict=True))


class EmojiLook(NamedTuple):
    row: Callable[[Rules, Clue], str]
    key: Callable[[Rules], str]
    """How to read a row."""
    feedback: str
    """How to type a reply."""
    blank: str = ""
    """A place that waits for a guess."""


def squares(rules: Rules, clue: Clue) -> str:
    return "".join(_SQUARES[mark] for mark in rules.squares(clue.reply))


def word(rules: Rules, text: str) -> str:
    """In a fixed width, so that rows line up."""
    return f"`{rules.capital(text)}`"


def _pegs(rules: Rules, clue: Clue) -> str:
    hint = "".join("·○●"[mark] for mark in rules.squares(clue.reply))
    return f"{''.join(map(_PEGS.__getitem__, clue.guess))} {word(rules, clue.guess)} `{hint}`"


def _palette(rules: Rules) -> str:
    pegs = " ".join(_PEGS[peg] + peg for peg in rules.alphabet)
    return f"Type {rules.length} of {pegs}\n● right place · ○ right colour, wrong place"


def _common(rules: Rules, clue: Clue) -> str:
    common, solved = clue.reply
    keycap = "✅" if solved else f"{common}\ufe0f\u20e3"
    return f"{keycap} {word(rules, clue.guess)}"


LOOKS = {
    Game.WORDLE: EmojiLook(
        lambda rules, clue: f"{squares(rules, clue)} {word(rules, clue.guess)}",
        lambda rules: "🟩 right place · 🟨 elsewhere · ⬛ not in it",
        "G for 🟩, Y for 🟨 and B for ⬛",
        blank="⬜",
    ),
    Game.MASTERMIND: EmojiLook(_pegs, _palette, "right place, wrong place: such as 1,2"),
    Game.JOTTO: EmojiLook(
        _common,
        lambda rules: f"Guess a {rules.length}-letter word. The number is the letters in common.",
        "the letters in common, or W if it won",
    ),
}
