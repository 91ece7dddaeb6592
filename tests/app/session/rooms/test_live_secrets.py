"""A race's secret stays in its room until the race is over, and nobody's round is lost for it."""

from functools import partial

import pytest

from app.session.accounts import limits
from app.session.coach.review import Review
from app.session.history.friends import Friends
from app.session.play.dealer import Dealer
from app.session.rooms.contest import Contest
from app.session.rooms.room import LONGEST_ABSENCE
from core import Game, GameError, Refusal, Setup
from tests.app.session.play.test_seats import strings_in
from tests.histories import played

SIX_MISSES = "fuzzy", "mamma", "vivid", "puppy", "jiffy", "kiosk"


def finish(visitor, how):
    if how == "wins":
        visitor.guess("fuzzy", "crane")
    elif how == "loses":
        visitor.guess(*SIX_MISSES)
    else:
        visitor.guess("fuzzy")
        visitor.give_up()


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("how", ["wins", "loses", "gives up"])
def test_a_round_cannot_be_shared_reviewed_or_exported_during_its_race(server, how, restarted):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    finish(ann, how)
    if restarted:
        server.restart()
        ann = server.visit("Ann")
        bob = server.visit("Bob")

    record = ann.seat.view.record
    with pytest.raises(Refusal, match="when the round is over"):
        Friends(ann.player).share_text(record)
    with pytest.raises(Refusal, match="when the round is over"):
        Review(ann.player, record)
    with pytest.raises(Refusal, match="when the round is over"):
        Dealer(ann.player).practice(record, 0)
    with pytest.raises(GameError, match="can't be exported until"):
        server.export("Ann")
    assert ann.history.all_records() == []
    assert ann.player.session == []

    bob.guess("crane")
    record = ann.seat.view.record
    assert "Reply code" in Friends(ann.player).share_text(record)
    assert b"crane" in server.export("Ann").data
    assert ann.history.all_records() == [record]
    assert ann.player.session == [record]


@pytest.mark.parametrize("how", ["loses", "gives up"])
def test_a_late_guest_who_fails_sees_nothing_until_the_race_is_over(server, how):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    bob.guess("moist")
    guest = server.visit("Zed", guest=True)
    guest.join(ann.room.code)
    finish(guest, how)
    ann.guess("slate", "crane")
    seen = strings_in([guest.seat.view, guest.room_view])
    assert seen.isdisjoint(["crane", "slate", "moist"])
    assert "fuzzy" in strings_in(guest.room_view)

    bob.guess("crane")
    assert guest.seat.view.record.secrets == ("crane",)
    assert {"slate", "moist"} <= strings_in(guest.room_view)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_leaver_gets_their_round_only_when_the_race_is_over(server, restarted):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    code = ann.room.code
    ann.guess("slate")
    ann.leave()
    if restarted:
        server.restart()
        ann = server.visit("Ann")
        bob = server.visit("Bob")
    assert ann.history.all_records() == []

    bob.guess("crane")
    ann.join(code)
    assert "crane" not in strings_in(ann.room_view)  # she has still to find it
    resumed = Dealer(ann.player).resume(Game.WORDLE)
    assert resumed.view.round.guesses == ("slate",)


@pytest.mark.parametrize("ending", ["leaves", "is forgotten", "stays away"])
@pytest.mark.parametrize("winner_leaves", [False, True])
def test_a_win_is_saved_however_the_last_racer_goes(server, ending, winner_leaves):
    ann, _ = server.begin(Game.WORDLE, "Ann", "Bob")
    finish(ann, "wins")
    if winner_leaves:
        ann.leave()
    server.restart()
    if ending == "leaves":
        server.visit("Bob").leave()
    elif ending == "is forgotten":
        server.visit("Bob").forget()
    else:
        server.tidy_after(LONGEST_ABSENCE)
    assert server.visit("Ann").scores == ["2/6"]


@pytest.mark.parametrize(
    ("last_move", "bobs_scores", "rooms_left"), [("guess", ["1/6"], 1), ("leave", [], 0)]
)
def test_a_kill_as_the_race_ends_loses_no_round(
    server, monkeypatch, last_move, bobs_scores, rooms_left
):
    def killed(_):
        raise SystemExit

    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    finish(ann, "wins")
    ann.leave()
    end_the_race = partial(bob.guess, "crane") if last_move == "guess" else bob.leave
    with monkeypatch.context() as patch:
        patch.setattr(Contest, "save_rounds", killed)
        with pytest.raises(SystemExit):
            end_the_race()
    server.restart()
    assert server.visit("Ann").scores == ["2/6"]
    assert server.visit("Bob").scores == bobs_scores
    assert len(list(server.folder.glob("rooms/*"))) == rooms_left


def test_a_full_server_keeps_the_key_whose_only_game_is_in_a_race(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEYS", 2)
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    finish(ann, "wins")
    ann.leave()
    ann.end()
    server.tidy_after(LONGEST_ABSENCE)
    bob.guess("crane")
    assert server.visit("Ann").scores == ["2/6"]


def test_a_round_that_was_deleted_after_its_race_stays_deleted(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    ann.guess("crane")
    bob.guess("crane")
    ann.player.delete(ann.seat.view.record)
    server.restart()
    assert server.visit("Ann").scores == []


@pytest.mark.parametrize("left", [False, True])
def test_an_export_says_that_a_race_still_has_a_round(server, left):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    held = f"Your game in room {ann.room.code} can't be exported until it is over for everybody."
    finish(ann, "wins")
    if left:
        ann.leave()
    with pytest.raises(GameError, match=f"{held} There is nothing else"):
        server.export("Ann")
    ann.player.save(played(Setup("wordle"), "moist", ["moist"]))
    assert server.export("Ann").message == f"Exported 1 round. {held}"
    bob.guess("crane")
    assert server.export("Ann").message == "Exported 2 rounds."
