"""The computer's move in a duel or a match.

It is given its own board and nothing else, so it can't cheat. There are two ways of making a level
weaker than the solver: Jotto's serves any game of words, and Mastermind's any game of codes.
"""

from random import Random
from typing import NamedTuple

from core.board import Board
from core.errors import BadSetup
from core.games.duel import Opponent
from core.solver.opponents import jotto, mastermind, sleuth


class Move(NamedTuple):
    """The computer's guess, and anything that it says with it."""

    guess: str
    remark: str = ""
    """The sleuth opponent's comment on its reasoning. It is empty for the other levels."""


def opponent_move(board: Board, level: Opponent, rng: Random) -> Move:
    """Return the next move of a computer opponent of this level, which never repeats a guess."""
    if level == Opponent.FRIEND:
        raise BadSetup("A friend makes their own moves: choose one of the computer's levels")
    if not board.rules.has_words:
        return Move(mastermind.choose_guess(board, level, rng))
    guess = jotto.choose_guess(board, level, rng)
    if level is Opponent.SLEUTH:
        return Move(guess, sleuth.remark(board, guess))
    return Move(guess)
