"""The server's process, from listening to a clean exit."""

import asyncio
import gc
import logging
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from ipaddress import ip_address
from typing import NamedTuple

import asyncssh

from app.server import credentials
from app.server.confinement import LOG_FORMAT
from app.server.logins import Connection, LoginPolicy
from app.server.processes import prepare_to_start_processes
from app.server.race_reviews import reviewing_races
from app.server.visitors import Visitors
from app.session.accounts.player_pool import PlayerPool, StorageError
from app.session.rooms.server_state import ServerState
from app.session.signals import on_stop_signal

_SECONDS_BETWEEN_TIDYING = 60
_PUBLIC_USERNAME = "play"

_log = logging.getLogger(__name__)


class CantServe(Exception):
    """The server can't start. The message tells the host why."""


class Address(NamedTuple):
    """Where the server listens, and what friends need to come in."""

    host: str
    port: int
    username: str
    fingerprint: str

    @property
    def command(self) -> str:
        host = socket.gethostname() if ip_address(self.host).is_unspecified else self.host
        return f"ssh -p {self.port} {self.username}@{host}"


def launch(listen: str, port: int, *, public: bool) -> None:
    """Serve until SIGTERM or Ctrl+C, or raise `CantServe`."""
    gc.enable()  # it was turned off for a quicker start
    logging.basicConfig(format=LOG_FORMAT)
    logging.getLogger("app").setLevel(logging.INFO)
    try:
        with closing(ServerState(PlayerPool.local("server", None))) as state:
            asyncio.run(_serve_until_signalled(state, listen, port, public))
    except StorageError as error:
        raise CantServe(error) from error
    print(f"Stopped. {state.saving_report()}", file=sys.stderr)


async def _serve_until_signalled(state: ServerState, listen: str, port: int, public: bool) -> None:
    stop = asyncio.Event()
    with on_stop_signal(lambda number: stop.set()):
        async with serving(state, listen, port, public=public) as address:
            _announce(address, state, public)
            await asyncio.to_thread(prepare_to_start_processes)
            await stop.wait()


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
async def serving(
    state: ServerState, listen: str, port: int, *, public: bool
) -> AsyncIterator[Address]:
    """Take visitors until the block ends, and then end their visits. This may raise `CantServe`."""
    try:
        key = credentials.host_key(state.pool.folder)
        invitation = None if public else credentials.invitation(state.pool.folder)
    except ValueError as error:
        raise CantServe(error) from error
    state.rooms.lists_by_default = not public
    policy = LoginPolicy(invitation)
    visitors = Visitors(state)
    listener = await _listen(partial(Connection, policy, visitors), key, listen, port)
    tidying = asyncio.create_task(_keep_tidy(state, policy))
    try:
        host, port, *_ = listener.sockets[0].getsockname()
        with reviewing_races(state.rooms):
            yield Address(host, port, invitation or _PUBLIC_USERNAME, key.get_fingerprint())
    finally:
        tidying.cancel()
        listener.close()
        await visitors.close()
        await policy.close_connections()


async def _listen(
    new_connection: Callable[[], Connection], key: asyncssh.SSHKey, host: str, port: int
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=new_connection,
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


async def _keep_tidy(state: ServerState, policy: LoginPolicy) -> None:
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_TIDYING)
        policy.forget_quiet_addresses()
        try:
            await asyncio.to_thread(state.tidy)
        except (OSError, StorageError) as error:
            _log.error("%s", error)
