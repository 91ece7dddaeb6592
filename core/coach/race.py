"""A guess in a duel or a match, judged by the chance of winning. A draw counts as half a win."""

from typing import NamedTuple

from core.advice import Suggestion
from core.games.race import Race

NEGLIGIBLE = 0.005
"""A chance of winning, or a change in it, that isn't worth a word."""
_NOTABLE_GAIN = 0.02
"""A guess that is this much likelier to win than the quickest one is the one to play."""
_LEAST_COST_OF_A_MISTAKE = 0.05
"""A guess that gives up this much of the chance of winning is a mistake."""


class RaceJudgement(NamedTuple):
    """The chances of winning with three guesses, from what the player could see."""

    standing: Race
    """How the duel or the match stood before the guess."""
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
        return self.win_cost < NEGLIGIBLE

    @property
    def is_mistake(self) -> bool:
        """Whether the guess gave up much of a large chance, or all of a small one."""
        least_that_counts = NEGLIGIBLE if self.had_to_be_right else _NOTABLE_GAIN
        gave_up_all = self.played_chance < NEGLIGIBLE and self.win_cost >= least_that_counts
        return self.win_cost >= _LEAST_COST_OF_A_MISTAKE or gave_up_all

    @property
    def calls_for_another_guess(self) -> bool:
        """Whether the quickest guess on average isn't the one to play, as the race stands."""
        return self.win_chance - self.quickest_chance >= _NOTABLE_GAIN

    @property
    def had_to_be_right(self) -> bool:
        """Whether the duel or the match was all but sure to be lost unless this guess was right."""
        return self.chance_if_found_next < NEGLIGIBLE and not self.standing.score.games_to_come

    @property
    def overrides_speed(self) -> bool:
        """Whether the race chooses the guess, so that being slower on average is no fault."""
        had_one_chance = self.had_to_be_right and self.win_chance >= NEGLIGIBLE
        return had_one_chance or self.calls_for_another_guess
