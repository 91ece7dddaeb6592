"""Drilling the lines of the player's opening book."""

from dataclasses import replace
from datetime import timedelta

import pytest

from app.session.coach.insights import analyse
from app.session.coach.training import Trainer
from app.session.history.statistics import Statistics
from app.session.work import never
from app.storage.trials import read_trials
from core import Game, IgnoresClue, Mode, Refusal, Setup
from core.history.openings import opening_books
from tests.app.command import run
from tests.app.puzzles import deal
from tests.histories import NOON, played, someone


def stored_book():
    history = someone().history
    [book] = opening_books(history.finished(), read_trials(history))
    return book


@pytest.fixture
def line():
    """Store three games of hard mode with the same opener, reply and weak second guess."""
    for day in range(3):
        when = NOON - timedelta(days=day + 1)
        guesses = ["stare", "shade", "shape"]
        someone().save(played(Setup("wordle", mode="hard"), "shape", guesses, when=when))
    list(analyse(someone(), never))
    [line] = stored_book().lines
    return line


def trainer_on(day):
    return Trainer(someone(now=NOON + timedelta(days=day)), Game.WORDLE, "openings")


def test_a_line_is_set_in_the_players_own_mode(line):
    trainer = trainer_on(day=0)
    puzzle = deal(trainer)
    assert trainer.setup.mode is Mode.HARD
    assert puzzle.only_board.guesses == ("stare",)
    assert "SHADE" not in puzzle.task
    with pytest.raises(IgnoresClue):
        puzzle.answer("crane")

    puzzle.answer("shade")
    assert puzzle.missed
    puzzle.give_up()
    assert puzzle.advice.startswith("Your usual SHADE costs")


def test_a_line_that_is_known_comes_back_after_three_days(line):
    trainer = trainer_on(day=0)
    deal(trainer).answer(line.best)
    assert trainer.summary == "You solved it."
    assert stored_book().progress.drilled_since == NOON

    with pytest.raises(Refusal, match="No line of your opening book is due"):
        deal(trainer_on(day=2))
    assert trainer_on(day=3).waiting()["openings"] == 1


def test_the_train_command_drills_the_book(line):
    said = run("train", "--plain", "--kind", "openings", input=f"{line.best}\n!quit\n").stdout
    assert "STARE got this reply in three of your games." in said
    assert "Right." in said


def test_a_newcomer_is_told_how_a_book_begins():
    with pytest.raises(Refusal, match="games that begin with the same word"):
        deal(trainer_on(day=0))


def test_an_obscure_best_word_gives_way_to_a_familiar_one(line):
    for record in line.records:
        opener, second, last = record.verdicts
        obscure = replace(second, best="spake", guesses_lost=2)
        someone().save_review(replace(record, verdicts=(opener, obscure, last)))

    [shown] = Statistics(someone()).insights().book.lines
    assert shown.best == line.best
    assert shown.usual.cost == pytest.approx(line.usual.cost, abs=0.001)
    assert deal(trainer_on(day=0)).coachs_guess == line.best
