"""Wordle races, and who may join a room."""

from datetime import timedelta

import pytest

from app.session.play.dealer import Dealer
from app.session.play.moves import Guess
from app.session.rooms.race_review import review_for_race
from app.session.rooms.room import LONGEST_ABSENCE
from app.session.rooms.waiting import PATIENCE
from app.text.friends import who_played_best, who_won
from core import Game, Refusal
from tests.app.session.play.test_seats import strings_in
from tests.app.short_lists import use_short_lists

A_SECOND = timedelta(seconds=1)


def test_a_racer_sees_colours_and_no_letters_until_they_find_the_word(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    ann.guess("slate", "crane")
    bob.guess("moist")
    ann_as_bob_sees_her = bob.room_view.racers[0]
    replies = [clue.reply for clue in ann_as_bob_sees_her.clues]
    assert replies == [(0, 0, 2, 0, 2), (2, 2, 2, 2, 2)]
    assert strings_in([bob.room_view, bob.seat.view]).isdisjoint(["slate", "crane"])
    assert "moist" in strings_in(ann.room_view)
    assert bob.history.all_records() == []


def test_a_race_names_its_winner_and_its_best_player_and_keeps_score(server, monkeypatch):
    use_short_lists(monkeypatch)
    ann, bob, cyd = server.begin(Game.WORDLE, "Ann", "Bob", "Cyd")
    cyd.guess("slate", "brace", "crane")
    bob.guess("mamma", "crane")
    with pytest.raises(Refusal, match="under way"):
        bob.get_ready()
    ann.guess("fuzzy", "crane")

    for record in ann.room.rounds_to_review():
        ann.room.add_review(review_for_race(record))
    assert ann.room.rounds_to_review() == []
    assert ann.history.unanalysed() == []
    entries = ann.room_view.entries
    assert who_won(entries, race=True) == "Bob won: 2 guesses, and the first to finish."
    assert who_played_best(entries).startswith("Cyd played best")

    for racer in ann, bob, cyd:
        racer.get_ready()
    assert ann.wins == {"Ann": 0, "Bob": 1, "Cyd": 0}
    assert ann.seat.view.round.guesses == ()
    assert cyd.scores == ["3/6"]


def test_a_win_with_a_hint_comes_after_one_without(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    ann.seat.use_help("fact")
    ann.guess("crane")
    bob.guess("slate", "crane")
    assert ann.wins == {"Ann": 0, "Bob": 1}


# Joining


def test_a_latecomer_races_too_but_nobody_gets_a_second_start(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    code = ann.room.code
    bob.guess("slate")
    cyd = server.visit("Cyd")
    cyd.join(code)
    assert cyd.seat.view.under_way

    bob.leave()
    bob.join(code)
    ann.guess("crane")
    dee = server.visit("Dee")
    dee.join(code)
    assert bob.seat is None
    assert dee.seat is None  # because the word has been found
    assert "crane" not in strings_in([bob.room_view, dee.room_view])


@pytest.mark.parametrize("game", [Game.WORDLE, Game.JOTTO])
def test_a_full_room_is_refused(server, game):
    names = [f"Ann{number}" for number in range(8)]
    opener, *_ = server.gather(game, *names)
    with pytest.raises(Refusal, match="is full"):
        server.visit("Bob").join(opener.room.code)


@pytest.mark.parametrize(("code", "cause"), [("AAAA", "No room"), ("AB", "4 letters")])
def test_a_wrong_code_is_refused(server, code, cause):
    server.gather(Game.WORDLE, "Ann")
    with pytest.raises(Refusal, match=cause):
        server.visit("Bob").join(code)


def test_two_of_one_name_are_told_apart(server):
    ann, _ = server.gather(Game.WORDLE, "Ann", "ANN")
    assert list(ann.wins) == ["Ann", "ANN 2"]


# Waiting


def test_a_racer_who_walks_away_is_left_behind_and_keeps_their_round(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    bobs_seat = bob.seat
    ann.guess("crane")
    server.now += PATIENCE - A_SECOND
    bob.guess("slate")
    server.now += PATIENCE - A_SECOND
    with pytest.raises(Refusal, match="long enough"):
        ann.go_on_without_them()

    server.now += A_SECOND
    ann.go_on_without_them()
    assert bob.room is None
    assert ann.wins == {"Ann": 1}
    assert not ann.room_view.playing
    with pytest.raises(Refusal, match="no longer in that room"):
        bobs_seat.submit(Guess("crane"))
    resumed = Dealer(bob.player).resume(Game.WORDLE)
    assert resumed.view.round.guesses == ("slate",)


def test_somebody_who_is_never_ready_can_be_left_behind_too(server):
    ann, bob, cyd = server.gather(Game.WORDLE, "Ann", "Bob", "Cyd")
    ann.get_ready()
    bob.get_ready()
    server.now += PATIENCE
    bob.go_on_without_them()
    assert cyd.room is None
    assert ann.room_view.playing


def test_giving_up_or_walking_in_is_no_way_to_put_others_out(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    server.now += PATIENCE
    ann.give_up()
    cyd = server.visit("Cyd")
    cyd.join(bob.room.code)
    assert ann.room_view.time_left_to_wait == PATIENCE
    assert bob.room_view.time_left_to_wait is None
    assert cyd.room_view.time_left_to_wait == PATIENCE


def test_an_empty_room_lapses_and_a_racer_keeps_their_round(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    ann.guess("slate")
    ann.end()
    server.tidy_after(LONGEST_ABSENCE)
    assert bob.room

    bob.end()
    server.tidy_after(LONGEST_ABSENCE)
    assert bob.room is None
    assert list(server.folder.glob("rooms/*")) == []
    assert len(server.visit("Ann").history.unfinished()) == 1
