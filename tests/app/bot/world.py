"""The real bot, connected to the mock of Discord."""

import asyncio
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from app.bot.client import Bot
from app.bot.launch import serve
from app.session.accounts.player_pool import PlayerPool
from app.session.chat.member import Caller
from tests.app.bot.payloads import HOME_SERVER, TOKEN
from tests.app.bot.person import PATIENCE, Person

DAILY_WORD = "exult"
"""The secret of Wordle #426, which is the daily when a test begins."""

SMALL_MASTERMIND = {"game": "mastermind", "pegs": 3, "colors": 3}
"""The options of a game that the solver takes no time over."""

_HANDLER_NAMES = ("discord.py: on_", "CommandTree-invoker")  # as the library names their tasks


class World:
    """A bot, the Discord that it is on, and a clock that a test can set."""

    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder
        self.now = datetime(2026, 3, 2, 12, tzinfo=ZoneInfo("America/Chicago"))

    async def start(self, *, read_messages=False):
        self.pool = PlayerPool(self.folder, lambda: self.now)
        self.bot = Bot(self.pool, read_messages=read_messages)
        self.discord.connected.clear()
        self._serving = asyncio.create_task(serve(self.bot, TOKEN))
        await asyncio.wait_for(self.discord.connected.wait(), PATIENCE)

    async def stop(self):
        self._serving.cancel()
        with suppress(asyncio.CancelledError):
            await self._serving

    async def restart(self, **options):
        await self.stop()
        await self.start(**options)

    async def tidy_after(self, **duration):
        """Move the clock on, and have the bot do its regular tidying."""
        self.now += timedelta(**duration)
        await self.bot.tidy()

    def person(self, id, name="Ann", server=HOME_SERVER):
        """Return somebody who, after each step, waits until the bot has done all that it will."""
        return Person(self.discord, id, name, server, self._until_handled)

    def in_direct_messages(self, person):
        return self.person(person.id, person.name, server=None)

    def member(self, person):
        return self.bot.members.member_for(Caller(person.id, person.name, person.server))

    def latest_round(self, person):
        """Return the record of their latest round, from a peek at their history."""
        history = self.member(person).player.history
        records = history.unfinished() or history.finished()
        return records[-1]

    def secret_of(self, person):
        [secret] = self.latest_round(person).secrets
        return secret

    async def win(self, person, misses=(), **options):
        """Have somebody start a round and win it after these misses. Return its board."""
        board = await person.slash("play", **{"game": "wordle", **options})
        await person.guess(board, *misses)
        await person.guess(board, *self.latest_round(person).secrets)
        return board

    @asynccontextmanager
    async def _until_handled(self, event):
        """Wait, after the block, until the bot has received an event and finished with it."""
        arrival = self.bot.wait_for(event, timeout=PATIENCE)
        yield
        await arrival
        tasks = asyncio.all_tasks()
        handlers = [task for task in tasks if task.get_name().startswith(_HANDLER_NAMES)]
        await asyncio.gather(*handlers)
        assert all(asked.answered.is_set() for asked in self.discord.asked.values())
