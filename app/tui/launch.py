"""Running the full-screen app as a process: a terminal to start in, signals, and the exit code."""

import asyncio
import sys
from typing import TYPE_CHECKING, TextIO

from app.session.play.seat import Seat
from app.session.player import Player
from app.session.signals import on_stop_signal

if TYPE_CHECKING:
    from app.session.coach.training import Trainer
    from app.tui.app import WordGames

_TERMINAL_CHECK_SECONDS = 2  # between checks that the terminal is still there
_SIGNAL_STATUS_BASE = 128  # shells report a process that a signal ended as this plus its number


def has_terminal() -> bool:
    """Whether standard input and the stream that Textual draws on are both terminals.

    Textual would loop for ever if standard input weren't one.
    """
    # Textual draws on standard error, except on Windows.
    output = sys.stdout if sys.platform == "win32" else sys.stderr
    return _is_terminal(sys.stdin) and _is_terminal(output)


def _is_terminal(stream: TextIO | None) -> bool:
    """Whether a standard stream is a real terminal. A stream that doesn't exist is None."""
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        # On Windows, `isatty` is true for NUL too. Only a real console has a console mode.
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        handle = wintypes.HANDLE(get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return True


def launch(player: Player, opening: "Seat | Trainer | None" = None) -> int:
    """Run the app until the player leaves it, and return the exit status.

    `opening` is the round or the training to start on, in place of the menu. Any warning about the
    player's storage is printed after the app has closed.
    """
    # Imported here so that the commands that don't use Textual needn't load it.
    from app.tui.app import WordGames

    # With `analysing`, the app reviews finished rounds in the background.
    app = WordGames(player, opening, analysing=True)
    asyncio.run(_run_until_stopped(app))

    # With the app closed, any message about waiting for the database has to be printed.
    player.announce_waits(_print_notice)
    player.leave()
    notice = player.unsaved_warning or player.notice  # lost games matter more than other problems
    if notice:
        _print_notice(notice)
    return 0 if app.return_code is None else app.return_code


async def _run_until_stopped(app: "WordGames") -> None:
    """Run the app, and exit it cleanly on a stop signal or if its terminal is closed."""

    def exit_on_signal(number: int) -> None:
        app.exit(return_code=_SIGNAL_STATUS_BASE + number)

    with on_stop_signal(exit_on_signal):
        _watch_terminal(app)
        await app.run_async()


def _watch_terminal(app: "WordGames") -> None:
    """Exit the app if its terminal has closed, and otherwise schedule another check.

    Polling is needed because a terminal can close without sending any signal.
    """
    if has_terminal():
        asyncio.get_running_loop().call_later(_TERMINAL_CHECK_SECONDS, _watch_terminal, app)
    else:
        app.exit(return_code=1)


def _print_notice(text: str) -> None:
    print(text, file=sys.stderr)
