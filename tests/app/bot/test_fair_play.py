"""No second attempt wins a leaderboard, and no loss stays off it."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from tests.app.bot.payloads import OTHER_SERVER
from tests.app.bot.person import NOBODY_YET
from tests.app.bot.world import DAILY_WORD, SMALL_MASTERMIND

ROSTER_OF_FORMAT_1 = """
    CREATE TABLE names (server, member, name, day, PRIMARY KEY (server, member));
    CREATE TABLE results (member, round, game, boards, language, day, daily, guesses, won,
                          score, PRIMARY KEY (member, round));
    CREATE TABLE challenges (id PRIMARY KEY, member, code, day);
    CREATE TABLE talks (member PRIMARY KEY, topic, subject, channel, message, heard);
    INSERT INTO names VALUES (10, 200, 'Bob', '2026-03-02');
    INSERT INTO results
        VALUES (200, 'wordle-daily-426', 'wordle', 1, 'en', '2026-03-02', 1, 3, 1, '3/6');
    INSERT INTO challenges VALUES ('abc', 200, 'SCJGW-0MKKM-5P3J', '2026-03-02');
    INSERT INTO talks VALUES (200, 'challenge', '', 11, 5, '2026-03-02T18:00:00+00:00');
    PRAGMA user_version = 1;
"""
"""Bob has won the daily, posted a challenge for PLUMB, and begun `$challenge-wordle`."""


async def give_up_the_daily(person):
    board = await person.slash("play", daily=True)
    await person.give_up(board)


async def todays_rows(person, **options):
    leaderboard = await person.leaderboard(**options)
    return leaderboard.today


def open_roster(world):
    return closing(sqlite3.connect(world.folder / "club.sqlite3"))


def roster_as_sql(world):
    with open_roster(world) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("first_attempt", ["given up", "won", "unfinished", "in private"])
async def test_a_daily_played_again_after_forget_isnt_ranked(world, ann, first_attempt):
    match first_attempt:
        case "given up":
            await give_up_the_daily(ann)
        case "won":
            await world.win(ann, ["crane"], daily=True)
        case "unfinished":
            board = await ann.slash("play", daily=True)
            await ann.guess(board, "crane")
        case "in private":
            await give_up_the_daily(world.in_direct_messages(ann))
    await ann.delete_their_data()
    second_attempt = await world.win(ann, daily=True, mode="hard")
    assert await todays_rows(ann) == NOBODY_YET
    assert "Not on the leaderboard" in second_attempt.text

    world.now += timedelta(days=1)
    next_daily = await world.win(ann, daily=True)
    leaderboard = await ann.leaderboard()
    assert leaderboard.dailies == ["🥇 Ann · won 1 of 1 · avg 1.0"]
    assert "Not on the leaderboard" not in next_daily.text


@pytest.mark.parametrize("in_between", ["forget", "solve", "duel", "challenge", "chat game"])
async def test_nothing_done_after_forget_gets_a_second_attempt_ranked(world, ann, bob, in_between):
    await give_up_the_daily(ann)
    await ann.delete_their_data()
    match in_between:
        case "forget":
            await ann.delete_their_data()
        case "solve":
            await ann.slash("solve", **SMALL_MASTERMIND)
        case "duel":
            await ann.slash("play", game="jotto", opponent="novice", length=4)
        case "challenge":
            post = await bob.post_challenge("plumb")
            await ann.take_challenge(post)
        case "chat game":
            await ann.say("$play-wordle", mention=True)
    await world.restart()
    await world.bot.tidy()
    await world.win(ann, daily=True)
    assert await todays_rows(ann) == NOBODY_YET


async def test_forget_costs_only_newcomers_and_only_the_daily_that_was_seen(world, ann, bob):
    await bob.slash("play", game="jotto")
    await give_up_the_daily(ann)
    await ann.slash("play", daily=True, game="mastermind")  # which shows nothing of its code
    await ann.delete_their_data()

    newcomer = world.person(300, "Cy")
    await world.win(bob, daily=True)
    await world.win(newcomer, daily=True)
    await world.win(newcomer, daily=True, game="mastermind")
    assert await todays_rows(bob) == ["🥇 Bob · 1/6"]
    assert await todays_rows(bob, game="mastermind") == ["🥇 Cy · 1/8"]


async def test_what_forget_leaves_is_the_same_whoever_it_was(world, ann):
    await world.win(ann, daily=True)
    await ann.delete_their_data()
    after_ann = roster_as_sql(world)

    world.now += timedelta(hours=1)
    bob = world.person(200, "Bob", server=OTHER_SERVER)
    await world.win(bob, daily=True)
    await bob.delete_their_data()
    assert roster_as_sql(world) == after_ann
    assert list((world.folder / "players").iterdir()) == []


@pytest.mark.parametrize(("last_guess", "score"), [("xylyl", "X/6"), (DAILY_WORD, "6/6 with help")])
async def test_a_round_with_help_is_played_and_not_won(ann, last_guess, score):
    board = await ann.slash("play", daily=True)
    for _ in range(5):
        await ann.guess(board, "crane")
    await ann.press(board, "Hint")
    await ann.guess(board, last_guess)
    leaderboard = await ann.leaderboard()
    assert leaderboard.today == [f"` 1` Ann · {score}"]
    assert leaderboard.dailies == ["` 1` Ann · won 0 of 1"]


async def test_a_round_that_is_left_unfinished_counts_as_played(world, ann):
    random_round = await ann.slash("play", game="wordle")
    await ann.guess(random_round, "xylyl")
    daily = await ann.slash("play", daily=True)
    await ann.guess(daily, "crane")
    assert await todays_rows(ann) == ["` 1` Ann · unfinished"]

    world.now += timedelta(days=2)
    await ann.guess(daily, DAILY_WORD)  # too late to be a win
    leaderboard = await ann.leaderboard()
    assert leaderboard.dailies == ["` 1` Ann · won 0 of 1"]
    assert leaderboard.random_rounds == ["` 1` Ann · won 0 of 1"]


async def test_the_first_format_of_the_roster_opens_whole(world, ann, bob):
    await world.stop()
    (world.folder / "club.sqlite3").unlink()
    with open_roster(world) as connection:
        connection.executescript(ROSTER_OF_FORMAT_1)
    await world.start()
    await give_up_the_daily(ann)
    await ann.delete_their_data()

    old_post = await ann.slash("stats")  # any message will do, to carry the old button
    old_post.buttons["Take the challenge"] = "accept:0:abc:"
    board = await ann.take_challenge(old_post)
    await ann.guess(board, "plumb")
    assert "You won" in board.text

    await world.win(ann, daily=True)
    assert await todays_rows(ann) == ["🥇 Bob · 3/6"]
    assert "Stopped" in await bob.say("!quit", mention=True)
