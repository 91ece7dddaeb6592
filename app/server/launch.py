"""The server's process, from listening to a clean exit."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from functools import partial
from pathlib import Path

import asyncssh

from app.server import credentials
from app.server.announcement import Address, announce
from app.server.confinement import allow_enough_open_files
from app.server.host_terminal import HostTerminal
from app.server.logins import Connection, LoginPolicy
from app.server.processes import prepare_to_start_processes
from app.server.race_reviews import reviewing_races
from app.server.visitors import Visitors
from app.session.accounts.player_pool import PlayerPool, StorageError
from app.session.rooms.server_state import ServerState
from app.session.signals import on_stop_signal

_SECONDS_BETWEEN_TIDYING = 60
_PUBLIC_USERNAME = "play"
_MOST_UNFINISHED_LOGINS = 100
_MOST_UNFINISHED_FROM_AN_ADDRESS = 50
_BITS_OF_AN_ADDRESS = (32, 64)  # in IPv4, and of a household's addresses in IPv6
_SECONDS_TO_LOG_IN = 120  # a first visit includes reading the fingerprint
_SECONDS_BETWEEN_KEEPALIVES = 20  # asyncssh hangs up when a fourth is due with three unanswered

_log = logging.getLogger(__name__)


class CantServe(Exception):
    """The server can't start. The message tells the host why."""


def launch(listen: str, port: int, *, public: bool) -> None:
    """Serve until SIGTERM or Ctrl+C, or raise `CantServe`."""
    gc.enable()  # it was turned off for a quicker start
    allow_enough_open_files()
    terminal = HostTerminal()
    logging.basicConfig(handlers=[terminal])
    logging.getLogger("app").setLevel(logging.INFO)
    try:
        pool = PlayerPool.local("server", zone=None)
        with closing(ServerState(pool)) as state:
            server = serving(state, listen, port, public=public, tell_host=terminal.show)
            asyncio.run(_serve_until_signalled(server, pool.folder, public=public))
        terminal.show(f"Stopped. {state.saving_report()}")
    except StorageError as error:
        raise CantServe(error) from error
    finally:
        terminal.finish()


async def _serve_until_signalled(
    server: AbstractAsyncContextManager[Address], folder: Path, *, public: bool
) -> None:
    must_stop = asyncio.Event()
    with on_stop_signal(lambda number: must_stop.set()):
        async with server as address:
            announce(address, folder, public=public)
            await asyncio.to_thread(prepare_to_start_processes)
            await must_stop.wait()


@asynccontextmanager
async def serving(
    state: ServerState, listen: str, port: int, *, public: bool, tell_host: Callable[[str], None]
) -> AsyncIterator[Address]:
    """Take visitors until the block ends, and then end their visits. This may raise `CantServe`.

    `tell_host` is given a line for each arrival and departure, and mustn't block.
    """
    folder = state.pool.folder
    try:
        server_key = credentials.server_key(folder)
        state.hosts_key = credentials.own_key(folder).get_fingerprint()
        invitation = None if public else credentials.invitation(folder)
    except ValueError as error:
        raise CantServe(error) from error
    state.rooms.lists_by_default = not public

    policy = LoginPolicy(invitation)
    visitors = Visitors(state, tell_host)
    new_connection = partial(Connection, policy, visitors)
    listener = await _listen(new_connection, server_key, listen, port)
    tidying = asyncio.create_task(_keep_tidy(state, policy))
    try:
        host, chosen_port, *_ = listener.sockets[0].getsockname()
        username = invitation or _PUBLIC_USERNAME
        with reviewing_races(state.rooms):
            yield Address(host, chosen_port, username, server_key.get_fingerprint())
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
            max_startups=_MOST_UNFINISHED_LOGINS,
            per_source_max_startups=_MOST_UNFINISHED_FROM_AN_ADDRESS,
            per_source_net_block_size=_BITS_OF_AN_ADDRESS,
            login_timeout=_SECONDS_TO_LOG_IN,
            keepalive_interval=_SECONDS_BETWEEN_KEEPALIVES,
        )
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        advice = "Try another --port or --listen"
        raise CantServe(f"can't listen on {host}, port {port}: {cause}. {advice}") from error


async def _keep_tidy(state: ServerState, policy: LoginPolicy) -> None:
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_TIDYING)
        policy.forget_quiet_addresses()
        try:
            await asyncio.to_thread(state.tidy)
        except (OSError, StorageError) as error:
            _log.error("%s", error)
