"""A player's stored training in one game: their rating, their bests, and what is due."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from app.session.player import Player
from app.storage.trials import first_rating, read_trials, save_trial
from core import Game, Mode
from core.history import openings
from core.history.training import UNRATED, Trial, is_due, ratings

PUZZLES_IN_A_SITTING = 10


class TrainingKind(StrEnum):
    """What a sitting's puzzles are. The values are stored with each result."""

    MIXED = "mixed"
    """Each task in turn."""
    MISTAKES = "mistakes"
    """Turns from the player's own games."""
    OPENINGS = openings.DRILL_KIND
    """Second guesses, in the lines of the player's opening book."""
    DAILY = "daily"
    """The day's one puzzle, which is the same for everybody."""
    RUSH = "rush"
    """Quick puzzles against the clock."""

    # Each of these is the `Task` of the same name, throughout.
    RECALL = "recall"
    MIDDLE = "middle"
    FINISH = "finish"
    TRAP = "trap"
    SPLIT = "split"
    ONLY = "only"

    HABIT = "habit"
    """Positions that invite one bad habit. It is asked for by naming the habit."""


class DaysPractice(NamedTuple):
    """How far today's share has got, of a kind of puzzle that keeps a schedule."""

    tried: int
    left: int


class TrainingRecord:
    """The results of the puzzles that one player has tried in one game."""

    def __init__(self, player: Player, game: Game) -> None:
        """Read the results from the player's history."""
        self.player = player
        self.game = game
        self.trials = [trial for trial in read_trials(player.history) if trial.game is game]
        """The result of each puzzle, oldest first."""
        self.ratings = ratings(first_rating(player.history, game), self.trials)
        """Every rating that the player has had in this game, from the first to the latest."""
        self._trials_by_subject: dict[str, list[Trial]] = defaultdict(list)
        for trial in self.trials:
            self._trials_by_subject[trial.subject].append(trial)

    @property
    def has_done_daily(self) -> bool:
        """Whether the player has tried today's puzzle."""
        return bool(self._trials_by_subject.get(str(self.player.today)))

    def best_rush(self, mode: Mode) -> int:
        """Return the most puzzles that the player has solved in one rush in this mode."""
        # A stored rush has its mode as its subject, and its count of solved puzzles as its score.
        rushes = self._trials_by_subject.get(mode, [])
        return int(max((rush.score for rush in rushes), default=0))

    def is_due(self, subject: str) -> bool:
        """Whether it is time to set the puzzle about this subject, by spaced repetition."""
        return is_due(self._trials_by_subject.get(subject, []), self.player.clock())

    def days_practice(self, kind: TrainingKind, due_count: int) -> DaysPractice:
        """Return today's share of the puzzles that are due, which is a sitting's worth at most.

        A long history has hundreds that are due, and asking for them all would put anybody off.
        """
        now = self.player.clock()
        times = [trial.when.astimezone(now.tzinfo) for trial in self.trials if trial.kind == kind]
        tried = sum(time.date() == now.date() for time in times)
        left_in_sitting = max(PUZZLES_IN_A_SITTING - tried, 0)
        return DaysPractice(tried, left=min(due_count, left_in_sitting))

    def points_for(self, puzzle_rating: int, credit: float) -> int:
        """Return how far the rating would move, if a puzzle earned this share of its full gain."""
        rating = self.ratings[-1]
        trial = self._trial(TrainingKind.MIXED, "", puzzle_rating, credit)  # any kind rates alike
        return round(rating.after(trial).points) - round(rating.points)

    def add(self, kind: TrainingKind, subject: str, puzzle_rating: int, credit: float) -> None:
        """Store a result, and bring the rating up to date."""
        trial = self._trial(kind, subject, puzzle_rating, credit)
        save_trial(self.player.history, trial, number=len(self.trials))
        self.trials.append(trial)
        self._trials_by_subject[subject].append(trial)
        if puzzle_rating != UNRATED:
            self.ratings.append(self.ratings[-1].after(trial))

    def _trial(self, kind: TrainingKind, subject: str, puzzle_rating: int, credit: float) -> Trial:
        return Trial(
            game=self.game,
            when=self.player.clock(),
            kind=kind.value,
            subject=subject,
            rating=puzzle_rating,
            score=self.ratings[-1].score_for(puzzle_rating, credit),
        )
