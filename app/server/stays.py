"""Each visitor's app has a thread and an event loop of its own.

So one that waits for the disk, thinks hard or crashes holds nobody else up.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial

from app.server.pacing import Pacing
from app.session.accounts import limits
from app.session.accounts.account import ExportFile
from app.session.rooms.server_state import ServerState
from app.session.rooms.visit import Visit, export_of
from app.tui.remote.app import VisitorApp
from app.tui.remote.internals import forget_departed_apps
from app.tui.remote.terminal import Terminal

FULL = f"The server is full, with {limits.MOST_VISITORS} visitors. Try again later."
_REPLACED = (
    "Your key has connected again, and plays on there. To be a second player from one machine, "
    "add -o PubkeyAuthentication=no to the ssh command."
)
_STOPPING = "The server is stopping."
_BROKEN = "Sorry, that went wrong on the server."
_EXPORT_THEM = (
    "They wait in the server's memory. To take them away, add `export > games.json` to the ssh "
    "command."
)
_ROOM_UNSAVED = "The server couldn't save your room's latest moves."
_GRACE = 5  # seconds for the apps to end, on the way out

_log = logging.getLogger(__name__)


class Stay:
    """The server's loop calls it, and it passes each request on to the app's."""

    def __init__(self, key: str | None, terminal: Terminal) -> None:
        self.key, self.over = key, asyncio.Event()
        self.reason: str | None = None
        """Why it was ended, if it was."""
        self._server = asyncio.get_running_loop()
        self._terminal = terminal._replace(write=partial(_call, self._server, terminal.write))
        self._requests: deque[Callable[[VisitorApp], object]] = deque()
        self._wake: Callable[[], None] | None = None
        """While the app is ready for requests."""

    def type(self, text: str) -> None:
        self._send(lambda app: app.feed(text))

    def resize(self, window: tuple[int, int]) -> None:
        self._send(lambda app: app.resize(window))

    def end(self, reason: str = "") -> None:
        if self.reason is None:
            self.reason = reason  # first, since the app's thread reads it as soon as the app ends
            self._queue(lambda app: app.exit())

    def _send(self, request: Callable[[VisitorApp], object]) -> None:
        if self.reason is None:
            self._queue(request)

    def _queue(self, request: Callable[[VisitorApp], object]) -> None:
        if not self.over.is_set():
            self._requests.append(request)
            if wake := self._wake:
                wake()

    # In the visitor's thread

    def run(self, state: ServerState, pacing: Pacing) -> tuple[str, int]:
        """Returns what to say afterwards, and the exit status."""
        visit = Visit(state, self.key)
        try:
            with asyncio.Runner(loop_factory=pacing.new_loop) as runner:
                farewell, status = runner.run(self._run(visit, pacing))
        finally:
            self._wake = None
            visit.end()
            forget_departed_apps()
        if farewell:  # they have been forgotten, so there is nothing to save
            return farewell, status
        if self.reason == _STOPPING:  # what waits in memory is about to be lost
            visit.player.history.flush(even_if_full=True)
        reason = _BROKEN if status else self.reason or ""
        return f"{reason} {self._what_is_saved(state, visit)}".strip(), status

    def _what_is_saved(self, state: ServerState, visit: Visit) -> str:
        if state.is_guest(visit.id):  # as somebody is, once their key has been forgotten
            return "As a guest, you leave nothing here."
        if warning := visit.player.unsaved_warning:
            return warning if self.reason == _STOPPING else f"{warning} {_EXPORT_THEM}"
        if state.rooms.any_unsaved(state.rooms.holding_data_of(visit.id)):
            return _ROOM_UNSAVED
        return visit.player.notice or "Your rounds are saved."

    async def _run(self, visit: Visit, pacing: Pacing) -> tuple[str, int]:
        app, loop = VisitorApp(visit, self._terminal, pacing.paced), asyncio.get_running_loop()

        def serve() -> None:
            while self._requests:
                self._requests.popleft()(app)

        def started() -> None:
            self._wake = partial(_call, loop, copy_context().run, serve)
            self._wake()

        await app.run_remotely(started)
        return app.farewell, app.return_code or 0


def _call(loop: asyncio.AbstractEventLoop, call: Callable[..., object], *values: object) -> None:
    with suppress(RuntimeError):  # it has stopped
        loop.call_soon_threadsafe(call, *values)


class Stays:
    def __init__(self, state: ServerState, pacing: Pacing) -> None:
        self.state, self.pacing = state, pacing
        self._stays: list[Stay] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._threads, self._closing = 0, False
        # Not the loop's own threads, which every login needs.
        self._exporter = ThreadPoolExecutor(1, "export")

    def keep(self, task: asyncio.Task[None]) -> None:
        """Until it is done, which `close` waits for."""
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def host(self, stay: Stay) -> tuple[str, int]:
        """A key's new connection takes over from its last, which may have dropped unnoticed."""
        earlier = [other for other in self._stays if stay.key and other.key == stay.key]
        self._stays.append(stay)
        try:
            for other in earlier:
                other.end(_REPLACED)
            for other in earlier:
                await other.over.wait()
            if self._closing or stay.reason is not None:
                return _STOPPING if self._closing else stay.reason or "", 1
            if self._threads >= limits.MOST_VISITORS:  # an app outlasts its connection a little
                return FULL, 1
            return await self._in_a_thread(stay)
        finally:
            self._stays.remove(stay)
            stay.over.set()

    async def _in_a_thread(self, stay: Stay) -> tuple[str, int]:
        thread = ThreadPoolExecutor(1, "visitor")
        self._threads += 1
        try:
            return await asyncio.wrap_future(thread.submit(stay.run, self.state, self.pacing))
        except Exception:
            _log.exception("A visit failed")
            return _BROKEN, 1
        finally:
            self._threads -= 1
            thread.shutdown(wait=False)

    async def export(self, key: str | None, *, csv: bool) -> ExportFile:
        """Raises `GameError` or `StorageError`."""
        return await asyncio.wrap_future(self._exporter.submit(export_of, self.state, key, csv=csv))

    async def close(self) -> None:
        self._closing = True
        for stay in self._stays:
            stay.end(_STOPPING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_GRACE)
        for task in self._tasks:
            task.cancel()
