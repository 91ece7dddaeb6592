"""Running the full-screen app as a process: a terminal to start in, signals, and the exit code."""

import asyncio
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from app.session.play.seat import Seat
from app.session.player import Player

if TYPE_CHECKING:
    from app.session.coach.training import Trainer

_WATCH = 2  # seconds


def has_terminal() -> bool:
    """Textual spins for ever if standard input isn't a terminal. Where it draws varies."""
    streams = sys.stdin, sys.stdout if sys.platform == "win32" else sys.stderr
    return all(stream is not None and stream.isatty() for stream in streams)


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
        loop = asyncio.get_running_loop()
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            # Windows has neither SIGHUP nor signal handlers in its event loop.
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                loop.add_signal_handler(number, app.exit, None, 128 + number)
        watch()
        await app.run_async()

    asyncio.run(run())
    player.announce_waits(lambda text: print(text, file=sys.stderr))
    player.leave()
    if notice := player.unsaved_warning or player.notice:
        print(notice, file=sys.stderr)
    return app.return_code or 0
