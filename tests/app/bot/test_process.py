"""`wordgames-tui bot`, as its operator runs it."""

import asyncio
import os
import signal
import socket
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest

from app.bot.client import Bot
from app.bot.launch import CantRun, serve
from app.session.accounts.player_pool import PlayerPool
from tests.app.bot import loopback
from tests.app.bot.payloads import APPLICATION, TOKEN
from tests.app.bot.person import PATIENCE, Person
from tests.app.command import run
from tests.interruptible import LISTEN, press_ctrl_c
from tests.processes import ROOT

WITHOUT_THE_EXTRA = "sys.modules['discord'] = sys.modules['aiohttp'] = None"


@asynccontextmanager
async def running(discord, *arguments, token=TOKEN, set_up="pass"):
    """Run the command in a process of its own, after a line of Python that sets it up."""
    code = f"import sys; {set_up}; from tests.app.bot.loopback import main; main()"
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", code, str(discord.port), *arguments),
        cwd=ROOT,
        env=os.environ | {"DISCORD_TOKEN": token},
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def output_at_exit(process):
    """Wait for a process to end, and return all that it printed."""
    printed = b"".join(await process.communicate()).decode()
    assert "Traceback" not in printed
    return printed


async def test_it_prints_its_invitation_plays_and_stops_on_a_signal(discord, home):
    command = "bot", "--time-zone", "Asia/Tokyo", "--read-messages"
    async with running(discord, *command, set_up=LISTEN) as process:
        await discord.connected.wait()
        await Person(discord, 100).say("$play-wordle")
        board = await discord.posted.get()
        assert "Guess 1 of 5" in board.text
        if sys.platform == "win32":
            press_ctrl_c()
        else:
            process.send_signal(signal.SIGTERM)
        printed = await output_at_exit(process)
    assert process.returncode == 0
    assert f"https://discord.com/oauth2/authorize?client_id={APPLICATION}&scope=bot" in printed
    assert "Asia/Tokyo" in printed
    assert TOKEN not in printed
    assert "WARNING" not in printed
    assert (home / "discord/players/100/history.sqlite3").exists()


async def test_a_rejected_token_is_explained_and_not_printed(discord):
    async with running(discord, "bot", token="not.the.token") as process:
        printed = await output_at_exit(process)
    assert process.returncode == 1
    assert "not.the.token" not in printed
    assert "Discord rejected the token" in printed
    assert "Reset Token" in printed


async def test_without_the_extra_it_says_how_to_get_it_and_the_rest_works(discord):
    async with running(discord, "bot", set_up=WITHOUT_THE_EXTRA) as process:
        printed = await output_at_exit(process)
    assert process.returncode == 1
    assert 'pip install ".[discord]"' in printed

    async with running(discord, "--help", set_up=WITHOUT_THE_EXTRA) as process:
        printed = await output_at_exit(process)
    assert process.returncode == 0
    assert "Run the Discord bot" in printed


@pytest.mark.usefixtures("discord")
@pytest.mark.parametrize(
    ("token", "arguments", "why"),
    [
        ("", [], "has no token"),
        (f"Bot {TOKEN}", [], "has a space"),
        ("", ["--time-zone", "Mars/Olympus"], "'Mars/Olympus' isn't a zone"),
        ("", ["--time-zone", "../etc"], "isn't a zone"),
    ],
)
def test_a_bad_token_or_time_zone_is_a_usage_error(monkeypatch, token, arguments, why):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    result = run("bot", *arguments)
    assert result.exit_code == 2
    assert why in result.stderr
    assert TOKEN not in result.output


async def test_reading_messages_needs_the_intent(discord, home):
    discord.grants_content = False
    with pytest.raises(CantRun, match="needs the Message Content intent"):
        await serve(Bot(PlayerPool(home), read_messages=True), TOKEN)


async def test_it_says_so_when_discord_is_out_of_reach(home):
    with socket.socket() as not_listening:
        not_listening.bind((loopback.HOST, 0))
        loopback.point_at(not_listening.getsockname()[1])
        with pytest.raises(CantRun, match="can't reach Discord"):
            await serve(Bot(PlayerPool(home), read_messages=False), TOKEN)


def test_the_guard_refuses_any_other_host():
    """The events are only announced: no socket is opened."""
    with pytest.raises(RuntimeError, match="tried to reach"):
        sys.audit("socket.getaddrinfo", "nowhere.invalid", 443, 0, 0, 0)
    with pytest.raises(RuntimeError, match="tried to reach"):
        sys.audit("socket.connect", None, ("nowhere.invalid", 443))


def test_the_manual_tells_the_operator_what_discords_terms_ask():
    manual = (ROOT / "docs" / "discord.md").read_text("utf-8")
    assert "privacy policy" in manual
    assert "encryption at rest" in manual
