"""What the solver is asked for, and what it answers. Nothing here needs numpy."""

from enum import StrEnum
from typing import NamedTuple


class Strategy(StrEnum):
    SEARCH = "search"
    """Look ahead for the fewest expected guesses, without running out of tries."""
    ENTROPY = "entropy"
    """The most information."""
    SPREAD = "spread"
    """The most even groups: the least standard deviation of their sizes."""
    LETTERS = "letters"
    """The commonest letters among the candidates."""
    MINIMAX = "minimax"
    """The smallest largest group."""
    PARTS = "parts"
    """The most groups."""


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    MAX = "max"
    EXACT = "exact"
    """As long as it takes to prove that no guess is better."""


class Vocabulary(StrEnum):
    """The words that the solver may play."""

    EVERYDAY = "everyday"
    """A rarer one only when it is the only safe guess, or one of the last two candidates."""
    ALL = "all"


class Cancelled(Exception):
    """The caller asked the solver to stop."""


class Suggestion(NamedTuple):
    guess: str
    expected: float
    """The guesses still to make, this one included. A lost round counts as all its tries."""
    risk: float
    """The chance of running out of tries."""
    information: float
    """In bits."""
    groups: int
    """How many replies it can get."""
    largest_group: int
    chance: float
    """Of being the secret."""

    @property
    def candidate(self) -> bool:
        return self.chance > 0


class Advice(NamedTuple):
    suggestions: tuple[Suggestion, ...]
    """The best first."""
    progress: float
    """From 0 to 1. The last advice for a position has 1."""
    sampled: bool
    """Whether it rests on a sample of the candidates or guesses, which makes it an estimate."""
    proved: bool = False
    """Whether it is certain that no guess of the vocabulary is better than the first."""


class Placing(NamedTuple):
    """A guess and its whole games, one for each candidate. A lost game counts as all its tries."""

    suggestion: Suggestion
    total: float
    lost: float
    """Both are whole numbers if the candidates are equally likely."""
    proved: bool
    """Whether it is certain that no play after this guess does better."""


class Checkpoint(NamedTuple):
    """How far a proof across guesses has come. It can be resumed from here."""

    problem: str
    """A digest of the rules, the words and the position."""
    exact: dict[str, int]
    floors: dict[str, int]
    """The prover's costs of the guesses that are settled, and floors for those that are refuted."""


class Placings(NamedTuple):
    best: tuple[Placing, ...]
    progress: float
    sampled: bool
    proved: bool = False
    """Whether it is certain that no other guess is better than any of these."""
    checkpoint: Checkpoint | None = None
    """Only from a proof."""
    unsettled: int = 0
    """The guesses that a proof has still to settle."""

    @property
    def advice(self) -> Advice:
        suggestions = tuple(placing.suggestion for placing in self.best)
        return Advice(suggestions, self.progress, self.sampled, self.proved)


class Solution(NamedTuple):
    paths: dict[str, tuple[str, ...]]
    """For each secret, the guesses that end with it."""
    tries: int | None
    sampled: bool
    proved: bool = False
    """Whether it is certain that no play does better, from the opener if one was given."""
    unavoidable: int = 0
    """How many of all the candidates any such play is sure to lose. It may be too few."""

    @property
    def total(self) -> int:
        return sum(map(len, self.paths.values()))

    @property
    def mean(self) -> float:
        return self.total / len(self.paths) if self.paths else 0

    @property
    def worst(self) -> int:
        return max(map(len, self.paths.values()), default=0)

    @property
    def lost(self) -> int:
        return sum(len(path) > (self.tries or len(path)) for path in self.paths.values())
