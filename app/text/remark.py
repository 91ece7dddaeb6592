from typing import NamedTuple


class BoardMessage(NamedTuple):
    """A sentence about a board."""

    text: str
    rows: frozenset[int] = frozenset()
    """Those that it speaks of, counted from zero."""


def repeated(row: int) -> BoardMessage:
    return BoardMessage(f"You played that in row {row + 1}", frozenset([row]))
