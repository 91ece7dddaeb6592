"""Training: a sitting of puzzles, and what comes of it. It counts in no game's statistics."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from random import Random

from app.session.coach.puzzle import Puzzle
from app.session.coach.review import Review
from app.session.player import Player
from app.session.work import Stop, appraiser, never
from app.storage.trials import first_rating, read_trials, save_trial
from app.text import puzzles as say
from core import Board, Game, GameError, Mode, Refusal, Setup, Vocabulary
from core.coach.drills import Drill, DrillMaker, Task
from core.coach.lessons import Lesson
from core.history.insights import FINE_MARGINS, Slip, habits
from core.history.stats import Played
from core.history.training import Trial, is_due, ratings

KINDS = tuple(say.KIND_NAMES)
HABITS = (*(lesson.value for lesson in Lesson if lesson is not Lesson.GOOD), FINE_MARGINS)
SITTING = 10
RUSH, MISSES = timedelta(minutes=3), 3

_MIXED = Task.SPLIT, Task.RECALL, Task.MIDDLE, Task.ONLY, Task.FINISH, Task.TRAP
_QUICK = Task.ONLY, Task.SPLIT, Task.TRAP
_KINDNESS = 100  # rating points below the player's, so that they solve more than they miss
_RUSH_FROM, _RUSH_STEP, _DAILY_LEVEL = 500, 80, 1200
_MISTAKE = 0.2  # the cost from which a turn is worth replaying
_RECENT = 50  # games, which say what mode the player mostly plays


class Trainer:
    """What can't be done raises `GameError`."""

    def __init__(
        self,
        player: Player,
        game: Game,
        kind: str = "mixed",
        language: str | None = None,
        hard: bool | None = None,
        habit: str = "",
    ) -> None:
        """A `habit` takes the place of a kind. By default the language and mode are the usual."""
        if habit and habit not in HABITS:
            raise GameError(f"{habit!r} isn't a habit. These are: {', '.join(HABITS)}")
        if kind not in KINDS:
            raise GameError(f"{kind!r} isn't a kind of training. These are: {', '.join(KINDS)}")
        self.player, self.game, self.habit = player, Game(game), habit
        self.kind = "habit" if habit else kind
        setup = Setup(game, language=language) if language else player.settings.standard(self.game)
        if hard is None:
            hard = self.game is Game.WORDLE and _mostly_hard(player)
        self.setup = setup.changed(mode=Mode.HARD) if hard else setup
        self._trials = [trial for trial in read_trials(player.history) if trial.game is self.game]
        self.ratings = ratings(first_rating(player.history, self.game), self._trials)
        """From the first to the latest."""
        self.begin()

    def begin(self) -> None:
        """A new sitting."""
        self.scores: list[float] = []
        self._from, self._best = self.rating, self.best_rush
        self._started: datetime | None = None
        self._seen: set[str] = set()

    @property
    def rating(self) -> float:
        return self.ratings[-1].points

    @property
    def best_rush(self) -> int:
        rushes = (t for t in self._trials if (t.kind, t.subject) == ("rush", self.setup.mode))
        return int(max((rush.score for rush in rushes), default=0))

    @property
    def length(self) -> int:
        """Of a sitting, in puzzles."""
        return 1 if self.kind == "daily" or self.habit == Lesson.OPENER else SITTING

    @property
    def time_left(self) -> timedelta | None:
        """In a rush, whose clock starts with its first puzzle."""
        if self.kind != "rush":
            return None
        now = self.player.clock()
        return max(RUSH - (now - (self._started or now)), timedelta())

    @property
    def over(self) -> bool:
        if self.kind == "rush":
            return not self.time_left or self.scores.count(0) >= MISSES
        return len(self.scores) >= self.length

    @property
    def summary(self) -> str:
        if self.kind == "rush":
            return say.rush_summary(sum(map(bool, self.scores)), self._best)
        return say.summary(self.scores, round(self.rating) - round(self._from), self.rating)

    # Dealing

    def deal(self, stop: Stop) -> Iterator[Puzzle]:
        """The next puzzle, which begins a new sitting if the last is over."""
        if self.over:
            self.begin()
        if self.kind == "mistakes":
            yield self._mistake()
        elif self.kind == "daily":
            yield self._daily(stop)
        else:
            puzzle = self._drill(stop)
            self._started = self._started or self.player.clock()
            yield puzzle

    def _setter(self, setup: Setup, vocabulary: Vocabulary, rng: Random, stop: Stop) -> DrillMaker:
        rules = self.player.library.rules(setup, any_word=True)
        return DrillMaker(rules, setup.tries, appraiser(stop, vocabulary), rng)

    def _drill(self, stop: Stop) -> Puzzle:
        kind, done, level = self.kind, len(self.scores), self.rating - _KINDNESS
        setter = self._setter(self.setup, self.player.settings.vocabulary, self.player.rng, stop)
        if kind == "rush":
            level = _RUSH_FROM + _RUSH_STEP * sum(map(bool, self.scores))
            drill = setter.drill(_QUICK[done % len(_QUICK)], level)
            return self._puzzle(drill._replace(rating=0), say.question(drill))
        if kind in KINDS:
            task = _MIXED[len(self._trials) % len(_MIXED)] if kind == "mixed" else Task(kind)
            drill = setter.drill(task, level)
            return self._puzzle(drill, say.question(drill))
        if (habit := self.habit) == Lesson.OPENER:
            drill = Drill(Task.MIDDLE, Board(setter.rules), self.setup.tries)
        else:
            drill = setter.drill(
                Task.MIDDLE, level, None if habit == FINE_MARGINS else Lesson(habit)
            )
        return self._puzzle(drill, say.habit_question(drill, habit), habit)

    def _daily(self, stop: Stop) -> Puzzle:
        """Its rows obey hard mode and it asks for no guess, so it is the same in either mode."""
        today, setup = self.player.today, self.setup
        if any((trial.kind, trial.subject) == ("daily", str(today)) for trial in self._trials):
            raise Refusal("You have done today's puzzle, and there is a new one at midnight")
        setup = setup.changed(mode=Mode.HARD) if self.game is Game.WORDLE else setup
        setter = self._setter(setup, Vocabulary.EVERYDAY, Random(f"{self.game} {today}"), stop)
        drill = setter.drill(Task.RECALL, _DAILY_LEVEL)
        return self._puzzle(drill, say.question(drill), str(today))

    def _mistake(self) -> Puzzle:
        """The worst that is due, and not from the same game as the last."""
        past: dict[str, list[Trial]] = defaultdict(list)
        for trial in self._trials:
            past[trial.subject].append(trial)
        records = [r for r in self.player.history.finished() if r.setup.game is self.game]
        replayed = [trial.subject for trial in self._trials if trial.kind == "mistakes"]
        slips = [
            slip
            for habit in habits([record for record in records if record.setup.boards == 1])
            for slip in habit.slips
            if slip.row
            and slip.verdict.guesses_lost >= _MISTAKE
            and _name(slip) not in self._seen
            and is_due(past[_name(slip)], self.player.clock())
        ]
        if not slips:
            raise Refusal(f"There are no mistakes at {self.game.title()} to replay just now")
        if self.scores:
            slips = [s for s in slips if not replayed[-1].startswith(f"{s.record.id}:")]
        if not slips:
            raise Refusal("The other mistakes are from the same game, and can wait for a while")
        slip = max(slips, key=lambda slip: slip.verdict.guesses_lost)
        self._seen.add(_name(slip))
        [board], tries, *_ = Review(self.player, slip.record).situation(slip.row)
        drill = Drill(Task.MIDDLE, board, tries)
        return self._puzzle(drill, say.mistake_question(slip, board), _name(slip))

    def _puzzle(self, drill: Drill, question: tuple[str, str], subject: str = "") -> Puzzle:
        coach = appraiser(never, self.player.settings.vocabulary)
        count, chances = partial(self._count, drill, subject), 1 if self.kind == "rush" else 3
        # These two are contests, and the day's puzzle could be left and begun again after a hint.
        hints = 0 if self.kind in ("rush", "daily") else 2
        return Puzzle(drill, question, coach, count, chances, hints)

    # Counting

    def _count(self, drill: Drill, subject: str, score: float) -> int:
        if self.kind == "rush" and not self.time_left:
            return 0
        self.scores.append(score)
        before, now, solved = self.rating, self.player.clock(), sum(map(bool, self.scores))
        if self.kind != "rush":
            self._keep(Trial(self.game, now, self.kind, subject, drill.rating, score))
        elif solved > self.best_rush:  # at once, so that leaving doesn't lose a record
            self._keep(Trial(self.game, now, "rush", self.setup.mode, 0, solved))
        return round(self.rating) - round(before)

    def _keep(self, trial: Trial) -> None:
        save_trial(self.player.history, trial, len(self._trials))
        self._trials.append(trial)
        self.ratings += ratings(self.ratings[-1], [trial])[1:]


def _name(slip: Slip) -> str:
    return f"{slip.record.id}:{slip.row}"


def _mostly_hard(player: Player) -> bool:
    played: list[Played] = [*player.history.results(), *player.history.finished()]
    wordles = sorted(
        (each for each in played if each.setup.game is Game.WORDLE), key=lambda each: each.day
    )
    modes = Counter(each.setup.mode is not Mode.NORMAL for each in wordles[-_RECENT:])
    return modes[True] > modes[False]
