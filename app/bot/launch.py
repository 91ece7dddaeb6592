"""The bot's process, from logging in to a clean exit."""

import asyncio
import gc
import logging
import sys
from contextlib import suppress
from datetime import tzinfo

import aiohttp
import discord

from app.bot.client import Bot
from app.session.accounts.player_pool import PlayerPool, StorageError
from app.session.signals import on_stop_signal

_AUTHENTICATION_FAILED = 4004
_NO_INTENT = (
    "--read-messages needs the Message Content intent. Turn it on under Bot at "
    "https://discord.com/developers/applications, or leave the option out"
)


class CantRun(Exception):
    """The message says why, for the operator."""


class BadToken(CantRun):
    pass


def launch(token: str, zone: tzinfo | None, *, read_messages: bool) -> None:
    """Returns after SIGTERM or Ctrl+C. Raises `CantRun`."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
    gc.freeze()  # so that no collection has to go through the libraries
    gc.enable()
    # The event loop gives up the GIL at every socket call, and waits this long to get it back.
    sys.setswitchinterval(0.0002)
    try:
        pool = PlayerPool.local("discord", zone)
        print(f"Players' histories are in {pool.folder}", file=sys.stderr)
        print(f"The daily turns over at midnight, {zone or 'local'} time", file=sys.stderr)
        asyncio.run(_until_signalled(pool, token, read_messages))
    except StorageError as error:
        raise CantRun(error) from error


async def serve(bot: Bot, token: str) -> None:
    """Until it is cancelled. It then answers the requests in hand before it hangs up."""
    async with bot:
        chores: list[asyncio.Task[None]] = []
        try:
            await bot.login(token)
            print(f"Invite {bot.user} to a server: {bot.invitation}", flush=True)
            chores = [asyncio.create_task(bot.keep_tidy())]
            await bot.connect()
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
        finally:
            for chore in chores:
                chore.cancel()
            await bot.host.close()


async def _until_signalled(pool: PlayerPool, token: str, read_messages: bool) -> None:
    serving = asyncio.create_task(serve(Bot(pool, read_messages=read_messages), token))
    with on_stop_signal(lambda number: serving.cancel()), suppress(asyncio.CancelledError):
        await serving
    print("Stopped.", pool.what_was_lost() or "Every round is saved.", file=sys.stderr)
