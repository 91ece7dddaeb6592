"""The lesson that the coach draws from one guess, in games as people played them."""

import pytest

from app.session.coach.review import Review, judge
from app.session.history.elsewhere import build_outside_record
from app.session.work import never
from core import Setup
from tests.histories import someone


def check_lesson(review, lesson, words):
    """Judge a round's last guess alone, since the guesses before it take far longer."""
    last_row = len(review.record.guesses) - 1
    judgement, text = judge(review.situation(last_row), review.record.guesses[last_row], never)
    assert judgement.lesson == lesson, text
    assert words in text


def review_of(setup, guesses, secret):
    player = someone()
    return Review(player, build_outside_record(player, setup, guesses.split(), [secret]))


@pytest.mark.parametrize(
    ("secret", "guesses", "lesson", "words"),
    [
        ("crane", "fuzzy", "opener", "spends two places on Z"),
        ("plumb", "adieu", "opener", "Four vowels are too many"),
        ("crane", "fuzzy mummy", "dead-letters", "two places on U and Y"),
        ("crane", "fuzzy mummy fuzzy", "repeat", "already guess 1"),
        ("crane", "slate", "good", "SLATE is a first-rate opener"),
        ("lorry", "crane forty", "rare-letters", "better to test U and S, as the probe SHOUT does"),
        ("plumb", "adieu story", "weak-split", "STORY puts T second"),
        ("lofty", "honey forty", "known-letters", "the green O and Y again"),
        ("tight", "ghost might", "too-eager", "one of seven _IGHT words"),
        ("brave", "habit brand brawl", "too-eager", "BRA__ words"),
        ("photo", "habit throw shout", "ignored-clue", "Row 1 had ruled SHOUT out"),
        ("woken", "ratio could booze jones honey", "ignored-clue", "HONEY out"),
        ("undue", "habit proud femur queue", "missed-win", "Row 2 had ruled QUEUE out"),
    ],
)
def test_lessons_in_wordle(secret, guesses, lesson, words):
    check_lesson(review_of(Setup("wordle"), guesses, secret), lesson, words)


@pytest.mark.parametrize(
    ("secret", "guesses", "lesson", "words"),
    [
        ("notch", "sauce block porch", "weak-split", "NOTCH from CONCH"),
        ("hunky", "thing hunch", "doubled", "HUNCH spends two places on H"),
        ("among", "prize flash baton among", "good", "Well chosen: AMONG"),
        ("ratty", "forge wrath rants", "long-shot", "RANTS is a plural"),
        ("ratty", "forge wrath rants raita", "long-shot", "RAITA is too uncommon"),
        ("zesty", "mouse stein feats zesty", "good", "were left, TESTY and ZESTY"),
        ("slosh", "laser blush slosh", "good", "SLOSH was the only likely word"),
    ],
)
def test_lessons_in_hard_mode(secret, guesses, lesson, words):
    check_lesson(review_of(Setup("wordle", mode="hard"), guesses, secret), lesson, words)


@pytest.mark.parametrize(
    ("secret", "guesses", "lesson", "words"),
    [
        ("ggby", "rrrr rrrg", "dead-letters", "three places on red"),
        ("bgog", "rroo yygg", "doubled", "a second yellow"),
    ],
)
def test_lessons_in_mastermind(secret, guesses, lesson, words):
    check_lesson(review_of(Setup("mastermind"), guesses, secret), lesson, words)


@pytest.mark.usefixtures("short_lists")
def test_a_repeat_is_a_lesson_in_jotto_too():
    check_lesson(review_of(Setup("jotto"), "crane crane", "moist"), "repeat", "already guess 1")
