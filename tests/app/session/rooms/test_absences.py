"""Somebody who runs out of time or loses their connection hasn't given up, and is told."""

import pytest

from app.session.rooms.room import LONGEST_ABSENCE
from app.session.rooms.waiting import PATIENCE
from app.text.rooms import walkover
from app.text.rounds import outcome
from core import Game
from tests.histories import exported


def begin_duel(server, **options):
    ann, bob = server.begin(Game.JOTTO, "Ann", "Bob", **options)
    ann.choose("crane")
    bob.choose("plumb")
    return ann, bob


def outcomes(visitor):
    """Return how each of their rounds ended, after a trip through an export."""
    return [outcome(record) for record in exported(visitor.history.finished())]


def test_a_duel_that_times_out_says_so_to_both(server):
    ann, bob = begin_duel(server)
    code = ann.room.code
    ann.guess("moist")
    bob.guess("slate")
    ann.end()
    server.now += PATIENCE
    bob.go_on_without_them()
    server.restart()
    ann = server.visit("Ann")
    bob = server.visit("Bob")
    assert outcome(bob.seat.view.record) == "Ann ran out of time: you win"
    assert outcomes(bob) == ["Ann ran out of time: you win"]
    assert outcomes(ann) == ["You ran out of time: a loss"]
    assert b"gave up" not in server.export("Ann", csv=True).data
    assert ann.take_news() == f"You ran out of time in room {code}, and lost the Jotto duel"
    assert ann.take_news() == ""


@pytest.mark.parametrize("server_is_killed", [False, True])
def test_a_guest_who_drops_out_of_a_duel_has_disconnected(server, server_is_killed):
    _, guest = begin_duel(server, guests=["Bob"])
    if server_is_killed:
        server.restart()
    else:
        guest.end()
    assert outcomes(server.visit("Ann")) == ["Bob disconnected: you win"]


def test_choosing_to_leave_a_duel_is_giving_up(server):
    ann, bob = begin_duel(server)
    bob.leave()
    assert outcomes(ann) == ["Bob gave up: you win"]
    assert bob.take_news() == ""


def test_a_match_that_times_out_says_so_to_both(server):
    ann, bob = server.begin(Game.MASTERMIND, "Ann", "Bob")
    ann.choose("RROY")
    bob.choose("RROY")
    server.now += PATIENCE
    ann.go_on_without_them()
    deserter, won, absence = ann.room_view.walkover
    assert walkover(deserter, absence, won=won) == "Bob ran out of time, so you win"
    assert bob.take_news().endswith("and lost the Mastermind match")


def test_a_racer_who_is_left_behind_is_told_that_their_round_is_kept(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    bob.guess("slate")
    ann.guess("crane")
    server.now += PATIENCE
    ann.go_on_without_them()
    assert bob.take_news().endswith("You can finish your round after the race")


@pytest.mark.parametrize(
    ("guess", "expected"), [("moist", []), ("plumb", ["Bob ran out of time: you win"])]
)
def test_a_duel_that_both_abandon_counts_only_if_the_word_was_found(server, guess, expected):
    ann, _ = begin_duel(server, last_reply=True)
    code = ann.room.code
    ann.guess(guess)
    server.restart()
    server.tidy_after(LONGEST_ABSENCE)
    ann = server.visit("Ann")
    assert outcomes(ann) == expected
    assert ann.take_news() == f"Room {code} closed during its Jotto duel, since everybody was away"


def look_in_for_a_day(server, name):
    """Visit often enough to keep their room open, and make no move in it."""
    for _ in range(2):
        server.now += LONGEST_ABSENCE / 2
        server.visit(name).end()
        server.state.tidy()


@pytest.mark.parametrize("who_looks_in", ["Ann", "Bob"])
def test_a_racer_who_never_finishes_holds_up_a_win_for_only_a_day(server, who_looks_in):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    ann.guess("crane")
    bob.guess("slate")
    if who_looks_in == "Bob":
        ann.leave()
    ann.end()
    bob.end()
    look_in_for_a_day(server, who_looks_in)
    ann = server.visit("Ann")
    bob = server.visit("Bob")
    assert ann.scores == ["1/6"]
    assert [record.guesses for record in bob.history.unfinished()] == [("slate",)]
    assert bob.take_news().endswith("You can finish your round after the race")


@pytest.mark.parametrize(
    ("guess", "expected", "still_held"),
    [("moist", [], True), ("plumb", ["Bob ran out of time: you win"], False)],
)
def test_a_duellist_who_never_moves_holds_up_only_a_win_for_a_day(
    server, guess, expected, still_held
):
    ann, bob = begin_duel(server, last_reply=True)
    ann.guess(guess)
    ann.end()
    bob.end()
    look_in_for_a_day(server, "Bob")
    ann = server.visit("Ann")
    assert outcomes(ann) == expected
    assert bool(ann.held_games_note) == still_held


@pytest.mark.parametrize("guest", [False, True])
def test_a_stop_saves_a_duel_whose_winner_was_forgotten_before_the_last_reply(server, guest):
    ann, _ = begin_duel(server, last_reply=True, guests=["Ann"] if guest else [])
    ann.guess("plumb")
    if guest:
        ann.end()
    else:
        ann.forget()
    server.restart()
    bob = server.visit("Bob")
    assert outcomes(bob) == ["You disconnected: a loss"]
    assert bob.take_news().startswith("The server stopped before your last reply")
