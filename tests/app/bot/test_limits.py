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
from core import Cancelled
from tests.app.bot.person import PATIENCE, Person
from tests.app.bot.world import SMALL_MASTERMIND


@pytest.fixture
def slow_processor(monkeypatch):
    """Every look at the clock finds that four seconds have gone."""
    monkeypatch.setattr(quotas, "thread_time", count(step=4).__next__)


class EndlessReview:
    """A review that goes on until the test lets it finish, or the bot stops it."""

    def __init__(self):
        self._begun = threading.Event()
        self._may_finish = threading.Event()

    def run(self, stop):
        self._begun.set()
        while not self._may_finish.wait(0.001):
            if stop():
                raise Cancelled
        yield from ()

    async def begin(self, person):
        """Have somebody ask for it, and return the task that waits for their answer."""
        answer = asyncio.create_task(person.slash("review", guesses="crane"))
        await asyncio.to_thread(self._begun.wait, PATIENCE)
        return answer

    def finish(self):
        self._may_finish.set()


@pytest.fixture
def endless_review(monkeypatch):
    review = EndlessReview()
    monkeypatch.setattr(reviews.Review, "run", review.run)
    yield review
    review.finish()


async def is_over_quota(person):
    answer = await person.slash("solve", **SMALL_MASTERMIND)
    return "your share" in answer.text


# The solver


@pytest.mark.usefixtures("slow_processor")
async def test_past_their_quota_one_player_is_refused_the_solver_but_plays_on(world, ann, bob):
    for _ in range(4):
        review = await ann.slash("review", game="mastermind", guesses="rroo ygbp bbbb")
    assert "your share of the solver for now. Please try again in" in review.text

    board = await ann.slash("play", daily=True)
    hint = await ann.press(board, "Hint")
    assert "your share" in hint.text
    assert world.latest_round(ann).help == ()
    await ann.guess(board, "crane")
    assert "`CRANE`" in board.text
    assert not await is_over_quota(bob)

    await ann.delete_their_data()
    assert await is_over_quota(ann)
    world.now += timedelta(minutes=5)
    assert not await is_over_quota(ann)


async def test_others_play_on_while_the_solver_is_busy(world, endless_review, monkeypatch):
    # These two wait for their own answers, and not for the bot to finish everybody's.
    ann = Person(world.discord, 100)
    bob = Person(world.discord, 200)
    anns_review = await endless_review.begin(ann)
    board = await bob.slash("play", **SMALL_MASTERMIND)
    hint = await bob.press(board, "Hint")
    assert "💡" in hint.text

    monkeypatch.setattr(scheduler, "MOST_SOLVER_JOBS", 1)
    hint = await bob.press(board, "Hint")
    assert "long queue" in hint.text

    monkeypatch.setattr(scheduler, "MOST_REQUESTS", 1)
    stats = await ann.slash("stats")
    assert "still on your last requests" in stats.text

    assert not anns_review.done()
    endless_review.finish()
    review = await anns_review
    assert "1 guess not judged" in review.text


async def test_shutting_down_stops_the_solver_and_answers(world, endless_review):
    anns_review = await endless_review.begin(Person(world.discord, 100))
    await world.stop()
    answer = await anns_review
    assert answer.text.startswith("⚠️ Sorry")


async def test_no_database_is_opened_on_the_event_loop(world, ann, monkeypatch):
    thread_pools = set()
    connect = sqlite3.connect

    def connect_and_note_the_thread(*arguments, **options):
        pool_name, _, _number = threading.current_thread().name.partition("_")
        thread_pools.add(pool_name)
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_and_note_the_thread)
    board = await ann.slash("play", **SMALL_MASTERMIND)
    await ann.press(board, "Hint")
    await ann.give_up(board)
    await ann.post_result(board)
    for command in "review", "stats", "leaderboard", "export":
        await ann.slash(command)
    await ann.say("$play-wordle", mention=True)
    await world.tidy_after(days=1)
    assert thread_pools == {"quick", "solver"}


# Memory


async def test_idle_players_leave_memory_and_lose_nothing(world, ann, bob):
    await ann.slash("play", daily=True)
    board = await ann.slash("guess", word="crane")
    ann_in_memory = weakref.ref(world.member(ann))
    world.now += timedelta(minutes=14)
    await bob.slash("stats")
    await world.tidy_after(minutes=1)
    gc.collect()
    assert ann_in_memory() is None
    assert list(world.bot.scheduler.queues) == [bob.id]

    answer = await ann.press(board, "Guess", "moist")
    assert "`CRANE`" in answer.text


@pytest.mark.usefixtures("slow_processor")
async def test_in_a_crowd_the_longest_idle_leave_unless_they_owe_the_solver(world, monkeypatch):
    monkeypatch.setattr(player_pool, "MOST_LOADED", 1)
    debtor = world.person(100)
    regular = world.person(200)
    idler = world.person(300)
    await debtor.slash("solve", **SMALL_MASTERMIND)
    for person in regular, idler, regular:
        await person.slash("stats")
    await world.bot.tidy()
    assert world.pool.is_loaded(debtor.id)
    assert world.pool.is_loaded(regular.id)
    assert not world.pool.is_loaded(idler.id)


# Faults


async def test_a_failing_disk_is_explained_to_the_operator_alone(world, ann, caplog):
    (world.folder / "players").write_text("in the way")
    (world.folder / "club.sqlite3").write_text("not a database" * 100)
    board = await world.win(ann, daily=True)
    leaderboard = await ann.slash("leaderboard")
    assert world.discord.messages == [board, leaderboard]
    assert "You won" in board.text
    assert "aren't being saved" in board.text
    assert "can't get at my files" in leaderboard.text
    assert str(world.folder) in caplog.text
    assert str(world.folder) not in board.text + leaderboard.text


async def test_a_fault_of_ours_gets_an_apology(ann, monkeypatch, caplog):
    monkeypatch.setattr(playing, "round_text", lambda *_, **__: 1 / 0)
    answer = await ann.slash("play")
    assert "went wrong on my side" in answer.text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()  # or else the logged exception would fail the test


async def test_a_post_that_discord_turns_down_is_explained(world, ann):
    board = await world.win(ann, daily=True)
    world.discord.blocked_text = "Ann"
    about_challenge = await ann.slash("challenge", word="plumb", who="channel")
    about_result = await ann.press(board, "Post result")
    for answer in about_challenge, about_result:
        assert "Discord didn't take" in answer.text
        assert answer.viewer == ann.id
    assert "Post result" in board.buttons


async def test_an_answer_that_discord_turns_down_is_explained(world, ann):
    async def assert_explained(request, *, blocked):
        world.discord.blocked_text = blocked
        answer = await request
        assert "Discord didn't take" in answer.text

    await world.win(ann, **SMALL_MASTERMIND)
    board = await ann.slash("play", daily=True)
    await assert_explained(ann.slash("guess", word="crane"), blocked="CRANE")
    await assert_explained(ann.press(board, "Guess", "moist"), blocked="MOIST")
    await assert_explained(ann.slash("export"), blocked="Your history")
    await assert_explained(ann.slash("leaderboard"), blocked="Ann")
    assert board in world.discord.messages
    assert "Guess" in board.buttons


def test_the_day_turns_over_in_the_operators_zone(home):
    far_west = PlayerPool.local("discord", ZoneInfo("Etc/GMT+12"))
    far_east = PlayerPool.local("discord", ZoneInfo("Etc/GMT-14"))
    assert far_west.clock().date() < far_east.clock().date()
    assert far_east.folder == home / "discord"
