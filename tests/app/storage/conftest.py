import pytest

from app.storage.history import History
from tests.app.storage.files import RECORDS


@pytest.fixture
def file(home):
    """The path of a history that doesn't exist yet."""
    home.mkdir()
    return home / "history.sqlite3"


@pytest.fixture
def stored(file):
    """The path of a history that holds `RECORDS`."""
    History().merge(RECORDS)
    return file
