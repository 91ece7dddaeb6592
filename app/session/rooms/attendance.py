"""The server's side of one visit. A visitor's process reaches rooms only through this."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from app.session.accounts import limits
from app.session.accounts.quotas import QuotaLevels
from app.session.play.help import HelpKind
from app.session.play.moves import SeatMove
from app.session.play.seat import Seat
from app.session.rooms.chat import tidy_line
from app.session.rooms.noticeboard import Notices
from app.session.rooms.room import Room
from app.session.rooms.server_state import ServerState
from app.session.rooms.update import RoomUpdate, SeatState
from app.storage.backlog import Backlog
from app.storage.errors import StorageError
from core import GameError, Refusal, Setup

_NOT_ALL_DELETED = "The server can't get at its files, so not all was deleted"
_ROOM_UNSAVED = "The server couldn't save your room's latest moves."
_TOO_MUCH_CHAT = (
    f"Too fast: after {limits.CHAT_LINES.burst} lines, "
    f"you can send one every {1 / limits.CHAT_LINES.each_second:.0f} seconds"
)
_EXPORT_THEM = (
    "They wait in the server's memory. To take them away, add `export > games.json` to the ssh "
    "command."
)


class Report(NamedTuple):
    """What the server must know of a visitor's process, and keep if that process is killed."""

    settings: dict[str, object]
    quotas: QuotaLevels
    unsaved: Backlog


class Attendance:
    """One visitor's dealings with the server. Each SSH key has one of these at a time.

    The visitor's process calls the public methods, other than `end`, over a connection. So what
    they take and return must be plain values. A request that is refused raises `GameError`.
    """

    def __init__(
        self,
        server: ServerState,
        fingerprint: str | None,
        announce: Callable[[], None],
        *,
        plays_alone: bool = False,
    ) -> None:
        """Connect a visitor by their SSH key's fingerprint, or as a guest if that is None.

        `announce` is called, from any thread, when there is something new for them to `look` at.
        One who `plays_alone` stays away from any room of theirs. This may raise `StorageError`.
        """
        self._server = server
        self._rooms = server.rooms
        self._account = server.connect(fingerprint)
        self._id = self._account.id
        self._announce = announce
        self._has_unseen_news = False
        self._is_forgotten = False
        self._seat: Seat | None = None
        self._game_of_seat: tuple[Room, int] | None = None
        self._account.unsaved_in_visit = self._account.player.history.take_unsaved()
        self.arrival = server.arrival_of(self._account, has_key=fingerprint is not None)
        self._shown_name = ""
        self.shown_name()
        room = self._rooms.room_of(self._id)
        if room and not plays_alone:
            room.connect(self._id, self._note_news)

    def _note_news(self) -> None:
        """Announce a change, unless the visitor has yet to look at an earlier one."""
        if not self._has_unseen_news:
            self._has_unseen_news = True
            self._announce()

    def report(self, report: Report) -> None:
        account = self._account
        account.player.settings.follow(report.settings)
        account.quotas.solver.level = report.quotas.solver
        account.quotas.history.level = report.quotas.history
        account.unsaved_in_visit = report.unsaved
        if account.player.settings.name != self._shown_name:
            self.shown_name()

    def shown_name(self) -> str:
        """Bring the name that others see up to date, and return it."""
        chosen_name = self._account.player.settings.name
        self._shown_name = self._rooms.name_to_show(self._id, chosen_name)
        self._rooms.noticeboard.show_visitor(self._id, self._shown_name)
        return self._shown_name

    def end(self, *, is_stopping: bool) -> str:
        """Disconnect the visitor once their process has gone, and say what is saved of theirs."""
        self._rooms.noticeboard.remove_visitor(self._id)
        player = self._account.player
        player.history.add_unsaved(self._account.unsaved_in_visit)
        self._account.unsaved_in_visit = Backlog()
        player.history.flush(even_if_full=is_stopping)
        self._server.disconnect(self._account)

        if self._is_forgotten:
            return "Deleted. This server no longer knows your key."
        if self._server.is_guest(self._id):  # as somebody is, once their key has been forgotten
            return "As a guest, you leave nothing here."
        if warning := player.unsaved_warning:
            return warning if is_stopping else f"{warning} {_EXPORT_THEM}"
        if self._rooms.any_unsaved(self._rooms.holding_data_of(self._id)):
            return _ROOM_UNSAVED
        return player.notice or "Your rounds are saved."

    def forget(self) -> None:
        """Delete all the visitor's data from the server, or raise `GameError` if any remains."""
        rooms = self._rooms.holding_data_of(self._id)
        try:
            self._server.forget(self._account)
        except StorageError as error:
            raise GameError(_NOT_ALL_DELETED) from error
        # If a room's file couldn't be rewritten, the old file still has the visitor's data.
        if self._rooms.any_unsaved(rooms):
            raise GameError(_NOT_ALL_DELETED)
        self._is_forgotten = True

    def is_guest(self) -> bool:
        return self._server.is_guest(self._id)

    def held_games_note(self) -> str:
        """Return a sentence that names the rooms with a game not yet in their history, or ""."""
        return self._rooms.describe_held_games(self._id)

    # Rooms

    def read_notices(self) -> Notices:
        """Return who is here and the listed rooms. The next change to them is announced."""
        return self._rooms.noticeboard.read(self._id, on_next_change=self._announce)

    def lists_rooms_by_default(self) -> bool:
        return self._rooms.lists_by_default

    def look(self) -> RoomUpdate | None:
        """Return what the visitor may see of their room, or None if they aren't in one."""
        self._has_unseen_news = False
        room = self._rooms.room_of(self._id)
        return self._update_of(room) if room else None

    def _update_of(self, room: Room) -> RoomUpdate | None:
        with room.lock:
            self._has_unseen_news = False
            view = room.view(self._id)
            if view is None:
                return None
            seat = self._seat_in(room)
            return RoomUpdate(view, room.latest_setup, _state_of(seat) if seat else None)

    @property
    def _room(self) -> Room:
        room = self._rooms.room_of(self._id)
        if room is None:
            raise Refusal("You are no longer in that room")
        return room

    def open_room(self, setup: Setup, listed: bool | None = None) -> None:
        """Open a new room and move into it. Without `listed`, the server's default applies."""
        if listed is None:
            listed = self._rooms.lists_by_default
        old_room = self._rooms.room_of(self._id)
        new_room = self._rooms.open(setup, self._id, self.shown_name(), listed=listed)
        self._switch_rooms(old_room, new_room)

    def join(self, code: str) -> None:
        """Move into the room with this code. If they are in it, it takes their present name."""
        old_room = self._rooms.room_of(self._id)
        new_room = self._rooms.find(code)
        new_room.join(self._id, self.shown_name())
        self._switch_rooms(old_room, new_room)

    def _switch_rooms(self, old_room: Room | None, new_room: Room) -> None:
        """Leave the old room, if any, and connect to the new one, which was already joined."""
        if old_room and old_room is not new_room:
            old_room.leave(self._id)
        new_room.connect(self._id, self._note_news)

    def leave(self) -> None:
        if room := self._rooms.room_of(self._id):
            room.leave(self._id)

    def toggle_ready(self) -> None:
        self._room.toggle_ready(self._id)

    def sit_out(self) -> None:
        self._room.sit_out(self._id)

    def choose_next(self, setup: Setup) -> None:
        self._room.choose_next(self._id, setup)

    def set_listed(self, listed: bool) -> None:
        self._room.set_listed(self._id, listed)

    def say(self, typed: str) -> None:
        """Send a line of chat to the visitor's room."""
        room = self._room
        text = tidy_line(typed)
        if not self._account.chat_allowance.take():
            raise Refusal(_TOO_MUCH_CHAT)
        room.say(self._id, text)

    def go_on(self) -> None:
        """Go on without whoever has kept the visitor waiting for too long."""
        self._room.go_on(self._id)

    # The seat. Each request names its game, by `RoomView.game`, in case another has begun since.

    def submit(self, game: int, move: SeatMove) -> RoomUpdate | None:
        """Make a move, and return the room with the events that came of it."""
        room = self._room
        with room.lock:
            events = self._seat_at(game).submit(move)
            update = self._update_of(room)
        return replace(update, events=tuple(events)) if update else None

    def require_under_way(self, game: int) -> None:
        self._seat_at(game).require_under_way()

    def use_help(self, game: int, kind: HelpKind) -> None:
        self._seat_at(game).use_help(kind)

    def ask_count(self, game: int) -> None:
        self._seat_at(game).ask_count()

    def note_candidates_shown(self, game: int) -> None:
        self._seat_at(game).note_candidates_shown()

    def list_candidates(self, game: int, listing: bool) -> None:
        self._seat_at(game).list_candidates(listing)

    def _seat_at(self, game: int) -> Seat:
        room = self._room
        with room.lock:
            seat = self._seat_in(room)
            if seat is None or room.game_number != game:
                raise Refusal("That game is over")
            return seat

    def _seat_in(self, room: Room) -> Seat | None:
        """Return the visitor's seat. It is kept for a game, since it remembers their warnings."""
        if not room.has_seat_for(self._id):
            return None
        game = (room, room.game_number)
        if game != self._game_of_seat:
            self._seat = room.seat(self._id)
            self._game_of_seat = game
        return self._seat


def _state_of(seat: Seat) -> SeatState:
    return SeatState(seat.view, seat.situation, seat.unknown_word, seat.has_new_events)
