"""What somebody in a room sees of a game that they aren't playing."""

from typing import NamedTuple

from core import Clue, Rules


class WatchedRace(NamedTuple):
    """What a watcher needs to follow a race, besides its `Racer`s."""

    rules: Rules
    secrets: tuple[str, ...]
    """The secret of each board. There are none until the watcher may know them."""


class WatchedSide(NamedTuple):
    """One player of a duel or a match."""

    name: str
    clues: tuple[Clue, ...]
    secret: str
    """The secret that they were looking for, or "" until the game has been played to its end."""
    is_choosing: bool
    is_guessing: bool


class WatchedPair(NamedTuple):
    """A duel, or the latest game of a match."""

    rules: Rules
    sides: list[WatchedSide]
    game_number: int | None
    """Which game of a match it is, counted from one. It is None in a duel."""
    lead: int
    """How many fewer guesses the first side has needed in a match's finished games."""
    is_over: bool
    """Whether the whole contest is over."""
    winner: str | None
    """The name of whoever won the whole contest."""
    deserter: str | None
    """The name of a player who left before the end."""


Watched = WatchedRace | WatchedPair
