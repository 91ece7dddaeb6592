"""A server on the loopback address, and SSH clients with an emulator to read their screens."""

import asyncio
import json
import os
import re
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import asyncssh
import pyte

from app.server.launch import Address, serving
from app.server.pacing import Pacing
from app.server.stays import Stays
from app.session.accounts.player_pool import PlayerPool
from app.session.rooms.venue import Venue
from tests.interruptible import LISTEN
from tests.processes import PATIENCE, ROOT

_KEYS = str.maketrans({"⏎": "\r", "⎋": "\x1b", "←": "\x1b[D", "→": "\x1b[C", "↓": "\x1b[B"})


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(address, key=None, **options):
    """With none of the user's own keys, agent or configuration."""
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


class Visitor:
    @classmethod
    async def at(cls, address, key=None, *, size=(80, 24), term="xterm-256color", **options):
        self = cls()
        self.key, self.output, self._emulated = key, b"", 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.connection = await connect(address, key)
        self.process = await self.connection.create_process(
            term_type=term, term_size=size, encoding=None, stderr=asyncssh.STDOUT, **options
        )
        self._arrived = asyncio.Event()
        self._reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        with suppress(asyncssh.Error, OSError):
            while data := await self.process.stdout.read(1 << 16):
                self.output += data
                self._arrived.set()

    @property
    def text(self):
        """With runs of spaces closed up, so that tiles read `C R A N E`."""
        self._stream.feed(self.output[self._emulated :])
        self._emulated = len(self.output)
        lines = (re.sub("[▐▌]", " ", line) for line in self._screen.display)
        return "\n".join(" ".join(line.split()) for line in lines)

    def forget_output(self):
        _ = self.text
        self.output, self._emulated = b"", 0

    def send(self, keys):
        self.process.stdin.write(keys.translate(_KEYS).encode())

    async def sees(self, pattern):
        return await self._until(pattern, lambda: self.text)

    async def receives(self, pattern):
        """Among the bytes, without the emulator's time."""
        return await self._until(pattern, lambda: self.output.decode(errors="replace"))

    async def _until(self, pattern, text):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := re.search(pattern, text())):
                    self._arrived.clear()
                    await self._arrived.wait()
        except TimeoutError:
            raise AssertionError(f"no {pattern!r} in:\n{self.text}") from None
        return found

    async def type(self, keys, pattern):
        self.send(keys)
        return await self.sees(pattern)

    async def farewell(self):
        """What is said once the app has gone."""
        await asyncio.wait_for(self._reading, PATIENCE)
        self.connection.close()
        return self.output.rpartition(b"\x1b[?1049l")[2].decode()

    def drop(self):
        self.connection.abort()


async def gather_in_room(address, keys, *names, guests=()):
    """Visitors in one room, which the first opens with these keys."""
    visitors = [await Visitor.at(address, None if n in guests else new_key()) for n in names]
    opener, *others = visitors
    opener.room = code = (await opener.type(f"fn{names[0]}⏎{keys}", r"room ([A-Z]{4})"))[1]
    for visitor, name in zip(others, names[1:], strict=True):
        await visitor.type(f"fn{name}⏎c{code.lower()}⏎", f"room {code}")
    return visitors


def folder():
    return Path(os.environ["WORDGAMES_HOME"]) / "server"


def secret(room="*"):
    """Of a race."""
    [path] = folder().glob(f"rooms/{room}.json")
    return json.loads(path.read_bytes())["contest"]["places"][0]["row"][2]


@asynccontextmanager
async def server(*, public=False):
    """In this process."""
    venue = Venue(PlayerPool(folder()))
    try:
        async with serving(Stays(venue, Pacing()), "127.0.0.1", 0, public=public) as address:
            yield address
    finally:
        venue.close()


@asynccontextmanager
async def server_process(*options):
    """The command itself. Yields its process and its address."""
    code = f"{LISTEN}; from app.__main__ import main; main()"
    command = sys.executable, "-c", code, "serve", "--port", "0", *options
    process = await asyncio.create_subprocess_exec(*command, stdout=-1, cwd=ROOT)
    try:
        fingerprint, line = [(await process.stdout.readline()).decode() for _ in range(2)]
        port, username, host = re.fullmatch(r"ssh -p (\d+) (\w+)@(\S+)\r?\n", line).groups()
        yield process, Address(host, int(port), username, fingerprint.split()[-1])
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
