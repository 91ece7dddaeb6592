"""Finding the mistyped reply, when the replies that a player entered fit no secret."""

from collections.abc import Iterator
from typing import NamedTuple

from core.board import Board
from core.games.rules import Reply

_CHANCE_OF_A_SLIP = 0.05  # each further mistake makes a correction so much less likely


class Correction(NamedTuple):
    """A different reply for one row, with which some secret would be consistent with the board."""

    row: int
    """The row, counted from zero."""
    reply: Reply
    candidates: int
    """The number of secrets that are possible once the reply is corrected."""


class Repairs(NamedTuple):
    """The likely typing mistakes on a board whose replies are consistent with no secret."""

    board: Board
    impossible: list[int]
    """The rows that no secret could produce."""
    corrections: list[Correction]
    """The corrections, the likeliest first."""


class _WeighedCorrection(NamedTuple):
    """A correction, with an estimate of how likely it is to be what the player meant."""

    correction: Correction
    slips: int
    """The number of typing mistakes between the reply entered and the corrected one."""
    likelihood: float


def repairs_for(board: Board) -> Repairs:
    """Diagnose a board that no secret fits: find its impossible rows and likely corrections."""
    return Repairs(board, impossible_rows(board), corrections(board))


def impossible_rows(board: Board) -> list[int]:
    """Return the indices of the rows whose reply no secret could give, even taken alone."""
    rules = board.rules
    return [row for row, clue in enumerate(board.clues) if not Board(rules, (clue,)).candidates]


def corrections(board: Board) -> list[Correction]:
    """Return the ways to change one reply so that some secret fits the board, the likeliest first.

    If any of them assumes only a single typing mistake (a slip), only those are returned.
    """
    possible: list[_WeighedCorrection] = []
    for row in range(len(board.clues)):
        possible += _corrections_of_row(board, row)
    single_slips = [weighed for weighed in possible if weighed.slips == 1]
    offered = single_slips if single_slips else possible
    likeliest_first = sorted(offered, key=lambda weighed: weighed.likelihood, reverse=True)
    return [weighed.correction for weighed in likeliest_first]


def _corrections_of_row(board: Board, row: int) -> Iterator[_WeighedCorrection]:
    """Yield each other reply that a row could have had, assuming that the other rows are right.

    A correction's likelihood is the total weight of the secrets that it allows, reduced for each
    typing mistake (slip) that it assumes.
    """
    rules = board.rules
    guess, typed_reply = board.clues[row]
    board_without_row = Board(rules, board.clues[:row] + board.clues[row + 1 :])
    is_last_row = row == len(board.clues) - 1
    for reply, secrets in rules.groups(guess, board_without_row.candidates).items():
        would_have_ended_the_round = reply == rules.winning_reply(guess) and not is_last_row
        if reply == typed_reply or would_have_ended_the_round:
            continue
        slip_count = rules.slips(typed_reply, reply)
        likelihood = rules.lexicon.total_weight(secrets) * _CHANCE_OF_A_SLIP**slip_count
        yield _WeighedCorrection(Correction(row, reply, len(secrets)), slip_count, likelihood)
