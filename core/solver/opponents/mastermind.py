"""The computer's guesses in a Mastermind match.

The expert is the solver. The others play any new code that fits the rows that they check, and the
weaker a level is, the fewer rows it keeps in mind.
"""

from random import Random

from core.advice import Effort
from core.board import Board
from core.games.duel import Opponent
from core.games.rules import Clue
from core.solver.solver import Solver

_EARLIER_ROWS_IN_MIND = {Opponent.NOVICE: 1, Opponent.CASUAL: 2}  # beside the latest


def choose_guess(board: Board, level: Opponent, rng: Random) -> str:
    """Return a level's guess."""
    if level is Opponent.EXPERT:
        advice = Solver(effort=Effort.QUICK).suggest(board, tries=None)
        return advice.suggestions[0].guess
    codes = _board_in_mind(board, level).candidates
    # With one code more than it has guessed, at least one of them is new.
    count = min(len(codes), len(board.clues) + 1)
    drawn = [codes[place] for place in rng.sample(range(len(codes)), count)]
    return next(code for code in drawn if code not in board.guesses)


def _board_in_mind(board: Board, level: Opponent) -> Board:
    """Return the rows that a level checks: all, or the latest and those that came closest."""
    if level not in _EARLIER_ROWS_IN_MIND:
        return board
    latest = board.clues[-1:]
    earlier = sorted(board.clues[:-1], key=_closeness, reverse=True)
    return Board(board.rules, (*latest, *earlier[: _EARLIER_ROWS_IN_MIND[level]]))


def _closeness(clue: Clue) -> int:
    """Return how near a guess came. A peg in the right place counts double."""
    exact, misplaced = clue.reply
    return 2 * exact + misplaced
