"""All who are playing on the server, and the exports that they ask for."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from app.server.confinement import SECONDS_TO_END
from app.server.headcount import Headcount
from app.server.processes import Pipe, start_process, wait_for_exit
from app.server.visit_process import run_export
from app.server.visitor import BROKEN, STOPPING, Ending, Visitor
from app.session.accounts import limits
from app.session.rooms.export import ExportOrder, ExportResult
from app.session.rooms.server_state import ServerState
from core import GameError

FULL = f"The server is full, with {limits.MOST_VISITORS} visitors. Try again later."
_REPLACED = (
    "Your key has connected again, and plays on there. To be a second player from one machine, "
    "add -o PubkeyAuthentication=no to the ssh command."
)
_SECONDS_TO_CLOSE = 2 * SECONDS_TO_END  # a process that has to be killed takes half of this

_log = logging.getLogger(__name__)


class Visitors:
    """Gives each visitor a process, and ends them all when the server stops."""

    def __init__(self, state: ServerState, tell_host: Callable[[str], None]) -> None:
        self.state = state
        self._headcount = Headcount(tell_host)
        self._present: list[Visitor] = []
        self._process_count = 0
        self._is_closing = False
        self._tasks: set[asyncio.Task[None]] = set()
        # Exports take turns, and not in the loop's own threads, which every login needs.
        self._export_thread = ThreadPoolExecutor(1, "export")

    def start_task(self, work: Coroutine[None, None, None]) -> None:
        """Run a session's work in the background. `close` waits for it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def host(self, visitor: Visitor) -> Ending:
        """Let a visitor play until they go.

        A key's new connection takes over from its last, which may have dropped unnoticed.
        """
        earlier = [other for other in self._present if visitor.key and other.key == visitor.key]
        self._present.append(visitor)
        try:
            for other in earlier:
                other.end(_REPLACED)
            for other in earlier:
                await other.has_gone.wait()
            return await self._play_if_allowed(visitor)
        finally:
            self._present.remove(visitor)
            visitor.has_gone.set()

    async def _play_if_allowed(self, visitor: Visitor) -> Ending:
        if self._is_closing:
            return Ending(STOPPING, 1)
        if visitor.reason_to_end is not None:
            return Ending(visitor.reason_to_end, 1)
        # Connections are limited too, but a process outlasts its connection a little.
        if self._process_count >= limits.MOST_VISITORS:
            return Ending(FULL, 1)
        self._process_count += 1
        try:
            return await visitor.play(self.state, self._headcount)
        except Exception:
            _log.exception("A visit failed")
            return Ending(BROKEN, 1)
        finally:
            self._process_count -= 1

    async def export(self, key: str | None, *, csv: bool) -> ExportResult:
        """Export the history of the key with this fingerprint, or raise `GameError`."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._export_thread, self._export, key, csv)

    def _export(self, key: str | None, csv: bool) -> ExportResult:
        order = ExportOrder.for_key(self.state, key, csv=csv)
        answers, its_end = Pipe(duplex=False)
        try:
            with closing(answers):
                with closing(its_end):
                    process = start_process(run_export, order, its_end)
                result: ExportResult = answers.recv()
        except (EOFError, OSError) as error:
            _log.exception("An export failed")
            raise GameError("That went wrong on the server") from error
        wait_for_exit(process)
        order.charge(self.state, result)
        return result

    async def close(self) -> None:
        """End every visit, and wait until each visitor has been told."""
        self._is_closing = True
        for visitor in self._present:
            visitor.end(STOPPING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_SECONDS_TO_CLOSE)
        for task in self._tasks:
            task.cancel()
