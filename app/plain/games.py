"""All that differs between the games in the line mode."""

from collections.abc import Callable
from typing import NamedTuple

from core import Clue, Game, Mark


class GameWording(NamedTuple):
    rules: str
    """With `{length}`, and `{symbols}` for each symbol and its name."""
    feedback: str
    """How to type a reply."""
    reply: Callable[[Clue], str]
    """Its guess is in capitals."""


def _marks(clue: Clue) -> str:
    words = (f"{s} {Mark(mark).name.lower()}" for s, mark in zip(*clue, strict=True))
    return f"{''.join(map(str, clue.reply))}. {', '.join(words)}"


TELLINGS = {
    Game.WORDLE: GameWording(
        "Guess the {length}-letter word. Each letter of a guess is exact (in the right place), "
        "misplaced (elsewhere in the word) or a miss.",
        "G for exact, Y for misplaced and B for a miss",
        _marks,
    ),
    Game.MASTERMIND: GameWording(
        "Break a code of {length} pegs. Type each as its letter: {symbols}. You are told how many "
        "are in the right place, and how many more are the right colour in the wrong one.",
        "two numbers, for the right place and the wrong place",
        lambda clue: "{0},{1}. {0} in the right place, {1} in the wrong place".format(*clue.reply),
    ),
    Game.JOTTO: GameWording(
        "Guess the {length}-letter word. You are told how many letters your guess has in common "
        "with it, wherever they stand.",
        "the number of letters in common, or W if it won",
        lambda clue: "solved" if clue.reply[1] else f"{clue.reply[0]} in common",
    ),
}
