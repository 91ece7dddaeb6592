"""Chat is harmless to terminals, has limits, and gives no secret away."""

import pickle
from datetime import timedelta

import pytest

from app.session.accounts import limits
from app.session.rooms.chat import tidy_line
from core import Game, Refusal, Series


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[2Jhello\x07\x9b", "[2Jhello"),
        ("one\r\ntwo\tthree", "one two three"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}olleh\N{POP DIRECTIONAL ISOLATE}", "olleh"),
        ("x" + "\N{COMBINING TILDE}" * 50, "x" + "\N{COMBINING TILDE}" * 2),
        ("¡Olé! 🎉", "¡Olé! 🎉"),
    ],
)
def test_only_plain_text_is_kept(typed, shown):
    assert tidy_line(typed) == shown


def test_a_long_line_is_refused():
    with pytest.raises(Refusal, match="at most 120 characters, not 121"):
        tidy_line("a" * 121)


def test_only_time_refills_the_allowance(server):
    [ann] = server.gather(Game.WORDLE, "Ann")
    for _line in range(limits.CHAT_LINES.burst):
        ann.say("hello")
    ann.end()
    ann = server.visit("Ann")
    with pytest.raises(Refusal, match="one every 3 seconds"):
        ann.say("again")

    server.now += timedelta(seconds=3)
    ann.say("again")
    assert ann.chat[-1] == "again"


def test_a_finishers_lines_reach_only_other_finders_until_the_race_is_over(server):
    ann, bob, cyd = server.begin(Game.WORDLE, "Ann", "Bob", "Cyd")
    ann.say("good luck")
    ann.guess("crane")
    ann.say("a bird")
    watcher = server.visit("Dee")
    watcher.join(ann.room.code)
    assert ann.room_view.chat_is_held
    assert watcher.chat == ["good luck"]
    assert b"a bird" not in pickle.dumps(bob.update)

    bob.guess("crane")
    assert bob.chat == ["good luck", "a bird"]
    assert cyd.chat == ["good luck"]

    cyd.give_up()
    assert watcher.chat == ["good luck", "a bird"]


def test_solving_one_of_several_boards_holds_a_racers_lines(server, monkeypatch):
    monkeypatch.setattr("core.Setup.draw", lambda *_: ("crane", "moist"))
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob", boards=2)
    ann.guess("crane")
    bob.guess("moist")
    ann.say("a bird")
    assert bob.chat == []


def test_a_finisher_cannot_tell_the_secret_by_leaving_or_by_a_new_name(server):
    ann, bob = server.begin(Game.WORDLE, "Ann", "Bob")
    ann.win_the_daily()
    ann.guess("crane")
    ann.leave()
    ann.player.settings.rename("Crane")
    ann.open_room(ann.room_setup(Game.WORDLE))
    assert "Crane" not in repr(bob.notices)

    ann.join(bob.room.code)
    ann.say("a bird")
    ann.leaderboard(Series(Game.WORDLE))
    assert bob.chat == []
    assert list(bob.wins) == ["Bob", "Ann"]
    assert [leader.name for leader in bob.leaderboard(Series(Game.WORDLE)).today] == ["Ann"]


def test_duellists_chat_freely(server):
    ann, bob = server.begin(Game.JOTTO, "Ann", "Bob")
    ann.choose("crane")
    bob.choose("moist")
    ann.say("you will never get it")
    assert bob.chat == ["you will never get it"]


def test_chat_is_not_stored_and_goes_with_whoever_is_forgotten(server):
    ann, bob = server.gather(Game.WORDLE, "Ann", "Bob")
    ann.say("hello")
    ann.leave()
    [room_file] = server.folder.glob("rooms/*.json")
    assert "hello" not in room_file.read_text()
    assert bob.chat == ["hello"]

    ann.forget()
    assert bob.chat == []
