"""The lessons of Jotto and Mastermind, in games as people play them."""

import pytest

from app.session.coach.review import Review, judge
from app.session.history.elsewhere import build_outside_record
from app.session.work import never
from app.text.deductions import deduction_text, facts_text
from app.text.habits import habit_advice
from app.text.puzzle_verdicts import fault_message
from core import Setup
from core.coach.deductions import latest_deductions
from core.coach.facts import Fact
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
    assert "leaves no risk of losing" in text


def test_a_try_for_the_win_among_few_isnt_faulted_for_changing_one_letter():
    judgement, _ = last_turn("jotto", "house frail panty fable faker relax glare", "ravel")
    assert judgement.lesson is Lesson.GOOD


def test_a_missed_deduction_is_shown_with_its_working():
    judgement, text = last_turn("jotto", "stare stark melee", "plank")
    assert judgement.lesson is Lesson.MISSED_DEDUCTION
    assert "Rows 1 and 2 differ only in E and K, but scored 1 and 2, so E is out." in text
    assert "Yet MELEE spent three places on E." in text


def test_a_guess_is_faulted_for_a_letter_that_the_best_guess_doesnt_share():
    _, text = last_turn("jotto", "mouse booth built death shaft those", "toady")
    assert text.startswith("THOSE tests S, which none of the likely words left has.")


def test_a_guess_that_gets_one_score_from_many_words_is_told_so():
    _, text = last_turn("jotto", "adieu sedan snore", "fiend")
    assert text.startswith("SNORE leaves one large group")
    assert "of the 98 likely words give it a score of 2" in text


def test_a_guess_with_the_same_pegs_as_the_best_is_faulted_for_their_places():
    judgement, text = last_turn("mastermind", "RRRR ROOO RYYY RYGG", "GRPY")
    assert sorted(judgement.best.guess) == sorted("RYGG")
    assert judgement.lesson is not Lesson.ONE_COLOR
    assert "so red isn't first. Yet RYGG puts it there." in text


def test_the_best_guess_gets_no_credit_for_a_rare_letter():
    judgement, text = last_turn("jotto", "mouse rainy depth block frost gleam", "value")
    assert judgement.best.guess == "equal"
    assert "EQUAL tests U, which" in text


def test_colours_that_are_nearly_sure_to_be_in_are_credited_for_their_places():
    _, text = last_turn("mastermind", "RROO YYGG", "OYRP")
    assert "OYRG tries orange and red in new places." in text


def test_a_rare_double_is_faulted_with_its_count():
    _, text = last_turn("mastermind", "RROO YYGG", "POPY")
    assert "a second yellow, which is in only 40 of the 256 codes left" in text


def test_a_good_guess_that_couldnt_win_is_told_so():
    _, text = last_turn("mastermind", "RROO YYGG RYRP", "OYRP")
    assert "RYRP couldn't win, but" in text


def test_a_guess_that_follows_up_no_letter_of_a_row_is_told_so():
    _, text = last_turn("jotto", "mouse chair", "spray")
    assert text.startswith("CHAIR doesn't ask which letters of MOUSE scored.")


def test_a_weak_jotto_opener_is_faulted_for_its_rarer_letters():
    _, text = last_turn("jotto", "mouse", "spray")
    assert "M and U are rarer than A and R" in text


def test_a_stuck_player_is_shown_what_to_keep_and_what_to_cross_off():
    _, text = last_turn("jotto", "brick brink value upper class zilch space", "comfy")
    assert "To find it, keep C, and cross off A, B, E," in text


def test_a_round_isnt_called_lost_on_a_guess_that_left_a_chance():
    summary = headline("mastermind", "RRRR OOOO YYYY GGGG YYRR RYYG YRRY BRGY", "YOBY")
    assert summary.startswith("Guess 7 did the most damage")


def test_the_headline_names_a_habit_that_cost_more_than_the_worst_guess():
    summary = headline(
        "jotto", "plant talon total aloft allot table lathe stale caste tidal", "tidal"
    )
    assert "Guess 9 cost the most" in summary
    assert "over six turns: one change at a time." in summary


def test_weak_splits_arent_named_as_a_habit():
    summary = headline("jotto", "brick delta snowy jumpy tonic", "tonic")
    assert "habit" not in summary


def test_three_rows_can_account_for_the_whole_code():
    judgement, text = last_turn("mastermind", "RRRR OOOO YYYY RRGB", "YROR")
    assert judgement.lesson is Lesson.MISSED_DEDUCTION
    assert "Rows 1, 2 and 3 have nothing in common and matched four pegs between them" in text


def test_the_places_of_one_colour_are_said_together():
    facts = [Fact("R", False, place=0), Fact("R", False, place=2)]
    assert facts_text(facts, MASTERMIND) == "red isn't first or third"


def test_lists_of_letters_that_are_in_and_out_dont_run_together():
    facts = [Fact("l", True), Fact("e", True), Fact("i", False), Fact("k", False)]
    assert facts_text(facts, JOTTO) == "L and E are in, while I and K are out"


def test_a_puzzle_gives_the_fault_and_keeps_the_best_guess_back():
    judgement, _ = last_turn("mastermind", "RRRR OOOO", "GRBO")
    message = fault_message(judgement)
    assert "OOOO asks only how many pegs are orange" in message.text
    assert judgement.best.guess not in message.text


@pytest.mark.parametrize(
    ("rules", "secret", "guesses", "working"),
    [
        (
            JOTTO,
            "choke",
            "start share",
            "Row 2 scored 2. S, A and R are out, so H and E are in.",
        ),
        (
            JOTTO,
            "plank",
            "plumb snake",
            "Rows 1 and 2 have nothing in common and scored 2 and 3, which is the whole word, "
            "so every other letter is out.",
        ),
        (
            JOTTO,
            "grave",
            "eager",
            "Row 1 scored 4, which is possible only if E is in.",
        ),
        (
            MASTERMIND,
            "RGOB",
            "ROGB ROGG",
            "Rows 1 and 2 differ only in fourth place, but had two pegs and then one in place, "
            "so blue is fourth.",
        ),
    ],
)
def test_a_deduction_reads_as_its_working(rules, secret, guesses, working):
    steps = latest_deductions(board_after(rules, secret, *guesses.split()))
    assert working in [deduction_text(step, rules) for step in steps]


@pytest.mark.parametrize("habit", [lesson for lesson in Lesson if lesson is not Lesson.GOOD])
def test_every_habit_has_advice(habit):
    assert habit_advice(habit)
