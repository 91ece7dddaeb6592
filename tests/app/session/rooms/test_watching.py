"""Those who aren't playing watch, and are sent nothing that they could pass on."""

import pickle

from app.tui.remote.app import VisitorApp
from core import Game
from tests.app.driver import AppDriver


def is_sent_to(visitor, text):
    return text.encode() in pickle.dumps(visitor.update)


def begin_with_a_watcher(server, game, **options):
    ann, bob, watcher = server.gather(game, "Ann", "Bob", "Wat", **options)
    watcher.ask_server().sit_out()
    ann.get_ready()
    bob.get_ready()
    return ann, bob, watcher


def test_a_watcher_of_a_race_sees_colours_and_no_letters_until_it_is_over(server):
    ann, bob, watcher = begin_with_a_watcher(server, Game.WORDLE)
    ann.guess("slate", "crane")
    assert watcher.room_view.racers[0] == bob.room_view.racers[0]
    assert not is_sent_to(watcher, "slate")
    assert not is_sent_to(watcher, "crane")

    bob.give_up()
    assert watcher.room_view.watched.secrets == ("crane",)
    assert is_sent_to(watcher, "slate")


def test_a_watcher_of_a_duel_sees_the_guesses_and_in_the_end_the_secrets(server):
    ann, bob, watcher = begin_with_a_watcher(server, Game.JOTTO)
    ann.choose("plumb")
    assert not is_sent_to(watcher, "plumb")
    bob.choose("chord")
    ann.guess("slate")
    assert is_sent_to(watcher, "slate")
    assert not is_sent_to(watcher, "plumb")
    assert not is_sent_to(watcher, "chord")

    bob.guess("plumb")
    assert is_sent_to(watcher, "chord")
    assert watcher.room_view.watched.winner == "Bob"


def test_a_code_stays_hidden_if_its_game_is_broken_off(server):
    ann, bob, watcher = begin_with_a_watcher(server, Game.MASTERMIND)
    ann.choose("RROY")
    bob.choose("BBGG")
    bob.leave()
    assert watcher.room_view.watched.deserter == "Bob"
    assert not is_sent_to(watcher, "RROY")
    assert not is_sent_to(watcher, "BBGG")


async def test_a_watcher_is_taken_from_the_lobby_to_a_match_and_follows_it(server):
    ann, bob, watcher = server.gather(Game.MASTERMIND, "Ann", "Bob", "Wat", games=1)
    app = VisitorApp(watcher, paint=lambda text: None, window=(80, 24))
    async with app.run_test() as pilot:
        player = AppDriver(app, pilot)

        async def latest_screen():
            app.call_later(app.show_news)
            await player.settle()
            return player.text

        ann.get_ready()
        bob.get_ready()
        assert "Waiting for Ann and Bob to choose a code" in await latest_screen()

        ann.choose("RROY")
        bob.choose("BBGG")
        bob.guess("RROY")
        assert "It is Ann's turn" in await latest_screen()
        assert not is_sent_to(watcher, "BBGG")

        ann.guess("PPPP", "BBGG")
        assert "Bob won." in await latest_screen()
        assert "It was BBGG" in player.text
