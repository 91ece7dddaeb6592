"""Keeping the other racers' results, for the league of friends."""

from unittest.mock import patch

import pytest

from app.session.history.friend_list import has_friends
from app.session.history.friends import Friends
from app.tui.remote.app import VisitorApp
from core import Game, Setup
from tests.app.driver import AppDriver
from tests.friends import friends_league

pytestmark = pytest.mark.usefixtures("short_lists")


def race_for_crane(server):
    with patch.object(Setup, "draw", return_value=("crane",)):
        return server.begin(Game.WORDLE, "Ann", "Bob", "Cyd")


async def test_a_race_is_kept_on_request_and_counts_once_beside_its_reply_code(server):
    ann, bob, cyd = race_for_crane(server)
    ann.guess("crane")
    bob.guess("slate", "crane")
    cyd.give_up()
    app = VisitorApp(ann, paint=lambda text: None, window=(80, 24))
    async with app.run_test() as pilot:
        player = AppDriver(app, pilot)
        await player.settle()
        assert "k keeps the results" in player.text
        assert not has_friends(ann.player)
        await player.press("k")
        assert "Kept in your league: Bob and Cyd" in player.text

    [bobs_round] = bob.player.history.finished()
    Friends(ann.player).receive(Friends(bob.player).share_text(bobs_round))
    scores = [(game.player, game.guesses) for game in friends_league(ann.player).games]
    assert sorted(scores) == [("Ann", 1), ("Bob", 2), ("Cyd", 7)]


def test_nothing_can_be_kept_until_the_race_is_over_nor_of_a_forgotten_racer(server):
    ann, bob, cyd = race_for_crane(server)
    ann.guess("crane")
    bob.guess("crane")
    assert ann.room_view.games_to_keep == []

    cyd.guess("crane")
    bob.forget()
    assert [game.name for game in ann.room_view.games_to_keep] == ["Cyd"]
