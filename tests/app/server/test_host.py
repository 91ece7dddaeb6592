"""The person who runs the server: their own account, and what their terminal shows."""

import os

import asyncssh
import pytest

from app.server.host_terminal import HostTerminal
from app.session.accounts import limits
from app.session.player import Player
from core import Game, GameError, Series, Setup
from tests.app.server.clients import MENU
from tests.app.server.servers import running_server, server_folder
from tests.histories import PeekingDealer


def own_key():
    return asyncssh.read_private_key(server_folder() / "own_key")


async def test_the_host_resumes_their_own_round_under_their_own_name(server, every_process):
    every_process.setattr("app.session.accounts.limits.STORED_BYTES", 1)
    at_home = Player.local()
    at_home.settings.rename("Hal")
    PeekingDealer(at_home).chosen(Setup("wordle"), "crane").guess("fuzzy")

    host = await server.connect(own_key())
    await host.sees("you are Hal")
    host.start_wordle()
    host.enter("xylyl")
    await host.sees("guess 3")
    host.press("escape")
    await host.sees(MENU)
    host.open_friends()
    await host.sees("Take your history away")
    assert "Be forgotten" not in host.text
    assert "Your rounds are saved" in await host.quit()
    [record] = at_home.history.unfinished()
    assert record.guesses == ("fuzzy", "xylyl")


async def test_the_host_is_ranked_under_their_latest_name_and_is_never_forgotten(
    server, monkeypatch
):
    with server.acting_for(own_key()) as host:
        host.win_the_daily()
    Player.local().settings.rename("Hal")
    with server.acting_for(own_key()) as host:
        with pytest.raises(GameError, match="never deletes"):
            host.forget()
        [standing] = host.leaderboard(Series(Game.WORDLE)).today
    assert standing.name == "Hal"

    monkeypatch.setattr(limits, "MOST_KEYS", 0)
    server.state.tidy()
    assert len(Player.local().history.finished()) == 1


async def test_the_hosts_room_outlasts_a_restart(server):
    with server.acting_for(own_key()) as host:
        host.open_room(host.room_setup(Game.WORDLE))
        code = host.room.code
    await server.stop()
    async with running_server() as restarted:
        with restarted.acting_for(own_key()) as host:
            assert host.room.code == code


async def test_the_host_is_told_who_comes_and_goes(server):
    ann = await server.connect(server.enrol("Ann"), term="dumb")
    await ann.sees("Which game")
    guest = await server.connect(None, term="dumb")
    guest.enter("wordle", "!share Bob\x9b", "!quit")
    await guest.farewell()
    await ann.quit()

    ann_arrives, guest_arrives, guest_leaves, ann_leaves = server.told_to_host
    assert ann_arrives.endswith("Ann arrived. 1 here.")
    assert guest_arrives.endswith("(a guest) arrived. 2 here.")
    assert guest_leaves.endswith("Bob (a guest) left. 1 here.")
    assert ann_leaves.endswith("Ann left. Nobody here.")


def test_a_terminal_that_stalls_and_then_closes_holds_nothing_up():
    reading_end, writing_end = os.pipe()
    terminal = HostTerminal(writing_end)
    with os.fdopen(reading_end, "rb") as screen:
        terminal.show("Ann arrived.")
        assert screen.readline().strip() == b"Ann arrived."
        for _ in range(2000):  # which is more than the pipe and the queue hold together
            terminal.show("x" * 1000)
    terminal.show("Ann left.")
    terminal.finish()
    os.close(writing_end)
