"""When no candidate is left, a reply was probably mistyped. This finds which, and for what."""

from collections.abc import Iterator
from typing import NamedTuple

from core.board import Board
from core.games.rules import Reply

_CHANCE_OF_A_SLIP = 0.05  # each further mistake makes a correction so much less likely


class Correction(NamedTuple):
    """Another reply for one row, with which some secret would fit the board."""

    row: int
    """The row, counted from zero."""
    reply: Reply
    candidates: int
    """How many candidates it brings back."""


class Repairs(NamedTuple):
    """What may have gone wrong on a board that has no candidate."""

    board: Board
    impossible: list[int]
    """The rows that no secret could produce."""
    corrections: list[Correction]
    """The corrections, the likeliest first."""


class _WeighedCorrection(NamedTuple):
    correction: Correction
    slips: int
    """The mistakes that it would have taken to type the row's reply for this one."""
    likelihood: float


def repairs_for(board: Board) -> Repairs:
    """Return the impossible rows and the corrections of a board that has no candidate."""
    return Repairs(board, impossible_rows(board), corrections(board))


def impossible_rows(board: Board) -> list[int]:
    """Return the rows that no secret could produce, whatever the others say."""
    rules = board.rules
    return [row for row, clue in enumerate(board.clues) if not Board(rules, (clue,)).candidates]


def corrections(board: Board) -> list[Correction]:
    """Return the changes to one reply that bring candidates back, the likeliest first.

    Only those of a single slip are listed, unless there are none.
    """
    possible: list[_WeighedCorrection] = []
    for row in range(len(board.clues)):
        possible += _corrections_of_row(board, row)
    single_slips = [weighed for weighed in possible if weighed.slips == 1]
    likeliest_first = sorted(single_slips or possible, key=lambda weighed: -weighed.likelihood)
    return [weighed.correction for weighed in likeliest_first]


def _corrections_of_row(board: Board, row: int) -> Iterator[_WeighedCorrection]:
    """Yield each other reply that a row could have had, if all the other rows are right."""
    rules = board.rules
    guess, typed = board.clues[row]
    other_rows = Board(rules, board.clues[:row] + board.clues[row + 1 :])
    is_last_row = row == len(board.clues) - 1
    for reply, secrets in rules.groups(guess, other_rows.candidates).items():
        would_have_ended_the_round = reply == rules.winning_reply(guess) and not is_last_row
        if reply == typed or would_have_ended_the_round:
            continue
        slips = rules.slips(typed, reply)
        likelihood = rules.lexicon.total_weight(secrets) * _CHANCE_OF_A_SLIP**slips
        yield _WeighedCorrection(Correction(row, reply, len(secrets)), slips, likelihood)
