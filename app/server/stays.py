"""Each visitor's app has a thread and an event loop of its own.

So one that waits for the disk, thinks hard or crashes holds nobody else up.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from app.server.pacing import Pacing
from app.session.hosting.venue import Venue
from app.session.hosting.visit import Visit
from app.tui.remote.app import VisitorApp
from app.tui.remote.internals import forget_departed_apps
from app.tui.remote.terminal import Terminal

_REPLACED = (
    "Your key has connected again, and plays on there. To be a second player from one machine, "
    "add -o PubkeyAuthentication=no to the ssh command."
)
_STOPPING = "The server is stopping."
_BROKEN = "Sorry, that went wrong on the server."
_GRACE = 5  # seconds for the apps to end, on the way out

_log = logging.getLogger(__name__)

Request = Callable[[VisitorApp], object]


class Stay:
    """The server's loop calls it, and it passes each request on to the app's."""

    def __init__(self, key: str | None, terminal: Terminal) -> None:
        self.key, self.over = key, asyncio.Event()
        self._server = asyncio.get_running_loop()
        self._terminal = terminal._replace(write=partial(self._to_server, terminal.write))
        self._requests: list[Request] = []
        """Those that came before the app was ready."""
        self._send: Callable[[Request], object] = self._requests.append
        self._reason = ""

    def type(self, text: str) -> None:
        self._send(lambda app: app.feed(text))

    def resize(self, window: tuple[int, int]) -> None:
        self._send(lambda app: app.resize(window))

    def end(self, reason: str = "") -> None:
        self._reason = self._reason or reason
        self._send(lambda app: app.exit())

    def _to_server(self, call: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # it has stopped
            self._server.call_soon_threadsafe(call, *arguments)

    def _open(self, send: Callable[[Request], object]) -> None:
        self._send = send
        while self._requests:
            send(self._requests.pop(0))

    # In the visitor's thread

    def run(self, venue: Venue, pacing: Pacing) -> tuple[str, int]:
        """Returns what to say afterwards, and the exit status."""
        visit = Visit(venue, self.key)
        try:
            with asyncio.Runner(loop_factory=pacing.new_loop) as runner:
                farewell, status = runner.run(self._run(visit, pacing))
        finally:
            self._to_server(self._open, lambda request: None)
            visit.end()
            forget_departed_apps()
        kept = (
            "As a guest, you have left nothing here." if visit.guest else "Your rounds are saved."
        )
        said = farewell or " ".join(filter(None, [self._reason, visit.player.notice or kept]))
        return said, status

    async def _run(self, visit: Visit, pacing: Pacing) -> tuple[str, int]:
        app, loop = VisitorApp(visit, self._terminal, pacing.paced), asyncio.get_running_loop()

        def send(request: Request) -> None:
            with suppress(RuntimeError):  # the app has ended
                loop.call_soon_threadsafe(request, app, context=app.context)

        await app.run_remotely(partial(self._to_server, self._open, send))
        return app.farewell, app.return_code or 0


class Stays:
    def __init__(self, venue: Venue, pacing: Pacing) -> None:
        self.venue, self._pacing = venue, pacing
        self._stays: list[Stay] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def keep(self, task: asyncio.Task[None]) -> None:
        """Until it is done, which `close` waits for."""
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def host(self, stay: Stay) -> tuple[str, int]:
        """A key's new connection takes over from its last, which may have dropped unnoticed."""
        earlier = [other for other in self._stays if stay.key and other.key == stay.key]
        self._stays.append(stay)
        thread = ThreadPoolExecutor(1, "visitor")
        try:
            for other in earlier:
                other.end(_REPLACED)
                await other.over.wait()
            return await asyncio.wrap_future(thread.submit(stay.run, self.venue, self._pacing))
        except Exception:
            _log.exception("A visit failed")
            return _BROKEN, 1
        finally:
            thread.shutdown(wait=False)
            self._stays.remove(stay)
            stay.over.set()

    async def close(self) -> None:
        for stay in self._stays:
            stay.end(_STOPPING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_GRACE)
