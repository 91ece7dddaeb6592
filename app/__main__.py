"""The start of the process."""

import atexit
import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    gc.disable()  # start-up makes many objects and no garbage; collecting costs a tenth of its time
    atexit.register(gc.freeze)  # nor need the way out look for any
    # The solver has no use for a pool of threads, and starting one slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed, as by >&-
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 (for good)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a terminal that lacks a character shows ? instead
            piped = sys.platform == "win32" and not stream.isatty()  # and so in a legacy encoding
            stream.reconfigure(errors="replace", encoding="utf-8" if piped else None)
    if "_WORDGAMES_TUI_COMPLETE" not in os.environ:
        _open_at_once(sys.argv[1:])

    from app.cli import cli

    cli(prog_name="wordgames-tui", windows_expand_args=False)  # a pattern is no file name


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
