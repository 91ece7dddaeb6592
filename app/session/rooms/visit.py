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
"""The options that may be chosen for a new room, where its game has them.

`last_reply` is the rule that gives a duel's second player an equalizing turn.
"""

_ALL_VISITORS = 0
"""The id of the leaderboard group for an SSH server, which ranks all its visitors together."""
_NOT_ALL_DELETED = "The server can't get at its files, so not all was deleted"


class Visit:
    """One connection to the SSH server, and the operations that its visitor can perform.

    Each SSH key has one visit at a time. A request that can't be carried out raises `GameError`.
    """

    def __init__(self, server_state: ServerState, fingerprint: str | None) -> None:
        """Connect a visitor by their SSH key's fingerprint, or as a guest if that is None.

        This may raise `StorageError`.
        """
        self._server_state = server_state
        self._rooms = server_state.rooms
        self._account = server_state.connect(fingerprint)
        self.id = self._account.id
        self.player = self._account.player
        self.guest = server_state.is_guest(self.id)
        self.has_key = fingerprint is not None
        """Whether they offered an SSH key. They are still a guest if it couldn't be stored."""
        self._listener: Callable[[], None] = lambda: None
        """What to call when the visitor's room changes. It does nothing until `listen` sets it."""

    def listen(self, listener: Callable[[], None]) -> None:
        """Set the function to call, from any thread, whenever the visitor's room changes."""
        self._listener = listener
        if room := self.room:
            room.connect(self.id, listener)

    def end(self) -> None:
        """Write the visitor's unsaved games, and disconnect them from the server."""
        # Drop the callback that shows messages about a slow database. The account outlives the
        # visit, and that callback would keep the whole app in memory.
        self.player.announce_waits(lambda text: None)
        self.player.history.flush()
        self._server_state.disconnect(self._account)

    def forget(self) -> None:
        """Delete all the visitor's data from the server, or raise `GameError` if any remains."""
        rooms = self._rooms.holding_data_of(self.id)
        try:
            self._server_state.forget(self._account)
        except StorageError as error:
            raise GameError(_NOT_ALL_DELETED) from error
        # If a room's file couldn't be rewritten, the old file still has the visitor's data.
        if self._rooms.any_unsaved(rooms):
            raise GameError(_NOT_ALL_DELETED)

    # Playing alone

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        """Make a move at a seat, update the leaderboards, and return the events that resulted."""
        events = self._account.submit(seat, move)
        if events:  # there are none if the game hasn't moved on, as after making a note
            self._join_leaderboards()
        return events

    def metered(self, work: Work[T]) -> Work[T]:
        """Wrap slow work so that its processor time is charged to the visitor's quotas.

        `HistoryWork` uses the history quota, and any other work the solver quota. Nothing runs
        until the returned work does, and that raises `TooBusy` if the quota is used up.
        """
        if isinstance(work, HistoryWork):
            return partial(self._run_on_history_quota, work)
        return partial(self._run_on_solver_quota, work)

    def _run_on_history_quota(self, work: Work[T], stop: Stop) -> Iterator[T]:
        """Run work and yield its results, charging the history quota but setting no time limit."""
        with self._account.quotas.history.spending():
            yield from work(stop)

    def _run_on_solver_quota(self, work: Work[T], stop: Stop) -> Iterator[T]:
        """Run work and yield its results, charging the solver quota.

        It ends quietly if `stop` returns True, and raises `TooBusy` if it exceeds the time limit
        for one request.
        """
        with self._account.quotas.solver.spending() as out_of_time:
            with suppress(Cancelled):
                yield from work(lambda: stop() or out_of_time())
            if out_of_time():
                raise TooBusy("That is all the thought that the server spares for one request")

    def leaderboard(self, series: Series) -> Leaderboard:
        """Return the server's leaderboard for a series, after updating the visitor's name on it."""
        self._join_leaderboards()
        try:
            return self._account.leaderboards.of(_ALL_VISITORS, series)
        except StorageError as error:
            raise GameError("The server can't get at its leaderboard just now") from error

    def _join_leaderboards(self) -> None:
        """List the visitor on the leaderboards, unless they are a guest.

        Guests aren't ranked, because they could reconnect and replay a daily whose answer they
        know.
        """
        if not self._server_state.is_guest(self.id):
            self._account.join_leaderboards(_ALL_VISITORS, self.player.settings.name)

    # Rooms

    @property
    def room(self) -> Room | None:
        return self._rooms.room_of(self.id)

    @property
    def room_view(self) -> RoomView | None:
        """What the visitor may see of their room, or None if they aren't in one."""
        room = self.room
        return room.view(self.id) if room else None

    @property
    def held_games_note(self) -> str:
        """A sentence that names the rooms with a game not yet in the visitor's history, or ""."""
        return self._rooms.describe_held_games(self.id)

    def take_news(self) -> str:
        """Return and clear the stored notice of why the visitor was removed from a room, or ""."""
        return take_news(self.player)

    def room_setup(self, game: Game) -> Setup:
        """Return the default set-up for a new room of this game.

        It is a game for two friends if the game supports opponents, and otherwise a race.
        """
        default_setup = self.player.settings.standard(game)
        return default_setup.among_friends

    def open_room(self, setup: Setup) -> None:
        """Open a new room and move into it."""
        old_room = self.room
        new_room = self._rooms.open(setup, self.id, self.player.settings.name)
        self._switch_rooms(old_room, new_room)

    def join(self, code: str) -> None:
        """Move into the room with this code."""
        old_room = self.room
        new_room = self._rooms.find(code)
        new_room.join(self.id, self.player.settings.name)
        self._switch_rooms(old_room, new_room)

    def _switch_rooms(self, old_room: Room | None, new_room: Room) -> None:
        """Leave the old room, if any, and connect to the new one, which was already joined."""
        if old_room and old_room is not new_room:
            old_room.leave(self.id)
        new_room.connect(self.id, self._listener)


def export_of(server_state: ServerState, fingerprint: str | None, *, csv: bool) -> ExportFile:
    """Export the history that belongs to an SSH key, without starting an interactive visit.

    This raises `GameError` if the key is missing or unknown, and may raise `StorageError`.
    """
    if not fingerprint:
        raise GameError("Without a key, you have no history here")
    account = server_state.account_of_key(fingerprint)
    if account is None:
        raise GameError("This server has no history for your key")
    held_games = server_state.rooms.describe_held_games(account.id)
    return account.export(csv=csv, rooms_note=held_games)
