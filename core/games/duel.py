"""Two sides, each with a round against the other's secret."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from core.errors import RoundOver
from core.round import Round


class Opponent(StrEnum):
    """Who plays the other side: one of the computer's levels, or a person."""

    NOVICE = "novice"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"
    SLEUTH = "sleuth"
    """The computer, reasoning as people do."""
    FRIEND = "friend"


LEVELS = (Opponent.NOVICE, Opponent.CASUAL, Opponent.STRONG, Opponent.EXPERT)
"""The computer's levels, from the weakest."""


@dataclass(frozen=True)
class Duel:
    """A game in which two sides guess in turn, and the first to name the other's secret wins."""

    player: Round
    """The player's guesses at the rival's secret."""
    rival: Round
    """The rival's guesses at the player's secret."""
    rival_opens: bool = False
    last_reply: bool = False
    """Whether the side that goes second gets an equalizing turn, so that a draw is possible."""

    @property
    def over(self) -> bool:
        """Whether either side has given up or finished its round.

        Under the `last_reply` rule, a finish ends the duel only once both have made as many
        guesses.
        """
        if self.player.gave_up or self.rival.gave_up:
            return True
        if self.last_reply and len(self.player.guesses) != len(self.rival.guesses):
            return False
        return self.player.over or self.rival.over

    @property
    def rival_to_play(self) -> bool:
        """Whether it is the rival's turn."""
        if self.over:
            return False
        if len(self.player.guesses) == len(self.rival.guesses):
            return self.rival_opens
        # In the middle of a pair of turns, the side that is a guess behind plays.
        return len(self.rival.guesses) < len(self.player.guesses)

    def play(self, text: str) -> Self:
        """Return the duel after a guess by the side whose turn it is, or raise a `Refusal`."""
        return self._after_turn(lambda round: round.play(text))

    def play_unlisted(self, text: str) -> Self:
        """Like `play`, but the guess needn't be in the word list. Every other rule applies."""
        return self._after_turn(lambda round: round.play_unlisted(text))

    def _after_turn(self, move: Callable[[Round], Round]) -> Self:
        """Return the duel after a move in the round of the side whose turn it is."""
        if self.over:
            raise RoundOver("The duel is over")
        if self.rival_to_play:
            return replace(self, rival=move(self.rival))
        return replace(self, player=move(self.player))

    def mirrored(self) -> Self:
        """Return the same duel from the rival's point of view."""
        return replace(self, player=self.rival, rival=self.player, rival_opens=not self.rival_opens)


class MatchGame(Duel):
    """One game of a match, in which one side plays its whole round, and then the other does."""

    @property
    def over(self) -> bool:
        return self.player.over and self.rival.over

    @property
    def rival_to_play(self) -> bool:
        """Whether it is the rival's turn.

        In a match, one side plays its whole round before the other begins.
        """
        if self.rival.over:
            return False
        return self.rival_opens or self.player.over
