"""A visitor's terminal, used a line at a time. It is sent no escape code.

asyncssh has a line editor, but that one moves the cursor by escape codes.
"""

import re
from collections.abc import Iterator
from queue import SimpleQueue
from threading import Thread
from time import sleep

from rich.cells import cell_len

from app.plain.activity import Prompt
from app.server.terminal import InputEnded, Terminal, Typed
from app.session.accounts import limits
from app.session.accounts.limits import RateLimiter

_CTRL_C = "\x03"
_CTRL_D = "\x04"
_CTRL_U = "\x15"
_BACKSPACES = ("\b", "\x7f")
_ENTERS = ("\r", "\n", "\r\n")
_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)
"""One key, which is an escape sequence such as an arrow's, a line's end or a character."""
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")

_NOT_HIDDEN = "What you type will show. To hide it, add -t to your ssh command."


class RemoteLineTerminal:
    """Prints lines for a visitor, and reads theirs.

    With a pty, their client sends each key as it is pressed, so this echoes and edits the line.
    Without one, their own terminal has done that.
    """

    def __init__(self, terminal: Terminal, *, has_pty: bool) -> None:
        self.has_left = False
        """Whether they have pressed Ctrl+C, or the server has ended the visit."""
        self._terminal = terminal
        self._has_pty = has_pty
        self._typed = SimpleQueue[str | None]()
        """What they have typed and no prompt has taken yet. None follows the last of it."""
        self._keys = self._read_keys()
        self._line_allowance = RateLimiter(limits.KEYS)
        Thread(target=self._receive, daemon=True).start()

    def _receive(self) -> None:
        for message in self._terminal.messages():
            match message:
                case Typed(text) if _CTRL_C in text:
                    break
                case Typed(text):
                    self._typed.put(text)
                case InputEnded():
                    self._typed.put(None)
        self.has_left = True
        self._typed.put(None)

    def _read_keys(self) -> Iterator[str]:
        previous_key = ""
        for text in iter(self._typed.get, None):
            for key in _KEY.findall(text):
                ends_a_split_line_end = previous_key == "\r" and key == "\n"
                if not ends_a_split_line_end:
                    yield key
                previous_key = key

    def show(self, line: str) -> None:
        self._write(f"{line}\n")

    def warn(self, line: str) -> None:
        self.show(line)

    def _write(self, text: str) -> None:
        text = _CONTROL_CHARACTER.sub("", text)
        if self._has_pty:
            text = text.replace("\n", "\r\n")
        self._terminal.write(text)

    def ask(self, prompt: Prompt) -> str:
        """Return the line that is typed, or raise `EOFError` if there will be no more."""
        while not self._line_allowance.take():  # lines that come too fast wait their turn
            sleep(1 / limits.KEYS.each_second)
        if prompt.masked and not self._has_pty:
            self.show(_NOT_HIDDEN)
        self._write(prompt.text)
        line = self._read_line(echoes=self._has_pty and not prompt.masked)
        self._write("\n")
        return line

    def _read_line(self, *, echoes: bool) -> str:
        line: list[str] = []
        for key in self._keys:
            if self.has_left or (key == _CTRL_D and not line):
                raise EOFError
            if key in _ENTERS:
                return "".join(line)
            echo = _edit(line, key)
            if echoes:
                self._terminal.write(echo)
        if self.has_left or not line:
            raise EOFError
        return "".join(line)  # the input's last line needn't have an end


def _edit(line: list[str], key: str) -> str:
    """Apply a key to a line of characters, and return the output that shows the change."""
    if key in _BACKSPACES:
        return _rub_out(line.pop()) if line else ""
    if key == _CTRL_U:
        echo = _rub_out("".join(line))
        line.clear()
        return echo
    if key.isprintable():
        line.append(key)
        return key
    return ""


def _rub_out(text: str) -> str:
    return "\b \b" * cell_len(text)
