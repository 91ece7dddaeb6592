"""A message about a board, with the rows that a front end may light up beside it."""

from typing import NamedTuple


class BoardMessage(NamedTuple):
    """A sentence about a board."""

    text: str
    rows: frozenset[int] = frozenset()
    """The rows that it speaks of, counted from zero."""


def repeated(row: int) -> BoardMessage:
    """Return the warning that a guess was already played in this row, counted from zero."""
    return BoardMessage(f"You played that in row {row + 1}", frozenset([row]))
