"""The start of the process."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_COMPLETION_VARIABLE = "_WORDGAMES_TUI_COMPLETE"
"""A shell sets this when it asks for completions, which click answers."""


def main() -> None:
    """Prepare the process, and run the command that its arguments name."""
    # Start-up makes many objects and no garbage, and collecting would cost a tenth of its time.
    gc.disable()
    # Python collects garbage once more as it exits. Freezing the objects makes it skip them.
    atexit.register(gc.freeze)
    # The solver has no use for a pool of threads, and starting one slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    _replace_closed_streams()
    if sys.platform == "win32":
        _use_utf8_where_redirected()
    _tolerate_missing_characters()

    if _COMPLETION_VARIABLE not in os.environ:
        _launch_without_parser(sys.argv[1:])

    from app.cli import cli

    # On Windows, click would take a pattern such as cr?n? for the names of files.
    cli(prog_name="wordgames-tui", windows_expand_args=False)


def _replace_closed_streams() -> None:
    """Put the null device in place of each standard stream that was closed, as by `>&-`."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null_device = open(os.devnull, mode, encoding="utf-8")  # noqa: PTH123, SIM115
            setattr(sys, name, null_device)


def _use_utf8_where_redirected() -> None:
    """Switch any standard stream that is redirected to a pipe or a file to UTF-8.

    Windows would otherwise use a legacy encoding, which lacks the coloured squares of a share text.
    """
    if not sys.stdin.isatty() and isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig")  # PowerShell may send a byte order mark
    if not sys.stdout.isatty():
        sys.stdout = _reopened_as_utf8(sys.stdout)
    if not sys.stderr.isatty():
        sys.stderr = _reopened_as_utf8(sys.stderr)


def _reopened_as_utf8(stream: TextIO) -> TextIO:
    """Return a new, line-buffered UTF-8 stream that writes to the same file descriptor."""
    file = _WindowsOutput(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(file), encoding="utf-8", line_buffering=True)


class _WindowsOutput(io.FileIO):
    """An output file that raises `BrokenPipeError` for a closed pipe on Windows, as on Unix."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # Windows calls a closed pipe an invalid argument
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise


def _tolerate_missing_characters() -> None:
    """Make the standard streams replace characters that their encoding lacks, and not raise."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _launch_without_parser(arguments: list[str]) -> None:
    """Run the full-screen app and exit, if there are no arguments or just `play GAME`.

    This is a shortcut for the everyday commands, whose start-up would be delayed by importing
    click. It returns, so that click takes over, for any other arguments, if there is no terminal,
    or if the round can't be opened.
    """
    from core import Game, GameError

    play_commands = [["play", game] for game in Game]
    if arguments and arguments not in play_commands:
        return

    from app.session.play.dealer import Dealer
    from app.session.player import Player
    from app.tui.launch import has_terminal, launch

    if not has_terminal():
        return
    player = Player.local()
    with suppress(GameError):  # the parser's `play` will meet the same error, and report it
        seat = Dealer(player).resume(Game(arguments[1])) if arguments else None
        sys.exit(launch(player, seat))


if __name__ == "__main__":
    main()
