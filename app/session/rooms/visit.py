"""One person's stay at a server, from connecting to leaving."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from app.session.accounts.account import ExportFile
from app.session.accounts.leaderboard import Leaderboard
from app.session.accounts.quotas import TooBusy
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.rooms.news import take_news
from app.session.rooms.room import Room
from app.session.rooms.room_view import RoomView
from app.session.rooms.server_state import ServerState
from app.session.work import HistoryWork, Stop, Work
from app.storage.errors import StorageError
from core import Cancelled, Game, GameError, Series, Setup

T = TypeVar("T")

ROOM_OPTIONS = ("language", "mode", "games", "last_reply")
"""What somebody who opens a room may choose, of the options that its game has."""

_ALL_VISITORS = 0
"""The id of the one group in which a server ranks its visitors."""
_NOT_ALL_DELETED = "The server can't get at its files, so not all was deleted"


class Visit:
    """What a connected visitor can do. A key has one visit at a time.

    What can't be done raises `GameError`.
    """

    def __init__(self, server_state: ServerState, fingerprint: str | None) -> None:
        """Connect somebody, with this key or without one. It raises `StorageError`."""
        self._server_state = server_state
        self._rooms = server_state.rooms
        self._account = server_state.connect(fingerprint)
        self.id = self._account.id
        self.player = self._account.player
        self.guest = server_state.is_guest(self.id)
        self.has_key = fingerprint is not None
        """Somebody with a key is a guest too, if the server has no room for it."""
        self._listener: Callable[[], None] = lambda: None

    def listen(self, listener: Callable[[], None]) -> None:
        """Have a function called, from any thread, whenever their room changes."""
        self._listener = listener
        if room := self.room:
            room.connect(self.id, listener)

    def end(self) -> None:
        """Save what is waiting to be saved, and disconnect them."""
        self.player.announce_waits(lambda text: None)  # or the pool would keep their whole app
        self.player.history.flush()
        self._server_state.disconnect(self._account)

    def forget(self) -> None:
        """Delete all that the server has of them, or raise a `GameError` if some of it remains."""
        rooms = self._rooms.holding_data_of(self.id)
        try:
            self._server_state.forget(self._account)
        except StorageError as error:
            raise GameError(_NOT_ALL_DELETED) from error
        if self._rooms.any_unsaved(rooms):
            raise GameError(_NOT_ALL_DELETED)

    # Playing alone

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        """Make a move within their quota, and keep the leaderboards up to date."""
        events = self._account.submit(seat, move)
        if events:
            self._join_leaderboards()
        return events

    def metered(self, work: Work[T]) -> Work[T]:
        """Return the same work, charged to its kind of quota. Beyond that it raises `TooBusy`."""
        if isinstance(work, HistoryWork):
            return partial(self._run_on_history_quota, work)
        return partial(self._run_on_solver_quota, work)

    def _run_on_history_quota(self, work: Work[T], stop: Stop) -> Iterator[T]:
        """Yield all of some work's results. Once begun, it isn't cut short for its time."""
        with self._account.quotas.history.spending():
            yield from work(stop)

    def _run_on_solver_quota(self, work: Work[T], stop: Stop) -> Iterator[T]:
        """Yield some work's results, and raise `TooBusy` if it outruns one request's time."""
        with self._account.quotas.solver.spending() as out_of_time:
            with suppress(Cancelled):
                yield from work(lambda: stop() or out_of_time())
            if out_of_time():
                raise TooBusy("That is all the thought that the server spares for one request")

    def leaderboard(self, series: Series) -> Leaderboard:
        """Return the server's leaderboard in a series, with them under their latest name."""
        self._join_leaderboards()
        try:
            return self._account.leaderboards.of(_ALL_VISITORS, series)
        except StorageError as error:
            raise GameError("The server can't get at its leaderboard just now") from error

    def _join_leaderboards(self) -> None:
        """List them on the leaderboards, unless they are a guest, who could replay any daily."""
        if not self._server_state.is_guest(self.id):
            self._account.join_leaderboards(_ALL_VISITORS, self.player.settings.name)

    # Rooms

    @property
    def room(self) -> Room | None:
        return self._rooms.room_of(self.id)

    @property
    def room_view(self) -> RoomView | None:
        room = self.room
        return room.view(self.id) if room else None

    @property
    def held_games(self) -> str:
        """A sentence on the rooms with a game that their export would lack, if there are any."""
        return self._rooms.describe_held_games(self.id)

    def take_news(self) -> str:
        """Return, only once, why they are no longer in a room that they didn't choose to leave."""
        return take_news(self.player)

    def room_setup(self, game: Game) -> Setup:
        """Return a room's usual set-up: for two if the game has opponents, or else a race."""
        return self.player.settings.standard(game).among_friends

    def open_room(self, setup: Setup) -> None:
        """Open a new room and move into it."""
        old_room = self.room
        new_room = self._rooms.open(setup, self.id, self.player.settings.name)
        self._move(old_room, new_room)

    def join(self, code: str) -> None:
        """Move into the room with this code."""
        old_room = self.room
        new_room = self._rooms.find(code)
        new_room.join(self.id, self.player.settings.name)
        self._move(old_room, new_room)

    def _move(self, old_room: Room | None, new_room: Room) -> None:
        """Leave any old room, and connect to a new one that has already taken them in."""
        if old_room and old_room is not new_room:
            old_room.leave(self.id)
        new_room.connect(self.id, self._listener)


def export_of(server_state: ServerState, fingerprint: str | None, *, csv: bool) -> ExportFile:
    """Export a key's history, without a visit. It raises `GameError` or `StorageError`."""
    if not fingerprint:
        raise GameError("Without a key, you have no history here")
    account = server_state.account_of_key(fingerprint)
    if account is None:
        raise GameError("This server has no history for your key")
    held_games = server_state.rooms.describe_held_games(account.id)
    return account.export(csv=csv, held_games=held_games)
