"""What is left of somebody who was forgotten, in all the bytes of the server's folder."""

from pathlib import Path
from random import Random

import pytest

from app.session.rooms.room import LONGEST_ABSENCE
from app.storage.roster import Roster
from app.text.rounds import outcome
from core import Game, GameError
from tests.histories import NOON


def files_with(folder, *marks):
    """Return the paths that have any of these bytes in their name or their content."""
    found = []
    for path in folder.rglob("*"):
        content = path.read_bytes() if path.is_file() else b""
        name = path.relative_to(folder).as_posix().encode()
        if any(mark in content or mark in name for mark in marks):
            found.append(path)
    return found


def identity(visitor):
    """Return their id as text and as SQLite stores it, and their key."""
    return str(visitor.id).encode(), visitor.id.to_bytes(8), b"key of Annabel"


def assert_forgotten(server, visitor, *words, friend=None):
    """A friend who duelled with them keeps their name and words, and nobody keeps their id."""
    assert files_with(server.folder, *identity(visitor)) == []
    for path in files_with(server.folder, b"Annabel", *words):
        assert friend is not None
        assert str(friend.id) in path.parts


def begin_duel(server):
    ann, bob = server.begin(Game.JOTTO, "Annabel", "Bob", last_reply=True)
    ann.choose("fjord")
    bob.choose("plumb")
    ann.guess("xylyl")
    bob.guess("moist")
    return ann, bob


@pytest.mark.parametrize("when", ["under way", "won", "left"])
def test_a_duellist_stays_only_in_their_opponents_history(server, when):
    ann, bob = begin_duel(server)
    if when == "won":
        ann.guess("plumb")
        bob.guess("slate")
    elif when == "left":
        ann.leave()
    ann.player.back_up()
    assert files_with(server.folder / "rooms", *identity(ann))
    ann.forget()
    assert_forgotten(server, ann, b"fjord", b"xylyl", friend=bob)
    server.restart()
    assert len(server.visit("Bob").history.finished()) == 1
    assert_forgotten(server, ann, b"fjord", b"xylyl", friend=bob)


def test_an_opponents_last_reply_makes_no_history_again(server):
    ann, bob = begin_duel(server)
    ann.guess("plumb")
    ann.forget()
    ann.end()
    assert_forgotten(server, ann, b"fjord", b"xylyl")
    bob.guess("slate")
    [duel] = bob.history.finished()
    assert outcome(duel) == "You lost: Annabel won in 2 guesses"
    server.tidy_after(LONGEST_ABSENCE)
    assert_forgotten(server, ann, b"fjord", b"xylyl", friend=bob)


def test_a_code_leaves_the_file_of_a_match(server):
    ann, bob = server.begin(Game.MASTERMIND, "Annabel", "Bob")
    ann.choose("PGPO")
    bob.choose("RROY")
    assert files_with(server.folder, b"PGPO")
    ann.forget()
    assert_forgotten(server, ann, b"PGPO")


@pytest.mark.parametrize("guest", [False, True])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_race_goes_on_without_a_trace_of_its_forgotten_winner(server, guest, restarted):
    ann, bob = server.begin(Game.WORDLE, "Annabel", "Bob", guests=["Annabel"] if guest else [])
    ann.guess("xylyl", "crane")
    bob.guess("moist")
    if guest:
        ann.end()
    else:
        ann.forget()
    assert_forgotten(server, ann, b"xylyl")
    if restarted:
        server.restart()
        bob = server.visit("Bob")
    bob.guess("slate", "crane")
    assert bob.scores == ["3/6"]
    assert_forgotten(server, ann, b"xylyl")


def test_a_room_that_cannot_be_written_is_owned_up_to_and_cleared_later(server):
    ann, bob = begin_duel(server)
    obstacle = server.folder / "rooms" / f"{ann.room.code}.partial"
    obstacle.mkdir()
    with pytest.raises(GameError, match="not all was deleted"):
        ann.forget()
    obstacle.rmdir()
    server.restart()
    assert_forgotten(server, ann, b"fjord", friend=bob)


def test_a_closed_room_whose_file_stays_is_owned_up_to_and_cleared_later(server, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    [ann] = server.gather(Game.WORDLE, "Annabel")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        with pytest.raises(GameError, match="not all was deleted"):
            ann.forget()
    server.state.close()
    assert_forgotten(server, ann)


def test_a_half_written_room_file_does_not_outlast_a_restart(server):
    (server.folder / "rooms" / "BCDF.partial").write_text('{"people": {"1": "Annabel"')
    server.restart()
    assert files_with(server.folder, b"Annabel") == []


def test_the_roster_keeps_no_copy_of_a_row_that_had_moved_between_pages(tmp_path):
    """The bot's `/forget` uses the same roster."""
    roster = Roster(tmp_path)
    rng = Random(1)
    account_ids = [rng.getrandbits(62) for _ in range(2000)]
    with roster._transaction() as connection:
        for account_id in account_ids:
            row = 0, account_id, "Annabel", NOON.date().isoformat()
            connection.execute("INSERT INTO names VALUES (?, ?, ?, ?)", row)
    stored = (tmp_path / "club.sqlite3").read_bytes()
    most_copied = max(account_ids, key=lambda account_id: stored.count(account_id.to_bytes(8)))
    roster.remove_account(most_copied)
    assert files_with(tmp_path, most_copied.to_bytes(8)) == []
