"""A roster of each stored format opens whole. The two fixtures hold the same facts."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from app.storage.errors import StorageError
from app.storage.roster import ChatGame, PostedChallenge, Roster
from core import Game, Series
from tests.histories import FIXTURES, NOON

GROUP = 7
TODAY = NOON.date()


@pytest.fixture(params=["roster-2.sqlite3", "roster-3.sqlite3"])
def roster(request, tmp_path):
    shutil.copy(FIXTURES / request.param, tmp_path / "club.sqlite3")
    return Roster(tmp_path)


def test_every_kind_of_score_carries_over_in_order(roster):
    names = roster.names(GROUP, since=TODAY)
    results = roster.results(GROUP, Series(Game.WORDLE), since=TODAY)
    assert [f"{names[result.account_id]} {result.score}" for result in results] == [
        "Zoe 2/6",
        "Ann 2/6*",
        "Bob 4/6* with help",
        "Cyd 3/6 with help",
        "Dee X/6",
        "Eve X/6*",
        "Fay unfinished",
        "Gus 12/30",
    ]
    fair_winners = [names[result.account_id] for result in results if result.fair_win]
    assert fair_winners == ["Zoe", "Ann"]


def test_keys_challenges_spoiled_dailies_and_chat_games_carry_over(roster):
    assert roster.ids_by_key() == {"SHA256:Ann": 800}
    assert roster.challenge("abc") == PostedChallenge(setter_id=800, code="SCJGW-0MKKM-5P3J")
    assert roster.spoiled_dailies(since=TODAY) == ["jotto-daily-448"]
    game = ChatGame("play", "wordle-daily-448", channel=55, message=66, last_reply=NOON)
    assert roster.chat_games() == {300: game}


def test_a_roster_from_a_newer_release_is_refused_and_left_untouched(tmp_path):
    path = tmp_path / "club.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer"):
        Roster(tmp_path)
    assert path.read_bytes() == before
