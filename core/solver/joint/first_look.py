"""A first look at every guess, which considers each board by itself and so is quick.

The doubt that a guess leaves on a board is the chance that, after its reply, the board's likeliest
word still isn't the secret.
"""

from math import prod

import numpy as np

from core.solver.joint.position import Candidates, JointPosition
from core.solver.joint.table import JointTable
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Array, Replies
from core.solver.tables.counting import count_replies

_MOST_ROWS_FOR_PAIRS = 100  # comparing every pair of more candidates takes too long
_CACHED_BOARDS = 256  # each has a number for every guess
_PAIRS_PER_UNIT_OF_WORK = 8
_WORK_PER_CELL = 2
_WORK_PER_GUESS = 20


class FirstLook:
    """Rough figures for all of a table's guesses. Each result has an item for every guess."""

    def __init__(self, table: JointTable) -> None:
        self._table = table
        self._doubts_by_board: dict[Candidates, Array] = {}

    def miss_chances(self, position: JointPosition) -> Array:
        """Return the chance that each guess wins no board."""
        chances = np.ones(len(self._table.in_vocabulary))
        self._table.meter.tick(_WORK_PER_GUESS * len(chances))
        for board in position.boards:
            chances[board.row_array] *= 1 - board.chances
        return chances

    def second_miss_chances(self, position: JointPosition) -> Array:
        """Return a lower bound on the chance that the guess after each guess is a miss.

        On each board, that guess is wrong at least as often as the likeliest word is. The boards
        are independent, so those chances multiply.
        """
        return np.asarray(prod(map(self._doubts, position.boards)))

    def scores(self, position: JointPosition) -> Array:
        """Return how promising each guess is. Lower is better."""
        total_work = sum(work_left(self._doubts(board)) for board in position.boards)
        return np.asarray(self.miss_chances(position) + total_work / len(position.boards))

    def _doubts(self, board: Candidates) -> Array:
        """Return the doubt that each guess leaves on a board."""
        if board not in self._doubts_by_board:
            if len(self._doubts_by_board) >= _CACHED_BOARDS:
                self._doubts_by_board.clear()
            replies = self._table.replies
            if board.size < len(replies):  # an opener's board is the whole table, and needs no copy
                replies = replies[board.row_array]
            self._doubts_by_board[board] = doubts(board, replies, self._table.meter)
        return self._doubts_by_board[board]


def work_left(doubts: Array) -> Array:
    """Turn a board's doubts into a rough count of the misses that it will still take.

    With equal odds, this is the logarithm of the mean size of the parts that a guess makes.
    """
    return np.asarray(-np.log1p(-doubts.astype(np.float32)))


def doubts(board: Candidates, replies: Replies, meter: WorkMeter) -> Array:
    """Return the doubt that each of some guesses leaves on a board.

    `replies` has a row for each of the board's candidates, and a column for each guess. On a large
    board with unequal odds, the result is only a lower bound.
    """
    if board.has_equal_odds or board.size > _MOST_ROWS_FOR_PAIRS:
        # Each reply has one likeliest candidate, and at best they are the likeliest of all.
        chance_outside_first = 1 - np.append(0, board.chances.cumsum())
        return np.asarray(chance_outside_first.take(count_replies(replies, meter)))

    has_likelier_rival = np.zeros(replies.shape, bool)
    for row in range(board.size - 1):  # the rows are in order, the likeliest first
        has_likelier_rival[row + 1 :] |= replies[row + 1 :] == replies[row]
    meter.tick(replies.size * (_WORK_PER_CELL + board.size // _PAIRS_PER_UNIT_OF_WORK))
    return np.asarray(np.einsum("r,rg->g", board.chances, has_likelier_rival))
