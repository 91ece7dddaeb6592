"""What real SSH clients are told of their games, and how they take them away."""

import json

from app.session.accounts import limits
from app.session.accounts.quotas import Quotas
from app.storage.database import Database
from app.storage.history import History
from core import Setup
from tests.app.server.clients import (
    Visitor,
    connect,
    folder,
    gather_in_room,
    new_key,
    secret,
    server,
)
from tests.histories import played

MENU = "Play with friends"
DELETE = "\x1b[3~"


async def having_played(address):
    visitor = await Visitor.at(address, new_key())
    await visitor.type("1xylyl⏎", "guess 2")
    await visitor.type("!⏎", "gave up")
    return visitor


def stored_rounds():
    [file] = folder().glob("players/*/history.sqlite3")
    return History(file).finished()


async def test_a_visitor_with_a_full_history_is_told_and_exports_what_waits(monkeypatch):
    monkeypatch.setattr(limits, "STORED_BYTES", 1000)
    async with server() as address:
        ann = await having_played(address)
        ann.send("\x03")
        farewell = await ann.farewell()
        async with connect(address, ann.key) as connection:
            export = await connection.run("export")
    assert farewell.startswith("Your latest games aren't saved: your history has filled")
    assert json.loads(export.stdout)["rounds"][0]["guesses"] == ["xylyl"]
    assert export.stderr == "Exported 1 round.\r\n"


async def test_a_stop_saves_beyond_the_limit_before_it_says_so(monkeypatch):
    monkeypatch.setattr(limits, "STORED_BYTES", 1000)
    async with server() as address:
        ann = await having_played(address)
    assert await ann.farewell() == "The server is stopping. Your rounds are saved.\r\n"
    assert stored_rounds()[0].guesses == ("xylyl",)


async def test_a_stop_on_a_failing_disk_says_that_games_are_not_saved(monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Database, "_write", fail)
    async with server() as address:
        ann = await having_played(address)
    farewell = await ann.farewell()
    assert farewell.startswith("The server is stopping. Your latest games aren't saved")
    assert str(folder()) not in farewell


async def having_won_a_race_that_is_still_on(address):
    ann, bob = await gather_in_room(address, "w⏎", "Ann", "Bob")
    bob.send("⏎")
    await ann.type("⏎", "guess 1")
    await ann.type(f"{secret()}⏎", "Waiting for Bob to finish")
    return ann, bob


async def test_a_racer_who_left_is_told_that_their_room_could_not_be_saved():
    async with server() as address:
        ann, _ = await having_won_a_race_that_is_still_on(address)
        (folder() / "rooms" / f"{ann.room}.partial").mkdir()
        await ann.type("/⏎", "Play live")
        ann.send("\x03")
        assert (await ann.farewell()).startswith("The server couldn't save your room")


async def test_being_forgotten_names_the_round_that_an_export_would_lack():
    async with server() as address:
        ann, _ = await having_won_a_race_that_is_still_on(address)
        await ann.type("/⏎", "Play live")
        await ann.type("x", f"(?s)Be forgotten.*{ann.room}.*exported")


async def test_somebody_who_was_forgotten_in_part_is_not_told_that_rounds_are_saved():
    async with server() as address:
        ann, _ = await having_won_a_race_that_is_still_on(address)
        await ann.type("/⏎", "Play live")
        (folder() / "rooms" / f"{ann.room}.partial").mkdir()
        await ann.type("x⏎", "not all was deleted")
        ann.send("\x03")
        assert await ann.farewell() == "As a guest, you leave nothing here.\r\n"


async def test_a_visitor_deletes_a_round_when_the_solvers_quota_is_spent(monkeypatch):
    fresh = Quotas.fresh

    def with_no_solver_left(clock, stop):
        quotas = fresh(clock, stop)
        quotas.solver._seconds.charge(10_000)
        return quotas

    monkeypatch.setattr(Quotas, "fresh", with_no_solver_left)
    async with server() as address:
        ann = await having_played(address)
        await ann.type("#", "X/6 │")
        await ann.type(DELETE, "for good")
        ann.send("⏎\x03")
        await ann.farewell()
    assert stored_rounds() == []


async def test_insights_fill_in_as_the_server_analyses():
    async with server() as address:
        ann = await Visitor.at(address, new_key())
        await ann.type("fnAnn⏎", "Ann")
        [file] = folder().glob("players/*/history.sqlite3")
        History(file).merge([played(Setup("wordle"), "story", ["slate", "slate", "story"])])
        await ann.type("⎋", MENU)
        await ann.type("1xylyl⏎", "guess 2")
        await ann.type("⎋", MENU)
        await ann.type("i", "Repeating a guess")
