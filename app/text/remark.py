from typing import NamedTuple


class Said(NamedTuple):
    """A sentence about a board."""

    text: str
    rows: frozenset[int] = frozenset()
    """Those that it speaks of, counted from zero."""


def repeated(row: int) -> Said:
    return Said(f"You played that in row {row + 1}", frozenset([row]))
