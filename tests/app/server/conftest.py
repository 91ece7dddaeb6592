import pytest

from tests.app.server.servers import running_server
from tests.app.short_lists import use_short_lists


@pytest.fixture
async def server(monkeypatch):
    """A server that is listening, and plays on short word lists."""
    use_short_lists(monkeypatch)
    async with running_server() as server:
        yield server
