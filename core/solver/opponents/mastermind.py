"""The computer's guesses in a Mastermind match.

The levels below the expert play any new code that is consistent with the clues that
they remember, and the weaker a level is, the fewer clues it remembers.
"""

from random import Random

from core.board import Board
from core.games.duel import Opponent
from core.games.rules import Clue

_EARLIER_CLUES_REMEMBERED = {Opponent.NOVICE: 1, Opponent.CASUAL: 2}  # beside the latest


def choose_guess(board: Board, opponent: Opponent, rng: Random) -> str:
    """Return the next Mastermind guess of an opponent of this level.

    It is a random code that hasn't been played, and that fits the clues which the level remembers.
    """
    codes = _remembered_board(board, opponent).candidates
    # Drawing one more code than there have been guesses ensures that at least one is new.
    count = min(len(codes), len(board.clues) + 1)
    drawn = [codes[index] for index in rng.sample(range(len(codes)), count)]
    return next(code for code in drawn if code not in board.guesses)


def _remembered_board(board: Board, opponent: Opponent) -> Board:
    """Return a board with only the clues that an opponent of this level remembers.

    A weak level remembers the latest clue, and the one or two earlier guesses that came closest to
    the secret. The other levels remember every clue.
    """
    is_forgetful = opponent in _EARLIER_CLUES_REMEMBERED
    if not is_forgetful:
        return board
    latest = board.clues[-1:]
    earlier = sorted(board.clues[:-1], key=_closeness, reverse=True)
    return Board(board.rules, (*latest, *earlier[: _EARLIER_CLUES_REMEMBERED[opponent]]))


def _closeness(clue: Clue) -> int:
    """Return how near a guess came. A peg in the right place counts double."""
    exact, misplaced = clue.reply
    return 2 * exact + misplaced
