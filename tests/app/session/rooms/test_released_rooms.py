"""Rooms' files of format 1 open."""

import json
import shutil

from tests.histories import FIXTURES


def install_room(server, fixture, code):
    path = server.folder / "rooms" / f"{code}.json"
    shutil.copy(FIXTURES / fixture, path)
    return path


def test_a_stored_duel_opens_beside_a_damaged_file(server):
    path = install_room(server, "room-1.json", "BCDF")
    for account_id, name in json.loads(path.read_bytes())["people"].items():
        server.add_key(name, int(account_id))
    path.with_name("ZZZZ.json").write_text("{cut sho")
    server.restart()

    bob = server.visit("Bob")
    assert bob.seat.view.rival.guesses == ("moist",)
    assert bob.seat.view.own_secret == "plumb"
    bob.guess("crane")
    assert bob.wins == {"Ann": 0, "Bob": 1}


def test_a_stored_race_opens_and_drops_whoever_was_forgotten(server):
    """Ann has won it, Bob is still guessing, Cyd has left, and a fourth racer was forgotten."""
    path = install_room(server, "room-1-race.json", "NMNN")
    *known, forgotten = json.loads(path.read_bytes())["contest"]["places"]
    for place in known:
        server.add_key(place["name"], place["member"])
    server.restart()
    assert str(forgotten["member"]) not in path.read_text()

    ann = server.visit("Ann")
    bob = server.visit("Bob")
    cyd = server.visit("Cyd")
    bob.guess("crane")
    assert bob.wins == {"Ann": 1, "Bob": 0}
    assert ann.history.finished()[0].guesses == ("slate", "crane")
    assert bob.history.finished()[0].guesses == ("moist", "crane")
    assert cyd.history.unfinished()[0].guesses == ("fuzzy",)
