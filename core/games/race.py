"""A duel or a match as one side sees it: all that says how soon it has to find its secret."""

from typing import NamedTuple, Self

from core.games.duel import Duel, MatchGame
from core.round import Round

_WIN = 1.0
_DRAW = 0.5
_LOSS = 0.0


class MatchScore(NamedTuple):
    """How a match stands, apart from the game in play. A duel is like a match of one game."""

    lead: int = 0
    """How many guesses fewer than its rival the side needed in the earlier games."""
    games_to_come: int = 0

    def mirrored(self) -> Self:
        """Return the same score from the rival's point of view."""
        return self._replace(lead=-self.lead)


SINGLE_GAME = MatchScore()


class Race(NamedTuple):
    """What a side knows of its contest. It has the side's own secret, and never the rival's."""

    rival: Round
    """The rival's guesses so far, at the secret that this side chose."""
    worth_of_a_tie: float
    """What it is worth to need just as many guesses as the rival: 1, a half or 0."""
    score: MatchScore = SINGLE_GAME

    @classmethod
    def of(cls, duel: Duel, score: MatchScore = SINGLE_GAME) -> Self:
        """Return the race as the duel's player sees it now."""
        if isinstance(duel, MatchGame) or duel.last_reply:
            return cls(duel.rival, _DRAW, score)
        # Whoever opened makes each guess first.
        return cls(duel.rival, _LOSS if duel.rival_opens else _WIN, score)

    @classmethod
    def before_row(cls, duel: Duel, row: int, score: MatchScore = SINGLE_GAME) -> Self:
        """Return the race as the duel's player saw it before the guess in this row."""
        if isinstance(duel, MatchGame):  # one side plays its whole round first
            rival_guess_count = len(duel.rival.guesses) if duel.rival_opens else 0
        else:
            rival_guess_count = row + 1 if duel.rival_opens else row
        return cls.of(duel, score)._replace(rival=duel.rival.rewound(rival_guess_count))
