"""A server's rooms and visitors, with no connection and no screen."""

import pytest

from app.session.accounts.player_pool import PlayerPool
from app.session.rooms.server_state import ServerState
from core import Setup
from tests.app.visitors import Visitor, export
from tests.histories import NOON


class Server:
    """A server with a clock that a test can set. Everybody's key is made from their name."""

    def __init__(self, folder):
        self.folder = folder
        self.now = NOON
        self._start()

    def _start(self):
        self.state = ServerState(PlayerPool(self.folder, lambda: self.now))

    def restart(self):
        """Stop and start again, without ending anybody's visit first."""
        self.state.close()
        self._start()

    def tidy_after(self, duration):
        self.now += duration
        self.state.tidy()

    def visit(self, name, *, guest=False):
        visitor = Visitor(self.state, None if guest else _key_of(name))
        visitor.player.settings.rename(name)
        return visitor

    def add_key(self, name, account_id):
        self.state.pool.roster.add_key(_key_of(name), account_id)

    def export(self, name, *, csv=False):
        return export(self.state, _key_of(name), csv=csv)

    def gather(self, game, *names, guests=(), **options):
        """Return visitors who are in a new room, where nobody is ready yet."""
        visitors = [self.visit(name, guest=name in guests) for name in names]
        opener, *others = visitors
        opener.open_room(opener.room_setup(game).changed(**options))
        for visitor in others:
            visitor.join(f" {opener.room.code.lower()} ")
        return visitors

    def begin(self, game, *names, **options):
        """Return visitors whose game in a new room has just begun."""
        visitors = self.gather(game, *names, **options)
        for visitor in visitors:
            visitor.get_ready()
        return visitors


def _key_of(name):
    return f"key of {name}"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on which every race is for CRANE."""
    monkeypatch.setattr(Setup, "draw", lambda *_: ("crane",))
    server = Server(tmp_path / "server")
    yield server
    server.state.close()
