"""A guess in a duel or a match, judged by the chance of winning. A draw counts as half a win."""

from typing import NamedTuple

from core.advice import Suggestion

_NEGLIGIBLE = 0.005
_NOTABLE_GAIN = 0.02  # over the quickest guess, from which the race calls for another
_MISTAKE = 0.05  # given up


class RaceJudgement(NamedTuple):
    """The chances of winning with three guesses, from what the player could see."""

    best: Suggestion
    """The guess that is likeliest to win."""
    win_chance: float
    """The chance of winning with that guess."""
    played_chance: float
    quickest_chance: float
    """The chance with the guess that takes the fewest guesses on average."""
    chance_if_found_next: float
    """The chance of winning if the secret isn't found now, but with the following guess."""

    @property
    def win_cost(self) -> float:
        """How much of the chance of winning the played guess gave up."""
        return max(self.win_chance - self.played_chance, 0)

    @property
    def is_as_good_as_best(self) -> bool:
        return self.win_cost < _NEGLIGIBLE

    @property
    def is_mistake(self) -> bool:
        return self.win_cost >= _MISTAKE

    @property
    def calls_for_another_guess(self) -> bool:
        """Whether the quickest guess on average isn't the one to play, as the race stands."""
        return self.win_chance - self.quickest_chance >= _NOTABLE_GAIN

    @property
    def was_last_chance(self) -> bool:
        """Whether only finding the secret with this very guess could still win or draw."""
        return self.chance_if_found_next < _NEGLIGIBLE
