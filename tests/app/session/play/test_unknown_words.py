"""A guess that the word list lacks, which the player may play anyway."""

import pytest

from app.session.coach.review import Review
from app.session.play.moves import Guess, UnknownWord
from app.session.work import never
from core import Game, NotAWord, Refusal, Repeat, Setup, WrongLength, WrongSymbol
from core.history.reply_code import ReplyCode
from tests.histories import NOON, dealer, exported, someone

pytestmark = pytest.mark.usefixtures("short_lists")


def seat_against(*secrets, game="wordle", **options):
    return dealer().chosen(Setup(game, **options), *secrets)


def refusal_of(seat, text, *, anyway=False):
    with pytest.raises(Refusal) as raised:
        seat.submit(Guess(text, anyway=anyway))
    return raised.type


def play_anyway(seat, text):
    assert refusal_of(seat, text) is UnknownWord
    seat.submit(Guess(text, anyway=True))


@pytest.mark.parametrize(
    ("options", "secrets", "typed", "stored"),
    [
        ({}, ["crane"], "AEIOU", "aeiou"),
        ({"boards": 2}, ["crane", "moist"], "aeiou", "aeiou"),
        ({"language": "es"}, ["fuego"], "ÑÁÑÉX", "ñañex"),
        ({"game": "jotto"}, ["crane"], "aaaaa", "aaaaa"),
    ],
)
def test_it_is_played_and_counts_as_help(options, secrets, typed, stored):
    seat = seat_against(*secrets, **options)
    play_anyway(seat, typed)
    assert seat.record.guesses == (stored,)
    assert seat.record.help == ("unlisted",)


def test_the_refusal_alone_is_no_help():
    seat = seat_against("crane")
    assert refusal_of(seat, "aeiou") is UnknownWord
    assert refusal_of(seat, "aeiou") is UnknownWord
    assert seat.record.help == ()


def test_only_the_guess_just_refused_can_be_played():
    seat = seat_against("crane")
    assert refusal_of(seat, "aeiou", anyway=True) is UnknownWord
    assert refusal_of(seat, "zzzzz", anyway=True) is UnknownWord
    assert seat.unknown_word == "zzzzz"

    assert refusal_of(seat, "zz") is WrongLength
    assert seat.unknown_word is None
    assert seat.record.guesses == ()


@pytest.mark.parametrize(
    ("options", "text", "refusal"),
    [
        ({}, "aeiouy", WrongLength),
        ({}, "aei0u", WrongSymbol),
        ({"mode": "hard"}, "zzzzz", NotAWord),
        ({"game": "jotto", "repeats": False}, "zzzzz", Repeat),
    ],
)
def test_it_isnt_offered_if_another_rule_forbids_the_guess(options, text, refusal):
    seat = seat_against("crane", **options)
    seat.guess("slate")
    assert refusal_of(seat, text) is refusal
    assert refusal_of(seat, text, anyway=True) is refusal


def test_hard_mode_allows_one_that_keeps_to_the_clues():
    seat = seat_against("crane", mode="hard")
    seat.guess("slate")
    play_anyway(seat, "zzaze")
    assert seat.record.guesses == ("slate", "zzaze")


def test_the_round_is_resumed_exported_sent_and_reviewed_like_any_other():
    play_anyway(seat_against("crane"), "aeiou")
    seat = dealer().resume(Game.WORDLE)
    seat.guess("crane")
    record = seat.record
    assert record.guesses == ("aeiou", "crane")
    assert exported([record]) == [record]

    code = ReplyCode.of(record, "Ann").code
    as_received = ReplyCode.from_code(code).record(seat.view.rules, NOON)
    assert as_received.guesses == record.guesses
    assert as_received.help

    review = Review(seat.player, record)
    list(review.run(never))
    assert len(review.record.verdicts) == 2


def test_its_review_can_try_it_in_another_row():
    seat = seat_against("crane")
    seat.submit(Guess("slate"))
    play_anyway(seat, "aeiou")
    seat.submit(Guess("crane"))
    review = Review(someone(), seat.record)
    [tried] = review.attempt(0, "AEIOU")(never)
    assert tried.judgement.played.guess == "aeiou"
    with pytest.raises(NotAWord):
        review.attempt(0, "uoiea")
