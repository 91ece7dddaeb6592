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
from app.storage.history import History
from core import Game, GameError, Refusal, Rules, Setup
from tests.histories import someone


@pytest.fixture
def seats(tmp_path):
    def invite(setup, *secrets):
        players = [someone(History(tmp_path / name / "history.sqlite3")) for name in "ab"]
        records = Dealer(players[0]).for_room(setup.changed(opponent="friend"), ["Ann", "Bob"])
        sheets = (Scoresheet(*each, alone=False) for each in zip(players, records, strict=True))
        pair = Seat(sitting := Sitting(*sheets), 0), Seat(sitting, 1)
        for seat, secret in zip(pair, secrets, strict=False):
            seat.submit(Choose(secret))
        return pair

    return invite


def texts(value):
    """Every string within a value, but for the dictionary that its rules have."""
    if isinstance(value, str):
        return {value}
    if is_dataclass(value) and not isinstance(value, Rules):
        value = [getattr(value, field.name) for field in fields(value)]
    return set().union(*map(texts, value)) if isinstance(value, list | tuple) else set()


def told(events):
    return [(e.side, e.boards[0].guesses[-1]) if isinstance(e, Guessed) else e for e in events]


def test_a_duel(seats):
    ann, bob = seats(Setup("jotto"))
    assert bob.submit(Choose("plumb")) == [Chose(1)]
    assert (ann.view.phase, bob.view.phase) == (Phase.CHOOSING, Phase.STANDING_BY)
    assert ann.submit(Choose("crane")) == [Chose(1), Chose(0)]
    with pytest.raises(Refusal, match="isn't your turn"):
        bob.submit(Guess("slate"))
    assert told(ann.submit(Guess("moist"))) == [(0, "moist")]
    assert told(bob.submit(Guess("slate"))) == [Chose(0), (0, "moist"), (1, "slate")]
    assert (bob.view.rival.guesses, bob.view.own_secret) == (("moist",), "plumb")
    assert told(ann.submit(Guess("plumb"))) == [(1, "slate"), (0, "plumb"), Ended()]
    assert told(bob.submit(Wait())) == [(0, "plumb"), Ended()]
    won, lost = ann.view.record, bob.view.record
    assert (won.result, won.secrets) == ("won in 2", ("plumb",))
    assert (lost.result, lost.secrets, lost.guesses) == ("lost", ("crane",), ("slate",))


def test_a_view_has_neither_the_others_secret_nor_their_marks_or_help(seats):
    ann, bob = seats(Setup("jotto"), "crane", "plumb")
    news = ann.submit(Guess("moist")) + ann.submit(MarkLetters("xq", "out"))
    ann.use_help("list")
    assert {"crane", "list"} <= texts([ann.view, news])
    assert "plumb" not in texts([ann.view, news])
    assert texts([bob.view, bob.submit(Wait())]).isdisjoint(["crane", "xq", "qx", "list"])
    assert sorted(ann.view.record.notes.outside) == ["q", "x"]


def test_a_solo_view_has_no_secret_even_in_a_challenges_id():
    seat = Dealer(someone()).challenge("PY3VF-A2CRG-ESFH")
    assert not [text for text in texts(seat.view) if text == "crane" or "PY3VF" in text]
    seat.submit(GiveUp())
    assert seat.view.record.secrets == ("crane",)


@pytest.mark.parametrize("side", [0, 1])
def test_either_side_may_resign_a_duel(seats, side):
    pair = seats(Setup("jotto"), "crane", "plumb")
    assert pair[side].submit(GiveUp())[-1] == Ended(resigned=side)
    assert [seat.view.record.won for seat in pair] == [side == 1, side == 0]


def test_a_match(seats):
    ann, bob = seats(Setup("mastermind", opponent="friend", games=2))
    for number, (anns, bobs) in enumerate([("RROY", "BBGG"), ("PPPP", "ROYG")], 1):
        ann.submit(Choose(anns))
        bob.submit(Choose(bobs))
        with pytest.raises(Refusal, match="isn't your turn"):
            ann.submit(Guess(bobs))
        bob.submit(Guess("GGGG"))
        bob.submit(Guess(anns))
        assert bobs not in texts(ann.view)
        assert ann.submit(Guess(bobs))[-1] == Ended()
        for seat in ann, bob:
            seat.player.save(seat.view.record)  # as their room would
        if number == 1:
            assert bob.submit(NextGame())[-1] == Dealt(2)
    assert [seat.view.match.points for seat in (ann, bob)] == [(2, 4), (4, 2)]
    assert all(seat.view.match.whole for seat in (ann, bob))
    with pytest.raises(Refusal, match="no next game"):
        ann.submit(NextGame())


def test_neither_players_history_has_a_round_while_it_is_played(seats):
    pair = seats(Setup("jotto"), "crane", "plumb")
    pair[0].submit(Guess("moist"))
    assert [seat.player.history.everything() for seat in pair] == [[], []]


def test_a_winner_who_awaits_a_last_reply_is_not_shown_the_others_marks():
    first, second = Dealer(someone()).draw(Setup("jotto", opponent="friend", last_reply=True)).bench
    for seat, move in (
        (first, Choose("crane")),
        (second, Choose("plumb")),
        (second, MarkLetters("q")),
    ):
        seat.submit(move)
    first.submit(Guess("plumb"))
    assert ("q" in texts(second.view), "q" in texts(first.view)) == (True, False)


def test_a_match_with_a_guest_is_not_resumed_without_them(seats):
    ann, bob = seats(Setup("mastermind"), "RROY", "BBGG")
    bob.submit(Guess("RROY"))
    ann.submit(GiveUp())
    assert not Dealer(ann.player).in_progress(Game.MASTERMIND)


def test_a_challenge_hides_the_count_as_a_daily_does_and_asking_for_it_is_help():
    seat = Dealer(someone()).challenge("PY3VF-A2CRG-ESFH")
    assert seat.view.counting == "off"
    seat.ask_count()
    assert (seat.view.counting == "off", seat.view.record.help) == (False, ("count",))


def test_no_help_is_given_once_a_round_is_over():
    seat = Dealer(someone()).challenge("PY3VF-A2CRG-ESFH")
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
