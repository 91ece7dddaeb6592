"""What a seat may do, and what it is told has happened."""

from typing import NamedTuple

from app.session.work import Work
from app.text.remark import BoardMessage
from core import Board, Refusal


class Choose(NamedTuple):
    """The secret that the other side is to find, or None to have one drawn."""

    secret: str | None = None


class Guess(NamedTuple):
    text: str
    careful: bool = False
    """Whether a guess that was played already is refused once."""


class MarkLetters(NamedTuple):
    letters: str
    side: str | None = None
    """`in`, `out` or `clear`. Without one, each letter steps through those three."""


class GiveUp(NamedTuple):
    """In a match, only this game."""


class Wait(NamedTuple):
    """Lets the computer play if it is due, and hears what the other side has done."""

    guesses: int | None = None
    """The most that the computer makes."""


class NextGame(NamedTuple):
    """Of a match."""


SeatMove = Choose | Guess | MarkLetters | GiveUp | Wait | NextGame


class Chose(NamedTuple):
    side: int


class Guessed(NamedTuple):
    side: int
    boards: tuple[Board, ...]
    """That side's, after the guess."""
    remark: str = ""
    """What the computer said of it."""


class TrapWarning(NamedTuple):
    """The trap warning, for the side that has just guessed. Finding the way out takes work."""

    warning: Work[str]


class Ended(NamedTuple):
    resigned: int | None = None
    """The side that gave up, if one did."""


class Dealt(NamedTuple):
    """A match's next game."""

    number: int


Event = Chose | Guessed | TrapWarning | Ended | Dealt


class MovedOn(Refusal):
    """Another copy of the program played this round first."""


class NeedsConfirming(Refusal):
    """A repeated guess, or the clue warning. The same guess again is played."""

    def __init__(self, said: BoardMessage) -> None:
        super().__init__(said.text)
        self.rows = said.rows
