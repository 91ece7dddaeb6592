"""The computer's side of a Mastermind match. It is given its own board and nothing else."""

from random import Random

from core.advice import Effort
from core.board import Board
from core.games.duel import Opponent
from core.solver.solver import Solver

_ROWS_IN_MIND = {Opponent.NOVICE: 1, Opponent.CASUAL: 2}


def breaker_move(board: Board, level: Opponent, rng: Random) -> str:
    """The expert is the solver. The others play any new code that fits the rows they check."""
    if level is Opponent.EXPERT:
        return Solver(effort=Effort.QUICK).suggest(board, None).suggestions[0].guess
    if level in _ROWS_IN_MIND:  # the latest, and of the others those that came closest
        closest = sorted(board.clues[:-1], key=lambda clue: -sum(clue.reply) - clue.reply[0])
        checked = Board(board.rules, (*board.clues[-1:], *closest[: _ROWS_IN_MIND[level]]))
    else:
        checked = board
    codes = checked.candidates
    hopes = rng.sample(range(len(codes)), min(len(codes), len(board.clues) + 1))
    return next(codes[n] for n in hopes if codes[n] not in board.guesses)
