"""What a server keeps for each visitor, outside any room."""

import json

import pytest

from app.session.accounts import limits
from app.session.accounts.player_pool import PlayerPool
from app.session.rooms.room import LONGEST_ABSENCE
from app.session.rooms.server_state import ServerState
from app.storage.errors import StorageError
from core import Game, GameError, Series

DAILIES = Series(Game.WORDLE)


def files_that_hold(text, folder):
    return [path for path in folder.rglob("*.*") if text.encode() in path.read_bytes()]


def test_past_the_most_keys_a_newcomer_is_a_guest(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEYS", 1)
    assert not server.visit("Ann").guest
    assert server.visit("Bob").guest
    assert not server.visit("Ann").guest


def test_a_full_server_frees_the_keys_that_never_played(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEYS", 2)
    ann = server.visit("Ann")
    bob = server.visit("Bob")
    ann.win_the_daily()
    ann.end()
    bob.end()
    server.tidy_after(LONGEST_ABSENCE)
    assert not server.visit("Cyd").guest
    assert server.visit("Bob").guest
    assert not server.visit("Ann").guest


@pytest.mark.parametrize("server_is_killed", [False, True])
def test_nothing_of_a_guest_stays(server, server_is_killed):
    ann, guest = server.begin(Game.WORDLE, "Ann", "Zed", guests=["Zed"])
    guest.guess("slate")
    if server_is_killed:
        server.restart()
    else:
        guest.end()
    assert server.state.pool.roster.ids_with_histories() == [ann.id]
    assert files_that_hold("Zed", server.folder) == []


def test_the_dailys_leaderboard_has_first_tries_by_those_with_keys(server):
    ann = server.visit("Ann")
    first_try = ann.win_the_daily("fuzzy", "mamma")
    ann.player.delete(first_try)
    ann.win_the_daily()
    server.visit("Bob").win_the_daily("fuzzy")
    guest = server.visit("Zed", guest=True)
    guest.win_the_daily()

    today = guest.leaderboard(DAILIES).today
    assert [standing.name for standing in today] == ["Bob", "Ann"]
    assert [standing.results[0].score for standing in today] == ["2/6", "3/6"]


def test_an_export_has_only_ones_own_finished_rounds_and_forgetting_leaves_nothing(server):
    ann, bob = server.begin(Game.WORDLE, "Annabel", "Bob")
    ann.win_the_daily("fuzzy")
    bob.win_the_daily("mamma")
    ann.guess("slate")
    [round] = json.loads(server.export("Annabel").data)["rounds"]
    assert round["guesses"][0] == "fuzzy"

    ann.forget()
    ann.end()
    assert files_that_hold("Annabel", server.folder) == []
    assert [standing.name for standing in bob.leaderboard(DAILIES).today] == ["Bob"]
    with pytest.raises(GameError, match="no history for your key"):
        server.export("Annabel")


def test_a_full_history_says_so_and_play_goes_on(server, monkeypatch):
    monkeypatch.setattr(limits, "STORED_BYTES", 1000)
    ann = server.visit("Ann")
    daily = ann.win_the_daily("fuzzy")
    assert daily.won
    assert "your history has filled its" in ann.player.notice


def test_trouble_with_a_history_names_none_of_the_servers_paths(server):
    ann = server.visit("Ann")
    ann.history.database.path.write_bytes(b"damaged" * 999)
    ann.win_the_daily()
    assert "damaged" in ann.player.notice
    assert str(server.folder) not in ann.player.notice


def test_two_servers_cannot_share_a_folder(server):
    with pytest.raises(StorageError, match="another server"):
        ServerState(PlayerPool(server.folder))
