"""Analysing past rounds, and the habits that it finds."""

from datetime import timedelta
from random import Random

import pytest

from app.session.coach.insights import analyse
from app.session.history.statistics import Statistics
from app.storage.history import History
from app.text.habits import handicaps
from app.words.library import Library
from core import Mark, Record, Round, Setup
from core.solver import Solver
from tests.app.command import run_json
from tests.app.driver import playing
from tests.histories import NOON, made_up, played, someone


def wasteful(board, rng):
    out = {letter for letter, mark in board.marks.items() if mark is Mark.MISS}
    words = [w for w in board.rules.lexicon.secrets if len(out & set(w)) >= 3]
    return len(board.clues) == 1 and len(board.candidates) > 9 and words and rng.choice(words)


def timid(board, rng):
    words = (w for w in board.rules.lexicon.secrets if w not in (*board.candidates, *board.guesses))
    return len(board.candidates) == 1 and len(board.clues) < 4 and next(words)


def stubborn(board, rng):
    return len(board.candidates) > 4 and board.clues and board.candidates[0]


BAD_HABITS = {
    "repeat": ([], lambda board, rng: len(board.clues) == 1 and board.guesses[0]),
    "dead-letters": ([], wasteful),
    "missed-win": ([], timid),
    "opener": ([], lambda board, rng: not board.clues and "mummy"),
    "too-eager": (["watch", "hatch", "latch", "sight", "tight", "night"], stubborn),
}


@pytest.mark.parametrize("habit", BAD_HABITS)
def test_insights_put_a_players_one_bad_habit_first(habit):
    (secrets, slip), rng, rules = BAD_HABITS[habit], Random(0), Library().rules(Setup("wordle"))
    solver, openers = Solver(effort="quick", vocabulary="everyday"), {"w": "chant", "i": "thing"}
    for day, secret in enumerate(secrets or rng.sample(rules.lexicon.secrets, 8)):
        round, when = Round.against(rules, secret, tries=6), NOON + timedelta(days=day)
        while not round.over:
            [board] = round.boards
            opener = openers["i" if "i" in secret else "w"] if secrets else "slate"
            guess = slip(board, rng) or (not board.clues and opener)
            round = round.play(
                guess or solver.suggest(board, round.tries_left).suggestions[0].guess
            )
        someone().save(Record(str(day), Setup("wordle"), (secret,), when).advanced(round, when))
    assert run_json("insights")["habits"][0]["lesson"] == habit


def test_analysis_resumes_and_the_habits_add_up_to_the_handicap():
    for day in range(24):
        guesses = ["slate", "slate", "stale"] if day < 12 else ["slate", "stale"]
        someone().save(played(Setup("wordle"), "stale", guesses, when=NOON + timedelta(days=day)))
    next(analyse(someone(), bool))
    insights = Statistics(someone()).insights()
    assert (insights.rounds, insights.waiting) == (1, 23)
    assert len(list(analyse(someone(), bool))) == 23
    found = run_json("insights", "wordle")
    worst, handicap = found["habits"][0], found["handicap"]["wordle"]
    assert (worst["lesson"], worst["turns"], worst["per_round"]) == ("repeat", 12, 0.5)
    assert (worst["trend"], handicap["rounds"]) == ("improving", 24)
    total = sum(habit["per_round"] for habit in found["habits"])
    assert handicap["low"] < handicap["value"] == pytest.approx(total, abs=1e-3)
    assert run_json("insights", "jotto") == {
        "rounds": 0,
        "waiting": 0,
        "handicap": {},
        "habits": [],
    }


async def test_the_dashboard_has_the_handicap_and_ranks_openers_by_cost():
    for day, guesses in enumerate([["fuzzy", "crane"]] * 2 + [["slate", "moist", "crane"]]):
        someone().save(played(Setup("wordle"), "crane", guesses, when=NOON + timedelta(days=day)))
    list(analyse(someone(), bool))
    async with playing(size=(120, 40)) as player:
        await player.type("s→s")
        assert ("handicap ±" in player.text, "Handicap over time" in player.text) == (True, True)
        assert player.text.index("SLATE 1 3.0 0.0") < player.text.index("FUZZY 2 2.0 0.")


async def test_the_worst_example_is_one_key_away():
    someone().save(played(Setup("wordle"), "story", ["slate", "moist", "slate", "story"]))
    async with playing() as player:
        await player.type("i")
        assert "▸ Repeating a guess" in player.text
        await player.type("⏎")
        assert "SLATE was already guess 1" in player.text


async def test_past_rounds_are_analysed_without_being_asked(monkeypatch):
    History().merge(made_up(3))
    async with playing() as player:
        monkeypatch.setattr("app.session.coach.insights._SECONDS_BETWEEN_CHECKS", 0.01)
        worker = player.app.run_worker(player.app._analyse_history())
        while History().unanalysed() and not worker.is_finished:
            await player.pilot.pause(0.05)
        worker.cancel()
    assert [record.skill is not None for record in History().finished()] == [True] * 3


def test_nobody_is_told_to_finish_a_round_while_theirs_are_waiting():
    assert handicaps({}, waiting=0) == ["Finish a round, and your habits will show here."]
    assert handicaps({}, waiting=9) == ["Your habits will show here as your rounds are analysed."]
