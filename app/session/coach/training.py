"""Training: sittings of puzzles, and the misses to revisit. It counts in no game's statistics."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from operator import attrgetter
from typing import Self

from app.session.coach.exercises import Exercise, ExerciseMaker
from app.session.coach.opening_drills import book_to_drill, lines_due, opening_exercise
from app.session.coach.past_mistakes import mistake_exercises, mistakes_due
from app.session.coach.puzzle import USUAL_CHANCES, USUAL_HINTS, Puzzle
from app.session.coach.training_record import PUZZLES_IN_A_SITTING, TrainingKind, TrainingRecord
from app.session.player import Player
from app.session.work import Stop, never, new_coach
from app.text import training
from core import OPTIONS, Game, GameError, Mode, Refusal, Setup
from core.coach.drills import Task, best_guess
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY, Lesson
from core.history import openings
from core.history.insights import FINE_MARGINS
from core.history.stats import Played
from core.history.training import UNRATED, Rating

KINDS = tuple(kind.value for kind in TrainingKind if kind is not TrainingKind.HABIT)
"""The kinds that a player can ask for by name."""
_NO_DRILLS = (Lesson.GOOD, Lesson.RACE)  # a puzzle has no rival
HABITS = (*(lesson.value for lesson in Lesson if lesson not in _NO_DRILLS), FINE_MARGINS)
"""The habits that can be trained."""

RUSH_TIME = timedelta(minutes=3)
MISSES = 3
"""The number of failed puzzles that ends a rush."""

_MIXED_TASKS = (Task.SPLIT, Task.RECALL, Task.MIDDLE, Task.ONLY, Task.FINISH, Task.TRAP)
_RUSH_TASKS = (Task.ONLY, Task.SPLIT, Task.TRAP)

# A puzzle's level is in rating points.
_LEVEL_BELOW_PLAYER = 100  # so that they solve more than they miss
_RUSH_FIRST_LEVEL = 500
_RUSH_LEVEL_PER_SOLVED = 80

_RECENT_ROUNDS_FOR_USUAL_MODE = 50


class Trainer:
    """Deals sittings of training puzzles to one player, and keeps their puzzle rating in one game.

    `kind` names a `TrainingKind`, and `habit` a bad habit to train. An action that isn't possible
    raises `GameError`.
    """

    def __init__(
        self,
        player: Player,
        game: Game,
        kind: str = TrainingKind.MIXED,
        language: str | None = None,
        hard: bool | None = None,
        habit: str = "",
    ) -> None:
        """Load the player's past results in this game, and begin a sitting.

        `habit` names a recurring mistake to practise avoiding, such as a weak first guess. If it is
        given, `kind` is ignored. If `language` or `hard` is None, the player's usual one is used.
        """
        if habit and habit not in HABITS:
            raise GameError(f"{habit!r} isn't a habit. These are: {', '.join(HABITS)}")
        if kind not in KINDS:
            raise GameError(f"{kind!r} isn't a kind of training. These are: {', '.join(KINDS)}")
        self.player = player
        self.game = Game(game)
        self.habit = habit
        self.kind = TrainingKind.HABIT if habit else TrainingKind(kind)
        if self.needs_several_boards:
            _require_several_boards_allowed(self.game, hard=bool(hard))
            hard = False
        self.setup = _training_setup(player, self.game, language, hard)
        self.record = TrainingRecord(player, self.game)
        self.begin()

    @classmethod
    def for_opening_book(cls, player: Player, setup: Setup) -> Self:
        """Return a trainer of the lines in the player's opening book for this set-up."""
        trainer = cls(player, setup.game, TrainingKind.OPENINGS, hard=False)
        trainer.setup = setup
        return trainer

    def begin(self) -> None:
        """Begin a new sitting."""
        self.scores: list[float] = []
        """The score of each puzzle of this sitting so far."""
        self.misses: list[Exercise] = []
        """The puzzles of this sitting that scored nothing."""
        self.is_revisit = False
        """Whether this sitting goes over the misses of the last. Its results aren't stored."""
        self._planned: list[Exercise] = []
        """All the sitting's puzzles, in the kinds that choose them at the start."""
        self._rating_at_start = self.rating
        self._best_rush_at_start = self.record.best_rush(self.setup.mode)
        self._started: datetime | None = None
        """When a rush's first puzzle was dealt."""

    @property
    def can_revisit(self) -> bool:
        """Whether the sitting has ended with some misses."""
        return self.over and bool(self.misses)

    def revisit(self) -> None:
        """Begin a sitting of the puzzles that were missed in the one that has just ended."""
        if not self.can_revisit:
            raise Refusal("Misses can be revisited at the end of a sitting that has some")
        misses = self.misses
        self.begin()
        self._planned = misses
        self.is_revisit = True

    # Other sittings

    def of_kind(self, kind: TrainingKind) -> "Trainer":
        """Return a trainer of another kind of puzzle, in the same game, language and mode."""
        # If this training offered no choice of mode, the next is in the player's usual one.
        hard = self._is_hard if self.has_hard_mode else None
        return Trainer(self.player, self.game, kind, self.setup.language, hard)

    def in_game(self, game: Game) -> "Trainer":
        """Return a trainer of the same kind in another game. A habit gives way to mixed puzzles."""
        return Trainer(self.player, game, self._listed_kind)

    def in_other_mode(self) -> "Trainer":
        """Return a trainer like this one, with hard mode turned on or off."""
        return Trainer(
            self.player,
            self.game,
            kind=self._listed_kind,
            language=self.setup.language,
            hard=not self._is_hard,
            habit=self.habit,
        )

    @property
    def _is_hard(self) -> bool:
        return self.setup.mode is not Mode.NORMAL

    @property
    def _listed_kind(self) -> TrainingKind:
        """This training's kind, or mixed if it is of a habit, which isn't among the `KINDS`."""
        return TrainingKind.MIXED if self.habit else self.kind

    # How the sitting stands

    @property
    def ratings(self) -> list[Rating]:
        """Every rating that the player has had in this game, from the first to the latest."""
        return self.record.ratings

    @property
    def rating(self) -> float:
        """The player's current rating in this game."""
        return self.ratings[-1].points

    @property
    def has_notes(self) -> bool:
        """Whether the player can keep notes of which letters or colours are in the secret.

        Notes are offered only in games whose feedback is a count, such as Jotto.
        """
        rules = self.player.library.rules(self.setup, any_word=True)
        return not rules.marks_each_place

    @property
    def needs_several_boards(self) -> bool:
        """Whether the habit that is being trained shows only on several boards."""
        return self.habit in SEVERAL_BOARDS_ONLY

    @property
    def has_hard_mode(self) -> bool:
        """Whether this training can be done in hard mode."""
        return _has_hard_mode(self.game) and not self.needs_several_boards

    @property
    def is_rush(self) -> bool:
        """Whether the sitting is against the clock. Revisiting a rush's misses isn't."""
        return self.kind is TrainingKind.RUSH and not self.is_revisit

    @property
    def solved_count(self) -> int:
        """The number of puzzles in this sitting that scored more than zero."""
        return len(self.scores) - len(self.misses)

    @property
    def length(self) -> int:
        """The number of puzzles in the sitting."""
        if self._planned:
            return len(self._planned)
        # There is one daily puzzle, and a first guess is always made on the same empty board.
        has_one_position = self.kind is TrainingKind.DAILY or self.habit == Lesson.OPENER
        return 1 if has_one_position else PUZZLES_IN_A_SITTING

    def place_of(self, puzzle: Puzzle) -> int:
        """Return the number in the sitting, from one, of the puzzle that was last dealt."""
        # A puzzle is scored at its first wrong answer, so `scores` may include it already.
        is_scored = puzzle.score is not None
        return len(self.scores) if is_scored else len(self.scores) + 1

    @property
    def time_left(self) -> timedelta | None:
        """The time left in a timed rush, or None for any other kind of training.

        The clock starts when the first puzzle is dealt.
        """
        if not self.is_rush:
            return None
        if self._started is None:
            return RUSH_TIME
        elapsed = self.player.clock() - self._started
        return max(RUSH_TIME - elapsed, timedelta(0))

    @property
    def _time_is_up(self) -> bool:
        """Whether this is a timed rush with no time left."""
        return self.time_left == timedelta(0)

    @property
    def over(self) -> bool:
        """Whether the sitting has ended. A rush ends when time is up, or at `MISSES` failures."""
        if self.is_rush:
            return self._time_is_up or len(self.misses) >= MISSES
        return len(self.scores) >= self.length

    @property
    def summary(self) -> str:
        """A sentence or two on how the sitting went."""
        if self.is_revisit:
            return training.revisit_summary(self.scores)
        if self.is_rush:
            return training.rush_summary(self.solved_count, self._best_rush_at_start)
        rating_change = round(self.rating) - round(self._rating_at_start)
        return training.sitting_summary(self.scores, rating_change, self.rating)

    def waiting(self, stop: Stop = never) -> dict[TrainingKind, int]:
        """Return the number of puzzles that are due today, in each kind that keeps a schedule."""
        book = book_to_drill(self.player, self.setup, stop)
        line_count = len(lines_due(book, self.record)) if book else 0
        mistake_count = len(mistakes_due(self.record))
        mistakes = self.record.days_practice(TrainingKind.MISTAKES, mistake_count)
        lines = self.record.days_practice(TrainingKind.OPENINGS, line_count)
        return {
            TrainingKind.MISTAKES: mistakes.left,
            TrainingKind.OPENINGS: lines.left,
            TrainingKind.DAILY: 0 if self.record.has_done_daily else 1,
        }

    # Dealing

    def deal(self, stop: Stop) -> Iterator[Puzzle]:
        """Yield the next puzzle, after beginning a new sitting if the last one is over.

        There is only one. This is a generator so that it can be run as slow work in a thread.
        """
        if self.over:
            self.begin()
        if not self._planned:
            self._planned = self._plan(stop)
        exercise = self._next_planned(stop) if self._planned else self._make_exercise(stop)
        if self.is_rush and self._started is None:
            self._started = self.player.clock()
        yield self._make_puzzle(exercise)

    def _plan(self, stop: Stop) -> list[Exercise]:
        """Return all the sitting's puzzles if they come from the player's games, or else none.

        Raise a `Refusal` if they should, and none is due.
        """
        if self.kind is TrainingKind.MISTAKES:
            return self._plan_mistakes()
        if self.kind is TrainingKind.OPENINGS:
            return self._plan_openings(stop)
        return []

    def _plan_mistakes(self) -> list[Exercise]:
        exercises = mistake_exercises(self.record, PUZZLES_IN_A_SITTING)
        if not exercises:
            raise Refusal(f"There are no mistakes at {self.game.title()} to replay just now")
        return exercises

    def _plan_openings(self, stop: Stop) -> list[Exercise]:
        if self.game is not openings.GAME:
            raise Refusal(f"Only {openings.GAME.title()} has an opening book")
        book = book_to_drill(self.player, self.setup, stop)
        if book is None:
            raise Refusal(
                "You have no opening book in this mode yet. "
                "It grows from reviewed games that begin with the same word"
            )
        self.setup = book.setup
        lines = lines_due(book, self.record)[:PUZZLES_IN_A_SITTING]
        if not lines:
            raise Refusal("No line of your opening book is due just now")
        return [opening_exercise(self.player, line) for line in lines]

    def _next_planned(self, stop: Stop) -> Exercise:
        """Return the first of the planned puzzles that hasn't been scored."""
        exercise = self._planned[len(self.scores)]
        # Coaches share what they find, so this search spares the player a wait at their answer.
        coach = new_coach(stop, self.player.settings.vocabulary)
        best_guess(coach, exercise.drill.boards, exercise.drill.tries)
        return exercise

    def _make_exercise(self, stop: Stop) -> Exercise:
        """Return a new puzzle of the kind that is being trained, at a level that suits."""
        maker = ExerciseMaker(self.player, self.setup, stop)
        level = self.rating - _LEVEL_BELOW_PLAYER
        match self.kind:
            case TrainingKind.DAILY if self.record.has_done_daily:
                raise Refusal("You have done today's puzzle, and there is a new one at midnight")
            case TrainingKind.DAILY:
                return maker.for_today()
            case TrainingKind.HABIT:
                return maker.for_habit(self.habit, level)
            case TrainingKind.RUSH:
                task = _RUSH_TASKS[len(self.scores) % len(_RUSH_TASKS)]
                rush_level = _RUSH_FIRST_LEVEL + _RUSH_LEVEL_PER_SOLVED * self.solved_count
                return maker.for_task(task, rush_level)
            case TrainingKind.MIXED:
                task = _MIXED_TASKS[len(self.record.trials) % len(_MIXED_TASKS)]
                return maker.for_task(task, level)
        return maker.for_task(Task(self.kind.value), level)

    def _make_puzzle(self, exercise: Exercise) -> Puzzle:
        """Return a puzzle with the chances and hints that this training allows."""
        # The rush and the daily puzzle are competitive, so they have no hints. A player could
        # also avoid a hint's penalty in the daily puzzle, by leaving it and starting again.
        is_contest = self.kind in (TrainingKind.RUSH, TrainingKind.DAILY) and not self.is_revisit
        puzzle_rating = UNRATED if self.is_revisit or self.is_rush else exercise.drill.rating
        points_for = None
        if puzzle_rating != UNRATED:
            points_for = partial(self.record.points_for, puzzle_rating)
        return Puzzle(
            drill=exercise.drill,
            question=exercise.question,
            coach=new_coach(never, self.player.settings.vocabulary),
            count_score=partial(self._count_score, exercise),
            chances=1 if self.is_rush else USUAL_CHANCES,
            most_hints=0 if is_contest else USUAL_HINTS,
            points_for=points_for,
        )

    # Counting

    def _count_score(self, exercise: Exercise, score: float) -> int:
        """Add a puzzle's score to the sitting, and return the change in the player's rating."""
        if self._time_is_up:
            return 0
        self.scores.append(score)
        if score == 0:
            self.misses.append(exercise)

        rating_before = self.rating
        if self.is_rush:
            self._store_any_best_rush()
        elif not self.is_revisit:  # the player has just seen those answers
            self.record.add(self.kind, exercise.subject, exercise.drill.rating, score)
        return round(self.rating) - round(rating_before)

    def _store_any_best_rush(self) -> None:
        """Store a new personal best at once, so that it isn't lost if the player leaves."""
        mode = self.setup.mode
        if self.solved_count > self.record.best_rush(mode):
            self.record.add(self.kind, mode, UNRATED, self.solved_count)


def _training_setup(player: Player, game: Game, language: str | None, hard: bool | None) -> Setup:
    """Return the set-up to train in: the game's default options, in this language and mode.

    If `language` or `hard` is None, it follows what the player usually plays.
    """
    setup = Setup(game, language=language) if language else player.settings.standard(game)
    if hard is None:
        hard = _has_hard_mode(game) and _mostly_plays_hard(player, game)
    return setup.changed(mode=Mode.HARD) if hard else setup


def _require_several_boards_allowed(game: Game, *, hard: bool) -> None:
    """Raise `GameError` if a habit of several boards can't be trained in this game and mode."""
    if "boards" not in OPTIONS[game]:
        raise GameError(f"That is a habit of several boards, and {game.title()} has only one")
    if hard:
        raise GameError("That is a habit of several boards, which have no hard mode")


def _has_hard_mode(game: Game) -> bool:
    return "mode" in OPTIONS[game]


def _mostly_plays_hard(player: Player, game: Game) -> bool:
    """Whether more than half of the player's recent rounds of a game were in a harder mode."""
    everything: list[Played] = [*player.history.results(), *player.history.finished()]
    of_game = [played for played in everything if played.setup.game is game]
    recent = sorted(of_game, key=attrgetter("day"))[-_RECENT_ROUNDS_FOR_USUAL_MODE:]
    hard = [played for played in recent if played.setup.mode is not Mode.NORMAL]
    return len(hard) > len(recent) / 2
