"""One person's stay at a server, from connecting to leaving."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from app.session.accounts.leaderboard import Leaderboard
from app.session.accounts.member import ExportFile
from app.session.accounts.quotas import TooBusy
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.rooms.news import take_news
from app.session.rooms.room import Room
from app.session.rooms.room_view import RoomView
from app.session.rooms.venue import HERE, Venue
from app.session.work import HistoryWork, Stop, Work
from app.storage.database import StorageError
from core import Cancelled, Game, GameError, Opponent, Series, Setup

T = TypeVar("T")

ROOM_OPTIONS = {
    Game.WORDLE: ("language", "mode"),
    Game.MASTERMIND: ("games",),
    Game.JOTTO: ("language", "last_reply"),
}
_NOT_ALL_DELETED = "The server can't get at its files, so not all was deleted"


class Visit:
    """A key has one at a time. What can't be done raises `GameError`."""

    def __init__(self, venue: Venue, fingerprint: str | None) -> None:
        """Raises `StorageError`."""
        self._venue, self._member = venue, venue.admit(fingerprint)
        self.id, self.player = self._member.caller.id, self._member.player
        self.guest, self.has_key = venue.is_guest(self.id), fingerprint is not None
        self._listener: Callable[[], None] = lambda: None

    def listen(self, listener: Callable[[], None]) -> None:
        """It is called, from any thread, whenever their room changes."""
        self._listener = listener
        if room := self.room:
            room.listen(self.id, listener)

    def end(self) -> None:
        self.player.announce_waits(lambda text: None)  # or the pool would keep their whole app
        self.player.history.flush()
        self._venue.see_off(self._member)

    def forget(self) -> None:
        rooms = self._venue.rooms_holding(self.id)
        try:
            self._venue.forget(self._member)
        except StorageError as error:
            raise GameError(_NOT_ALL_DELETED) from error
        if self._venue.any_unsaved(rooms):
            raise GameError(_NOT_ALL_DELETED)

    # Playing alone

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        self._take_name()
        return self._member.submit(seat, move)

    def metered(self, work: Work[T]) -> Work[T]:
        """Within the quota for its kind of work. It raises `TooBusy` beyond that."""

        def within_quota(stop: Stop) -> Iterator[T]:
            with self._member.quotas.solver.spending() as spent:
                with suppress(Cancelled):
                    yield from work(lambda: stop() or spent())
                if spent():
                    raise TooBusy("That is all the thought that the server spares for one request")

        def within_history_quota(stop: Stop) -> Iterator[T]:
            with self._member.quotas.history.spending():
                yield from work(stop)

        return within_history_quota if isinstance(work, HistoryWork) else within_quota

    def leaderboard(self, series: Series) -> Leaderboard:
        self._take_name()
        self._member.sign_in()
        try:
            return self._member.leaderboards.of(HERE, series)
        except StorageError as error:
            raise GameError("The server can't get at its leaderboard just now") from error

    def _take_name(self) -> None:
        self._member.caller = self._member.caller._replace(name=self.player.settings.name)

    # Rooms

    @property
    def room(self) -> Room | None:
        return self._venue.room_of(self.id)

    @property
    def room_view(self) -> RoomView | None:
        return room.view(self.id) if (room := self.room) else None

    @property
    def held_games(self) -> str:
        return self._venue.held_games(self.id)

    def take_news(self) -> str:
        """Says, once, why they are no longer in a room that they didn't choose to leave."""
        return take_news(self.player)

    def room_setup(self, game: Game) -> Setup:
        """The usual one: Wordle is a race, and the others are for two."""
        setup = self.player.settings.standard(game)
        return setup if game is Game.WORDLE else setup.changed(opponent=Opponent.FRIEND)

    def open_room(self, setup: Setup) -> None:
        before = self.room
        self._enter(self._venue.open(setup, self.id, self.player.settings.name), before)

    def join(self, code: str) -> None:
        room, before = self._venue.find(code), self.room
        room.join(self.id, self.player.settings.name)
        self._enter(room, before)

    def _enter(self, room: Room, before: Room | None) -> None:
        if before and before is not room:
            before.leave(self.id)
        room.listen(self.id, self._listener)


def export_of(venue: Venue, fingerprint: str | None, *, csv: bool) -> ExportFile:
    """Export their history, without a visit. Raises `GameError` or `StorageError`."""
    if not (member := venue.known(fingerprint)):
        raise GameError(
            "This server has no history for your key"
            if fingerprint
            else "Without a key, you have no history here"
        )
    return member.export(csv=csv, held_games=venue.held_games(member.caller.id))
