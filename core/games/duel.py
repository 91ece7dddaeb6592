"""Two sides, each with a round against the other's secret."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from core.errors import RoundOver
from core.round import Round


class Opponent(StrEnum):
    """The computer's levels from the weakest, the one that reasons as people do, and a person."""

    NOVICE = "novice"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"
    SLEUTH = "sleuth"
    FRIEND = "friend"


LEVELS = Opponent.NOVICE, Opponent.CASUAL, Opponent.STRONG, Opponent.EXPERT


@dataclass(frozen=True)
class Duel:
    """Jotto's: they guess in turn, and the first to name the other's word wins."""

    player: Round
    """The player's guesses at the rival's secret."""
    rival: Round
    rival_opens: bool = False
    last_reply: bool = False
    """Whether both sides always get the same number of guesses, so that they may draw."""

    @property
    def over(self) -> bool:
        sides = self.player, self.rival
        owed = self.last_reply and len(self.player.guesses) != len(self.rival.guesses)
        return any(side.gave_up or (side.over and not owed) for side in sides)

    @property
    def rival_to_play(self) -> bool:
        lead = len(self.player.guesses) - len(self.rival.guesses)
        return not self.over and lead + self.rival_opens > 0

    def play(self, text: str) -> Self:
        """The duel after a guess by whoever's turn it is. Raises a `Refusal`."""
        if self.over:
            raise RoundOver("The duel is over")
        if self.rival_to_play:
            return replace(self, rival=self.rival.play(text))
        return replace(self, player=self.player.play(text))

    def mirrored(self) -> Self:
        """From the rival's point of view."""
        return replace(self, player=self.rival, rival=self.player, rival_opens=not self.rival_opens)


class MatchGame(Duel):
    """One game of a Mastermind match: one side breaks its whole code, and then the other."""

    @property
    def over(self) -> bool:
        return self.player.over and self.rival.over

    @property
    def rival_to_play(self) -> bool:
        return not self.rival.over and (self.rival_opens or self.player.over)
