"""Servers on the loopback address, in this process or in one of their own."""

import asyncio
import json
import os
import re
import sys
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

from app.server.announcement import Address
from app.server.launch import serving
from app.session.accounts.player_pool import PlayerPool
from app.session.rooms.server_state import ServerState
from tests.app import visitors
from tests.app.server.clients import Visitor, new_key
from tests.interruptible import LISTEN
from tests.processes import ROOT


def server_folder():
    return Path(os.environ["WORDGAMES_HOME"]) / "server"


def secret_of_race(code="*"):
    """Return a race's secret from its room's file. If there is one room, no code is needed."""
    [path] = server_folder().glob(f"rooms/{code}.json")
    first_place = json.loads(path.read_bytes())["contest"]["places"][0]
    _id, _setup, secret, *_ = first_place["row"]
    return secret


class Server:
    """A server in this process.

    It can set the scene without any screens, which takes a fraction of the time.
    """

    def __init__(self):
        self.state = ServerState(PlayerPool(server_folder()))
        self.told_to_host = []
        self._cleanup = AsyncExitStack()
        self._cleanup.callback(self.state.close)

    async def listen(self, *, public=False):
        listening = serving(
            self.state, "127.0.0.1", 0, public=public, tell_host=self.told_to_host.append
        )
        self.address = await self._cleanup.enter_async_context(listening)

    async def stop(self):
        await self._cleanup.aclose()

    async def connect(self, key, **options):
        """Return a visitor with this key, or a guest for None."""
        return await Visitor.at(self.address, key, **options)

    @contextmanager
    def acting_for(self, key):
        """Yield a visit that has no screen, and end it afterwards."""
        visit = visitors.Visitor(self.state, key.get_fingerprint())
        yield visit
        visit.end()

    def enrol(self, name, *, room=None):
        """Return the key of a new player with this name, who is in a room if its code is given."""
        key = new_key()
        with self.acting_for(key) as visit:
            visit.player.settings.rename(name)
            if room:
                visit.join(room)
        return key

    def deal_to_ann_and_bob(self, game):
        """Begin a game in a new room, and return the two players' keys."""
        keys = [self.enrol("Ann"), self.enrol("Bob")]
        with self.acting_for(keys[0]) as ann, self.acting_for(keys[1]) as bob:
            ann.open_room(ann.room_setup(game))
            bob.join(ann.room.code)
            ann.get_ready()
            bob.get_ready()
        return keys

    def play(self, key, move):
        """Make a move in a player's room."""
        with self.acting_for(key) as visit:
            visit.seat.submit(move)

    @property
    def room_code(self):
        """The code of its only room."""
        [room] = self.state.rooms.all()
        return room.code


@asynccontextmanager
async def running_server(*, public=False):
    server = Server()
    try:
        await server.listen(public=public)
        yield server
    finally:
        await server.stop()


@asynccontextmanager
async def server_process(prelude="pass", *, cwd=ROOT, **options):
    """Run the command itself after a line of Python, and yield its process and its address."""
    # An installed command doesn't look for modules in the folder where it is run.
    as_if_installed = f"import sys; sys.path[0] = {str(ROOT)!r}"
    code = f"{as_if_installed}; {LISTEN}; {prelude}; from app.__main__ import main; main()"
    command = [sys.executable, "-c", code, "serve", "--port", "0"]
    process = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, cwd=cwd, **options
    )
    try:
        yield process, await _announced_address(process)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _announced_address(process):
    fingerprint_line = (await process.stdout.readline()).decode()
    ssh_command = (await process.stdout.readline()).decode()
    port, username, host = re.fullmatch(r"ssh -p (\d+) (\w+)@(\S+)\r?\n", ssh_command).groups()
    return Address(host, int(port), username, fingerprint=fingerprint_line.split()[-1])
