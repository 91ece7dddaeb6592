"""The app on a terminal at the other end of a connection, and the limits on what that may send."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from time import monotonic, thread_time

from textual import constants, events
from textual.geometry import Size

from app.session.accounts import limits
from app.session.accounts.limits import RateLimiter
from app.session.player import Player
from app.tui.app import WordGames
from app.tui.internals import KeyParser
from app.tui.keys import is_quit_key
from app.tui.remote.driver import RemoteDriver

_TOO_FAST = f"Too fast: the server takes {limits.KEYS.each_second} keys a second, and lost some"
_TOO_HEAVY = "That was a lot of work for the server. Please wait a moment"
_TOO_LARGE = f"The server draws at most {limits.WIDEST}×{limits.TALLEST} of your window"

_SECONDS_BETWEEN_RESIZES = 0.1  # a window that is being dragged sends very many sizes
_SECONDS_BETWEEN_WARNINGS = 5
_SECONDS_UNTIL_ESC_IS_A_KEY = constants.ESCAPE_DELAY + 0.01


class ConnectedApp(WordGames):
    """The ordinary app, which is fed its keys and sizes, and paints through a function."""

    def __init__(
        self, player: Player, paint: Callable[[str], None], window: tuple[int, int]
    ) -> None:
        super().__init__(player, analysing=True)
        self.driver_class = partial(RemoteDriver, paint)  # type: ignore[assignment]
        self.animation_level = "none"  # every frame would have to be sent
        self._when_ready: Callable[[], None] = lambda: None
        self._window = window
        self._is_resize_due = False
        self._is_ending = False
        self._parser = KeyParser()
        self._key_allowance = RateLimiter(limits.KEYS)
        self._drawing_allowance = RateLimiter(limits.DRAWING)
        self._processor_time_charged = thread_time()
        self._last_warned: dict[str, float] = {}

    async def run_remotely(self, when_ready: Callable[[], None]) -> None:
        """Run the app, and call `when_ready` once `call_soon_from_thread` may be used."""
        self._when_ready = when_ready
        await self.run_async(size=_drawn_part(self._window))

    def after_first_frame(self) -> None:
        super().after_first_frame()
        self._event_loop = asyncio.get_running_loop()
        self._app_context = copy_context()  # Textual finds the running app there
        self._when_ready()
        self._warn_if_too_large()

    def call_soon_from_thread(self, method: Callable[..., object], *arguments: object) -> None:
        """Have one of the app's methods called in its own thread, without waiting for that."""
        with suppress(RuntimeError):  # the app has ended
            self._event_loop.call_soon_threadsafe(method, *arguments, context=self._app_context)

    def end_visit(self) -> None:
        """Finish with the present key, drop those that are waiting, and exit.

        Textual mounts nothing once it is exiting, so a page that opened then would crash.
        """
        self._is_ending = True
        self.call_later(self.exit)

    def announce_wait(self, text: str) -> None:
        self.notify(text)

    # Typing

    def feed(self, text: str = "") -> None:
        """Take what the visitor has typed. With no text, only look for an Esc that was waiting."""
        for event in self._parser.feed(text):
            if self._key_allowance.take() or is_quit_key(event):
                self.take_from_terminal(event)
            else:
                self._warn(_TOO_FAST)
        if "\x1b" in text:  # it is a key only if nothing follows it
            self._event_loop.call_later(_SECONDS_UNTIL_ESC_IS_A_KEY, self.feed)

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.InputEvent | events.Paste)
        if is_input and self._is_ending:
            return
        if is_input and self._has_drawn_too_much() and not is_quit_key(event):
            self._warn(_TOO_HEAVY)
        else:
            await super().on_event(event)

    def _has_drawn_too_much(self) -> bool:
        """Charge this thread's latest work to the allowance, and return whether that is spent."""
        processor_time = thread_time()
        self._drawing_allowance.charge(processor_time - self._processor_time_charged)
        self._processor_time_charged = processor_time
        return self._drawing_allowance.left < 0

    # The window

    def resize(self, window: tuple[int, int]) -> None:
        self._window = window
        self._warn_if_too_large()
        if not self._is_resize_due:
            self._is_resize_due = True
            self.set_timer(_SECONDS_BETWEEN_RESIZES, self._take_latest_size)

    def _take_latest_size(self) -> None:
        if self._has_drawn_too_much():
            self.set_timer(_SECONDS_BETWEEN_RESIZES, self._take_latest_size)
            return
        self._is_resize_due = False
        size = Size(*_drawn_part(self._window))
        self.post_message(events.Resize(size, size))

    def _warn_if_too_large(self) -> None:
        if _drawn_part(self._window) != self._window:
            self._warn(_TOO_LARGE)

    def _warn(self, text: str) -> None:
        """Show a warning, unless it was shown a moment ago."""
        now = monotonic()
        last_shown = self._last_warned.get(text)
        if last_shown is None or now - last_shown > _SECONDS_BETWEEN_WARNINGS:
            self._last_warned[text] = now
            self.notify(text, severity="warning")


def _drawn_part(window: tuple[int, int]) -> tuple[int, int]:
    width, height = window
    return min(width, limits.WIDEST), min(height, limits.TALLEST)
