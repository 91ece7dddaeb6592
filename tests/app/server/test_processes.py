"""Each visitor has a process, which costs nobody else anything and never outlives its visit."""

import asyncio
import multiprocessing
import os
import signal
import sys
from pathlib import Path

import pytest

from app.session.play.moves import Guess
from core import Game
from tests.app.server.clients import MENU, Visitor, at_the_menu, make_a_guess, new_key
from tests.app.server.patches import crash, never_return, take_all_memory
from tests.app.server.servers import secret_of_race, server_process
from tests.processes import PATIENCE, descendants_of

OPEN_THE_DAILY = "app.tui.screens.menu.Menu.action_daily"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and /proc")


@pytest.fixture
def visitors_process():
    """A function that returns the one process that this test has started."""
    earlier = set(multiprocessing.active_children())  # an earlier test's may still be ending

    def find():
        [process] = set(multiprocessing.active_children()) - earlier
        return process

    return find


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (crash, "went wrong on the server"),
        pytest.param(take_all_memory, "MB of memory", marks=on_linux),
    ],
)
async def test_a_crash_ends_one_visit_and_tells_nothing_of_the_host(
    server, every_process, fault, reason
):
    every_process.setattr(OPEN_THE_DAILY, fault)
    ann = await at_the_menu(server, new_key())
    bob = await at_the_menu(server, new_key())
    ann.press("d")
    assert f"{reason}. Your rounds are saved" in await ann.farewell()
    assert b"private" not in ann.output
    assert b"Traceback" not in ann.output
    await make_a_guess(bob)


@on_linux
async def test_a_visitor_who_uses_all_their_processor_time_is_told(server, every_process):
    every_process.setattr("app.session.accounts.limits.PROCESS_SECONDS", 1)
    every_process.setattr("app.session.play.dealer.Dealer.resume", never_return)
    ann = await server.connect(new_key(), term="dumb")
    ann.enter("wordle")
    assert "minutes of the processor" in await ann.farewell()


async def test_a_runaway_holds_nobody_up_and_is_killed_when_its_visitor_returns(
    server, visitors_process, every_process, monkeypatch
):
    every_process.setattr(OPEN_THE_DAILY, never_return)
    monkeypatch.setattr("app.server.visitor.SECONDS_TO_END", 0.2)
    ann = await at_the_menu(server, new_key())
    runaway = visitors_process()
    ann.press("d")
    await make_a_guess(await at_the_menu(server, new_key()))

    ann_again = await server.connect(ann.key)
    await ann_again.sees(MENU)
    assert "Your key has connected again" in await ann.farewell()
    assert not runaway.is_alive()


async def test_a_racer_whose_process_is_killed_is_told_and_plays_on(server, visitors_process):
    ann_key, bob_key = server.deal_to_ann_and_bob(Game.WORDLE)
    ann = await server.connect(ann_key)
    ann.enter("xylyl")
    await ann.sees("guess 2")
    process = visitors_process()
    process.kill()
    assert (await ann.farewell()).startswith("Sorry, that went wrong on the server.")

    ann = await server.connect(ann_key)
    await ann.sees("guess 2")
    secret = secret_of_race()
    server.play(bob_key, Guess(secret))
    ann.enter(secret)
    await ann.sees("Bob won")


async def exit_status_of(process):
    async with asyncio.timeout(PATIENCE):
        while process.is_alive():
            await asyncio.sleep(0.02)
    return process.exitcode


async def test_a_dropped_connection_ends_its_process(server, visitors_process):
    ann = await at_the_menu(server, new_key())
    process = visitors_process()
    ann.drop_connection()
    assert await exit_status_of(process) == 0


async def test_a_visit_that_ends_amid_a_burst_of_keys_does_not_crash(server, visitors_process):
    ann = await at_the_menu(server, new_key())
    process = visitors_process()
    open_a_room = ["f", "w", "enter"]
    change_its_game = ["tab", "right", "enter"]
    ann.press(*open_a_room, *change_its_game * 5)
    await ann.receives("Play live")
    ann.drop_connection()
    assert await exit_status_of(process) == 0


def is_running(process_id):
    try:
        status = Path(f"/proc/{process_id}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
    return "zombie" not in status


@on_linux
async def test_no_process_outlives_a_killed_server():
    async with server_process() as (server, address):
        visitor = await Visitor.at(address, new_key())
        await visitor.sees(MENU)
        processes = descendants_of(server.pid)
        priorities = [os.getpriority(os.PRIO_PROCESS, process) for process in processes]
        assert max(priorities) > os.getpriority(os.PRIO_PROCESS, server.pid)

        server.kill()
        async with asyncio.timeout(PATIENCE):
            while any(map(is_running, processes)):
                await asyncio.sleep(0.02)


async def test_nothing_is_run_from_the_folder_where_the_server_is_started(tmp_path):
    (tmp_path / "app.py").write_text("open('was run', 'w').close()")
    async with server_process(cwd=tmp_path) as (_server, address):
        visitor = await Visitor.at(address, new_key())
        await visitor.sees(MENU)
    assert not (tmp_path / "was run").exists()


# A terminal sends its signals to a whole group of processes.
AS_A_TERMINALS_JOB = {"start_new_session": True, "stderr": asyncio.subprocess.PIPE}


@on_linux
async def test_ctrl_c_while_the_app_is_being_loaded_stops_the_server_cleanly():
    async with server_process(**AS_A_TERMINALS_JOB) as (server, _address):
        helper_count = 2  # the tracker of resources, and the process that loads the app
        async with asyncio.timeout(PATIENCE):
            while len(descendants_of(server.pid)) < helper_count:
                await asyncio.sleep(0.01)
        os.killpg(server.pid, signal.SIGINT)
        _output, errors = await server.communicate()
    assert b"Traceback" not in errors
    assert server.returncode == 0


@on_linux
async def test_closing_the_hosts_terminal_ends_each_visit_in_order():
    async with server_process(**AS_A_TERMINALS_JOB) as (server, address):
        visitor = await Visitor.at(address, new_key())
        await visitor.sees(MENU)
        os.killpg(server.pid, signal.SIGHUP)
        assert await visitor.farewell() == "The server is stopping. Your rounds are saved.\r\n"
        assert visitor.process.exit_status == 0


@on_linux
async def test_a_low_default_limit_on_open_files_turns_nobody_away():
    allow_few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (24, 1024))"
    async with server_process(allow_few_files) as (_server, address):
        for _visitor in range(4):
            visitor = await Visitor.at(address, new_key(), term="dumb")
            await visitor.sees("Which game")


async def test_a_terminal_whose_name_no_environment_can_hold_gets_the_app(server):
    visitor = await server.connect(new_key(), term="xterm\0")
    await visitor.sees(MENU)
