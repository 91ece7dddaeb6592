"""How the chance of winning a duel or a match rose and fell, and the move that decided it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from core.coach.race import NEGLIGIBLE
from core.coach.story import Turn
from core.games.duel import Duel, MatchGame
from core.games.race import MatchScore, Race
from core.round import Round

EVEN = 0.5
"""The chance of winning that a draw counts as."""

_NOTABLE_SWING = 0.05
_WEIGHT_OF_A_MISTAKE = 2  # beside luck, because a player can learn from it


class Cause(Enum):
    """What changed the chance of winning."""

    GUESS = auto()
    """The player's choice of guess, which can only lower it."""
    REPLY = auto()
    """The reply to the player's guess."""
    RIVAL = auto()
    """A guess of the rival's, with its reply."""
    GIVING_UP = auto()
    """A side gave up its code, in a match that went on."""


class Swing(NamedTuple):
    """One change in the player's chance of winning. `row` is that of the side that guessed."""

    cause: Cause
    row: int
    before: float
    after: float

    @property
    def size(self) -> float:
        return abs(self.after - self.before)


@dataclass(frozen=True)
class RaceStory:
    """The player's chance of winning through a duel, or through one game of a match."""

    duel: Duel
    score: MatchScore
    turns: Sequence[Turn]
    swings: Sequence[Swing]
    """Every change in the chance, in order. Each begins where the one before it ended."""
    last_chance: float
    """The chance after the last guess. It is 1, a half or 0 if that decided the result."""

    @property
    def first_chance(self) -> float:
        return self.swings[0].before if self.swings else self.last_chance

    @property
    def stopped_early(self) -> bool:
        """Whether a duel ended before the guesses had decided it, as when a side resigns."""
        return not _after_last_guess(self.duel).over and not isinstance(self.duel, MatchGame)

    @property
    def is_decided(self) -> bool:
        """Whether the guesses settled the whole duel or match."""
        return not self.stopped_early and not self.score.games_to_come

    @property
    def is_drawn(self) -> bool:
        return self.is_decided and self.last_chance == EVEN

    @property
    def went_badly(self) -> bool:
        """Whether the player lost, or is notably worse off in a match that goes on."""
        if self.stopped_early:
            return not self.duel.rival.gave_up
        if self.is_decided:
            return self.last_chance < EVEN
        return self.last_chance <= self.first_chance - _NOTABLE_SWING

    @cached_property
    def deciding_swing(self) -> Swing | None:
        """The swing that did most to bring about the result, or None if there was no such swing.

        Only as much of a swing counts as was never undone afterwards.
        """
        if self.stopped_early or self.is_drawn:
            return None
        # Earlier games may have settled a match, but a duel is always decided by its own moves.
        least_change = _NOTABLE_SWING if isinstance(self.duel, MatchGame) else 0
        if abs(self.last_chance - self.first_chance) <= least_change:
            return None
        weights = [self._weight_of_swing(index) for index in range(len(self.swings))]
        return self.swings[weights.index(max(weights))]

    def _weight_of_swing(self, index: int) -> float:
        """Return how far a swing moved the chance towards its last value, for good."""
        swing = self.swings[index]
        later_chances = [later.after for later in self.swings[index:]]
        if self.last_chance > self.first_chance:
            return min(later_chances) - swing.before
        lasting_fall = swing.before - max(later_chances)
        if swing.cause is Cause.GIVING_UP:
            return _WEIGHT_OF_A_MISTAKE * lasting_fall
        if swing.cause is not Cause.GUESS:
            return lasting_fall
        return _WEIGHT_OF_A_MISTAKE * lasting_fall if self._is_mistake(swing) else 0

    def _is_mistake(self, swing: Swing) -> bool:
        """Whether a swing is a faulted guess that gave up a real part of the chance."""
        return swing.cause is Cause.GUESS and self.turns[swing.row].race.is_mistake

    @cached_property
    def worst_mistake(self) -> Swing | None:
        """The guess that gave up the last of the chance, or else the one that gave up the most."""
        mistakes = [swing for swing in self.swings if self._is_mistake(swing)]
        if mistakes and mistakes[-1].after < NEGLIGIBLE and self.went_badly:
            return mistakes[-1]
        return max(mistakes, key=lambda swing: swing.size, default=None)

    @property
    def row_to_study(self) -> int:
        """The row of the player's guess that mattered most."""
        deciding = self.deciding_swing
        if deciding and deciding.cause is Cause.GUESS:
            return deciding.row
        if self.worst_mistake:
            return self.worst_mistake.row
        if deciding and deciding.cause is Cause.REPLY:
            return deciding.row
        return max(len(self.turns) - 1, 0)


WinChance = Callable[[Round, Race], float]
"""Gives a side's chance of winning with the best play from here."""


def race_story(
    duel: Duel, score: MatchScore, turns: Sequence[Turn], win_chance: WinChance
) -> RaceStory:
    """Return the story of a finished duel or game of a match, whose `turns` were judged in it."""
    positions = list(_positions(duel))

    def chance_in(position: Duel) -> float:
        row = len(position.player.guesses)
        if row < len(turns) and not position.rival_to_play:
            return turns[row].race.win_chance
        return win_chance(position.player, Race.of(position, score))

    chances = [chance_in(position) for position in positions]
    swings = []
    for position, before, after in zip(positions, chances, chances[1:], strict=False):
        if position.rival_to_play:
            swings.append(Swing(Cause.RIVAL, len(position.rival.guesses), before, after))
            continue
        row = len(position.player.guesses)
        with_the_guess = turns[row].race.played_chance
        swings.append(Swing(Cause.GUESS, row, before, with_the_guess))
        swings.append(Swing(Cause.REPLY, row, with_the_guess, after))

    last_chance = chances[-1]
    if isinstance(duel, MatchGame) and not positions[-1].over:
        ended = replace(duel, player=duel.player.give_up(), rival=duel.rival.give_up())
        last_chance = chance_in(ended)
        swings.append(Swing(Cause.GIVING_UP, len(turns), chances[-1], last_chance))
    return RaceStory(duel, score, turns, swings, last_chance)


def _after_last_guess(duel: Duel) -> Duel:
    """Return a duel as it stood before anybody resigned."""
    *_, position = _positions(duel)
    return position


def _positions(duel: Duel) -> Iterator[Duel]:
    """Yield a duel as it stood at the start, and after each guess of either side."""
    own_count = 0
    rivals_count = 0
    while own_count <= len(duel.player.guesses) and rivals_count <= len(duel.rival.guesses):
        own_round = duel.player.rewound(own_count)
        position = replace(duel, player=own_round, rival=duel.rival.rewound(rivals_count))
        yield position
        if position.rival_to_play:
            rivals_count += 1
        else:
            own_count += 1
