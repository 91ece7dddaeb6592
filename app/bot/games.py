"""All that differs between the games on Discord."""

from collections.abc import Callable
from typing import NamedTuple

from core import COLORS, Clue, Game, Rules

# Both of these are in the order of the marks: a miss, the wrong place, the right place.
_SQUARES = "⬛🟨🟩"
_KEY_PEGS = "·○●"

_PEG_EMOJI = dict(zip(COLORS, "🔴🟠🟡🟢🔵🟣⚪💠🌸🟤", strict=True))
_KEYCAP = "\ufe0f\u20e3"  # after a digit, it makes that digit's emoji


class EmojiLook(NamedTuple):
    """How one game is drawn and explained in a message."""

    row: Callable[[Rules, Clue], str]
    """Draws a guess with its reply."""
    legend: Callable[[Rules], str]
    """Says how to read a row."""
    feedback_help: str
    """Says how to type a reply."""
    blank: str = ""
    """Stands for a place that waits for a guess, if the game has an empty grid."""


def squares(rules: Rules, clue: Clue) -> str:
    """Return a clue's reply as coloured squares."""
    return "".join(_SQUARES[mark] for mark in rules.squares(clue.reply))


def monospaced(rules: Rules, text: str) -> str:
    """Return a word or a code in capitals of a fixed width, so that rows line up."""
    return f"`{rules.capital(text)}`"


def _wordle_row(rules: Rules, clue: Clue) -> str:
    return f"{squares(rules, clue)} {monospaced(rules, clue.guess)}"


def _wordle_legend(rules: Rules) -> str:
    return "🟩 right place · 🟨 elsewhere · ⬛ not in it"


def _mastermind_row(rules: Rules, clue: Clue) -> str:
    pegs = "".join(_PEG_EMOJI[peg] for peg in clue.guess)
    key_pegs = "".join(_KEY_PEGS[mark] for mark in rules.squares(clue.reply))
    return f"{pegs} {monospaced(rules, clue.guess)} `{key_pegs}`"


def _mastermind_legend(rules: Rules) -> str:
    palette = " ".join(_PEG_EMOJI[peg] + peg for peg in rules.alphabet)
    return f"Type {rules.length} of {palette}\n● right place · ○ right colour, wrong place"


def _jotto_row(rules: Rules, clue: Clue) -> str:
    letters_in_common, solved = clue.reply
    reply = "✅" if solved else f"{letters_in_common}{_KEYCAP}"
    return f"{reply} {monospaced(rules, clue.guess)}"


def _jotto_legend(rules: Rules) -> str:
    return f"Guess a {rules.length}-letter word. The number is the letters in common."


LOOKS = {
    Game.WORDLE: EmojiLook(
        row=_wordle_row,
        legend=_wordle_legend,
        feedback_help="G for 🟩, Y for 🟨 and B for ⬛",
        blank="⬜",
    ),
    Game.MASTERMIND: EmojiLook(
        row=_mastermind_row,
        legend=_mastermind_legend,
        feedback_help="right place, wrong place: such as 1,2",
    ),
    Game.JOTTO: EmojiLook(
        row=_jotto_row,
        legend=_jotto_legend,
        feedback_help="the letters in common, or W if it won",
    ),
}
