"""When no candidate is left, some feedback was probably mistyped. Which, and for what?"""

from typing import NamedTuple

from core.board import Board
from core.games.rules import Reply

_SLIP = 0.05  # how much less likely each further mistake makes a correction


class Correction(NamedTuple):
    row: int
    """Counted from zero."""
    reply: Reply
    candidates: int
    """How many it brings back."""


def impossible_rows(board: Board) -> list[int]:
    """Clues that no secret could produce, whatever the others say."""
    rules = board.rules
    return [row for row, clue in enumerate(board.clues) if not Board(rules, (clue,)).candidates]


def corrections(board: Board) -> list[Correction]:
    """Changes to one reply that bring candidates back, the likeliest first.

    Only those of a single slip are listed, unless there are none.
    """
    rules, lexicon = board.rules, board.rules.lexicon
    found = []
    for row, (guess, typed) in enumerate(board.clues):
        others = Board(rules, board.clues[:row] + board.clues[row + 1 :])
        for reply, group in rules.groups(guess, others.candidates).items():
            ends_early = reply == rules.score(guess, guess) and row < len(board.clues) - 1
            if reply != typed and not ends_early:
                slips = rules.slips(typed, reply)
                weight = sum(map(lexicon.weight, group)) if lexicon.weights else len(group)
                found.append((slips, weight * _SLIP**slips, Correction(row, reply, len(group))))
    single = [entry for entry in found if entry[0] == 1]
    return [correction for *_, correction in sorted(single or found, key=lambda entry: -entry[1])]


class Repairs(NamedTuple):
    """For a board without a candidate."""

    board: Board
    impossible: list[int]
    """Rows that no secret could produce."""
    corrections: list[Correction]
    """The likeliest first."""


def repairs_for(board: Board) -> Repairs:
    return Repairs(board, impossible_rows(board), corrections(board))
