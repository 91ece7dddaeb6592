"""SSH clients on the loopback address, with an emulator to read their screens."""

import asyncio
import re
from contextlib import suppress
from functools import cache

import asyncssh
import pyte
from rich.cells import cell_len

from tests.processes import PATIENCE

MENU = "Play with friends"
"""Text that only the menu shows."""

_NAMED_KEYS = {
    "enter": "\r",
    "space": " ",
    "tab": "\t",
    "escape": "\x1b",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "delete": "\x1b[3~",
    "ctrl+c": "\x03",
}
_COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*m")
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
_LEAVE_THE_APPS_SCREEN = b"\x1b[?1049l"
_READ_SIZE = 65_536


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(address, key=None, **options):
    """Log in, with none of the user's own keys, agent or configuration."""
    options = {"username": address.username, "password": "", **options}
    return asyncssh.connect(
        address.host,
        address.port,
        client_keys=[key] if key else None,
        agent_path=None,
        known_hosts=None,
        config=None,
        gss_host=None,
        **options,
    )


class _TextScreen(pyte.Screen):
    """A screen without colours or wrapping, which pyte would spend most of a test's time on."""

    _plain_cell = staticmethod(cache(pyte.screens.Char))

    def draw(self, data):
        if cell_len(data) != len(data):
            super().draw(data)
            return
        columns = range(self.cursor.x, self.columns)
        cells = map(self._plain_cell, data)
        self.buffer[self.cursor.y].update(zip(columns, cells, strict=False))
        self.cursor.x = min(self.cursor.x + len(data), self.columns)

    def line(self, row):
        cells = self.buffer[row]
        return "".join([cells[column].data for column in range(self.columns)])


class Visitor:
    """Somebody at an SSH client. Their keys are sent at once, and `sees` waits for the result."""

    def __init__(self, key, connection, process, size):
        self.key = key
        self.process = process
        self.output = b""
        self._connection = connection
        self._screen = _TextScreen(*size)
        self._emulator = pyte.ByteStream(self._screen)
        self._bytes_emulated = 0
        self._output_arrived = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def at(cls, address, key=None, *, size=(80, 24), term="xterm-256color", **options):
        """Connect to a server and start the app. Without a key, they are a guest."""
        connection = await connect(address, key)
        process = await connection.create_process(
            term_type=term, term_size=size, encoding=None, stderr=asyncssh.STDOUT, **options
        )
        return cls(key, connection, process, size)

    async def _read(self):
        """Gather the output until it ends, and then hang up as `ssh` does."""
        with suppress(asyncssh.Error, OSError):
            while data := await self.process.stdout.read(_READ_SIZE):
                self.output += data
                self._output_arrived.set()
        self._connection.close()

    # What they see

    @property
    def text(self):
        """The screen, with runs of spaces closed up so that tiles read `C R A N E`."""
        self._emulate()
        lines = []
        for row in range(self._screen.lines):
            without_tile_edges = re.sub("[▐▌]", " ", self._screen.line(row))
            lines.append(" ".join(without_tile_edges.split()))
        return "\n".join(lines)

    def _emulate(self):
        new_output = self.output[self._bytes_emulated :]
        self._emulator.feed(_COLOUR_CODE.sub(b"", new_output))
        self._bytes_emulated = len(self.output)

    @property
    def letters_received(self):
        """All that they were sent, in capitals, without what stands between a row's tiles."""
        text = _ESCAPE_CODE.sub("", self.output.decode(errors="replace"))
        return re.sub(r"[\W_]", "", text).upper()

    def forget_output(self):
        """Empty `output`, but keep what it drew on the screen."""
        self._emulate()
        self.output = b""
        self._bytes_emulated = 0

    async def sees(self, pattern):
        """Wait until the screen shows a pattern, and return the match."""
        return await self._wait_for(pattern, lambda: self.text)

    async def receives(self, pattern):
        """Wait for a pattern among the bytes, which takes none of the emulator's time."""
        return await self._wait_for(pattern, lambda: self.output.decode(errors="replace"))

    async def _wait_for(self, pattern, read_text):
        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    if found := re.search(pattern, read_text()):
                        return found
                    self._output_arrived.clear()
                    await self._output_arrived.wait()
        except TimeoutError:
            raise AssertionError(f"no {pattern!r} in:\n{self.text}") from None

    async def farewell(self):
        """Wait for the visit to end, and return what is said once the app has gone."""
        await asyncio.wait_for(self._reading, PATIENCE)
        return self.output.rpartition(_LEAVE_THE_APPS_SCREEN)[2].decode()

    # Their keyboard

    def type(self, text):
        self.process.stdin.write(text.encode())

    def press(self, *keys):
        """Press keys in one burst. Each is a character, or a name such as "enter" or "left"."""
        self.type("".join(_NAMED_KEYS.get(key, key) for key in keys))

    def enter(self, *texts):
        """Type each text and press Enter after it, all in one burst."""
        self.type("".join(f"{text}\r" for text in texts))

    # Steps in the app

    def start_wordle(self):
        """Start a Wordle from the menu."""
        self.press("1")

    def give_up(self):
        self.press("!", "enter")

    def open_friends(self):
        """Go from the menu to the friends' page."""
        self.press("f")

    def rename(self, name):
        """Change their name, on the friends' page."""
        self.press("n")
        self.enter(name)

    async def open_room(self, game, *form_keys):
        """Open a room from the friends' page, with these keys in its form. Return its code."""
        self.press(game[0], *form_keys, "enter")
        found = await self.sees("room ([A-Z]{4})")
        return found[1]

    async def join_room(self, code):
        """Join a room from the friends' page."""
        self.press("c")
        self.enter(code.lower())
        await self.sees(f"room {code}")

    def get_ready(self):
        self.press("enter")

    def sit_out(self):
        self.press("-")

    def say(self, text):
        self.press("@")
        self.enter(text)

    def go_on_without_them(self):
        self.press("+", "enter")

    async def leave_room(self):
        self.press("/", "enter")
        await self.sees("Play live")

    async def quit(self):
        """End the visit, and return what is said afterwards."""
        self.press("ctrl+c")
        return await self.farewell()

    def drop_connection(self):
        self._connection.abort()


async def at_the_menu(server, key):
    visitor = await server.connect(key)
    await visitor.sees(MENU)
    return visitor


async def make_a_guess(visitor):
    """Start a Wordle from the menu, and wait until a guess has been taken."""
    visitor.start_wordle()
    visitor.enter("xylyl")
    await visitor.sees("guess 2")


async def at_friends_page(address, name, *, guest=False):
    """Connect a newcomer, who goes to the friends' page and gives their name."""
    visitor = await Visitor.at(address, None if guest else new_key())
    visitor.open_friends()
    visitor.rename(name)
    return visitor


async def all_get_ready(*visitors, then_see):
    """Have everybody in a room get ready, and wait until each sees the game begin."""
    for visitor in visitors:
        visitor.get_ready()
    for visitor in visitors:
        await visitor.sees(then_see)
