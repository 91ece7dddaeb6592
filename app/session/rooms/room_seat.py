"""A seat in a room, as a visitor's process has it. The seat itself is in the server's process."""

from typing import Protocol

from app.session.play.help import HelpKind
from app.session.play.moves import Event, SeatMove
from app.session.play.view import View
from app.session.player import Player
from app.session.rooms.attendance import Attendance
from app.session.rooms.update import RoomUpdate, SeatState
from app.session.work import Situation


class _Visit(Protocol):
    """What a room's seat needs of the visit that it belongs to."""

    player: Player

    @property
    def update(self) -> RoomUpdate | None: ...
    def ask_server(self) -> Attendance: ...
    def take_update(self, update: RoomUpdate | None) -> None: ...


class RoomSeat:
    """A stand-in for a `Seat`, which passes requests to the server and shows its latest answer."""

    def __init__(self, visit: _Visit, game: int, state: SeatState) -> None:
        """Stand in for the seat at one game, which is numbered as in `RoomView.game`."""
        self._visit = visit
        self._game = game
        self._latest_state = state
        self.player = visit.player
        self.seat_to_move = self
        self.seats_at_keyboard = [self]

    @property
    def _state(self) -> SeatState:
        """How the seat stands. Once another game has begun, it stays as it was last seen."""
        update = self._visit.update
        if update and update.seat and update.view.game == self._game:
            self._latest_state = update.seat
        return self._latest_state

    @property
    def view(self) -> View:
        return self._state.view

    @property
    def situation(self) -> Situation:
        return self._state.situation

    @property
    def unknown_word(self) -> str | None:
        return self._state.unknown_word

    @property
    def has_new_events(self) -> bool:
        return self._state.has_new_events

    @property
    def turn(self) -> object:
        return self.situation.boards

    def submit(self, move: SeatMove) -> list[Event]:
        update = self._visit.ask_server().submit(self._game, move)
        self._visit.take_update(update)
        return list(update.events) if update else []

    def require_under_way(self) -> None:
        self._visit.ask_server().require_under_way(self._game)

    def use_help(self, kind: HelpKind) -> None:
        self._visit.ask_server().use_help(self._game, kind)

    def ask_count(self) -> None:
        self._visit.ask_server().ask_count(self._game)

    def note_candidates_shown(self) -> None:
        self._visit.ask_server().note_candidates_shown(self._game)

    def list_candidates(self, listing: bool) -> None:
        self._visit.ask_server().list_candidates(self._game, listing)
