"""Jotto duels and Mastermind matches in a room."""

from datetime import timedelta

import pytest

from app.session.coach.review import Review
from app.session.play.moves import MarkLetters
from app.session.rooms.waiting import PATIENCE
from app.session.work import never
from app.text.rounds import outcome
from core import Game, Refusal
from tests.app.session.play.test_seats import strings_in
from tests.histories import exported

A_SECOND = timedelta(seconds=1)


def test_a_duel_with_marks_of_ones_own_and_a_rematch_that_changes_sides(server):
    ann, bob = server.begin(Game.JOTTO, "Ann", "Bob")
    ann.choose("crane")
    bob.choose("plumb")
    bob.seat.submit(MarkLetters("q", "out"))
    ann.guess("moist")
    assert strings_in([ann.seat.view, ann.room_view]).isdisjoint(["plumb", "q"])

    bob.guess("crane")
    [anns_duel] = exported(ann.history.finished())
    [bobs_duel] = exported(bob.history.finished())
    assert outcome(anns_duel) == "You lost: Bob won in 1 guess"
    assert outcome(bobs_duel) == "You won in 1 guess!"

    ann.get_ready()
    bob.get_ready()
    ann.choose("crane")
    bob.choose("crane")
    assert bob.room_view.due
    assert not ann.room_view.due
    assert bob.wins == {"Ann": 0, "Bob": 1}


def test_a_duellist_who_chooses_no_word_is_put_out_and_nobody_wins(server):
    ann, bob = server.begin(Game.JOTTO, "Ann", "Bob")
    bob.choose("crane")
    server.now += PATIENCE
    with pytest.raises(Refusal):
        ann.go_on_without_them()
    bob.go_on_without_them()
    assert bob.wins == {"Bob": 0}
    assert bob.history.finished() == []


def test_a_duellist_who_stalls_loses_once_the_guessing_has_begun(server):
    ann, bob = server.begin(Game.JOTTO, "Ann", "Bob")
    bob.choose("crane")
    ann.choose("crane")
    server.now += PATIENCE - A_SECOND
    ann.seat.submit(MarkLetters("q"))  # which is no move
    server.now += A_SECOND
    with pytest.raises(Refusal):
        ann.go_on_without_them()
    bob.go_on_without_them()
    assert bob.wins == {"Bob": 1}
    assert len(bob.history.finished()) == 1


@pytest.mark.parametrize(("reply", "result"), [("crane", "drew in 1"), ("moist", "won in 1")])
def test_whoever_has_found_the_word_may_leave_before_the_last_reply(server, reply, result):
    ann, bob = server.begin(Game.JOTTO, "Ann", "Bob", last_reply=True)
    ann.choose("crane")
    bob.choose("plumb")
    assert ann.room_view.forfeits
    ann.guess("plumb")
    assert not ann.room_view.forfeits
    assert bob.room_view.forfeits

    ann.leave()
    server.restart()
    bob = server.visit("Bob")
    bob.guess(reply)
    [anns_duel] = ann.history.finished()
    assert anns_duel.result == result
    assert bob.wins == {"Bob": 0}
    assert not bob.room_view.playing


def test_a_match_outlasts_a_restart_at_every_step(server):
    def choose(name, code):
        server.visit(name).choose(code)
        server.restart()

    def guess(name, *codes):
        for code in codes:
            server.visit(name).guess(code)
            server.restart()

    server.begin(Game.MASTERMIND, "Ann", "Bob", games=2)
    choose("Ann", "RROY")
    choose("Bob", "BBGG")
    guess("Bob", "RROY")
    guess("Ann", "RRRR", "OOOO", "BBGG")
    ann = server.visit("Ann")
    assert ann.wins == {"Ann": 0, "Bob": 0}

    ann.get_ready()
    server.visit("Bob").get_ready()
    choose("Bob", "PPPP")
    choose("Ann", "ROYG")
    guess("Bob", "GGGG", "ROYG")
    guess("Ann", "PPPP")
    ann = server.visit("Ann")
    assert ann.seat.view.match.points == (4, 3)
    assert ann.wins == {"Ann": 0, "Bob": 1}


def test_a_game_of_a_match_is_reviewed_only_when_both_have_played_it(server):
    ann, bob = server.begin(Game.MASTERMIND, "Ann", "Bob", games=2)
    ann.choose("RROY")
    bob.choose("BBGG")
    bob.guess("RROY")
    for visitor in ann, bob:
        with pytest.raises(Refusal, match="when the round is over"):
            Review(visitor.seat.player, visitor.seat.view.record)

    ann.guess("RRRR")
    ann.guess("BBGG")
    anns_review = Review(ann.seat.player, ann.seat.view.record)
    bobs_review = Review(bob.seat.player, bob.seat.view.record)
    list(anns_review.run(never))
    list(bobs_review.run(never))
    assert bobs_review.rivals_guesses_before(1)[-1] == "Ann played BBGG, and was right."
    assert bobs_review.race_story.last_chance > 0.5
    assert anns_review.race_story.last_chance == pytest.approx(
        1 - bobs_review.race_story.last_chance
    )


def test_leaving_a_match_loses_it(server):
    ann, bob = server.begin(Game.MASTERMIND, "Ann", "Bob")
    ann.choose("RROY")
    bob.choose("RROY")
    ann.seat.list_candidates(True)
    bob.leave()

    deserter, won, absence = ann.room_view.walkover
    assert deserter == "Bob"
    assert won
    assert absence is None
    assert ann.seat is None
    assert ann.wins == {"Ann": 1}
    assert not ann.room_view.playing
    assert ann.history.all_records() == []
