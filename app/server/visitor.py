"""One visitor, as the server's process has them: their process, and the two ways to it."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import NamedTuple, TypeVar

from app.server.confinement import OUT_OF_MEMORY, SECONDS_TO_END, ran_out_of_time
from app.server.headcount import Headcount
from app.server.link import PipeEnd, answer_calls
from app.server.processes import Pipe, start_process, wait_for_exit
from app.server.terminal import Message, News, TerminalKind, encode
from app.server.visit_process import run_visit
from app.session.accounts import limits
from app.session.rooms.attendance import Attendance
from app.session.rooms.server_state import ServerState
from app.tui.escape_codes import LEAVE_FULL_SCREEN

T = TypeVar("T")

STOPPING = "The server is stopping."
BROKEN = "Sorry, that went wrong on the server."
_TOO_MUCH_MEMORY = f"A visit may use at most {limits.PROCESS_BYTES // 10**6:,} MB of memory."
_TOO_MUCH_TIME = (
    f"A visit may use at most {limits.PROCESS_SECONDS // 60} minutes of the processor. "
    "Connect again to play on."
)

_MOST_READ_AT_ONCE = 65_536  # bytes


class Ending(NamedTuple):
    """What a visitor is told as they go, and the exit status of their `ssh`."""

    farewell: str
    status: int


class Visitor:
    """Somebody who has asked to play. Only the server's event loop may use this."""

    def __init__(self, key: str | None, kind: TerminalKind, show: Callable[[bytes], None]) -> None:
        """Prepare a visit. `key` is a fingerprint, and `show` sends output to their terminal."""
        self.key = key
        self.reason_to_end: str | None = None
        self.has_gone = asyncio.Event()
        self._kind = kind
        self._show = show
        self._loop = asyncio.get_running_loop()
        self._must_end = asyncio.Event()
        self._outbox = asyncio.Queue[Message | None]()
        """What is waiting to go to their process. None follows the last of it."""
        self._thread = ThreadPoolExecutor(1, "visitor")
        """The server's work for them is done here, so that a slow disk holds up nobody's keys."""

    def send(self, message: Message) -> None:
        if self.reason_to_end is None:
            self._outbox.put_nowait(message)

    def end(self, reason: str = "") -> None:
        """Tell their process to end. It is killed if it hasn't in a few seconds."""
        if self.reason_to_end is None:
            self.reason_to_end = reason
            self._outbox.put_nowait(None)
            self._must_end.set()

    async def play(self, state: ServerState, headcount: Headcount) -> Ending:
        """Run the visitor's process to its end."""
        plays_alone = not self._kind.is_full_screen
        attend = partial(Attendance, state, self.key, self._announce, plays_alone=plays_alone)
        try:
            attendance = await self._in_thread(attend)
            try:
                status = await self._run_counted(attendance, headcount)
            finally:
                is_stopping = self.reason_to_end == STOPPING
                saved = await self._in_thread(partial(attendance.end, is_stopping=is_stopping))
        finally:
            self._thread.shutdown(wait=False)

        has_failed = status != 0
        # A process that was killed has left their terminal as the app had it.
        if has_failed and self._kind.is_full_screen:
            self._show(LEAVE_FULL_SCREEN.encode())
        reason = self.reason_to_end or _explain(status)
        return Ending(f"{reason} {saved}".strip(), status=int(has_failed))

    async def _run_counted(self, attendance: Attendance, headcount: Headcount) -> int:
        """Run their process, and tell the host of their coming and going."""
        is_guest = attendance.arrival.is_guest
        name = await self._in_thread(attendance.shown_name)
        headcount.note_arrival(name, is_guest=is_guest)
        try:
            status = await self._run_process(attendance)
            name = await self._in_thread(attendance.shown_name)  # they may have changed it
        finally:
            headcount.note_departure(name, is_guest=is_guest)
        return status

    def _in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return self._loop.run_in_executor(self._thread, work)

    def _announce(self) -> None:
        """Pass on news of their friends. Any thread may call this."""
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self.send, News())

    async def _run_process(self, attendance: Attendance) -> int:
        """Start the visitor's process, serve it for as long as it runs, and return its status."""
        terminal, its_terminal = socket.socketpair()
        calls, its_calls = Pipe()
        with terminal, closing(calls):
            with its_terminal, closing(its_calls):
                arguments = (attendance.arrival, self._kind, its_terminal, its_calls)
                process = await self._in_thread(partial(start_process, run_visit, *arguments))
            reader, writer = await asyncio.open_connection(sock=terminal)
            with closing(writer):
                sending = asyncio.create_task(self._send_messages(writer))
                showing = asyncio.create_task(self._show_output(reader))
                killing = asyncio.create_task(self._kill_if_it_lingers(process))
                try:
                    status = await self._in_thread(partial(_serve, process, calls, attendance))
                    await asyncio.wait([showing], timeout=SECONDS_TO_END)
                finally:
                    for task in (sending, showing, killing):
                        task.cancel()
        return status

    async def _send_messages(self, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):  # the process has gone
            while message := await self._outbox.get():
                writer.write(encode(message))
                await writer.drain()
            writer.write_eof()

    async def _show_output(self, reader: asyncio.StreamReader) -> None:
        with suppress(OSError):
            while output := await reader.read(_MOST_READ_AT_ONCE):
                self._show(output)

    async def _kill_if_it_lingers(self, process: BaseProcess) -> None:
        await self._must_end.wait()
        await asyncio.sleep(SECONDS_TO_END)
        process.kill()


def _explain(exit_status: int) -> str:
    """Return what a visitor is told of why their process ended by itself."""
    if exit_status == 0:
        return ""
    if exit_status == OUT_OF_MEMORY:
        return _TOO_MUCH_MEMORY
    if ran_out_of_time(exit_status):
        return _TOO_MUCH_TIME
    return BROKEN


def _serve(process: BaseProcess, calls: PipeEnd, attendance: Attendance) -> int:
    answer_calls(calls, attendance, process.sentinel)
    return wait_for_exit(process)
