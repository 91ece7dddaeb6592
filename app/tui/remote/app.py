"""The whole app, for one visitor. It runs in a thread of its own, and so can't hold others up."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing, suppress
from contextvars import copy_context
from functools import partial
from time import monotonic, thread_time
from typing import Any, TypeVar

from rich.console import RenderableType
from textual import constants, events
from textual.app import SystemCommand
from textual.geometry import Size
from textual.screen import Screen

from app.session.accounts import limits
from app.session.accounts.limits import RateLimiter
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.rooms.visit import Visit
from app.session.work import Work
from app.tui.app import WordGames
from app.tui.background import WorkFailed, run_in_thread
from app.tui.keys import is_quit_key
from app.tui.remote.hall import Hall, VisitorsMenu
from app.tui.remote.internals import KeyParser
from app.tui.remote.live import LiveScreen
from app.tui.remote.lobby import Lobby
from app.tui.remote.terminal import RemoteDriver, Terminal
from app.tui.screens.page import Page
from core import Game

T = TypeVar("T")
Pace = Callable[[Work[Any]], Work[Any]]

_TOO_FAST = f"Too fast: the server takes {limits.KEYS.each_second} keys a second, and lost some"
_TOO_HEAVY = "That was a lot of work for the server. Please wait a moment"
_TOO_LARGE = f"The server draws at most {limits.WIDEST}×{limits.TALLEST} of your window"
_GUEST = "you play as a guest. Your games go when you do, and so does your seat in a room."
_SETTLING = 0.1  # seconds
_QUIET = 5  # seconds before the same warning is given again

_log = logging.getLogger(__name__)


class VisitorApp(WordGames):
    paints_directly = True

    def __init__(self, visit: Visit, terminal: Terminal, paced: Pace) -> None:
        """`paced` makes slow work take its turn with that of other visitors."""
        self.visit, self.environment, self._window = visit, terminal.environment, terminal.size
        super().__init__(visit.player, analysing=True)
        self.driver_class = partial(RemoteDriver, terminal)  # type: ignore[assignment]
        self.animation_level = "none"  # every frame would be sent, and paid for by all
        self.farewell = ""
        self._paced, self._parser = paced, KeyParser()
        self._keys, self._drawing = RateLimiter(limits.KEYS), RateLimiter(limits.DRAWING)
        self._worked = thread_time()
        self._warned: dict[str, float] = {}
        self._has_news = self._was_due = self._resizing = False
        self._started: Callable[[], None] = lambda: None

    async def run_remotely(self, started: Callable[[], None]) -> None:
        """It calls `started` when it may be fed, resized and ended, in that same context."""
        self._started = started
        await self.run_async(size=_drawn(self._window))

    def first_page(self) -> Page:
        return self._room_page() if self.visit.room else super().first_page()

    async def replace_all(self, page: Page) -> None:
        self.clear_notifications()  # they would cover the keyboard
        await super().replace_all(page)

    def menu_page(self, game: Game) -> Page:
        return VisitorsMenu(game)

    def on_mount(self) -> None:  # type: ignore[override]
        loop, context = asyncio.get_running_loop(), copy_context()

        def listener() -> None:
            if not self._has_news:  # several changes are followed at once
                self._has_news = True
                with suppress(RuntimeError):  # they are just leaving
                    loop.call_soon_threadsafe(self.call_later, self._follow, context=context)

        self.visit.listen(listener)

    def after_first_frame(self) -> None:
        """The process and the backups are the server's business."""
        self._started()
        if self.visit.guest:
            why = (
                "The server is full, so"
                if self.visit.has_key
                else "You logged in without a key, so"
            )
            self.notify(f"{why} {_GUEST}", timeout=20)
        if _drawn(self._window) != self._window:
            self._warn(_TOO_LARGE)
        self._notify_of_news()

    def _notify_of_news(self) -> None:
        if news := self.visit.take_news():
            self.notify(news, timeout=20)

    def announce_wait(self, text: str) -> None:
        self.notify(text)

    def panic(self, *renderables: RenderableType) -> None:
        """The cause is for the server's log, and none of it for the visitor."""
        _log.error("Visitor %d crashed", self.visit.id, exc_info=True)
        super().panic()

    # The terminal

    def feed(self, text: str = "") -> None:
        """What they have typed."""
        for event in self._parser.feed(text):
            if not (self._keys.take() or is_quit_key(event)):
                self._warn(_TOO_FAST)
            else:
                self.take_from_terminal(event)
        if "\x1b" in text:  # it is a key only if nothing follows it
            asyncio.get_running_loop().call_later(constants.ESCAPE_DELAY + 0.01, self.feed)

    def resize(self, window: tuple[int, int]) -> None:
        if _drawn(window) != window:
            self._warn(_TOO_LARGE)
        self._window = window
        if not self._resizing:  # a window that is being dragged sends very many sizes
            self._resizing = True
            self.set_timer(_SETTLING, self._take_size)

    def _take_size(self) -> None:
        if self._overworked():
            self.set_timer(_SETTLING, self._take_size)
        else:
            self._resizing, size = False, Size(*_drawn(self._window))
            self.post_message(events.Resize(size, size))

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, events.InputEvent | events.Paste)
        if typed and self._overworked() and not is_quit_key(event):
            return self._warn(_TOO_HEAVY)
        return await super().on_event(event)

    def _overworked(self) -> bool:
        worked, self._worked = self._worked, thread_time()
        self._drawing.charge(self._worked - worked)
        return self._drawing.left < 0

    def _warn(self, text: str) -> None:
        if monotonic() > self._warned.get(text, 0):
            self._warned[text] = monotonic() + _QUIET
            self.notify(text, severity="warning")

    # Moves and slow work

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        return self.visit.submit(seat, move)

    async def run_in_thread(self, work: Work[T]) -> AsyncGenerator[T, None]:
        try:
            async with aclosing(run_in_thread(self._paced(self.visit.metered(work)))) as stream:
                async for result in stream:
                    yield result
        except WorkFailed as error:
            _log.exception("Visitor %d's work failed", self.visit.id)
            raise WorkFailed("the cause is in the server's log") from error

    # Rooms

    async def action_friends(self) -> None:
        await self.replace_all(Hall())

    async def action_room(self) -> None:
        await self.replace_all(self._room_page())

    def _room_page(self) -> Page:
        if not ((room := self.visit.room) and (view := room.view(self.visit.id))):
            return Hall(self.visit.take_news())
        seat = room.seat(self.visit.id)
        return LiveScreen(room, seat, view) if seat else Lobby(room, view)

    async def _follow(self) -> None:
        """Whatever they are looking at stays, unless it is their room as it no longer is."""
        self._has_news = False
        view, page = self.visit.room_view, self._pages[0]
        due, in_room = (
            bool(view and view.due and view.playing),
            isinstance(page, Lobby | LiveScreen),
        )
        if due and not self._was_due and not (in_room and page is self.screen):
            self.notify("Your room is waiting for you" + ": press f in the menu" * (not in_room))
        if not view and not in_room:
            self._notify_of_news()
        self._was_due = due
        if not isinstance(page, Lobby | LiveScreen):
            return
        if view and view.seated == isinstance(page, LiveScreen):
            page.follow(view)
        else:
            await self.replace_all(self._room_page())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        about = "Rooms, the leaderboard, and what the server keeps of you"
        yield SystemCommand("Friends", about, self.action_friends)
        yield from super().get_system_commands(screen)


def _drawn(window: tuple[int, int]) -> tuple[int, int]:
    return min(window[0], limits.WIDEST), min(window[1], limits.TALLEST)
