"""A message about a board, with the rows that a front end may highlight while showing it."""

from typing import NamedTuple


class BoardMessage(NamedTuple):
    """A message about a board, and the rows of the board that it refers to."""

    text: str
    rows: frozenset[int] = frozenset()
    """The indexes of those rows, counted from zero."""


def repeated(row: int) -> BoardMessage:
    """Return the warning that a guess was already played in this row, counted from zero."""
    return BoardMessage(f"You played that in row {row + 1}", frozenset([row]))
