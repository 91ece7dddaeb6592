"""Four friends spend an evening in one room of a real server, and things go wrong along the way."""

import os
import signal
import sys

import pytest

from core import Game
from tests.app.server.clients import Visitor, all_get_ready, new_key
from tests.app.server.servers import server_process
from tests.interruptible import press_ctrl_c
from tests.processes import descendants_of

# A secret that was drawn by chance might be a word that the screens have anyway, such as "ready".
RACE_FOR_FJORD = "import core; core.Setup.draw = lambda *_: ('fjord',)"


class Friend:
    """Somebody with a key, who keeps all that each of their connections was sent."""

    def __init__(self, name):
        self.name = name
        self._key = new_key()
        self._connections = []

    async def connect(self, address):
        self._connections.append(await Visitor.at(address, self._key))

    def __getattr__(self, name):
        """Look and type through their latest connection."""
        return getattr(self._connections[-1], name)

    def was_sent(self, text):
        letters = text.replace(" ", "").upper()
        return any(letters in each.letters_received for each in self._connections)


def assert_kept_from(friends, *secrets):
    for friend in friends:
        for secret in secrets:
            assert not friend.was_sent(secret), f"{friend.name} was sent {secret}"


async def all_see(friends, pattern):
    for friend in friends:
        await friend.sees(pattern)


async def assert_revealed_to(friends, *secrets):
    """Wait until each screen has the secrets, which shows that the search can find them."""
    for secret in secrets:
        as_word_or_tiles = r"\W*".join(secret.upper())
        await all_see(friends, as_word_or_tiles)
        for friend in friends:
            assert friend.was_sent(secret)


@pytest.mark.skipif(sys.platform != "linux", reason="finds a visitor's process in /proc")
async def test_an_evening_keeps_its_code_its_score_and_its_secrets():
    friends = [Friend(name) for name in ("Ann", "Bob", "Cyd", "Dee")]
    ann, bob, cyd, dee = friends

    async with server_process(RACE_FOR_FJORD) as (server, address):
        code = await gather(address, *friends)
        await race_while_dee_watches(address, *friends)
        await begin_a_duel(*friends)
        server.kill()

    async with server_process() as (server, address):
        for friend in ann, cyd, dee:
            await friend.connect(address)
        await all_see([ann, cyd, dee], f"room {code}")
        await bob_returns_and_his_process_is_killed(server, address, bob)
        await finish_the_duel(*friends)
        await play_a_match(*friends)

        await all_see(friends, f"room {code}")
        await ann.sees("wins: You 1, Bob 1, Cyd 1")
        press_ctrl_c()
        for friend in friends:
            assert await friend.farewell() == "The server is stopping. Your rounds are saved.\r\n"
        assert await server.wait() == 0


async def gather(address, ann, *others):
    """Have Ann open a room and the others join it, and return its code."""
    for friend in ann, *others:
        await friend.connect(address)
        friend.open_friends()
        friend.rename(friend.name)
    code = await ann.open_room(Game.WORDLE)
    for friend in others:
        await friend.sees("Wordle race Ann")
        await friend.join_room(code)
    return code


async def race_while_dee_watches(address, ann, bob, cyd, dee):
    dee.sit_out()
    await dee.sees("You are sitting out")
    await all_get_ready(ann, bob, cyd, then_see="guess 1")
    await dee.sees("watching")

    # Ann wins, and what she then says is held.
    ann.enter("xylyl", "fjord")
    await ann.sees("Waiting for Bob and Cyd to finish")
    ann.say("think of Norway")
    await ann.sees(r"You \(held\): think of Norway")

    # Cyd's connection drops, and she comes back to her guess.
    cyd.enter("fuzzy")
    await cyd.sees("guess 2")
    cyd.drop_connection()
    await cyd.connect(address)
    await cyd.sees("(?s)guess 2.*F U Z Z Y")

    # Giving up shows Bob nothing. Whoever has the next line has been sent all that came before it.
    bob.give_up()
    await bob.sees("Waiting for Cyd")
    dee.say("come on Cyd")
    await all_see([ann, bob, cyd], "Dee: come on Cyd")
    await dee.sees("You: come on Cyd")
    assert_kept_from([bob, cyd, dee], "fjord", "xylyl", "think of Norway")
    assert_kept_from([bob, dee], "fuzzy")

    cyd.give_up()
    await assert_revealed_to([bob, cyd, dee], "fjord", "xylyl", "fuzzy")
    bob.press("@")
    await bob.sees("Ann: think of Norway")
    bob.enter("well done")
    await ann.sees("Bob: well done")


async def choose_next(friend, *form_keys):
    friend.press("tab")
    await friend.sees("What next")
    friend.press(*form_keys, "enter")


async def begin_a_duel(ann, bob, cyd, dee):
    turn_to_jotto = ["right", "right"]
    await choose_next(ann, *turn_to_jotto)
    await all_see([ann, bob, cyd], "Jotto duel between")
    await all_get_ready(ann, bob, then_see="choose a secret")
    ann.enter("glyph")
    bob.enter("plumb")

    await bob.sees("Your turn")
    bob.enter("moist")
    await all_see([cyd, dee], "(?s)M O I S T.*It is Ann's turn")


async def bob_returns_and_his_process_is_killed(server, address, bob):
    earlier_processes = set(descendants_of(server.pid))
    await bob.connect(address)
    await bob.sees("Ann is thinking")
    [bobs_process] = set(descendants_of(server.pid)) - earlier_processes
    os.kill(bobs_process, signal.SIGKILL)
    assert "went wrong on the server" in await bob.farewell()
    await bob.connect(address)


async def finish_the_duel(ann, bob, cyd, dee):
    ann.enter("crane")
    await bob.sees("(?s)C R A N E.*Your turn")
    await all_see([cyd, dee], "It is Bob's turn")
    await ann.sees("Bob is thinking")
    assert_kept_from([bob, cyd, dee], "glyph")
    assert_kept_from([ann, cyd, dee], "plumb")

    bob.enter("glyph")
    await all_see([cyd, dee], "Bob won")
    await assert_revealed_to([ann, cyd, dee], "glyph", "plumb")


async def play_a_match(ann, bob, cyd, dee):
    turn_to_mastermind = ["left"]
    choose_two_games = ["down", "down", "left"]
    await choose_next(cyd, *turn_to_mastermind, *choose_two_games)
    await all_see([ann, cyd], "Mastermind match")
    dee.get_ready()  # she has been sitting out
    await cyd.sees("Dee is ready")
    cyd.get_ready()
    await play_a_game(cyd, dee, watchers=[ann, bob], cyds_code="pyoy", dees_code="byyo")
    await all_see([cyd, dee], "next game")
    cyd.get_ready()
    dee.get_ready()
    await play_a_game(cyd, dee, watchers=[ann, bob], cyds_code="opyy", dees_code="yoob")


async def play_a_game(cyd, dee, watchers, cyds_code, dees_code):
    """Play a game of a match, in which Dee needs two guesses and Cyd needs one."""
    await all_see([cyd, dee], "Make a code")
    cyd.enter(cyds_code)
    dee.enter(dees_code)

    await dee.sees("guess 1")
    dee.enter("rrrr")
    await dee.sees("guess 2")
    await all_see(watchers, "(?s)R R R R.*It is Dee's turn")
    assert_kept_from([dee, *watchers], cyds_code)
    dee.enter(cyds_code)
    await assert_revealed_to(watchers, cyds_code)

    await cyd.sees("Enter for your turn")
    cyd.press("enter")
    await cyd.sees("guess 1")
    await all_see(watchers, "It is Cyd's turn")
    assert_kept_from([cyd, *watchers], dees_code)
    cyd.enter(dees_code)
    await assert_revealed_to(watchers, dees_code)
