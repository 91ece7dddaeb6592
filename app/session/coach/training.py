"""Training: sets of puzzles, and the rating that they earn. It counts in no game's statistics."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum
from functools import partial
from operator import attrgetter
from random import Random

from app.session.coach.puzzle import USUAL_CHANCES, USUAL_HINTS, Puzzle
from app.session.coach.review import Review
from app.session.player import Player
from app.session.work import Stop, never, new_coach
from app.storage.trials import first_rating, read_trials, save_trial
from app.text import puzzles
from core import OPTIONS, Board, Game, GameError, Mode, Refusal, Setup, Vocabulary
from core.coach.drill_maker import DrillMaker
from core.coach.drill_positions import board_counts_for
from core.coach.drills import Drill, Task
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY, Lesson
from core.history.insights import FINE_MARGINS, CostlyGuess, habits
from core.history.stats import Played
from core.history.training import Trial, is_due, ratings


class TrainingKind(StrEnum):
    """What a set of puzzles is made of. The values are stored with each result."""

    MIXED = "mixed"
    """Each task in turn."""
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

    MISTAKES = "mistakes"
    """Turns from the player's own games."""
    HABIT = "habit"
    """Positions that invite one bad habit. It is asked for by naming the habit."""


KINDS = tuple(kind.value for kind in TrainingKind if kind is not TrainingKind.HABIT)
"""The kinds that a player can ask for by name."""
_NO_DRILLS = (Lesson.GOOD, Lesson.RACE)  # a puzzle has no rival
HABITS = (*(lesson.value for lesson in Lesson if lesson not in _NO_DRILLS), FINE_MARGINS)
"""The habits that can be trained."""

PUZZLES_IN_A_SET = 10
RUSH_TIME = timedelta(minutes=3)
MISSES = 3
"""The number of failed puzzles that ends a rush."""

_MIXED_TASKS = (Task.SPLIT, Task.RECALL, Task.MIDDLE, Task.ONLY, Task.FINISH, Task.TRAP)
_RUSH_TASKS = (Task.ONLY, Task.SPLIT, Task.TRAP)

# A puzzle's level is in rating points.
_LEVEL_BELOW_PLAYER = 100  # so that they solve more than they miss
_RUSH_FIRST_LEVEL = 500
_RUSH_LEVEL_PER_SOLVED = 80
_DAILY_LEVEL = 1200
_UNRATED = 0  # a puzzle with this rating doesn't change the player's rating

_LEAST_COST_TO_REPLAY = 0.2  # in guesses lost
_RECENT_ROUNDS_FOR_USUAL_MODE = 50


class Trainer:
    """Deals sets of training puzzles to one player, and keeps their puzzle rating in one game.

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
        """Load the player's past results in this game, and begin a set of puzzles.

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
        self._trials = [trial for trial in read_trials(player.history) if trial.game is self.game]
        """The stored result of each puzzle that the player has tried in this game, oldest first."""
        self.ratings = ratings(first_rating(player.history, self.game), self._trials)
        """Every rating that the player has had in this game, from the first to the latest."""
        self.begin()

    def begin(self) -> None:
        """Begin a new set of puzzles."""
        self.scores: list[float] = []
        """The score of each puzzle of this set so far."""
        self._rating_at_start = self.rating
        self._best_rush_at_start = self.best_rush
        self._started: datetime | None = None
        """When a timed rush's first puzzle was dealt."""
        self._replayed_in_set: set[str] = set()
        """The keys of the past mistakes that have come up in this set."""

    # How the set stands

    @property
    def rating(self) -> float:
        """The player's current rating in this game."""
        return self.ratings[-1].points

    @property
    def best_rush(self) -> int:
        """The most puzzles that the player has solved in one timed rush, in this game and mode."""
        rushes = self._trials_of(TrainingKind.RUSH)
        # A stored rush has its mode as its subject, and its count of solved puzzles as its score.
        scores = [rush.score for rush in rushes if rush.subject == self.setup.mode]
        return int(max(scores, default=0))

    def _trials_of(self, kind: TrainingKind) -> list[Trial]:
        """Return the player's stored results in one kind of training, oldest first."""
        return [trial for trial in self._trials if trial.kind == kind]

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
    def _is_rush(self) -> bool:
        return self.kind is TrainingKind.RUSH

    @property
    def _solved_count(self) -> int:
        """The number of puzzles in this set that scored more than zero."""
        return len(self.scores) - self.scores.count(0)

    @property
    def length(self) -> int:
        """The number of puzzles in a set."""
        # There is one daily puzzle, and a first guess is always made on the same empty board.
        has_one_position = self.kind is TrainingKind.DAILY or self.habit == Lesson.OPENER
        return 1 if has_one_position else PUZZLES_IN_A_SET

    @property
    def time_left(self) -> timedelta | None:
        """The time left in a timed rush, or None for any other kind of training.

        The clock starts when the first puzzle is dealt.
        """
        if not self._is_rush:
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
        """Whether the set has ended. A timed rush ends when time is up, or at `MISSES` failures."""
        if self._is_rush:
            failure_count = self.scores.count(0)
            return self._time_is_up or failure_count >= MISSES
        return len(self.scores) >= self.length

    @property
    def summary(self) -> str:
        """A sentence or two on how the set went."""
        if self._is_rush:
            return puzzles.rush_summary(self._solved_count, self._best_rush_at_start)
        rating_change = round(self.rating) - round(self._rating_at_start)
        return puzzles.set_summary(self.scores, rating_change, self.rating)

    # Dealing

    def deal(self, stop: Stop) -> Iterator[Puzzle]:
        """Yield the next puzzle, after beginning a new set if the last one is over.

        There is only one. This is a generator so that it can be run as slow work in a thread.
        """
        if self.over:
            self.begin()
        match self.kind:
            case TrainingKind.MISTAKES:
                yield self._mistake_puzzle(stop)
            case TrainingKind.DAILY:
                yield self._daily_puzzle(stop)
            case TrainingKind.RUSH:
                yield self._rush_puzzle(stop)
            case TrainingKind.HABIT:
                yield self._habit_puzzle(stop)
            case _:
                yield self._task_puzzle(stop)

    @property
    def _level(self) -> float:
        """The rating of a puzzle that suits the player."""
        return self.rating - _LEVEL_BELOW_PLAYER

    def _drill_maker(self, stop: Stop) -> DrillMaker:
        """Return a maker of random drills in the player's own set-up and vocabulary.

        Every word that can be guessed counts as a possible secret.
        """
        rules = self.player.library.rules(self.setup, any_word=True)
        coach = new_coach(stop, self.player.settings.vocabulary)
        rng = self.player.rng
        if not self.needs_several_boards:
            return DrillMaker(rules, self.setup.tries, coach, rng)
        board_count = rng.choice(board_counts_for(Lesson(self.habit)))
        setup = self.setup.changed(boards=board_count)
        return DrillMaker(rules, setup.tries, coach, rng, board_count)

    def _task_puzzle(self, stop: Stop) -> Puzzle:
        """Return a random puzzle with the task that is being trained.

        In mixed training, the tasks take turns.
        """
        if self.kind is TrainingKind.MIXED:
            task = _MIXED_TASKS[len(self._trials) % len(_MIXED_TASKS)]
        else:
            task = Task(self.kind.value)
        drill = self._drill_maker(stop).drill(task, self._level)
        return self._make_puzzle(drill, puzzles.question(drill))

    def _rush_puzzle(self, stop: Stop) -> Puzzle:
        """Return the next puzzle of a timed rush, and start the clock if it is the first.

        The puzzles get harder with each one solved. They don't affect the player's rating. Making
        one is slow, and is cancelled if the function `stop` returns True.
        """
        attempt_count = len(self.scores)
        task = _RUSH_TASKS[attempt_count % len(_RUSH_TASKS)]  # the tasks take turns
        level = _RUSH_FIRST_LEVEL + _RUSH_LEVEL_PER_SOLVED * self._solved_count
        drill = self._drill_maker(stop).drill(task, level)
        puzzle = self._make_puzzle(drill._replace(rating=_UNRATED), puzzles.question(drill))
        if self._started is None:
            self._started = self.player.clock()
        return puzzle

    def _habit_puzzle(self, stop: Stop) -> Puzzle:
        """Return a puzzle that tempts the player into the bad habit which is being trained.

        Its task is always `Task.MIDDLE`, which asks for a good next guess.
        """
        maker = self._drill_maker(stop)
        if self.habit == Lesson.OPENER:
            # This habit is a weak first guess, so the puzzle is an empty board.
            drill = Drill(Task.MIDDLE, (Board(maker.rules),), self.setup.tries)
        elif self.habit == FINE_MARGINS:
            # This habit is the small costs of good guesses, so any position will do.
            drill = maker.drill(Task.MIDDLE, self._level)
        else:
            drill = maker.drill(Task.MIDDLE, self._level, Lesson(self.habit))
        question = puzzles.habit_question(drill, self.habit)
        return self._make_puzzle(drill, question, subject=self.habit)

    def _daily_puzzle(self, stop: Stop) -> Puzzle:
        """Return today's puzzle, or raise a `Refusal` if the player has done it."""
        today = str(self.player.today)
        if any(trial.subject == today for trial in self._trials_of(TrainingKind.DAILY)):
            raise Refusal("You have done today's puzzle, and there is a new one at midnight")

        # Everybody must get the same puzzle, whichever mode they play. So its rows obey hard
        # mode, and its task is to name the remaining words, which no mode restricts.
        setup = self.setup
        if _has_hard_mode(self.game):
            setup = setup.changed(mode=Mode.HARD)
        rules = self.player.library.rules(setup, any_word=True)
        coach = new_coach(stop, Vocabulary.EVERYDAY)
        everybodys_rng = Random(f"{self.game} {today}")
        maker = DrillMaker(rules, setup.tries, coach, everybodys_rng)
        drill = maker.drill(Task.RECALL, _DAILY_LEVEL)
        return self._make_puzzle(drill, puzzles.question(drill), subject=today)

    def _mistake_puzzle(self, stop: Stop) -> Puzzle:
        """Return a puzzle that replays the position of one of the player's own past mistakes.

        It is the costliest mistake that is due for practice. Raise a `Refusal` if there is none.
        """
        mistake = self._worst_mistake_due()
        subject = _subject_of(mistake)
        situation = Review(self.player, mistake.record).situation(mistake.row)
        drill = Drill(Task.MIDDLE, situation.boards, situation.tries)
        # Coaches share what they find, so this search spares the player a wait at their answer.
        situation.best(stop)
        self._replayed_in_set.add(subject)
        return self._make_puzzle(drill, puzzles.mistake_question(mistake, drill), subject=subject)

    def _worst_mistake_due(self) -> CostlyGuess:
        """Return the past mistake that cost the most guesses, among those due for practice.

        Within a set, it is never from the same round as the previous puzzle. Raise a `Refusal` if
        no mistake qualifies.
        """
        mistakes = self._mistakes_due()
        if not mistakes:
            raise Refusal(f"There are no mistakes at {self.game.title()} to replay just now")
        set_has_begun = bool(self.scores)
        if set_has_begun:
            last_replayed = self._trials_of(TrainingKind.MISTAKES)[-1]
            mistakes = [
                mistake for mistake in mistakes if not _is_from_round_of(last_replayed, mistake)
            ]
        if not mistakes:
            raise Refusal("The other mistakes are from the same game, and can wait for a while")
        return max(mistakes, key=lambda mistake: mistake.verdict.guesses_lost)

    def _mistakes_due(self) -> list[CostlyGuess]:
        """Return the past mistakes that are due for practice, and haven't come up in this set.

        As in spaced repetition, a mistake is due again later each time that it is solved.
        """
        trials_by_subject: dict[str, list[Trial]] = defaultdict(list)
        for trial in self._trials:
            trials_by_subject[trial.subject].append(trial)

        now = self.player.clock()
        due = []
        for mistake in _mistakes_worth_replaying(self.player, self.game):
            subject = _subject_of(mistake)
            if subject not in self._replayed_in_set and is_due(trials_by_subject[subject], now):
                due.append(mistake)
        return due

    def _make_puzzle(self, drill: Drill, question: tuple[str, str], subject: str = "") -> Puzzle:
        """Return a `Puzzle` for a drill, with the chances and hints that this training allows.

        `subject` is stored with the score. It names the habit, the mistake or the day, if any.
        """
        # The rush and the daily puzzle are competitive, so they have no hints. A player could
        # also avoid a hint's penalty in the daily puzzle, by leaving it and starting again.
        has_hints = self.kind not in (TrainingKind.RUSH, TrainingKind.DAILY)
        return Puzzle(
            drill=drill,
            question=question,
            coach=new_coach(never, self.player.settings.vocabulary),
            count_score=partial(self._count_score, drill, subject),
            chances=1 if self._is_rush else USUAL_CHANCES,
            most_hints=USUAL_HINTS if has_hints else 0,
        )

    # Counting

    def _count_score(self, drill: Drill, subject: str, score: float) -> int:
        """Add a puzzle's score to the set, and return the change in the player's rating."""
        rating_before = self.rating
        if self._is_rush:
            self._count_rush_score(score)
        else:
            self.scores.append(score)
            self._store_trial(subject, drill.rating, score)
        return round(self.rating) - round(rating_before)

    def _count_rush_score(self, score: float) -> None:
        """Add a puzzle's score to the current timed rush, unless the time has run out.

        A new personal best is stored at once, so that it isn't lost if the player leaves.
        """
        if self._time_is_up:
            return
        self.scores.append(score)
        if self._solved_count > self.best_rush:
            # The mode is stored as the subject, because each mode has its own personal best.
            self._store_trial(
                subject=self.setup.mode, puzzle_rating=_UNRATED, score=self._solved_count
            )

    def _store_trial(self, subject: str, puzzle_rating: int, score: float) -> None:
        """Store a result in the player's history, and bring their rating up to date.

        A puzzle whose rating is `_UNRATED`, as in a timed rush, leaves the player's rating alone.
        """
        trial = Trial(
            game=self.game,
            when=self.player.clock(),
            kind=self.kind.value,
            subject=subject,
            rating=puzzle_rating,
            score=score,
        )
        save_trial(self.player.history, trial, number=len(self._trials))
        self._trials.append(trial)
        if puzzle_rating != _UNRATED:
            rating_before = self.ratings[-1]
            self.ratings.append(rating_before.after(trial))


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


def _mistakes_worth_replaying(player: Player, game: Game) -> Iterator[CostlyGuess]:
    """Yield the player's costly guesses in their reviewed rounds of a game.

    First guesses are left out, and so are those that only a race made wrong.
    """
    records = [record for record in player.history.finished() if record.setup.game is game]
    # `habits` groups the costly guesses by their cause.
    for habit in habits(records):
        if habit.lesson == Lesson.RACE:
            continue
        for mistake in habit.costly_guesses:
            if mistake.row > 0 and mistake.verdict.guesses_lost >= _LEAST_COST_TO_REPLAY:
                yield mistake


def _subject_of(mistake: CostlyGuess) -> str:
    """Return the key under which attempts at a mistake are stored: its round's id and its row."""
    return f"{mistake.record.id}:{mistake.row}"


def _is_from_round_of(trial: Trial, mistake: CostlyGuess) -> bool:
    """Whether a stored training attempt replayed a position from this mistake's round."""
    return trial.subject.startswith(f"{mistake.record.id}:")
