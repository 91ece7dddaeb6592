"""What a game needs to be drawn in a chat message, with emoji and Markdown."""

from collections.abc import Callable
from typing import NamedTuple

from core import Clue, Rules

_SQUARES = "⬛🟨🟩"  # in the order of the marks: a miss, the wrong place, the right place


class EmojiLook(NamedTuple):
    """How one game is drawn and explained in a message."""

    row: Callable[[Rules, Clue], str]
    """The function that returns one line of a message, with a guess and its reply."""
    legend: Callable[[Rules], str]
    """The function that returns an explanation of how to read such a line."""
    feedback_help: str
    """An explanation of how to type in the reply to a guess."""
    blank: str = ""
    """The emoji for an empty cell, or "" if the game doesn't draw unplayed rows."""


def squares(rules: Rules, clue: Clue) -> str:
    """Return a clue's reply as coloured squares."""
    return "".join(_SQUARES[mark] for mark in rules.squares(clue.reply))


def monospaced(rules: Rules, text: str) -> str:
    """Return a word or a code in capitals, as Markdown inline code so that rows line up."""
    return f"`{rules.capital(text)}`"
