"""One player in a race, as somebody in the room may see them."""

from typing import NamedTuple

from core import Clue, Record


class Racer(NamedTuple):
    """One player in a race, as shown to the viewer: the person that the view was made for."""

    name: str
    you: bool
    """Whether they are the viewer."""
    present: bool
    """Whether they are connected."""
    gone: bool
    """Whether they have left the race."""
    clues: tuple[Clue, ...]
    """Their guesses and feedback. Others' letters are blank until the viewer may see them."""
    score: str
    """Their final score as text, or "" until they have finished."""
    record: Record | None
    """Their finished round, or None if it is unfinished or the viewer may not see its letters."""
