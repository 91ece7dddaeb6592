"""Making the puzzles that don't come from the player's own games."""

from random import Random
from typing import NamedTuple

from app.session.player import Player
from app.session.work import Stop, new_coach
from app.text import puzzles
from app.text.puzzles import PuzzleQuestion
from core import OPTIONS, Board, Mode, Setup, Vocabulary
from core.coach.drill_maker import DrillMaker
from core.coach.drill_positions import board_counts_for
from core.coach.drills import Drill, Task
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY, Lesson
from core.coach.recall import BY_FREQUENCY_ALONE
from core.history.insights import FINE_MARGINS

_DAILY_LEVEL = 1200  # rating points


class Exercise(NamedTuple):
    """All that is needed to set a puzzle, or to set it again."""

    drill: Drill
    question: PuzzleQuestion
    subject: str = ""
    """What its result is stored under: the habit, the mistake or the day, if any."""


class ExerciseMaker(NamedTuple):
    """A maker of random exercises in one set-up. It is slow, and gives up if `stop` says so."""

    player: Player
    setup: Setup
    stop: Stop

    def for_task(self, task: Task, level: float) -> Exercise:
        """Return an exercise with this task, whose rating is near `level`."""
        drill = self._drill_maker().drill(task, level)
        return Exercise(drill, puzzles.question(drill))

    def for_habit(self, habit: str, level: float) -> Exercise:
        """Return an exercise that asks for a good guess, where a bad habit tempts."""
        board_count = 1
        if habit in SEVERAL_BOARDS_ONLY:
            board_count = self.player.rng.choice(board_counts_for(Lesson(habit)))
        maker = self._drill_maker(board_count)
        if habit == Lesson.OPENER:
            # This habit is a weak first guess, so the puzzle is an empty board.
            drill = Drill(Task.MIDDLE, (Board(maker.rules),), self.setup.tries)
        elif habit == FINE_MARGINS:
            # This habit is the small costs of good guesses, so any position will do.
            drill = maker.drill(Task.MIDDLE, level)
        else:
            drill = maker.drill(Task.MIDDLE, level, Lesson(habit))
        return Exercise(drill, puzzles.habit_question(drill, habit), subject=habit)

    def for_today(self) -> Exercise:
        """Return the day's puzzle."""
        # Everybody must get the same puzzle, whichever mode they play. So its rows obey hard
        # mode, and its task is to name the remaining words, which no mode restricts.
        setup = self.setup
        if "mode" in OPTIONS[setup.game]:
            setup = setup.changed(mode=Mode.HARD)
        rules = self.player.library.rules(setup, any_word=True)
        coach = new_coach(self.stop, Vocabulary.EVERYDAY)
        today = str(self.player.today)
        everybodys_rng = Random(f"{setup.game} {today}")
        maker = DrillMaker(rules, setup.tries, coach, everybodys_rng, recall=BY_FREQUENCY_ALONE)
        drill = maker.drill(Task.RECALL, _DAILY_LEVEL)
        return Exercise(drill, puzzles.question(drill), subject=today)

    def _drill_maker(self, board_count: int = 1) -> DrillMaker:
        """Return a maker of drills in the player's vocabulary, where any word may be a secret."""
        rules = self.player.library.rules(self.setup, any_word=True)
        coach = new_coach(self.stop, self.player.settings.vocabulary)
        setup = self.setup.changed(boards=board_count) if board_count > 1 else self.setup
        return DrillMaker(rules, setup.tries, coach, self.player.rng, board_count)
