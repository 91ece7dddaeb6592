"""A friend's scores in the newspaper's puzzles, as they were imported from a chat or a table.

All the scores under one name are one entry of the progress table, since a group has tens of
thousands, and they are only ever read together.
"""

import json
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from core.history.newspaper import LAST_NUMBER, LOSS_SCORE

_PUZZLES_TO_TELL_APART = 3
"""With fewer in common, different scores under one name may be mere slips or second attempts."""

_Puzzle = Annotated[int, Meta(ge=0, le=LAST_NUMBER)]
_Score = Annotated[int, Meta(ge=1, le=LOSS_SCORE)]
_Cost = Annotated[float, Meta(ge=0, le=100)]  # no game's choices cost this many guesses


class FriendScores(Struct, frozen=True):
    """The scores that came under one name, each by its puzzle's number."""

    name: str
    first: _Puzzle
    """The earliest puzzle that anybody had in the files that these came from."""
    last: _Puzzle
    scores: dict[_Puzzle, _Score]
    words: dict[_Puzzle, str] = {}
    """The secret and then the guesses, separated by spaces, for the games whose words are known."""
    costs: dict[_Puzzle, _Cost | None] = {}
    """What each reviewed game's choices cost, or None if it can't be reviewed."""

    @classmethod
    def from_value(cls, value: Any) -> Self | None:
        """Return the scores in an entry's value, or None if it is malformed."""
        try:
            return msgspec.convert(value, cls, str_keys=True)
        except (msgspec.ValidationError, UnicodeError):
            return None

    @classmethod
    def from_text(cls, text: str) -> Self | None:
        """Return the scores in an entry's JSON text, or None if it is malformed."""
        try:
            return cls.from_value(json.loads(text))
        except (RecursionError, TypeError, ValueError):
            return None

    @property
    def value(self) -> Any:
        """The entry's value, in an order that is the same on every machine."""
        return msgspec.to_builtins(self, str_keys=True, order="deterministic")

    @property
    def without_costs(self) -> Self:
        return replace(self, costs={})

    def with_cost(self, puzzle: int, cost: float | None) -> Self:
        return replace(self, costs=self.costs | {puzzle: cost})

    def count_same_scores(self, other: "FriendScores") -> int:
        return len(self.scores.items() & other.scores.items())

    def could_be_same_person(self, other: "FriendScores") -> bool:
        """Whether most puzzles in both have the same score. Two people match on about a third."""
        in_common = len(self.scores.keys() & other.scores.keys())
        if in_common < _PUZZLES_TO_TELL_APART:
            return True
        return self.count_same_scores(other) > in_common / 2

    def joined(self, other: "FriendScores") -> "FriendScores":
        """Return the games of both, with the same result whichever of the two comes first."""
        scores = {}
        words = {}
        costs = {}
        for puzzle in self.scores.keys() | other.scores.keys():
            kept = self if self._precedence(puzzle) >= other._precedence(puzzle) else other
            scores[puzzle] = kept.scores[puzzle]
            if puzzle in kept.words:
                words[puzzle] = kept.words[puzzle]
            if puzzle in kept.costs:
                costs[puzzle] = kept.costs[puzzle]
        return FriendScores(
            name=min(self.name, other.name),
            first=min(self.first, other.first),
            last=max(self.last, other.last),
            scores=scores,
            words=words,
            costs=costs,
        )

    def _precedence(self, puzzle: int) -> tuple[int, str, bool, float]:
        """Return a key that is highest for the copy of a game that is to be kept.

        The worse score is kept, because a better one may come from a second attempt. Of equal
        scores, it is the one with words, and then the one with a review.
        """
        score = self.scores.get(puzzle, 0)
        words = self.words.get(puzzle, "")
        cost = self.costs.get(puzzle) or 0
        return score, words, puzzle in self.costs, cost
