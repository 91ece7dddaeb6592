"""A program in a real pseudo-terminal, with an emulator to read its screen."""

import os
import pty
import select
import subprocess
import termios
import time
from pathlib import Path

import pyte

from tests.processes import PATIENCE, ROOT

# What a terminal sends for these keys.
ENTER = "\r"
ESCAPE = "\x1b"
BACKSPACE = "\x7f"
CTRL_C = "\x03"

_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_ENTER_FULL_SCREEN = b"\x1b[?1049h"
_LEAVE_FULL_SCREEN = b"\x1b[?1049l"
_LEAVE_KITTY_KEYBOARD = b"\x1b[<u"

_COLUMNS = 80
_ROWS = 24
_READ_SIZE = 65_536
_POLL_SECONDS = 0.01
_LOCAL_MODES = 3  # their place in the list that `tcgetattr` returns


def entered(*texts):
    """Return what a terminal sends when each text is typed, with Enter after it."""
    return "".join(text + ENTER for text in texts)


def pasted(text):
    """Return what a terminal sends when a text is pasted."""
    return _PASTE_START + text + _PASTE_END


def _colour_terminal_environment():
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    for name in ("NO_COLOR", "COLUMNS", "LINES"):
        environment.pop(name, None)
    return environment


class Terminal:
    """A running command and its terminal. Leaving the `with` block kills the command."""

    def __init__(self, command, *, env=None, typed_ahead=""):
        self.output = b""
        self._bytes_emulated = 0
        self._screen = pyte.Screen(_COLUMNS, _ROWS)
        self._emulator = pyte.ByteStream(self._screen)

        self._our_end, self._programs_end = pty.openpty()
        termios.tcsetwinsize(self._programs_end, (_ROWS, _COLUMNS))
        self.send(typed_ahead)
        self.process = subprocess.Popen(
            command,
            stdin=self._programs_end,
            stdout=self._programs_end,
            stderr=self._programs_end,
            cwd=ROOT,
            env=_colour_terminal_environment() | (env or {}),
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._our_end)
        os.close(self._programs_end)

    def disconnect(self):
        """Take the terminal away from the program, without sending it a signal."""
        # This closes our end, and leaves `__exit__` a descriptor to close.
        with Path(os.devnull).open() as null_device:
            os.dup2(null_device.fileno(), self._our_end)

    def send(self, keys):
        os.write(self._our_end, keys.encode(errors="surrogateescape"))

    def enter(self, *texts):
        """Type each text and press Enter after it, all in one burst."""
        self.send(entered(*texts))

    def read(self, seconds):
        """Return what the program writes next, or nothing if it stays silent this long."""
        readable, _, _ = select.select([self._our_end], [], [], seconds)
        if not readable:
            return b""
        data = os.read(self._our_end, _READ_SIZE)
        self.output += data
        return data

    def settle(self, seconds=0.3):
        """Read until the program has been silent this long."""
        while self.read(seconds):
            pass

    @property
    def text(self):
        """What the screen shows, after all that has been read."""
        new_output = self.output[self._bytes_emulated :]
        self._emulator.feed(new_output.replace(_LEAVE_KITTY_KEYBOARD, b""))  # pyte misreads it
        self._bytes_emulated = len(self.output)
        return "\n".join(self._screen.display)

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            seconds_left = deadline - time.monotonic()
            assert seconds_left > 0, f"no {text!r} in:\n{self.text}"
            self.read(seconds_left)

    def wait_for_exit(self):
        """Read until the program ends, and return its exit status."""
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read(_POLL_SECONDS)
        self.settle(0)
        return self.process.returncode

    @property
    def restored(self):
        """Whether a shell could be used in this terminal again."""
        local_modes = termios.tcgetattr(self._programs_end)[_LOCAL_MODES]
        echoes = bool(local_modes & termios.ECHO)
        last_entered = self.output.rfind(_ENTER_FULL_SCREEN)
        last_left = self.output.rfind(_LEAVE_FULL_SCREEN)
        return echoes and last_left > last_entered
