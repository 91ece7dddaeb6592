"""One SSH session: the app on the visitor's terminal, or their export. There is nothing else."""

import asyncio
import codecs
import logging
from collections.abc import Callable
from textwrap import wrap
from time import monotonic

import asyncssh

from app.server.terminal import InputEnded, Message, Resized, TerminalKind, Typed
from app.server.visitor import Visitor
from app.server.visitors import Visitors
from app.session.accounts import limits
from app.session.accounts.limits import RateLimiter
from core import GameError

_IS_CSV_BY_COMMAND = {"export": False, "export json": False, "export csv": True}
_LINE_MODE_COMMAND = "plain"
_NO_SHELL = (
    "This is a game, not a shell. Give no command to play, `plain` to play by lines as with a "
    "screen reader, or `export` for your history."
)
_IDLE = f"You were idle for {limits.IDLE.seconds // 60} minutes."
_FLOOD = f"The server takes at most {limits.TYPED_BYTES.burst // 1000} kB of typing at once."

_BAD_USAGE = 2  # an exit status
_BYTES_CHARGED_FOR_RESIZING = 100
_SECONDS_TO_READ_THE_REST = 120  # a farewell, or an export
_SECONDS_BETWEEN_CHECKS = 5
_USUAL_SIZE = (80, 24)
_FAREWELL_WIDTH = 79

_log = logging.getLogger(__name__)


class Session(asyncssh.SSHServerSession[bytes]):
    """Joins an SSH channel to a visitor's process. asyncssh calls the public methods."""

    def __init__(
        self, visitors: Visitors, key: str | None, close_after: Callable[[float | None], None]
    ) -> None:
        """Prepare a session for the key with this fingerprint, or for a guest.

        `close_after` sets how many more seconds the connection may last, or with None lifts that.
        """
        self._visitors = visitors
        self._key = key
        self._close_after = close_after
        self._visitor: Visitor | None = None
        self._typing_allowance = RateLimiter(limits.TYPED_BYTES)
        self._last_typed = monotonic()
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection: asyncssh.SSHServerConnection = chan.get_extra_info("connection")

    def connection_lost(self, exc: Exception | None) -> None:
        if self._visitor:
            self._visitor.end()
        self._close_after(_SECONDS_TO_READ_THE_REST)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept any command, since a client isn't told why one was refused."""
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        """Accept any subsystem, so as to say that there is none."""
        return True

    def session_started(self) -> None:
        self._close_after(None)
        typed_command = self._channel.get_command() or ""
        command = " ".join(typed_command.lower().split())
        if self._channel.get_subsystem() is not None:
            self._end(_NO_SHELL, _BAD_USAGE)
        elif command in _IS_CSV_BY_COMMAND:
            self._visitors.start_task(self._export(csv=_IS_CSV_BY_COMMAND[command]))
        elif command in ("", _LINE_MODE_COMMAND):
            kind = self._terminal_kind(wants_lines=command == _LINE_MODE_COMMAND)
            self._visitor = Visitor(self._key, kind, self._show)
            self._visitors.start_task(self._play(self._visitor))
        else:
            self._end(_NO_SHELL, _BAD_USAGE)

    def _terminal_kind(self, *, wants_lines: bool) -> TerminalKind:
        name = self._channel.get_terminal_type()
        width, height, *_pixels = self._channel.get_terminal_size()
        variables = {
            variable.decode(): value.decode(errors="replace")
            for variable, value in self._channel.get_environment_bytes().items()
        }
        kind = TerminalKind.of(name or "", variables, _size_or_usual(width, height))
        return kind._replace(has_pty=name is not None, wants_lines=wants_lines)

    # Playing

    async def _play(self, visitor: Visitor) -> None:
        watching = asyncio.create_task(self._end_when_idle(visitor))
        try:
            farewell, status = await self._visitors.host(visitor)
        finally:
            watching.cancel()
        self._end(farewell, status)

    async def _end_when_idle(self, visitor: Visitor) -> None:
        while monotonic() - self._last_typed < limits.IDLE.total_seconds():
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            self._drop_if_not_reading()
        visitor.end(_IDLE)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._last_typed = monotonic()
        self._send_if_allowed(Typed(self._decoder.decode(data)), len(data))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        size = _size_or_usual(width, height)
        self._send_if_allowed(Resized(size), _BYTES_CHARGED_FOR_RESIZING)

    def _send_if_allowed(self, message: Message, byte_count: int) -> None:
        if self._visitor is None:
            return
        if self._typing_allowance.take(byte_count):
            self._visitor.send(message)
        else:
            self._visitor.end(_FLOOD)

    def eof_received(self) -> bool:
        """Keep the channel open, since there is output still to come, such as an export."""
        if self._visitor:
            self._visitor.send(InputEnded())
        return True

    def _show(self, output: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(output)
            self._drop_if_not_reading()

    def _drop_if_not_reading(self) -> None:
        """Drop a client that leaves too much unread. It can't be told why, but may come back."""
        # asyncssh holds back only what the client's window excludes, and the client sets that.
        transport = self._connection._transport
        in_transport = transport.get_write_buffer_size() if transport else 0
        if in_transport + self._channel.get_write_buffer_size() > limits.UNREAD_BYTES:
            _log.info("A visitor was dropped for not reading")
            self._connection.abort()

    # Exporting

    async def _export(self, *, csv: bool) -> None:
        try:
            result = await self._visitors.export(self._key, csv=csv)
        except GameError as error:
            self._end(f"{error}.", 1)
            return
        if result.data is None:
            self._end(result.message, 1)
        elif not self._channel.is_closing():
            self._channel.write(result.data)
            self._end(result.message, 0)

    def _end(self, farewell: str, status: int) -> None:
        if not self._channel.is_closing():
            for line in wrap(farewell, _FAREWELL_WIDTH):
                self._channel.write_stderr(f"{line}\r\n".encode())
            self._channel.exit(status)
        self._close_after(_SECONDS_TO_READ_THE_REST)


def _size_or_usual(width: int, height: int) -> tuple[int, int]:
    """Return a window's size. A client that doesn't know it says zero."""
    usual_width, usual_height = _USUAL_SIZE
    return width or usual_width, height or usual_height
