"""A room's screen follows the other side's moves, whenever it happens to be drawn."""

from app.tui.remote.app import VisitorApp
from core import Game
from tests.app.driver import AppDriver


async def test_a_move_is_announced_even_if_a_redraw_showed_it_first(server):
    ann, bob = server.begin(Game.MASTERMIND, "Ann", "Bob", games=2)
    ann.choose("RROY")
    bob.choose("BBGG")
    app = VisitorApp(ann, paint=lambda text: None, window=(80, 24))
    async with app.run_test() as pilot:
        player = AppDriver(app, pilot)
        await player.settle()
        assert "Bob is breaking your RROY" in player.text

        bob.guess("RROY")
        app.screen.redraw()  # before the app has heard from the room
        app.call_later(app.show_news)
        await player.settle()
        assert "Bob took 1 guess. Enter for your turn" in player.text
