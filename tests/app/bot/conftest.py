import asyncio
import logging
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from app.bot.client import Bot
from app.bot.launch import serve
from app.session.accounts.player_pool import PlayerPool
from app.session.chat.member import Caller
from tests.app.bot import loopback
from tests.app.bot.mock import Discord
from tests.app.bot.payloads import SERVERS, TOKEN
from tests.app.bot.person import PATIENCE, Person

_HANDLERS = ("discord.py: on_", "CommandTree-invoker")  # as the library names their tasks


class World:
    """The real client on the mock, with a clock that a test can set."""

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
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

    def person(self, id, name="Ann", server=SERVERS[0]):
        return Person(self.discord, id, name, server, self._settled)

    def member(self, person):
        return self.bot.members.member_for(Caller(person.id, person.name, person.server))

    def record(self, person):
        """The round that they played last, from a peek at their history."""
        history = self.member(person).player.history
        return (history.unfinished() or history.finished())[-1]

    async def win(self, person, after=(), **options):
        """Returns the board."""
        board = await person.slash("play", **{"game": "wordle", **options})
        for guess in (*after, *self.record(person).secrets):
            await person.press(board, "Guess", guess)
        return board

    @asynccontextmanager
    async def _settled(self, event):
        arrival = self.bot.wait_for(event, timeout=PATIENCE)
        yield
        await arrival
        tasks = asyncio.all_tasks()
        await asyncio.gather(*(task for task in tasks if task.get_name().startswith(_HANDLERS)))
        assert all(asked.answered.is_set() for asked in self.discord.asked.values())


@pytest.fixture
async def discord():
    async with Discord() as mock:
        loopback.point_at(mock.port)
        yield mock
    assert mock.faults == []


@pytest.fixture
async def world(discord, home, caplog):
    world = World(discord, home / "discord")
    await world.start()
    yield world
    await world.stop()
    crashes = [record for record in caplog.get_records("call") if record.exc_info]
    assert not crashes, "\n".join(map(logging.Formatter().format, crashes))


@pytest.fixture
def ann(world):
    return world.person(100, "Ann")


@pytest.fixture
def bob(world):
    return world.person(200, "Bob")
