"""The computer's move in a duel or a match.

It is given only what its side can see, so it can't cheat. There are two ways of making a level
weaker than the expert: Jotto's serves any game of words, and Mastermind's any game of codes.
"""

from random import Random
from typing import NamedTuple

from core.board import Board
from core.errors import BadSetup
from core.games.duel import Opponent
from core.games.race import Race
from core.solver.opponents import expert, jotto, mastermind, sleuth
from core.solver.opponents.hardness import HardnessStore


class Move(NamedTuple):
    """The computer's guess, and anything that it says with it."""

    guess: str
    remark: str = ""
    """The sleuth opponent's comment on its reasoning. It is empty for the other levels."""


def opponent_move(
    board: Board,
    level: Opponent,
    rng: Random,
    race: Race | None = None,
    store: HardnessStore | None = None,
) -> Move:
    """Return the next move of a computer opponent of this level, which never repeats a guess.

    Only the expert heeds the `race`, and keeps what it learns of a word list in the `store`.
    """
    if level == Opponent.FRIEND:
        raise BadSetup("A friend makes their own moves: choose one of the computer's levels")
    if level == Opponent.EXPERT:
        return Move(expert.choose_guess(board, rng, race, store))
    if not board.rules.has_words:
        return Move(mastermind.choose_guess(board, level, rng))
    guess = jotto.choose_guess(board, level, rng)
    if level is Opponent.SLEUTH:
        return Move(guess, sleuth.remark(board, guess))
    return Move(guess)
