"""Whole games between real SSH clients."""

import asyncio
import re
import shutil
from datetime import timedelta

import asyncssh
import pytest

from core import Setup
from tests.app.server.clients import (
    Visitor,
    folder,
    gather_in_room,
    new_key,
    secret,
    server,
    server_process,
)
from tests.interruptible import press_ctrl_c


def letters(visitor):
    """All that they were ever sent, without what stands between the letters of a row of tiles."""
    text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", visitor.output.decode())
    return re.sub(r"[\W_]", "", text).upper()


async def start(*visitors, pattern):
    await asyncio.gather(*(visitor.type("⏎", pattern) for visitor in visitors))


async def test_a_race_in_spanish_gives_nothing_away_early(monkeypatch):
    monkeypatch.setattr(Setup, "draw", lambda *_: ("señor",))
    async with server() as address:
        ann, bob, cyd = await gather_in_room(address, "w→→⏎", "Ann", "Bob", "Cyd", guests=["Cyd"])
        await start(ann, bob, cyd, pattern="Spanish +guess 1")
        await ann.type("fuego⏎señor⏎", "Waiting for Bob and Cyd")
        await bob.type("lucha⏎", "(?s)guess 2.*2/6")
        await ann.sees("L U C H A")
        await bob.type("#", "Statistics")
        await bob.type("#", "guess 2")
        assert not re.search("SEÑOR|FUEGO", letters(bob))
        assert "LUCHA" not in letters(cyd)
        await cyd.type("!", "see the word only when")
        await cyd.type("⏎", "(?s)letters show when the race is over.*Waiting for Bob")
        await cyd.type(" r", "review and share your round when the race is over")
        assert not re.search("SEÑOR|FUEGO|LUCHA", letters(cyd))
        await ann.type(" r", "review and share your round when the race is over")
        assert b"\x1b]52" not in ann.output  # which would copy a share text
        await bob.type("mundo⏎señor⏎", "(?s)Ann won in 2 guesses.*played (better|equally)")
        await cyd.sees("(?s)SEÑOR.*F U E G O")
        await ann.type(" ", "Reply code")
        await ann.type("⏎", "for a rematch")
        assert "SEÑOR" in letters(bob)
        await bob.type("⏎", "Waiting for Ann and Cyd")
        await ann.type("⏎", "Waiting for Cyd")
        monkeypatch.setattr("app.session.rooms.waiting.PATIENCE", timedelta())
        await bob.type("⏎⏎", "Press \\+ to go on")
        await bob.type("+⏎", "wins: Ann 1, You 0 guess 1")
        await cyd.sees(f"Room {ann.room} went on without you")


async def test_a_duel_outlasts_a_dropped_connection():
    async with server() as address:
        ann, bob = await gather_in_room(address, "j⏎", "Ann", "Bob")
        await start(ann, bob, pattern="choose a secret")
        await ann.type("fjord⏎", "Bob is choosing")
        await bob.type("plumb⏎", "Ann is thinking")
        await bob.type("crane⏎", "It isn't your turn")
        await ann.type("moist⏎ q ", "Bob is thinking")
        ann.drop()
        await bob.type("⏎", r"Waiting for Ann \(away\)")
        before, ann = ann, await Visitor.at(address, ann.key)
        await ann.sees("(?s)M O I S T 1.*C R A N E 1.*Your turn")
        assert "PLUMB" not in letters(before) + letters(ann)
        assert "FJORD" not in letters(bob)
        await ann.type("plumb⏎", "You won in 2 guesses")
        await bob.sees("(?s)Ann 1, You 0.*You lost: Ann won.*FJORD")


async def test_a_duellist_who_timed_out_while_away_is_told_on_coming_back(monkeypatch):
    async with server() as address:
        ann, bob = await gather_in_room(address, "j⏎", "Ann", "Bob")
        await start(ann, bob, pattern="choose a secret")
        await ann.type("fjord⏎", "Bob is choosing")
        await bob.type("plumb⏎", "Ann is thinking")
        await bob.type("!", r"You resign, and Ann wins the duel\.")
        await bob.type("n", "Ann is thinking")
        monkeypatch.setattr("app.session.rooms.waiting.PATIENCE", timedelta())
        ann.drop()
        await bob.sees(r"Ann \(away\). Press \+ to go on")
        await bob.type("+⏎", "Ann ran out of time: you win")
        await (await Visitor.at(address, ann.key)).sees("You ran out of time in room")


async def test_a_duellist_who_waits_for_the_last_reply_is_not_asked_to_resign():
    async with server() as address:
        ann, bob = await gather_in_room(address, "j↓→⏎", "Ann", "Bob")
        await start(ann, bob, pattern="choose a secret")
        await ann.type("fjord⏎", "Bob is choosing")
        await bob.type("plumb⏎", "Ann is thinking")
        await ann.type("plumb⏎", "One last reply")
        await ann.type("!/", "Leave the room")
        assert "YOURESIGN" not in letters(ann)


async def test_a_match():
    async with server() as address:
        ann, bob = await gather_in_room(address, "m←⏎", "Ann", "Bob")
        for begins in "Press Enter when|Waiting for", "next game":
            await asyncio.gather(ann.sees(begins), bob.sees(begins))
            await start(ann, bob, pattern="Make a code")
            ann.forget_output()
            bob.forget_output()
            await ann.type("pgpo⏎", "Bob is making a code")
            await bob.type("bbpy⏎", "guess 1")
            await bob.type("rrrr⏎", "guess 2")
            await ann.sees("(?s)R R R R.*Bob is breaking your PGPO")
            assert "PGPO" not in letters(bob)
            await bob.type("pgpo⏎", "You took 2 guesses. Ann is breaking")
            await ann.sees("Bob took 2 guesses")
            assert "BBPY" not in letters(ann)
            await ann.type("⏎bbpy⏎", "You broke it in 1 guess")
        await bob.sees("(?s)Ann 1, You 0.*Ann wins the match, 2 guesses to 4")
        await start(ann, bob, pattern="game 1 of 2")
        await bob.type("/⏎", "Play live")
        await ann.sees("Bob left before the guessing began")


async def test_a_race_outlasts_a_kill_and_a_stop_says_so():
    async with server_process() as (process, first):
        ann, bob = await gather_in_room(first, "w⏎", "Ann", "Bob")
        await start(ann, bob, pattern="guess 1")
        await ann.type("xylyl⏎", "guess 2")
        process.kill()
    async with server_process() as (process, address):
        assert (address.username, address.fingerprint) == (first.username, first.fingerprint)
        ann, bob = [await Visitor.at(address, visitor.key) for visitor in (ann, bob)]
        await ann.sees("(?s)guess 2.*X Y L Y L")
        await ann.type(f"{secret()}⏎", "Waiting for Bob")
        await bob.type("!⏎", "Ann won in 2 guesses")
        press_ctrl_c()
        assert await ann.farewell() == "The server is stopping. Your rounds are saved.\r\n"
        await bob.farewell()
        assert await process.wait() == 0


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH isn't installed")
@pytest.mark.parametrize("keyed", [True, False])
async def test_openssh_plays(tmp_path, keyed):
    pytest.importorskip("termios", reason="needs a pty")
    from tests.terminal.terminal import Terminal

    key, known = tmp_path / "key", tmp_path / "known_hosts"
    key.touch(0o600)
    new_key().write_private_key(key)

    def play(command):
        with Terminal(command) as terminal:
            terminal.wait_for("Play with friends" if keyed else "without a key")
            terminal.send("1xylyl\r")
            terminal.wait_for("guess 2 of 6")
            terminal.send("\x1b")
            terminal.wait_for("round in progress")
            terminal.send("q")
            assert (terminal.wait_for_exit(), bool(terminal.restored)) == (0, True)
            return terminal.output.decode()

    async with server() as address:
        host_key = asyncssh.read_private_key(folder() / "host_key").export_public_key().decode()
        known.write_text(f"[127.0.0.1]:{address.port} {host_key}")
        options = [f"UserKnownHostsFile={known}", "IdentityAgent=none", f"IdentityFile={key}"]
        options += ["StrictHostKeyChecking=yes", f"PubkeyAuthentication={'yes' if keyed else 'no'}"]
        ssh, *rest = address.command.split()
        command = [ssh, "-F", "/dev/null", *(f"-o{option}" for option in options), *rest]
        text = await asyncio.to_thread(play, command)
    assert ("Your rounds are saved" if keyed else "you leave nothing") in text
