"""Many guesses tried on many deals at once, each followed by all the words that it makes certain.

This does what `JointTable.forks` does, far faster, but it only measures the forks and can't search
them. A trial is one guess on one deal.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.solver.joint import bit_sets
from core.solver.joint.bit_sets import BitSets
from core.solver.joint.deals import Deals
from core.solver.joint.position import Candidates, JointPosition
from core.solver.joint.table import JointTable
from core.solver.tables.arrays import Array, Flags, Indices, Replies

_BLOCK_BYTES = 1 << 19  # guesses are tried a few at a time, to stay in the processor's cache
_BYTES_PER_SET = 8
_WORK_PER_BLOCK = 100_000
_WORK_PER_TRIAL_AND_BOARD = 10
_PAIRS_PER_UNIT_OF_WORK = 4


class Forks(NamedTuple):
    """The trials that end in a fork. Each array has an item, or a column, for each such trial."""

    guesses: Indices
    """The trial's guess, as its place among those that were tried."""
    deals: Indices
    top_chances: Array
    """A row for each board: the chance of its likeliest candidate, or 0 if the board is won."""


class Simulation:
    """Tries guesses on some deals of one position."""

    def __init__(self, table: JointTable, position: JointPosition, deals: Deals) -> None:
        """Prepare to play guesses on the position's boards, with the secrets of each deal."""
        self.deals = deals
        self._table = table
        self._boards = position.boards
        self._pair_count = max(board.size for board in position.boards) ** 2
        self._left_by_secrets = [
            self._left_by_each_secret(board, places)
            for board, places in zip(self._boards, deals.places, strict=True)
        ]
        """For each board, the candidates that are left on it by any board's secret, by deal."""

    def forks(self, replies: Replies) -> Iterator[Forks]:
        """Play some guesses on every deal, and yield the trials that end in a fork, in blocks.

        `replies` has a row for each of the table's candidates, and a column for each guess.
        """
        # For each guess, there is a set for every deal, and a flag for every pair of candidates.
        bytes_per_guess = max(_BYTES_PER_SET * self.deals.size, self._pair_count)
        block_width = max(_BLOCK_BYTES // bytes_per_guess, 1)
        for start in range(0, replies.shape[1], block_width):
            block = self._forks_in_block(replies[:, start : start + block_width])
            yield block._replace(guesses=block.guesses + start)

    def _forks_in_block(self, replies: Replies) -> Forks:
        """Do the work of `forks` for a few of the guesses."""
        left_by_board = [
            _left_by_guesses(board, places, replies)
            for board, places in zip(self._boards, self.deals.places, strict=True)
        ]
        is_won = self._play_certain_words(left_by_board)
        trials = np.flatnonzero(~is_won.all(axis=0))
        guesses, deals = np.divmod(trials, self.deals.size)
        top_chances = [
            _top_chances(board, left, trials)
            for board, left in zip(self._boards, left_by_board, strict=True)
        ]

        work = _WORK_PER_BLOCK + _WORK_PER_TRIAL_AND_BOARD * is_won.size
        work += sum(left.nbytes for left in left_by_board)
        work += replies.shape[1] * self._pair_count // _PAIRS_PER_UNIT_OF_WORK
        self._table.meter.tick(work)
        return Forks(guesses, deals, np.array(top_chances))

    def _left_by_each_secret(self, board: Candidates, places: Indices) -> BitSets:
        """Return the candidates that each board's secret would leave on this board, by deal.

        `places` says which of this board's candidates is its secret in each deal.
        """
        secrets = self.deals.secrets
        candidate_count = len(self._table.replies)
        replies_to_candidates = self._table.replies[board.row_array, :candidate_count]
        replies_by_guess = np.ascontiguousarray(replies_to_candidates.T)
        true_replies = replies_by_guess[secrets, places]
        # The axes are the board whose secret is played, the deal, and the candidate.
        is_left = replies_by_guess[secrets] == true_replies[:, :, None]
        self._table.meter.tick(is_left.size)
        return bit_sets.pack(is_left)

    def _play_certain_words(self, left_by_board: list[BitSets]) -> Flags:
        """Play each certain word in every trial until none is left, narrowing `left_by_board`.

        Return whether each board is then won. The axes are the board, the guess and the deal.
        """
        _, guess_count, deal_count = left_by_board[0].shape
        is_won = np.zeros((len(left_by_board), guess_count, deal_count), bool)
        has_played = True
        while has_played:
            has_played = False
            for board, left in enumerate(left_by_board):
                is_certain = bit_sets.sizes(left) == 1
                if not np.array_equal(is_certain, is_won[board]):
                    self._play_secret(board, left_by_board, is_certain)
                    is_won[board] = is_certain
                    has_played = True
        return is_won

    def _play_secret(self, board: int, left_by_board: list[BitSets], is_certain: Flags) -> None:
        """Play one board's secret on all the others, in the trials where it is certain."""
        for other, left in enumerate(left_by_board):
            if other != board:
                left_by_secret = self._left_by_secrets[other][:, board]
                alike_for_every_guess = left_by_secret[:, None, :]
                bit_sets.intersect_where(left, alike_for_every_guess, is_certain)


def _left_by_guesses(board: Candidates, places: Indices, replies: Replies) -> BitSets:
    """Return the candidates that are left on a board, by guess and by deal.

    `places` says which of the board's candidates is its secret in each deal.
    """
    replies_by_guess = np.ascontiguousarray(replies[board.row_array].T)
    # The axes are the guess, the secret and the candidate.
    is_left = replies_by_guess[:, :, None] == replies_by_guess[:, None, :]
    return bit_sets.pack(is_left).take(places, axis=-1)


def _top_chances(board: Candidates, left: BitSets, trials: Indices) -> Array:
    """Return the chance of a board's likeliest candidate in some trials, or 0 where it is won."""
    left_by_trial = left.reshape(len(left), -1).take(trials, axis=1)
    sizes = bit_sets.sizes(left_by_trial)
    is_open = sizes > 1
    if board.has_equal_odds:
        return np.asarray(is_open / sizes)

    is_left = bit_sets.unpack(left_by_trial[:, is_open], board.size)
    likeliest_left = is_left.argmax(axis=1)  # the first that is left
    chances_left = np.einsum("tc,c->t", is_left, board.chances)
    top_chances = np.zeros(len(trials))
    top_chances[is_open] = board.chances[likeliest_left] / chances_left
    return top_chances
