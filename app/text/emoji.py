"""What a game needs to be drawn in a chat message, with emoji and Markdown."""

from collections.abc import Callable
from typing import NamedTuple

from core import Clue, Rules

_SQUARES = "⬛🟨🟩"  # in the order of the marks: a miss, the wrong place, the right place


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
