"""The friends' page has who is here, and the rooms that are open to them."""

import pytest

from app.session.rooms.attendance import Attendance
from core import Game, Refusal


def test_visitors_and_their_room_are_shown_while_they_are_here(server):
    ann, bob = server.gather(Game.WORDLE, "Ann", "Bob")
    cyd = server.visit("Cyd")
    [room] = cyd.notices.rooms
    assert room.names == ("Ann", "Bob")
    assert cyd.notices.others == ["Ann", "Bob"]

    ann.end()
    bob.end()
    assert cyd.notices.others == []
    assert cyd.notices.rooms == []


def test_only_its_opener_can_list_a_private_room(server):
    server.state.rooms.lists_by_default = False
    ann, bob = server.gather(Game.WORDLE, "Ann", "Bob")
    cyd = server.visit("Cyd")
    with pytest.raises(Refusal, match="Only Ann"):
        bob.ask_server().set_listed(True)
    assert cyd.notices.rooms == []

    ann.ask_server().set_listed(True)
    assert len(cyd.notices.rooms) == 1


def test_a_reader_is_woken_once_and_not_by_a_move(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    announcements = []
    reader = Attendance(server.state, None, lambda: announcements.append("news"))
    reader.read_notices()
    ann.guess("slate")
    assert announcements == []

    ann.leave()
    bob.leave()
    assert announcements == ["news"]
