"""The streak of totals, beside the games that are known."""

import json
from datetime import timedelta

import pytest

from app.importing.imports import Import
from app.session.history.statistics import Statistics
from app.storage.history import History
from app.storage.merging import Contents
from app.storage.tables import TOTALS
from core import Game, Streak
from core.history.newspaper import Result, number_of
from tests.app.files import bring
from tests.histories import NOON, someone

TODAY = number_of(NOON.date())


def on_day(day):
    return someone(now=NOON + timedelta(days=day))


def type_totals(streak=10, day=0):
    """Type in the figures of 50 games, whose best streak is 11."""
    wins_by_guesses = "0 5 15 15 5 5"
    return Import.from_figures(on_day(day), "50", wins_by_guesses, str(streak), "11").run()


def store_results(won=(), lost=()):
    """Store results of the newspaper's puzzles, which are given by their days from today."""
    results = [Result(TODAY + day, True, 4) for day in won]
    results += [Result(TODAY + day, False, 6) for day in lost]
    History().import_contents(Contents(results=results), revive=True)


def streak_on(day):
    reports = Statistics(on_day(day)).reports()[Game.WORDLE]
    [of_totals] = [report for report in reports if report.totals]
    return of_totals.streak


@pytest.mark.parametrize(
    ("won", "lost", "day", "streak"),
    [
        pytest.param([], [], 1, Streak(10, 11), id="it waits for the next day's game"),
        pytest.param([], [], 2, Streak(0, 11), id="it lapses"),
        pytest.param([], [0], 0, Streak(0, 11), id="today's loss ends it"),
        pytest.param([1], [0], 1, Streak(1, 11), id="a win after that starts afresh"),
        pytest.param([1, 2], [], 2, Streak(12, 12), id="later wins lengthen it"),
        pytest.param([1, 2], [3], 3, Streak(0, 12), id="and stay in the best"),
        pytest.param([2], [], 2, Streak(1, 11), id="a missed day ends it"),
        pytest.param([-2, -1, 0], [-10], 0, Streak(10, 11), id="its own games count once"),
        pytest.param(range(-10, 0), [], 0, Streak(10, 11), id="typed before today's game"),
        pytest.param(range(-10, 1), [], 0, Streak(11, 11), id="which then lengthens it"),
    ],
)
def test_a_typed_streak_goes_on_like_any_other(won, lost, day, streak):
    type_totals()
    store_results(won, lost)
    assert streak_on(day) == streak


def test_a_typed_streak_of_nothing_ends_the_known_one():
    store_results(won=[-2, -1])
    type_totals(streak=0)
    assert streak_on(0).current == 0


def test_the_same_totals_a_week_later_do_not_revive_their_streak():
    type_totals()
    assert not type_totals(day=7).merge.changes
    assert streak_on(7).current == 0


@pytest.mark.parametrize(("days_ago", "current"), [(1, 3), (30, 0)])
def test_a_browsers_streak_ends_on_its_last_win(days_ago, current):
    stored = {"gamesPlayed": 3, "guesses": {"4": 3}, "currentStreak": 3, "maxStreak": 3}
    bring(json.dumps(stored | {"lastWonDayOffset": TODAY - days_ago}))
    assert streak_on(0) == Streak(current, 3)


def test_an_undated_streak_of_format_3_gives_way_to_known_games():
    stored = {"played": 12, "wins": [0, 1, 4, 3, 2, 0], "streak": 3, "best_streak": 5}
    History().save_value("progress", TOTALS, stored)
    assert streak_on(0) == Streak(3, 5)
    store_results(lost=[0])
    assert streak_on(0) == Streak(0, 5)
