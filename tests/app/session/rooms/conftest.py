"""A server's rooms and visitors, with no connection and no screen."""

import pytest

from app.session.accounts.player_pool import PlayerPool
from app.session.play.moves import Choose, GiveUp, Guess
from app.session.rooms.server_state import ServerState
from app.session.rooms.visit import Visit, export_of
from core import Game, Setup
from tests.histories import NOON, PeekingDealer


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
        visitor.listen(lambda: None)
        return visitor

    def add_key(self, name, account_id):
        self.state.pool.roster.add_key(_key_of(name), account_id)

    def export(self, name, *, csv=False):
        return export_of(self.state, _key_of(name), csv=csv)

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


class Visitor(Visit):
    """A visit with a method for each step that a test takes."""

    @property
    def seat(self):
        return self.room.seat(self.id)

    @property
    def wins(self):
        """The score in their room, by name."""
        return {person.name: person.wins for person in self.room_view.people}

    @property
    def history(self):
        return self.player.history

    @property
    def scores(self):
        """The score of each finished round in their history."""
        return [record.score for record in self.history.finished()]

    def get_ready(self):
        self.room.toggle_ready(self.id)

    def go_on_without_them(self):
        self.room.go_on(self.id)

    def leave(self):
        self.room.leave(self.id)

    def choose(self, secret):
        self.seat.submit(Choose(secret))

    def guess(self, *guesses):
        for guess in guesses:
            self.seat.submit(Guess(guess))

    def give_up(self):
        self.seat.submit(GiveUp())

    def win_the_daily(self, *misses):
        """Play today's Wordle outside any room, and return its record."""
        seat = PeekingDealer(self.player).daily(Game.WORDLE)
        for guess in (*misses, *seat.record.secrets):
            self.submit(seat, Guess(guess))
        return seat.record


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on which every race is for CRANE."""
    monkeypatch.setattr(Setup, "draw", lambda *_: ("crane",))
    server = Server(tmp_path / "server")
    yield server
    server.state.close()
