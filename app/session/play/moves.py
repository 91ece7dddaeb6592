"""The moves that go into a seat, and the events and refusals that come out of it."""

from typing import NamedTuple

from app.session.work import Work
from app.text.remark import BoardMessage
from core import Board, NotAWord, Refusal

# Moves


class Choose(NamedTuple):
    """A move that chooses the secret which the other side must find."""

    secret: str | None = None
    """The secret as it was typed, or None to have one drawn at random."""


class Guess(NamedTuple):
    """Make a guess, as it was typed."""

    text: str
    careful: bool = False
    """Whether a guess that was played already needs confirming."""
    anyway: bool = False
    """Whether to play the guess even so, if it is the one just refused as an `UnknownWord`."""


class MarkLetters(NamedTuple):
    """A move that marks letters in the player's notes as in the secret or not, or unmarks them."""

    letters: str
    mark_name: str | None = None
    """`in`, `out` or `clear`. With None, each letter cycles: unmarked, out, in, unmarked."""


class GiveUp(NamedTuple):
    """Give up the round. In a match, this gives up only the current game."""


class Wait(NamedTuple):
    """A move that lets the computer play if it is its turn, and collects any new events."""

    guesses: int | None = None
    """The most guesses that the computer may make. None is no limit."""


class NextGame(NamedTuple):
    """Go on to the next game of a match."""


SeatMove = Choose | Guess | MarkLetters | GiveUp | Wait | NextGame

# Events


class Chose(NamedTuple):
    """A side has chosen its secret."""

    side: int


class Guessed(NamedTuple):
    """A side has made a guess."""

    side: int
    boards: tuple[Board, ...]
    """That side's boards, after the guess."""
    remark: str = ""
    """What the computer said of the guess, if it was the computer's."""


class TrapWarning(NamedTuple):
    """An event that warns the side which has just guessed, and only that side, of a trap.

    A trap is a set of look-alike candidates, such as _ATCH, that outnumber the tries left.
    """

    warning: Work[str]
    """Yields the warning's text. It is slow, because it searches for a guess to recommend."""


class Ended(NamedTuple):
    """The round has ended."""

    resigned: int | None = None
    """The side that gave up, if one did."""


class Dealt(NamedTuple):
    """The next game of a match has been dealt."""

    number: int


Event = Chose | Guessed | TrapWarning | Ended | Dealt

# Refusals


class MovedOn(Refusal):
    """The move wasn't made, because another copy of the program has played this round since."""


class UnknownWord(NotAWord):
    """The word list lacks the guess, and nothing else forbids it. It can be played `anyway`."""


class NeedsConfirming(Refusal):
    """The guess is a repeat or ignores a clue. It is played if it is submitted again."""

    def __init__(self, message: BoardMessage) -> None:
        """Make the error that warns of a doubtful guess, which the player may still confirm."""
        super().__init__(message.text)
        self.rows = message.rows
        """The rows of the board that the message speaks of."""

    def __reduce__(self) -> tuple[type["NeedsConfirming"], tuple[BoardMessage]]:
        """Say how to pickle the error, which a server does to send it to a visitor's process."""
        return NeedsConfirming, (BoardMessage(str(self), self.rows),)
