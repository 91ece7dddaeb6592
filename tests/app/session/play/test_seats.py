"""Two players at two seats, with no front end at all."""

from dataclasses import fields, is_dataclass

import pytest

from app.session.play.dealer import Dealer
from app.session.play.moves import (
    Choose,
    Chose,
    Dealt,
    Ended,
    GiveUp,
    Guess,
    Guessed,
    MarkLetters,
    NextGame,
    Wait,
)
from app.session.play.scoresheet import Scoresheet
from app.session.play.seat import Seat
from app.session.play.sitting import Phase, Sitting
from app.session.settings import CountDisplay
from app.storage.history import History
from core import Game, GameError, NotAWord, Refusal, Rules, Setup
from tests.histories import someone

CRANE_CHALLENGE = "PY3VF-A2CRG-ESFH"


@pytest.fixture
def seats(tmp_path):
    """Return a function that seats Ann and Bob, who choose their secrets if any are given."""

    def seat_ann_and_bob(setup, *secrets):
        ann = someone(History(tmp_path / "ann" / "history.sqlite3"))
        bob = someone(History(tmp_path / "bob" / "history.sqlite3"))
        anns_round, bobs_round = Dealer(ann).for_room(
            setup.changed(opponent="friend"), ["Ann", "Bob"]
        )
        sitting = Sitting(
            Scoresheet(ann, anns_round, in_live_room=True),
            Scoresheet(bob, bobs_round, in_live_room=True),
        )
        pair = Seat(sitting, 0), Seat(sitting, 1)
        for seat, secret in zip(pair, secrets, strict=False):
            seat.submit(Choose(secret))
        return pair

    return seat_ann_and_bob


def test_an_unknown_word_cant_be_played_anyway_in_a_live_duel(seats):
    ann, bob = seats(Setup("jotto"), "brick", "slate")
    opener = bob if ann.view.waiting else ann
    for move in Guess("aaaaa"), Guess("aaaaa", anyway=True):
        with pytest.raises(NotAWord):
            opener.submit(move)
        assert opener.unknown_word is None


def strings_in(value):
    """Return every string within a value, but for the dictionary that its rules have."""
    if isinstance(value, str):
        return {value}
    if is_dataclass(value) and not isinstance(value, Rules):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, list | tuple):
        return {text for part in value for text in strings_in(part)}
    return set()


def in_brief(events):
    """Return the events, with each guess as just its side and its word."""
    return [
        (event.side, event.boards[0].guesses[-1]) if isinstance(event, Guessed) else event
        for event in events
    ]


def test_in_a_duel_each_side_hears_of_the_others_moves(seats):
    ann, bob = seats(Setup("jotto"))
    assert bob.submit(Choose("plumb")) == [Chose(1)]
    assert ann.view.phase is Phase.CHOOSING
    assert bob.view.phase is Phase.AWAITING_SECRET
    assert ann.submit(Choose("crane")) == [Chose(1), Chose(0)]

    with pytest.raises(Refusal, match="isn't your turn"):
        bob.submit(Guess("slate"))
    assert in_brief(ann.submit(Guess("moist"))) == [(0, "moist")]
    assert in_brief(bob.submit(Guess("slate"))) == [Chose(0), (0, "moist"), (1, "slate")]
    assert bob.view.rival.guesses == ("moist",)
    assert bob.view.own_secret == "plumb"

    assert in_brief(ann.submit(Guess("plumb"))) == [(1, "slate"), (0, "plumb"), Ended()]
    assert in_brief(bob.submit(Wait())) == [(0, "plumb"), Ended()]
    assert ann.view.record.result == "won in 2"
    assert ann.view.record.secrets == ("plumb",)
    assert bob.view.record.result == "lost"
    assert bob.view.record.secrets == ("crane",)
    assert bob.view.record.guesses == ("slate",)


def test_a_view_has_neither_the_others_secret_nor_their_marks_or_help(seats):
    ann, bob = seats(Setup("jotto"), "crane", "plumb")
    news = ann.submit(Guess("moist")) + ann.submit(MarkLetters("xq", "out"))
    ann.use_help("list")
    assert {"crane", "list"} <= strings_in([ann.view, news])
    assert "plumb" not in strings_in([ann.view, news])
    assert strings_in([bob.view, bob.submit(Wait())]).isdisjoint(["crane", "xq", "qx", "list"])
    assert sorted(ann.view.record.notes.outside) == ["q", "x"]


def test_a_solo_view_has_no_secret_even_in_a_challenges_id():
    seat = Dealer(someone()).challenge(CRANE_CHALLENGE)
    shown = strings_in(seat.view)
    assert "crane" not in shown
    assert not any("PY3VF" in text for text in shown)
    seat.submit(GiveUp())
    assert seat.view.record.secrets == ("crane",)


@pytest.mark.parametrize("side", [0, 1])
def test_either_side_may_resign_a_duel(seats, side):
    pair = seats(Setup("jotto"), "crane", "plumb")
    assert pair[side].submit(GiveUp())[-1] == Ended(resigned=side)
    assert not pair[side].view.record.won
    assert pair[1 - side].view.record.won


def play_a_game_that_ann_wins(ann, bob, anns_code, bobs_code):
    """Bob goes first and takes two guesses, and Ann then takes one."""
    ann.submit(Choose(anns_code))
    bob.submit(Choose(bobs_code))
    with pytest.raises(Refusal, match="isn't your turn"):
        ann.submit(Guess(bobs_code))
    bob.submit(Guess("GGGG"))
    bob.submit(Guess(anns_code))
    assert bobs_code not in strings_in(ann.view)
    assert ann.submit(Guess(bobs_code))[-1] == Ended()
    for seat in ann, bob:
        seat.player.save(seat.view.record)  # as their room would


def test_a_match_adds_up_its_games_and_ends_after_the_last(seats):
    ann, bob = seats(Setup("mastermind", opponent="friend", games=2))
    play_a_game_that_ann_wins(ann, bob, "RROY", "BBGG")
    assert bob.submit(NextGame())[-1] == Dealt(2)
    play_a_game_that_ann_wins(ann, bob, "PPPP", "ROYG")

    assert ann.view.match.points == (2, 4)
    assert bob.view.match.points == (4, 2)
    assert ann.view.match.whole
    assert bob.view.match.whole
    with pytest.raises(Refusal, match="no next game"):
        ann.submit(NextGame())


def test_neither_players_history_has_a_round_while_it_is_played(seats):
    ann, bob = seats(Setup("jotto"), "crane", "plumb")
    ann.submit(Guess("moist"))
    assert ann.player.history.all_records() == []
    assert bob.player.history.all_records() == []


def test_a_winner_who_awaits_a_last_reply_is_not_shown_the_others_marks():
    first, second = (
        Dealer(someone()).draw(Setup("jotto", opponent="friend", last_reply=True)).seats_at_keyboard
    )
    first.submit(Choose("crane"))
    second.submit(Choose("plumb"))
    second.submit(MarkLetters("q"))
    first.submit(Guess("plumb"))
    assert "q" in strings_in(second.view)
    assert "q" not in strings_in(first.view)


def test_a_match_with_a_guest_is_not_resumed_without_them(seats):
    ann, bob = seats(Setup("mastermind"), "RROY", "BBGG")
    bob.submit(Guess("RROY"))
    ann.submit(GiveUp())
    assert not Dealer(ann.player).in_progress(Game.MASTERMIND)


def test_a_challenge_hides_the_count_as_a_daily_does_and_asking_for_it_is_help():
    seat = Dealer(someone()).challenge(CRANE_CHALLENGE)
    assert seat.view.counting is CountDisplay.OFF
    seat.ask_count()
    assert seat.view.counting is not CountDisplay.OFF
    assert seat.view.record.help == ("count",)


def test_no_help_is_given_once_a_round_is_over():
    seat = Dealer(someone()).challenge(CRANE_CHALLENGE)
    seat.submit(GiveUp())
    with pytest.raises(GameError, match="is over"):
        seat.ask_count()


def test_dailies_have_one_four_or_eight_boards():
    with pytest.raises(GameError, match="one, four and eight"):
        Dealer(someone()).daily(Game.WORDLE, setup=Setup("wordle", boards=2))


@pytest.mark.parametrize(("boards", "in_progress"), [(1, False), (4, True)])
def test_only_the_main_daily_is_not_a_round_in_progress(boards, in_progress):
    dealer = Dealer(someone())
    dealer.daily(Game.WORDLE, setup=Setup("wordle", boards=boards)).submit(Guess("xylyl"))
    assert dealer.in_progress(Game.WORDLE) is in_progress


def test_the_computer_makes_no_more_guesses_than_are_waited_for():
    seat = Dealer(someone()).draw(Setup("mastermind", opponent="novice", games=1))
    seat.paced = True
    seat.submit(Choose("pbgy"))
    seat.submit(Wait(1))
    assert len(seat.view.rival.guesses) == 1
