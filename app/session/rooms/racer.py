"""One player in a race, as somebody in the room may see them."""

from datetime import timedelta
from typing import NamedTuple

from core import Clue, Record, Round

_HIDDEN_LETTER = " "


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
    """Their guesses and replies, as `visible_clues` gives them."""
    solved_in: tuple[int | None, ...]
    """For each board, the number of the guess that solved it, or None."""
    score: str
    """Their final score as text, or "" until they have finished."""
    time: timedelta | None
    """How long after the start of the race they finished, or None until they have."""
    record: Record | None
    """Their finished round, or None if it is unfinished or the viewer may not see its letters."""
    awaits_review: bool
    """Whether the coach has yet to review `record`."""
    is_forgotten: bool
    """Whether they have since deleted their data, so that nobody may store their game."""

    @property
    def boards_solved(self) -> int:
        return sum(guess_number is not None for guess_number in self.solved_in)


def visible_clues(round: Round, *, with_letters: bool) -> tuple[Clue, ...]:
    """Return a racer's guesses and replies, with spaces for the letters unless `with_letters`.

    With several boards the replies are empty. Somebody who had solved one board could read a
    guess's letters from its colours there, and so learn what its colours on the others mean.
    """
    clues = round.boards[0].clues
    if len(round.boards) > 1:
        clues = tuple(Clue(guess, ()) for guess in round.guesses)
    if with_letters:
        return clues
    return tuple(Clue(_HIDDEN_LETTER * len(clue.guess), clue.reply) for clue in clues)
