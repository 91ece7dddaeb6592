"""The line mode on standard input and output."""

import gc
import sys
from collections.abc import Iterable
from getpass import getpass

from app.plain.conversation import Conversation
from app.session.play import Play


def converse(play: Play) -> None:
    gc.enable()  # off for a quicker start, but a session may be long
    conversation, told = Conversation(play), ""

    def say(lines: Iterable[str]) -> None:
        nonlocal told
        for line in lines:
            print(line)
        if play.player.notice not in (told, ""):
            print(play.player.notice, file=sys.stderr)
        told = play.player.notice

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
