"""One person's stay at a server, as their own process has it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import sleep
from typing import TypeVar

from app.session.accounts.leaderboard import Leaderboard
from app.session.accounts.quotas import TooBusy
from app.session.accounts.slow_analysis import SlowAnalysis
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.player import Clock, local_time
from app.session.rooms.arrival import Arrival
from app.session.rooms.attendance import Attendance, Report
from app.session.rooms.news import take_news
from app.session.rooms.room_seat import RoomSeat
from app.session.rooms.room_view import RoomView
from app.session.rooms.update import RoomUpdate
from app.session.work import HistoryWork, Stop, Work
from app.storage.errors import StorageError
from core import Cancelled, Game, GameError, Series, Setup

T = TypeVar("T")

OUT_OF_TIME = "That is all the thought that the server spares for one request"

_SECONDS_BETWEEN_LOOKS_FOR_ROUNDS = 1
_ALL_VISITORS = 0
"""The id of the leaderboard group for an SSH server, which ranks all its visitors together."""


class Visit:
    """All that a visitor can do. A request that can't be carried out raises `GameError`.

    They play alone on their own history, as anybody does. For rooms, they ask the server.
    """

    def __init__(self, arrival: Arrival, server: Attendance, clock: Clock = local_time) -> None:
        """Open the visitor's account, or raise `StorageError`."""
        self._server = server
        self._account = arrival.open_account(clock)
        self.id = arrival.account_id
        self.player = self._account.player
        self._analysis = SlowAnalysis(self.player, self._account.quotas.solver)
        self.guest = arrival.is_guest
        self.has_key = arrival.has_key
        self._name_on_leaderboards = ""
        self.is_host = arrival.is_host
        self._changes_reported: int | None = None
        self._update: RoomUpdate | None = None
        self._is_up_to_date = False

    # Keeping the server informed

    def ask_server(self) -> Attendance:
        """Return the server's side of the visit, for a request that may change their room."""
        self._report_if_changed()
        self._is_up_to_date = False
        return self._server

    def _report_if_changed(self) -> None:
        if self._changes_reported != self.player.history.changes:
            self._report()

    def _report(self) -> None:
        history = self.player.history
        self._changes_reported = history.changes
        report = Report(self.player.settings.values, self._account.quotas.levels, history.unsaved)
        self._server.report(report)

    def end(self) -> None:
        """Save and back up the history. The server keeps whatever can't be saved."""
        self._analysis.end()
        if not self.guest:
            self.player.leave()
        self._report()

    def forget(self) -> None:
        """Delete all the visitor's data from the server, or raise `GameError` if any remains."""
        self._analysis.end()  # so that nothing is written after the deletion
        try:
            self.ask_server().forget()
        finally:
            self.guest = self._server.is_guest()
            if self.guest:
                self.player.history.take_unsaved()

    # Playing alone

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        """Make a move at a seat, update the leaderboards, and return the events that resulted."""
        events = self._account.submit(seat, move)
        if events:  # there are none if the game hasn't moved on, as after making a note
            self._join_leaderboards()
        self._report_if_changed()
        return events

    def metered(self, work: Work[T]) -> Work[T]:
        """Wrap slow work so that its processor time is charged to the visitor's quotas.

        `HistoryWork` uses the history quota, and any other work the solver quota. Nothing runs
        until the returned work does, and that raises `TooBusy` if the quota is used up.
        """
        return partial(self._run_on_quota, work)

    def _run_on_quota(self, work: Work[T], stop: Stop) -> Iterator[T]:
        try:
            if isinstance(work, HistoryWork):
                with self._account.quotas.history.spending():
                    yield from work(stop)
            else:
                yield from self._run_on_solver_quota(work, stop)
        finally:
            with suppress(GameError):  # the server may have stopped
                self._report()  # or connecting again would refill the quota

    def _run_on_solver_quota(self, work: Work[T], stop: Stop) -> Iterator[T]:
        """Run work and yield its results, charging the solver quota.

        It ends quietly if `stop` returns True, and raises `TooBusy` if it exceeds the time limit
        for one request.
        """
        with self._account.quotas.solver.spending() as out_of_time:
            with suppress(Cancelled):
                yield from work(lambda: stop() or out_of_time())
            if out_of_time():
                raise TooBusy(OUT_OF_TIME)

    @contextmanager
    def using_solver(self) -> Iterator[Stop]:
        """Charge a block to the solver quota, as `Quota.spending` does, and tell the server."""
        try:
            with self._account.quotas.solver.spending() as out_of_time:
                yield out_of_time
        finally:
            with suppress(GameError):  # the server may have stopped
                self._report()

    def keep_analysing(self, stop: Stop) -> Iterator[None]:
        """Review their past rounds whenever their quota can spare the time, until stopped."""
        while not stop():
            if self._analysis.step(stop):
                self._report()
                yield
            else:
                sleep(_SECONDS_BETWEEN_LOOKS_FOR_ROUNDS)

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
        if self.guest:
            return
        if self._name_on_leaderboards != self.player.settings.name:
            self._name_on_leaderboards = self.ask_server().shown_name()
        self._account.join_leaderboards(_ALL_VISITORS, self._name_on_leaderboards)

    # How their room stands

    @property
    def update(self) -> RoomUpdate | None:
        """The latest word of their room. It is asked for again after any request or news."""
        if not self._is_up_to_date:
            self.take_update(self.ask_server().look())
        return self._update

    def take_update(self, update: RoomUpdate | None) -> None:
        self._update = update
        self._is_up_to_date = True
        if update and update.seat and update.seat.view.over:
            self.player.count_in_session(update.seat.view.record)

    def look_again(self) -> None:
        """Note that their room may have changed, as when the server has announced news."""
        self._is_up_to_date = False

    @property
    def room_view(self) -> RoomView | None:
        """What the visitor may see of their room, or None if they aren't in one."""
        update = self.update
        return update.view if update else None

    def room_seat(self) -> RoomSeat | None:
        """Return their seat at the room's latest game, if they have one."""
        update = self.update
        if update is None or update.seat is None:
            return None
        return RoomSeat(self, update.view.game, update.seat)

    @property
    def held_games_note(self) -> str:
        """A sentence that names the rooms with a game not yet in the visitor's history, or ""."""
        return self._server.held_games_note()

    def take_news(self) -> str:
        """Return and clear the stored notice of why the visitor was removed from a room, or ""."""
        return take_news(self.player)

    def room_setup(self, game: Game) -> Setup:
        """Return the default set-up for a new room of this game.

        It is a game for two friends if the game supports opponents, and otherwise a race.
        """
        default_setup = self.player.settings.standard(game)
        return default_setup.among_friends
