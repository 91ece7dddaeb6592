"""The `$` commands. Ann is in direct messages, and Bob in a server's channel."""

import asyncio
import re
from datetime import timedelta

import pytest

from core import Wordle
from tests.app.bot.payloads import BOT, OTHER_SERVER

COMMANDS = ["$play-wordle", "$solve-wordle", "$challenge-wordle"]
HELP = "`$solve-wordle`"
"""Text from the help, which the bot gives to somebody who has no game under way."""


@pytest.fixture
def ann(world):
    return world.person(100, server=None)


@pytest.mark.parametrize(
    ("level", "tries"), [("", 5), ("easy", 5), ("Medium", 5), ("random", 5), ("hard", 10)]
)
async def test_play_to_a_loss(world, ann, level, tries):
    board = await ann.say(f"$play-wordle {level}")
    assert f"guess 1 of {tries}" in board.lower()
    record = world.latest_round(ann)
    assert record.setup.difficulty == (level.lower() or "random")
    for _ in range(tries):
        board = await ann.say("xylyl")
    assert board.count("`XYLYL`") == tries
    assert f"The word was **{record.secrets[0].upper()}**" in board
    assert HELP in await ann.say("xylyl")


async def test_a_wrong_level_word_or_command_is_explained(ann):
    assert "one of random, easy, medium, hard" in await ann.say("$play-wordle silly")
    await ann.say("$play-wordle")
    assert "isn't in the word list" in await ann.say("zzzzz")
    assert "I take !hint" in await ann.say("!undo")


@pytest.mark.usefixtures("short_lists")
async def test_quit_keeps_the_round_and_giveup_ends_it(world, ann):
    await ann.say("$play-wordle")
    await ann.say("xylyl")
    assert "💡" in await ann.say("!hint")
    assert "Your round is kept" in await ann.say("!QUIT")
    assert "`XYLYL`" in await ann.say("$play-wordle")
    assert "🟩🟩🟩🟩🟩" in await ann.say(world.secret_of(ann))

    await ann.say("$play-wordle")
    assert "You gave up" in await ann.say("!giveup")


async def test_slash_guess_plays_in_the_same_round(world, ann):
    await ann.say("$play-wordle")
    secret = world.secret_of(ann)
    board = await ann.slash("guess", word="xylyl")
    assert "`XYLYL`" in board.text
    await ann.slash("play", game="mastermind")
    assert "`XYLYL`" in await ann.say("zoril")
    board = await ann.slash("guess", word=secret)
    assert "You won in 3" in board.text

    await world.tidy_after(minutes=10)
    assert world.discord.last_message is board  # the chat game ended with its round


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.usefixtures("short_lists")
async def test_each_game_ends_on_quit_and_after_ten_minutes(world, ann, command):
    await ann.say(command)
    answer = await ann.say("!quit")
    assert answer.startswith("Stopped.")

    await ann.say(command)
    world.now += timedelta(minutes=9)
    refusal = await ann.say("zz")  # which isn't a valid reply, and so buys no time
    await world.bot.tidy()
    assert world.discord.last_message.text == refusal

    await world.tidy_after(minutes=1)
    notice = world.discord.last_message
    assert "10 minutes without a reply" in notice.text
    assert notice.channel == ann.channel
    assert HELP in await ann.say("crane")


async def test_a_valid_reply_renews_a_game_and_a_restart_keeps_it(world, ann):
    await ann.say("$play-wordle")
    for rows in 1, 2:
        world.now += timedelta(minutes=9)
        await world.restart()
        await world.bot.tidy()
        board = await ann.say("xylyl")
        assert board.count("`XYLYL`") == rows


def squares(guess, secret):
    marks = Wordle(None).score(guess, secret)
    return "".join("⬛🟨🟩"[mark] for mark in marks)


@pytest.mark.usefixtures("short_lists")
async def test_solve_turn_by_turn(ann):
    advice = await ann.say("$solve-wordle")
    for _ in range(6):
        guess = re.search(r"Play \*\*(\w+)", advice)[1].lower()
        advice = await ann.say(squares(guess, "plumb"))
        if guess == "plumb":
            break
    assert "🟩🟩🟩🟩🟩 `PLUMB`\n\n🎉 **Solved in" in advice


@pytest.mark.usefixtures("short_lists")
async def test_solve_with_ones_own_words_and_a_slip(ann):
    await ann.say("$solve-wordle")
    assert "isn't Wordle feedback" in await ann.say("gyb")
    assert "feedback on **CRANE**" in await ann.say("crane")
    assert "🟩🟩🟩🟩⬛ `CRANE`" in await ann.say("ggggb")
    assert "Nothing fits" in await ann.say("moist ggggb")
    assert "undo the one that is wrong" in await ann.say("bbbbb")
    assert "CRANK" in await ann.say("!undo")


@pytest.mark.usefixtures("short_lists")
async def test_challenge_shows_each_guess(ann):
    assert "isn't in the word list" in await ann.say("$challenge-wordle zzzzz")
    game = await ann.say("$challenge-wordle ||Plumb||")
    rows = [line for line in game.splitlines() if line.endswith("`")]
    assert rows[-1] == "🟩🟩🟩🟩🟩 `PLUMB`"
    assert f"found your secret in {len(rows)} guesses" in game
    await ann.say("$challenge-wordle")
    assert "Not enough letters" in await ann.say("plum")


async def test_in_a_channel_it_needs_a_mention(world, bob):
    assert not world.discord.bot_reads_messages
    assert await bob.say("$play-wordle") == ""
    assert "Mention me each time" in await bob.say("$play-wordle", mention=True)
    assert await bob.say("xylyl") == ""
    assert "`XYLYL`" in await bob.say("xylyl", mention=True)


async def test_reading_messages_it_hears_only_its_player_in_their_channel(world, bob):
    await world.restart(read_messages=True)
    assert await bob.say("hello") == ""
    assert await bob.say("!quit") == ""
    assert "Mention" not in await bob.say("$play-wordle")

    other = world.person(300)
    assert await other.say("crane") == ""
    assert await other.say("!quit") == ""
    bob_elsewhere = world.person(bob.id, server=OTHER_SERVER)
    assert await bob_elsewhere.say("crane") == ""

    assert await bob.say("this one is hard") == ""
    assert "Not enough letters" in await bob.say("cran", mention=True)
    assert "`XYLYL`" in await bob.say("xylyl")
    assert world.latest_round(bob).guesses == ("xylyl",)
    assert not world.pool.is_loaded(other.id)


async def test_a_reply_to_the_bot_may_be_a_move_but_draws_no_help(bob):
    assert await bob.say("nice one!", reply=True) == ""
    assert HELP in await bob.say("nice one!", mention=True)
    assert "Guess 1 of 5" in await bob.say("$play-wordle", reply=True)
    assert await bob.say("ouch", reply=True) == ""
    assert "`XYLYL`" in await bob.say("xylyl", reply=True)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.usefixtures("short_lists")
async def test_chatter_during_a_game_draws_no_warning(world, bob, command):
    await world.restart(read_messages=True)
    await bob.say(command)
    for chatter in ("lol", "hmmmm", "oh no", "🎉", "!rank", "$5", "https://a.b/?c=d", ""):
        assert await bob.say(chatter) == ""


@pytest.mark.usefixtures("short_lists")
async def test_a_games_own_commands_are_never_chatter(world, bob):
    await world.restart(read_messages=True)
    await bob.say("$solve-wordle")
    assert "nothing to undo" in await bob.say("!undo")


async def test_without_read_message_history_it_names_its_player_instead(world, bob):
    world.discord.may_read_history = False
    await bob.say("$play-wordle", mention=True)
    await bob.say("xylyl", mention=True)
    await world.tidy_after(minutes=10)
    empty_board, board, notice = world.discord.messages
    for message in empty_board, board, notice:
        assert message.text.startswith(f"<@{bob.id}>\n")
    assert "`XYLYL`" in board.text
    assert "without a reply" in notice.text


@pytest.mark.parametrize(("setting", "value"), [("may_post", False), ("blocked_text", "Wordle")])
async def test_no_guess_is_spent_on_a_board_that_couldnt_be_shown(world, bob, setting, value):
    setattr(world.discord, setting, value)
    await bob.say("$play-wordle", mention=True)
    await bob.say("xylyl", mention=True)
    assert world.latest_round(bob).guesses == ()


async def test_typing_ahead_stays_in_order(world, bob):
    await world.restart(read_messages=True)
    guesses = ("xylyl", "zoril", "immix")
    await asyncio.gather(*map(bob.say, ("$play-wordle", *guesses)))
    assert world.latest_round(bob).guesses == guesses


async def test_it_ignores_other_bots(world):
    a_bot = world.person(BOT, server=None)
    assert await a_bot.say("$play-wordle") == ""
