"""The line mode on standard input and output."""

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
    """Prompt and answer, beginning with this round or training, until the player leaves."""
    gc.enable()  # it was turned off for a quicker start, but a session may be long
    attended = bool(sys.stdin and sys.stdin.isatty())
    conversation = Conversation(opening, attended=attended)
    if attended:  # a script would be gone before any analysis had finished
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
            pass

    Thread(target=analyse, daemon=True).start()


class _Printer:
    """A printer of the conversation's lines, which also tells the player of each new notice."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._last_notice = ""

    def show(self, lines: Iterable[str]) -> None:
        for line in lines:
            print(line)
        notice = self._player.notice
        if notice and notice != self._last_notice:
            print(notice, file=sys.stderr)
        self._last_notice = notice


def _ask(prompt: str, masked: bool) -> str:
    """Return a line of input. A terminal doesn't show what is typed if it is `masked`."""
    if sys.stdin.isatty():
        return getpass(prompt) if masked else input(prompt)
    typed = input(prompt)
    print()  # piped input isn't echoed, so nothing else ends the prompt's line
    return typed
