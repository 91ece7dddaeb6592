"""The `$` commands."""

import asyncio
from datetime import timedelta

import pytest

from core import Wordle
from tests.app.bot.mock import MESSAGE_CONTENT


@pytest.fixture
def ann(world):
    return world.person(100, server=None)


@pytest.mark.parametrize(
    ("level", "tries"), [("", 5), ("easy", 5), ("Medium", 5), ("random", 5), ("hard", 10)]
)
async def test_play_to_a_loss(world, ann, level, tries):
    assert f"uess 1 of {tries}" in await ann.say(f"$play-wordle {level}")
    record = world.record(ann)
    assert record.setup.difficulty == (level.lower() or "random")
    for _ in range(tries):
        board = await ann.say("xylyl")
    assert board.count("`XYLYL`") == tries
    assert f"The word was **{record.secrets[0].upper()}**" in board
    assert "`$solve-wordle`" in await ann.say("xylyl")  # the talk is over, so this gets the help


async def test_quit_keeps_the_round(world, ann):
    assert "one of random, easy, medium, hard" in await ann.say("$play-wordle silly")
    await ann.say("$play-wordle")
    assert "isn't in the word list" in await ann.say("zzzzz")
    assert "I take !hint" in await ann.say("!undo")
    await ann.say("xylyl")
    assert "💡" in await ann.say("!hint")
    assert "Your round is kept" in await ann.say("!QUIT")
    assert "`XYLYL`" in await ann.say("$play-wordle")
    assert "🟩🟩🟩🟩🟩" in await ann.say(world.record(ann).secrets[0])
    await ann.say("$play-wordle")
    assert "You gave up" in await ann.say("!giveup")


async def test_slash_guess_plays_in_the_same_round(world, ann):
    await ann.say("$play-wordle")
    [secret] = world.record(ann).secrets
    assert "`XYLYL`" in (await ann.slash("guess", word="xylyl")).text
    await ann.slash("play", game="mastermind")
    assert "`XYLYL`" in await ann.say("zoril")
    board = await ann.slash("guess", word=secret)
    assert "You won in 3" in board.text

    world.now += timedelta(minutes=10)
    await world.bot.tidy()
    assert world.discord.messages[-1] is board  # the talk ended with its round


@pytest.mark.parametrize("command", ["$play-wordle", "$solve-wordle", "$challenge-wordle"])
async def test_each_ends_on_quit_and_after_ten_minutes(world, ann, command):
    await ann.say(command)
    assert (await ann.say("!quit")).startswith("Stopped.")
    await ann.say(command)
    world.now += timedelta(minutes=9)
    last = await ann.say("zz")  # which isn't a valid reply
    await world.bot.tidy()
    assert world.discord.messages[-1].text == last
    world.now += timedelta(minutes=1)
    await world.bot.tidy()
    notice = world.discord.messages[-1]
    assert ("10 minutes without a reply" in notice.text, notice.channel) == (True, ann.channel)
    assert "`$solve-wordle`" in await ann.say("crane")


async def test_a_valid_reply_renews_a_talk_and_a_restart_keeps_it(world, ann):
    await ann.say("$play-wordle")
    for row in (1, 2):
        world.now += timedelta(minutes=9)
        await world.restart()
        await world.bot.tidy()
        assert (await ann.say("xylyl")).count("`XYLYL`") == row


async def test_solve_turn_by_turn(world, ann):
    advice, rules = await ann.say("$solve-wordle"), Wordle(None)
    for _ in range(6):
        guess = advice.partition("Play **")[2][:5].lower()
        advice = await ann.say("".join("⬛🟨🟩"[mark] for mark in rules.score(guess, "plumb")))
        if guess == "plumb":
            break
    assert "🟩🟩🟩🟩🟩 `PLUMB`\n\n🎉 **Solved in" in advice


async def test_solve_with_ones_own_words_and_a_slip(ann):
    await ann.say("$solve-wordle")
    assert "isn't Wordle feedback" in await ann.say("gyb")
    assert "feedback on **CRANE**" in await ann.say("crane")
    assert "🟩🟩🟩🟩⬛ `CRANE`" in await ann.say("ggggb")
    assert "Nothing fits" in await ann.say("moist ggggb")
    assert "undo the one that is wrong" in await ann.say("bbbbb")
    assert "CRANK" in await ann.say("!undo")


async def test_challenge_shows_each_guess(ann):
    assert "isn't in the word list" in await ann.say("$challenge-wordle zzzzz")
    game = await ann.say("$challenge-wordle ||Plumb||")
    rows = [line for line in game.splitlines() if line.endswith("`")]
    assert rows[-1] == "🟩🟩🟩🟩🟩 `PLUMB`"
    assert f"found your secret in {len(rows)} guesses" in game
    await ann.say("$challenge-wordle")
    assert "Not enough letters" in await ann.say("plum")


async def test_in_a_channel_it_needs_a_mention(world, bob):
    assert not world.discord.intents & MESSAGE_CONTENT
    assert await bob.say("$play-wordle") == ""
    assert "Mention me each time" in await bob.say("$play-wordle", mention=True)
    assert await bob.say("xylyl") == ""
    assert "`XYLYL`" in await bob.say("xylyl", mention=True)


async def test_reading_messages_it_hears_only_its_player_in_their_channel(world, bob):
    await world.restart(read_messages=True)
    other, elsewhere = world.person(300), world.person(bob.id, server=20)
    assert await bob.say("hello") + await bob.say("!quit") == ""
    assert "Mention" not in await bob.say("$play-wordle")
    assert await other.say("crane") + await other.say("!quit") + await elsewhere.say("crane") == ""
    assert await bob.say("this one is hard") == ""
    assert "Not enough letters" in await bob.say("cran", mention=True)
    assert "`XYLYL`" in await bob.say("xylyl")
    assert world.record(bob).guesses == ("xylyl",)
    assert not world.pool.is_loaded(other.id)


async def test_a_reply_to_the_bot_may_be_a_move_but_draws_no_help(world, bob):
    assert await bob.say("nice one!", reply=True) == ""
    assert "`$solve-wordle`" in await bob.say("nice one!", mention=True)
    assert "uess 1 of 5" in await bob.say("$play-wordle", reply=True)
    assert await bob.say("ouch", reply=True) == ""
    assert "`XYLYL`" in await bob.say("xylyl", reply=True)


@pytest.mark.parametrize("command", ["$play-wordle", "$solve-wordle", "$challenge-wordle"])
async def test_chatter_during_a_game_draws_no_warning(world, bob, command):
    await world.restart(read_messages=True)
    await bob.say(command)
    for chatter in ("lol", "hmmmm", "oh no", "🎉", "!rank", "$5", "https://a.b/?c=d", ""):
        assert await bob.say(chatter) == ""


async def test_a_games_own_commands_are_never_chatter(world, bob):
    await world.restart(read_messages=True)
    await bob.say("$solve-wordle")
    assert "nothing to undo" in await bob.say("!undo")


async def test_without_read_message_history_it_names_its_player_instead(world, bob):
    world.discord.may_read_history = False
    await bob.say("$play-wordle", mention=True)
    await bob.say("xylyl", mention=True)
    world.now += timedelta(minutes=10)
    await world.bot.tidy()
    texts = [message.text for message in world.discord.messages]
    assert [text.startswith(f"<@{bob.id}>\n") for text in texts] == [True] * 3
    assert ("`XYLYL`" in texts[1], "without a reply" in texts[2]) == (True, True)


@pytest.mark.parametrize("refusal", [{"may_post": False}, {"rejected": "Wordle"}])
async def test_no_guess_is_spent_on_a_board_that_couldnt_be_shown(world, bob, refusal):
    vars(world.discord).update(refusal)
    await bob.say("$play-wordle", mention=True)
    await bob.say("xylyl", mention=True)
    assert world.record(bob).guesses == ()


async def test_typing_ahead_stays_in_order(world, bob):
    await world.restart(read_messages=True)
    guesses = ("xylyl", "zoril", "immix")
    await asyncio.gather(*map(bob.say, ("$play-wordle", *guesses)))
    assert world.record(bob).guesses == guesses


async def test_it_ignores_other_bots(world):
    assert await world.person(1, server=None).say("$play-wordle") == ""
