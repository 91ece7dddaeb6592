"""The player's own costly guesses, as puzzles to replay."""

from collections.abc import Iterator

from app.session.coach.exercises import Exercise
from app.session.coach.review import Review
from app.session.coach.training_record import TrainingRecord
from app.session.player import Player
from app.text import puzzles
from core import Game
from core.coach.drills import Drill, Task
from core.coach.lesson_kinds import Lesson
from core.history.insights import CostlyGuess, habits

_LEAST_COST_TO_REPLAY = 0.2  # in guesses lost


def mistakes_due(record: TrainingRecord) -> list[CostlyGuess]:
    """Return the past mistakes that are due for practice, the costliest first."""
    mistakes = _mistakes_worth_replaying(record.player, record.game)
    due = [mistake for mistake in mistakes if record.is_due(_subject_of(mistake))]
    return sorted(due, key=lambda mistake: mistake.verdict.guesses_lost, reverse=True)


def mistake_exercises(record: TrainingRecord, most: int) -> list[Exercise]:
    """Return a sitting's worth of the mistakes that are due, the costliest first.

    Two from one round never come together, since one position gives the other away.
    """
    waiting = mistakes_due(record)
    exercises: list[Exercise] = []
    last_round_id = None
    while len(exercises) < most:
        from_other_rounds = (mistake for mistake in waiting if mistake.record.id != last_round_id)
        chosen = next(from_other_rounds, None)
        if chosen is None:
            break
        waiting.remove(chosen)
        last_round_id = chosen.record.id
        exercises.append(_exercise_for(record.player, chosen))
    return exercises


def _exercise_for(player: Player, mistake: CostlyGuess) -> Exercise:
    """Return the position in which a mistake was made, with the task of doing better."""
    situation = Review(player, mistake.record).situation(mistake.row)
    drill = Drill(Task.MIDDLE, situation.boards, situation.tries)
    return Exercise(drill, puzzles.mistake_question(mistake, drill), _subject_of(mistake))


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
