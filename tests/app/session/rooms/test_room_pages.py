"""An evening on the screen of one visitor."""

from contextlib import asynccontextmanager
from datetime import timedelta

from app.tui.remote.app import VisitorApp
from core import Game
from tests.app.driver import AppDriver


@asynccontextmanager
async def at_the_screen(visitor):
    app = VisitorApp(visitor, paint=lambda text: None, window=(80, 24))
    async with app.run_test() as pilot:
        player = AppDriver(app, pilot)
        await player.settle()
        yield player


async def hear_news(player):
    player.app.call_later(player.app.show_news)
    await player.settle()


async def test_joining_a_listed_room_racing_and_going_on_to_watch_a_duel(server):
    async with at_the_screen(server.visit("Cyd")) as cyd:
        await cyd.press("f")
        assert "Nobody else is here yet" in cyd.text
        ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
        await hear_news(cyd)
        assert "Ann and Bob are here" in cyd.text

        server.now += timedelta(seconds=67)
        await cyd.press("1")
        assert "1:07" in cyd.text
        ann.guess("crane")
        bob.guess("crane")
        await cyd.enter("crane")
        assert "time 1:07" in " ".join(cyd.text.split())

        await cyd.press("tab")
        await cyd.choose(game=Game.JOTTO)
        await cyd.press("enter")
        assert "You will watch the Jotto duel between Ann and Bob" in cyd.text
        ann.get_ready()
        bob.get_ready()
        await hear_news(cyd)
        assert "watching" in cyd.text


async def test_a_game_that_begins_does_not_take_the_rest_of_a_sentence(server):
    ann, bob = server.gather(Game.WORDLE, "Ann", "Bob")
    ann.get_ready()
    async with at_the_screen(ann) as player:
        await player.type("@good ")
        bob.get_ready()
        await hear_news(player)
        await player.enter("[/b]luck")
        assert bob.chat == ["good [/b]luck"]
        assert "You: good [/b]luck" in player.text
        assert "guess 1 of 6" in player.text
