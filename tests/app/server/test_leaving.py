"""What real SSH clients are told of their games, and how they take them away."""

import json

import pytest

from app.session.play.moves import Guess
from app.storage.history import History
from core import Game, Setup
from tests.app.server.clients import MENU, connect, new_key
from tests.app.server.patches import fill_the_disk
from tests.app.server.servers import secret_of_race, server_folder
from tests.histories import played


async def give_up_a_wordle(server, key):
    visitor = await server.connect(key)
    visitor.start_wordle()
    visitor.enter("xylyl")
    visitor.give_up()
    await visitor.sees("gave up")
    return visitor


def stored_history():
    """Return the history on disk of the server's only player."""
    [file] = server_folder().glob("players/*/history.sqlite3")
    return History(file)


# When rounds can't be saved


async def test_a_visitor_with_a_full_history_is_told_and_exports_what_waits(server, every_process):
    every_process.setattr("app.session.accounts.limits.STORED_BYTES", 1000)
    ann = await give_up_a_wordle(server, new_key())
    farewell = await ann.quit()
    assert farewell.startswith("Your latest games aren't saved: your history has filled")

    async with connect(server.address, ann.key) as connection:
        export = await connection.run("export")
    assert json.loads(export.stdout)["rounds"][0]["guesses"] == ["xylyl"]
    assert export.stderr == "Exported 1 round.\r\n"


async def test_a_stop_saves_beyond_the_limit_before_it_says_so(server, every_process):
    every_process.setattr("app.session.accounts.limits.STORED_BYTES", 1000)
    ann = await give_up_a_wordle(server, new_key())
    await server.stop()
    assert await ann.farewell() == "The server is stopping. Your rounds are saved.\r\n"
    assert stored_history().finished()[0].guesses == ("xylyl",)


async def test_a_stop_on_a_failing_disk_says_that_games_are_not_saved(server, every_process):
    every_process.setattr("app.storage.database.Database._write", fill_the_disk)
    ann = await give_up_a_wordle(server, new_key())
    await server.stop()
    farewell = await ann.farewell()
    assert farewell.startswith("The server is stopping. Your latest games aren't saved")
    assert str(server_folder()) not in farewell


# When a room still holds a round


@pytest.fixture
async def winner(server):
    """Ann, who has won a race that Bob has yet to finish."""
    ann_key, _ = server.deal_to_ann_and_bob(Game.WORDLE)
    server.play(ann_key, Guess(secret_of_race()))
    ann = await server.connect(ann_key)
    await ann.sees("Waiting for Bob")
    return ann


def block_the_rooms_file(server):
    """Put a folder where the room's next file is to be written."""
    (server_folder() / "rooms" / f"{server.room_code}.partial").mkdir()


async def test_a_racer_who_left_is_told_that_their_room_could_not_be_saved(server, winner):
    block_the_rooms_file(server)
    await winner.leave_room()
    farewell = await winner.quit()
    assert farewell.startswith("The server couldn't save your room")


async def test_being_forgotten_names_a_held_round_and_owns_up_to_what_remains(server, winner):
    await winner.leave_room()
    winner.press("x")
    await winner.sees(f"(?s)Be forgotten.*{server.room_code}.*exported")

    block_the_rooms_file(server)
    winner.press("enter")
    await winner.sees("not all was deleted")
    assert await winner.quit() == "As a guest, you leave nothing here.\r\n"


# Quotas and analysis


async def test_a_visitor_deletes_a_round_when_the_solvers_quota_is_spent(server):
    key = server.enrol("Ann")
    account = server.state.account_of_key(key.get_fingerprint())
    account.quotas.solver.level = -10_000
    ann = await give_up_a_wordle(server, key)
    ann.press("#")
    await ann.sees("X/6 │")
    ann.press("delete")
    await ann.sees("for good")
    ann.press("enter")
    await ann.quit()
    await server.stop()
    assert stored_history().finished() == []


async def test_insights_fill_in_as_their_process_analyses(server, every_process):
    every_process.setattr("app.tui.app._START_UP_SECONDS", 0.01)
    key = server.enrol("Ann")
    stored_history().merge([played(Setup("wordle"), "story", ["slate", "slate", "story"])])
    ann = await server.connect(key)
    await ann.sees(MENU)
    ann.press("i")
    await ann.sees("Repeating a guess")
