"""The app of a server's visitor, which adds quotas and the pages for playing with friends."""

import logging
import sys
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing
from functools import partial
from typing import Any, TypeVar

from rich.console import RenderableType
from textual.app import SystemCommand
from textual.screen import Screen

from app.session.giving_way import at_low_priority
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.rooms.room_view import RoomView
from app.session.rooms.visit import Visit
from app.session.work import Work
from app.tui.background import WorkFailed
from app.tui.remote.chat import ChatDialog
from app.tui.remote.connected_app import ConnectedApp
from app.tui.remote.hall import Hall
from app.tui.remote.live import LiveScreen
from app.tui.remote.lobby import Lobby
from app.tui.remote.menu import VisitorsMenu
from app.tui.remote.page import RoomPage
from app.tui.remote.watch import WatchScreen
from app.tui.screens.page import Page
from core import Game

T = TypeVar("T")

_AS_A_GUEST = "you play as a guest. Your games go when you do, and so does your seat in a room."
_SECONDS_TO_READ_A_NOTICE = 20
_SECONDS_BEFORE_SHOWING_A_MOVE = 0.05

_log = logging.getLogger(__name__)


class VisitorApp(ConnectedApp):
    """The whole app, for one visitor, in a process of its own."""

    def __init__(self, visit: Visit, paint: Callable[[str], None], window: tuple[int, int]) -> None:
        self.visit = visit
        super().__init__(visit.player, paint, window)
        self.has_run_out_of_memory = False
        self._was_due = False
        """Whether their room was waiting for their move, at the latest news."""

    def first_page(self) -> Page:
        return self._room_page() if self.visit.room_view else super().first_page()

    def menu_page(self, game: Game) -> Page:
        return VisitorsMenu(game)

    async def replace_all(self, page: Page) -> None:
        self.clear_notifications()  # they would cover the keyboard
        await super().replace_all(page)

    def after_first_frame(self) -> None:
        super().after_first_frame()
        if self.visit.guest:
            why = "The server is full" if self.visit.has_key else "You logged in without a key"
            self.notify(f"{why}, so {_AS_A_GUEST}", timeout=_SECONDS_TO_READ_A_NOTICE)
        self._tell_why_they_left_a_room()

    def _tell_why_they_left_a_room(self) -> None:
        if news := self.visit.take_news():
            self.notify(news, timeout=_SECONDS_TO_READ_A_NOTICE)

    def panic(self, *renderables: RenderableType) -> None:
        """End the app after a crash, whose cause is for the server's log and not the visitor."""
        _log.error("Visitor %d crashed", self.visit.id, exc_info=True)
        self.has_run_out_of_memory = isinstance(sys.exception(), MemoryError)
        super().panic()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        about = "Rooms, the leaderboard, and what the server keeps of you"
        yield SystemCommand("Friends", about, self.action_friends)
        yield from super().get_system_commands(screen)

    # Moves and slow work

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        return self.visit.submit(seat, move)

    async def run_in_thread(self, work: Work[T]) -> AsyncGenerator[T, None]:
        results = super().run_in_thread(at_low_priority(self.visit.metered(work)))
        try:
            async with aclosing(results):
                async for result in results:
                    yield result
        except WorkFailed as error:
            _log.exception("Visitor %d's work failed", self.visit.id)
            if isinstance(error.__cause__, MemoryError):
                raise WorkFailed("it needs more memory than the server gives a visit") from error
            raise WorkFailed("the cause is in the server's log") from error

    def background_analysis(self) -> AsyncGenerator[object, None]:
        """Analyse past rounds with what the quota can spare, and not as one request."""
        return super().run_in_thread(at_low_priority(self.visit.keep_analysing))

    # Rooms

    async def action_friends(self) -> None:
        await self.replace_all(Hall())

    async def action_room(self) -> None:
        await self.replace_all(self._room_page())

    def _room_page(self) -> Page:
        view = self.visit.room_view
        if view is None:
            return Hall(self.visit.take_news())
        seat = self.visit.room_seat()
        if seat:
            return LiveScreen(seat, view)
        return WatchScreen(view) if view.has_game_to_watch else Lobby(view)

    def follow_news(self) -> None:
        """Show a change among their friends, after any keys that came before it."""
        page = self._pages[0]
        if isinstance(page, RoomPage) and page.room_view.playing:
            # Whoever has just moved is waiting to see the reply, and needs the processor first.
            self.set_timer(_SECONDS_BEFORE_SHOWING_A_MOVE, partial(self.call_later, self.show_news))
        else:
            self.call_later(self.show_news)

    async def show_news(self) -> None:
        """Bring the friends' page or any page of their room up to date. Other pages stay."""
        self.visit.look_again()
        view = self.visit.room_view
        self._call_them_if_due(view)
        page = self._pages[0]
        if isinstance(page, RoomPage):
            await self._follow_room(page, view)
            return
        if isinstance(page, Hall):
            page.follow_notices()
        if view is None:
            self._tell_why_they_left_a_room()

    async def _follow_room(self, page: RoomPage, view: RoomView | None) -> None:
        """Bring a room's page up to date, or replace it if the room now needs another."""
        chat = self.screen if isinstance(self.screen, ChatDialog) else None
        if view and chat:
            chat.follow(view)
        if view and page.can_follow(view):
            page.follow(view)
            page.chat_and_clock.redraw()
        elif not (view and chat):  # or the rest of their sentence would be typed into the new game
            await self.replace_all(self._room_page())

    def _call_them_if_due(self, view: RoomView | None) -> None:
        """Say that their room has begun to wait for their move, if they are looking elsewhere."""
        is_due = view is not None and view.due and view.playing
        page = self._pages[0]
        if is_due and not self._was_due:
            if not isinstance(page, RoomPage):
                self.notify("Your room is waiting for you: press f in the menu")
            elif page is not self.screen:
                self.notify("Your room is waiting for you")
        self._was_due = is_due
