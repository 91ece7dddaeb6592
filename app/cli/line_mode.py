"""The line mode, which plays through printed lines and prompts instead of a full screen."""

import gc
import sys
from collections.abc import Iterable
from getpass import getpass
from threading import Thread

from app.plain.conversation import Conversation
from app.session.coach.insights import keep_analysing
from app.session.coach.training import Trainer
from app.session.play.seat import Seat
from app.session.player import Player
from app.session.work import never


def run_line_mode(opening: Seat | Trainer) -> None:
    """Play by printed prompts and typed lines, until the player quits or the input ends.

    `opening` is what to begin with: a seat at a round, or a trainer that sets puzzles.
    """
    gc.enable()  # it was turned off for a quicker start, but a session may be long
    is_interactive = bool(sys.stdin and sys.stdin.isatty())
    conversation = Conversation(opening, attended=is_interactive)
    if is_interactive:  # a script would exit before any analysis had finished
        _analyse_in_background(opening.player)

    printer = _Printer(opening.player)
    try:
        printer.show(conversation.begin())
        while not conversation.over:
            typed = _ask(*conversation.prompt)
            printer.show(conversation.answer(typed))
    except (EOFError, KeyboardInterrupt):
        printer.show(conversation.leave())


def _analyse_in_background(player: Player) -> None:
    """Start a thread that analyses the player's finished rounds."""

    def analyse() -> None:
        for _progress in keep_analysing(player, never):
            pass  # the work is done by iterating, and nothing shows its progress

    Thread(target=analyse, daemon=True).start()


class _Printer:
    """A printer of the game's output, and of each new warning about the player's stored data."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._last_notice = ""

    def show(self, lines: Iterable[str]) -> None:
        """Print lines, and then the player's current warning on standard error if it is new."""
        for line in lines:
            print(line)
        notice = self._player.notice
        if notice and notice != self._last_notice:
            print(notice, file=sys.stderr)
        self._last_notice = notice


def _ask(prompt: str, masked: bool) -> str:
    """Show a prompt and return the line that is typed. With `masked`, a terminal hides it."""
    if sys.stdin.isatty():
        return getpass(prompt) if masked else input(prompt)
    typed = input(prompt)
    print()  # piped input isn't echoed, so nothing else ends the prompt's line
    return typed
