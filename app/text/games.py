"""The wording that differs from one game to another, in one table."""

from collections.abc import Callable
from typing import NamedTuple

from core import Clue, Game, Mark


class GameWording(NamedTuple):
    """How one game's rules and replies are put into words."""

    rules: str
    """The rules. `{length}` stands for a secret's length, and `{symbols}` for the named symbols."""
    how_to_type_feedback: str
    """What the assistant says of typing in a reply."""
    describe_reply: Callable[[Clue], str]
    """The function that puts a reply into words. The clue's guess is already in capitals."""
    symbol_noun: str
    """What a review calls one symbol of the game's alphabet."""
    daily_greeting: str = ""
    """What opens today's standard puzzle, if that could be mistaken for somebody else's."""


def _describe_wordle_reply(clue: Clue) -> str:
    """Return a reply as digits, and then letter by letter: "02. A miss, T exact"."""
    digits = "".join(str(mark) for mark in clue.reply)
    letters = [
        f"{letter} {Mark(mark).name.lower()}"
        for letter, mark in zip(clue.guess, clue.reply, strict=True)
    ]
    return f"{digits}. {', '.join(letters)}"


def _describe_mastermind_reply(clue: Clue) -> str:
    exact, misplaced = clue.reply
    return f"{exact},{misplaced}. {exact} in the right place, {misplaced} in the wrong place"


def _describe_jotto_reply(clue: Clue) -> str:
    in_common, solved = clue.reply
    return "solved" if solved else f"{in_common} in common"


WORDINGS = {
    Game.WORDLE: GameWording(
        rules=(
            "Guess the {length}-letter word. Each letter of a guess is exact (in the right place), "
            "misplaced (elsewhere in the word) or a miss."
        ),
        how_to_type_feedback="G for exact, Y for misplaced and B for a miss",
        describe_reply=_describe_wordle_reply,
        symbol_noun="letter",
        daily_greeting="Today's puzzle (not the New York Times's)",
    ),
    Game.MASTERMIND: GameWording(
        rules=(
            "Break a code of {length} pegs. Type each as its letter: {symbols}. You are told how "
            "many are in the right place, and how many more are the right colour in the wrong one."
        ),
        how_to_type_feedback="two numbers, for the right place and the wrong place",
        describe_reply=_describe_mastermind_reply,
        symbol_noun="colour",
    ),
    Game.JOTTO: GameWording(
        rules=(
            "Guess the {length}-letter word. You are told how many letters your guess has in "
            "common with it, wherever they stand."
        ),
        how_to_type_feedback="the number of letters in common, or W if it won",
        describe_reply=_describe_jotto_reply,
        symbol_noun="letter",
    ),
}
