"""One room goes from game to game, and everybody gets a turn."""

from datetime import timedelta

import pytest

from app.session.rooms.waiting import PATIENCE
from core import Game, Refusal


def next_players(visitor):
    return [person.name for person in visitor.room_view.next_players]


def get_ready(*visitors):
    for visitor in visitors:
        visitor.get_ready()


def play_a_duel(visitors):
    """Have the next pair play a duel that its opener wins, and return their names."""
    pair = [visitor for visitor in visitors if visitor.room_view.you.plays_next]
    get_ready(*pair)
    for duellist in pair:
        duellist.choose("crane")
    [opener] = [duellist for duellist in pair if duellist.room_view.due]
    opener.guess("crane")
    return " and ".join(duellist.player.settings.name for duellist in pair)


def test_a_race_a_duel_and_a_match_share_one_score(server):
    ann, bob, cyd = server.begin(Game.WORDLE, "Ann", "Bob", "Cyd")
    for racer in cyd, ann, bob:
        racer.guess("crane")

    cyd.choose_next(Game.JOTTO)
    play_a_duel([ann, bob, cyd])
    assert cyd.wins == {"Ann": 0, "Bob": 1, "Cyd": 1}

    bob.choose_next(Game.MASTERMIND)
    get_ready(ann, cyd)
    assert cyd.seat.view.setup.is_match
    assert bob.seat is None
    assert cyd.wins == {"Ann": 0, "Bob": 1, "Cyd": 1}


def test_changing_the_game_makes_everybody_unready(server):
    ann, bob = server.gather(Game.WORDLE, "Ann", "Bob")
    ann.get_ready()
    bob.choose_next(Game.JOTTO)
    assert not ann.room_view.you.ready


def test_the_game_cannot_be_changed_while_it_is_played(server):
    ann, _bob = server.begin(Game.WORDLE, "Ann", "Bob")
    with pytest.raises(Refusal, match="once this one is over"):
        ann.choose_next(Game.JOTTO)


@pytest.mark.parametrize(
    ("names", "pairs"),
    [
        (["Ann", "Bob", "Cyd"], ["Ann and Bob", "Ann and Cyd", "Bob and Cyd"]),
        (["Ann", "Bob", "Cyd", "Dee"], ["Ann and Bob", "Cyd and Dee", "Ann and Cyd"]),
    ],
)
def test_duels_go_to_those_who_have_waited_longest(server, names, pairs):
    visitors = server.gather(Game.JOTTO, *names)
    assert [play_a_duel(visitors) for _pair in pairs] == pairs


def test_a_duel_passes_over_those_who_are_away_or_sit_out(server):
    ann, bob, cyd, _dee = server.gather(Game.JOTTO, "Ann", "Bob", "Cyd", "Dee")
    ann.end()
    bob.sit_out()
    assert next_players(cyd) == ["Cyd", "Dee"]


def test_somebody_sits_out_until_they_get_ready(server):
    ann, bob, cyd = server.gather(Game.WORDLE, "Ann", "Bob", "Cyd")
    cyd.sit_out()
    get_ready(ann, bob)
    cyd.end()
    cyd = server.visit("Cyd")
    assert cyd.seat is None

    ann.guess("crane")
    bob.guess("crane")
    get_ready(cyd, ann, bob)
    assert cyd.seat.view.under_way


def test_a_watcher_can_go_on_only_without_a_duellist_who_is_away(server):
    ann, bob, cyd = server.gather(Game.JOTTO, "Ann", "Bob", "Cyd")
    get_ready(ann, bob)
    server.now += PATIENCE
    with pytest.raises(Refusal, match="Nobody has kept you waiting"):
        cyd.go_on_without_them()

    ann.end()
    cyd.go_on_without_them()
    assert list(cyd.wins) == ["Bob", "Cyd"]


def test_the_next_game_and_its_players_survive_a_restart(server):
    visitors = server.gather(Game.JOTTO, "Ann", "Bob", "Cyd", "Dee")
    play_a_duel(visitors)
    *_, dee = visitors
    dee.choose_next(Game.MASTERMIND)
    dee.sit_out()
    server.restart()

    ann, *_ = [server.visit(name) for name in ("Ann", "Bob", "Cyd", "Dee")]
    assert ann.room_view.next_setup.is_match
    assert ann.room_view.listed
    assert next_players(ann) == ["Ann", "Cyd"]


def test_times_run_from_the_start_of_the_race_through_a_restart(server):
    start = server.now
    ann, _bob = server.begin(Game.WORDLE, "Ann", "Bob")
    server.now += timedelta(seconds=20)
    latecomer = server.visit("Cyd")
    latecomer.join(ann.room.code)
    server.now += timedelta(seconds=22)
    latecomer.guess("crane")
    server.restart()

    view = server.visit("Bob").room_view
    assert view.started == start
    assert [racer.time for racer in view.racers] == [timedelta(seconds=42), None, None]
