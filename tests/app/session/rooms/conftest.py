"""A server's rooms and visitors, with no connection and no screen."""

import pytest

from app.session.accounts.player_pool import PlayerPool
from app.session.play.moves import Guess
from app.session.rooms.server_state import ServerState
from app.session.rooms.visit import Visit
from core import Setup
from tests.histories import NOON


class Server:
    def __init__(self, folder):
        self.folder, self.now = folder, NOON
        self.state = ServerState(PlayerPool(folder, lambda: self.now))

    def restart(self):
        self.state.close()
        self.state = ServerState(PlayerPool(self.folder, lambda: self.now))

    def visit(self, name, *, guest=False):
        visit = Visitor(self.state, None if guest else f"key of {name}")
        visit.player.settings.rename(name)
        visit.listen(lambda: None)
        return visit

    def room(self, game, *names, start=True, guests=(), **options):
        opener, *others = visits = [self.visit(name, guest=name in guests) for name in names]
        opener.open_room(opener.room_setup(game).changed(**options))
        for visit in others:
            visit.join(f" {opener.room.code.lower()} ")
        for visit in visits if start else ():
            visit.get_ready()
        return visits


class Visitor(Visit):
    @property
    def seat(self):
        return self.room.seat(self.id)

    @property
    def secret(self):
        return self.seat._sitting.record(self.seat._side).secrets[0]

    @property
    def wins(self):
        return {person.name: person.wins for person in self.room_view.people}

    def get_ready(self):
        self.room.get_ready(self.id)

    def leave(self):
        self.room.leave(self.id)

    def guess(self, *guesses):
        for guess in guesses:
            self.seat.submit(Guess(guess))


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Every race on it is for CRANE."""
    monkeypatch.setattr(Setup, "draw", lambda *_: ("crane",))
    server = Server(tmp_path / "server")
    yield server
    server.state.close()
