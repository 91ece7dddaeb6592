"""What keeps one player, or a great many, from spoiling it for the rest."""

import asyncio
import gc
import sqlite3
import threading
import weakref
from datetime import timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest

from app.bot import playing, reviews, scheduler
from app.session.accounts import player_pool, quotas
from app.session.accounts.player_pool import PlayerPool
from app.session.accounts.quotas import Quota, TooBusy
from core import Cancelled
from tests.app.bot.person import PATIENCE, Person

SMALL = {"game": "mastermind", "pegs": 3, "colors": 3}


@pytest.fixture
def slow_processor(monkeypatch):
    """Every look at the clock finds that four seconds have gone."""
    monkeypatch.setattr(quotas, "thread_time", count(step=4).__next__)


@pytest.fixture
def held_up(monkeypatch):
    """A review that goes on until the test lets it finish, or the bot stops it."""
    begun, release = threading.Event(), threading.Event()

    def run(review, stop):
        begun.set()
        while not release.wait(0.001):
            if stop():
                raise Cancelled
        yield from ()

    monkeypatch.setattr(reviews.Review, "run", run)
    yield lambda: asyncio.to_thread(begun.wait, PATIENCE), release
    release.set()


def hasty(world, id):
    """They wait for their own answers, and not for the bot to finish everybody's."""
    return Person(world.discord, id)


@pytest.mark.usefixtures("slow_processor")
def test_work_is_cut_off_at_the_limit_and_keeps_what_it_had_found(world):
    def endless(stop):
        for number in count():
            if stop():
                raise Cancelled
            yield number

    share = Quota(lambda: world.now, lambda: False)
    assert share.run(endless) == [0, 1]
    with pytest.raises(TooBusy, match="more thought than I can spare"):
        share.run(endless, most_seconds=1)


@pytest.mark.usefixtures("slow_processor")
async def test_past_their_quota_one_player_is_refused(world, ann, bob):
    for _ in range(4):
        last = await ann.slash("review", game="mastermind", guesses="rroo ygbp bbbb")
    assert "your share of the solver for now. Please try again in" in last.text

    board = await ann.slash("play", daily=True)
    assert "your share" in (await ann.press(board, "Hint")).text
    assert world.record(ann).help == ()
    assert "`CRANE`" in (await ann.press(board, "Guess", "crane")).text
    assert "your share" not in (await bob.slash("solve", **SMALL)).text

    await ann.press(await ann.slash("forget"), "Delete it all")
    assert "your share" in (await ann.slash("solve", **SMALL)).text
    world.now += timedelta(minutes=5)
    assert "your share" not in (await ann.slash("solve", **SMALL)).text


async def test_others_play_on_while_the_solver_is_busy(world, held_up, monkeypatch):
    begun, release = held_up
    ann, bob = hasty(world, 100), hasty(world, 200)
    review = asyncio.create_task(ann.slash("review", guesses="crane"))
    await begun()
    board = await bob.slash("play", **SMALL)
    assert "💡" in (await bob.press(board, "Hint")).text

    monkeypatch.setattr(scheduler, "MOST_SOLVER_JOBS", 1)
    assert "long queue" in (await bob.press(board, "Hint")).text
    monkeypatch.setattr(scheduler, "MOST_REQUESTS", 1)
    assert "still on your last requests" in (await ann.slash("stats")).text
    assert not review.done()
    release.set()
    assert "1 guess not judged" in (await review).text


async def test_shutting_down_stops_the_solver_and_answers(world, held_up):
    review = asyncio.create_task(hasty(world, 100).slash("review", guesses="crane"))
    await held_up[0]()
    await world.stop()
    assert (await review).text.startswith("⚠️ Sorry")


async def test_nothing_slow_runs_on_the_event_loop(world, ann, monkeypatch):
    threads, connect = set(), sqlite3.connect

    def noted(*arguments, **options):
        threads.add(threading.current_thread().name.partition("_")[0])
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", noted)
    board = await ann.slash("play", **SMALL)
    for label in ("Hint", "Give up", "Yes, give up", "Post result"):
        await ann.press(board, label)
    for command in ("review", "stats", "leaderboard", "export"):
        await ann.slash(command)
    await ann.say("$play-wordle", mention=True)
    world.now += timedelta(days=1)
    await world.bot.tidy()
    assert threads == {"quick", "solver"}


async def test_idle_players_leave_memory_and_lose_nothing(world, ann, bob):
    await ann.slash("play", daily=True)
    board = await ann.slash("guess", word="crane")
    member = weakref.ref(world.member(ann))
    world.now += timedelta(minutes=14)
    await bob.slash("stats")
    world.now += timedelta(minutes=1)
    await world.bot.tidy()
    gc.collect()
    assert (member(), list(world.bot.scheduler.queues)) == (None, [bob.id])
    assert "`CRANE`" in (await ann.press(board, "Guess", "moist")).text


@pytest.mark.usefixtures("slow_processor")
async def test_in_a_crowd_the_longest_idle_leave_unless_they_owe_the_solver(world, monkeypatch):
    monkeypatch.setattr(player_pool, "MOST_LOADED", 1)
    debtor, regular, idler = people = [world.person(id) for id in (100, 200, 300)]
    await debtor.slash("solve", **SMALL)
    for person in (regular, idler, regular):
        await person.slash("stats")
    await world.bot.tidy()
    assert [world.pool.is_loaded(person.id) for person in people] == [True, True, False]


async def test_a_failing_disk_is_explained_to_the_operator_alone(world, ann, caplog):
    (world.folder / "players").write_text("in the way")
    (world.folder / "club.sqlite3").write_text("not a database" * 100)
    await world.win(ann, daily=True)
    await ann.slash("leaderboard")
    board, table = (message.text for message in world.discord.messages)
    assert ("You won" in board, "aren't being saved" in board) == (True, True)
    assert "can't get at my files" in table
    assert (str(world.folder) in caplog.text, str(world.folder) in board + table) == (True, False)


async def test_a_fault_of_ours_gets_an_apology(ann, monkeypatch, caplog):
    monkeypatch.setattr(playing, "round_text", lambda *_, **__: 1 / 0)
    assert "went wrong on my side" in (await ann.slash("play")).text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_post_that_discord_turns_down_is_explained(world, ann):
    board = await world.win(ann, daily=True)
    world.discord.rejected = "Ann"
    for answer in (
        await ann.slash("challenge", word="plumb", who="channel"),
        await ann.press(board, "Post result"),
    ):
        assert ("Discord didn't take" in answer.text, answer.viewer) == (True, ann.id)
    assert "Post result" in board.buttons


async def test_an_answer_that_discord_turns_down_is_explained(world, ann):
    await world.win(ann, **SMALL)
    board = await ann.slash("play", daily=True)
    for rejected, ask in {
        "CRANE": lambda: ann.slash("guess", word="crane"),
        "MOIST": lambda: ann.press(board, "Guess", "moist"),
        "Your history": lambda: ann.slash("export"),
        "Ann": lambda: ann.slash("leaderboard"),
    }.items():
        world.discord.rejected = rejected
        assert "Discord didn't take" in (await ask()).text
    assert (board in world.discord.messages, "Guess" in board.buttons) == (True, True)


def test_the_day_turns_over_in_the_operators_zone(home):
    west, east = (
        PlayerPool.local("discord", ZoneInfo(f"Etc/GMT{hours}")) for hours in ("+12", "-14")
    )
    assert west.clock().date() < east.clock().date()
    assert east.folder == home / "discord"
