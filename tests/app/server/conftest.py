import pytest

from tests.app.server.patches import EveryProcess
from tests.app.server.servers import running_server
from tests.app.short_lists import use_short_lists


@pytest.fixture
def every_process(monkeypatch):
    return EveryProcess(monkeypatch)


@pytest.fixture
async def server(every_process):
    """A server that is listening, and plays on short word lists."""
    every_process.apply(use_short_lists)
    async with running_server() as server:
        yield server
