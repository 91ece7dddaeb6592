"""What runs in a visitor's own process: the ordinary app, the line mode or an export."""

import asyncio
import gc
import os
import socket
import sys
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, cast

from app.server.confinement import OUT_OF_MEMORY
from app.server.line_terminal import RemoteLineTerminal
from app.server.line_visit import play_by_lines
from app.server.link import PipeEnd, Proxy, ServerGone
from app.server.terminal import News, Resized, Terminal, TerminalKind, Typed
from app.session.rooms.arrival import Arrival
from app.session.rooms.attendance import Attendance
from app.session.rooms.export import ExportOrder
from app.session.rooms.visit import Visit
from app.tui.colours import colour_depth

if TYPE_CHECKING:
    from app.tui.remote.app import VisitorApp

_VARIABLES_ABOUT_THE_TERMINAL = ("TERM", "COLORTERM", "NO_COLOR", "COLUMNS", "LINES")
_FOR_SCREEN_READERS = "With a screen reader, add the word plain to the end of your ssh command.\r\n"


def run_export(order: ExportOrder, server: PipeEnd) -> None:
    server.send(order.carry_out())


def run_visit(
    arrival: Arrival, kind: TerminalKind, connection: socket.socket, server: PipeEnd
) -> None:
    """Run the app for a visitor until they leave or the server says so, and then exit."""
    _take_on_environment(kind)
    visit = Visit(arrival, cast(Attendance, Proxy(server)))
    terminal = Terminal(connection)
    try:
        if kind.is_full_screen:
            terminal.write(_FOR_SCREEN_READERS)
            status = asyncio.run(_run_app(visit, terminal, kind.size))
        else:
            play_by_lines(visit, RemoteLineTerminal(terminal, has_pty=kind.has_pty))
            status = 0
    finally:
        with suppress(ServerGone):
            visit.end()
    sys.exit(status)


def _take_on_environment(kind: TerminalKind) -> None:
    """Describe the visitor's terminal in this process's environment, in place of the host's."""
    for name in _VARIABLES_ABOUT_THE_TERMINAL:
        os.environ.pop(name, None)
    os.environ.update(kind.environment)
    # On Windows, Textual would otherwise ask the host's console what colours it has.
    os.environ["TEXTUAL_COLOR_SYSTEM"] = colour_depth(kind.environment) or "standard"


async def _run_app(visit: Visit, terminal: Terminal, size: tuple[int, int]) -> int:
    from app.tui.remote.app import VisitorApp  # Textual reads the environment as it is imported

    gc.disable()  # as at any start of the app, which turns it on again after its first frame
    app = VisitorApp(visit, terminal.write, size)
    reader = Thread(target=_pass_messages_on, args=(terminal, app), daemon=True)
    await app.run_remotely(when_ready=reader.start)
    if app.has_run_out_of_memory:
        return OUT_OF_MEMORY
    return app.return_code or 0


def _pass_messages_on(terminal: Terminal, app: "VisitorApp") -> None:
    for message in terminal.messages():
        match message:
            case Typed(text):
                app.call_soon_from_thread(app.feed, text)
            case Resized(size):
                app.call_soon_from_thread(app.resize, size)
            case News():
                app.call_soon_from_thread(app.follow_news)
    app.call_soon_from_thread(app.end_visit)
