"""The server's process, from listening to a clean exit."""

import asyncio
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from ipaddress import ip_address
from threading import Thread
from typing import NamedTuple

import asyncssh

from app.server import credentials
from app.server.analysis import analysing
from app.server.door import Connection, Door
from app.server.garbage import keep_collecting
from app.server.pacing import Pacing
from app.server.stays import Stays
from app.session.accounts.player_pool import PlayerPool, StorageError
from app.session.rooms.server_state import ServerState, warm_up
from app.session.signals import on_stop_signal
from app.tui.remote.internals import share_the_process
from app.tui.screens import load_all

_TIDY = 60  # seconds
_ANYBODY = "play"

_log = logging.getLogger(__name__)


class CantServe(Exception):
    """The message says why, for the host."""


class Address(NamedTuple):
    """Where it listens, and what friends need to come in."""

    host: str
    port: int
    username: str
    fingerprint: str

    @property
    def command(self) -> str:
        host = socket.gethostname() if ip_address(self.host).is_unspecified else self.host
        return f"ssh -p {self.port} {self.username}@{host}"


def launch(listen: str, port: int, *, public: bool) -> None:
    """Returns after SIGTERM or Ctrl+C. Raises `CantServe`."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("app").setLevel(logging.INFO)
    try:
        with closing(ServerState(PlayerPool.local("server", None))) as state:
            _tune_the_process()
            with asyncio.Runner(loop_factory=(pacing := Pacing()).servers_loop) as runner:
                runner.run(_until_signalled(Stays(state, pacing), listen, port, public))
    except StorageError as error:
        raise CantServe(error) from error
    print(f"Stopped. {state.saving_report()}", file=sys.stderr)


def _tune_the_process() -> None:
    load_all()
    sys.setswitchinterval(0.001)  # how long a key may wait for a thread that is computing
    # Only one thread runs at a time, and handing over between cores costs a fifth of the work.
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, [cores[os.getpid() % len(cores)]])


async def _until_signalled(stays: Stays, listen: str, port: int, public: bool) -> None:
    stop = asyncio.Event()
    with on_stop_signal(lambda number: stop.set()):
        async with serving(stays, listen, port, public=public) as address:
            _announce(address, stays.state, public)
            Thread(target=warm_up, daemon=True).start()
            collecting = asyncio.create_task(keep_collecting())
            await stop.wait()
            collecting.cancel()


def _announce(address: Address, state: ServerState, public: bool) -> None:
    def say(text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    say(f"Visitors' histories are in {state.pool.folder}")
    print(f"The server's fingerprint is {address.fingerprint}", flush=True)
    say("Anybody who can reach it may play:" if public else "Send your friends this invitation:")
    print(address.command, flush=True)
    if (host := ip_address(address.host)).is_loopback:
        say("Only this machine can reach it. To let others in, add --listen 0.0.0.0")
    elif host.is_unspecified:
        say("If your friends know this machine by another name or address, put that after the @.")
    say("Press Ctrl+C to stop.")


@asynccontextmanager
async def serving(stays: Stays, listen: str, port: int, *, public: bool) -> AsyncIterator[Address]:
    """Raises `CantServe`."""
    state = stays.state
    try:
        key = credentials.host_key(state.pool.folder)
        invitation = None if public else credentials.invitation(state.pool.folder)
    except ValueError as error:
        raise CantServe(error) from error
    share_the_process()
    door = Door(invitation, stays)
    listener = await _listen(door, key, listen, port)
    chores = asyncio.create_task(_keep_tidy(state, door))
    try:
        host, port, *_ = listener.sockets[0].getsockname()
        with analysing(state.pool, stays.pacing):
            yield Address(host, port, invitation or _ANYBODY, key.get_fingerprint())
    finally:
        chores.cancel()
        listener.close()
        await door.stays.close()
        await door.close()


async def _listen(door: Door, key: asyncssh.SSHKey, host: str, port: int) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Connection(door),
            server_host_keys=[key],
            encoding=None,
            line_editor=False,
            accept_env=["COLORTERM", "NO_COLOR"],
            agent_forwarding=False,  # the only kind that is on by default
            gss_host=None,
            compression_algs=None,  # or a few bytes could unpack into very many
            max_sessions=1,
            max_startups=100,
            per_source_max_startups=50,
            per_source_net_block_size=(32, 64),
            login_timeout=120,  # a first visit includes reading the fingerprint
            keepalive_interval=20,
        )
    except (OSError, UnicodeError) as error:
        raise CantServe(
            f"can't listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}. "
            "Try another --port or --listen"
        ) from error


async def _keep_tidy(state: ServerState, door: Door) -> None:
    while True:
        await asyncio.sleep(_TIDY)
        door.tidy()
        try:
            await asyncio.to_thread(state.tidy)
        except (OSError, StorageError) as error:
            _log.error("%s", error)
