"""The limits on time, and on how much the server holds. `test_safety` has those on floods."""

import asyncio

import pytest

from app.server import launch, logins, session
from app.session.accounts import limits
from app.session.accounts.limits import Rate
from app.session.accounts.quotas import TooBusy
from app.session.work import never
from core import Game, Refusal
from tests.app.server.clients import MENU, connect, new_key
from tests.app.server.servers import running_server
from tests.processes import PATIENCE


async def test_a_login_that_is_never_finished_is_closed(monkeypatch):
    monkeypatch.setattr(launch, "_SECONDS_TO_LOG_IN", 0.05)
    async with running_server() as server:
        reader, writer = await asyncio.open_connection(server.address.host, server.address.port)
        all_received = await asyncio.wait_for(reader.read(), PATIENCE)
        assert all_received.startswith(b"SSH-")
        writer.close()


async def test_a_connection_that_asks_for_nothing_is_closed(server, monkeypatch):
    monkeypatch.setattr(logins, "_SECONDS_WITHOUT_A_SESSION", 0.05)
    connection = await connect(server.address)
    await asyncio.wait_for(connection.wait_closed(), PATIENCE)


async def test_an_export_that_is_not_read_is_closed(server, monkeypatch):
    monkeypatch.setattr(session, "_SECONDS_TO_READ_THE_REST", 0.05)
    key = new_key()
    with server.acting_for(key) as visit:
        visit.win_the_daily()
    connection = await connect(server.address, key)
    download = await connection.create_process("export", window=10)
    download.channel.pause_reading()
    await asyncio.wait_for(connection.wait_closed(), PATIENCE)


async def test_keys_are_dropped_after_too_much_drawing(server, every_process):
    every_process.setattr("app.session.accounts.limits.DRAWING", Rate(burst=0, each_second=0))
    visitor = await server.connect(new_key())
    await visitor.sees(MENU)
    visitor.start_wordle()
    await visitor.sees("That was a lot")
    assert "guess 1" not in visitor.text


async def test_a_request_that_takes_too_long_is_refused(server, monkeypatch):
    seconds = iter(range(1000))
    monkeypatch.setattr("app.session.accounts.quotas.thread_time", lambda: next(seconds))

    def think_until_stopped(stop):
        while not stop():
            yield

    with server.acting_for(new_key()) as visit, pytest.raises(TooBusy, match="one request"):
        list(visit.metered(think_until_stopped)(never))


async def test_no_room_opens_past_the_most(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROOMS", 1)
    with server.acting_for(new_key()) as ann, server.acting_for(new_key()) as bob:
        ann.open_room(ann.room_setup(Game.WORDLE))
        with pytest.raises(Refusal, match="rooms that it may"):
            bob.open_room(bob.room_setup(Game.WORDLE))
