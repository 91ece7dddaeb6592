"""Rooms' files of every format open."""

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


def test_a_room_of_format_1_is_private(server):
    path = install_room(server, "room-1.json", "BCDF")
    for account_id, name in json.loads(path.read_bytes())["people"].items():
        server.add_key(name, int(account_id))
    server.restart()
    assert not server.visit("Bob").room_view.listed


def test_a_room_of_format_2_knows_who_plays_what_next(server):
    """Ann has beaten Bob in a duel. A match is next, and Dee is sitting out."""
    path = install_room(server, "room-2.json", "GHJK")
    people = json.loads(path.read_bytes())["people"]
    for account_id, name in people.items():
        server.add_key(name, int(account_id))
    server.restart()

    ann, *_ = [server.visit(name) for name in people.values()]
    assert ann.wins == {"Ann": 1, "Bob": 0, "Cyd": 0, "Dee": 0}
    assert ann.room_view.listed
    assert ann.room_view.next_setup.is_match
    assert [person.name for person in ann.room_view.next_players] == ["Ann", "Cyd"]
