"""What a puzzle says of each answer, in positions that are chosen by hand."""

import pytest

from app.text.puzzles import word_list
from core import Board, Setup
from core.coach.drills import Drill, Task
from tests.app.puzzles import puzzle_on, solve
from tests.histories import someone


def puzzle_after(guesses, secret, task=Task.SPLIT, tries=4):
    rules = someone().library.rules(Setup("wordle"), any_word=True)
    board = Board(rules)
    for guess in guesses.split():
        board = board.with_clue(guess, rules.score(guess, secret))
    return puzzle_on(Drill(task, (board,), tries))


def test_a_right_answer_is_praised_for_what_the_wrong_ones_lacked():
    puzzle = puzzle_after("sonar taken", "haven")
    puzzle.answer("waxen")
    assert puzzle.response.text == (
        "WAXEN is a mistake, costing 0.25 of a guess: it can't tell HAVEN, LADEN and MAVEN apart."
    )
    puzzle.answer("haven")
    assert puzzle.response.text.startswith(
        "HAVEN sorts the four likely words into three groups of two at most, and has a"
    )


def test_a_guess_that_could_lose_never_escapes_a_trap():
    puzzle = puzzle_after("sonar lucky fuzzy tummy", "bumpy", Task.TRAP, tries=2)
    puzzle.answer("bumpy")
    assert puzzle.response.text.endswith("with one try to go, for a 33% chance of losing.")
    puzzle.answer("board")
    assert puzzle.response.text == (
        "BOARD tests B and D at once, tells all three likely words apart, and can't lose."
    )


def test_a_list_of_words_has_their_chances_where_those_differ():
    board = puzzle_after("tilde flesh equal", "excel").only_board
    assert word_list(board, board.likely).count("%") == len(board.likely)
    board = puzzle_after("sonar taken", "haven").only_board
    assert word_list(board, board.likely) == "HAVEN LADEN MAVEN WAXEN"


def test_giving_up_gives_the_reason():
    puzzle = puzzle_after("crane patch", "watch", Task.SPLIT)
    puzzle.give_up()
    assert puzzle.response.text == (
        "The coach plays BELOW. It tests B, L and W at once, "
        "and sorts the five likely words into four groups of two at most."
    )


def test_the_last_wrong_answer_is_told_its_fault_and_then_the_answer():
    puzzle = puzzle_after("sonar taken", "haven")
    for _ in range(3):
        puzzle.answer("sonar")
    assert puzzle.response.text.startswith("You played that in row 1. The coach plays HAVEN. It ")


def test_a_right_answer_stays_on_the_board_and_the_coach_plays_on():
    puzzle = puzzle_after("sonar taken", "haven")
    puzzle.answer("maven")
    assert puzzle.solved
    assert puzzle.solution_steps[0].guess == "maven"
    assert puzzle.solution_steps[-1].after[0].solved
    assert puzzle.other_answer == "haven"


@pytest.mark.parametrize(
    ("guesses", "secret", "said"),
    [
        ("sonar taken haven", "laden", "You named both."),
        ("sonar taken", "laden", "You named all four."),
    ],
)
def test_naming_every_word_is_said_in_plain_english(guesses, secret, said):
    puzzle = puzzle_after(guesses, secret, Task.RECALL)
    solve(puzzle)
    assert puzzle.response.text == said
