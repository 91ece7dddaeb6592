"""One SSH session: the app on the visitor's terminal, or their export. There is nothing else."""

import asyncio
import codecs
import logging
from collections.abc import Callable, Coroutine
from textwrap import wrap
from time import monotonic

import asyncssh

from app.server.stays import Stay, Stays
from app.session.accounts import limits
from app.session.accounts.limits import RateLimiter
from app.session.accounts.player_pool import StorageError
from app.tui.remote.terminal import Terminal
from core import GameError

_EXPORTS = {"export": False, "export json": False, "export csv": True}
_NO_SHELL = "This is a game, not a shell. Give no command to play, or `export` for your history."
_NO_TERMINAL = "The game needs a terminal: add -t to your ssh command."
_IDLE = f"You were idle for {limits.IDLE.seconds // 60} minutes."
_FLOOD = f"The server takes at most {limits.TYPED_BYTES.burst // 1000} kB of typing at once."
_RESIZE = 100  # typed bytes that a change of size counts as
_LAST_WORDS = 120  # seconds in which to read them, or an export
_WATCH = 5  # seconds

_log = logging.getLogger(__name__)


class Session(asyncssh.SSHServerSession[bytes]):
    """All of this runs in the server's own loop."""

    def __init__(
        self, stays: Stays, key: str | None, close_in: Callable[[float | None], None]
    ) -> None:
        """`close_in` sets how long the connection may last, or with None lifts that limit."""
        self._stays, self._key, self._close_in = stays, key, close_in
        self._stay: Stay | None = None
        self._typed, self._heard = RateLimiter(limits.TYPED_BYTES), monotonic()
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection: asyncssh.SSHServerConnection = chan.get_extra_info("connection")

    def connection_lost(self, exc: Exception | None) -> None:
        if self._stay:
            self._stay.end()
        self._close_in(_LAST_WORDS)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Any is taken, so that the refusal can say what there is."""
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        """Likewise. If it were refused, the client couldn't say why."""
        return True

    def session_started(self) -> None:
        self._close_in(None)
        command, terminal = self._channel.get_command(), self._channel.get_terminal_type()
        if self._channel.get_subsystem() is not None:
            self._end(_NO_SHELL, 2)
        elif command is not None:
            self._run(self._export(" ".join(command.lower().split())))
        elif terminal is None:
            self._end(_NO_TERMINAL, 2)
        else:
            size = _size(*self._channel.get_terminal_size()[:2])
            sent = self._channel.get_environment_bytes()
            environment = {n.decode(): value.decode(errors="replace") for n, value in sent.items()}
            self._stay = Stay(self._key, Terminal.of(terminal, environment, size, self._paint))
            self._run(self._play(self._stay))

    def _run(self, work: Coroutine[None, None, None]) -> None:
        self._stays.keep(asyncio.create_task(work))

    # The app

    async def _play(self, stay: Stay) -> None:
        watching = asyncio.create_task(self._watch(stay))
        try:
            self._end(*await self._stays.host(stay))
        finally:
            watching.cancel()

    async def _watch(self, stay: Stay) -> None:
        while monotonic() - self._heard < limits.IDLE.total_seconds():
            await asyncio.sleep(_WATCH)
            self._drop_if_behind()
        stay.end(_IDLE)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if (stay := self._taking(len(data))) and (text := self._decode(data)):
            self._heard = monotonic()
            stay.type(text)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if stay := self._taking(_RESIZE):
            stay.resize(_size(width, height))

    def _taking(self, size: int) -> Stay | None:
        if self._stay and not self._typed.take(size):
            self._stay.end(_FLOOD)
            self._stay = None
        return self._stay

    def eof_received(self) -> bool:
        """There is still output to come, an export above all."""
        return True

    def _paint(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write(text.encode(errors="replace"))
            self._drop_if_behind()

    def _drop_if_behind(self) -> None:
        """Nothing can be said to a reader this slow. When they connect again, they play on."""
        # asyncssh holds back only what the client's window excludes, and the client sets that.
        transport = self._connection._transport
        unsent = transport.get_write_buffer_size() if transport else 0
        if unsent + self._channel.get_write_buffer_size() > limits.UNREAD_BYTES:
            _log.info("A visitor was dropped for not reading")
            self._connection.abort()

    # The export

    async def _export(self, command: str) -> None:
        if command not in _EXPORTS:
            return self._end(_NO_SHELL, 2)
        try:
            exported = await self._stays.export(self._key, csv=_EXPORTS[command])
        except GameError as error:
            return self._end(f"{error}.", 1)
        except StorageError as error:
            _log.error("%s", error)
            return self._end("The server can't get at your history just now.", 1)
        if not self._channel.is_closing():
            self._channel.write(exported.data)
        return self._end(exported.summary, 0)

    def _end(self, farewell: str, status: int) -> None:
        if not self._channel.is_closing():
            if farewell:
                self._channel.write_stderr(
                    "".join(f"{line}\r\n" for line in wrap(farewell, 79)).encode()
                )
            self._channel.exit(status)
        self._close_in(_LAST_WORDS)


def _size(width: int, height: int) -> tuple[int, int]:
    """A client that doesn't know its size says zero."""
    return width or 80, height or 24
