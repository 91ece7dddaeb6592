"""What the solver is asked for, and what it answers. Nothing here needs numpy."""

from enum import StrEnum
from typing import NamedTuple


class Strategy(StrEnum):
    """A way of choosing a guess. A group is the candidates that give a guess the same reply."""

    SEARCH = "search"
    """Look ahead for the fewest expected guesses, without running out of tries."""
    ENTROPY = "entropy"
    """Gain the most information."""
    SPREAD = "spread"
    """Make the most even groups, by the standard deviation of their sizes."""
    LETTERS = "letters"
    """Play the commonest letters among the candidates."""
    MINIMAX = "minimax"
    """Make the largest group as small as possible."""
    PARTS = "parts"
    """Make the most groups."""


class Effort(StrEnum):
    """How hard the search works."""

    QUICK = "quick"
    NORMAL = "normal"
    MAX = "max"
    EXACT = "exact"
    """Take as long as is needed to prove that no guess is better."""


class Vocabulary(StrEnum):
    """The words that the solver may play."""

    EVERYDAY = "everyday"
    """Play a rarer word only if it is the only safe guess, or one of the last two candidates."""
    ALL = "all"


class Cancelled(Exception):
    """The caller asked the solver to stop."""


class Suggestion(NamedTuple):
    """A guess, with the solver's figures for it."""

    guess: str
    expected: float
    """The guesses still to make, this one included. A lost round counts as all its tries."""
    risk: float
    """The chance of running out of tries."""
    information: float
    """What its reply tells on average, in bits."""
    groups: int
    """How many replies it can get."""
    largest_group: int
    """The most candidates that a reply can leave."""
    chance: float
    """The chance that it is the secret."""

    @property
    def candidate(self) -> bool:
        """Whether the guess could be the secret."""
        return self.chance > 0


class Advice(NamedTuple):
    """The solver's best guesses for a position, as far as it has thought."""

    suggestions: tuple[Suggestion, ...]
    """The guesses, the best first."""
    progress: float
    """How far the work has come, from 0 to 1. The last advice for a position has 1."""
    sampled: bool
    """Whether it rests on a sample of the candidates or guesses, which makes it an estimate."""
    proved: bool = False
    """Whether it is certain that no guess of the vocabulary is better than the first."""


class Placing(NamedTuple):
    """A guess, and how whole games that begin with it go. There is a game for each candidate."""

    suggestion: Suggestion
    total: float
    """The guesses in all those games. A lost game counts as all its tries."""
    lost: float
    """The games lost. This and `total` are whole numbers if the candidates are equally likely."""
    proved: bool
    """Whether it is certain that no play after this guess does better."""


class Checkpoint(NamedTuple):
    """How far a proof across guesses has come. It can be resumed from here."""

    problem: str
    """A digest of the rules, the words and the position."""
    exact: dict[str, int]
    """The prover's cost of each guess that is settled."""
    floors: dict[str, int]
    """The least that each refuted guess can cost."""


class Placings(NamedTuple):
    """The best few guesses by their whole games, as far as the solver has thought."""

    best: tuple[Placing, ...]
    progress: float
    """How far the work has come, from 0 to 1."""
    sampled: bool
    """Whether it rests on a sample of the candidates or guesses, which makes it an estimate."""
    proved: bool = False
    """Whether it is certain that no other guess is better than any of these."""
    checkpoint: Checkpoint | None = None
    """Where the proof can be resumed, if this comes from a proof."""
    unsettled: int = 0
    """The guesses that a proof has still to settle."""

    @property
    def advice(self) -> Advice:
        """The same guesses as `Advice`, without their totals."""
        suggestions = tuple(placing.suggestion for placing in self.best)
        return Advice(suggestions, self.progress, self.sampled, self.proved)


class Solution(NamedTuple):
    """The solver's game against each of many secrets."""

    paths: dict[str, tuple[str, ...]]
    """For each secret, the guesses that end with it."""
    tries: int | None
    sampled: bool
    """Whether any guess was chosen from a sample."""
    proved: bool = False
    """Whether it is certain that no play does better, from the opener if one was given."""
    unavoidable: int = 0
    """How many of all the candidates any such play is sure to lose. It may be too few."""

    @property
    def total(self) -> int:
        """The number of guesses in all the games together."""
        return sum(map(len, self.paths.values()))

    @property
    def mean(self) -> float:
        """The average number of guesses in a game."""
        return self.total / len(self.paths) if self.paths else 0

    @property
    def worst(self) -> int:
        """The number of guesses in the longest game."""
        return max(map(len, self.paths.values()), default=0)

    @property
    def lost(self) -> int:
        """The number of games that took more guesses than there are tries."""
        if not self.tries:
            return 0
        return sum(1 for path in self.paths.values() if len(path) > self.tries)
