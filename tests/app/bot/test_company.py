"""Leaderboards and challenges to a channel."""

from datetime import timedelta

import pytest

from app.session.accounts.leaderboard import Leaderboards
from core import Challenge, Record, Setup, Source
from tests.app.bot.person import tables


async def test_today_and_thirty_days(world, ann, bob):
    await world.win(bob, ["xylyl"], daily=True)
    world.now += timedelta(days=1)
    await world.win(ann, daily=True, mode="hard")
    await world.win(bob, ["xylyl", "zoril"], daily=True)
    await world.win(ann, ["xylyl"])
    today, dailies, others, _ = await tables(ann)
    assert today == ["**Today's daily, #427**", "🥇 Ann · 1/6*", "🥈 Bob · 3/6"]
    assert dailies[1:] == ["🥇 Bob · won 2 of 2 · avg 2.5", "🥈 Ann · won 1 of 1 · avg 1.0"]
    assert others[1:] == ["🥇 Ann · won 1 of 1 · avg 2.0"]

    world.now += timedelta(days=29)
    today, dailies, *_ = await tables(ann)
    assert (today[1:], dailies[2]) == (["-# Nobody yet"], "🥈 Bob · won 1 of 1 · avg 3.0")


async def test_only_the_rounds_of_those_who_played_there(world, ann, bob):
    await world.win(world.person(300, "Far", server=20), daily=True)
    await world.win(in_private := world.person(bob.id, "Bob", server=None), daily=True)
    await world.win(ann, game="mastermind", daily=True)
    assert (await tables(ann))[0][1:] == ["-# Nobody yet"]
    assert (await tables(ann, game="mastermind"))[0][1:] == ["🥇 Ann · 1/8"]

    await bob.slash("play")
    assert (await tables(ann))[0][1:] == ["🥇 Bob · 1/6"]
    assert "belongs to a server" in (await in_private.slash("leaderboard")).text


async def test_each_series_has_its_own_tables(world, ann, bob):
    await world.win(ann, daily=True, language="de")
    await world.win(bob, daily=True, boards=8)
    await world.win(bob, boards=2)
    assert (await tables(ann))[0][1:] == ["-# Nobody yet"]
    assert (await tables(ann, language="de"))[0][1:] == ["🥇 Ann · 1/6"]
    assert (await tables(ann, boards=8))[0][1:] == ["🥇 Bob · 8/13"]
    [only, _] = await tables(ann, boards=2)  # which has no daily
    assert only == ["**Random rounds, last 30 days**", "🥇 Bob · won 1 of 1 · avg 2.0"]


async def test_other_tries_count_as_the_usual_ones_and_other_rules_not_at_all(world, ann):
    await ann.say("$play-wordle", mention=True)
    await ann.say(world.record(ann).secrets[0], mention=True)
    await world.win(ann, ["xylyl"] * 6, tries=30)
    await world.win(ann, length=4)
    assert (await tables(ann))[2][1:] == ["🥇 Ann · won 1 of 2 · avg 1.0"]


async def test_a_long_table_has_the_leaders_ties_and_whoever_asks(world, ann):
    leaderboards = Leaderboards(world.pool.roster, lambda: world.now)
    for id in range(14):
        leaderboards.add_player(ann.server, id, "_" * 32)
        for boards, source in ((1, Source.DAILY), (1, Source.RANDOM), (4, Source.DAILY)):
            secrets = ("exult", "crane", "moist", "plumb")[:boards]
            played = {"guesses": ("xylyl",) * (id > 1) + secrets, "ended": world.now}
            number = 426 if source is Source.DAILY else None
            setup = Setup("wordle", boards=boards)
            record = Record(
                f"{source}{boards}", setup, secrets, world.now, source, number, **played
            )
            leaderboards.add_round(id, record)
    board = await ann.slash("play", daily=True)
    await ann.press(board, "Give up")
    await ann.press(board, "Yes, give up")

    today, *_ = await tables(ann)
    assert [row[0] for row in today[1:5]] == list("🥇🥇🥉🥉")
    assert today[-2:] == ["`15` Ann · X/6", "-# and 4 more"]
    assert all(message.viewer is None for message in world.discord.messages[1:])
    assert (await tables(ann, boards=4))[0][1].endswith("4/9")


async def test_names_stay_text(world):
    eve = world.person(300, "@everyone **<@1>** https://a.b")
    await eve.press(await world.win(eve, daily=True), "Post result")
    await eve.slash("challenge", word="plumb", who="channel")
    await eve.slash("leaderboard")
    public = [message.text for message in world.discord.messages if not message.viewer]
    escaped = "@\u200beveryone \\*\\*\\<@\u200b1\\>\\*\\* https\\://a.b"
    assert [escaped in text for text in public] == [True] * 3


async def test_a_challenge_to_the_channel(world, ann, bob):
    receipt = await ann.slash("challenge", word="Zoril", who="channel")
    post = world.discord.messages[-1]
    assert (receipt.viewer, post.viewer, "Ann challenges you" in post.text) == (ann.id, None, True)
    assert "zoril" not in f"{post.text} {post.buttons}".lower()
    assert "your own" in (await ann.press(post, "Take the challenge")).text

    await world.restart()
    board = await bob.press(post, "Take the challenge")
    assert board.viewer == bob.id
    assert "any word" not in board.text  # which would tell that it is a rare one
    await bob.press(board, "Guess", "zoril")
    assert "You won in 1 guess" in board.text
    await bob.press(board, "Post result")
    assert (
        world.discord.messages[-1].text
        == "**Bob** · wordgames-tui Wordle challenge 1/6\n\n🟩🟩🟩🟩🟩"
    )
    assert "already played" in (await bob.press(post, "Take the challenge")).text
    assert "Bob" not in (await bob.slash("leaderboard")).text

    world.now += timedelta(days=30)
    await world.bot.tidy()
    assert "30 days old" in (await world.person(300).press(post, "Take the challenge")).text


@pytest.mark.parametrize(
    ("game", "secret", "miss"),
    [("wordle", "zoril", "crane"), ("mastermind", "pgyo", "rrrr"), ("jotto", "zoril", "crane")],
)
async def test_a_taker_is_sent_neither_the_secret_nor_its_code(world, ann, bob, game, secret, miss):
    await ann.slash("challenge", word=secret, game=game, who="channel")
    board = await bob.press(world.discord.messages[-1], "Take the challenge")
    await bob.press(board, "Guess", miss)
    await bob.press(board, "Give up")
    await bob.slash("play")
    await bob.slash("export")
    assert secret not in "".join(world.discord.received).lower()

    await bob.press(board, "Yes, give up")
    await bob.press(board, "Post result")
    assert secret not in world.discord.messages[-1].text.lower()
    record = world.record(bob)
    assert Challenge(record.setup, record.secrets).code not in "".join(world.discord.received)


async def test_a_later_challenge_with_the_same_word_is_a_new_round(world, ann, bob):
    for guess in ("crane", "plumb", "plumb"):
        await ann.slash("challenge", word="plumb", who="channel")
        board = await bob.press(world.discord.messages[-1], "Take the challenge")
        assert "guess 1 of 6" in board.text
        await bob.press(board, "Guess", guess)


async def test_challenges_that_arent_posted(world, ann):
    rude = min(world.member(ann).player.library.rules(Setup("wordle")).lexicon.offensive)
    for person, word, why in (
        (ann, "zzzzz", "isn't in the list"),
        (ann, rude, "may offend"),
        (world.person(ann.id, server=None), "plumb", "nobody else here"),
    ):
        assert why in (await person.slash("challenge", word=word, who="channel")).text
    world.discord.may_post = False
    assert "Send Messages" in (await ann.slash("challenge", word="plumb", who="channel")).text
    assert all(message.viewer for message in world.discord.messages)
