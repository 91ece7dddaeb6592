"""Analysing past rounds, and the habits that it finds."""

from datetime import timedelta
from functools import cache
from random import Random

import pytest

from app.session.coach.insights import analyse
from app.session.history.statistics import Statistics
from app.session.work import never
from app.storage.history import History
from app.text.habits import handicap_sentences
from app.words.library import Library
from core import Mark, Record, Round, Setup
from core.solver import Solver
from tests.app.command import run_json
from tests.app.driver import playing
from tests.histories import NOON, played, someone

WORDLE = Setup("wordle")


# Each habit returns the guess that it makes on a board, or None where it doesn't show.


def repeat_the_opener(board, rng):
    return board.guesses[0] if len(board.clues) == 1 else None


def reuse_dead_letters(board, rng):
    if len(board.clues) != 1 or len(board.candidates) < 10:
        return None
    dead = {letter for letter, mark in board.marks.items() if mark is Mark.MISS}
    words = [word for word in board.rules.lexicon.secrets if len(dead & set(word)) >= 3]
    return rng.choice(words) if words else None


def put_off_a_sure_win(board, rng):
    if len(board.candidates) > 1 or len(board.clues) >= 4:
        return None
    avoided = {*board.candidates, *board.guesses}
    return next(word for word in board.rules.lexicon.secrets if word not in avoided)


def open_badly(board, rng):
    return None if board.clues else "mummy"


def try_to_win_too_soon(board, rng):
    has_many_left = board.clues and len(board.candidates) > 4
    return board.candidates[0] if has_many_left else None


@cache
def sound_guess(board, tries):
    advice = Solver(effort="quick", vocabulary="everyday").suggest(board, tries)
    return advice.suggestions[0].guess


def play_with_habit(habit, secret, opener, rng):
    """Store a round that is played soundly wherever the habit doesn't show."""
    round = Round.against(Library().rules(WORDLE), secret, tries=6)
    while not round.over:
        [board] = round.boards
        guess = habit(board, rng)
        if guess is None:
            guess = sound_guess(board, round.tries_left) if board.clues else opener
        round = round.play(guess)
    record = Record(secret, WORDLE, (secret,), NOON)
    someone().save(record.advanced(round, NOON))


def play_on_successive_days(*games):
    """Store a won round for each list of guesses."""
    for day, guesses in enumerate(games):
        someone().save(played(WORDLE, guesses[-1], guesses, when=NOON + timedelta(days=day)))


def worst_habit():
    return run_json("insights")["habits"][0]["lesson"]


@pytest.mark.parametrize(
    ("lesson", "habit"),
    [
        ("repeat", repeat_the_opener),
        ("dead-letters", reuse_dead_letters),
        ("missed-win", put_off_a_sure_win),
        ("opener", open_badly),
    ],
)
def test_insights_put_a_players_one_bad_habit_first(lesson, habit):
    rng = Random(0)
    for secret in rng.sample(Library().rules(WORDLE).lexicon.secrets, 8):
        play_with_habit(habit, secret, "slate", rng)
    assert worst_habit() == lesson


def test_insights_put_eagerness_first_for_a_player_who_guesses_through_look_alikes():
    rng = Random(0)
    for secret in ("watch", "hatch", "latch"):
        play_with_habit(try_to_win_too_soon, secret, "chant", rng)
    for secret in ("sight", "tight", "night"):
        play_with_habit(try_to_win_too_soon, secret, "thing", rng)
    assert worst_habit() == "too-eager"


@pytest.mark.usefixtures("short_lists")
def test_analysis_resumes_and_the_habits_add_up_to_the_handicap():
    with_a_repeat = ["slate", "slate", "crane"]
    without = ["slate", "crane"]
    play_on_successive_days(*[with_a_repeat] * 12, *[without] * 12)

    next(analyse(someone(), never))  # and stop after one round
    insights = Statistics(someone()).insights()
    assert insights.rounds == 1
    assert insights.unanalysed_count == 23
    assert len(list(analyse(someone(), never))) == 23

    found = run_json("insights", "wordle")
    worst = found["habits"][0]
    assert worst["lesson"] == "repeat"
    assert worst["turns"] == 12
    assert worst["per_round"] == 0.5
    assert worst["trend"] == "improving"

    handicap = found["handicap"]["wordle"]
    habits_total = sum(habit["per_round"] for habit in found["habits"])
    assert handicap["rounds"] == 24
    assert handicap["low"] < handicap["value"]
    assert handicap["value"] == pytest.approx(habits_total, abs=1e-3)

    of_another_game = run_json("insights", "jotto")
    assert of_another_game == {
        "rounds": 0,
        "waiting": 0,
        "handicap": {},
        "habits": [],
        "recent_handicap": {},
        "openings": [],
    }


@pytest.mark.usefixtures("short_lists")
async def test_the_dashboard_has_the_handicap_and_ranks_openers_by_cost():
    play_on_successive_days(["fuzzy", "crane"], ["fuzzy", "crane"], ["slate", "moist", "crane"])
    list(analyse(someone(), never))
    async with playing(size=(120, 40)) as player:
        await player.press("s")  # the dashboard
        await player.press("right")  # Wordle's page
        await player.press("s")  # its skill
        assert "handicap ±" in player.text
        assert "Handicap over time" in player.text
        assert player.text.index("SLATE 1 3.0 0.0") < player.text.index("FUZZY 2 2.0 0.")


async def test_the_worst_example_is_one_key_away():
    play_on_successive_days(["slate", "moist", "slate", "story"])
    async with playing() as player:
        await player.press("i")
        assert "▸ Repeating a guess" in player.text
        await player.press("enter")
        assert "SLATE was already guess 1" in player.text


@pytest.mark.usefixtures("short_lists")
async def test_past_rounds_are_analysed_without_being_asked(monkeypatch):
    monkeypatch.setattr("app.session.coach.insights._SECONDS_BETWEEN_CHECKS", 0.01)
    someone().save(played(WORDLE, "crane", ["slate", "crane"]))
    someone().save(played(Setup("jotto"), "moist", ["slate", "moist"]))
    someone().save(played(Setup("mastermind"), "ROYG", ["RROY", "ROYG"]))
    async with playing() as player:
        worker = player.app.run_worker(player.app._analyse_history())
        while History().unanalysed() and not worker.is_finished:
            await player.pilot.pause(0.05)
        worker.cancel()
    with_a_skill = [record for record in History().finished() if record.skill is not None]
    assert len(with_a_skill) == 3


def test_nobody_is_told_to_finish_a_round_while_theirs_are_waiting():
    assert handicap_sentences({}, unanalysed_count=0) == [
        "Finish a round, and your habits will show here."
    ]
    assert handicap_sentences({}, unanalysed_count=9) == [
        "Your habits will show here as your rounds are analysed."
    ]
