"""No second attempt wins a leaderboard, and no loss stays off it."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from tests.app.bot.person import tables

NOBODY = ["-# Nobody yet"]


async def give_up(person, **options):
    board = await person.slash("play", **options)
    await person.press(board, "Give up")
    await person.press(board, "Yes, give up")


async def forget(person):
    await person.press(await person.slash("forget"), "Delete it all")


async def today(person, **options):
    return (await tables(person, **options))[0][1:]


def roster(world):
    return closing(sqlite3.connect(world.folder / "club.sqlite3"))


@pytest.mark.parametrize("first", ["gives up", "wins", "guesses", "plays in private"])
async def test_a_daily_played_again_after_forget_isnt_ranked(world, ann, first):
    if first == "gives up":
        await give_up(ann, daily=True)
    elif first == "wins":
        await world.win(ann, ["crane"], daily=True)
    elif first == "guesses":
        await ann.press(await ann.slash("play", daily=True), "Guess", "crane")
    else:
        await give_up(world.person(ann.id, server=None), daily=True)
    await forget(ann)
    board = await world.win(ann, daily=True, mode="hard")
    assert await today(ann) == NOBODY
    assert "Not on the leaderboard" in board.text

    world.now += timedelta(days=1)
    board = await world.win(ann, daily=True)
    assert (await tables(ann))[1][1:] == ["🥇 Ann · won 1 of 1 · avg 1.0"]
    assert "Not on the leaderboard" not in board.text


@pytest.mark.parametrize("detour", ["forget", "solve", "duel", "challenge", "talk"])
async def test_nothing_done_in_between_gets_it_ranked(world, ann, bob, detour):
    await give_up(ann, daily=True)
    await forget(ann)
    if detour == "forget":
        await forget(ann)
    elif detour == "solve":
        await ann.slash("solve", game="mastermind", pegs=3, colors=3)
    elif detour == "duel":
        await ann.slash("play", game="jotto", opponent="novice", length=4)
    elif detour == "challenge":
        await bob.slash("challenge", word="plumb", who="channel")
        await ann.press(world.discord.messages[-1], "Take the challenge")
    else:
        await ann.say("$play-wordle", mention=True)
    await world.restart()
    await world.bot.tidy()
    await world.win(ann, daily=True)
    assert await today(ann) == NOBODY


async def test_forget_costs_only_newcomers_and_only_the_daily_that_was_seen(world, ann, bob):
    await bob.slash("play", game="jotto")
    await give_up(ann, daily=True)
    await ann.slash("play", daily=True, game="mastermind")  # which shows nothing of its code
    await forget(ann)
    newcomer = world.person(300, "Cy")
    for person in (bob, newcomer):
        await world.win(person, daily=True)
    await world.win(newcomer, daily=True, game="mastermind")
    assert await today(bob) == ["🥇 Bob · 1/6"]
    assert await today(bob, game="mastermind") == ["🥇 Cy · 1/8"]


async def test_what_forget_leaves_is_the_same_whoever_it_was(world, ann):
    left = []
    for person in (ann, world.person(200, "Bob", server=20)):
        await world.win(person, daily=True)
        await forget(person)
        with roster(world) as connection:
            left.append(list(connection.iterdump()))
        world.now += timedelta(hours=1)
    assert left[0] == left[1]
    assert list((world.folder / "players").iterdir()) == []


@pytest.mark.parametrize(("last", "score"), [("xylyl", "X/6"), ("exult", "6/6 with help")])
async def test_a_round_with_help_is_played_and_not_won(ann, last, score):
    board = await ann.slash("play", daily=True)
    for _ in range(5):
        await ann.press(board, "Guess", "crane")
    await ann.press(board, "Hint")
    await ann.press(board, "Guess", last)
    day, month, *_ = await tables(ann)
    assert (day[1:], month[1:]) == ([f"` 1` Ann · {score}"], ["` 1` Ann · won 0 of 1"])


async def test_a_round_that_is_left_unfinished_counts_as_played(world, ann):
    await ann.press(await ann.slash("play", game="wordle"), "Guess", "xylyl")
    board = await ann.slash("play", daily=True)
    await ann.press(board, "Guess", "crane")
    assert await today(ann) == ["` 1` Ann · unfinished"]

    world.now += timedelta(days=2)
    await ann.press(board, "Guess", "exult")  # too late to be a win
    _, dailies, others, _ = await tables(ann)
    assert dailies[1:] == others[1:] == ["` 1` Ann · won 0 of 1"]


async def test_the_first_format_of_the_ledger_opens_whole(world, ann, bob):
    await world.stop()
    (world.folder / "club.sqlite3").unlink()
    with roster(world) as connection:
        connection.executescript("""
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
        """)
    await world.start()
    await give_up(ann, daily=True)
    await forget(ann)
    post = await ann.slash("stats")
    post.buttons["Take the challenge"] = "accept:0:abc:"
    board = await ann.press(post, "Take the challenge")
    assert "You won" in (await ann.press(board, "Guess", "plumb")).text
    await world.win(ann, daily=True)
    assert await today(ann) == ["🥇 Bob · 3/6"]
    assert "Stopped" in await bob.say("!quit", mention=True)
