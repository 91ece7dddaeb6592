"""Running the full-screen app as a process: a terminal to start in, signals, and the exit code."""

import asyncio
import sys
from typing import TYPE_CHECKING, TextIO

from app.session.play.seat import Seat
from app.session.player import Player
from app.session.signals import on_stop_signal

if TYPE_CHECKING:
    from app.session.coach.training import Trainer

_WATCH = 2  # seconds


def has_terminal() -> bool:
    """Textual spins for ever if standard input isn't a terminal. Where it draws varies."""
    streams = sys.stdin, sys.stdout if sys.platform == "win32" else sys.stderr
    return all(_is_terminal(stream) for stream in streams)


def _is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # where NUL passes for a terminal too, but has no console's mode
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        handle = wintypes.HANDLE(get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return True


def launch(player: Player, opening: "Seat | Trainer | None" = None) -> int:
    """Returns the exit status."""
    from app.tui.app import WordGames  # the line mode and the other commands do without Textual

    app = WordGames(player, opening, analysing=True)

    def watch() -> None:
        """A terminal can go without a signal, and Textual would then spin for ever."""
        if has_terminal():
            asyncio.get_running_loop().call_later(_WATCH, watch)
        else:
            app.exit(None, 1)

    async def run() -> None:
        with on_stop_signal(lambda number: app.exit(None, 128 + number)):
            watch()
            await app.run_async()

    asyncio.run(run())
    player.announce_waits(lambda text: print(text, file=sys.stderr))
    player.leave()
    if notice := player.unsaved_warning or player.notice:
        print(notice, file=sys.stderr)
    return app.return_code or 0
