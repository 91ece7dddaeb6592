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
    """How much work the search may do. More effort takes longer, and may find better guesses."""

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
    """A guess, with its expected guesses, its risk, and how it splits the candidates."""

    guess: str
    expected: float
    """The mean number of guesses still to make, with this one. A loss counts as all its tries."""
    risk: float
    """The chance of running out of tries."""
    information: float
    """The information that its reply gives on average, in bits."""
    groups: int
    """The number of different replies that it can get."""
    largest_group: int
    """The most candidates that a reply can leave."""
    chance: float
    """The chance that it is the secret."""
    win_chance: float | None = None
    """In the coach's advice for a duel or a match, the chance of winning that with this guess."""

    @property
    def candidate(self) -> bool:
        """Whether the guess could be the secret."""
        return self.chance > 0


class Advice(NamedTuple):
    """The best guesses that the solver has found so far for a position."""

    suggestions: tuple[Suggestion, ...]
    """The guesses, the best first."""
    progress: float
    """How far the work has come, from 0 to 1. The last advice for a position has 1."""
    sampled: bool
    """Whether it rests on a sample of the candidates or guesses, which makes it an estimate."""
    proved: bool = False
    """Whether it is certain that no guess of the vocabulary is better than the first."""


class Placing(NamedTuple):
    """One entry in a ranking of guesses by whole games.

    The solver plays one game against each candidate, and starts every game with this guess.
    """

    suggestion: Suggestion
    total: float
    """The number of guesses in all those games. A lost game counts as all its tries."""
    lost: float
    """The games lost. This and `total` are whole numbers if the candidates are equally likely."""
    proved: bool
    """Whether it is certain that no play after this guess does better."""


class Checkpoint(NamedTuple):
    """The saved state of a proof of the best guesses, from which the proof can be resumed."""

    problem: str
    """A hash of the rules, the words and the position, to detect a checkpoint of another proof."""
    exact: dict[str, int]
    """For each guess whose exact cost is known, that cost in the prover's whole-number units."""
    floors: dict[str, int]
    """For each guess that is proved not to be among the best, a lower bound on its cost."""


class Placings(NamedTuple):
    """The best few guesses found so far, ranked by the results of whole games that they start."""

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
    """The number of guesses that a proof has neither costed exactly nor ruled out yet."""

    @property
    def advice(self) -> Advice:
        """The same ranking as `Advice`, which omits the results of each guess's whole games."""
        suggestions = tuple(placing.suggestion for placing in self.best)
        return Advice(suggestions, self.progress, self.sampled, self.proved)


class Totals(NamedTuple):
    """What some games come to. A game that ran out of tries was still played until it was won."""

    guess_counts: list[int]
    """The number of guesses in each game."""
    tries: int | None

    @property
    def total(self) -> int:
        """The number of guesses in all the games together."""
        return sum(self.guess_counts)

    @property
    def mean(self) -> float:
        """The average number of guesses in a game, or 0 if no game was played."""
        return self.total / len(self.guess_counts) if self.guess_counts else 0

    @property
    def worst(self) -> int:
        """The number of guesses in the longest game."""
        return max(self.guess_counts, default=0)

    @property
    def lost(self) -> int:
        """The number of games that took more guesses than there are tries."""
        if not self.tries:
            return 0
        return sum(1 for guess_count in self.guess_counts if guess_count > self.tries)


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
    """A lower bound on how many of all the candidates any such play must lose."""

    @property
    def totals(self) -> Totals:
        return Totals([len(path) for path in self.paths.values()], self.tries)

    @property
    def total(self) -> int:
        return self.totals.total

    @property
    def mean(self) -> float:
        return self.totals.mean

    @property
    def worst(self) -> int:
        return self.totals.worst

    @property
    def lost(self) -> int:
        return self.totals.lost
