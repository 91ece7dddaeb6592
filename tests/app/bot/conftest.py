import logging

import pytest

from tests.app.bot import loopback
from tests.app.bot.mock import Discord
from tests.app.bot.world import World
from tests.app.short_lists import use_short_lists


@pytest.fixture
async def discord():
    """The mock. A test fails if the bot sends it what Discord would refuse."""
    async with Discord() as mock:
        loopback.point_at(mock.port)
        yield mock
    assert mock.faults == []


@pytest.fixture
async def world(discord, home, caplog):
    """A running bot. A test fails if it logs an exception."""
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


@pytest.fixture
def short_lists(monkeypatch):
    use_short_lists(monkeypatch)
