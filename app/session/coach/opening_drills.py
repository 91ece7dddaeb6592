"""The lines of the player's opening book, as puzzles that ask for the second guess."""

from operator import attrgetter

from app.session.coach.exercises import Exercise
from app.session.coach.familiar_book import with_familiar_words
from app.session.coach.review import Review
from app.session.coach.training_record import TrainingRecord
from app.session.player import Player
from app.session.work import Stop
from app.text import puzzles
from core import Game, Mode, Setup
from core.coach.drills import Drill, Task
from core.history.openings import SECOND_ROW, OpeningBook, OpeningLine, opening_books


def usual_book(player: Player, game: Game) -> OpeningBook | None:
    """Return the book of the set-up that the player has played most of late, if it is of `game`."""
    books = opening_books(player.history.finished())
    return next((book for book in books if book.setup.game is game), None)


def book_to_drill(player: Player, setup: Setup, stop: Stop) -> OpeningBook | None:
    """Return the player's book for a set-up, or else their usual one in its language and mode.

    Training can choose only between hard mode and normal, so every harder mode counts as hard.
    """
    rounds = player.history.finished()
    books = [book for book in opening_books(rounds) if book.lines]
    same = [book for book in books if book.setup == setup]
    similar = [book for book in books if _are_alike(book.setup, setup)]
    book = next(iter(same + similar), None)
    return with_familiar_words(player, book, stop) if book else None


def _are_alike(one: Setup, other: Setup) -> bool:
    if one.game is not other.game or one.language != other.language:
        return False
    return (one.mode is Mode.NORMAL) == (other.mode is Mode.NORMAL)


def lines_due(book: OpeningBook, record: TrainingRecord) -> list[OpeningLine]:
    """Return the lines that are due for practice, with the one that costs most in a year first."""
    due = [line for line in book.lines if line.is_worth_learning and record.is_due(line.subject)]
    return sorted(due, key=attrgetter("yearly_cost"), reverse=True)


def opening_exercise(player: Player, line: OpeningLine) -> Exercise:
    """Return the position after a line's opener, under the rules that the player played by."""
    situation = Review(player, line.usual.record).situation(SECOND_ROW)
    drill = Drill(Task.MIDDLE, situation.boards, situation.tries, answer=line.best)
    return Exercise(drill, puzzles.opening_question(line, drill), line.subject)
