"""Opening books, from rounds with made-up verdicts."""

from dataclasses import replace
from datetime import timedelta

import pytest

from core import Game, Record, Setup, Source, Verdict
from core.history.openings import DRILL_KIND, opening_books
from core.history.training import Trial
from core.history.trends import Trend
from tests.histories import NOON

WORDLE = Setup("wordle")
HARD = Setup("wordle", mode="hard")
COSTS = {"short": 0.0, "story": 0.1, "fuzzy": 0.7}


def game(second="story", opener="adieu", feedback="00001", **fields):
    opening = Verdict("good", skill=99, luck=50, best=opener)
    verdict = Verdict("good", skill=80, luck=50, best="short", guesses_lost=COSTS[second])
    record = Record(
        id="",
        setup=WORDLE,
        secrets=("blunt",),
        started=NOON,
        guesses=(opener, second),
        replies=(feedback, "00000"),
        verdicts=(opening, verdict),
    )
    return replace(record, **fields)


def book_of(records, trials=()):
    return opening_books(records, trials)[0]


def test_a_line_has_the_usual_word_its_cost_and_the_best_word():
    [line] = book_of([game(), game(), game("fuzzy"), game(feedback="22200")]).lines
    assert line.feedback == "00001"
    assert line.games == 3
    assert line.usual.word == "story"
    assert line.usual.cost == 0.1
    assert line.best == "short"


def test_a_years_cost_is_how_often_a_line_comes_up_times_its_mean_cost():
    [line] = book_of([game(), game(), game("fuzzy"), game(opener="crane")]).lines
    assert line.yearly_cost == pytest.approx(365 * 3 / 4 * 0.3)


def test_a_word_that_has_been_learnt_soon_replaces_an_old_habit():
    [line] = book_of([game("story")] * 40 + [game("short")] * 10).lines
    assert line.usual.word == "short"
    assert not line.is_worth_learning


def test_modes_are_kept_apart_and_todays_comes_first():
    hard, normal = opening_books([game()] * 200 + [game(setup=HARD)] * 60)
    assert hard.setup == HARD
    assert hard.lines[0].games == 60
    assert normal.lines[0].games == 200


def test_an_opener_that_is_no_longer_played_has_no_lines():
    book = book_of([game()] * 200 + [game(opener="crane")] * 100)
    assert [line.opener for line in book.lines] == ["crane"]


@pytest.mark.parametrize(
    "fields",
    [
        {"help": ("hint",)},
        {"source": Source.PRACTICE},
        {"verdicts": None},
        {"setup": Setup("wordle", boards=2)},
        {"setup": Setup("wordle", adversary=True)},
    ],
)
def test_some_rounds_make_no_book(fields):
    assert opening_books([game(**fields)] * 5) == []


def test_a_new_opener_every_day_gives_no_lines_but_still_a_cost():
    book = book_of([game(opener=f"word{day}") for day in range(10)])
    assert book.lines == []
    assert not book.keeps_to_an_opener
    assert book.yearly_cost == pytest.approx(36.5)


@pytest.mark.parametrize(
    ("word_since", "games_since", "trend"),
    [("short", 15, Trend.IMPROVING), ("short", 3, Trend.UNKNOWN), ("story", 15, Trend.STEADY)],
)
def test_drills_are_said_to_have_helped_only_on_evidence(word_since, games_since, trend):
    before = [game()] * 15
    since = [game(word_since, started=NOON + timedelta(days=2))] * games_since
    subject = book_of(before).lines[0].subject
    drill = Trial(Game.WORDLE, NOON + timedelta(days=1), DRILL_KIND, subject, rating=0, score=1)
    progress = book_of(before + since, [drill]).progress
    assert progress.drilled_since == drill.when
    assert progress.games_since == games_since
    assert progress.trend is trend
