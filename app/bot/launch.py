"""The bot's process, from logging in to a clean exit."""

import asyncio
import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import tzinfo

import aiohttp
import discord

from app.bot.client import Bot
from app.session.accounts.player_pool import PlayerPool, StorageError
from app.session.signals import on_stop_signal

_AUTHENTICATION_FAILED = 4004  # the code with which Discord closes the connection
_THREAD_SWITCH_SECONDS = 0.0002
"""The interpreter's thread switch interval.

The event loop releases the GIL at every socket call, and may wait this long to get it back.
"""
_NO_INTENT = (
    "--read-messages needs the Message Content intent. Turn it on under Bot at "
    "https://discord.com/developers/applications, or leave the option out"
)


class CantRun(Exception):
    """A reason why the bot can't run, with a message for the operator."""


class BadToken(CantRun):
    """Discord has rejected the bot's token."""


def launch(token: str, zone: tzinfo | None, *, read_messages: bool) -> None:
    """Run the bot until SIGTERM or Ctrl+C, or raise `CantRun` if it can't start or stay online.

    `zone` is the time zone in which the daily changes, and None means the machine's. With
    `read_messages`, the bot also reads messages that don't mention it.
    """
    _prepare_process()
    try:
        pool = PlayerPool.local("discord", zone)
        print(f"Players' histories are in {pool.folder}", file=sys.stderr)
        print(f"The daily turns over at midnight, {zone or 'local'} time", file=sys.stderr)
        asyncio.run(_serve_until_signalled(pool, token, read_messages=read_messages))
    except StorageError as error:
        raise CantRun(error) from error


def _prepare_process() -> None:
    """Set up the log, and tune the interpreter so that the event loop is seldom kept waiting."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # The bot doesn't use voice chat, so turn off the warnings about missing voice libraries.
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    gc.freeze()  # so that garbage collection skips the objects that the imports created
    gc.enable()  # it was turned off for a quicker start
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)


async def _serve_until_signalled(pool: PlayerPool, token: str, *, read_messages: bool) -> None:
    """Serve until a signal to stop comes, and then say whether every round was saved."""
    bot = Bot(pool, read_messages=read_messages)
    serving = asyncio.create_task(serve(bot, token))
    with on_stop_signal(lambda number: serving.cancel()), suppress(asyncio.CancelledError):
        await serving
    loss_report = pool.what_was_lost()  # empty if nothing was lost
    print("Stopped.", loss_report or "Every round is saved.", file=sys.stderr)


async def serve(bot: Bot, token: str) -> None:
    """Log in to Discord, and answer requests until this task is cancelled.

    Requests that are already under way get a few seconds to finish before the bot disconnects.
    """
    async with bot:
        tidying_task = None
        try:
            with _explaining_connection_errors():
                await bot.login(token)
                print(f"Invite {bot.user} to a server: {bot.invitation}", flush=True)
                tidying_task = asyncio.create_task(bot.keep_tidy())
                await bot.connect()
        finally:
            if tidying_task:
                tidying_task.cancel()
            await bot.scheduler.close()


@contextmanager
def _explaining_connection_errors() -> Iterator[None]:
    """Turn the library's errors in the block into a `CantRun` that the operator can act on."""
    try:
        yield
    except discord.LoginFailure as error:
        raise BadToken from error
    except discord.PrivilegedIntentsRequired as error:
        raise CantRun(_NO_INTENT) from error
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise BadToken from error
        raise CantRun(f"Discord closed the connection, with code {error.code}") from error
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise CantRun(f"Discord refused: {error}") from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise CantRun(f"can't reach Discord, so check the network: {error}") from error
