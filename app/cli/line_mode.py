"""The line mode, which plays through printed lines and prompts instead of a full screen."""

import gc
import sys
from getpass import getpass
from threading import Thread

from app.plain.activity import Prompt
from app.plain.conversation import Conversation
from app.plain.dialogue import converse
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
    converse(conversation, _StandardStreams())


def _analyse_in_background(player: Player) -> None:
    """Start a thread that analyses the player's finished rounds."""

    def analyse() -> None:
        for _progress in keep_analysing(player, never):
            pass  # the work is done by iterating, and nothing shows its progress

    Thread(target=analyse, daemon=True).start()


class _StandardStreams:
    """This process's own input and output, as the line mode's terminal."""

    def show(self, line: str) -> None:
        print(line)

    def warn(self, line: str) -> None:
        print(line, file=sys.stderr)

    def ask(self, prompt: Prompt) -> str:
        if sys.stdin.isatty():
            return getpass(prompt.text) if prompt.masked else input(prompt.text)
        typed = input(prompt.text)
        print()  # piped input isn't echoed, so nothing else ends the prompt's line
        return typed
