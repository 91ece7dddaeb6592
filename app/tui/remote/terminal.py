"""A terminal at the other end of a connection, in place of this process's own."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rich.color import Color
from rich.console import COLOR_SYSTEMS
from textual.driver import Driver

from app.tui.internals import colour_depth

# The other screen, no cursor, no wrapping, pastes in brackets, and clicks but not every movement.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[0m\x1b[?1049l"
_STYLE = re.compile(r"\x1b\[[0-9;]{10,}m")
_TRUE_COLOUR = re.compile(r"(?<=[\[;])([34])8;2;(\d+);(\d+);(\d+)")
# SSH passes TERM on, but seldom COLORTERM, and these names don't tell of their colours.
_IN_TRUE_COLOUR = "alacritty", "foot", "ghostty", "kitty", "wezterm", "direct"


class Terminal(NamedTuple):
    environment: Mapping[str, str]
    size: tuple[int, int]
    write: Callable[[str], None]

    @classmethod
    def of(
        cls, name: str, sent: Mapping[str, str], size: tuple[int, int], write: Callable[[str], None]
    ) -> "Terminal":
        known = {"COLORTERM": "truecolor"} if any(n in name for n in _IN_TRUE_COLOUR) else {}
        return cls({**known, **sent, "TERM": name}, size, write)


class RemoteDriver(Driver):
    """The app paints in true colour, and this converts that to what the terminal has."""

    def __init__(self, terminal: Terminal, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._write, depth = terminal.write, colour_depth(terminal.environment) or "standard"
        self._unsent: list[str] = []
        self._convert = None if depth == "truecolor" else lambda found: _converted(found[0], depth)

    def write(self, data: str) -> None:
        """All that is painted in one pass of the loop goes as one packet."""
        if not self._unsent:
            self._loop.call_soon(self.flush)
        self._unsent.append(data)

    def flush(self) -> None:
        if text := "".join(self._unsent):
            self._unsent.clear()
            self._write(_STYLE.sub(self._convert, text) if self._convert else text)

    def start_application_mode(self) -> None:
        self.write(ENTER)

    def disable_input(self) -> None:
        """The connection goes on reading, and whatever comes is dropped."""

    def stop_application_mode(self) -> None:
        self.write(LEAVE)
        self.flush()


@lru_cache(maxsize=4096)
def _converted(style: str, depth: str) -> str:
    return _TRUE_COLOUR.sub(partial(_downgraded, depth), style)


def _downgraded(depth: str, found: re.Match[str]) -> str:
    colour = Color.from_rgb(*map(int, found.groups()[1:])).downgrade(COLOR_SYSTEMS[depth])
    return ";".join(colour.get_ansi_codes(foreground=found[1] == "3"))
