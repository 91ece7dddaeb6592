"""What the server refuses, and what it keeps apart."""

import asyncio
import json
import re
from contextlib import suppress
from datetime import timedelta

import asyncssh
import pytest

from app.server import logins
from app.server.logins import Connection, LoginPolicy
from app.server.terminal import TerminalKind
from app.server.visitor import Visitor
from app.server.visitors import Visitors
from app.session.accounts import limits
from app.session.accounts.limits import Rate
from core import Game, Setup
from tests.app.command import run
from tests.app.server.clients import (
    at_friends_page,
    at_the_menu,
    connect,
    make_a_guess,
    new_key,
)
from tests.app.server.patches import crash
from tests.app.server.servers import running_server, server_folder
from tests.histories import dealer
from tests.processes import PATIENCE

START_OF_PASTE = "\x1b[200~"
END_OF_PASTE = "\x1b[201~"


async def run_over_ssh(address, command, key=None):
    async with connect(address, key) as connection:
        return await connection.run(command)


# Logging in


async def test_the_invitation_is_needed_and_guessing_at_it_is_stopped(server, monkeypatch):
    monkeypatch.setattr(limits, "FAILED_LOGINS", Rate(burst=3, each_second=0))
    address = server.address
    nearly_right = address.username[:-1]
    for username, key in ("play", new_key()), (nearly_right, None), ("", new_key()):
        with pytest.raises(asyncssh.PermissionDenied, match="invitation isn't right"):
            await connect(address, key, username=username)
    with pytest.raises(asyncssh.PermissionDenied, match="Too many wrong invitations"):
        await connect(address, new_key(), username="play")

    invited = await connect(address, new_key())
    invited.close()


def test_another_address_is_shut_out_by_its_wrong_invitations(monkeypatch):
    monkeypatch.setattr(limits, "FAILED_LOGINS", Rate(burst=1, each_second=0))
    policy = LoginPolicy("right")
    assert policy.objection_to_invitation("one address", "wrong") == logins._UNINVITED
    assert policy.objection_to_invitation("one address", "right") == logins._FAILED_OFTEN
    assert policy.objection_to_invitation("another address", "right") == ""


def test_an_address_has_only_so_many_connections_and_logins(monkeypatch):
    """The addresses are only compared: no socket is opened."""
    monkeypatch.setattr(limits, "MOST_FROM_AN_ADDRESS", 1)
    monkeypatch.setattr(limits, "LOGINS", Rate(burst=2, each_second=0))
    policy = LoginPolicy(None)

    def objection_to(peer):
        connection = Connection(policy, None)
        connection.address = logins._counted_address((peer, 1))
        objection = policy.objection_to_connection(connection)
        policy.connections.add(connection)
        return objection

    assert objection_to("2001:db8::1") == ""
    assert objection_to("2001:db8::2") == logins._CROWDED
    assert objection_to("2001:db8::3") == logins._TOO_OFTEN
    assert objection_to("192.0.2.1") == ""
    assert objection_to("::1") == ""
    assert objection_to("::ffff:127.0.0.1") == ""


async def test_a_key_that_was_only_offered_is_nobodys_identity(server):
    key = new_key()
    [forged] = asyncssh.load_keypairs([new_key()])
    forged.public_data = key.public_data
    await at_the_menu(server, key)
    forger = await server.connect(forged)
    await forger.sees("without a key")


async def test_a_full_server_says_so_but_takes_a_key_back(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_VISITORS", 1)
    reason = asyncio.Future()

    class RefusedClient(asyncssh.SSHClient):
        def connection_lost(self, exc):
            reason.set_result(str(exc))

    ann = await at_the_menu(server, new_key())
    with suppress(asyncssh.Error):
        await connect(server.address, client_factory=RefusedClient)
    assert "The server is full" in await asyncio.wait_for(reason, PATIENCE)
    await at_the_menu(server, ann.key)


async def test_no_app_starts_for_somebody_who_has_gone_or_once_the_server_is_stopping():
    visitors = Visitors(None, tell_host=pytest.fail)
    terminal = TerminalKind({}, (80, 24))
    gone = Visitor(None, terminal, show=pytest.fail)
    gone.end("Gone.")
    assert await visitors.host(gone) == ("Gone.", 1)

    await visitors.close()
    assert await visitors.host(Visitor(None, terminal, show=pytest.fail)) == (
        "The server is stopping.",
        1,
    )


# What a visitor can reach


@pytest.fixture
async def public_address(every_process):
    async with running_server(public=True) as server:
        yield server.address


async def test_a_public_server_has_no_forwarding_or_files(public_address, tmp_path):
    host = public_address.host
    port = public_address.port
    async with connect(public_address, username="anybody") as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(host, port)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port(host, 0, host, port)
        refused = await connection.run(subsystem="sftp")
    assert refused.stdout == ""
    assert "not a shell" in refused.stderr


@pytest.mark.parametrize(
    ("command", "cause"), [("ls", "not a shell"), ("help", "`plain`"), ("export", "Without a key")]
)
async def test_a_public_server_says_why_it_refuses_a_command(public_address, command, cause):
    result = await run_over_ssh(public_address, command)
    assert result.stdout == ""
    assert result.exit_status > 0
    assert cause in result.stderr


async def test_a_visitor_has_their_own_history_and_none_of_the_hosts_things(
    server, every_process, home
):
    every_process.setattr("app.tui.clipboard.copy", crash)
    hosts_round = dealer().chosen(Setup("wordle"), "crane")
    hosts_round.guess("fuzzy")

    # She doesn't resume the host's round, and her share text goes to her own clipboard.
    ann = await server.connect(new_key())
    ann.start_wordle()
    await ann.sees("guess 1 of 6")
    ann.enter("xylyl")
    ann.give_up()
    ann.press("space")
    await ann.sees("may have been copied")
    assert b"\x1b]52;c;" in ann.output

    # She can't import the host's history.
    ann.press("enter")
    open_the_import = ["#", "left", "b"]
    ann.press(*open_the_import)
    ann.enter(f"{home}/history.sqlite3")
    await ann.sees("Files can't be read from here")

    # Only her key exports her round.
    strangers_export = await run_over_ssh(server.address, "export", new_key())
    assert strangers_export.stdout == ""
    own_export = await run_over_ssh(server.address, "export", ann.key)
    assert json.loads(own_export.stdout)["rounds"][0]["guesses"] == ["xylyl"]

    # Her next connection takes over, and has her forgotten.
    ann_again = await server.connect(ann.key)
    assert "Your key has connected again" in await ann.farewell()
    ann_again.open_friends()
    ann_again.press("x", "enter")
    assert "no longer knows your key" in await ann_again.farewell()
    await server.stop()
    assert list(server_folder().glob("players/*")) == []


async def test_a_name_carries_no_escape_code_or_markup(server):
    name = f"{START_OF_PASTE}[red]A\x1b]0;x\x07\x9b2J\u202e{END_OF_PASTE}"
    eve = await at_friends_page(server.address, name)
    code = await eve.open_room(Game.JOTTO)
    bob = await server.connect(server.enrol("Bob", room=code))
    await bob.sees("redA")
    for control in "\x9b", "\u202e", "\x1b]0":
        assert control not in bob.output.decode()


def richest_colours_in(output):
    if re.search(rb"[34]8;2;", output):
        return "true colour"
    if re.search(rb"[34]8;5;", output):
        return "256 colours"
    if re.search(rb"[\[;](3|4|9|10)[1-6][;m]", output):
        return "16 colours"
    return "no colour"


@pytest.mark.parametrize(
    ("term", "environment", "colours"),
    [
        ("xterm-kitty", {}, "true colour"),
        ("xterm-256color", {}, "256 colours"),
        ("linux", {}, "16 colours"),
        ("xterm", {"NO_COLOR": "1"}, "no colour"),
    ],
)
async def test_each_terminal_gets_colours_that_it_has(server, term, environment, colours):
    visitor = await server.connect(new_key(), term=term, env=environment)
    await make_a_guess(visitor)
    assert richest_colours_in(visitor.output) == colours


# Visitors who take too much


async def test_floods_and_huge_windows_are_refused(server, every_process, monkeypatch):
    every_process.setattr("app.session.accounts.limits.KEYS", Rate(burst=3, each_second=0))
    monkeypatch.setattr(limits, "TYPED_BYTES", Rate(burst=1000, each_second=0))
    visitor = await server.connect(new_key(), size=(210, 62))
    await visitor.sees("draws at most 200×60")
    visitor.process.change_terminal_size(80, 24)

    impossible_key = "\x1b[99999999999999999999u"
    report_of_a_huge_window = "\x1b[48;9999;9999;0;0t"
    visitor.type(impossible_key)
    visitor.type(report_of_a_huge_window)
    visitor.type("zzzz")
    await visitor.sees("Too fast")

    visitor.type(START_OF_PASTE + "z" * 1000)
    assert "at most 256 kB of typing" in await visitor.farewell()  # it names the real limit
    rows_drawn = [int(row) for row in re.findall(rb"\x1b\[(\d+);\d+H", visitor.output)]
    assert max(rows_drawn) <= 60


async def test_an_idle_visitor_is_told(server, monkeypatch):
    monkeypatch.setattr(limits, "IDLE", timedelta())
    guest = await server.connect(None)
    assert "You were idle" in await guest.farewell()


async def test_a_reader_who_has_stopped_is_dropped_and_others_play_on(server, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 60_000)
    ann = await server.connect(new_key())
    async with connect(server.address) as connection:
        stalled = await connection.create_process(term_type="xterm", encoding=None, window=1000)
        stalled.channel.pause_reading()
        open_and_close_the_help = b"?\r"
        stalled.stdin.write(open_and_close_the_help * 20)
        await asyncio.wait_for(connection.wait_closed(), PATIENCE)
    await make_a_guess(ann)


async def test_a_stop_closes_a_connection_that_lingers(server):
    connection = await connect(server.address)
    await server.stop()
    await asyncio.wait_for(connection.wait_closed(), PATIENCE)


# The command


@pytest.mark.usefixtures("server")
async def test_the_command_refuses_a_folder_that_is_being_served():
    assert "another server" in run("serve", "--port", 0).stderr


def test_the_command_says_what_else_is_wrong(monkeypatch):
    assert "needs an address" in run("serve", "--listen", "").stderr
    monkeypatch.setattr("app.cli.serve.find_spec", lambda name: None)
    assert 'pip install ".[ssh]"' in run("serve").stderr
