"""What is waiting today for a player who has a history, besides the dailies."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from app.session.coach.opening_drills import lines_due, usual_book
from app.session.coach.past_mistakes import mistakes_due
from app.session.coach.training_record import DaysPractice, TrainingKind, TrainingRecord
from app.session.history.reports import records_among
from app.session.history.statistics import Statistics
from app.session.player import Player
from app.session.work import Stop
from core import Game, Setup, Source
from core.games.catalog import DEFAULT_GAME
from core.history import newspaper
from core.history.recent_handicap import RECENT_ROUNDS, RecentHandicap, recent_handicap
from core.history.stats import Played


class Today(NamedTuple):
    """The newspaper's game, the training that is due, and how the player has done of late."""

    day: date
    newspaper_game: Played | None
    """Today's game of the New York Times's Wordle, if it has been logged or imported."""
    newspaper_streak: int
    game: Game
    """The game that they have played most of late, which the fields below are about."""
    mistakes: DaysPractice
    openings: DaysPractice
    book_setup: Setup | None
    """The set-up of the opening book that `openings` is about, if there is a book."""
    has_done_puzzle: bool
    handicap: RecentHandicap | None


def read_today(player: Player, stop: Stop) -> Iterator[Today]:
    """Read the player's whole history, and yield what is waiting today."""
    day = player.today
    statistics = Statistics(player)
    game = _most_played_of_late(statistics)
    if stop():
        return
    training = TrainingRecord(player, game)
    oldest_first = records_among(statistics.latest(game))[::-1]
    without_practice = [record for record in oldest_first if record.source is not Source.PRACTICE]
    mistake_count = len(mistakes_due(training))
    book = usual_book(player, game)
    line_count = len(lines_due(book, training)) if book else 0
    yield Today(
        day=day,
        newspaper_game=_newspaper_game_of(day, statistics),
        newspaper_streak=statistics.newspaper_streak().current,
        game=game,
        mistakes=training.days_practice(TrainingKind.MISTAKES, mistake_count),
        openings=training.days_practice(TrainingKind.OPENINGS, line_count),
        book_setup=book.setup if book else None,
        has_done_puzzle=training.has_done_daily,
        handicap=recent_handicap(without_practice),
    )


def _most_played_of_late(statistics: Statistics) -> Game:
    """Return the commonest game among the latest rounds, or the default if there are none."""
    latest = [played for game in Game for played in statistics.latest(game)[:RECENT_ROUNDS]]
    latest.sort(key=lambda played: played.day, reverse=True)
    counts = Counter(played.setup.game for played in latest[:RECENT_ROUNDS])
    return max(counts, key=counts.__getitem__, default=DEFAULT_GAME)


def _newspaper_game_of(day: date, statistics: Statistics) -> Played | None:
    puzzle = newspaper.number_of(day)
    games = statistics.latest(newspaper.GAME)
    return next((played for played in games if played.puzzle == puzzle), None)
