"""What the server refuses, and what it keeps apart."""

import asyncio
import gc
import json
import re
from contextlib import suppress
from datetime import timedelta
from weakref import ref

import asyncssh
import pytest

from app.server import door
from app.server.door import Connection, Door
from app.server.stays import Stay, Stays
from app.session.accounts import limits
from app.session.accounts.limits import Rate
from app.tui import clipboard
from app.tui.remote.app import VisitorApp
from app.tui.remote.terminal import Terminal
from app.tui.screens.menu import Menu
from core import Setup
from tests.app.command import run
from tests.app.server.clients import Visitor, connect, folder, gather_in_room, new_key, server
from tests.histories import dealer

MENU = "Play with friends"


async def test_the_invitation_is_needed_and_guessing_at_it_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "FAILED_LOGINS", Rate(3, 0))
    async with server() as address:
        for username, key in ("play", new_key()), (address.username[:-1], None), ("", new_key()):
            with pytest.raises(asyncssh.PermissionDenied, match="invitation isn't right"):
                await connect(address, key, username=username)
        with pytest.raises(asyncssh.PermissionDenied, match="Too many wrong invitations"):
            await connect(address, new_key(), username="play")
        (await connect(address, new_key())).close()


def test_another_address_is_shut_out_by_its_wrong_invitations(monkeypatch):
    monkeypatch.setattr(limits, "FAILED_LOGINS", Rate(1, 0))
    entrance, tries = Door("right", None), [("a", "wrong"), ("a", "right"), ("b", "right")]
    said = [entrance.objection(*each) for each in tries]
    assert said == [door._UNINVITED, door._FAILED_OFTEN, ""]


async def test_no_app_starts_for_somebody_who_has_gone_or_once_the_server_is_stopping():
    stays, terminal = Stays(None, None), Terminal({}, (80, 24), pytest.fail)
    (gone := Stay(None, terminal)).end("Gone.")
    assert await stays.host(gone) == ("Gone.", 1)
    await stays.close()
    assert await stays.host(Stay(None, terminal)) == ("The server is stopping.", 1)


async def test_a_public_server_has_no_shell_files_or_forwarding(tmp_path):
    async with server(public=True) as address, connect(address, username="anybody") as connection:
        for attempt in (
            lambda: connection.open_connection(address.host, address.port),
            lambda: connection.open_unix_connection(str(tmp_path / "socket")),
            lambda: connection.forward_remote_port(address.host, 0, address.host, address.port),
        ):
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt()
        refused = await connection.run(subsystem="sftp")
        assert (refused.stdout, "not a shell" in refused.stderr) == ("", True)
        for command, cause in ("ls", "not a shell"), (None, "add -t"), ("export", "Without a key"):
            async with connect(address) as another:
                result = await another.run(command)
            assert (result.stdout, result.exit_status > 0, cause in result.stderr) == (
                "",
                True,
                True,
            )


async def test_a_key_that_was_only_offered_is_nobodys_identity():
    key = new_key()
    [forged] = asyncssh.load_keypairs([new_key()])
    forged.public_data = key.public_data
    async with server() as address:
        await (await Visitor.at(address, key)).sees(MENU)
        await (await Visitor.at(address, forged)).sees("without a key")


async def test_a_visitor_has_their_own_history_and_none_of_the_hosts_things(monkeypatch, home):
    monkeypatch.setattr(clipboard, "copy", pytest.fail)
    dealer().chosen(Setup("wordle"), "crane").guess("fuzzy")
    async with server() as address:
        ann = await Visitor.at(address, key := new_key())
        await ann.type("1", "guess 1 of 6")
        await ann.type("mamma⏎!⏎ ", "may have been copied")
        assert b"\x1b]52;c;" in ann.output
        await ann.type(f"⏎#←b{home}/history.sqlite3⏎", "Files can't be read from here")
        for whose, printed in (new_key(), ""), (key, "mamma"):
            async with connect(address, whose) as connection:
                export = (await connection.run("export")).stdout
            assert printed == (export and json.loads(export)["rounds"][0]["guesses"][0])
        again = await Visitor.at(address, key)
        assert "Your key has connected again" in await ann.farewell()
        again.send("fx⏎")
        assert "no longer knows your key" in await again.farewell()
    assert [*folder().glob("players/*")] == []


async def test_a_name_carries_no_escape_code_or_markup():
    name = "\x1b[200~[red]A\x1b]0;x\x07\x9b2J\u202e\x1b[201~"
    async with server() as address:
        _, bob = await gather_in_room(address, "j⏎", name, "Bob")
        await bob.sees("redA")
        assert not re.search("[\x9b\u202e]|\x1b]0", bob.output.decode())


async def test_each_terminal_gets_colours_that_it_has():
    terminals = {"xterm-kitty": {}, "xterm-256color": {}, "linux": {}, "xterm": {"NO_COLOR": "1"}}
    found = []
    async with server() as address:
        for term, environment in terminals.items():
            visitor = await Visitor.at(address, new_key(), term=term, env=environment)
            await visitor.type("1xylyl⏎", "guess 2")
            codes = rb"[34]8;2;", rb"[34]8;5;", rb"[\[;](3[1-6]|4[1-6])[;m]"
            found.append(next((n for n, c in enumerate(codes) if re.search(c, visitor.output)), 3))
    assert found == [0, 1, 2, 3]


async def test_a_full_server_says_so_but_takes_a_key_back(monkeypatch):
    monkeypatch.setattr(limits, "MOST_VISITORS", 1)
    reason = asyncio.Future()

    class Refused(asyncssh.SSHClient):
        def connection_lost(self, exc):
            reason.set_result(str(exc))

    async with server() as address:
        await (ann := await Visitor.at(address, new_key())).sees(MENU)
        with suppress(asyncssh.Error):
            await connect(address, client_factory=Refused)
        assert "The server is full" in await asyncio.wait_for(reason, 30)
        await (await Visitor.at(address, ann.key)).sees(MENU)


def test_an_address_has_only_so_many_connections_and_logins(monkeypatch):
    monkeypatch.setattr(limits, "MOST_FROM_AN_ADDRESS", 1)
    monkeypatch.setattr(limits, "LOGINS", Rate(2, 0))
    entrance, said = Door(None, None), []
    for peer in "2001:db8::1", "2001:db8::2", "2001:db8::3", "192.0.2.1", "::1", "::ffff:127.0.0.1":
        connection = Connection(entrance)
        connection.address = door._network((peer, 1))
        said.append(entrance.crowding(connection))
        entrance.inside.add(connection)
    assert said == ["", door._CROWDED, door._TOO_OFTEN, "", "", ""]


async def test_floods_and_huge_windows_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "KEYS", Rate(3, 0))
    async with server() as address:
        visitor = await Visitor.at(address, new_key(), size=(210, 62))
        await visitor.sees("draws at most 200×60")
        visitor.process.change_terminal_size(80, 24)
        await visitor.type("zzzz", "Too fast")
        visitor.send("\x1b[99999999999999999999u\x1b[48;9999;9999;0;0t\x1b[200~" + "z" * 300_000)
        assert "at most 256 kB of typing" in await visitor.farewell()
    assert max(map(int, re.findall(rb"\x1b\[(\d+);\d+H", visitor.output))) <= 60


async def test_an_idle_visitor_is_told(monkeypatch):
    monkeypatch.setattr(limits, "IDLE", timedelta())
    async with server() as address:
        assert "You were idle" in await (await Visitor.at(address)).farewell()


async def test_a_reader_who_has_stopped_is_dropped_and_others_play_on(monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 60_000)
    async with server() as address, connect(address) as connection:
        ann = await Visitor.at(address, new_key())
        slow = await connection.create_process(term_type="xterm", encoding=None, window=1000)
        slow.channel.pause_reading()
        slow.stdin.write(b"?\r" * 20)
        await asyncio.wait_for(connection.wait_closed(), 30)
        await ann.type("1xylyl⏎", "guess 2")


async def test_a_crash_ends_one_app_and_departed_apps_leave_memory(monkeypatch, caplog):
    def crash(self):
        raise RuntimeError("/a/private/path")

    apps = []
    monkeypatch.setattr(Menu, "action_daily", crash)
    monkeypatch.setattr(VisitorApp, "on_load", lambda app: apps.append(ref(app)), raising=False)
    async with server() as address:
        await (ann := await Visitor.at(address, new_key())).sees(MENU)
        await (bob := await Visitor.at(address, new_key())).sees(MENU)
        ann.send("d")
        assert "went wrong on the server. Your rounds are saved" in await ann.farewell()
        await bob.type("1\x1b[120uylyl⏎", "guess 2")
        bob.send("\x03")
        await bob.farewell()
        assert ("private" in caplog.text, b"private" in ann.output) == (True, False)
        gc.collect()
        assert apps[1]() is None  # the first is in the log, with its traceback


async def test_the_command_says_what_is_wrong(monkeypatch):
    async with server():
        assert "another server" in run("serve", "--port", 0).stderr
    assert "needs an address" in run("serve", "--listen", "").stderr
    monkeypatch.setattr("app.cli.serve.find_spec", lambda name: None)
    assert 'pip install ".[ssh]"' in run("serve").stderr
