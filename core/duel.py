"""A Jotto duel: two rounds, played in turn, and the first side to win its round wins."""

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


@dataclass(frozen=True)
class Duel:
    player: Round
    """The player's guesses at the rival's secret."""
    rival: Round
    rival_opens: bool = False

    @property
    def over(self) -> bool:
        return self.player.over or self.rival.over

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
