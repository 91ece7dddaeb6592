"""The loop that carries a conversation on, at a terminal here or at the end of a connection."""

from collections.abc import Iterable
from typing import Protocol

from app.plain.activity import Prompt
from app.plain.conversation import Conversation
from app.session.player import Player


class LineTerminal(Protocol):
    """Somewhere to print lines and to read typed ones."""

    def show(self, line: str) -> None: ...

    def warn(self, line: str) -> None: ...

    def ask(self, prompt: Prompt) -> str:
        """Return the line that is typed, or raise `EOFError` or `KeyboardInterrupt`."""


def converse(conversation: Conversation, terminal: LineTerminal) -> None:
    """Play by printed prompts and typed lines, until the player quits or the input ends."""
    printer = _Printer(conversation.player, terminal)
    try:
        printer.show(conversation.begin())
        while not conversation.over:
            typed = terminal.ask(conversation.prompt)
            printer.show(conversation.answer(typed))
    except (EOFError, KeyboardInterrupt):
        printer.show(conversation.leave())


class _Printer:
    """A printer of the game's output, and of each new warning about the player's stored data."""

    def __init__(self, player: Player, terminal: LineTerminal) -> None:
        self._player = player
        self._terminal = terminal
        self._last_notice = ""

    def show(self, lines: Iterable[str]) -> None:
        """Print lines, and then the player's current warning if it is new."""
        for line in lines:
            self._terminal.show(line)
        notice = self._player.notice
        if notice and notice != self._last_notice:
            self._terminal.warn(notice)
        self._last_notice = notice
