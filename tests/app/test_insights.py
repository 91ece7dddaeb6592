"""Analysing past rounds, and the habits that it finds."""

from datetime import timedelta
from random import Random

import pytest

from app.session.insights import analyse
from app.session.report import Statistics
from app.storage.history import History
from app.words.library import Library
from core import Mark, Record, Round, Setup
from core.solver import Solver
from tests.app.command import run_json
from tests.app.player import playing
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
    "weak-split": ([], lambda board, rng: not board.clues and "mummy"),
    "trap": (["watch", "hatch", "latch", "sight", "tight", "night"], stubborn),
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


def test_analysis_resumes_and_a_habit_that_fades_is_improving():
    for day in range(12):
        guesses = ["slate", "slate", "stale"] if day < 5 else ["slate", "stale"]
        someone().save(played(Setup("wordle"), "stale", guesses, when=NOON + timedelta(days=day)))
    next(analyse(someone(), bool))
    assert Statistics(someone()).insights()[:2] == (1, 11)
    assert len(list(analyse(someone(), bool))) == 11
    worst = run_json("insights", "wordle")["habits"][0]
    assert (worst["lesson"], worst["turns"], worst["trend"]) == ("repeat", 5, "improving")
    assert run_json("insights", "jotto") == {"rounds": 0, "habits": []}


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
        monkeypatch.setattr("app.session.insights._REST", 0.01)
        worker = player.app.run_worker(player.app._analyse())
        while History().unanalysed() and not worker.is_finished:
            await player.pilot.pause(0.05)
        worker.cancel()
    assert [record.skill is not None for record in History().finished()] == [True] * 3
