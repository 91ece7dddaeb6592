"""The lessons of Jotto and Mastermind, in games as people play them."""

import pytest

from app.session.coach.review import Review, judge
from app.session.history.elsewhere import build_outside_record
from app.session.work import never
from app.text.deductions import deduction_clause
from app.text.habits import habit_advice
from app.text.puzzles import fault_message
from core import Setup
from core.coach.deductions import latest_deductions
from core.coach.lesson_kinds import Lesson
from tests.core.examples import JOTTO, MASTERMIND, board_after
from tests.histories import someone


def review_of(game, guesses, secret):
    player = someone()
    return Review(player, build_outside_record(player, Setup(game), guesses.split(), [secret]))


def last_turn(game, guesses, secret):
    review = review_of(game, guesses, secret)
    last_row = len(review.record.guesses) - 1
    return judge(review.situation(last_row), review.record.guesses[last_row], never)


def headline(game, guesses, secret):
    review = review_of(game, guesses, secret)
    list(review.judge_turns(never))
    return review.summary


def test_a_guess_whose_score_the_rows_gave_is_told_so():
    judgement, text = last_turn("jotto", "stare stark start cloud clout share shard", "plank")
    assert judgement.lesson is Lesson.KNOWN_SCORE
    assert text.startswith("The earlier rows already gave SHARD's score of 1: it is row 6 with D")


def test_an_anagram_of_an_earlier_row_has_a_known_score():
    judgement, text = last_turn("jotto", "stare tears", "plank")
    assert judgement.lesson is Lesson.KNOWN_SCORE
    assert "it has the same letters as row 1" in text


def test_changing_one_letter_at_a_time_is_the_headline():
    summary = headline("jotto", "stare stark start share shore chore choke", "choke")
    assert "START changed only one letter of an earlier row" in summary


def test_one_colour_at_a_time_is_the_headline():
    summary = headline("mastermind", "RRRR OOOO YYYY GGGG ROGB OGBR GRBO", "GRBO")
    assert "GGGG tested one colour at a time" in summary


def test_filling_the_spare_places_with_a_new_colour_is_the_same_habit():
    judgement, text = last_turn("mastermind", "RRRR ROOO", "PRPG")
    assert judgement.lesson is Lesson.ONE_COLOR
    assert "brings in only orange" in text


def test_a_cost_that_is_a_risk_of_losing_is_called_one():
    judgement, text = last_turn("mastermind", "RRRR OOOO YYYY GGGG ROGB OGBR GRBO", "GRBO")
    assert judgement.lesson is Lesson.TRAP
    assert "GRBO could leave GBOR and BGRO with one try to go: a 25% chance of losing" in text
    assert "can't lose" in text


def test_a_try_for_the_win_among_few_isnt_faulted_for_changing_one_letter():
    judgement, _ = last_turn("jotto", "house frail panty fable faker relax glare", "ravel")
    assert judgement.lesson is Lesson.GOOD


def test_a_missed_deduction_is_shown_with_its_working():
    judgement, text = last_turn("jotto", "stare stark melee", "plank")
    assert judgement.lesson is Lesson.MISSED_DEDUCTION
    assert "Rows 1 and 2 differ only in E and K, but scored 1 and 2, so E is out." in text
    assert "Yet MELEE spent three places on E." in text


def test_a_puzzle_gives_the_fault_and_keeps_the_best_guess_back():
    judgement, _ = last_turn("mastermind", "RRRR OOOO", "GRBO")
    message = fault_message(judgement)
    assert "OOOO asks only how many pegs are orange" in message.text
    assert judgement.best.guess not in message.text


@pytest.mark.parametrize(
    ("rules", "secret", "guesses", "clause"),
    [
        (
            JOTTO,
            "choke",
            "start share",
            "row 2 scored 2, and S, A and R are out, so H and E are in",
        ),
        (
            JOTTO,
            "plank",
            "plumb snake",
            "rows 1 and 2 have nothing in common and scored 2 and 3, which is the whole word, "
            "so every other letter is out",
        ),
        (
            JOTTO,
            "grave",
            "eager",
            "row 1 scored 4, which is more than it could without E, so E is in",
        ),
        (
            MASTERMIND,
            "RGOB",
            "ROGB ROGG",
            "rows 1 and 2 differ only in fourth place, but had two pegs and then one in place, "
            "so blue is fourth",
        ),
    ],
)
def test_a_deduction_reads_as_its_working(rules, secret, guesses, clause):
    steps = latest_deductions(board_after(rules, secret, *guesses.split()))
    assert clause in [deduction_clause(step, rules) for step in steps]


@pytest.mark.parametrize("habit", [lesson for lesson in Lesson if lesson is not Lesson.GOOD])
def test_every_habit_has_advice(habit):
    assert habit_advice(habit)
