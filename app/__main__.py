"""The start of the process."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress
from typing import Any, TextIO


def main() -> None:
    gc.disable()  # start-up makes many objects and no garbage; collecting costs a tenth of its time
    atexit.register(gc.freeze)  # nor need the way out look for any
    # The solver has no use for a pool of threads, and starting one slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    if "_WORDGAMES_TUI_COMPLETE" not in os.environ:
        _open_at_once(sys.argv[1:])

    from app.cli import cli

    cli(prog_name="wordgames-tui", windows_expand_args=False)  # a pattern is no file name


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed, as by >&-
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115

    # On Windows, anything but a console would be in a legacy encoding, which has no squares.
    if sys.platform == "win32":
        if not sys.stdin.isatty() and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig")  # PowerShell may begin with a mark
        if not sys.stdout.isatty():
            sys.stdout = _redirected_on_windows(sys.stdout)
        if not sys.stderr.isatty():
            sys.stderr = _redirected_on_windows(sys.stderr)

    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that lacks a character shows ?


def _redirected_on_windows(stream: TextIO) -> TextIO:
    output = io.BufferedWriter(_WindowsOutput(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(output, encoding="utf-8", line_buffering=True)


class _WindowsOutput(io.FileIO):
    """Windows calls a closed pipe an invalid argument. This raises what other systems do."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise


def _open_at_once(arguments: list[str]) -> None:
    """The two everyday commands need no parser, and loading it would delay their first frame."""
    from core import Game, GameError

    if arguments not in [[], *(["play", game] for game in Game)]:
        return
    from app.session.play.dealer import Dealer
    from app.session.player import Player
    from app.tui.launch import has_terminal, launch

    if has_terminal():
        player = Player.local()
        with suppress(GameError):  # the parser's way in has the words for it
            play = Dealer(player).resume(Game(arguments[1])) if arguments else None
            sys.exit(launch(player, play))


if __name__ == "__main__":
    main()
