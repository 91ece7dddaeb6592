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
from app.session.work import never


def converse(opening: Seat | Trainer) -> None:
    gc.enable()  # off for a quicker start, but a session may be long
    attended = bool(sys.stdin and sys.stdin.isatty())
    conversation, told = Conversation(opening, attended=attended), ""
    if attended:  # a script would be gone before any was finished
        Thread(target=list, args=[keep_analysing(opening.player, never)], daemon=True).start()

    def say(lines: Iterable[str]) -> None:
        nonlocal told
        for line in lines:
            print(line)
        if opening.player.notice not in (told, ""):
            print(opening.player.notice, file=sys.stderr)
        told = opening.player.notice

    try:
        say(conversation.begin())
        while not conversation.over:
            say(conversation.answer(_ask(*conversation.prompt)))
    except (EOFError, KeyboardInterrupt):
        say(conversation.leave())


def _ask(prompt: str, masked: bool) -> str:
    text = (getpass if masked and sys.stdin.isatty() else input)(prompt)
    if not sys.stdin.isatty():
        print()
    return text
