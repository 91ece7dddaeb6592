"""A visitor's terminal, and the socket by which the server joins it to their process.

The process writes its output to the socket as it is. The server writes a line of JSON for each
thing that the process should know.
"""

import socket
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

# SSH passes TERM on, but seldom COLORTERM, and these names don't tell of their colours.
_IN_TRUE_COLOUR = ("alacritty", "foot", "ghostty", "kitty", "wezterm", "direct")
_WITHOUT_ESCAPE_CODES = ("dumb", "unknown")


class TerminalKind(NamedTuple):
    """What a visitor's SSH client said of its terminal."""

    environment: Mapping[str, str]
    size: tuple[int, int]
    has_pty: bool = True
    wants_lines: bool = False
    """Whether they asked for the line mode."""

    @property
    def is_full_screen(self) -> bool:
        """Whether they get the full-screen app. Otherwise they must be sent no escape code."""
        name = self.environment.get("TERM", "").strip().lower()
        return self.has_pty and not self.wants_lines and name not in _WITHOUT_ESCAPE_CODES

    @classmethod
    def of(cls, name: str, sent_variables: Mapping[str, str], size: tuple[int, int]) -> Self:
        sent = {**sent_variables, "TERM": name}
        # A process's environment can't hold a null character.
        environment = {variable: value.replace("\0", "") for variable, value in sent.items()}
        if any(known in name for known in _IN_TRUE_COLOUR):
            environment.setdefault("COLORTERM", "truecolor")
        return cls(environment, size)


class Typed(Struct, tag=True):
    """The visitor has typed or pasted something."""

    text: str


class InputEnded(Struct, tag=True):
    """They will type no more, as at the end of a file that was piped to `ssh`."""


class Resized(Struct, tag=True):
    """Their window has a new size."""

    size: tuple[int, int]


class News(Struct, tag=True):
    """Something has changed among their friends, which their process should ask about."""


Message = Typed | InputEnded | Resized | News

_decoder = msgspec.json.Decoder(Message)


def encode(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


class Terminal:
    """The end of the socket that a visitor's process has."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def messages(self) -> Iterator[Message]:
        """Yield what the server sends, until it ends the visit or is killed."""
        with suppress(OSError, msgspec.DecodeError), self._connection.makefile("rb") as lines:
            for line in lines:
                yield _decoder.decode(line)

    def write(self, text: str) -> None:
        with suppress(OSError):  # the visit is over, which `messages` tells
            self._connection.sendall(text.encode(errors="replace"))
