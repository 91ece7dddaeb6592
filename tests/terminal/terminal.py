"""A program in a real pseudo-terminal, with an emulator to read its screen."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

import pyte

from tests.processes import PATIENCE, ROOT


class Terminal:
    def __init__(self, command, *, size=(80, 24), env=None, typed_ahead=""):
        self._master, self._slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self._emulated = 0
        self._set_size(size)
        self.send(typed_ahead)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        self.process = subprocess.Popen(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            cwd=ROOT,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {}),
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def vanish(self):
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._master)

    def send(self, keys):
        os.write(self._master, keys.encode(errors="surrogateescape"))

    def read(self, seconds):
        """What the program writes next, or nothing if it stays silent this long."""
        if not select.select([self._master], [], [], seconds)[0]:
            return b""
        data = os.read(self._master, 1 << 16)
        self.output += data
        return data

    def settle(self, seconds=0.3):
        while self.read(seconds):
            pass

    @property
    def text(self):
        # The emulator misreads the sequences that switch the kitty keyboard protocol.
        fresh = self.output[self._emulated :].replace(b"\x1b[<u", b"")
        self._stream.feed(fresh)
        self._emulated = len(self.output)
        return "\n".join(self.screen.display)

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            assert time.monotonic() < deadline, f"no {text!r} in:\n{self.text}"
            self.read(0.05)

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read(0.05)
        self.settle(0)
        return self.process.returncode

    @property
    def restored(self):
        """Whether a shell could be used in this terminal again."""
        cooked = termios.tcgetattr(self._slave)[3] & termios.ECHO
        return cooked and self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")

    def _set_size(self, size):
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
