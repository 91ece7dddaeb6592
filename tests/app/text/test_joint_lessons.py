"""What a review says of a guess that was made while several boards were unsolved."""

import re
from random import Random
from typing import NamedTuple

import pytest

from app.text.lessons import lesson_text
from core import Lexicon, Round, Wordle
from core.coach.lesson_kinds import Lesson
from core.solver.coach.coach import Coach
from tests.core.examples import WORDLE


class Verdict(NamedTuple):
    lesson: Lesson
    board: int
    text: str


def verdict_on_last(guesses, secrets, rules=WORDLE, spare_tries=5):
    """Judge the last of some guesses."""
    *earlier, last = guesses.split()
    round = Round.against(rules, *secrets.split(), tries=len(secrets.split()) + spare_tries)
    for guess in earlier:
        round = round.scored(guess)
    judgement = Coach().judge(round.boards, round.tries_left, last)
    return Verdict(judgement.lesson, judgement.board_number, lesson_text(judgement))


def test_a_gamble_on_one_board_is_faulted_on_the_board_that_it_neglects():
    verdict = verdict_on_last("adieu story louse house", "mouse saver")
    assert verdict.lesson is Lesson.ONE_BOARD
    assert verdict.text.startswith("Board 2: HOUSE can't tell SAFER, SAVER, SABER and SANER apart")
    assert "though it had a 50% chance on board 1" in verdict.text
    assert "HOUSE ran a 12% chance of losing" in verdict.text


def test_a_probe_that_makes_the_win_certain_is_praised_for_it():
    verdict = verdict_on_last(
        "audio stern decoy geode cream creak aloft", "thigh sweep geode creak"
    )
    assert verdict.text == "Well chosen: ALOFT took the last spare try, and made the win certain."


def test_a_fair_try_on_one_board_is_praised_on_that_board():
    verdict = verdict_on_last("audio stern shade", "lucid shade")
    assert verdict.lesson is Lesson.GOOD
    assert verdict.board == 2
    assert "SHADE had a 50% chance on board 2" in verdict.text


@pytest.mark.parametrize("guesses", ["match batch", "match batch patch"])
def test_a_trap_is_named_on_its_own_board(guesses):
    verdict = verdict_on_last(f"crane moist {guesses}", "watch fiery")
    assert verdict.lesson is Lesson.TRAP
    assert verdict.board == 1
    assert "_ATCH words" in verdict.text


def test_a_try_that_a_clue_had_ruled_out_is_told_so():
    verdict = verdict_on_last("stare cloud pinky shake", "shape glory")
    assert verdict.lesson is Lesson.IGNORED_CLUE
    assert verdict.text.startswith("Board 1: Row 3 had ruled SHAKE out")


def test_a_fixed_opening_is_faulted_once_a_board_can_be_won():
    verdict = verdict_on_last("stare cloud pinky", "human fairy")
    assert verdict.lesson is Lesson.FIXED_OPENING
    assert "After two guesses, HUMAN had a 20% chance" in verdict.text


def test_a_certain_word_that_was_left_is_named_with_the_board_that_it_would_help():
    verdict = verdict_on_last("audio stern", "oasis chair")
    assert verdict.lesson is Lesson.CERTAIN_WORD
    assert verdict.text.startswith("Board 1: OASIS was the only word left.")
    assert "a free clue for board 2" in verdict.text


def test_a_guess_that_was_poor_in_any_order_is_faulted_for_that():
    verdict = verdict_on_last("crane rinse bongo nurse biped women", "nurse funky bidet token")
    assert verdict.lesson is Lesson.ONE_BOARD
    assert verdict.board == 2


def test_a_near_miss_of_a_certain_word_is_a_clue_overlooked():
    verdict = verdict_on_last("slant price dough blitz", "avian glitz after canal")
    assert verdict.lesson is Lesson.IGNORED_CLUE
    assert verdict.text.startswith("Board 2: Row 3 had ruled BLITZ out")
    assert verdict.text.endswith("GLITZ was the only word left.")


def test_a_board_that_a_certain_word_will_settle_is_not_blamed():
    secrets = "verve brink draft recur bicep rabbi voter loamy"
    verdict = verdict_on_last("audio stern circa draft bring brink", secrets)
    assert verdict.board != 4  # BICEP, which was certain, tells its ULCER from RECUR


def test_a_rare_word_that_won_its_board_is_not_said_to_have_lost_the_round():
    any_word = Wordle(WORDLE.lexicon.widened())
    verdict = verdict_on_last("adieu story hiply", "hiply stank", any_word, spare_tries=2)
    assert verdict.board == 1
    assert "would lose the round unless a rare word was the answer" in verdict.text


def test_a_word_that_reuses_a_found_letter_is_no_fixed_opening():
    assert verdict_on_last("crane moist pushy", "sully sunny").lesson is not Lesson.FIXED_OPENING


def test_replies_are_neither_lucky_nor_unlucky_once_every_word_is_known():
    round = Round.against(WORDLE, "shape", "glory", tries=7)
    for guess in ["stare", "cloud", "pinky", "shake", "shame", "shave", "glory"]:
        round = round.scored(guess)
    turns = list(Coach().review(round))
    assert [turn.luck for turn in turns[3:]] == [50] * 4


def test_a_probe_that_can_wait_for_a_certain_word_is_no_mistake():
    verdict = verdict_on_last("stare cloud pinky", "shape glory")
    assert verdict.lesson is Lesson.GOOD
    assert "The word on board 2 was certain" in verdict.text


def test_a_guess_that_fits_some_board_is_never_said_to_have_no_chance():
    rules = Wordle(Lexicon.of(WORDLE.lexicon.secrets[::12]))
    rng = Random(0)
    coach = Coach()
    lessons_seen = set()
    for _ in range(25):
        round = Round.against(rules, *rng.sample(rules.lexicon.secrets, 4), tries=8)
        round = round.scored(rng.choice(rules.lexicon.guesses))
        while len(round.unsolved) > 1 and not round.over:
            guess = rng.choice(rng.choice(round.unsolved).candidates)
            judgement = coach.judge(round.boards, round.tries_left, guess)
            assert not re.search("couldn't|can't win|ruled", lesson_text(judgement))
            lessons_seen.add(judgement.lesson)
            round = round.scored(guess)
    assert lessons_seen >= {Lesson.CERTAIN_WORD, Lesson.WRONG_BOARD, Lesson.WEAK_SPLIT}
