"""`bot`: the games on Discord."""

import os
import re
from importlib.util import find_spec
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import click

_NO_LIBRARY = (
    "the bot needs discord.py. In a clone of the repository, and in this program's own "
    'environment, run: pip install ".[discord]"'
)
_GET_A_TOKEN = (
    "At https://discord.com/developers/applications, open your application, choose Bot and then "
    "Reset Token, and put the token in the environment variable DISCORD_TOKEN"
)
_TOKEN = re.compile(r"[\w.=+/-]+", re.ASCII)


def _read_time_zone(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> ZoneInfo | None:
    """Convert the value of --time-zone to a `ZoneInfo`, or to None if it wasn't given."""
    if name is None:
        return None
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, OSError, ValueError):
        raise click.BadParameter(f"{name!r} isn't a zone such as UTC or Europe/Paris") from None


@click.command()
@click.option(
    "--read-messages",
    is_flag=True,
    help="Take $ commands in any channel, without a mention. Needs the Message Content intent.",
)
@click.option(
    "--time-zone",
    metavar="ZONE",
    callback=_read_time_zone,
    help="Where the daily turns over at midnight, such as Europe/Paris. By default, here.",
)
def bot(read_messages: bool, time_zone: ZoneInfo | None) -> None:
    """Run the Discord bot, with its token in DISCORD_TOKEN."""
    if not find_spec("discord"):
        raise click.ClickException(_NO_LIBRARY)
    token = _read_token()

    # It is imported here because `--help` loads this module even without the library.
    from app.bot.launch import BadToken, CantRun, launch

    try:
        launch(token, time_zone, read_messages=read_messages)
    except BadToken as error:
        raise click.ClickException(f"Discord rejected the token. {_GET_A_TOKEN}") from error
    except CantRun as error:
        raise click.ClickException(str(error)) from error


def _read_token() -> str:
    """Return the token in the environment, or raise a usage error that says how to get one."""
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise click.UsageError(f"the bot has no token. {_GET_A_TOKEN}")
    if not _TOKEN.fullmatch(token):
        raise click.UsageError(
            f"DISCORD_TOKEN has a space, a quote or the like in it, as no token has. {_GET_A_TOKEN}"
        )
    return token
